package stack

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Spoil copies a template with the first match of pattern after a resource's id, or another key indented like one, replaced.
// It is for tests that show that a check can fail.
func Spoil(t testing.TB, path, id, pattern, replacement string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	head, rest, _ := strings.Cut(string(text), "\n  "+id+":\n")
	at := regexp.MustCompile(pattern).FindStringIndex(rest)
	if at == nil {
		t.Fatalf("%s has no %s", id, pattern)
	}
	spoilt := filepath.Join(t.TempDir(), "template.yaml")
	if err := os.WriteFile(spoilt, []byte(head+"\n  "+id+":\n"+rest[:at[0]]+replacement+rest[at[1]:]), 0o600); err != nil {
		t.Fatal(err)
	}
	return spoilt
}

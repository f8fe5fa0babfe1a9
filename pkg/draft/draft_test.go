package draft

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyAbandonedFoldersAreCleared(t *testing.T) {
	parent := t.TempDir()
	inUse, err := New(parent, "draft-")
	if err != nil {
		t.Fatal(err)
	}
	abandoned, somebodys := filepath.Join(parent, "draft-1"), filepath.Join(parent, "draft-of-mine")
	for _, path := range []string{abandoned, somebodys} {
		if err := os.Mkdir(path, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	next, err := New(parent, "draft-")
	if err == nil {
		err = next.Remove()
	}
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{inUse.Path: true, somebodys: true, abandoned: false, next.Path: false} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: %v", path, err)
		}
	}
	if err := inUse.Remove(); err != nil {
		t.Fatal(err)
	}
}

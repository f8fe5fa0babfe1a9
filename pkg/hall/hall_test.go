package hall_test

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/usher/usher/pkg/halltest"
)

type M = halltest.M

// open starts a hall on bbolt with one branch under those rules.
func open(t *testing.T, rules M) (*halltest.Hall, halltest.Branch) {
	t.Helper()
	t.Parallel()
	h := halltest.Start(t)
	return h, h.NewBranch(M{"rules": rules})
}

func historyIs(b halltest.Branch, ticketID int64, want string) {
	b.T.Helper()
	if got := b.Get("/tickets/%d/history", ticketID).OK().Column("items", "type"); got != want {
		b.T.Fatalf("the history is %q, want %q", got, want)
	}
}

// atOnce makes n requests together, and counts their answers by error name, with "" for success.
func atOnce(n int, request func(i int) *halltest.Answer) map[string]int {
	var mu sync.Mutex
	var group sync.WaitGroup
	counts := map[string]int{}
	for i := range n {
		group.Go(func() {
			answer := request(i)
			mu.Lock()
			defer mu.Unlock()
			if counts[answer.Envelope.Str("error")]++; answer.Status == 0 {
				counts["no answer"]++
			}
		})
	}
	group.Wait()
	return counts
}

// serve calls and finishes n tickets at a window, and gives their numbers.
func serve(b halltest.Branch, windowID, n int, extras ...M) string {
	b.T.Helper()
	numbers := ""
	for range n {
		numbers += " " + b.Window(windowID, "call-next", extras...).OK().Str("ticketNo")
		b.Window(windowID, "finish").OK()
	}
	return numbers[1:]
}

func same[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

// documented holds a worked example in docs/rules.md to what its test found.
func documented(t *testing.T, line string) {
	t.Helper()
	documentedIn(t, "rules.md", "`"+line+"`")
}

// documentedIn wants one line of a page of the manual to hold all the parts.
func documentedIn(t *testing.T, name string, parts ...string) {
	t.Helper()
	page, err := os.ReadFile("../../docs/" + name)
	for line := range strings.Lines(string(page)) {
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(line, part) }) {
			return
		}
	}
	t.Errorf("docs/%s does not show %q (%v)", name, parts, err)
}

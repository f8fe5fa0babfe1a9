package store

import (
	"fmt"
	"strings"
	"testing"

	"github.com/usher/usher/pkg/table"
)

func TestSharedRecordsAreBoundedAndTheBusyOnesStay(t *testing.T) {
	type record struct{ Name string }
	tx := New(nil).Begin(t.Context(), 0)
	read := func(branch int, name string) *record {
		r, err := shared[record](tx, table.Item{Key: BranchKey(int64(branch)), Data: fmt.Appendf(nil, `{"Name":%q}`, name)})
		if err != nil || r.Name != name {
			t.Fatalf("branch %d reads as %.20v: %v", branch, r, err)
		}
		return r
	}
	long := strings.Repeat("n", 4<<10)
	busy, idle := read(0, long), read(1, long)
	for branch := 2; branch < 10_000; branch++ {
		read(branch, "as it was")
		if read(branch, long); read(0, long) != busy {
			t.Fatalf("after %d branches the busy one was decoded again", branch)
		}
	}
	kept := 0
	for _, d := range tx.store.recent.byKey.Values() {
		kept += d.weight()
	}
	if kept > maxSharedBytes || kept < maxSharedBytes/2 || read(1, long) == idle {
		t.Errorf("%d bytes are kept", kept)
	}
}

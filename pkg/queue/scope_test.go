package queue_test

import (
	"testing"

	"github.com/usher/usher/pkg/queue"
)

func TestAScopeCoversOnlyWhatLiesWithinIt(t *testing.T) {
	all, one, other, none := queue.AllBranches(), queue.OneBranch(1), queue.OneBranch(2), queue.Scope{}
	for _, c := range []struct {
		key, request queue.Scope
		want         bool
	}{
		{all, all, true}, {all, one, true}, {one, one, true},
		{one, other, false}, {one, all, false}, {one, none, false},
		{none, one, false}, {none, all, false}, {none, none, false},
	} {
		if got := c.key.Covers(c.request); got != c.want {
			t.Errorf("%+v covers %+v: %v, want %v", c.key, c.request, got, c.want)
		}
	}
}

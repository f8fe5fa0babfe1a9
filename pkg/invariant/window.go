package invariant

import (
	"slices"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

// checkWindows sees that each window holds the tickets that say they are at it, lists those that wait for it, and has no others.
func (a *Audit) checkWindows() {
	at := map[table.Key][]*queue.Ticket{}
	for key := range a.kept[store.KindWindow] {
		at[key] = nil
	}
	for _, t := range a.liveTickets() {
		if t.AtWindow() {
			key := store.WindowKey(t.BranchID, t.Call.WindowID)
			at[key] = append(at[key], t)
		}
		if id := t.WaitsFor(); id != 0 {
			key := store.WindowKey(t.BranchID, id)
			at[key] = append(at[key], t)
		}
	}
	for _, key := range inOrder(at) {
		w, present := a.kept[store.KindWindow][key].record.(*queue.Window)
		if present && store.WindowKey(store.BranchOf(key), w.ID) != key {
			a.report("window %s has another's id", key.Describe())
			a.remove(key)
			present = false
		}
		if !present && at[key] == nil {
			continue
		}
		if !present {
			w = &queue.Window{ID: windowOf(at[key][0])}
		}
		if held, line := queue.HeldOf(at[key]), queue.LineOf(w.ID, at[key]); !sameHeld(w.Held, held) || !slices.Equal(w.Line, line) {
			a.report("window %d of branch %d and its tickets disagree", w.ID, store.BranchOf(key))
			w.Held, w.Line = held, line
			a.replace(key, w)
		}
	}
}

func windowOf(t *queue.Ticket) int64 {
	if t.AtWindow() {
		return t.Call.WindowID
	}
	return t.WaitsFor()
}

func sameHeld(got, want []queue.Held) bool {
	for _, w := range want {
		if !slices.ContainsFunc(got, func(g queue.Held) bool {
			return g.TicketID == w.TicketID && g.TicketNo == w.TicketNo && g.Service == w.Service && g.Status == w.Status
		}) {
			return false
		}
	}
	return len(got) == len(want)
}

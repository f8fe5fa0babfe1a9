package store

import (
	"bytes"
	"maps"
	"slices"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
)

// WindowKey is where a window's live state is.
func WindowKey(branchID, windowID int64) table.Key {
	return table.Key{PK: BranchPK(branchID, "WINDOWS"), SK: Sortable(windowID)}
}

// Window reads a window for a step to change. One that was never worked is idle.
func (tx *Tx) Window(branchID, windowID int64) (*queue.Window, error) {
	key := WindowKey(branchID, windowID)
	if w := tx.windows[key]; w != nil {
		return w, nil
	}
	w, err := Get[queue.Window](tx, key)
	if w == nil {
		w = &queue.Window{ID: windowID}
	}
	if err == nil {
		tx.windows[key] = w
	}
	return w, err
}

func (tx *Tx) saveWindows() {
	for key, w := range tx.windows {
		item := tx.item(key, w, 0)
		if was, _, _ := tx.stored(key); !bytes.Equal(was.Data, item.Data) {
			tx.write(tx.asRead(table.Write{Item: item}))
		}
	}
}

// Windows are a branch's windows by id, for reading only.
type Windows map[int64]*queue.Window

// Of is the window, idle if it was never worked.
func (all Windows) Of(windowID int64) *queue.Window {
	if w := all[windowID]; w != nil {
		return w
	}
	return &queue.Window{ID: windowID}
}

// StartWindows starts reading all of a branch's windows: call the result to get them.
func (tx *Tx) StartWindows(branchID int64) func() (Windows, error) {
	wait := tx.startQuery(table.Range{PK: BranchPK(branchID, "WINDOWS")})
	return func() (Windows, error) {
		items, _, err := wait()
		all := Windows{}
		for _, item := range items {
			w, err := shared[queue.Window](tx, item)
			if err != nil {
				return all, err
			}
			all[w.ID] = w
		}
		return all, err
	}
}

// FallBack asks whether tickets that wait for one window should go to their services' lines: one ticket, or all of a window's.
type FallBack struct {
	TicketID int64 `json:"ticketId,omitempty"`
	WindowID int64 `json:"windowId,omitempty"`
}

// AddFallBack has that asked at dueMs.
func (tx *Tx) AddFallBack(branchID, dueMs int64, f FallBack) Task {
	return tx.AddTask(Task{Kind: TaskFallBack, BranchID: branchID, DueMs: dueMs}, f)
}

// WaitingFor lists those of a service who wait for one window or another, by window and place.
func (all Windows) WaitingFor(serviceType string) (bound []queue.Bound) {
	if !all.AnyLine() {
		return nil
	}
	for _, id := range slices.Sorted(maps.Keys(all)) {
		for _, b := range all[id].Line {
			if b.Service == serviceType {
				bound = append(bound, b)
			}
		}
	}
	return bound
}

// AnyLine reports whether any ticket waits for one window.
func (all Windows) AnyLine() bool {
	for _, w := range all {
		if len(w.Line) > 0 {
			return true
		}
	}
	return false
}

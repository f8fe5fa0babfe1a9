// Package fallback sends the tickets that wait for one window to their services' lines, once that window has closed,
// stopped serving them or stood idle.
package fallback

import (
	"context"
	"encoding/json"
	"time"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/store"
)

const (
	// inRequest is how long the request that closes a window moves its tickets, before a worker takes over.
	inRequest = 2 * time.Second
	inWorker  = 20 * time.Second
)

// Task looks at the tickets of a store.FallBack. The store writes one for each ticket that begins to wait for a window,
// so that none is stranded whatever else is lost.
var Task = op.Kind{Name: store.TaskFallBack, Lane: op.LaneTimers}

// Room has the package's worker, and what it needs.
type Room struct {
	Core *op.Core
}

// Worker works Task.
func (room Room) Worker() op.Worker {
	return op.Worker{Kind: Task, Work: func(ctx context.Context, p op.Parcel) error {
		var f store.FallBack
		if err := json.Unmarshal(p.Body, &f); err != nil {
			return err
		}
		if f.WindowID != 0 {
			return room.lookAtLine(ctx, p.Task, f.WindowID, time.Now().Add(inWorker))
		}
		return room.Core.FinishTask(ctx, p.Task, func(o *op.Op) error {
			againMs, err := look(o, f.TicketID)
			if againMs != 0 {
				o.Tx.AddFallBack(p.BranchID, againMs, f)
			}
			return err
		})
	}}
}

// Follow has a commit that closes or changes windows followed by a look at all who wait for them.
func Follow(o *op.Op, branchID int64, windowIDs ...int64) {
	until := time.Now().Add(inRequest)
	for _, id := range windowIDs {
		task := o.Tx.AddFallBack(branchID, o.NowMs+inRequest.Milliseconds(), store.FallBack{WindowID: id})
		o.AfterFollowUp(func() { o.Core.LogFailure(task, Room{o.Core}.lookAtLine(o.Tx.Context(), task, id, until)) })
	}
}

// lookAtLine moves each ticket in a commit of its own, from the front. If time runs out the task stays, and is done again.
func (room Room) lookAtLine(ctx context.Context, task store.Task, windowID int64, until time.Time) error {
	w, err := room.Core.Begin(ctx, &op.Request{}).Tx.Window(task.BranchID, windowID)
	if err != nil {
		return err
	}
	for _, bound := range w.Line {
		if time.Now().After(until) {
			return nil
		}
		err := room.Core.Work(ctx, func(o *op.Op) error {
			_, err := look(o, bound.Place.TicketID())
			return err
		})
		if err != nil {
			return err
		}
	}
	return room.Core.DropTask(ctx, task)
}

// look moves one ticket if it must. For one that goes on waiting for its window, it says when to look again.
func look(o *op.Op, ticketID int64) (againMs int64, err error) {
	t, err := o.Tx.Ticket(ticketID)
	if t == nil || t.WaitsFor() == 0 {
		return 0, err
	}
	op.OfBranch(t.BranchID)(o)
	o.Tx.Prefetch(store.WindowKey(t.BranchID, t.WaitsFor()))
	b, err := o.Branch(t.BranchID)
	if err != nil {
		return 0, err
	}
	step := o.StepAt(b, "")
	if againMs, err = step.LookAtWindow(t); againMs != 0 {
		o.DropStep(step)
	}
	return againMs, err
}

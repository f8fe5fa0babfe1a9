package tickets

import (
	"context"
	"encoding/json"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/store"
)

// maxBounces keeps a worker whose clock is far behind from passing a timer round for ever.
const maxBounces = 3

// DeadlineTask times out a call, or expires a ticket. The store writes it with the ticket.
var DeadlineTask = op.Kind{Name: store.TaskDeadline, Lane: op.LaneTimers, Punctual: true}

// DeadlineWorker works DeadlineTask.
func (room Room) DeadlineWorker() op.Worker {
	return op.Worker{Kind: DeadlineTask, Work: func(ctx context.Context, p op.Parcel) error {
		return room.Core.Work(ctx, func(o *op.Op) error { return lapse(o, p) })
	}}
}

// lapse acts on a deadline if it is still the ticket's own: a timer left from an earlier call names another.
// The ticket's commit deletes the task.
func lapse(o *op.Op, p op.Parcel) error {
	var ref store.Ref
	if err := json.Unmarshal(p.Body, &ref); err != nil {
		return err
	}
	t, err := o.Tx.Ticket(ref.TicketID)
	switch {
	case err != nil:
		return err
	case t == nil || t.DeadlineMs != p.DueMs:
		if p.Attempt > 0 {
			// The sweep found it, so it may have outlived its ticket's deadline while it was set aside.
			o.Tx.Delete(p.Key())
		}
		return nil
	case o.NowMs < p.DueMs:
		p.Bounces++
		if p.Bounces <= maxBounces {
			o.Core.Send(o.Tx.Context(), []op.Parcel{p}, o.NowMs)
		}
		return nil
	}
	op.OfBranch(t.BranchID)(o)
	w, err := o.WindowOf(t)
	if err != nil {
		return err
	}
	b, err := o.Branch(t.BranchID)
	if err != nil {
		return err
	}
	return o.StepAt(b, "").Lapse(t, w)
}

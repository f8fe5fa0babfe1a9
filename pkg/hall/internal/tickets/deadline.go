package tickets

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// DeadlineTask times out a call, or expires a ticket. The store writes it with the ticket.
var DeadlineTask = op.Kind{Name: store.TaskDeadline, Lane: op.LaneTimers, Punctual: true}

// DeadlineWorker works DeadlineTask.
func (room Room) DeadlineWorker() op.Worker {
	return op.Worker{Kind: DeadlineTask, Work: func(ctx context.Context, p op.Parcel) error {
		return room.Core.Work(ctx, func(o *op.Op) error { return lapse(o, p) })
	}}
}

// lapse acts on a deadline if it is still the ticket's own.
func lapse(o *op.Op, p op.Parcel) error {
	var ref store.Ref
	if err := json.Unmarshal(p.Body, &ref); err != nil {
		return err
	}
	t, err := o.Tx.Ticket(ref.TicketID)
	if err != nil || !o.IsDue(p, cmp.Or(t, &queue.Ticket{}).DeadlineMs) {
		return err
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

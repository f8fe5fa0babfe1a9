package hall

import (
	"context"
	"encoding/json"

	"golang.org/x/sync/errgroup"

	"github.com/usher/usher/pkg/store"
)

const (
	parallelTimers = 10
	// maxBounces keeps a worker whose clock is far behind from passing a timer round for ever.
	maxBounces = 3
)

// Timeout is the worker of LaneTimers: it times out calls, expires tickets, clears lines, and finds who is due a notice.
func (h *Hall) Timeout(ctx context.Context, messages []Message) error {
	parcels, unread := unpack(messages)
	var group errgroup.Group
	group.SetLimit(parallelTimers)
	for _, p := range parcels {
		group.Go(func() error {
			h.try(p.Task, func() error { return h.workTimer(ctx, p) })
			return nil
		})
	}
	_ = group.Wait()
	return unread
}

func (h *Hall) workTimer(ctx context.Context, p parcel) error {
	switch p.Kind {
	case taskClear:
		return h.clear(ctx, p.Task, clearInWorker)
	case taskReview:
		return h.review(ctx, p.Task)
	}
	return h.work(ctx, func(o *op) error { return o.lapse(p) })
}

// lapse acts on a deadline if it is still the ticket's own: a timer left from an earlier call names another.
// The ticket's commit deletes the task.
func (o *op) lapse(p parcel) error {
	var ref store.Ref
	if err := json.Unmarshal(p.Body, &ref); err != nil {
		return err
	}
	t, err := o.Ticket(ref.TicketID)
	switch {
	case err != nil:
		return err
	case t == nil || t.DeadlineMs != p.DueMs:
		if p.Attempt > 0 {
			// The sweep found it, so it may have outlived its ticket's deadline while it was set aside.
			o.Delete(p.Key())
		}
		return nil
	case o.nowMs < p.DueMs:
		if p.Bounces++; p.Bounces <= maxBounces {
			o.hall.send(o.Context(), []parcel{p}, o.nowMs)
		}
		return nil
	}
	ofBranch(t.BranchID)(o)
	w, err := o.windowOf(t)
	if err != nil {
		return err
	}
	b, err := o.branch(t.BranchID)
	if err != nil {
		return err
	}
	return o.stepAt(b, "").Lapse(t, w)
}

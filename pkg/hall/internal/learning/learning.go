package learning

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/usher/usher/pkg/estimate"
	"github.com/usher/usher/pkg/hall/internal/dispatch"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// Fold teaches the estimator a batch of events.
func Fold(o *op.Op, b *dispatch.Batch) error {
	if b.State.Learned == nil {
		b.State.Learned = estimate.State{}
	}
	for _, e := range b.Events {
		if calledFromLine(e) {
			o.Tx.Prefetch(store.TicketKey(e.TicketID))
		}
	}
	inOrder := slices.SortedStableFunc(slices.Values(b.Events), func(x, y dispatch.Event) int { return cmp.Compare(x.AtMs, y.AtMs) })
	for _, e := range inOrder {
		if !calledFromLine(e) {
			teach(b.State.Learned, e)
		} else if err := teachCall(o, b.State.Learned, e); err != nil {
			return err
		}
	}
	redescribed := slices.ContainsFunc(b.Events, func(e dispatch.Event) bool { return e.Type == queue.EventBranchChanged })
	if redescribed {
		// Forgetting retired services bounds the state.
		maps.DeleteFunc(b.State.Learned, func(service string, _ estimate.Record) bool { return !b.Branch.Offers(service) })
	}
	return countSharedLines(o, b, redescribed)
}

func calledFromLine(e dispatch.Event) bool {
	return e.Type == queue.EventCalled && e.From == queue.Waiting
}

func teachCall(o *op.Op, learned estimate.State, e dispatch.Event) error {
	t, err := o.Tx.Ticket(e.TicketID)
	if t == nil {
		return err
	}
	// The ticket may have joined a line again since this call, and then its wait is no longer known.
	joinedMs := min(max(t.JoinedMs, e.BookedMs), e.AtMs)
	var memo estimate.Memo
	if t.Calls == 1 && t.JoinedMs == t.TakeMs {
		_ = json.Unmarshal(t.Forecast, &memo) // There is none if the take had no estimate to learn from.
	}
	learned.Called(e.Service, view.Instant(joinedMs), view.Instant(e.AtMs), memo)
	return nil
}

func teach(learned estimate.State, e dispatch.Event) {
	at := view.Instant(e.AtMs)
	switch {
	case e.Type == queue.EventBookingNoShow:
		learned.Kept(e.Service, false)
	case e.Type == queue.EventTaken && e.BookedMs != 0:
		// Estimates count bookings one by one, and so not among those who may yet join.
		learned.Kept(e.Service, true)
	case e.Type == queue.EventTaken:
		learned.Joined(e.Service, e.Priority, at)
	case e.Type == queue.EventCheckedIn && e.From == queue.Waiting && e.NeedsCheckIn:
		learned.CheckedIn(e.Service, at)
	case e.Type == queue.EventCancelled && e.From == queue.Waiting && !e.Actor.Role.IsStaff():
		// Staff who clear a line say nothing of how patient its people are.
		learned.Left(e.Service, view.Instant(cmp.Or(e.StageMs, e.TakeMs)), at)
	case e.Call == nil, e.Status == queue.Calling, e.Status == queue.Serving, e.Type == queue.EventReleased:
		// No call has ended, or only that of a stuck window.
	case e.Type == queue.EventMissed, e.Type == queue.EventTimedOut, e.Status == queue.Cancelled && e.From == queue.Calling:
		learned.Missed(endedCall(e), at)
	default:
		learned.Finished(endedCall(e), at)
	}
}

func endedCall(e dispatch.Event) estimate.Call {
	return estimate.Call{Service: cmp.Or(e.FromService, e.Service), Called: view.Instant(e.Call.CallMs), Started: view.Instant(e.Call.StartMs)}
}

// countSharedLines recounts the shared lines that changed, and counts those that are newly shared.
func countSharedLines(o *op.Op, b *dispatch.Batch, redescribed bool) error {
	if !redescribed && len(b.Shifted) == 0 {
		return nil
	}
	lengths := map[string]int{}
	for _, service := range sharedLines(b.Branch) {
		length, known := b.State.SharedLengths[service]
		if !known || b.Shifted[service] != "" {
			waiting, err := o.Length(b.Branch.ID, service)
			if err != nil {
				return err
			}
			// Those who have not checked in take no window's time.
			absent, err := o.Absent(b.Branch.ID, service, "")
			if err != nil {
				return err
			}
			length = max(waiting-absent.Waiting, 0)
		}
		lengths[service] = length
	}
	b.State.SharedLengths = lengths
	return nil
}

func sharedLines(b *queue.Branch) []string {
	shared := map[string]bool{}
	for _, p := range b.Posts() {
		if lines := b.LinesOf(p); len(lines) > 1 {
			for _, service := range lines {
				shared[service] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(shared))
}

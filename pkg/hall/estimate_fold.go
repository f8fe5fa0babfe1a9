package hall

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/usher/usher/pkg/estimate"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// foldEstimates teaches the estimator a batch of events.
func (o *op) foldEstimates(b *batch) error {
	if b.state.Learned == nil {
		b.state.Learned = estimate.State{}
	}
	for _, e := range b.events {
		if calledFromLine(e) {
			o.Prefetch(store.TicketKey(e.TicketID))
		}
	}
	inOrder := slices.SortedStableFunc(slices.Values(b.events), func(x, y event) int { return cmp.Compare(x.AtMs, y.AtMs) })
	for _, e := range inOrder {
		if !calledFromLine(e) {
			teach(b.state.Learned, e)
		} else if err := o.teachCall(b.state.Learned, e); err != nil {
			return err
		}
	}
	redescribed := slices.ContainsFunc(b.events, func(e event) bool { return e.Type == queue.EventBranchChanged })
	if redescribed {
		// Forgetting retired services bounds the state.
		maps.DeleteFunc(b.state.Learned, func(service string, _ estimate.Record) bool { return !b.branch.Offers(service) })
	}
	return o.countSharedLines(b, redescribed)
}

func calledFromLine(e event) bool { return e.Type == queue.EventCalled && e.From == queue.Waiting }

func (o *op) teachCall(learned estimate.State, e event) error {
	t, err := o.Ticket(e.TicketID)
	if t == nil {
		return err
	}
	// The ticket may have joined a line again since this call, and then its wait is no longer known.
	joinedMs := min(t.JoinedMs, e.AtMs)
	var memo estimate.Memo
	if t.Calls == 1 && t.JoinedMs == t.TakeMs {
		_ = json.Unmarshal(t.Forecast, &memo) // There is none if the take had no estimate to learn from.
	}
	learned.Called(e.Service, instant(joinedMs), instant(e.AtMs), memo)
	return nil
}

func teach(learned estimate.State, e event) {
	at := instant(e.AtMs)
	switch {
	case e.Type == queue.EventTaken:
		learned.Joined(e.Service, e.Priority, at)
	case e.Type == queue.EventCheckedIn && e.From == queue.Waiting && e.NeedsCheckIn:
		learned.CheckedIn(e.Service, at)
	case e.Type == queue.EventCancelled && e.From == queue.Waiting && !e.Actor.Role.IsStaff():
		// Staff who clear a line say nothing of how patient its people are.
		learned.Left(e.Service, instant(e.TakeMs), at)
	case e.Call == nil, e.Status == queue.Calling, e.Status == queue.Serving, e.Type == queue.EventReleased:
		// No call has ended, or only that of a stuck window.
	case e.Status == queue.Missed, e.Status == queue.Cancelled && e.From == queue.Calling:
		learned.Missed(endedCall(e), at)
	default:
		learned.Finished(endedCall(e), at)
	}
}

func endedCall(e event) estimate.Call {
	return estimate.Call{Service: cmp.Or(e.FromService, e.Service), Called: instant(e.Call.CallMs), Started: instant(e.Call.StartMs)}
}

// countSharedLines recounts the shared lines that changed, and counts those that are newly shared.
func (o *op) countSharedLines(b *batch, redescribed bool) error {
	if !redescribed && len(b.shifted) == 0 {
		return nil
	}
	lengths := map[string]int{}
	for _, service := range sharedLines(b.branch) {
		length, known := b.state.SharedLengths[service]
		if !known || b.shifted[service] != "" {
			waiting, err := o.length(b.branch.ID, service)
			if err != nil {
				return err
			}
			// Those who have not checked in take no window's time.
			absent, err := o.absent(b.branch.ID, service, "")
			if err != nil {
				return err
			}
			length = max(waiting-absent.Waiting, 0)
		}
		lengths[service] = length
	}
	b.state.SharedLengths = lengths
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

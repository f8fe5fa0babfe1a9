package hall

import (
	"context"
	"slices"
	"time"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// tidyTime is how long one fold tidies a line, well within its patience. The line's next event carries on.
const tidyTime = 4 * time.Second

// Line is the store's, with its away part where the line uses check-in. No other line spends a read on that part.
func (o *op) Line(branchID int64, serviceType string) *store.Line {
	return o.Tx.Line(branchID, serviceType).WithAway(func() (bool, error) {
		state, err := o.state(branchID)
		if err != nil || line.UsesCheckIn(state.Stamps, line.ID{BranchID: branchID, Service: serviceType}) {
			return true, err
		}
		b, err := o.Branch(branchID)
		return b != nil && requiresCheckIn(b, serviceType), err
	})
}

func requiresCheckIn(b *queue.Branch, serviceType string) bool {
	service, err := b.Service(serviceType)
	return err == nil && b.RulesOf(service).RequireCheckIn
}

// spot is a place in a line, or "" for none.
type spot struct {
	line.ID
	place queue.Place
}

// absent counts those of the stored line who must still check in: ahead of a place, which may be "", and in all.
func (o *op) absent(branchID int64, serviceType string, place queue.Place) (line.Standing, error) {
	at := spot{line.ID{BranchID: branchID, Service: serviceType}, place}
	if absent, known := o.absences[at]; known || !o.Line(branchID, serviceType).HasAway() {
		return absent, nil
	}
	state, err := o.state(branchID)
	if err != nil {
		return line.Standing{}, err
	}
	absent, err := o.hall.order.Absent(o.Tx, at.ID, state.Stamps, place)
	if err == nil {
		o.absences[at] = absent
	}
	return absent, err
}

// absentAround is absent for a waiting ticket as it will be once this op has committed, or for a newcomer where t is nil.
func (o *op) absentAround(branchID int64, serviceType string, t *queue.Ticket, standing line.Standing) (line.Standing, error) {
	if t == nil {
		absent, err := o.absent(branchID, serviceType, "")
		absent.Waiting = min(absent.Waiting, standing.Waiting)
		return line.Standing{Ahead: min(absent.Waiting, standing.Ahead), Waiting: absent.Waiting}, err
	}
	absent, err := o.absent(branchID, serviceType, t.Place)
	if o.step != nil && absent.Ahead > 0 {
		if was := o.AsRead(t); was != nil && was.Status == queue.Waiting && was.Absent() && was.Place < t.Place {
			absent.Ahead--
		}
	}
	// The counts are of different moments.
	return line.Standing{Ahead: min(absent.Ahead, standing.Ahead), Waiting: min(absent.Waiting, standing.Waiting)}, err
}

// advanceAway gives a line that uses check-in its away stamp, and reports whether Redis must have the line anew.
// It comes before the line's own stamp is replaced by next.
func (o *op) advanceAway(b *batch, id line.ID, next string, ticketIDs []int64) (rebuild bool, err error) {
	stamps, away := b.state.Stamps, id.Away()
	needsCheckIn := func(e event) bool { return e.Service == id.Service && e.NeedsCheckIn }
	if !line.UsesCheckIn(stamps, id) && !requiresCheckIn(b.branch, id.Service) && !slices.ContainsFunc(b.events, needsCheckIn) {
		return false, nil
	}
	byReleaseOne, err := o.changedByReleaseOne(b, id.Service)
	if err != nil {
		return false, err
	}
	wasTidy, stamp := line.IsTidy(stamps, id), stamps[away.Service]
	stamps[away.Service] = next
	if wasTidy && !byReleaseOne {
		return o.hall.order.Advance(o.Tx, away, stamp, next, ticketIDs)
	}
	b.tidied = append(b.tidied, id.Service)
	ctx, cancel := context.WithTimeout(o.Context(), tidyTime)
	defer cancel()
	err = o.hall.store.Begin(ctx, o.nowMs).Line(id.BranchID, id.Service).Tidy()
	if err != nil && ctx.Err() != nil {
		stamps[away.Service] = line.Untidy
		return false, nil
	}
	// Release 1 may have rebuilt the line's copy without its away part.
	return o.hall.parts.Sets != nil, err
}

// changedByReleaseOne reports whether release 1 made any of a line's events for a ticket that needs check-in.
func (o *op) changedByReleaseOne(b *batch, serviceType string) (bool, error) {
	var ids []int64
	for _, e := range b.events {
		if e.Service == serviceType && e.Shifted != "" && !e.NeedsCheckIn {
			ids = append(ids, e.TicketID)
		}
	}
	tickets, err := o.Tickets(ids)
	return slices.ContainsFunc(tickets, func(t *queue.Ticket) bool { return t != nil && t.Rules.RequireCheckIn }), err
}

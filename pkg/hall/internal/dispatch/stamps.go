package dispatch

import (
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"time"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
)

// tidyTime is how long one fold tidies a line, well within op.Patience. The line's next event carries on.
const tidyTime = 4 * time.Second

// advanceLines stamps the lines that changed, with Redis or without, and lists those that Redis must have anew.
func advanceLines(o *op.Op, b *Batch) (rebuild []line.ID, err error) {
	if b.State.Stamps == nil {
		b.State.Stamps = map[string]string{}
	}
	for _, service := range slices.Sorted(maps.Keys(b.Shifted)) {
		var ticketIDs []int64
		for _, e := range b.Events {
			for shifted := range e.Shifts {
				if shifted == service {
					ticketIDs = append(ticketIDs, e.TicketID)
				}
			}
		}
		id, next := line.ID{BranchID: b.Branch.ID, Service: service}, rand.Text()[:10]
		lost, err := o.Core.Order.Advance(o.Tx, id, b.State.Stamps[service], next, ticketIDs)
		if err != nil {
			return nil, err
		}
		awayLost, err := advanceAway(o, b, id, next, ticketIDs)
		if err != nil {
			return nil, err
		}
		b.State.Stamps[service] = next
		if lost || awayLost {
			rebuild = append(rebuild, line.Copies(b.State.Stamps, id)...)
		}
	}
	return rebuild, nil
}

// rebuildLines copies lines from the table to Redis. Until that succeeds, the table answers for them.
func (room Room) rebuildLines(ctx context.Context, ids []line.ID, stamps map[string]string) {
	for _, id := range ids {
		if err := room.Core.Order.Rebuild(ctx, id, stamps[id.Service]); err != nil {
			room.Core.Log.Warn("a line was not rebuilt in redis", "branch", id.BranchID, "service", id.Service, "error", err)
		}
	}
}

// advanceAway gives a line that uses check-in its away stamp, and reports whether Redis must have the line anew.
// It comes before the line's own stamp is replaced by next.
func advanceAway(o *op.Op, b *Batch, id line.ID, next string, ticketIDs []int64) (rebuild bool, err error) {
	stamps, away := b.State.Stamps, id.Away()
	needsCheckIn := func(e Event) bool { return e.Service == id.Service && e.NeedsCheckIn }
	if !line.UsesCheckIn(stamps, id) && !op.RequiresCheckIn(b.Branch, id.Service) && !slices.ContainsFunc(b.Events, needsCheckIn) {
		return false, nil
	}
	byReleaseOne, err := changedByReleaseOne(o, b, id.Service)
	if err != nil {
		return false, err
	}
	wasTidy, stamp := line.IsTidy(stamps, id), stamps[away.Service]
	stamps[away.Service] = next
	if wasTidy && !byReleaseOne {
		return o.Core.Order.Advance(o.Tx, away, stamp, next, ticketIDs)
	}
	b.Tidied = append(b.Tidied, id.Service)
	ctx, cancel := context.WithTimeout(o.Tx.Context(), tidyTime)
	defer cancel()
	err = o.Core.Store.Begin(ctx, o.NowMs).Line(id.BranchID, id.Service).Tidy()
	if err != nil && ctx.Err() != nil {
		stamps[away.Service] = line.Untidy
		return false, nil
	}
	// Release 1 may have rebuilt the line's copy without its away part.
	return o.Core.HasRedis(), err
}

// changedByReleaseOne reports whether release 1 made any of a line's events for a ticket that needs check-in.
func changedByReleaseOne(o *op.Op, b *Batch, serviceType string) (bool, error) {
	var ids []int64
	for _, e := range b.Events {
		if e.Service == serviceType && e.Shifted != "" && !e.NeedsCheckIn {
			ids = append(ids, e.TicketID)
		}
	}
	tickets, err := o.Tx.Tickets(ids)
	return slices.ContainsFunc(tickets, func(t *queue.Ticket) bool { return t != nil && t.Rules.RequireCheckIn }), err
}

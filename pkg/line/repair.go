package line

import (
	"context"
	"errors"
	"slices"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// rebuildPage keeps a request under ElastiCache Serverless's 3,999 arguments.
const rebuildPage = 500

// Write tells Redis of a ticket just committed, so that the next read sees it. stamp was read before the commit.
// If this fails, the dispatcher does the same a moment later.
func (o *Order) Write(ctx context.Context, id ID, stamp string, t *queue.Ticket) {
	if o.Sets == nil || !errors.Is(o.Sets.Write(ctx, id, stamp, []Member{MemberOf(t, id.Service)}), ErrUntrusted) {
		return
	}
	// The line was rebuilt meanwhile, so what we know of the ticket may be old. Read the stamp first, then the ticket.
	tx := o.Store.Begin(ctx, 0)
	state, err := tx.State(id.BranchID)
	if err != nil || state.Stamps[id.Service] == stamp {
		return
	}
	if members, err := truth(tx, id, []int64{t.ID}); err == nil {
		_ = o.Sets.Write(ctx, id, state.Stamps[id.Service], members)
	}
}

func truth(tx *store.Tx, id ID, ticketIDs []int64) ([]Member, error) {
	tickets, err := tx.Tickets(ticketIDs)
	var members []Member
	for _, t := range tickets {
		if t != nil {
			members = append(members, MemberOf(t, id.Service))
		}
	}
	return members, err
}

// Advance writes tickets under the stamp next, and reports whether the line needs a Rebuild once next is committed.
// tx must have read stamp before it read any of the tickets.
func (o *Order) Advance(tx *store.Tx, id ID, stamp, next string, ticketIDs []int64) (rebuild bool, err error) {
	if o.Sets == nil {
		return false, nil
	}
	members, err := truth(tx, id, ticketIDs)
	if err != nil {
		return false, err
	}
	return errors.Is(o.Sets.Advance(tx.Context(), id, stamp, next, members), ErrUntrusted), nil
}

// Rebuild copies a line from the table, under a stamp that is already committed.
func (o *Order) Rebuild(ctx context.Context, id ID, stamp string) error {
	return o.Sets.Rebuild(ctx, id, stamp, func(yield func([]Member, error) bool) {
		tx := o.Store.Begin(ctx, 0)
		var page []Member
		serviceType, away := split(id.Service)
		for e := range tx.Line(id.BranchID, serviceType).Everyone() {
			if away && !e.Absent {
				continue
			}
			if page = append(page, entryMember(e)); len(page) == rebuildPage {
				if !yield(page, nil) {
					return
				}
				page = nil
			}
		}
		yield(page, tx.Err())
	})
}

func entryMember(e queue.Entry) Member {
	return Member{TicketID: e.Place.TicketID(), Version: e.Version, Place: e.Place}
}

// Compare sets the front of a line in Redis beside the table's, and mends Redis where they differ.
func (o *Order) Compare(tx *store.Tx, id ID, stamp string) {
	if o.Sets == nil || stamp == "" {
		return
	}
	ctx := tx.Context()
	cached, err := o.Sets.Front(ctx, id, stamp, store.FrontLength)
	if err != nil {
		return
	}
	var stored []Member
	for _, e := range tx.Line(id.BranchID, id.Service).Front(store.FrontLength) {
		stored = append(stored, entryMember(e))
	}
	differing := slices.Concat(without(cached, stored), without(stored, cached))
	if len(differing) == 0 || tx.Err() != nil {
		return
	}
	// Mostly another window's call is just between the two stores. The tickets settle it.
	members, err := truth(o.Store.Begin(ctx, 0), id, differing)
	if err != nil {
		return
	}
	if slices.ContainsFunc(cached, func(m Member) bool { return slices.Contains(differing, m.TicketID) && neverTrue(m, members) }) {
		_ = o.Sets.Distrust(ctx, id)
		return
	}
	_ = o.Sets.Write(ctx, id, stamp, members)
}

func without(all, others []Member) []int64 {
	var ticketIDs []int64
	for _, m := range all {
		if !slices.Contains(others, m) {
			ticketIDs = append(ticketIDs, m.TicketID)
		}
	}
	return ticketIDs
}

// neverTrue reports whether a cached member cannot be an earlier state of its ticket, as after a restore of the table.
func neverTrue(cached Member, now []Member) bool {
	return !slices.ContainsFunc(now, func(m Member) bool {
		return m == cached || (m.TicketID == cached.TicketID && m.Version > cached.Version && cached.Version > 0)
	})
}

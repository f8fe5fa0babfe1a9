package intake

import (
	"strings"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
)

// Claims reads a holder's live tickets at a branch, ahead of time where the holder is known.
type Claims struct {
	holder string
	wait   func() ([]store.Row[store.Claim], string, error)
}

func (c *Claims) start(o *op.Op, holder string, branchID int64, serviceType string) {
	c.holder, c.wait = holder, store.StartList[store.Claim](o.Tx, store.ClaimRange(holder, branchID, serviceType))
}

func (c *Claims) inLine(o *op.Op, holder string, branchID int64, serviceType string) ([]*store.Claim, error) {
	r := store.ClaimRange(holder, branchID, serviceType)
	wait := c.wait
	if c.holder != holder {
		wait = store.StartList[store.Claim](o.Tx, r)
	}
	rows, _, err := wait()
	var held []*store.Claim
	for _, row := range rows {
		if strings.HasPrefix(row.SK, r.After) {
			held = append(held, row.Record)
		}
	}
	return held, err
}

// claim gives the ticket a slot in its holder's quota. Takes that race for the last slot pick the same one, and one loses.
func (k *taking) claim(o *op.Op, b *queue.Branch, service *queue.Service, t *queue.Ticket) error {
	switch {
	case o.Caller.Role == queue.Anonymous:
		if err := k.pace.limit(o, b.RulesOf(service).AnonymousTakesPerMinute); err != nil {
			return err
		}
		return claimWithoutKey(o, &k.claims, b, service, t)
	case t.UserID != "":
		return ClaimForUser(o, &k.claims, b, service, t)
	}
	return nil
}

// ClaimForUser holds a ticket that joins a line, by a take or a transfer, to that line's maxLivePerUser.
func ClaimForUser(o *op.Op, c *Claims, b *queue.Branch, service *queue.Service, t *queue.Ticket) error {
	t.Claim = &queue.Claim{Holder: store.UserHash(t.UserID), Slot: t.OwnSlot()}
	quota := b.RulesOf(service).MaxLivePerUser
	if quota == 0 {
		return nil
	}
	held, err := c.inLine(o, t.Claim.Holder, b.ID, service.Type)
	if err != nil {
		return err
	}
	if len(held) >= quota {
		return refusal.Conflict("ALREADY_QUEUED", "refusal.alreadyQueued", "ticketNo", held[0].TicketNo, "ticketId", held[0].TicketID, "service", service.Title()).With("ticketId", held[0].TicketID).With("ticketNo", held[0].TicketNo)
	}
	t.Claim.Slot = FreeSlot(slotsOf(held), 0, quota-len(held))
	return nil
}

func slotsOf(held []*store.Claim) map[int64]bool {
	used := map[int64]bool{}
	for _, claim := range held {
		used[claim.Slot] = true
	}
	return used
}

// FreeSlot picks at random among the free slots from first on, as many of them as there is room for.
func FreeSlot(used map[int64]bool, first int64, room int) int64 {
	slot := first
	for skip := op.RandomBelow(int64(room)); used[slot] || skip > 0; slot++ {
		if !used[slot] {
			skip--
		}
	}
	return slot
}

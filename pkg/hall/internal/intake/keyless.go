package intake

import (
	"slices"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
)

// addressTagDigits tell the addresses in one line apart, and are far too few to find an address from.
const addressTagDigits = 4

func addressTag(b *queue.Branch, client string) string {
	return store.Hash(b.Secret + "\x00" + client)[:addressTagDigits]
}

// claimWithoutKey holds a take to the limits on a line's tickets without a key: in all, and from one address.
func claimWithoutKey(o *op.Op, c *Claims, b *queue.Branch, service *queue.Service, t *queue.Ticket) error {
	rules := b.RulesOf(service)
	t.Claim = &queue.Claim{Holder: store.AnonymousHolder(b.ID), From: addressTag(b, o.Request.Client)}
	held, err := c.inLine(o, t.Claim.Holder, b.ID, service.Type)
	if err != nil {
		return err
	}
	used := slotsOf(held)
	if len(held) >= rules.MaxAnonymousLive {
		if held, err = withoutAsides(o, b.ID, held); err != nil {
			return err
		}
	}
	room, roomForAddress := rules.MaxAnonymousLive-len(held), rules.MaxLivePerAddress
	for _, claim := range held {
		if claim.From == t.Claim.From {
			roomForAddress--
		}
	}
	switch {
	case room <= 0:
		return refusal.TooMany(60, "refusal.keylessFull", "service", service.Title())
	case roomForAddress <= 0:
		return refusal.TooMany(60, "refusal.networkFull", "service", service.Title())
	}
	t.Claim.Slot = FreeSlot(used, 0, min(room, roomForAddress))
	return nil
}

// withoutAsides drops the claims of missed and parked tickets, which release 1 left in place.
func withoutAsides(o *op.Op, branchID int64, held []*store.Claim) ([]*store.Claim, error) {
	if !slices.ContainsFunc(held, func(c *store.Claim) bool { return c.From == "" }) {
		return held, nil
	}
	asides, err := o.Tx.LiveAsides(branchID)
	isAside := map[int64]bool{}
	for _, aside := range asides {
		isAside[aside.TicketID] = true
	}
	return slices.DeleteFunc(held, func(c *store.Claim) bool { return isAside[c.TicketID] }), err
}

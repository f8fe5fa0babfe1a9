package hall

import (
	"strings"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
)

// claims reads a holder's live tickets at a branch, ahead of time where the holder is known.
type claims struct {
	holder string
	wait   func() ([]store.Row[store.Claim], string, error)
}

func (c *claims) start(o *op, holder string, branchID int64, serviceType string) {
	c.holder, c.wait = holder, store.StartList[store.Claim](o.Tx, store.ClaimRange(holder, branchID, serviceType))
}

func (c *claims) inLine(o *op, holder string, branchID int64, serviceType string) ([]*store.Claim, error) {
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

// newCustomerKey ends with its user's hash, so that a take can read the user's claims while the key is checked.
func newCustomerKey(userID string) string { return NewKey() + "_" + store.UserHash(userID) }

// holderOfKey is only a hint of what to read: the key's record says whose it is.
func holderOfKey(key string) string {
	rest, ours := strings.CutPrefix(key, keyPrefix)
	if _, holder, _ := strings.Cut(rest, "_"); ours && len(holder) == len(store.UserHash("")) && isHex(holder) {
		return holder
	}
	return ""
}

func isHex(s string) bool { return s != "" && strings.Trim(s, "0123456789abcdef") == "" }

// claim gives the ticket a slot in its holder's quota. Takes that race for the last slot pick the same one, and one loses.
func (k *taking) claim(o *op, b *queue.Branch, service *queue.Service, t *queue.Ticket) error {
	switch {
	case o.caller.Role == queue.Anonymous:
		if err := k.pace.limit(o, b.RulesOf(service).AnonymousTakesPerMinute); err != nil {
			return err
		}
		return o.claimWithoutKey(&k.claims, b, service, t)
	case t.UserID != "":
		return o.claimForUser(&k.claims, b, service, t)
	}
	return nil
}

// claimForUser holds a ticket that joins a line, by a take or a transfer, to that line's maxLivePerUser.
func (o *op) claimForUser(c *claims, b *queue.Branch, service *queue.Service, t *queue.Ticket) error {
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
		return refusal.Conflict("ALREADY_QUEUED", "this user already holds ticket %s (id %d) for %s", "该用户已持有 %s（%d），业务：%s",
			held[0].TicketNo, held[0].TicketID, service.Name).With("ticketId", held[0].TicketID).With("ticketNo", held[0].TicketNo)
	}
	t.Claim.Slot = freeSlot(slotsOf(held), 0, quota-len(held))
	return nil
}

func slotsOf(held []*store.Claim) map[int64]bool {
	used := map[int64]bool{}
	for _, claim := range held {
		used[claim.Slot] = true
	}
	return used
}

// freeSlot picks at random among the free slots from first on, as many of them as there is room for.
func freeSlot(used map[int64]bool, first int64, room int) int64 {
	slot := first
	for skip := below(int64(room)); used[slot] || skip > 0; slot++ {
		if !used[slot] {
			skip--
		}
	}
	return slot
}

package hall

import (
	"context"
	"fmt"
	"slices"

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
func (o *op) claimWithoutKey(c *claims, b *queue.Branch, service *queue.Service, t *queue.Ticket) error {
	rules := b.RulesOf(service)
	t.Claim = &queue.Claim{Holder: store.AnonymousHolder(b.ID), From: addressTag(b, o.req.Client)}
	held, err := c.inLine(o, t.Claim.Holder, b.ID, service.Type)
	if err != nil {
		return err
	}
	used := slotsOf(held)
	if len(held) >= rules.MaxAnonymousLive {
		if held, err = o.withoutAsides(b.ID, held); err != nil {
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
		return refusal.TooMany(60, "%s has its fill of tickets taken without signing in; take one at the kiosk",
			"%s 的免登录取号已满，请到现场取号机取号", service.Name)
	case roomForAddress <= 0:
		return refusal.TooMany(60, "%s has its fill of tickets taken from this network; take one at the kiosk",
			"当前网络所取的“%s”号已达上限，请到现场取号机取号", service.Name)
	}
	t.Claim.Slot = freeSlot(used, 0, min(room, roomForAddress))
	return nil
}

// withoutAsides drops the claims of missed and parked tickets, which release 1 left in place.
func (o *op) withoutAsides(branchID int64, held []*store.Claim) ([]*store.Claim, error) {
	if !slices.ContainsFunc(held, func(c *store.Claim) bool { return c.From == "" }) {
		return held, nil
	}
	asides, err := o.LiveAsides(branchID)
	isAside := map[int64]bool{}
	for _, aside := range asides {
		isAside[aside.TicketID] = true
	}
	return slices.DeleteFunc(held, func(c *store.Claim) bool { return isAside[c.TicketID] }), err
}

// pace is a take's use of anonymousTakesPerMinute. To spare a round trip the use is counted while the receipt is
// still being read. So a request that turns out to be a replay returns its use, for a later one to take.
type pace struct {
	// counting outlasts the attempts, since a replay is answered before its use is known.
	counting context.Context
	subject  string
	minute   store.Rate
	uses     func() (int, error)
	// reused is set once this request has taken a returned use.
	reused bool
}

func (p *pace) start(o *op, branchID int64) {
	p.subject = fmt.Sprintf("take %d %s", branchID, o.req.Client)
	if o.rate.subject != p.subject {
		p.minute, p.uses = o.Rate(p.subject), o.hall.store.Begin(p.counting, o.nowMs).StartRate(p.subject)
		o.rate = rate{p.subject, p.uses}
	}
}

func (p *pace) limit(o *op, perMinute int) error {
	if p.reused {
		return nil
	}
	refused := o.limitRate(p.subject, perMinute)
	if refusal.As(refused) == nil {
		return refused
	}
	var err error
	if p.reused, err = o.TakeReturnedUse(p.minute, perMinute); p.reused || err != nil {
		return err
	}
	return refused
}

// giveBack returns the use, if one was counted. Should that fail, the limit is one tighter for the rest of the minute.
func (p *pace) giveBack(ctx context.Context, h *Hall) {
	if p.uses == nil {
		return
	}
	if n, err := p.uses(); err == nil {
		_ = h.work(ctx, func(o *op) error {
			o.ReturnUse(p.minute, n)
			return nil
		})
	}
}

package hall

import (
	"context"
	"slices"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/wire"
)

// Take issues a ticket.
func (h *Hall) Take(ctx context.Context, req *Request, in *wire.Take) (*wire.Ticket, error) {
	counting, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	taking := &taking{in: in, pace: pace{counting: counting}}
	view, err := change(ctx, h, req, taking.plan, taking.run)
	if !taking.ran || err == nil && !slices.Contains(taking.drafted, view.TicketID) {
		// The answer is that of an earlier request.
		taking.pace.giveBack(ctx, h)
	}
	return view, err
}

// taking is what a take keeps from one attempt to the next, so that a retry draws no second number.
type taking struct {
	in     *wire.Take
	claims claims
	pace   pace
	// ran is set once an attempt has found no receipt, and drafted has the ids of the attempts' tickets.
	ran     bool
	drafted []int64
	// drawn came from the counter that counter names.
	drawn   table.Drawn
	counter string
	// lostSeat is set once another take has the seat of that number, and seatWaits counts the waits for others' seats.
	lostSeat  bool
	seatWaits int
}

func (k *taking) plan(o *op) {
	ofBranch(k.in.BranchID)(o)
	o.planForecast(k.in.BranchID)
	k.claims = claims{}
	holder := holderOfKey(o.req.Bearer)
	switch {
	case o.req.Bearer == "":
		holder = store.AnonymousHolder(k.in.BranchID)
		k.pace.start(o, k.in.BranchID)
	case k.in.UserID != "":
		holder = store.UserHash(k.in.UserID)
	}
	if holder != "" {
		k.claims.start(o, holder, k.in.BranchID, queue.Fold(k.in.ServiceType))
	}
}

func (k *taking) run(o *op) (*wire.Ticket, error) {
	k.ran = true
	b, err := o.branchFor(k.in.BranchID, queue.Anonymous, queue.Customer, queue.App, queue.Kiosk, queue.Clerk)
	if err != nil {
		return nil, err
	}
	t, service, err := k.draft(o, b)
	if err != nil {
		return nil, err
	}
	k.drafted = append(k.drafted, t.ID)
	if refused := b.Admits(service, o.nowMs); refused != nil {
		return nil, refused
	}
	if err := o.checkPapers(b, service, t, k.in); err != nil {
		return nil, err
	}
	if err := k.claim(o, b, service, t); err != nil {
		return nil, err
	}
	step := o.stepAt(b, k.in.OperatorID)
	numbering := numbering{kept: k, o: o, step: step, service: service, t: t, day: b.Day(o.nowMs)}
	if err := numbering.give(); err != nil {
		return nil, err
	}
	standing, err := o.standing(b.ID, t.Service, t.Place)
	if err != nil {
		return nil, err
	}
	standing.Waiting++
	token := newToken(t.ID)
	t.TokenHash = store.Hash(token)
	o.AddTicket(t)
	step.Take(t, service, standing.Waiting)
	view, err := o.viewAt(b, t, standing)
	if err != nil {
		return nil, err
	}
	view.TicketToken, o.rush = token, inRush(o.states[b.ID], t)
	return view, nil
}

// draft checks what the caller may ask for, and makes the ticket that has no number yet.
func (k *taking) draft(o *op, b *queue.Branch) (*queue.Ticket, *queue.Service, error) {
	role := o.caller.Role
	userID, err := o.userFor(k.in.UserID)
	if err != nil {
		return nil, nil, err
	}
	remote := role != queue.Kiosk && !role.IsStaff()
	switch {
	case k.in.Priority > 0 && !o.caller.namesOthers():
		return nil, nil, refusal.Forbidden("only staff and apps may give priority", "只有工作人员和应用可以设置优先级").In("priority")
	case role == queue.Anonymous && b.RemoteJoin != queue.RemoteOpen:
		return nil, nil, needsKey()
	case remote && b.RemoteJoin == queue.RemoteOff:
		return nil, nil, refusal.Forbidden("this branch gives tickets on site only (remoteJoin is off)", "本网点仅支持现场取号")
	}
	service, err := b.ServiceFor(k.in.ServiceType, k.in.PartySize)
	if err != nil {
		return nil, nil, err
	}
	if role == queue.Anonymous && service.Priority > 0 {
		return nil, nil, needsKey()
	}
	return &queue.Ticket{
		ID: 1 + below[int64](1<<53-1), UserID: userID, Priority: k.in.Priority, PartySize: k.in.PartySize, Remark: k.in.Remark, Remote: remote,
	}, service, nil
}

// numbering is one attempt's work of giving a ticket its number.
type numbering struct {
	kept    *taking
	o       *op
	step    *queue.Step
	service *queue.Service
	t       *queue.Ticket
	day     string
}

// give draws once all other checks have passed.
func (n *numbering) give() error {
	if n.service.DailyCap > 0 {
		return n.underCap()
	}
	return n.number(0)
}

// number draws unless an earlier attempt has, and skips numbers that live tickets of earlier days still hold.
// It answers table.ErrCapped if limit numbers are drawn already.
func (n *numbering) number(limit int) error {
	k, o, step, service, t := n.kept, n.o, n.step, n.service, n.t
	b := step.Branch
	draw := func(again bool) error {
		drawn, err := o.DrawNumber(b.ID, n.day, service.Prefix, limit, again)
		if err == nil {
			k.drawn, k.counter = drawn, n.day+service.Prefix
			step.Number(t, service, drawn.Number, drawn.TimeMs)
		}
		return err
	}
	if k.counter != n.day+service.Prefix {
		return draw(false)
	}
	step.Number(t, service, k.drawn.Number, k.drawn.TimeMs)
	// The commit finds a held number, so that the usual take spends no read on it. They come in runs: look before the next.
	for held := slices.Contains(o.lost, store.NumberKey(b.ID, t.No())); held; {
		if err := draw(true); err != nil {
			return err
		}
		holder, err := store.Get[store.Ref](o.Tx, store.NumberKey(b.ID, t.No()))
		if err != nil {
			return err
		}
		held = holder != nil
	}
	return nil
}

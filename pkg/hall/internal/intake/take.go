package intake

import (
	"cmp"
	"context"
	"slices"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/paperwork"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/wire"
	"github.com/usher/usher/pkg/words"
)

// Take issues a ticket.
func (room Room) Take(ctx context.Context, req *op.Request, in *wire.Take) (*wire.Ticket, error) {
	counting, cancel := context.WithTimeout(context.WithoutCancel(ctx), op.Patience)
	defer cancel()
	taking := &taking{in: in, pace: pace{counting: counting}}
	shown, err := op.Change(ctx, room.Core, req, taking.plan, taking.run)
	if !taking.ran || err == nil && !slices.Contains(taking.ticketIDs, shown.TicketID) {
		// The answer is that of an earlier request.
		taking.pace.giveBack(ctx, room.Core)
	}
	return shown, err
}

// taking is what a take keeps from one attempt to the next, so that a retry draws no second number.
type taking struct {
	in     *wire.Take
	claims Claims
	pace   pace
	// ran is set once an attempt has found no receipt, and ticketIDs has the ids of the attempts' tickets.
	ran       bool
	ticketIDs []int64
	// drawn came from the counter that counter names.
	drawn   table.Drawn
	counter string
	// lostSeat is set once another take has the seat of that number, and seatWaits counts the waits for others' seats.
	lostSeat  bool
	seatWaits int
}

func (k *taking) plan(o *op.Op) {
	op.OfBranch(k.in.BranchID)(o)
	view.PlanForecast(o, k.in.BranchID)
	k.claims = Claims{}
	holder := op.HolderOfKey(o.Request.Bearer)
	switch {
	case o.Request.Bearer == "":
		holder = store.AnonymousHolder(k.in.BranchID)
		k.pace.start(o, k.in.BranchID)
	case k.in.UserID != "":
		holder = store.UserHash(k.in.UserID)
	}
	if holder != "" {
		k.claims.start(o, holder, k.in.BranchID, queue.Normalize(k.in.ServiceType))
	}
}

func (k *taking) run(o *op.Op) (*wire.Ticket, error) {
	k.ran = true
	b, err := o.BranchFor(k.in.BranchID, queue.Anonymous, queue.Customer, queue.App, queue.Kiosk, queue.Clerk)
	if err != nil {
		return nil, err
	}
	t, service, err := k.newTicket(o, b)
	if err != nil {
		return nil, err
	}
	k.ticketIDs = append(k.ticketIDs, t.ID)
	if refused := b.Admits(service, o.NowMs); refused != nil {
		return nil, refused
	}
	if err := k.describe(o, b, service, t); err != nil {
		return nil, err
	}
	if err := paperwork.CheckTake(o, b, service, t, k.in); err != nil {
		return nil, err
	}
	if err := k.claim(o, b, service, t); err != nil {
		return nil, err
	}
	step := o.StepAt(b, k.in.OperatorID)
	numbering := numbering{kept: k, o: o, step: step, service: service, t: t, day: b.Day(o.NowMs)}
	if err := numbering.give(); err != nil {
		return nil, err
	}
	standing, err := o.Standing(b.ID, t.Service, t.Place)
	if err != nil {
		return nil, err
	}
	standing.Waiting++
	token := op.NewToken(t.ID)
	t.TokenHash = store.Hash(token)
	o.Tx.AddTicket(t)
	step.Take(t, service, standing.Waiting)
	shown, err := view.TicketAt(o, b, t, standing)
	if err != nil {
		return nil, err
	}
	if e := shown.Estimate; e != nil && (t.Name != "" || t.Phone != "" || t.PartySize > 0 || o.Caller.Role.IsStaff()) {
		t.Quoted, shown.QuotedWait = [2]int{e.MinMinutes, e.MaxMinutes}, e
	}
	state, err := o.State(b.ID)
	if err != nil {
		return nil, err
	}
	shown.TicketToken, o.Rush = token, inRush(state, t)
	return shown, nil
}

// newTicket checks what the caller may ask for, and makes a ticket that has no number yet.
func (k *taking) newTicket(o *op.Op, b *queue.Branch) (*queue.Ticket, *queue.Service, error) {
	role := o.Caller.Role
	userID, err := o.UserFor(k.in.UserID)
	if err != nil {
		return nil, nil, err
	}
	remote := role != queue.Kiosk && !role.IsStaff()
	switch {
	case k.in.Priority > 0 && !o.Caller.NamesOthers():
		return nil, nil, refusal.Forbidden("refusal.priorityForStaff").In("priority")
	case role == queue.Anonymous && b.RemoteJoin != queue.RemoteOpen:
		return nil, nil, op.NeedsKey()
	case remote && b.RemoteJoin == queue.RemoteOff:
		return nil, nil, refusal.Forbidden("refusal.onSiteOnly")
	}
	service, err := b.ServiceFor(k.in.ServiceType, k.in.PartySize)
	if err != nil {
		return nil, nil, err
	}
	if role == queue.Anonymous && service.Priority > 0 {
		return nil, nil, op.NeedsKey()
	}
	language := words.Match(k.in.Language)
	// A clerk's own language says nothing of the customer's. And an HTTP library may add the header unasked, so it counts
	// only for a language that the branch has chosen.
	if asked := o.Request.Asks(); k.in.Language == "" && !role.IsStaff() && asked != "" && b.OffersLanguage(asked) {
		language = asked
	}
	return &queue.Ticket{
		ID: 1 + op.RandomBelow[int64](1<<53-1), UserID: userID, Priority: k.in.Priority, PartySize: k.in.PartySize, Remark: k.in.Remark, Remote: remote,
		Language: language,
	}, service, nil
}

// describe gives a new ticket its person and its route.
func (k *taking) describe(o *op.Op, b *queue.Branch, service *queue.Service, t *queue.Ticket) error {
	in := k.in
	switch {
	case o.Caller.NamesOthers():
	case in.ExternalID != "":
		return refusal.Forbidden("refusal.fieldForStaff").In("externalId")
	case in.StaffNote != "":
		return refusal.Forbidden("refusal.fieldForStaff").In("staffNote")
	case in.Then != nil:
		return refusal.Forbidden("refusal.fieldForStaff").In("then")
	}
	t.Person = queue.Person{Name: in.Name, Phone: in.Phone, ExternalID: in.ExternalID, StaffNote: in.StaffNote}
	if err := cmp.Or(t.Validate(), b.Reroute(t, service.Then), b.Reroute(t, in.Then)); err != nil || o.Caller.Role.IsStaff() {
		return err
	}
	return t.Answers(b.RulesOf(service))
}

package intake

import (
	"context"
	"slices"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/paperwork"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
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

// Takers are the roles that may take a ticket, or book one.
func Takers() []queue.Role {
	return []queue.Role{queue.Anonymous, queue.Customer, queue.App, queue.Kiosk, queue.Clerk}
}

// taking is what a take keeps from one attempt to the next.
type taking struct {
	in     *wire.Take
	claims Claims
	pace   pace
	// ran is set once an attempt has found no receipt, and ticketIDs has the ids of the attempts' tickets.
	ran       bool
	ticketIDs []int64
	issuer    Issuer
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
	b, err := o.BranchFor(k.in.BranchID, Takers()...)
	if err != nil {
		return nil, err
	}
	t, service, err := NewTicket(o, b, k.in)
	if err != nil {
		return nil, err
	}
	k.ticketIDs = append(k.ticketIDs, t.ID)
	if refused := b.Admits(service, o.NowMs); refused != nil {
		return nil, refused
	}
	if err := Describe(o, b, service, t, k.in); err != nil {
		return nil, err
	}
	if err := paperwork.CheckTake(o, b, service, t, k.in, o.NowMs); err != nil {
		return nil, err
	}
	if err := k.claim(o, b, service, t); err != nil {
		return nil, err
	}
	token := op.NewToken(t.ID)
	t.TokenHash = store.Hash(token)
	shown, err := k.issuer.Issue(o, o.StepAt(b, k.in.OperatorID), service, t, true)
	if err != nil {
		return nil, err
	}
	shown.TicketToken = token
	return shown, nil
}

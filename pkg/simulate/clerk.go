package simulate

import (
	"context"
	"time"

	"github.com/usher/usher/pkg/client"
)

const (
	walkUp    = 40 * time.Second
	idleLook  = 2 * time.Minute
	lateBy    = 8 * time.Minute
	noShows   = 0.08
	comesBack = 0.6
)

// clerk works one window of a made-up day. Each step plans the next.
type clerk struct {
	*lively
	windowID int64
}

type windowCall func(context.Context, client.WindowAction) (client.Ticket, error)

func (c *clerk) callNext(ctx context.Context) error {
	if c.now >= lastCall {
		return nil
	}
	ticket, err := c.api.CallNext(ctx, client.CallNext{BranchID: c.branch.BranchID, WindowID: c.windowID})
	switch {
	case err != nil && c.now < closing:
		c.after(idleLook, c.callNext)
	case err != nil:
		// The doors are shut and there is nobody to call: the clerk goes home.
	case c.isMine(ticket) && c.chance(noShows):
		c.waitInVain(ticket)
	default:
		c.serve(ticket)
	}
	return c.follow(ticket, err)
}

func (c *clerk) isMine(ticket client.Ticket) bool {
	_, mine := c.mine[ticket.TicketID]
	return mine
}

func (c *clerk) serve(ticket client.Ticket) {
	starts := c.about(walkUp)
	ends := starts + c.about(c.serviceTime(ticket.ServiceType))
	c.after(starts, c.act(c.api.StartService, ticket))
	c.after(ends, c.act(c.finishWith(c.someOutcome(ticket.ServiceType)), ticket))
	c.after(ends, c.callNext)
}

// someOutcome is "" for a service that lists none.
func (c *clerk) someOutcome(serviceType string) string {
	outcomes := c.service(serviceType).Outcomes
	if len(outcomes) == 0 {
		return ""
	}
	return outcomes[c.random.IntN(len(outcomes))].ID
}

func (c *clerk) finishWith(outcome string) windowCall {
	return func(ctx context.Context, at client.WindowAction) (client.Ticket, error) {
		return c.api.FinishWith(ctx, client.Finish{BranchID: at.BranchID, WindowID: at.WindowID, TicketID: at.TicketID, Outcome: outcome})
	}
}

func (c *clerk) waitInVain(ticket client.Ticket) {
	c.after(2*walkUp, c.act(c.api.Recall, ticket))
	c.after(4*walkUp, c.act(c.api.Miss, ticket))
	c.after(4*walkUp, c.callNext)
	if back := 4*walkUp + c.about(lateBy); c.chance(comesBack) && c.now+back < closing {
		c.after(back, func(ctx context.Context) error { return c.follow(c.api.RequeueTicket(ctx, holding(ticket.TicketID))) })
	}
}

func (c *clerk) act(call windowCall, ticket client.Ticket) action {
	return func(ctx context.Context) error {
		return c.follow(call(ctx, client.WindowAction{BranchID: c.branch.BranchID, WindowID: c.windowID, TicketID: ticket.TicketID}))
	}
}

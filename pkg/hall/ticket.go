package hall

import (
	"context"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// GetTicket shows a ticket with its place.
func (h *Hall) GetTicket(ctx context.Context, req *Request, in *wire.TicketRef) (*wire.Ticket, error) {
	return read(ctx, h, req, ofTicket(in.TicketID), func(o *op) (*wire.Ticket, error) {
		t, b, err := o.ownTicket(in.TicketID, "")
		if err != nil {
			return nil, err
		}
		return o.view(b, t)
	})
}

// History lists what happened to a ticket, oldest first.
func (h *Hall) History(ctx context.Context, req *Request, in *wire.HistoryQuery) (*wire.List[wire.Record], error) {
	return read(ctx, h, req, ofTicket(in.TicketID), func(o *op) (*wire.List[wire.Record], error) {
		_, b, err := o.ownTicket(in.TicketID, "")
		if err != nil {
			return nil, err
		}
		return paged(in.Page, func(from string, limit int) ([]store.Row[queue.Event], string, error) {
			return o.History(in.TicketID, from, limit)
		}, func(e *queue.Event) wire.Record {
			return wire.Record{
				Type: e.Type, Time: b.Time(e.AtMs), Actor: actorView(e.Actor),
				Status: e.Status, ServiceType: e.Service, WindowNo: e.WindowNo, Reason: e.Reason,
			}
		})
	})
}

// Cancel ends a live ticket.
func (h *Hall) Cancel(ctx context.Context, req *Request, in *wire.HolderAction) (*wire.Ticket, error) {
	// A kiosk may not cancel, so what it scanned does not count.
	return h.asHolder(ctx, req, in, "", func(_ *op, step *queue.Step, t *queue.Ticket, w *queue.Window) error {
		return step.Cancel(t, w)
	})
}

// Requeue brings a missed ticket back.
func (h *Hall) Requeue(ctx context.Context, req *Request, in *wire.HolderAction) (*wire.Ticket, error) {
	return h.asHolder(ctx, req, in, in.TicketToken, func(o *op, step *queue.Step, t *queue.Ticket, _ *queue.Window) error {
		if err := o.provePresence(step.Branch, t, in.OnSiteCode); err != nil {
			return err
		}
		return step.Requeue(t, o.Line(t.BranchID, t.Service))
	})
}

// CheckIn is "I am here".
func (h *Hall) CheckIn(ctx context.Context, req *Request, in *wire.HolderAction) (*wire.Ticket, error) {
	return h.asHolder(ctx, req, in, in.TicketToken, func(o *op, step *queue.Step, t *queue.Ticket, w *queue.Window) error {
		// "I am on my way" is said by someone who is not there yet.
		if onTheWay := t.Status == queue.Calling && !t.Rules.CheckInSeats; !onTheWay {
			if err := o.provePresence(step.Branch, t, in.OnSiteCode); err != nil {
				return err
			}
		}
		return step.CheckIn(t, w, o.Line(t.BranchID, t.Service))
	})
}

func (h *Hall) asHolder(ctx context.Context, req *Request, in *wire.HolderAction, scanned string,
	act func(*op, *queue.Step, *queue.Ticket, *queue.Window) error,
) (*wire.Ticket, error) {
	return change(ctx, h, req, ofTicket(in.TicketID), func(o *op) (*wire.Ticket, error) {
		t, b, err := o.ownTicket(in.TicketID, scanned)
		if err != nil {
			return nil, err
		}
		userID, err := o.userFor(in.UserID)
		switch {
		case err != nil:
			return nil, err
		case userID != "" && userID != t.UserID:
			return nil, refusal.Forbidden("the ticket is another user's", "该号属于其他用户").In("userId")
		case in.BranchID != 0 && in.BranchID != t.BranchID:
			return nil, noSuchTicket("ticketId", t.ID)
		}
		if err := t.StillIs(queue.Status(in.IfStatus)); err != nil {
			return nil, err
		}
		w, err := o.windowOf(t)
		if err != nil {
			return nil, err
		}
		step := o.stepAt(b, in.OperatorID)
		if o.caller.Role.IsStaff() {
			step.Reason = in.Reason
		}
		if err := act(o, step, t, w); err != nil {
			return nil, err
		}
		return o.view(b, t)
	})
}

// Move puts a waiting ticket in front of another.
func (h *Hall) Move(ctx context.Context, req *Request, in *wire.Move) (*wire.Ticket, error) {
	first := func(o *op) { o.Prefetch(store.TicketKey(in.TicketID), store.TicketKey(in.BeforeTicketID)) }
	return change(ctx, h, req, first, func(o *op) (*wire.Ticket, error) {
		if err := o.allow(0, queue.Clerk); err != nil {
			return nil, err
		}
		t, b, err := o.ownTicket(in.TicketID, "")
		if err != nil {
			return nil, err
		}
		if err := o.allowGranted(b, queue.MayMove); err != nil {
			return nil, err
		}
		before, err := o.ticket("beforeTicketId", in.BeforeTicketID)
		if err != nil {
			return nil, err
		}
		if err := o.allow(before.BranchID, queue.Clerk); err != nil {
			return nil, err
		}
		step := o.stepAt(b, in.OperatorID)
		step.Reason = in.Reason
		if err := step.Move(t, before, o.Line(b.ID, t.Service)); err != nil {
			return nil, err
		}
		return o.view(b, t)
	})
}

package tickets

import (
	"context"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// GetTicket shows a ticket with its place.
func (room Room) GetTicket(ctx context.Context, req *op.Request, in *wire.TicketRef) (*wire.Ticket, error) {
	return op.Read(ctx, room.Core, req, op.OfTicket(in.TicketID), func(o *op.Op) (*wire.Ticket, error) {
		t, b, err := o.OwnTicket(in.TicketID, "")
		if err != nil {
			return nil, err
		}
		return view.Ticket(o, b, t)
	})
}

// Cancel ends a live ticket.
func (room Room) Cancel(ctx context.Context, req *op.Request, in *wire.HolderAction) (*wire.Ticket, error) {
	// A kiosk may not cancel, so what it scanned does not count.
	return room.asHolder(ctx, req, in, "", func(_ *op.Op, step *queue.Step, t *queue.Ticket, w *queue.Window) error {
		return step.Cancel(t, w)
	})
}

// Requeue brings a missed ticket back.
func (room Room) Requeue(ctx context.Context, req *op.Request, in *wire.HolderAction) (*wire.Ticket, error) {
	return room.asHolder(ctx, req, in, in.TicketToken, func(o *op.Op, step *queue.Step, t *queue.Ticket, _ *queue.Window) error {
		if err := ProvePresence(o, step.Branch, t.ID, t.Rules.CheckInOnSite, in.OnSiteCode); err != nil {
			return err
		}
		return step.Requeue(t, o.Line(t.BranchID, t.Service))
	})
}

// CheckIn is "I am here".
func (room Room) CheckIn(ctx context.Context, req *op.Request, in *wire.HolderAction) (*wire.Ticket, error) {
	return room.asHolder(ctx, req, in, in.TicketToken, func(o *op.Op, step *queue.Step, t *queue.Ticket, w *queue.Window) error {
		// "I am on my way" is said by someone who is not there yet.
		if onTheWay := t.Status == queue.Calling && !t.Rules.CheckInSeats; !onTheWay {
			if err := ProvePresence(o, step.Branch, t.ID, t.Rules.CheckInOnSite, in.OnSiteCode); err != nil {
				return err
			}
		}
		return step.CheckIn(t, w, o.Line(t.BranchID, t.Service))
	})
}

func (room Room) asHolder(ctx context.Context, req *op.Request, in *wire.HolderAction, scanned string,
	act func(*op.Op, *queue.Step, *queue.Ticket, *queue.Window) error,
) (*wire.Ticket, error) {
	return op.Change(ctx, room.Core, req, op.OfTicket(in.TicketID), func(o *op.Op) (*wire.Ticket, error) {
		t, b, err := o.OwnTicket(in.TicketID, scanned)
		if err != nil {
			return nil, err
		}
		userID, err := o.UserFor(in.UserID)
		switch {
		case err != nil:
			return nil, err
		case userID != "" && userID != t.UserID:
			return nil, refusal.Forbidden("refusal.otherUsersTicket").In("userId")
		case in.BranchID != 0 && in.BranchID != t.BranchID:
			return nil, op.NoSuchTicket("ticketId", t.ID)
		}
		if err := t.StillIs(queue.Status(in.IfStatus)); err != nil {
			return nil, err
		}
		w, err := o.WindowOf(t)
		if err != nil {
			return nil, err
		}
		step := o.StepAt(b, in.OperatorID)
		if o.Caller.Role.IsStaff() {
			step.Reason = in.Reason
		}
		if err := act(o, step, t, w); err != nil {
			return nil, err
		}
		return view.Ticket(o, b, t)
	})
}

// Move puts a waiting ticket in front of another.
func (room Room) Move(ctx context.Context, req *op.Request, in *wire.Move) (*wire.Ticket, error) {
	first := func(o *op.Op) { o.Tx.Prefetch(store.TicketKey(in.TicketID), store.TicketKey(in.BeforeTicketID)) }
	return op.Change(ctx, room.Core, req, first, func(o *op.Op) (*wire.Ticket, error) {
		t, b, err := o.StaffTicket(in.TicketID, 0)
		if err != nil {
			return nil, err
		}
		if err := o.AllowGranted(b, queue.MayMove); err != nil {
			return nil, err
		}
		before, err := o.Ticket("beforeTicketId", in.BeforeTicketID)
		if err != nil {
			return nil, err
		}
		if err := o.Allow(queue.OneBranch(before.BranchID), queue.Clerk); err != nil {
			return nil, err
		}
		step := o.StepAt(b, in.OperatorID)
		step.Reason = in.Reason
		if err := step.Move(t, before, o.Line(b.ID, t.Service)); err != nil {
			return nil, err
		}
		return view.Ticket(o, b, t)
	})
}

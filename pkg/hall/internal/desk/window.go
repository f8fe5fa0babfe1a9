package desk

import (
	"context"
	"strings"

	"github.com/usher/usher/pkg/hall/internal/fallback"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// desk is a window with a step begun at it.
type desk struct {
	*queue.Step
	post   *queue.Post
	window *queue.Window
}

func ofWindow(at wire.AtWindow, ticketID int64) op.Plan {
	return func(o *op.Op) {
		op.OfBranch(at.BranchID)(o)
		o.Tx.Prefetch(store.WindowKey(at.BranchID, at.WindowID))
		if ticketID != 0 {
			op.OfTicket(ticketID)(o)
		}
	}
}

func deskAt(o *op.Op, at wire.AtWindow, role queue.Role) (*desk, error) {
	b, err := o.BranchFor(at.BranchID, role)
	if err != nil {
		return nil, err
	}
	post, err := b.Post(at.WindowID)
	if err != nil {
		return nil, err
	}
	window, err := o.Tx.Window(b.ID, post.ID)
	return &desk{Step: o.StepAt(b, at.OperatorID), post: post, window: window}, err
}

// workedDesk is deskAt for a clerk, who must not be sharing the window unawares. One whose key has ended holds no window.
func workedDesk(o *op.Op, at wire.AtWindow) (*desk, error) {
	d, err := deskAt(o, at, queue.Clerk)
	if err != nil {
		return nil, err
	}
	if rival := d.window.Rival(d.Actor, o.NowMs); rival != nil && !at.TakeOver {
		valid, err := o.Tx.KeyIsValid(rival.KeyID)
		if err != nil {
			return nil, err
		}
		if !valid {
			d.window.Vacate()
		}
	}
	return d, d.Work(d.window, d.post, at.TakeOver)
}

// Recall announces the current call again.
func (room Room) Recall(ctx context.Context, req *op.Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return room.atWindow(ctx, req, in, queue.EventRecalled, (*queue.Step).Recall)
}

// StartService records that the customer has come.
func (room Room) StartService(ctx context.Context, req *op.Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return room.atWindow(ctx, req, in, queue.EventServing, (*queue.Step).Start)
}

// Miss records that the customer did not come.
func (room Room) Miss(ctx context.Context, req *op.Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return room.atWindow(ctx, req, in, queue.EventMissed, (*queue.Step).Miss)
}

// Park sets the current ticket aside.
func (room Room) Park(ctx context.Context, req *op.Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return room.atWindow(ctx, req, in, queue.EventParked, (*queue.Step).Park)
}

// Release frees a stuck window, whoever is working it.
func (room Room) Release(ctx context.Context, req *op.Request, in *wire.Release) (*wire.Ticket, error) {
	return op.Change(ctx, room.Core, req, ofWindow(in.AtWindow, in.TicketID), func(o *op.Op) (*wire.Ticket, error) {
		d, err := deskAt(o, in.AtWindow, queue.Manager)
		if err != nil {
			return nil, err
		}
		d.Reason = in.Reason
		return actOn(o, d, in.WindowAction, queue.EventReleased, func(step *queue.Step, t *queue.Ticket, w *queue.Window) error {
			if len(w.Line) > 0 {
				fallback.Follow(o, t.BranchID, w.ID)
			}
			return step.Release(t, w)
		})
	})
}

type deskAction func(*queue.Step, *queue.Ticket, *queue.Window) error

func (room Room) atWindow(ctx context.Context, req *op.Request, in *wire.WindowAction, kind queue.EventType, act deskAction) (*wire.Ticket, error) {
	return op.Change(ctx, room.Core, req, ofWindow(in.AtWindow, in.TicketID), func(o *op.Op) (*wire.Ticket, error) {
		d, err := workedDesk(o, in.AtWindow)
		if err != nil {
			return nil, err
		}
		return actOn(o, d, *in, kind, act)
	})
}

// actOn applies an action to the ticket named, or else to the window's current one.
func actOn(o *op.Op, d *desk, in wire.WindowAction, kind queue.EventType, act deskAction) (*wire.Ticket, error) {
	id := in.TicketID
	if id == 0 {
		var err error
		if id, err = d.window.Current(d.post); err != nil {
			return nil, err
		}
	}
	t, err := o.Tx.Ticket(id)
	if err != nil {
		return nil, err
	}
	if t == nil || t.BranchID != d.Branch.ID {
		return nil, ticketChanged(d)
	}
	held := d.window.Holds(id)
	if held != (t.AtWindow() && t.Call.WindowID == d.window.ID) {
		return nil, op.ErrStale
	}
	switch {
	case in.TicketID != 0 && t.HasHad(d.window.ID, kind) && (!held || t.Status == queue.Serving && kind == queue.EventServing):
		// A repeat: nothing changes.
		o.DropStep(d.Step)
	case held, kind == queue.EventFinished && d.JustTimedOut(t, d.window, d.post):
		if err := t.StillAt(in.IfStage, 0); err != nil {
			return nil, err
		}
		if err := act(d.Step, t, d.window); err != nil {
			return nil, err
		}
	default:
		return nil, ticketChanged(d)
	}
	return view.Ticket(o, d.Branch, t)
}

func ticketChanged(d *desk) error {
	return refusal.Conflict("TICKET_CHANGED", "setup.ticketNotAtWindow", "windowNo", d.post.No).In("ticketId")
}

// OpenWindow lets a window call.
func (room Room) OpenWindow(ctx context.Context, req *op.Request, in *wire.AtWindow) (*wire.Window, error) {
	return room.changeWindow(ctx, req, *in, workedDesk, (*queue.Step).Open)
}

// CloseWindow stops an empty window from calling. Those who waited for it alone go to their services' lines.
func (room Room) CloseWindow(ctx context.Context, req *op.Request, in *wire.CloseWindow) (*wire.Window, error) {
	return op.Change(ctx, room.Core, req, ofWindow(in.AtWindow, 0), func(o *op.Op) (*wire.Window, error) {
		d, err := workedDesk(o, in.AtWindow)
		if err != nil {
			return nil, err
		}
		d.Reason = strings.TrimSpace(in.Reason)
		if err := d.Close(d.window, d.post); err != nil {
			return nil, err
		}
		if len(d.window.Line) > 0 {
			fallback.Follow(o, in.BranchID, in.WindowID)
		}
		shown := view.Window(d.Branch, d.post, d.window)
		shown.WaitingCount, shown.Next, shown.CloseReason = 0, nil, d.Reason
		return &shown, nil
	})
}

// changeWindow runs a step that concerns no ticket. sitAt decides whether another clerk is in the way.
func (room Room) changeWindow(ctx context.Context, req *op.Request, at wire.AtWindow,
	sitAt func(*op.Op, wire.AtWindow) (*desk, error), act func(*queue.Step, *queue.Window, *queue.Post) error,
) (*wire.Window, error) {
	return op.Change(ctx, room.Core, req, ofWindow(at, 0), func(o *op.Op) (*wire.Window, error) {
		d, err := sitAt(o, at)
		if err != nil {
			return nil, err
		}
		if err := act(d.Step, d.window, d.post); err != nil {
			return nil, err
		}
		return new(view.Window(d.Branch, d.post, d.window)), nil
	})
}

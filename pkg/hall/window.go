package hall

import (
	"cmp"
	"context"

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

func ofWindow(at wire.AtWindow, ticketID int64) plan {
	return func(o *op) {
		ofBranch(at.BranchID)(o)
		o.Prefetch(store.WindowKey(at.BranchID, at.WindowID))
		if ticketID != 0 {
			ofTicket(ticketID)(o)
		}
	}
}

func (o *op) desk(at wire.AtWindow, role queue.Role) (*desk, error) {
	b, err := o.branchFor(at.BranchID, role)
	if err != nil {
		return nil, err
	}
	post, err := b.Post(at.WindowID)
	if err != nil {
		return nil, err
	}
	window, err := o.Window(b.ID, post.ID)
	return &desk{Step: o.stepAt(b, at.OperatorID), post: post, window: window}, err
}

// workedDesk is desk for a clerk, who must not be sharing the window unawares. One whose key has ended holds no window.
func (o *op) workedDesk(at wire.AtWindow) (*desk, error) {
	d, err := o.desk(at, queue.Clerk)
	if err != nil {
		return nil, err
	}
	if rival := d.window.Rival(d.Actor, o.nowMs); rival != nil && !at.TakeOver {
		valid, err := o.KeyIsValid(rival.KeyID)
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
func (h *Hall) Recall(ctx context.Context, req *Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return h.atWindow(ctx, req, in, queue.EventRecalled, (*queue.Step).Recall)
}

// StartService records that the customer has come.
func (h *Hall) StartService(ctx context.Context, req *Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return h.atWindow(ctx, req, in, queue.EventServing, (*queue.Step).Start)
}

// Finish ends a visit.
func (h *Hall) Finish(ctx context.Context, req *Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return h.atWindow(ctx, req, in, queue.EventFinished, (*queue.Step).Finish)
}

// Miss records that the customer did not come.
func (h *Hall) Miss(ctx context.Context, req *Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return h.atWindow(ctx, req, in, queue.EventMissed, (*queue.Step).Miss)
}

// Park sets the current ticket aside.
func (h *Hall) Park(ctx context.Context, req *Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return h.atWindow(ctx, req, in, queue.EventParked, (*queue.Step).Park)
}

// Transfer sends the current ticket to another line.
func (h *Hall) Transfer(ctx context.Context, req *Request, in *wire.Transfer) (*wire.Ticket, error) {
	return change(ctx, h, req, ofWindow(in.AtWindow, in.TicketID), func(o *op) (*wire.Ticket, error) {
		d, err := o.workedDesk(in.AtWindow)
		if err != nil {
			return nil, err
		}
		to, err := d.Branch.Service(in.ServiceType)
		if err != nil {
			return nil, err
		}
		view, err := o.actOn(d, in.TicketID, queue.EventTransferred, func(step *queue.Step, t *queue.Ticket, w *queue.Window) error {
			from := t.Service
			if err := step.Transfer(t, w, to, o.Line(t.BranchID, to.Type), cmp.Or(in.Place, queue.ToOriginal)); err != nil {
				return err
			}
			if from == to.Type || t.UserID == "" {
				return nil
			}
			return o.claimForUser(&claims{}, d.Branch, to, t)
		})
		if err == nil && view.ServiceType != to.Type {
			// This window did transfer it, but elsewhere.
			return nil, ticketChanged(d)
		}
		return view, err
	})
}

// Release frees a stuck window, whoever is working it.
func (h *Hall) Release(ctx context.Context, req *Request, in *wire.Release) (*wire.Ticket, error) {
	return change(ctx, h, req, ofWindow(in.AtWindow, in.TicketID), func(o *op) (*wire.Ticket, error) {
		d, err := o.desk(in.AtWindow, queue.Manager)
		if err != nil {
			return nil, err
		}
		d.Reason = in.Reason
		return o.actOn(d, in.TicketID, queue.EventReleased, (*queue.Step).Release)
	})
}

type deskAction func(*queue.Step, *queue.Ticket, *queue.Window) error

func (h *Hall) atWindow(ctx context.Context, req *Request, in *wire.WindowAction, kind queue.EventType, act deskAction) (*wire.Ticket, error) {
	return change(ctx, h, req, ofWindow(in.AtWindow, in.TicketID), func(o *op) (*wire.Ticket, error) {
		d, err := o.workedDesk(in.AtWindow)
		if err != nil {
			return nil, err
		}
		return o.actOn(d, in.TicketID, kind, act)
	})
}

// actOn applies an action to the ticket named, or else to the window's current one.
func (o *op) actOn(d *desk, named int64, kind queue.EventType, act deskAction) (*wire.Ticket, error) {
	id := named
	if named == 0 {
		var err error
		if id, err = d.window.Current(d.post); err != nil {
			return nil, err
		}
	}
	t, err := o.Ticket(id)
	if err != nil {
		return nil, err
	}
	if t == nil || t.BranchID != d.Branch.ID {
		return nil, ticketChanged(d)
	}
	held := d.window.Holds(id)
	if held != (t.AtWindow() && t.Call.WindowID == d.window.ID) {
		return nil, errStale
	}
	switch {
	case named != 0 && t.HasHad(d.window.ID, kind) && (!held || t.Status == queue.Serving && kind == queue.EventServing):
		// A repeat: nothing changes.
		o.step = nil
	case held, kind == queue.EventFinished && d.JustTimedOut(t, d.window, d.post):
		if err := act(d.Step, t, d.window); err != nil {
			return nil, err
		}
	default:
		return nil, ticketChanged(d)
	}
	return o.view(d.Branch, t)
}

func ticketChanged(d *desk) error {
	return refusal.Conflict("TICKET_CHANGED", "that ticket is not at window %s now", "该号当前不在 %s 号窗口", d.post.No).In("ticketId")
}

// OpenWindow lets a window call.
func (h *Hall) OpenWindow(ctx context.Context, req *Request, in *wire.AtWindow) (*wire.Window, error) {
	return h.turnWindow(ctx, req, in, (*queue.Step).Open)
}

// CloseWindow stops an empty window from calling.
func (h *Hall) CloseWindow(ctx context.Context, req *Request, in *wire.AtWindow) (*wire.Window, error) {
	return h.turnWindow(ctx, req, in, (*queue.Step).Close)
}

func (h *Hall) turnWindow(ctx context.Context, req *Request, in *wire.AtWindow, turn func(*queue.Step, *queue.Window, *queue.Post) error) (*wire.Window, error) {
	return change(ctx, h, req, ofWindow(*in, 0), func(o *op) (*wire.Window, error) {
		d, err := o.workedDesk(*in)
		if err != nil {
			return nil, err
		}
		if err := turn(d.Step, d.window, d.post); err != nil {
			return nil, err
		}
		return new(windowView(d.Branch, d.post, d.window)), nil
	})
}

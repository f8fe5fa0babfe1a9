package hall

import (
	"cmp"
	"context"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// TakeOverWindow makes the caller a window's clerk, whoever was, and does nothing else.
func (h *Hall) TakeOverWindow(ctx context.Context, req *Request, in *wire.WindowRef) (*wire.Window, error) {
	return h.changeClerk(ctx, req, in, (*queue.Step).TakeOver)
}

// LeaveWindow frees a window for the next clerk. It changes nothing unless the caller is the window's clerk.
func (h *Hall) LeaveWindow(ctx context.Context, req *Request, in *wire.WindowRef) (*wire.Window, error) {
	return h.changeClerk(ctx, req, in, func(step *queue.Step, w *queue.Window, p *queue.Post) error {
		step.Leave(w, p)
		return nil
	})
}

func (h *Hall) changeClerk(ctx context.Context, req *Request, in *wire.WindowRef, act func(*queue.Step, *queue.Window, *queue.Post) error) (*wire.Window, error) {
	at := wire.AtWindow{BranchRef: in.BranchRef, WindowID: in.WindowID, Operator: in.Operator}
	return change(ctx, h, req, ofWindow(at, 0), func(o *op) (*wire.Window, error) {
		d, err := o.desk(at, queue.Clerk)
		if err != nil {
			return nil, err
		}
		if err := act(d.Step, d.window, d.post); err != nil {
			return nil, err
		}
		return new(windowView(d.Branch, d.post, d.window)), nil
	})
}

// ListWindows tells staff who is at each window, and since when. The board cannot, since anyone may read it.
func (h *Hall) ListWindows(ctx context.Context, req *Request, in *wire.WindowQuery) (*wire.List[wire.StaffedWindow], error) {
	return read(ctx, h, req, ofWindows(in.BranchID), func(o *op) (*wire.List[wire.StaffedWindow], error) {
		b, err := o.branchFor(in.BranchID, queue.Clerk)
		if err != nil {
			return nil, err
		}
		windows, err := o.startWindows(b.ID)()
		if err != nil {
			return nil, err
		}
		for _, w := range windows {
			if clerk := w.PresentClerk(o.nowMs); clerk != nil {
				o.Prefetch(store.CredentialKey(clerk.KeyID))
			}
		}
		list := &wire.List[wire.StaffedWindow]{Items: []wire.StaffedWindow{}}
		for _, p := range b.Posts() {
			w := windows.Of(p.ID)
			view := wire.StaffedWindow{WindowID: p.ID, WindowNo: p.No, Tickets: []wire.TimedTicket{}}
			if view.Clerk, err = o.clerkView(b, w, o.caller.actor(in.OperatorID)); err != nil {
				return nil, err
			}
			for _, held := range w.Held {
				view.Tickets = append(view.Tickets, wire.TimedTicket{
					TicketID: held.TicketID, TicketNo: held.TicketNo, CallTime: b.Time(held.CallMs), StartTime: b.Time(held.StartMs),
				})
			}
			if b.HasWindow(p.ID) || view.Clerk != nil || len(w.Held) > 0 {
				list.Items = append(list.Items, view)
			}
		}
		return list, nil
	})
}

// clerkView is nil for a window that nobody works.
func (o *op) clerkView(b *queue.Branch, w *queue.Window, asker queue.Actor) (*wire.Clerk, error) {
	clerk := w.PresentClerk(o.nowMs)
	if clerk == nil {
		return nil, nil
	}
	if valid, err := o.KeyIsValid(clerk.KeyID); !valid {
		return nil, err
	}
	return &wire.Clerk{
		Actor: actorView(*clerk), SinceTime: b.Time(cmp.Or(w.ShiftMs, w.ActiveMs)), ActiveTime: b.Time(w.ActiveMs),
		InTheWay: w.Rival(asker, o.nowMs) != nil,
	}, nil
}

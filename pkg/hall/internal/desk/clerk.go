package desk

import (
	"cmp"
	"context"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// TakeOverWindow makes the caller a window's clerk, whoever was, and does nothing else.
func (room Room) TakeOverWindow(ctx context.Context, req *op.Request, in *wire.WindowRef) (*wire.Window, error) {
	return room.changeClerk(ctx, req, in, (*queue.Step).TakeOver)
}

// LeaveWindow frees a window for the next clerk. It changes nothing unless the caller is the window's clerk.
func (room Room) LeaveWindow(ctx context.Context, req *op.Request, in *wire.WindowRef) (*wire.Window, error) {
	return room.changeClerk(ctx, req, in, func(step *queue.Step, w *queue.Window, p *queue.Post) error {
		step.Leave(w, p)
		return nil
	})
}

func (room Room) changeClerk(ctx context.Context, req *op.Request, in *wire.WindowRef, act func(*queue.Step, *queue.Window, *queue.Post) error) (*wire.Window, error) {
	at := wire.AtWindow{BranchRef: in.BranchRef, WindowID: in.WindowID, Operator: in.Operator}
	whoeverWorksIt := func(o *op.Op, at wire.AtWindow) (*desk, error) { return deskAt(o, at, queue.Clerk) }
	return room.changeWindow(ctx, req, at, whoeverWorksIt, act)
}

// ListWindows tells staff who is at each window, and since when. The board cannot, since anyone may read it.
func (room Room) ListWindows(ctx context.Context, req *op.Request, in *wire.WindowQuery) (*wire.List[wire.StaffedWindow], error) {
	return op.Read(ctx, room.Core, req, op.OfWindows(in.BranchID), func(o *op.Op) (*wire.List[wire.StaffedWindow], error) {
		b, err := o.BranchFor(in.BranchID, queue.Clerk)
		if err != nil {
			return nil, err
		}
		windows, err := o.StartWindows(b.ID)()
		if err != nil {
			return nil, err
		}
		for _, w := range windows {
			if clerk := w.PresentClerk(o.NowMs); clerk != nil {
				o.Tx.Prefetch(store.CredentialKey(clerk.KeyID))
			}
		}
		list := &wire.List[wire.StaffedWindow]{Items: []wire.StaffedWindow{}}
		for _, p := range b.Posts() {
			w := windows.Of(p.ID)
			shown := wire.StaffedWindow{WindowID: p.ID, WindowNo: p.No, Tickets: []wire.TimedTicket{}, CloseReason: w.CloseReason}
			if shown.Clerk, err = clerkView(o, b, w, o.Caller.Actor(in.OperatorID)); err != nil {
				return nil, err
			}
			for _, held := range w.Held {
				shown.Tickets = append(shown.Tickets, wire.TimedTicket{
					TicketID: held.TicketID, TicketNo: held.TicketNo, CallTime: b.Time(held.CallMs), StartTime: b.Time(held.StartMs),
				})
			}
			if b.HasWindow(p.ID) || shown.Clerk != nil || len(w.Held) > 0 {
				list.Items = append(list.Items, shown)
			}
		}
		return list, nil
	})
}

// clerkView is nil for a window that nobody works.
func clerkView(o *op.Op, b *queue.Branch, w *queue.Window, asker queue.Actor) (*wire.Clerk, error) {
	clerk := w.PresentClerk(o.NowMs)
	if clerk == nil {
		return nil, nil
	}
	if valid, err := o.Tx.KeyIsValid(clerk.KeyID); !valid {
		return nil, err
	}
	return &wire.Clerk{
		Actor: view.Actor(*clerk), SinceTime: b.Time(cmp.Or(w.ShiftMs, w.ActiveMs)), ActiveTime: b.Time(w.ActiveMs),
		InTheWay: w.Rival(asker, o.NowMs) != nil,
	}, nil
}

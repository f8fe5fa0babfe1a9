package desk

import (
	"context"
	"slices"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// CallNext calls the first ticket of a window's lines, or the ticket named.
func (room Room) CallNext(ctx context.Context, req *op.Request, in *wire.CallNext) (*wire.Ticket, error) {
	// Windows that call together all want the same ticket, and all but one would have to try again.
	inProcess := room.Core.Turn(store.BranchPK(in.BranchID, "CALLS"))
	defer inProcess.End()
	inTable := callTurn{branchID: in.BranchID}
	defer inTable.end(ctx, room.Core)
	return op.Change(ctx, room.Core, req, ofWindow(in.AtWindow, in.TicketID), func(o *op.Op) (*wire.Ticket, error) {
		d, err := workedDesk(o, in.AtWindow)
		if err != nil {
			return nil, err
		}
		inProcess.Await(o.Tx.Context())
		o.OnCommit(inProcess.End)
		var t *queue.Ticket
		if in.TicketID != 0 {
			t, err = outOfTurn(o, d, in.TicketID, queue.Status(in.IfStatus))
		} else {
			t, err = nextInLine(o, d, queue.Choice{ServiceType: in.ServiceType, TableSeats: in.TableSeats}, &inTable)
		}
		if err != nil {
			return nil, err
		}
		if err := d.Call(t, d.window, d.post); err != nil {
			return nil, err
		}
		return view.Ticket(o, d.Branch, t)
	})
}

func outOfTurn(o *op.Op, d *desk, ticketID int64, seen queue.Status) (*queue.Ticket, error) {
	t, err := o.Ticket("ticketId", ticketID)
	if err != nil {
		return nil, err
	}
	if t.BranchID != d.Branch.ID {
		if err := o.Allow(queue.OneBranch(t.BranchID), queue.Clerk); err != nil {
			return nil, err
		}
		return nil, op.NoSuchTicket("ticketId", ticketID)
	}
	if err := t.StillIs(seen); err != nil {
		return nil, err
	}
	// A held ticket has not had its turn, unless it is held for this very window.
	if t.Status == queue.Waiting || t.Stage.Hold != nil && t.Stage.WindowID != d.window.ID {
		return t, o.AllowGranted(d.Branch, queue.MayCallOutOfTurn)
	}
	return t, nil
}

// nextInLine takes the order from the table, so that nothing Redis holds can make it pass someone over.
func nextInLine(o *op.Op, d *desk, choice queue.Choice, turn *callTurn) (*queue.Ticket, error) {
	branchID := d.Branch.ID
	services, err := d.LinesToCall(d.window, d.post, choice)
	if err != nil {
		return nil, err
	}
	// Once is enough: a retry means that the line is moving, and the stores would differ for that alone.
	compare := turn.service == ""
	crowded, err := turn.await(o, d.window)
	if err != nil {
		return nil, err
	}
	for _, service := range services {
		o.Line(branchID, service.Type).Prefetch()
		if service.Booking != nil {
			o.Tx.StartEarly(branchID, service.Type)
		}
	}
	state, err := o.State(branchID)
	if err != nil {
		return nil, err
	}
	heads := map[string]queue.Head{}
	for _, service := range services {
		if compare {
			o.Core.Order.Compare(o.Tx, line.ID{BranchID: branchID, Service: service.Type}, state.Stamps[service.Type])
		}
		head, found, err := headOf(o, d.Branch, service, choice)
		if err != nil {
			return nil, err
		}
		if found {
			heads[service.Type] = head
		}
	}
	if err := mendOwnLine(o, d.window); err != nil {
		return nil, err
	}
	head, err := choice.Pick(d.window, d.post, services, heads)
	if err != nil {
		return nil, err
	}
	turn.service = head.Service.Type
	if crowded() {
		return nil, op.ErrStale
	}
	turn.endWith(o)
	t, err := o.Tx.Ticket(head.Place.TicketID())
	if err == nil && (t == nil || t.Version != head.Version) {
		// It may have been called, missed and requeued since the line was read.
		return nil, op.ErrStale
	}
	return t, err
}

// headOf is the first callable ticket of a line. A booked one has its lead from its very time on, even if its timer is late or lost.
func headOf(o *op.Op, b *queue.Branch, service *queue.Service, choice queue.Choice) (head queue.Head, found bool, err error) {
	head, found = choice.HeadOf(b, service, o.Line(b.ID, service.Type).Callable(""))
	head.Early = head.WaitsForItsTime(o.NowMs)
	// A service that takes no bookings, or no longer, can still have a booked ticket. It has its lead once its timer fires.
	if !found || service.Booking == nil {
		return head, found, nil
	}
	early, err := o.Tx.StartEarly(b.ID, service.Type)()
	var due []queue.Entry
	for _, e := range early {
		if e.DueMs <= o.NowMs {
			due = append(due, e)
		}
	}
	if first, ok := choice.HeadOf(b, service, slices.Values(due)); ok && first.Place < head.Place {
		head = first
	}
	return head, true, err
}

// mendOwnLine holds the front of a window's own line to the tickets, which release 1 may have changed without knowing
// of that line. Where it was this release, since the window was read, the window's version fails the commit anyway.
func mendOwnLine(o *op.Op, w *queue.Window) error {
	fronts := w.Fronts()
	for _, bound := range fronts {
		op.OfTicket(bound.Place.TicketID())(o)
	}
	for _, bound := range fronts {
		switch t, err := o.Tx.Ticket(bound.Place.TicketID()); {
		case err != nil:
			return err
		case t == nil:
			w.DropFromLine(bound.Place.TicketID())
		case t.Version > bound.Version:
			w.FollowLine(t)
		default:
			continue
		}
		return mendOwnLine(o, w)
	}
	return nil
}

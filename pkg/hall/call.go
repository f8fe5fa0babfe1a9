package hall

import (
	"context"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// CallNext calls the first ticket of a window's lines, or the ticket named.
func (h *Hall) CallNext(ctx context.Context, req *Request, in *wire.CallNext) (*wire.Ticket, error) {
	// Windows that call together all want the same ticket, and all but one would have to try again.
	inProcess := turn{of: &h.turns, name: store.BranchPK(in.BranchID, "CALLS")}
	defer inProcess.end()
	inTable := callTurn{branchID: in.BranchID}
	defer inTable.end(ctx, h)
	return change(ctx, h, req, ofWindow(in.AtWindow, in.TicketID), func(o *op) (*wire.Ticket, error) {
		d, err := o.workedDesk(in.AtWindow)
		if err != nil {
			return nil, err
		}
		inProcess.await(o.Context())
		o.onCommit(inProcess.end)
		var t *queue.Ticket
		if in.TicketID != 0 {
			t, err = o.outOfTurn(d, in.TicketID, queue.Status(in.IfStatus))
		} else {
			t, err = o.next(d, queue.Choice{ServiceType: in.ServiceType, TableSeats: in.TableSeats}, &inTable)
		}
		if err != nil {
			return nil, err
		}
		if err := d.Call(t, d.window, d.post); err != nil {
			return nil, err
		}
		return o.view(d.Branch, t)
	})
}

func (o *op) outOfTurn(d *desk, ticketID int64, seen queue.Status) (*queue.Ticket, error) {
	t, err := o.ticket("ticketId", ticketID)
	if err != nil {
		return nil, err
	}
	if t.BranchID != d.Branch.ID {
		if err := o.allow(t.BranchID, queue.Clerk); err != nil {
			return nil, err
		}
		return nil, noSuchTicket("ticketId", ticketID)
	}
	if err := t.StillIs(seen); err != nil {
		return nil, err
	}
	if t.Status == queue.Waiting {
		return t, o.allowGranted(d.Branch, queue.MayCallOutOfTurn)
	}
	return t, nil
}

// next takes the order from the table, so that nothing Redis holds can make it pass someone over.
func (o *op) next(d *desk, choice queue.Choice, turn *callTurn) (*queue.Ticket, error) {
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
	}
	state, err := o.state(branchID)
	if err != nil {
		return nil, err
	}
	var heads []queue.Head
	for _, service := range services {
		if compare {
			o.hall.order.Compare(o.Tx, line.ID{BranchID: branchID, Service: service.Type}, state.Stamps[service.Type])
		}
		if head, ok := choice.HeadOf(d.Branch, service, o.Line(branchID, service.Type).Callable("")); ok {
			heads = append(heads, head)
		}
	}
	head, err := choice.Pick(d.window, d.post, heads)
	if err != nil {
		return nil, err
	}
	if turn.service = head.Service.Type; crowded() {
		return nil, errStale
	}
	turn.endWith(o)
	t, err := o.Ticket(head.Place.TicketID())
	if err == nil && (t == nil || t.Version != head.Version) {
		// It may have been called, missed and requeued since the line was read.
		return nil, errStale
	}
	return t, err
}

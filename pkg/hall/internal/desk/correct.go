package desk

import (
	"context"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// UpdateTicket corrects a live ticket.
func (room Room) UpdateTicket(ctx context.Context, req *op.Request, in *wire.UpdateTicket) (*wire.Ticket, error) {
	return room.onTicket(ctx, req, in.StaffAction, func(o *op.Op, step *queue.Step, t *queue.Ticket) error {
		from := t.Service
		err := step.Correct(t, queue.Correction{
			Name: in.Name, Phone: in.Phone, ExternalID: in.ExternalID, StaffNote: in.StaffNote,
			PartySize: in.PartySize, Priority: in.Priority, ServiceType: in.ServiceType, Then: in.Then,
		})
		if err != nil {
			return err
		}
		return claimInNewLine(o, step.Branch, t, from)
	})
}

// HoldTicket takes a waiting ticket out of its line for a while.
func (room Room) HoldTicket(ctx context.Context, req *op.Request, in *wire.HoldTicket) (*wire.Ticket, error) {
	return room.onTicket(ctx, req, in.StaffAction, func(o *op.Op, step *queue.Step, t *queue.Ticket) error {
		hold, err := holdOf(in.HoldEnd, o.NowMs)
		if err != nil {
			return err
		}
		return step.Hold(t, *hold)
	})
}

// ResumeTicket puts a held or parked ticket back in its line.
func (room Room) ResumeTicket(ctx context.Context, req *op.Request, in *wire.StaffAction) (*wire.Ticket, error) {
	return room.onTicket(ctx, req, *in, func(_ *op.Op, step *queue.Step, t *queue.Ticket) error { return step.Unhold(t) })
}

// onTicket runs a step that any of the branch's staff may do, from any window or none.
func (room Room) onTicket(ctx context.Context, req *op.Request, in wire.StaffAction, act func(*op.Op, *queue.Step, *queue.Ticket) error) (*wire.Ticket, error) {
	return op.Change(ctx, room.Core, req, op.OfTicket(in.TicketID), func(o *op.Op) (*wire.Ticket, error) {
		t, b, err := o.StaffTicket(in.TicketID, in.IfVersion)
		if err != nil {
			return nil, err
		}
		if err := act(o, o.StepAt(b, in.OperatorID), t); err != nil {
			return nil, err
		}
		return view.Ticket(o, b, t)
	})
}

package tickets

import (
	"context"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/wire"
)

// Delay is "I need more time": it lets some of those behind go first.
func (room Room) Delay(ctx context.Context, req *op.Request, in *wire.Delay) (*wire.Ticket, error) {
	action := &wire.HolderAction{TicketRef: in.TicketRef, Operator: in.Operator}
	return room.asHolder(ctx, req, action, "", func(o *op.Op, step *queue.Step, t *queue.Ticket, _ *queue.Window) error {
		return step.Delay(t, o.Line(t.BranchID, t.Service), in.Places)
	})
}

// Rate records what the customer thought of a finished visit. Staff may not: they are the ones rated.
func (room Room) Rate(ctx context.Context, req *op.Request, in *wire.Rate) (*wire.Ticket, error) {
	return room.asHolder(ctx, req, &wire.HolderAction{TicketRef: in.TicketRef}, "", func(o *op.Op, step *queue.Step, t *queue.Ticket, _ *queue.Window) error {
		if role := o.Caller.Role; role.IsStaff() {
			return refusal.Forbidden("refusal.roleMayNot", "role", role)
		}
		return step.Rate(t, in.Stars, in.Comment)
	})
}

package desk

import (
	"context"
	"time"

	"github.com/usher/usher/pkg/hall/internal/intake"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// Finish ends a stage, and with the last one the visit.
func (room Room) Finish(ctx context.Context, req *op.Request, in *wire.Finish) (*wire.Ticket, error) {
	return op.Change(ctx, room.Core, req, ofWindow(in.AtWindow, in.TicketID), func(o *op.Op) (*wire.Ticket, error) {
		d, err := workedDesk(o, in.AtWindow)
		if err != nil {
			return nil, err
		}
		return actOn(o, d, in.WindowAction, queue.EventFinished, func(step *queue.Step, t *queue.Ticket, w *queue.Window) error {
			handOff, err := handOffOf(in.HandOff, o.NowMs)
			if err != nil {
				return err
			}
			hadEnded := !t.Live()
			if err := step.FinishWith(t, w, handOff); err != nil || !hadEnded || !t.Live() {
				return err
			}
			return reclaimNumber(o, d, t)
		})
	})
}

// reclaimNumber is for a ticket that timed out for good, and that a late finish sends on to its next stage.
// If the day has turned meanwhile, another may show its number by now.
func reclaimNumber(o *op.Op, d *desk, t *queue.Ticket) error {
	holder, err := store.Get[store.Ref](o.Tx, store.NumberKey(t.BranchID, t.No()))
	if holder != nil {
		return ticketChanged(d)
	}
	return err
}

// Transfer sends the current ticket to another line.
func (room Room) Transfer(ctx context.Context, req *op.Request, in *wire.Transfer) (*wire.Ticket, error) {
	return op.Change(ctx, room.Core, req, ofWindow(in.AtWindow, in.TicketID), func(o *op.Op) (*wire.Ticket, error) {
		d, err := workedDesk(o, in.AtWindow)
		if err != nil {
			return nil, err
		}
		to, err := d.Branch.Service(in.ServiceType)
		if err != nil {
			return nil, err
		}
		shown, err := actOn(o, d, in.WindowAction, queue.EventTransferred, func(step *queue.Step, t *queue.Ticket, w *queue.Window) error {
			handOff, err := handOffOf(in.HandOff, o.NowMs)
			if err != nil {
				return err
			}
			handOff.Place, handOff.ComeBack = in.Place, in.ComeBack
			from := t.Service
			if err := step.Transfer(t, w, to, o.Line(t.BranchID, to.Type), handOff); err != nil {
				return err
			}
			return claimInNewLine(o, d.Branch, t, from)
		})
		if err == nil && shown.ServiceType != to.Type {
			// This window did transfer it, but elsewhere.
			return nil, ticketChanged(d)
		}
		return shown, err
	})
}

// claimInNewLine holds a ticket that staff have sent to another line to that line's limit on one customer's tickets.
func claimInNewLine(o *op.Op, b *queue.Branch, t *queue.Ticket, from string) error {
	if from == t.Service || t.UserID == "" {
		return nil
	}
	to, err := b.Service(t.Service)
	if err != nil {
		return err
	}
	return intake.ClaimForUser(o, &intake.Claims{}, b, to, t)
}

func handOffOf(in wire.HandOff, nowMs int64) (h queue.HandOff, err error) {
	h = queue.HandOff{Outcome: in.Outcome, Note: in.Note, Then: in.Then, Priority: in.Priority, ToWindowID: in.ToWindowID}
	if in.Hold || in.HoldEnd != (wire.HoldEnd{}) {
		h.Hold, err = holdOf(in.HoldEnd, nowMs)
	}
	return h, err
}

func holdOf(end wire.HoldEnd, nowMs int64) (*queue.Hold, error) {
	switch {
	case end.HoldUntil != "" && end.HoldSeconds != 0:
		return nil, refusal.Invalid("holdSeconds", "setup.notWithHoldUntil")
	case end.HoldSeconds != 0:
		return queue.HoldUntil(nowMs, nowMs+int64(end.HoldSeconds)*1000)
	case end.HoldUntil == "":
		return queue.HoldUntil(nowMs, 0)
	}
	until, err := time.Parse(time.RFC3339, end.HoldUntil)
	if err != nil {
		return nil, refusal.Invalid("holdUntil", "setup.notAMoment")
	}
	return queue.HoldUntil(nowMs, max(until.UnixMilli(), 1))
}

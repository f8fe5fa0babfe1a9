package paperwork

import (
	"context"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// CheckTake holds a take to its service's checklist and form, before a number is drawn.
// Someone in the hall has already made the trip, and is not turned away by the checklist. visitMs is now, or a booking's end.
func CheckTake(o *op.Op, b *queue.Branch, service *queue.Service, t *queue.Ticket, in *wire.Take, visitMs int64) error {
	err := service.Checklist.Confirm(in.Checklist, in.ChecklistVersion)
	if err != nil && t.Remote {
		return err
	}
	if err == nil && service.Checklist != nil {
		t.Confirmed = &queue.ChecklistRef{Service: service.Type, Version: service.Checklist.Version}
	}
	switch {
	case in.DraftID == "" && len(in.Values) == 0:
		return nil
	case in.DraftID != "" && len(in.Values) > 0:
		return refusal.Invalid("values", "refusal.notWithDraft")
	case service.Form == nil:
		return noForm(service)
	case in.DraftID != "":
		return handInDraft(o, service, t, in.DraftID)
	}
	answers, err := service.Form.HandIn("values", in.Values)
	if err == nil {
		d := newDraft(o, b, service, answers, visitMs)
		o.Tx.Put(store.TicketDraftKey(t.ID), d, d.ExpiresMs)
	}
	return err
}

// handInDraft takes a draft from any branch, so long as it passes this one's form.
func handInDraft(o *op.Op, service *queue.Service, t *queue.Ticket, draftID string) error {
	d, err := findDraft(o, t.UserID, draftID)
	if err != nil {
		return err
	}
	if d.Service != service.Type {
		return refusal.Invalid("draftId", "refusal.otherServiceDraft")
	}
	t.DraftID = d.ID
	return service.Form.Recheck("draftId", d.Answers)
}

// customersTicket reads a ticket as the way to its customer's papers, which is open only while the ticket is live.
// Its token is no such way: a slip of paper can be left on a seat.
func customersTicket(o *op.Op, id int64) (*queue.Ticket, *queue.Branch, error) {
	if err := o.AllowRole(queue.Clerk, queue.Customer, queue.App); err != nil {
		return nil, nil, err
	}
	t, b, err := o.OwnTicket(id, "")
	if err != nil {
		return nil, nil, err
	}
	// A clerk who forgot to press start may still be writing the note, and can still finish the ticket.
	if stillServed := o.Caller.Role.IsStaff() && t.TimedOutLately(o.NowMs); !t.Live() && !stillServed {
		return nil, nil, op.NotLive(t)
	}
	return t, b, nil
}

// TicketPapers shows the checklist, draft and case that go with a live ticket.
// Of a finished one, it shows an app or a manager the form that was handed in.
func (room Room) TicketPapers(ctx context.Context, req *op.Request, in *wire.TicketRef) (*wire.Papers, error) {
	return op.Read(ctx, room.Core, req, op.OfTicket(in.TicketID), func(o *op.Op) (*wire.Papers, error) {
		if o.AllowRole(queue.Manager, queue.App) == nil {
			if t, b, err := o.OwnTicket(in.TicketID, ""); err == nil && t.Status == queue.Finished {
				return handedIn(o, b, t)
			}
		}
		t, b, err := customersTicket(o, in.TicketID)
		if err != nil {
			return nil, err
		}
		o.Tx.Prefetch(store.CaseKey(t.UserID, t.Service))
		shown, err := handedIn(o, b, t)
		if err != nil {
			return nil, err
		}
		c, err := store.Get[store.Case](o.Tx, store.CaseKey(t.UserID, t.Service))
		if c != nil {
			shown.Case = new(caseView(o, c))
		}
		return shown, err
	})
}

// handedIn is a ticket's papers without its case.
func handedIn(o *op.Op, b *queue.Branch, t *queue.Ticket) (*wire.Papers, error) {
	shown := &wire.Papers{Confirmed: t.Confirmed != nil}
	d, err := draftOfTicket(o, t)
	if err != nil {
		return nil, err
	}
	if d != nil {
		shown.Draft = new(draftView(o, d))
	}
	shown.Checklist, err = checklistOfTicket(o, b, t)
	return shown, err
}

package hall

import (
	"context"
	"slices"

	"github.com/usher/usher/pkg/papers"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// versionChecklists numbers a new description's checklists, and files those it replaces for the tickets that confirmed them.
func (o *op) versionChecklists(was *queue.Branch, next *queue.Description) {
	for _, s := range next.Services {
		s.Checklist.Succeed(checklistOf(&was.Description, s.Type), was.Revision+1)
	}
	for _, s := range was.Services {
		if now := checklistOf(next, s.Type); s.Checklist != nil && (now == nil || now.Version != s.Checklist.Version) {
			o.Put(store.ChecklistKey(was.ID, queue.ChecklistRef{Service: s.Type, Version: s.Checklist.Version}), s.Checklist, 0)
		}
	}
}

func checklistOf(d *queue.Description, serviceType string) *papers.Checklist {
	if i := slices.IndexFunc(d.Services, func(s queue.Service) bool { return s.Type == serviceType }); i >= 0 {
		return d.Services[i].Checklist
	}
	return nil
}

// checkPapers holds a take to its service's checklist and form, before a number is drawn.
// Someone in the hall has already made the trip, and is not turned away by the checklist.
func (o *op) checkPapers(b *queue.Branch, service *queue.Service, t *queue.Ticket, in *wire.Take) error {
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
		return refusal.Invalid("values", "cannot be given together with draftId", "不能与 draftId 同时提供")
	case service.Form == nil:
		return noForm(service)
	case in.DraftID != "":
		return o.handInDraft(service, t, in.DraftID)
	}
	answers, err := service.Form.HandIn("values", in.Values)
	if err == nil {
		d := o.newDraft(b, service, answers)
		o.Put(store.TicketDraftKey(t.ID), d, d.ExpiresMs)
	}
	return err
}

// handInDraft takes a draft from any branch, so long as it passes this one's form.
func (o *op) handInDraft(service *queue.Service, t *queue.Ticket, draftID string) error {
	d, err := o.draft(t.UserID, draftID)
	if err != nil {
		return err
	}
	if d.Service != service.Type {
		return refusal.Invalid("draftId", "is a draft for another service", "是其他业务的草稿")
	}
	t.DraftID = d.ID
	return service.Form.Recheck("draftId", d.Answers)
}

// customersTicket reads a ticket as the way to its customer's papers, which is open only while the ticket is live.
// Its token is no such way: a slip of paper can be left on a seat.
func (o *op) customersTicket(id int64) (*queue.Ticket, *queue.Branch, error) {
	if err := o.allow(0, queue.Clerk, queue.Customer, queue.App); err != nil {
		return nil, nil, err
	}
	t, b, err := o.ownTicket(id, "")
	if err != nil {
		return nil, nil, err
	}
	// A clerk who forgot to press start may still be writing the note, and can still finish the ticket.
	if stillServed := o.caller.Role.IsStaff() && t.TimedOutLately(o.nowMs); !t.Live() && !stillServed {
		return nil, nil, notLive(t)
	}
	return t, b, nil
}

// TicketPapers shows the checklist, draft and case that go with a live ticket.
func (h *Hall) TicketPapers(ctx context.Context, req *Request, in *wire.TicketRef) (*wire.Papers, error) {
	return read(ctx, h, req, ofTicket(in.TicketID), func(o *op) (*wire.Papers, error) {
		t, b, err := o.customersTicket(in.TicketID)
		if err != nil {
			return nil, err
		}
		o.Prefetch(store.CaseKey(t.UserID, t.Service))
		view := &wire.Papers{Confirmed: t.Confirmed != nil}
		d, err := o.draftOfTicket(t)
		if err != nil {
			return nil, err
		}
		if d != nil {
			view.Draft = new(o.draftView(d))
		}
		c, err := store.Get[store.Case](o.Tx, store.CaseKey(t.UserID, t.Service))
		if err != nil {
			return nil, err
		}
		if c != nil {
			view.Case = new(o.caseView(c))
		}
		view.Checklist, err = o.checklistOfTicket(b, t)
		return view, err
	})
}

func (o *op) checklistOfTicket(b *queue.Branch, t *queue.Ticket) (*papers.Checklist, error) {
	if t.Confirmed == nil {
		return checklistOf(&b.Description, t.Service), nil
	}
	if now := checklistOf(&b.Description, t.Confirmed.Service); now != nil && now.Version == t.Confirmed.Version {
		return now, nil
	}
	return store.Get[papers.Checklist](o.Tx, store.ChecklistKey(b.ID, *t.Confirmed))
}

package paperwork

import (
	"context"
	"slices"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/papers"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/wire"
)

// papersPage keeps a list of the largest drafts or cases within a Lambda's answer.
const papersPage = 10

// owner is the customer whose papers the caller may reach without a ticket.
func owner(o *op.Op, named wire.Owner) (string, error) {
	if err := o.AllowRole(queue.Customer, queue.App); err != nil {
		return "", err
	}
	userID, err := o.UserFor(named.UserID)
	if err == nil && userID == "" {
		return "", refusal.Required("userId")
	}
	return userID, err
}

func noForm(service *queue.Service) error {
	return refusal.Conflict("NO_FORM", "refusal.noForm", "service", service.Type).In("serviceType")
}

// newDraft is kept for the form's draftDays from the visit that it is for.
func newDraft(o *op.Op, b *queue.Branch, service *queue.Service, answers []papers.Answer, visitMs int64) *store.Draft {
	return &store.Draft{
		BranchID: b.ID, Service: service.Type, Answers: answers, Missing: service.Form.Missing(answers),
		Version: 1, SavedMs: o.NowMs, ExpiresMs: visitMs + service.Form.DraftMs(b.RetentionDays),
	}
}

// SaveDraft replaces a customer's draft of a form.
func (room Room) SaveDraft(ctx context.Context, req *op.Request, in *wire.SaveDraft) (*wire.Draft, error) {
	return op.Change(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.Draft, error) {
		userID, err := owner(o, in.Owner)
		if err != nil {
			return nil, err
		}
		d, err := draftFrom(o, userID, in)
		if err != nil {
			return nil, err
		}
		d.ID = store.DraftID(userID, d.BranchID, d.Service)
		was, err := store.Get[store.Draft](o.Tx, store.DraftKey(userID, d.ID))
		if err != nil {
			return nil, err
		}
		if was != nil {
			d.Version += was.Version
		}
		if in.IfVersion != nil && *in.IfVersion != d.Version-1 {
			return nil, refusal.Conflict("DRAFT_CHANGED", "refusal.draftChanged", "version", d.Version-1).In("ifVersion").With("version", d.Version-1)
		}
		o.Tx.Replace(store.DraftKey(userID, d.ID), d, d.ExpiresMs)
		return new(draftView(o, d)), nil
	})
}

func draftFrom(o *op.Op, userID string, in *wire.SaveDraft) (*store.Draft, error) {
	b, err := o.Branch(in.BranchID)
	if err != nil {
		return nil, err
	}
	service, err := b.Service(in.ServiceType)
	if err != nil {
		return nil, err
	}
	if service.Form == nil {
		return nil, noForm(service)
	}
	answers, err := service.Form.Read("values", in.Values)
	if err != nil {
		return nil, err
	}
	visitMs, err := lastVisitMs(o, b, userID, service.Type)
	return newDraft(o, b, service, answers, visitMs), err
}

// findDraft gives the same refusal for a draft that is missing, has expired or is someone else's.
func findDraft(o *op.Op, userID, draftID string) (d *store.Draft, err error) {
	if userID != "" && op.IsHex(draftID) {
		d, err = store.Get[store.Draft](o.Tx, store.DraftKey(userID, draftID))
	}
	if d == nil && err == nil {
		return nil, refusal.NotFound("DRAFT_NOT_FOUND", "refusal.noSuchDraft").In("draftId")
	}
	return d, err
}

// draftOfTicket is what the take handed in, or the customer's draft for this branch and service,
// which they may go on with while they wait.
func draftOfTicket(o *op.Op, t *queue.Ticket) (latest *store.Draft, err error) {
	for _, key := range draftKeysOf(o, t) {
		d, err := store.Get[store.Draft](o.Tx, key)
		if err != nil {
			return nil, err
		}
		if d != nil && t.Status == queue.Finished && d.SavedMs > t.StatusMs {
			// A ticket that has ended opens nothing new.
			continue
		}
		// A draft that was there at the take, and that the take passed over for another, stays passed over.
		if d != nil && (latest == nil || d.SavedMs > t.TakeMs) {
			latest = d
		}
	}
	return latest, nil
}

// draftKeysOf are where a ticket's draft can be. It starts to read them.
func draftKeysOf(o *op.Op, t *queue.Ticket) []table.Key {
	keys := []table.Key{store.TicketDraftKey(t.ID)}
	if t.UserID != "" {
		keys = append(keys, store.DraftKey(t.UserID, t.DraftID), store.DraftKey(t.UserID, store.DraftID(t.UserID, t.BranchID, t.Service)))
	}
	o.Tx.Prefetch(keys...)
	return keys
}

func draftView(o *op.Op, d *store.Draft) wire.Draft {
	clock := view.ClockOf(o, d.BranchID)
	return wire.Draft{
		DraftID: d.ID, BranchID: d.BranchID, ServiceType: d.Service, Values: papers.Values(d.Answers), Answers: d.Answers,
		Missing: d.Missing, Version: d.Version, SaveTime: clock.Time(d.SavedMs), ExpireTime: clock.Time(d.ExpiresMs),
	}
}

// GetDraft shows one of a customer's drafts.
func (room Room) GetDraft(ctx context.Context, req *op.Request, in *wire.DraftRef) (*wire.Draft, error) {
	return op.Read(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.Draft, error) {
		shown, _, err := ownDraft(o, in)
		return shown, err
	})
}

// DeleteDraft removes one.
func (room Room) DeleteDraft(ctx context.Context, req *op.Request, in *wire.DraftRef) (*wire.Draft, error) {
	return op.Change(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.Draft, error) {
		shown, key, err := ownDraft(o, in)
		if err == nil {
			o.Tx.Delete(key)
		}
		return shown, err
	})
}

func ownDraft(o *op.Op, in *wire.DraftRef) (*wire.Draft, table.Key, error) {
	userID, err := owner(o, in.Owner)
	if err != nil {
		return nil, table.Key{}, err
	}
	d, err := findDraft(o, userID, in.DraftID)
	if err != nil {
		return nil, table.Key{}, err
	}
	return new(draftView(o, d)), store.DraftKey(userID, d.ID), nil
}

// ListDrafts lists a customer's drafts.
func (room Room) ListDrafts(ctx context.Context, req *op.Request, in *wire.DraftQuery) (*wire.List[wire.Draft], error) {
	return op.Read(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.List[wire.Draft], error) {
		userID, err := owner(o, in.Owner)
		if err != nil {
			return nil, err
		}
		drafts, service := largeRowsIn[store.Draft](o, store.DraftRange(userID)), queue.Normalize(in.ServiceType)
		if in.BranchID != 0 && service != "" {
			drafts = op.RowAt[store.Draft](o, store.DraftKey(userID, store.DraftID(userID, in.BranchID, service)))
		}
		list, err := op.Paged(in.Page, drafts, func(d *store.Draft) wire.Draft { return draftView(o, d) })
		if err == nil {
			list.Items = slices.DeleteFunc(list.Items, func(d wire.Draft) bool {
				return (in.BranchID != 0 && d.BranchID != in.BranchID) || (service != "" && d.ServiceType != service)
			})
		}
		return list, err
	})
}

// largeRowsIn lists a range in pages of at most papersPage, since each record can be large.
func largeRowsIn[R any](o *op.Op, r table.Range) func(from string, limit int) ([]store.Row[R], string, error) {
	return func(from string, limit int) ([]store.Row[R], string, error) {
		return op.RowsIn[R](o, r)(from, min(limit, papersPage))
	}
}

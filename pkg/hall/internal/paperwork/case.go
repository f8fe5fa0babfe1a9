package paperwork

import (
	"cmp"
	"context"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/papers"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// caseKeepDays is for a case that no branch has touched. Any other follows the retention of the last branch that did.
const caseKeepDays = 30

// caseRef is whose case a request is about. branch is nil without a ticket, and service may then be "".
type caseRef struct {
	userID, service string
	branch          *queue.Branch
}

// caseFor lets a branch's staff reach a case only through its customer's live ticket for that service.
func caseFor(o *op.Op, ticketID int64, serviceType string, named wire.Owner) (caseRef, error) {
	service := queue.Normalize(serviceType)
	if ticketID == 0 {
		if o.Caller.Scope() != queue.AllBranches() && o.Caller.Role.IsStaff() {
			return caseRef{}, refusal.Forbidden("setup.caseNeedsTicket").In("ticketId")
		}
		userID, err := owner(o, named)
		return caseRef{userID: userID, service: service}, err
	}
	t, b, err := customersTicket(o, ticketID)
	switch {
	case err != nil:
		return caseRef{}, err
	case t.UserID == "":
		return caseRef{}, refusal.Conflict("NO_CUSTOMER", "refusal.noCustomer", "ticketNo", t.No())
	case named.UserID != "" && named.UserID != t.UserID:
		return caseRef{}, refusal.Invalid("userId", "refusal.notOfTicket")
	case service != "" && service != t.Service:
		return caseRef{}, refusal.Invalid("serviceType", "refusal.notOfTicket")
	}
	return caseRef{userID: t.UserID, service: t.Service, branch: b}, nil
}

// SaveCase begins or continues a case.
func (room Room) SaveCase(ctx context.Context, req *op.Request, in *wire.SaveCase) (*wire.Case, error) {
	return op.Change(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.Case, error) {
		ref, err := caseFor(o, in.TicketID, in.ServiceType, in.Owner)
		if err != nil {
			return nil, err
		}
		if ref.service == "" {
			return nil, refusal.Required("serviceType")
		}
		c, err := store.Get[store.Case](o.Tx, store.CaseKey(ref.userID, ref.service))
		if err != nil {
			return nil, err
		}
		c = cmp.Or(c, &store.Case{Case: papers.Case{Service: ref.service}, KeepDays: caseKeepDays})
		by := o.Caller.Actor(in.OperatorID)
		entry := papers.Entry{
			Note: in.Note, Progress: in.Progress, Status: in.Status, AtMs: o.NowMs,
			Role: string(by.Role), KeyID: by.KeyID, KeyName: by.Name, OperatorID: by.OperatorID,
		}
		if b := ref.branch; b != nil {
			entry.BranchID, entry.BranchName, c.KeepDays = b.ID, b.Name, b.RetentionDays
		}
		if err := c.Apply(papers.Edit{Entry: entry, Version: in.Version, ByCustomer: by.Role == queue.Customer, Restart: in.Restart}); err != nil {
			return nil, err
		}
		o.Tx.SaveCase(ref.userID, c)
		return new(caseView(o, c)), nil
	})
}

// ListCases lists a customer's cases, or the one that goes with a ticket.
func (room Room) ListCases(ctx context.Context, req *op.Request, in *wire.CaseQuery) (*wire.List[wire.Case], error) {
	return op.Read(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.List[wire.Case], error) {
		ref, err := caseFor(o, in.TicketID, in.ServiceType, in.Owner)
		if err != nil {
			return nil, err
		}
		show := func(c *store.Case) wire.Case { return caseView(o, c) }
		if ref.service != "" {
			return op.Paged(in.Page, op.RowAt[store.Case](o, store.CaseKey(ref.userID, ref.service)), show)
		}
		return op.Paged(in.Page, largeRowsIn[store.Case](o, store.CaseRange(ref.userID)), show)
	})
}

// caseView gives each time by the clock of the branch where it happened, or of the last one before it.
func caseView(o *op.Op, c *store.Case) wire.Case {
	shown := wire.Case{ServiceType: c.Service, Status: c.Status, Progress: c.Progress, Version: c.Version}
	clock := &queue.Description{TimeZone: "UTC"}
	for _, e := range c.Entries {
		if e.BranchID != 0 {
			clock = view.ClockOf(o, e.BranchID)
		}
		shown.Entries = append(shown.Entries, wire.CaseEntry{
			Time: clock.Time(e.AtMs), Note: e.Note, Progress: e.Progress, Status: e.Status, BranchID: e.BranchID, BranchName: e.BranchName,
			Actor: view.Actor(queue.Actor{Role: queue.Role(e.Role), KeyID: e.KeyID, Name: e.KeyName, OperatorID: e.OperatorID}),
		})
	}
	shown.ExpireTime = clock.Time(c.ExpiresMs)
	return shown
}

package hall

import (
	"context"

	"github.com/usher/usher/pkg/wire"
)

// Take issues a ticket.
func (h *Hall) Take(ctx context.Context, req *Request, in *wire.Take) (*wire.Ticket, error) {
	return h.intake().Take(ctx, req, in)
}

// ListTickets finds tickets by branch or by user.
func (h *Hall) ListTickets(ctx context.Context, req *Request, in *wire.TicketQuery) (*wire.List[*wire.Ticket], error) {
	return h.tickets().ListTickets(ctx, req, in)
}

// OnSiteCode is the code that a kiosk shows now.
func (h *Hall) OnSiteCode(ctx context.Context, req *Request, in *wire.BranchRef) (*wire.OnSiteCode, error) {
	return h.tickets().OnSiteCode(ctx, req, in)
}

// GetTicket shows a ticket with its place.
func (h *Hall) GetTicket(ctx context.Context, req *Request, in *wire.TicketRef) (*wire.Ticket, error) {
	return h.tickets().GetTicket(ctx, req, in)
}

// History lists what happened to a ticket, oldest first.
func (h *Hall) History(ctx context.Context, req *Request, in *wire.HistoryQuery) (*wire.List[wire.Record], error) {
	return h.tickets().History(ctx, req, in)
}

// Cancel ends a live ticket.
func (h *Hall) Cancel(ctx context.Context, req *Request, in *wire.HolderAction) (*wire.Ticket, error) {
	return h.tickets().Cancel(ctx, req, in)
}

// Requeue brings a missed ticket back.
func (h *Hall) Requeue(ctx context.Context, req *Request, in *wire.HolderAction) (*wire.Ticket, error) {
	return h.tickets().Requeue(ctx, req, in)
}

// CheckIn is "I am here".
func (h *Hall) CheckIn(ctx context.Context, req *Request, in *wire.HolderAction) (*wire.Ticket, error) {
	return h.tickets().CheckIn(ctx, req, in)
}

// Move puts a waiting ticket in front of another.
func (h *Hall) Move(ctx context.Context, req *Request, in *wire.Move) (*wire.Ticket, error) {
	return h.tickets().Move(ctx, req, in)
}

// UpdateTicket corrects a live ticket.
func (h *Hall) UpdateTicket(ctx context.Context, req *Request, in *wire.UpdateTicket) (*wire.Ticket, error) {
	return h.desk().UpdateTicket(ctx, req, in)
}

// HoldTicket takes a waiting ticket out of its line for a while.
func (h *Hall) HoldTicket(ctx context.Context, req *Request, in *wire.HoldTicket) (*wire.Ticket, error) {
	return h.desk().HoldTicket(ctx, req, in)
}

// ResumeTicket puts a held or parked ticket back in its line.
func (h *Hall) ResumeTicket(ctx context.Context, req *Request, in *wire.StaffAction) (*wire.Ticket, error) {
	return h.desk().ResumeTicket(ctx, req, in)
}

// Delay lets some of those behind go first.
func (h *Hall) Delay(ctx context.Context, req *Request, in *wire.Delay) (*wire.Ticket, error) {
	return h.tickets().Delay(ctx, req, in)
}

// Rate records what the customer thought of a finished visit.
func (h *Hall) Rate(ctx context.Context, req *Request, in *wire.Rate) (*wire.Ticket, error) {
	return h.tickets().Rate(ctx, req, in)
}

// SaveCase begins or continues a case.
func (h *Hall) SaveCase(ctx context.Context, req *Request, in *wire.SaveCase) (*wire.Case, error) {
	return h.paperwork().SaveCase(ctx, req, in)
}

// ListCases lists a customer's cases, or the one that goes with a ticket.
func (h *Hall) ListCases(ctx context.Context, req *Request, in *wire.CaseQuery) (*wire.List[wire.Case], error) {
	return h.paperwork().ListCases(ctx, req, in)
}

// SaveDraft replaces a customer's draft of a form.
func (h *Hall) SaveDraft(ctx context.Context, req *Request, in *wire.SaveDraft) (*wire.Draft, error) {
	return h.paperwork().SaveDraft(ctx, req, in)
}

// GetDraft shows one of a customer's drafts.
func (h *Hall) GetDraft(ctx context.Context, req *Request, in *wire.DraftRef) (*wire.Draft, error) {
	return h.paperwork().GetDraft(ctx, req, in)
}

// DeleteDraft removes one.
func (h *Hall) DeleteDraft(ctx context.Context, req *Request, in *wire.DraftRef) (*wire.Draft, error) {
	return h.paperwork().DeleteDraft(ctx, req, in)
}

// ListDrafts lists a customer's drafts.
func (h *Hall) ListDrafts(ctx context.Context, req *Request, in *wire.DraftQuery) (*wire.List[wire.Draft], error) {
	return h.paperwork().ListDrafts(ctx, req, in)
}

// TicketPapers shows the checklist, draft and case that go with a live ticket.
func (h *Hall) TicketPapers(ctx context.Context, req *Request, in *wire.TicketRef) (*wire.Papers, error) {
	return h.paperwork().TicketPapers(ctx, req, in)
}

// EraseCustomer removes all that is kept about one customer, in every branch. The visits stay, as nobody's.
func (h *Hall) EraseCustomer(ctx context.Context, req *Request, in *wire.Erase) (*wire.Erased, error) {
	return h.erasure().EraseCustomer(ctx, req, in)
}

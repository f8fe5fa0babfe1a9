package view

import (
	"cmp"
	"slices"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/estimate"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// Booking shows a booking as the caller may see it.
func Booking(o *op.Op, b *queue.Branch, bk *booking.Booking) *wire.Booking {
	v := bk.Visit
	shown := &wire.Booking{
		BookingID: bk.ID, Code: bk.Code, BranchID: bk.BranchID, ServiceType: bk.Service, Status: bk.Status, Version: bk.Version,
		StartTime: b.Time(bk.FromMs), EndTime: b.Time(bk.ToMs), Day: b.Description.Day(bk.FromMs),
		CheckInFromTime: b.Time(bk.OpensMs()), CheckInByTime: b.Time(bk.LateMs()), HolderMay: bk.HolderMay(b, o.NowMs), Late: bk.Late,
		PartySize: v.PartySize, UserID: v.UserID, Name: v.Name, Phone: v.Phone, Email: bk.Email, ExternalID: v.ExternalID,
		Remark: v.Remark, Language: string(v.Language),
	}
	if service, err := b.Service(bk.Service); err == nil {
		shown.CheckInOnSite = b.RulesOf(service).CheckInOnSite
	}
	switch bk.Status {
	case booking.Arrived:
		shown.TicketID = bk.ID
	case booking.Cancelled:
		shown.CancelReason = bk.Last().Reason
	}
	if !o.Caller.Role.IsStaff() {
		return shown
	}
	shown.StaffNote, shown.Overbooked = v.StaffNote, bk.Overbooked
	for _, r := range bk.History {
		shown.History = append(shown.History, wire.BookingRecord{
			Type: r.Type, Time: b.Time(r.AtMs), Actor: Actor(r.By), StartTime: b.Time(r.StartMs), Overbooked: r.Overbooked, Reason: r.Reason,
		})
	}
	return shown
}

func bookingOfTicket(b *queue.Branch, t *queue.Ticket) wire.TicketBooking {
	if t.Booked.AtMs == 0 {
		return wire.TicketBooking{}
	}
	return wire.TicketBooking{BookingID: t.ID, BookedTime: b.Time(t.Booked.AtMs), Early: t.IsEarly(), Late: t.Booked.Late}
}

// expected are a line's bookings that are still to take their places: those who have not come, and those who have come early.
type expected struct {
	nowMs int64
	terms queue.Terms
	seats func() ([]booking.Seat, error)
	early func() ([]queue.Entry, error)
}

// startExpected begins to read them, once for an attempt. It reads nothing for a service that takes no bookings.
func startExpected(o *op.Op, b *queue.Branch, service *queue.Service) expected {
	if service.Booking == nil {
		return expected{}
	}
	terms := service.Booking.Terms()
	// Those who are later than this will be walk-ins, and those who are due later will rank behind anyone who is here now.
	within := queue.Stretch{FromMs: o.NowMs - int64(terms.LateMinutes)*60_000, ToMs: o.NowMs + int64(terms.HeadStartSeconds)*1000}
	return expected{o.NowMs, terms, o.Tx.StartSeats(b.ID, service.Type, within), o.Tx.StartEarly(b.ID, service.Type)}
}

// aheadOf lists those who will rank ahead of a score once their times have come, earliest first.
// It also counts the early tickets that stand behind that score for now.
func (e expected) aheadOf(scoreMs int64) (ahead []estimate.Booking, behind int, err error) {
	if e.seats == nil {
		return nil, 0, nil
	}
	seats, seatsErr := e.seats()
	early, earlyErr := e.early()
	for _, seat := range seats {
		if seat.Status == booking.Booked && seat.FromMs-int64(e.terms.HeadStartSeconds)*1000 < scoreMs {
			ahead = append(ahead, estimate.Booking{Due: Instant(max(seat.FromMs, e.nowMs))})
		}
	}
	for _, ticket := range early {
		if ticket.DueMs <= scoreMs {
			continue
		}
		if behind++; ticket.Place < queue.PlaceAt(scoreMs, 0, 0) {
			ahead = append(ahead, estimate.Booking{Due: Instant(max(ticket.DueMs, e.nowMs)), Arrived: true})
		}
	}
	slices.SortStableFunc(ahead, func(x, y estimate.Booking) int { return x.Due.Compare(y.Due) })
	return ahead, behind, cmp.Or(seatsErr, earlyErr)
}

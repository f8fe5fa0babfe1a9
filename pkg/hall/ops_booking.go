package hall

import (
	"context"

	"github.com/usher/usher/pkg/wire"
)

// ListSlots lists a service's slots on some days.
func (h *Hall) ListSlots(ctx context.Context, req *Request, in *wire.SlotQuery) (*wire.Slots, error) {
	return h.bookings().ListSlots(ctx, req, in)
}

// BlockSlots closes the slots of a stretch of time.
func (h *Hall) BlockSlots(ctx context.Context, req *Request, in *wire.BlockSlots) (*wire.Block, error) {
	return h.bookings().BlockSlots(ctx, req, in)
}

// UnblockSlots removes a block.
func (h *Hall) UnblockSlots(ctx context.Context, req *Request, in *wire.BlockRef) (*wire.Block, error) {
	return h.bookings().UnblockSlots(ctx, req, in)
}

// Book gives someone a seat of a slot.
func (h *Hall) Book(ctx context.Context, req *Request, in *wire.Book) (*wire.Booking, error) {
	return h.bookings().Book(ctx, req, in)
}

// GetBooking shows a booking.
func (h *Hall) GetBooking(ctx context.Context, req *Request, in *wire.BookingRef) (*wire.Booking, error) {
	return h.bookings().GetBooking(ctx, req, in)
}

// ListBookings finds bookings by branch or by user.
func (h *Hall) ListBookings(ctx context.Context, req *Request, in *wire.BookingQuery) (*wire.List[*wire.Booking], error) {
	return h.bookings().ListBookings(ctx, req, in)
}

// RescheduleBooking gives a booking another slot. On a refusal it keeps its own.
func (h *Hall) RescheduleBooking(ctx context.Context, req *Request, in *wire.Reschedule) (*wire.Booking, error) {
	return h.bookings().RescheduleBooking(ctx, req, in)
}

// CancelBooking frees a booking's slot.
func (h *Hall) CancelBooking(ctx context.Context, req *Request, in *wire.CancelBooking) (*wire.Booking, error) {
	return h.bookings().CancelBooking(ctx, req, in)
}

// CheckInBooking turns a booking into its one ticket.
func (h *Hall) CheckInBooking(ctx context.Context, req *Request, in *wire.BookingCheckIn) (*wire.Ticket, error) {
	return h.bookings().CheckInBooking(ctx, req, in)
}

// SubscribeBooking asks for a booking's notices on one channel, changes that, or ends it.
func (h *Hall) SubscribeBooking(ctx context.Context, req *Request, in *wire.SubscribeBooking) (*wire.Booking, error) {
	return h.notices().SubscribeBooking(ctx, req, in)
}

// BookingCalendar gives a booking's calendar entry.
func (h *Hall) BookingCalendar(ctx context.Context, req *Request, in *wire.CalendarQuery) (*wire.CalendarEntry, error) {
	return h.bookings().BookingCalendar(ctx, req, in)
}

// BookingReport says how full the slots were, and who came.
func (h *Hall) BookingReport(ctx context.Context, req *Request, in *wire.BookingReportQuery) (*wire.BookingReport, error) {
	return h.reports().BookingReport(ctx, req, in)
}

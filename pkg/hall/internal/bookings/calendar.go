package bookings

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
	"github.com/usher/usher/pkg/words"
)

// BookingCalendar gives a booking's calendar entry. It has the code and not the token, since calendars are often shared.
func (room Room) BookingCalendar(ctx context.Context, req *op.Request, in *wire.CalendarQuery) (*wire.CalendarEntry, error) {
	first := func(o *op.Op) { o.Tx.Prefetch(store.BookingKey(in.BookingID)) }
	return op.Read(ctx, room.Core, req, first, func(o *op.Op) (*wire.CalendarEntry, error) {
		bk, b, err := o.OwnBooking(in.BookingID)
		if err != nil {
			return nil, err
		}
		e := entryOf(b, bk, cmp.Or(req.Asks(), bk.Visit.Language, words.Match(b.Locale)))
		shown := &wire.CalendarEntry{
			UID: e.UID, Title: e.Title, Location: e.Location, Description: e.Directions,
			StartTime: b.Time(bk.FromMs), EndTime: b.Time(bk.ToMs), Cancelled: e.Cancelled,
		}
		if in.Format != wire.FormatICS {
			return shown, nil
		}
		if room.WriteCalendar == nil {
			return nil, errors.New("hall: Parts.WriteCalendar is not set")
		}
		shown.Attachment = wire.Calendar("booking-"+b.Description.Day(bk.FromMs), room.WriteCalendar(e))
		return shown, nil
	})
}

func entryOf(b *queue.Branch, bk *booking.Booking, in words.Language) booking.Entry {
	branch, service := b.Title().In(in), bk.Service
	if s, err := b.Service(bk.Service); err == nil {
		service = s.Title().In(in)
	}
	clock := func(atMs int64) string { return b.Local(atMs).Format("15:04") }
	return booking.Entry{
		UID: fmt.Sprintf("usher-booking-%d-%d", b.ID, bk.ID), Sequence: int(bk.Version - 1),
		Title:      words.Say("answer.calendarTitle", "service", service, "branch", branch).In(in),
		Directions: words.Say("answer.calendarDirections", "code", bk.Code, "from", clock(bk.OpensMs()), "until", clock(bk.LateMs())).In(in),
		Location:   branch, Start: view.Instant(bk.FromMs), End: view.Instant(bk.ToMs), Changed: view.Instant(bk.Last().AtMs),
		Cancelled: bk.Status == booking.Cancelled,
	}
}

// Package bookings offers slots, gives their seats to bookings, and turns a booking into a ticket when its customer comes.
package bookings

import (
	"cmp"
	"time"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/hall/internal/notices"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/report"
	"github.com/usher/usher/pkg/wire"
)

// Room has the package's operations, and what they need.
type Room struct {
	Core    *op.Core
	Notices notices.Room
	// WriteCalendar is nil in a process that writes no calendar file.
	WriteCalendar func(booking.Entry) string
}

// save writes a booking after a step, tells its subscribers, and shows it.
func (room Room) save(o *op.Op, b *queue.Branch, bk *booking.Booking, news notice.Kind) (*wire.Booking, error) {
	o.Tx.SaveBooking(b, bk)
	return view.Booking(o, b, bk), room.Notices.TellBooking(o, b, bk, news)
}

// momentOf reads a time that a request names.
func momentOf(field, written string) (int64, error) {
	at, err := time.Parse(time.RFC3339, written)
	if err != nil || at.Year() < 1970 || at.Year() >= 9000 {
		return 0, refusal.Invalid(field, "refusal.notATime")
	}
	return at.UnixMilli(), nil
}

// daysAsked are those of a range that begins today, and is one day long, unless it says otherwise.
func daysAsked(today, from, to string) (report.Days, error) {
	from = cmp.Or(from, today)
	if err := report.CheckDay("from", from); err != nil {
		return report.Days{}, err
	}
	return report.DaysOf(from, to, from, 1)
}

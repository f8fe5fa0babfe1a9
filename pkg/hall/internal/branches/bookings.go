package branches

import (
	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
)

// comingBookings reads those of every line. It reads nothing for a branch that has never taken any.
func comingBookings(o *op.Op, b *queue.Branch) ([]booking.Sheet, error) {
	if !b.TookBookings {
		return nil, nil
	}
	return o.Tx.StartSheets(b, b.Lines(), o.Tx.FromNowOn())()
}

// followBookings has the day's bookings summed up, and warns of those that the branch as now described does not fit.
func followBookings(o *op.Op, b *queue.Branch) ([]refusal.Warning, error) {
	if b.TakesBookings() {
		o.Tx.SumUpLater(b, b.Description.Day(o.NowMs))
	}
	sheets, err := comingBookings(o, b)
	misfits := 0
	for _, sheet := range sheets {
		misfits += len(sheet.Misfits())
	}
	if misfits == 0 {
		return nil, err
	}
	return []refusal.Warning{refusal.Warn("services", "setup.bookingsMisfit", "count", misfits)}, err
}

package paperwork

import (
	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// KeepDrafts has each draft that a booking's ticket could show last until after its visit.
func KeepDrafts(o *op.Op, b *queue.Branch, service *queue.Service, bk *booking.Booking) error {
	if service.Form == nil {
		return nil
	}
	untilMs := bk.ToMs + service.Form.DraftMs(b.RetentionDays)
	for _, key := range draftKeysOf(o, bk.Ticket()) {
		d, err := store.Get[store.Draft](o.Tx, key)
		if err != nil {
			return err
		}
		if d != nil && d.ExpiresMs < untilMs {
			d.ExpiresMs = untilMs
			o.Tx.Replace(key, d, untilMs)
		}
	}
	return nil
}

// lastVisitMs is the time of a customer's last booking of a service that is still to come, or else now.
func lastVisitMs(o *op.Op, b *queue.Branch, userID, serviceType string) (int64, error) {
	if !b.TookBookings {
		return o.NowMs, nil
	}
	rows, _, err := store.List[store.UserBooking](o.Tx, store.UserBookingRange(userID, o.NowMs))
	for _, row := range rows {
		if bk := row.Record; bk.Service == serviceType && bk.Status == booking.Booked {
			return bk.StartMs, nil
		}
	}
	return o.NowMs, err
}

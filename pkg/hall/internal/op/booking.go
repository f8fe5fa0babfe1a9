package op

import (
	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
)

// OfBooking reads a booking, and its subscriptions.
func OfBooking(id int64) Plan {
	return func(o *Op) { o.Tx.Prefetch(store.BookingKey(id), store.SubscriptionsKey(id)) }
}

// Opens reports whether a booking is the caller's own, or of a branch where the caller is staff.
func (o *Op) Opens(bk *booking.Booking) bool {
	switch c := o.Caller; c.Role {
	case queue.Holder:
		return c.BookingID == bk.ID
	case queue.Customer:
		return c.UserID == bk.Visit.UserID
	case queue.App:
		return bk.Visit.Remote || bk.Visit.UserID != ""
	}
	return o.Allow(queue.OneBranch(bk.BranchID), queue.Clerk) == nil
}

// OwnBooking reads a booking that the caller Opens, and its branch.
func (o *Op) OwnBooking(id int64) (*booking.Booking, *queue.Branch, error) {
	if o.Caller.Role == queue.Anonymous {
		return nil, nil, NeedsKey()
	}
	bk, err := o.Tx.Booking(id)
	switch {
	case err != nil:
		return nil, nil, err
	case bk == nil:
		return nil, nil, refusal.NotFound("BOOKING_NOT_FOUND", "refusal.noSuchBooking").In("bookingId")
	case !o.Opens(bk):
		return nil, nil, refusal.Forbidden("refusal.keyOpensNoBooking")
	}
	b, err := o.Branch(bk.BranchID)
	return bk, b, err
}

package invariant

import (
	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/store"
)

// checkBookings sees that each booking still to come has its seat, code, place in the agenda and timer,
// and that no seat is kept for one that is lost.
func (a *Audit) checkBookings() {
	coming := map[int64]bool{}
	for _, key := range inOrder(a.kept[store.KindBooking]) {
		it := a.kept[store.KindBooking][key]
		bk := it.record.(*booking.Booking)
		if a.expired(it) {
			continue
		}
		coming[bk.ID] = true
		for _, want := range store.ImpliedByBooking(bk, a.nowMs, it.ExpiresAt) {
			kind := store.KindOf(want.Key)
			// The audit does not keep a customer's own partition.
			if _, present := a.kept[kind][want.Key]; !present && (kind == store.KindTask || store.BranchOf(want.Key) != 0) {
				a.report("booking %d of branch %d lacks its %s", bk.ID, bk.BranchID, kind)
				a.put(want)
			}
		}
	}
	for _, key := range inOrder(a.kept[store.KindSeat]) {
		it := a.kept[store.KindSeat][key]
		if seat := it.record.(*booking.Seat); seat.Status == booking.Booked && !coming[seat.BookingID] && !a.expired(it) {
			a.report("%s %s belongs to no booking", store.KindSeat, key.Describe())
			a.remove(key)
		}
	}
}

// expired items are deleted one by one, so what belongs with one may have gone before it.
func (a *Audit) expired(it item) bool { return it.ExpiresAt != 0 && it.ExpiresAt*1000 <= a.nowMs }

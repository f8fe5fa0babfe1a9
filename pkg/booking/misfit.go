package booking

import (
	"cmp"
	"slices"

	"github.com/usher/usher/pkg/queue"
)

// Misfit is why a booking no longer fits the settings. It is kept all the same, until someone cancels it.
type Misfit string

// The ways of not fitting.
const (
	NotOffered   Misfit = "notOffered"
	Closed       Misfit = "closed"
	Blocked      Misfit = "blocked"
	OverCapacity Misfit = "overCapacity"
)

// Misfits finds, by id, the bookings still to come that do not fit. What staff overbooked on purpose is no surprise to them.
func (s Sheet) Misfits() map[int64]Misfit {
	misfits, surplus, days := map[int64]Misfit{}, map[int64]bool{}, map[string]bool{}
	open := map[queue.Stretch]bool{}
	for _, seat := range s.Seats {
		if day := s.Branch.Description.Day(seat.FromMs); !days[day] {
			days[day] = true
			s.findSurplus(day, surplus)
		}
		if _, known := open[seat.Stretch]; !known && seat.Status == Booked {
			open[seat.Stretch] = s.Branch.OpenForBookings(s.Service, seat.Stretch)
		}
		switch {
		case seat.Status != Booked:
		case s.Service.Booking == nil || !s.Branch.Offers(s.Service.Type):
			misfits[seat.BookingID] = NotOffered
		case !open[seat.Stretch]:
			misfits[seat.BookingID] = Closed
		case slices.ContainsFunc(s.BlocksOn(seat.Stretch), func(id string) bool { return !slices.Contains(seat.Despite, id) }):
			misfits[seat.BookingID] = Blocked
		case surplus[seat.BookingID]:
			misfits[seat.BookingID] = OverCapacity
		}
	}
	return misfits
}

// findSurplus marks those for whom a day has no room, in their slots or under its cap: the last to have booked.
func (s Sheet) findSurplus(day string, surplus map[int64]bool) {
	keep := func(seats []Seat, room int) {
		seats = slices.DeleteFunc(slices.Clone(seats), func(seat Seat) bool {
			return seat.Overbooked || seat.Status == NoShow || surplus[seat.BookingID]
		})
		slices.SortStableFunc(seats, func(x, y Seat) int { return cmp.Compare(x.SinceMs, y.SinceMs) })
		for _, seat := range seats[min(room, len(seats)):] {
			surplus[seat.BookingID] = true
		}
	}
	for _, slot := range s.Slots(day) {
		keep(slot.Seats, slot.Capacity)
	}
	if s.Service.DailyCap > 0 {
		keep(s.SeatsIn(s.Branch.Days(day, day)), s.Service.DailyCap)
	}
}

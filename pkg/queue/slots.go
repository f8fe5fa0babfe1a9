package queue

import (
	"cmp"
	"slices"
	"time"
)

// Stretch is a span of real time. Its end is not included.
type Stretch struct {
	FromMs int64 `json:"fromMs"`
	ToMs   int64 `json:"toMs"`
}

// Holds reports whether a moment is in the stretch.
func (s Stretch) Holds(atMs int64) bool { return s.FromMs <= atMs && atMs < s.ToMs }

// Overlaps reports whether two stretches share a moment.
func (s Stretch) Overlaps(other Stretch) bool { return s.FromMs < other.ToMs && other.FromMs < s.ToMs }

// Days is the stretch from the start of one business day to the end of another, by these settings alone.
func (d *Description) Days(first, last string) Stretch {
	return Stretch{d.startMs(first, 0), d.startMs(last, 1)}
}

// Slots works out those of a service that start in a business day, earliest first. Each lies wholly within the hours.
// They are of equal real length, so a night on which the clocks change has more of them, or fewer.
func (d *Description) Slots(service *Service, day string) (slots []Stretch) {
	if service.Booking == nil {
		return nil
	}
	today, length := d.Days(day, day), ms(60*service.Booking.SlotMinutes)
	for _, open := range d.openStretches(service, day) {
		for at := open.FromMs; at+length <= open.ToMs && at < today.ToMs; at += length {
			if at >= today.FromMs {
				slots = append(slots, Stretch{at, at + length})
			}
		}
	}
	return slots
}

// OpenForBookings reports whether the hours have a service open to bookings from a moment until another, whatever its slots.
func (d *Description) OpenForBookings(service *Service, booked Stretch) bool {
	at := booked.FromMs
	for _, open := range d.openStretches(service, d.Day(at)) {
		if open.Holds(at) {
			at = open.ToMs
		}
	}
	return at >= booked.ToMs
}

// bookingHours are all those that must be open, without their last-ticket times, which do not apply to bookings.
func (d *Description) bookingHours(service *Service) (all []*Hours) {
	own := service.Hours
	if service.Booking != nil {
		own = cmp.Or(service.Booking.Hours, own)
	}
	for _, h := range []*Hours{d.Hours, own} {
		if h != nil {
			whole := *h
			whole.LastTicketMinutes = 0
			all = append(all, &whole)
		}
	}
	return all
}

// openStretches are the unbroken openings from the day before until the day after, from whose starts slots are counted.
// One that has gone on for a day, or that no opening time began, is cut where a business day starts.
func (d *Description) openStretches(service *Service, day string) (open []Stretch) {
	hours := d.bookingHours(service)
	timed := slices.ContainsFunc(hours, func(h *Hours) bool { return len(h.Open) > 0 })
	dayStarts := []int64{d.startMs(day, -1), d.startMs(day, 0), d.startMs(day, 1), d.startMs(day, 2)}
	edges := d.edges(hours, day, dayStarts)
	for i, at := range edges[:len(edges)-1] {
		local, today := d.Local(at), d.Day(at)
		if slices.ContainsFunc(hours, func(h *Hours) bool { return !h.admits(local, today) }) {
			continue
		}
		last := len(open) - 1
		goesOn := last >= 0 && open[last].ToMs == at
		if n := slices.Index(dayStarts, at); goesOn && n > 0 && (!timed || open[last].FromMs <= dayStarts[n-1]) {
			goesOn = false
		}
		if goesOn {
			open[last].ToMs = edges[i+1]
		} else {
			open = append(open, Stretch{at, edges[i+1]})
		}
	}
	return open
}

// edges are the moments within three business days at which the hours can open or close, in order.
func (d *Description) edges(hours []*Hours, day string, dayStarts []int64) []int64 {
	var usual []int
	for _, h := range hours {
		for _, s := range slices.Concat(h.Open, h.Breaks) {
			from, to := s.minutes()
			usual = append(usual, from, to%minutesPerDay)
		}
	}
	slices.Sort(usual)
	usual, edges := slices.Compact(usual), slices.Clone(dayStarts)
	middle, _ := time.Parse(time.DateOnly, day)
	for offset := -2; offset <= 2; offset++ {
		date, minutes := middle.AddDate(0, 0, offset), slices.Clip(usual)
		for _, h := range hours {
			for _, s := range h.Dates {
				if s.Date == date.Format(time.DateOnly) {
					from, to := s.span().minutes()
					minutes = append(minutes, from, to)
				}
			}
		}
		for _, minute := range minutes {
			if at := d.reaches(date, minute); at > dayStarts[0] && at < dayStarts[len(dayStarts)-1] {
				edges = append(edges, at)
			}
		}
	}
	slices.Sort(edges)
	return slices.Compact(edges)
}

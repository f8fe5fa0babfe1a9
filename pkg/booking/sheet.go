package booking

import (
	"slices"

	"github.com/usher/usher/pkg/queue"
)

// Seat is a booking's hold on its slot. It says nothing of who has it. A cancelled booking has none.
type Seat struct {
	BookingID int64 `json:"bookingId"`
	Place
	Status Status `json:"status"`
	Late   bool   `json:"late,omitempty"`
}

// Seat is the one that the booking holds.
func (bk *Booking) Seat() Seat {
	return Seat{BookingID: bk.ID, Place: bk.Place, Status: bk.Status, Late: bk.Late}
}

// Block closes the slots that it overlaps, of one service or of all for "".
type Block struct {
	ID      string `json:"id"`
	Service string `json:"service,omitempty"`
	queue.Stretch
	Reason string      `json:"reason,omitempty"`
	By     queue.Actor `json:"by"`
}

// Closes reports whether the block touches some time of a service.
func (b *Block) Closes(serviceType string, stretch queue.Stretch) bool {
	return (b.Service == "" || b.Service == serviceType) && b.Overlaps(stretch)
}

// Sheet is a service's bookings over some time, with the blocks that may touch them.
type Sheet struct {
	Branch  *queue.Branch
	Service *queue.Service
	// Seats are in the order of their times.
	Seats  []Seat
	Blocks []*Block
}

// Slot is one slot as it stands.
type Slot struct {
	queue.Stretch
	// Seats are those that start within it, which after a change of slotMinutes need not be at its start.
	Seats    []Seat
	Capacity int
	Blocked  bool
}

// Free is how many more may book the slot, the daily cap apart.
func (s Slot) Free() int {
	if s.Blocked {
		return 0
	}
	return max(s.Capacity-len(s.Seats), 0)
}

// Slots are those of one business day.
func (s Sheet) Slots(day string) []Slot {
	stretches := s.Branch.Slots(s.Service, day)
	slots := make([]Slot, len(stretches))
	for i, stretch := range stretches {
		slots[i] = s.Slot(stretch)
	}
	return slots
}

// Slot is how one of the service's slots stands.
func (s Sheet) Slot(stretch queue.Stretch) Slot {
	return Slot{Stretch: stretch, Seats: s.SeatsIn(stretch), Capacity: s.Service.Booking.PerSlot, Blocked: len(s.BlocksOn(stretch)) > 0}
}

// SeatsIn are those that start within a stretch.
func (s Sheet) SeatsIn(stretch queue.Stretch) []Seat {
	before := func(atMs int64) int {
		n, _ := slices.BinarySearchFunc(s.Seats, atMs, func(seat Seat, atMs int64) int { return int(min(max(seat.FromMs-atMs, -1), 1)) })
		return n
	}
	return s.Seats[before(stretch.FromMs):before(stretch.ToMs)]
}

// BlocksOn are the ids of the blocks that close a stretch.
func (s Sheet) BlocksOn(stretch queue.Stretch) (ids []string) {
	for _, b := range s.Blocks {
		if b.Closes(s.Service.Type, stretch) {
			ids = append(ids, b.ID)
		}
	}
	return ids
}

// Expected counts those who have booked and not yet come.
func Expected(seats []Seat) (n int) {
	for _, seat := range seats {
		if seat.Status == Booked {
			n++
		}
	}
	return n
}

// Tally sums a service's bookings of one business day.
type Tally struct {
	Day     string `json:"day"`
	Service string `json:"service"`
	// Places is what the slots that were not blocked could hold.
	Places int64 `json:"places,omitempty"`
	// Bookings are all that were not cancelled. Late is part of Arrived.
	Bookings   int64 `json:"bookings,omitempty"`
	Arrived    int64 `json:"arrived,omitempty"`
	Late       int64 `json:"late,omitempty"`
	NoShows    int64 `json:"noShows,omitempty"`
	Overbooked int64 `json:"overbooked,omitempty"`
}

// Add adds another's sums.
func (t *Tally) Add(other Tally) {
	t.Places, t.Bookings, t.Arrived = t.Places+other.Places, t.Bookings+other.Bookings, t.Arrived+other.Arrived
	t.Late, t.NoShows, t.Overbooked = t.Late+other.Late, t.NoShows+other.NoShows, t.Overbooked+other.Overbooked
}

// Tally sums one day as it stands.
func (s Sheet) Tally(day string) Tally {
	t := Tally{Day: day, Service: s.Service.Type}
	for _, slot := range s.Slots(day) {
		if !slot.Blocked && s.Branch.Offers(s.Service.Type) {
			t.Places += int64(slot.Capacity)
		}
	}
	count := map[bool]int64{true: 1}
	for _, seat := range s.SeatsIn(s.Branch.Days(day, day)) {
		t.Add(Tally{Bookings: 1, Arrived: count[seat.Status == Arrived], Late: count[seat.Late], NoShows: count[seat.Status == NoShow], Overbooked: count[seat.Overbooked]})
	}
	return t
}

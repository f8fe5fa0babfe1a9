package intake

import (
	"errors"
	"slices"
	"time"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

const (
	// A take that finds free seats whose numbers are drawn waits up to maxSeatWaits times seatWait for their takes
	// to commit, before it holds them to have failed. That only keeps first come, first served: the cap holds without it.
	seatWait     = 100 * time.Millisecond
	maxSeatWaits = 5
	// takesPerSlot is how often a day a customer may take for each slot of the quota, where tickets are capped.
	takesPerSlot = 5
)

// seating numbers a ticket under a daily cap, and finds it a seat; see store.Cap.
type seating struct {
	*numbering
	cap store.Cap
	// from is "" for a caller with a key.
	from string
	// booked are the day's bookings.
	booked []booking.Seat
}

func (n *numbering) underCap() error {
	o, b, service := n.o, n.step.Branch, n.service
	s := seating{numbering: n, cap: o.Tx.Cap(b.ID, n.day, service.Prefix)}
	if err := s.limitRetakes(); err != nil {
		return err
	}
	if b.TookBookings {
		var err error
		if s.booked, err = o.Tx.StartSeats(b.ID, service.Type, b.Days(n.day, n.day))(); err != nil {
			return err
		}
	}
	carried := b.Carried.On(n.day, service.Type)
	whole := service.DailyCap - carried
	limit := whole
	if o.Caller.Role == queue.Anonymous {
		s.from, limit = n.t.Claim.From, b.KeylessCap(service)-carried
	}
	seated, seats, err := s.sitWithin(limit)
	if !seated && err == nil && seats.Used < whole {
		if seats.From[s.from] {
			return b.KeylessCapReached(service, o.NowMs)
		}
		s.cap.AdmitOnce(s.from)
		seated, _, err = s.sitWithin(whole)
	}
	if seated || err != nil {
		return err
	}
	return b.CapReached(service, o.NowMs)
}

// sitWithin takes a seat unless the day has limit tickets, and then says how they are seated.
// The usual take has the seat of its own number, and reads nothing. Only a number past the limit needs a look
// at the day, for the seats of numbers that were skipped or never became tickets.
func (s seating) sitWithin(limit int) (seated bool, seats store.Seating, err error) {
	if limit <= 0 || len(s.booked) > 0 {
		return s.sitAmongBookings(limit)
	}
	err = s.number(limit)
	numbered := err == nil
	if !numbered && !errors.Is(err, table.ErrCapped) {
		return false, seats, err
	}
	seat := s.t.Number
	s.kept.lostSeat = s.kept.lostSeat || numbered && slices.Contains(s.o.Lost, s.cap.SeatKey(seat))
	if !numbered || seat > int64(limit) || s.kept.lostSeat {
		if seats, err = s.awaitSeating(limit); err != nil || seats.Used >= limit {
			return false, seats, err
		}
		if !numbered {
			if err := s.number(0); err != nil {
				return false, seats, err
			}
		}
		seat = FreeSlot(seats.Taken, 1, limit-seats.Used)
	}
	s.cap.TakeSeat(seat, store.Seat{Ref: store.Ref{TicketID: s.t.ID}, From: s.from})
	return true, seats, nil
}

// sitAmongBookings looks at the day before it draws. Bookings hold seats without numbers, so a number says nothing there.
func (s seating) sitAmongBookings(limit int) (seated bool, seats store.Seating, err error) {
	if seats, err = s.cap.SeatingWith(s.booked); err != nil || seats.Used >= limit {
		return false, seats, err
	}
	s.cap.TakeSeat(FreeSlot(seats.Taken, 1, limit-seats.Used), store.Seat{Ref: store.Ref{TicketID: s.t.ID}, From: s.from})
	return true, seats, s.number(0)
}

// ReserveSeat picks a booking's seat under a day's cap, which is empty if none is left. booked are the day's other bookings.
func ReserveSeat(o *op.Op, b *queue.Branch, service *queue.Service, day string, booked []booking.Seat) (booking.CapSeat, error) {
	seats, err := o.Tx.Cap(b.ID, day, service.Prefix).SeatingWith(booked)
	room := service.DailyCap - b.Carried.On(day, service.Type) - seats.Used
	if err != nil || room <= 0 {
		return booking.CapSeat{}, err
	}
	return booking.CapSeat{Day: day, Prefix: service.Prefix, No: FreeSlot(seats.Taken, 1, room)}, nil
}

// awaitSeating reads the seats until they are all taken or have stopped filling.
func (s seating) awaitSeating(limit int) (store.Seating, error) {
	for before := -1; ; s.kept.seatWaits++ {
		seats, err := s.cap.Seating()
		if err != nil || seats.Used >= limit || s.kept.seatWaits == maxSeatWaits {
			return seats, err
		}
		if seats.Used == before {
			s.kept.seatWaits = maxSeatWaits
			return seats, nil
		}
		before = seats.Used
		time.Sleep(seatWait)
	}
}

// limitRetakes keeps one customer from using up a daily cap by taking and cancelling.
func (s seating) limitRetakes() error {
	b := s.step.Branch
	limit := takesPerSlot * b.RulesOf(s.service).MaxLivePerUser
	if s.o.Caller.Role != queue.Customer || limit == 0 {
		return nil
	}
	recent, err := s.o.Tx.RecentTickets(s.t.UserID)
	if err != nil {
		return err
	}
	taken := 0
	for _, t := range recent {
		if t != nil && t.Remote && t.BranchID == b.ID && t.Day == s.day && t.Prefix == s.service.Prefix {
			taken++
		}
	}
	if taken >= limit {
		return refusal.Conflict("DAILY_CAP_REACHED", "refusal.customerCap", "count", limit, "service", s.service.Title()).With("limit", "customer")
	}
	s.cap.CountTake(s.t.UserID, taken+1)
	return nil
}

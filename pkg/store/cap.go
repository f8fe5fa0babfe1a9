package store

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
)

// capKeepMs outlasts the longest business day.
const capKeepMs = 3 * dayMs

const seatPrefix = "SEAT"

// Cap is one day's tickets of one prefix. Under a daily cap each ticket holds a seat, numbered from 1 and put
// if absent in the ticket's own commit. So racing takes cannot exceed the cap, and one that fails uses none of it.
type Cap struct {
	tx          *Tx
	branchID    int64
	day, prefix string
}

// Seat is a place under a daily cap.
type Seat struct {
	Ref
	// From stands for the network address of a take without a key.
	From string `json:"from,omitempty"`
}

// Cap names a day's tickets; nothing is read yet.
func (tx *Tx) Cap(branchID int64, day, prefix string) Cap { return Cap{tx, branchID, day, prefix} }

func (c Cap) pk() string { return BranchPK(c.branchID, "CAP#"+c.day+"#"+c.prefix) }

func (c Cap) tickets() table.Range { return Under(DayRange(c.branchID, c.day).PK, c.prefix) }

// SeatKey is where a seat is.
func (c Cap) SeatKey(n int64) table.Key {
	return table.Key{PK: c.pk(), SK: seatPrefix + "#" + Sortable(n)}
}

// TakeSeat fails the commit if the seat is taken.
func (c Cap) TakeSeat(n int64, seat Seat) { c.tx.Insert(c.SeatKey(n), seat, c.tx.nowMs+capKeepMs) }

// AdmitOnce fails the commit if another has admitted that address.
func (c Cap) AdmitOnce(from string) {
	c.tx.Insert(table.Key{PK: c.pk(), SK: "FROM#" + from}, struct{}{}, c.tx.nowMs+capKeepMs)
}

// numberIn reads the number that a sort key ends with.
func numberIn(sk string) int64 {
	n, _ := strconv.ParseInt(sk[strings.LastIndex(sk, "#")+1:], 10, 64)
	return n
}

// Issued counts the tickets.
func (c Cap) Issued() (int, error) { return c.tx.Count(c.tickets()) }

// StartReached begins to find whether the day has limit tickets; call the result for the answer.
// It counts them only once the highest number says that there may be so many.
func (c Cap) StartReached(limit int) func() (bool, error) {
	last := c.tickets()
	last.Descending, last.Limit = true, 1
	awaitLast := c.tx.startQuery(last)
	return func() (bool, error) {
		items, _, err := awaitLast()
		if len(items) == 0 || numberIn(items[0].SK) < int64(limit) {
			return limit <= 0, err
		}
		issued, err := c.Issued()
		return issued >= limit, err
	}
}

// Seating is how much of a Cap is used.
type Seating struct {
	// Used counts the tickets, with a seat or without.
	Used int
	// Taken has the seats that are not to be picked.
	Taken map[int64]bool
	// From has the addresses that have had a seat.
	From map[string]bool
}

// Seating reads all of the day. A ticket that has no seat, because it was taken before the cap was set or by an
// earlier release, counts as sitting in the seat of its number.
func (c Cap) Seating() (Seating, error) {
	awaitSeats, awaitTickets := StartList[Seat](c.tx, Under(c.pk(), seatPrefix)), StartList[Ref](c.tx, c.tickets())
	seats, _, seatsErr := awaitSeats()
	tickets, _, ticketsErr := awaitTickets()
	s := Seating{Used: len(seats), Taken: map[int64]bool{}, From: map[string]bool{}}
	seated := map[int64]bool{}
	for _, row := range seats {
		seated[row.Record.TicketID], s.Taken[numberIn(row.SK)], s.From[row.Record.From] = true, true, true
	}
	for _, row := range tickets {
		if !seated[row.Record.TicketID] {
			s.Used++
			s.Taken[numberIn(row.SK)] = true
		}
	}
	return s, cmp.Or(seatsErr, ticketsErr)
}

// SeatingWith also counts those of the day's bookings that are still to come and have no seat, because they were
// made before the cap was set, or beyond it.
func (c Cap) SeatingWith(booked []booking.Seat) (Seating, error) {
	s, err := c.Seating()
	for _, seat := range booked {
		if seat.Status == booking.Booked && !seat.Cap.IsOf(c.day, c.prefix) {
			s.Used++
		}
	}
	return s, err
}

// RecentTickets are those that a user took lately, which include all of this business day's.
func (tx *Tx) RecentTickets(userID string) ([]*queue.Ticket, error) {
	recent := UserRange(userID)
	recent.After += Sortable(tx.nowMs - capKeepMs)
	rows, _, err := List[Ref](tx, recent)
	if err != nil {
		return nil, err
	}
	return tx.Tickets(TicketIDs(rows))
}

// CountTake fails the commit if another has counted itself as the user's nth take of the day.
func (c Cap) CountTake(userID string, n int) {
	key := table.Key{PK: UserPK(userID), SK: fmt.Sprintf("TAKE#%d#%s#%s#%d", c.branchID, c.day, c.prefix, n)}
	c.tx.Insert(key, struct{}{}, c.tx.nowMs+capKeepMs)
}

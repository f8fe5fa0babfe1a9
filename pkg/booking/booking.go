// Package booking is the domain of appointments: a booking and its steps, and how bookings fill slots.
// It is pure: it has no I/O and no clock.
package booking

import (
	"slices"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/words"
)

// Status is a booking's state.
type Status string

// The states of a booking.
const (
	Booked    Status = "BOOKED"
	Arrived   Status = "ARRIVED"
	Cancelled Status = "CANCELLED"
	NoShow    Status = "NO_SHOW"
)

const minuteMs = 60_000

// Booking is one appointment. Checking in makes a ticket with the same id. Erasing its customer deletes it whole.
type Booking struct {
	ID        int64  `json:"id"`
	BranchID  int64  `json:"branchId"`
	Service   string `json:"service"`
	Code      string `json:"code"`
	TokenHash string `json:"tokenHash"`
	Status    Status `json:"status"`
	// Version rises with every step.
	Version int64 `json:"version"`
	// Late is set if it was checked in too late to keep its time.
	Late  bool        `json:"late,omitempty"`
	Terms queue.Terms `json:"terms"`
	Place
	// Claim is its share of its customer's limit, while it is BOOKED.
	Claim *queue.Claim `json:"claim,omitempty"`
	Visit Visit        `json:"visit"`
	Email string       `json:"email,omitempty"`
	// Follows is the id of the booking that had the same external id before it.
	Follows int64 `json:"follows,omitempty"`
	// TimerMs is when it is next reminded of, or becomes a no-show; 0 once it is not BOOKED.
	TimerMs int64    `json:"timerMs,omitempty"`
	History []Record `json:"history"`
}

// Place is what a booking holds: a seat of a slot, and one under that day's cap.
type Place struct {
	queue.Stretch
	SeatNo int64 `json:"seatNo"`
	// Cap is empty where there was no daily cap, or staff went beyond it.
	Cap CapSeat `json:"cap,omitzero"`
	// SinceMs is when it was given. Where there is no longer room for all, those who booked first keep theirs.
	SinceMs int64 `json:"sinceMs"`
	// Overbooked is set if staff gave it where there was no room, and Despite has the ids of the blocks that they overrode.
	Overbooked bool     `json:"overbooked,omitempty"`
	Despite    []string `json:"despite,omitempty"`
}

// CapSeat is a numbered seat under one day's cap.
type CapSeat struct {
	Day    string `json:"day"`
	Prefix string `json:"prefix"`
	No     int64  `json:"no"`
}

// IsOf reports whether it is a seat under that day's cap.
func (c CapSeat) IsOf(day, prefix string) bool {
	return c.No != 0 && c.Day == day && c.Prefix == prefix
}

// Visit is all that a take would have said.
type Visit struct {
	UserID    string         `json:"userId,omitempty"`
	Remark    string         `json:"remark,omitempty"`
	Language  words.Language `json:"language,omitempty"`
	Priority  int            `json:"priority,omitempty"`
	PartySize int            `json:"partySize,omitempty"`
	Remote    bool           `json:"remote,omitempty"`
	// Then is nil where the ticket is to have its service's route, as that is on the day.
	Then []string `json:"then,omitzero"`
	queue.Person
	queue.TicketPapers
}

// Record is one step of a booking's history.
type Record struct {
	Type       queue.EventType `json:"type"`
	AtMs       int64           `json:"atMs"`
	By         queue.Actor     `json:"by"`
	StartMs    int64           `json:"startMs"`
	Overbooked bool            `json:"overbooked,omitempty"`
	Reason     string          `json:"reason,omitempty"`
}

// VisitOf keeps what a take has put on a ticket that has no number yet.
func VisitOf(t *queue.Ticket, then []string) Visit {
	if then != nil {
		then = t.ThenServices()
	}
	return Visit{
		UserID: t.UserID, Remark: t.Remark, Language: t.Language, Priority: t.Priority, PartySize: t.PartySize, Remote: t.Remote,
		Then: then, Person: t.Person, TicketPapers: t.TicketPapers,
	}
}

// Ticket is the one that checking in makes, before it has its number and route.
func (bk *Booking) Ticket() *queue.Ticket {
	v := bk.Visit
	return &queue.Ticket{
		ID: bk.ID, BranchID: bk.BranchID, Service: bk.Service, UserID: v.UserID, Remark: v.Remark, Language: v.Language,
		Priority: v.Priority, PartySize: v.PartySize, Remote: v.Remote, CheckedIn: true, Person: v.Person, TicketPapers: v.TicketPapers,
	}
}

// OpensMs is when check-in opens.
func (bk *Booking) OpensMs() int64 { return bk.FromMs - int64(bk.Terms.EarlyMinutes)*minuteMs }

// LateMs is the last moment at which checking in keeps the booked time.
func (bk *Booking) LateMs() int64 { return bk.FromMs + int64(bk.Terms.LateMinutes)*minuteMs }

// WasEverAt reports whether it has had that time, now or before a move.
func (bk *Booking) WasEverAt(startMs int64) bool {
	return slices.ContainsFunc(bk.History, func(r Record) bool { return r.StartMs == startMs })
}

// Last is its latest step.
func (bk *Booking) Last() Record { return bk.History[len(bk.History)-1] }

// Word is a status as people say it. In English it stays the API's own name.
func (s Status) Word() words.Text {
	return words.Text{ID: "status.booking." + string(s), Plain: string(s)}
}

package queue

import (
	"slices"

	"github.com/usher/usher/pkg/refusal"
)

// WindowStatus is a window's state.
type WindowStatus string

// The states of a window.
const (
	WindowIdle    WindowStatus = "IDLE"
	WindowCalling WindowStatus = "CALLING"
	WindowServing WindowStatus = "SERVING"
	WindowClosed  WindowStatus = "CLOSED"
)

// RecentCallsMs is how long a call stays on the board.
const RecentCallsMs = 5 * 60 * 1000

// MaxRecentCalls bounds the calls on a board, and so those a window remembers.
const MaxRecentCalls = 30

// Window is a window's live state. It also keeps its own recent calls and the day's totals:
// every call and finish writes it anyway, so the board and the stats need no item that all windows share.
type Window struct {
	ID     int64  `json:"id"`
	Closed bool   `json:"closed,omitempty"`
	Held   []Held `json:"held,omitempty"`
	Clerk  *Actor `json:"clerk,omitempty"`
	// Shift counts the changes of clerk, and ShiftMs is when the present one came. Release 1 stored neither.
	Shift   int64 `json:"shift,omitempty"`
	ShiftMs int64 `json:"shiftMs,omitempty"`
	// ActiveMs is when someone last worked it.
	ActiveMs   int64  `json:"activeMs,omitempty"`
	LastCallID string `json:"lastCallId,omitempty"`
	// CloseReason is for staff.
	CloseReason string `json:"closeReason,omitempty"`
	// Line has the tickets that wait for this window alone, by place. LastReturned is set if its last call was of one that came back.
	Line         []Bound `json:"line,omitempty"`
	LastReturned bool    `json:"lastReturned,omitempty"`
	// ReleasedMs is when it was last freed as stuck, if anyone waited for it then.
	ReleasedMs int64 `json:"releasedMs,omitempty"`
	// Credits carry the turn between lines for callOrder weights.
	Credits map[string]int `json:"credits,omitempty"`
	Recent  []RecentCall   `json:"recent,omitempty"`

	// Tallies are by day and then by service.
	Tallies map[string]map[string]Tally `json:"tallies,omitempty"`
}

// Held is a ticket at a window.
type Held struct {
	TicketID   int64  `json:"ticketId"`
	TicketNo   string `json:"ticketNo"`
	Service    string `json:"service"`
	Status     Status `json:"status"`
	CallMs     int64  `json:"callMs"`
	StartMs    int64  `json:"startMs,omitempty"`
	DeadlineMs int64  `json:"deadlineMs,omitempty"`
	OnTheWay   bool   `json:"onTheWay,omitempty"`
}

// RecentCall is a call as displays announce it.
type RecentCall struct {
	CallID      string `json:"callId"`
	TicketNo    string `json:"ticketNo"`
	Service     string `json:"service"`
	CallMs      int64  `json:"callMs"`
	AnnouncedMs int64  `json:"announcedMs"`
	Announced   int    `json:"announced"`
}

// Tally sums finished tickets.
type Tally struct {
	Finished  int64 `json:"finished"`
	WaitMs    int64 `json:"waitMs"`
	ServiceMs int64 `json:"serviceMs"`
}

// Status is CALLING while any ticket is being called, and CLOSED only once the window is empty.
func (w *Window) Status(b *Branch, p *Post) WindowStatus {
	switch {
	case slices.ContainsFunc(w.Held, func(h Held) bool { return h.Status == Calling }):
		return WindowCalling
	case len(w.Held) > 0:
		return WindowServing
	case w.Closed || len(b.LinesOf(p)) == 0:
		return WindowClosed
	}
	return WindowIdle
}

// Holds reports whether the ticket is at this window.
func (w *Window) Holds(ticketID int64) bool { return w.indexOf(ticketID) >= 0 }

func (w *Window) indexOf(ticketID int64) int {
	return slices.IndexFunc(w.Held, func(h Held) bool { return h.TicketID == ticketID })
}

// Current is the ticket that an action without a ticketId means.
func (w *Window) Current(p *Post) (int64, error) {
	switch len(w.Held) {
	case 0:
		return 0, refusal.Conflict("WINDOW_IDLE", "setup.windowIdle", "windowNo", p.No)
	case 1:
		return w.Held[0].TicketID, nil
	}
	return 0, refusal.Conflict("TICKET_AMBIGUOUS", "setup.ticketAmbiguous", "windowNo", p.No).In("ticketId")
}

// follow makes the window hold the ticket, or let go of it, as the ticket's status says.
func (w *Window) follow(t *Ticket) {
	i := w.indexOf(t.ID)
	if !t.AtWindow() {
		if i >= 0 {
			w.Held = slices.Delete(w.Held, i, i+1)
		}
		return
	}
	held := Held{
		TicketID: t.ID, TicketNo: t.No(), Service: t.Service, Status: t.Status,
		CallMs: t.Call.CallMs, StartMs: t.Call.StartMs, DeadlineMs: t.DeadlineMs, OnTheWay: t.Call.OnTheWay,
	}
	if i < 0 {
		w.Held = append(w.Held, held)
	} else {
		w.Held[i] = held
	}
}

func (w *Window) announce(t *Ticket, nowMs int64) {
	w.Recent = slices.DeleteFunc(w.Recent, func(r RecentCall) bool {
		return r.CallID == t.Call.ID || r.AnnouncedMs <= nowMs-RecentCallsMs
	})
	w.Recent = append(w.Recent, RecentCall{
		CallID: t.Call.ID, TicketNo: t.No(), Service: t.Service,
		CallMs: t.Call.CallMs, AnnouncedMs: nowMs, Announced: t.Call.Announced,
	})
	w.Recent = w.Recent[max(len(w.Recent)-MaxRecentCalls, 0):]
}

func (w *Window) tally(t *Ticket, day string, nowMs int64) {
	if w.Tallies[day] == nil {
		// A later day stays: this may be a slow clock just after the turn, or a change of time zone.
		tallies := map[string]map[string]Tally{day: {}}
		for other, kept := range w.Tallies {
			if other > day {
				tallies[other] = kept
			}
		}
		w.Tallies = tallies
	}
	sum := w.Tallies[day][t.Service]
	sum.Finished++
	sum.WaitMs += max(t.Call.CallMs-t.waitsFromMs(), 0)
	serviceMs, _ := t.Call.lengths(nowMs)
	sum.ServiceMs += serviceMs
	w.Tallies[day][t.Service] = sum
}

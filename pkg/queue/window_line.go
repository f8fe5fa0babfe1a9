package queue

import (
	"cmp"
	"slices"

	"github.com/usher/usher/pkg/refusal"
)

const (
	// MaxWindowLine bounds the tickets that wait for one window, since they are stored in the window's own item.
	MaxWindowLine = 100
	// IdleWindowMs is how long a ticket waits for a window that is empty and does nothing.
	IdleWindowMs = clerkAwayMs
	// forgottenCallMs is the same for a window that still holds a ticket.
	forgottenCallMs = 2 * 60 * 60 * 1000
)

// Bound is a ticket that waits for one window.
type Bound struct {
	Place     Place  `json:"place"`
	Version   int64  `json:"version"`
	TicketNo  string `json:"ticketNo"`
	Service   string `json:"service"`
	JoinedMs  int64  `json:"joinedMs"`
	PartySize int    `json:"partySize,omitempty"`
	Returning bool   `json:"returning,omitempty"`
}

// Entry is the ticket as any line knows it.
func (b Bound) Entry() Entry {
	return Entry{Place: b.Place, Version: b.Version, TicketNo: b.TicketNo, JoinedMs: b.JoinedMs, PartySize: b.PartySize}
}

// FollowLine makes the window's own line list the ticket, or not, as the ticket says.
func (w *Window) FollowLine(t *Ticket) {
	w.DropFromLine(t.ID)
	if t.WaitsFor() == w.ID {
		w.Line = append(w.Line, Bound{
			Place: t.Place, Version: t.Version, TicketNo: t.No(), Service: t.Service,
			JoinedMs: t.JoinedMs, PartySize: t.PartySize, Returning: t.Stage.Returning,
		})
		slices.SortFunc(w.Line, func(a, b Bound) int { return cmp.Compare(a.Place, b.Place) })
	}
}

// DropFromLine takes a ticket out of the window's own line.
func (w *Window) DropFromLine(ticketID int64) {
	w.Line = slices.DeleteFunc(w.Line, func(b Bound) bool { return b.Place.TicketID() == ticketID })
}

// Lists reports whether a ticket is in the window's own line.
func (w *Window) Lists(ticketID int64) bool {
	return slices.ContainsFunc(w.Line, func(b Bound) bool { return b.Place.TicketID() == ticketID })
}

// Fronts are the first of each service in the window's own line, among those who come back and among those who were sent.
func (w *Window) Fronts() (fronts []Bound) {
	for _, b := range w.Line {
		if !slices.ContainsFunc(fronts, func(f Bound) bool { return f.Service == b.Service && f.Returning == b.Returning }) {
			fronts = append(fronts, b)
		}
	}
	return fronts
}

// lineOf is the line in which a ticket waits or is about to: that of its service, which is given, or its window's own.
func (s *Step) lineOf(t *Ticket, ofService Line) (Line, error) {
	if t.Stage.WindowID == 0 {
		return ofService, nil
	}
	w, err := s.Window(t.Stage.WindowID)
	if err != nil {
		return nil, err
	}
	if t.Stage.Returning {
		return w.Peers(true), nil
	}
	return amongSent{ofService, w.Peers(false)}, nil
}

// lineToJoin is lineOf for a ticket that begins to wait. One whose window cannot take it falls back to its service's line.
func (s *Step) lineToJoin(t *Ticket, ofService Line) (Line, error) {
	if t.Status == Waiting && t.Stage.WindowID != 0 {
		err := s.mayWaitFor(t)
		if refusal.As(err) != nil {
			s.unbind(t)
		} else if err != nil {
			return nil, err
		}
	}
	return s.lineOf(t, withoutEarly{ofService, s.NowMs})
}

// mayWaitFor says why the window that a ticket is bound to cannot take it, or nil.
func (s *Step) mayWaitFor(t *Ticket) error {
	p, err := s.Branch.Post(t.Stage.WindowID)
	if err != nil {
		return err
	}
	w, err := s.Window(p.ID)
	switch {
	case err != nil:
		return err
	case w.Closed || !s.Branch.inUse(p.ID):
		return refusal.Conflict("WINDOW_CLOSED", "setup.windowClosed", "windowNo", p.No)
	case !s.Branch.Serves(p.ID, t.Service):
		return serviceNotAtWindow(p, t.Service)
	case len(w.Line) >= MaxWindowLine && !w.Lists(t.ID):
		return refusal.Conflict("WINDOW_LINE_FULL", "setup.windowLineFull", "windowNo", p.No, "count", MaxWindowLine)
	}
	return nil
}

func (s *Step) unbind(t *Ticket) {
	t.Stage.FellBackFrom = s.Branch.WindowNo(t.Stage.WindowID)
	t.Stage.WindowID, t.Stage.Returning, t.Stage.News = 0, false, NewsFellBack
}

// LookAtWindow moves a ticket that waits for one window to its service's line, at the same place, if that window has
// closed, been released, stopped serving it or stood idle. Otherwise it says when to look again.
func (s *Step) LookAtWindow(t *Ticket) (againMs int64, err error) {
	w, err := s.Window(t.WaitsFor())
	if err != nil {
		return 0, err
	}
	idleAtMs := max(w.ActiveMs, t.JoinedMs) + IdleWindowMs
	if len(w.Held) > 0 {
		idleAtMs = max(idleAtMs, w.ActiveMs+forgottenCallMs)
	}
	if s.NowMs < idleAtMs && t.JoinedMs > w.ReleasedMs && w.Lists(t.ID) && s.mayWaitFor(t) == nil {
		return min(idleAtMs, s.NowMs+IdleWindowMs), nil
	}
	return 0, s.advance(EventFellBack, t, nil, Waiting, func() error {
		s.unbind(t)
		t.Stage.Reshuffles++
		return nil
	})
}

// followWindowLine keeps the line of the window that a ticket waited for before a step, or waits for after it.
// No step takes a ticket straight from one window's line to another's.
func (s *Step) followWindowLine(t *Ticket, waitedFor int64, e *Event) error {
	e.LineWindowID = cmp.Or(waitedFor, t.WaitsFor())
	if e.LineWindowID == 0 {
		return nil
	}
	w, err := s.Window(e.LineWindowID)
	if err == nil {
		w.FollowLine(t)
	}
	return err
}

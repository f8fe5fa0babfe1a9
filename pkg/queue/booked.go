package queue

import "iter"

// Booked is what a ticket keeps of the booking that it came from. The booking has the same id.
type Booked struct {
	// AtMs is the booked time. Late is set if it was checked in too long after that, and so is a walk-in.
	AtMs int64 `json:"atMs"`
	Late bool  `json:"late,omitempty"`
	// HeadStartMs is its lead from the booked time on, in its first stage.
	HeadStartMs int64 `json:"headStartMs,omitempty"`
	// Early is set until it has that lead. PriorityMs is what its priority adds to the lead.
	Early      bool  `json:"early,omitempty"`
	PriorityMs int64 `json:"priorityMs,omitempty"`
}

// BookedMs is the time that is kept for a ticket, and 0 for a walk-in.
func (t *Ticket) BookedMs() int64 {
	if t.Booked.Late {
		return 0
	}
	return t.Booked.AtMs
}

// IsEarly reports whether a ticket waits for a booked time whose lead it does not have yet.
func (t *Ticket) IsEarly() bool { return t.Booked.Early && t.Status == Waiting }

// waitsFromMs is when the hall began to keep the customer waiting.
func (t *Ticket) waitsFromMs() int64 { return max(t.TakeMs, t.BookedMs()) }

// ownScoreMs is a ticket's score before priority. An early arrival ranks as if it will come at its time, behind everyone
// who is there. A booking is for the first stage: in later ones the ticket ranks by when it began to wait.
func (s *Step) ownScoreMs(t *Ticket) int64 {
	switch {
	case t.BookedMs() == 0:
		return t.TakeMs
	case t.Passed > 0:
		return max(t.TakeMs, min(t.BookedMs(), s.NowMs))
	case t.Booked.Early:
		return t.Booked.AtMs
	}
	return t.Booked.AtMs - t.Booked.HeadStartMs
}

// DuePlace is where an early ticket ranks from its booked time on. A move by staff may have put it further ahead.
func (t *Ticket) DuePlace() Place {
	return min(t.Place, PlaceAt(t.Booked.AtMs-t.Booked.HeadStartMs-t.Booked.PriorityMs, t.Number, t.ID))
}

// keepBookedTime is for a ticket that waits after a step: until its time it has that for a deadline, and then its lead.
func (s *Step) keepBookedTime(t *Ticket) {
	switch {
	case !t.IsEarly():
	case s.NowMs >= t.Booked.AtMs:
		t.Place, t.Booked.Early = t.DuePlace(), false
		t.ScoreMs = s.ownScoreMs(t) - t.Booked.PriorityMs
		t.DeadlineMs = s.NowMs + ms(t.Rules.ExpireAfterSeconds)
	default:
		t.DeadlineMs = t.Booked.AtMs
	}
}

// WaitsForItsTime reports whether an entry stands at a booked time that is still to come. Staff may have moved it forward.
func (e Entry) WaitsForItsTime(nowMs int64) bool {
	return e.DueMs > nowMs && e.Place > PlaceAt(nowMs, 0, 0)
}

// withoutEarly is a line for someone who is put behind others. Behind an early arrival they would stand at its booked time,
// and everyone who came until then would pass them.
type withoutEarly struct {
	Line
	nowMs int64
}

func (l withoutEarly) FromFront() iter.Seq[Entry]     { return l.skip(l.Line.FromFront()) }
func (l withoutEarly) After(p Place) iter.Seq[Entry]  { return l.skip(l.Line.After(p)) }
func (l withoutEarly) Before(p Place) iter.Seq[Entry] { return l.skip(l.Line.Before(p)) }

func (l withoutEarly) skip(walk iter.Seq[Entry]) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for e := range walk {
			if !e.WaitsForItsTime(l.nowMs) && !yield(e) {
				return
			}
		}
	}
}

// missEarly is for a ticket that an idle window called before its time. Nobody need be ready for that, so it costs
// nothing, even if the call runs out later: the ticket is held until its time, and then has its lead.
func (s *Step) missEarly(kind EventType, t *Ticket, w *Window) error {
	return s.advance(kind, t, w, Parked, func() error {
		// The hold must end after the deadline that is being acted on, or it would get no timer of its own.
		t.Stage.Hold = &Hold{SinceMs: t.Call.CallMs, UntilMs: max(t.Booked.AtMs, s.NowMs+ms(1))}
		return nil
	})
}

package queue

import (
	"iter"

	"github.com/usher/usher/pkg/refusal"
)

// Number gives a new ticket its drawn number and take time, and so its place.
func (s *Step) Number(t *Ticket, service *Service, number, takeMs int64) {
	t.BranchID, t.Service, t.Prefix, t.Day = s.Branch.ID, service.Type, service.Prefix, s.Branch.Day(s.NowMs)
	t.Number, t.TakeMs, t.Hour = number, takeMs, s.Branch.Local(s.NowMs).Hour()
	s.rescore(t, service, t.Priority)
	t.Place = PlaceAt(t.ScoreMs, number, t.ID)
}

// serviceHeadStartMs is the head start that a ticket has from its service alone. It keeps that wherever it joins
// the line again, or everyone who came later would pass it.
func (s *Step) serviceHeadStartMs(t *Ticket) int64 {
	service, err := s.Branch.Service(t.Service)
	if err != nil {
		return 0
	}
	return int64(min(t.Priority, service.Priority)) * ms(s.Branch.RulesOf(service).PriorityStepSeconds)
}

// Take puts a numbered ticket in a line that it makes lineLength long.
func (s *Step) Take(t *Ticket, service *Service, lineLength int) {
	rules := s.Branch.RulesOf(service)
	t.Rules, t.Stage.NeedsOutcome = rules.forTicket(s.Branch.Local(t.TakeMs), lineLength), rules.RequireOutcome
	t.Status, t.StatusMs, t.JoinedMs = Waiting, t.TakeMs, t.TakeMs
	t.DeadlineMs = t.TakeMs + ms(t.Rules.ExpireAfterSeconds)
	t.CheckedIn = t.CheckedIn || !t.Remote
	s.keepBookedTime(t)
	s.record(EventTaken, t, "")
}

// Cancel ends a ticket. w is the window that holds it, if one does.
func (s *Step) Cancel(t *Ticket, w *Window) error {
	inStaffHands := t.Status == Serving || (t.Status == Parked && t.Stage.Hold == nil)
	if !t.Live() || (inStaffHands && !s.Actor.Role.IsStaff()) {
		return wrongState(t)
	}
	return s.advance(EventCancelled, t, w, Cancelled, nil)
}

// Requeue brings a missed ticket back, where its rules say. line is that of its service.
func (s *Step) Requeue(t *Ticket, line Line) error {
	if t.Status == Missed && !t.Live() {
		return refusal.Conflict("REQUEUE_NOT_ALLOWED", "refusal.mayNotRejoin", "ticketNo", t.No())
	}
	miss, heldUntilMs, headStartMs := t.Miss, t.HeldUntilMs(), s.serviceHeadStartMs(t)
	return s.advance(EventRequeued, t, nil, Waiting, func() (err error) {
		t.Requeues++
		t.JoinedMs = s.NowMs
		line, err = s.lineToJoin(t, line)
		switch {
		case err != nil:
		case s.NowMs <= heldUntilMs:
			// It counts as waiting since the miss, so that two held tickets keep their order.
			t.JoinedMs = miss.AtMs
			t.Place, err = heldPlace(t, line, headStartMs)
		case t.Rules.Requeue == RequeueAfter:
			t.Place, err = placeAfter(t, line, t.Rules.RequeueAfter, headStartMs)
		default:
			t.Place = PlaceAt(s.NowMs-headStartMs+int64(t.Misses-t.Stage.EarlierMisses)*ms(t.Rules.RequeuePenaltySeconds), lastNumber, t.ID)
		}
		return err
	})
}

// heldPlace is just behind the last ticket that was waiting at the miss.
func heldPlace(t *Ticket, line Line, headStartMs int64) (Place, error) {
	var ahead, behind Place
	for e := range line.Before("") {
		if e.JoinedMs <= t.JoinedMs {
			ahead = e.Place
			break
		}
		behind = e.Place
	}
	return clamp(PlaceAt(t.JoinedMs-headStartMs, lastNumber, t.ID), ahead, behind)
}

// placeAfter is behind the first n callable tickets, or behind all if there are fewer.
func placeAfter(t *Ticket, line Line, n int, headStartMs int64) (Place, error) {
	ahead, behind := neighboursAfter(line.FromFront(), n)
	return clamp(PlaceAt(t.JoinedMs-headStartMs, lastNumber, t.ID), ahead, behind)
}

// neighboursAfter finds the gap behind the first n callable entries of a walk, or behind the last if there are fewer.
// ahead is "" if nobody is passed.
func neighboursAfter(walk iter.Seq[Entry], n int) (ahead, behind Place) {
	for e := range walk {
		if n == 0 {
			return ahead, e.Place
		}
		if ahead = e.Place; !e.Absent {
			n--
		}
	}
	return ahead, ""
}

// CheckIn is "I am here". Saying it twice changes nothing. w is the window that holds the ticket, if one does.
func (s *Step) CheckIn(t *Ticket, w *Window, line Line) error {
	repeat := t.CheckedIn
	t.CheckedIn = true
	switch {
	case t.Status == Missed:
		return s.Requeue(t, line)
	case t.Status == Waiting && repeat, t.Status == Calling && t.Call.OnTheWay:
		return nil
	case t.Status == Calling && t.CheckInSeats():
		return s.Finish(t, w)
	}
	return s.advance(EventCheckedIn, t, w, t.Status, func() error {
		if t.Status == Calling {
			t.Call.OnTheWay = true
			t.DeadlineMs += ms(t.Rules.CallTimeoutSeconds)
		}
		return nil
	})
}

// Move puts a waiting ticket directly in front of another of its line.
func (s *Step) Move(t, before *Ticket, line Line) error {
	switch {
	case t.ID == before.ID:
		return refusal.Invalid("beforeTicketId", "setup.ticketItself")
	case before.Status != Waiting:
		return wrongState(before).In("beforeTicketId")
	case t.BranchID != before.BranchID || t.Service != before.Service,
		t.Stage.WindowID != before.Stage.WindowID || t.Stage.Returning != before.Stage.Returning:
		return refusal.Conflict("DIFFERENT_LINE", "setup.differentLines", "ticketNo", t.No(), "other", before.No()).In("beforeTicketId")
	}
	return s.advance(EventMoved, t, nil, Waiting, func() (err error) {
		if line, err = s.lineOf(t, line); err != nil {
			return err
		}
		t.Place, err = wedge(before.Place.head(), firstPlace(line.Before(before.Place), t.ID), before.Place, t.ID)
		return err
	})
}

// Lapse acts on a ticket's deadline: it calls again, misses, ends a hold, gives a booked ticket its lead, or expires. w is the window that holds it, if one does.
func (s *Step) Lapse(t *Ticket, w *Window) error {
	switch {
	case t.Stage.Hold != nil && t.Stage.Hold.UntilMs != 0:
		return s.Unhold(t)
	case t.IsEarly():
		return s.advance(EventDue, t, nil, Waiting, nil)
	case t.Status != Calling:
		return s.advance(EventExpired, t, nil, Expired, nil)
	case t.Call.Announced < t.Rules.CallsBeforeMiss:
		return s.Recall(t, w)
	}
	return s.miss(EventTimedOut, t, w)
}

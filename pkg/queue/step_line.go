package queue

import "github.com/usher/usher/pkg/refusal"

// Number gives a new ticket its drawn number and take time, and so its place.
func (s *Step) Number(t *Ticket, service *Service, number, takeMs int64) {
	t.BranchID, t.Service, t.Prefix, t.Day = s.Branch.ID, service.Type, service.Prefix, s.Branch.Day(s.NowMs)
	t.Number, t.TakeMs, t.Priority = number, takeMs, max(t.Priority, service.Priority)
	t.Hour = s.Branch.Local(s.NowMs).Hour()
	t.ScoreMs = takeMs - int64(t.Priority)*ms(s.Branch.RulesOf(service).PriorityStepSeconds)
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
	t.Rules = s.Branch.RulesOf(service).forTicket(s.Branch.Local(t.TakeMs), lineLength)
	t.Status, t.StatusMs, t.JoinedMs = Waiting, t.TakeMs, t.TakeMs
	t.DeadlineMs = t.TakeMs + ms(t.Rules.ExpireAfterSeconds)
	t.CheckedIn = !t.Remote
	s.record(EventTaken, t, "")
}

// Cancel ends a ticket. w is the window that holds it, if one does.
func (s *Step) Cancel(t *Ticket, w *Window) error {
	inStaffHands := t.Status == Serving || t.Status == Parked
	if !t.Live() || (inStaffHands && !s.Actor.Role.IsStaff()) {
		return wrongState(t)
	}
	return s.advance(EventCancelled, t, w, Cancelled, nil)
}

// Requeue brings a missed ticket back, where its rules say.
func (s *Step) Requeue(t *Ticket, line Line) error {
	if t.Status == Missed && !t.Live() {
		return refusal.Conflict("REQUEUE_NOT_ALLOWED", "refusal.mayNotRejoin", "ticketNo", t.No())
	}
	miss, heldUntilMs, headStartMs := t.Miss, t.HeldUntilMs(), s.serviceHeadStartMs(t)
	return s.advance(EventRequeued, t, nil, Waiting, func() (err error) {
		t.Requeues++
		t.JoinedMs = s.NowMs
		switch {
		case s.NowMs <= heldUntilMs:
			// It counts as waiting since the miss, so that two held tickets keep their order.
			t.JoinedMs = miss.AtMs
			t.Place, err = heldPlace(t, line, headStartMs)
		case t.Rules.Requeue == RequeueAfter:
			t.Place, err = placeAfter(t, line, t.Rules.RequeueAfter, headStartMs)
		default:
			t.Place = PlaceAt(s.NowMs-headStartMs+int64(t.Misses)*ms(t.Rules.RequeuePenaltySeconds), lastNumber, t.ID)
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
	var ahead, behind Place
	for e := range line.FromFront() {
		if n == 0 {
			behind = e.Place
			break
		}
		if ahead = e.Place; !e.Absent {
			n--
		}
	}
	return clamp(PlaceAt(t.JoinedMs-headStartMs, lastNumber, t.ID), ahead, behind)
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
	case t.Status == Calling && t.Rules.CheckInSeats:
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
	case t.BranchID != before.BranchID || t.Service != before.Service:
		return refusal.Conflict("DIFFERENT_LINE", "setup.differentLines", "ticketNo", t.No(), "other", before.No()).In("beforeTicketId")
	}
	return s.advance(EventMoved, t, nil, Waiting, func() (err error) {
		t.Place, err = wedge(before.Place.head(), firstPlace(line.Before(before.Place), t.ID), before.Place, t.ID)
		return err
	})
}

// Lapse acts on a ticket's deadline: it calls again, misses or expires. w is the window that holds it, if one does.
func (s *Step) Lapse(t *Ticket, w *Window) error {
	switch {
	case t.Status != Calling:
		return s.advance(EventExpired, t, nil, Expired, nil)
	case t.Call.Announced < t.Rules.CallsBeforeMiss:
		return s.Recall(t, w)
	}
	return s.miss(EventTimedOut, t, w)
}

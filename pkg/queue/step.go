package queue

import (
	"slices"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/words"
)

// Step is one run of the state machine: one actor at one moment. Its methods change the tickets and windows
// they are given and record what happened. After an error, discard all of them.
type Step struct {
	Branch *Branch
	NowMs  int64
	Actor  Actor
	Reason string
	Events []Event
}

// from lists the states in which each step may begin.
var from = map[EventType][]Status{
	EventCalled:      {Waiting, Missed, Parked},
	EventRecalled:    {Calling},
	EventServing:     {Calling},
	EventFinished:    {Calling, Serving, Missed},
	EventMissed:      {Calling},
	EventTimedOut:    {Calling},
	EventParked:      {Calling, Serving},
	EventTransferred: {Calling, Serving},
	EventReleased:    {Calling, Serving},
	EventRequeued:    {Missed},
	EventMoved:       {Waiting},
	EventCheckedIn:   {Waiting, Calling},
	EventCancelled:   {Waiting, Calling, Serving, Missed, Parked},
	EventExpired:     {Waiting, Missed, Parked},
}

// advance is the only way a ticket changes state. w is the window concerned, or nil.
func (s *Step) advance(kind EventType, t *Ticket, w *Window, to Status, change func() error) error {
	if !slices.Contains(from[kind], t.Status) {
		return wrongState(t)
	}
	was, service, place, unanswered := t.Status, t.Service, t.Place, t.unanswered()
	if t.Status = to; was != to {
		t.StatusMs, t.DeadlineMs, t.Miss = s.NowMs, 0, nil
	}
	if change != nil {
		if err := change(); err != nil {
			return err
		}
	}
	if was != to && t.Live() && !t.AtWindow() {
		t.DeadlineMs = s.NowMs + ms(t.Rules.ExpireAfterSeconds)
	}
	t.restClaim()
	event := s.record(kind, t, was)
	event.Unanswered = unanswered
	if was == Waiting {
		event.Shifted = min(place, t.Place)
	}
	if service != t.Service {
		event.FromService = service
	}
	if w != nil {
		call := *t.Call
		event.Call, event.WindowID, event.WindowNo = &call, call.WindowID, call.WindowNo
		w.follow(t)
		t.noteDone(w.ID, kind)
	}
	if to == Waiting {
		t.Call = nil
	}
	return nil
}

func (s *Step) record(kind EventType, t *Ticket, was Status) *Event {
	t.Version++
	e := s.Announce(kind)
	e.TicketID, e.Version, e.TicketNo, e.Service = t.ID, t.Version, t.No(), t.Service
	e.From, e.Status, e.Live = was, t.Status, t.Live()
	e.Day, e.TakeMs, e.Priority = t.Day, t.TakeMs, t.Priority
	e.NeedsCheckIn = t.Rules.RequireCheckIn
	if t.Status == Waiting {
		e.Shifted = t.Place
	}
	return e
}

// Announce records a step that concerns no ticket.
func (s *Step) Announce(kind EventType) *Event {
	s.Events = append(s.Events, Event{Type: kind, AtMs: s.NowMs, Actor: s.Actor, Reason: s.Reason})
	return &s.Events[len(s.Events)-1]
}

func (t *Ticket) noteDone(windowID int64, kind EventType) {
	switch {
	case kind == EventCalled:
		delete(t.Done, windowID)
	case !t.HasHad(windowID, kind):
		if t.Done == nil {
			t.Done = map[int64][]EventType{}
		}
		t.Done[windowID] = append(t.Done[windowID], kind)
	}
}

// HasHad reports whether a window has done that to the ticket since it last called it.
func (t *Ticket) HasHad(windowID int64, kind EventType) bool {
	return slices.Contains(t.Done[windowID], kind)
}

// Word is a status as the pages say it. In English it stays the API's own name, which programs may look for.
func (s Status) Word() words.Text { return words.Text{ID: "status." + string(s), Plain: string(s)} }

// StillIs refuses a ticket that has left the status in which the caller saw it. Any status passes for "".
func (t *Ticket) StillIs(seen Status) error {
	if seen != "" && seen != t.Status {
		return wrongState(t)
	}
	return nil
}

func wrongState(t *Ticket) *refusal.Error {
	return refusal.Conflict("INVALID_STATE", "refusal.wrongState", "ticketNo", t.No(), "status", t.Status.Word()).With("status", t.Status)
}

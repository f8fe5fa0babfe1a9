package queue

import (
	"cmp"
	"slices"

	"pgregory.net/rapid"
)

// lineOf is the line that a waiting ticket is in: its service's, or that of its peers at one window.
func (m *model) lineOf(own *Ticket) sliceLine {
	if own.Stage.WindowID == 0 {
		return m.line(own.Service)
	}
	line := slices.DeleteFunc(slices.Clone(m.tickets), func(t *Ticket) bool {
		return t.WaitsFor() != own.Stage.WindowID || t.Stage.Returning != own.Stage.Returning
	})
	slices.SortFunc(line, func(a, b *Ticket) int { return cmp.Compare(a.Place, b.Place) })
	return line
}

// among are those whom a ticket is put behind or ahead of. One that was sent to a window also competes with its service's line there.
func (m *model) among(own *Ticket) sliceLine {
	line := m.lineOf(own)
	if own.Stage.WindowID != 0 && !own.Stage.Returning {
		line = append(line, m.line(own.Service)...)
		slices.SortFunc(line, func(a, b *Ticket) int { return cmp.Compare(a.Place, b.Place) })
	}
	return slices.DeleteFunc(line, func(t *Ticket) bool {
		return t != own && t.IsEarly() && t.Booked.AtMs > m.nowMs && t.Place > PlaceAt(m.nowMs, 0, 0)
	})
}

func (m *model) handOff(t *rapid.T) {
	ticket, w := m.any(t, Calling, Serving)
	if w == nil {
		t.Skip()
	}
	h := HandOff{
		ToWindowID: pick[int64](t, "window", 0, 0, 1, 2, 3), Priority: pick(t, "priority", nil, nil, new(0), new(2)),
		Hold: pick(t, "hold", nil, nil, nil, &Hold{SinceMs: m.nowMs}, &Hold{SinceMs: m.nowMs, UntilMs: m.nowMs + 30_000}),
	}
	was, to, transfers := *ticket, pick(t, "to", m.branch.Lines()...), pick(t, "transfer", true, false)
	h.ComeBack = transfers && pick(t, "back", true, false)
	done := m.apply(t, ticket, w, func(s *Step, ticket *Ticket) error {
		if transfers {
			return s.Transfer(ticket, w, to, m.line(to.Type), h)
		}
		return s.FinishWith(ticket, w, h)
	})
	switch {
	case !done:
	case !transfers && len(was.Then) == 0:
		if ticket.Status != Finished {
			t.Fatalf("%s is %s after its last stage", ticket.No(), ticket.Status)
		}
	case !ticket.Live() || ticket.Passed != was.Passed+1 || ticket.No() != was.No() || ticket.Requeues != 0:
		t.Fatalf("%s did not open its next stage: %+v", was.No(), ticket)
	case !transfers && (ticket.Service != was.Then[0].Service || !slices.Equal(ticket.Then, was.Then[1:])):
		t.Fatalf("%s left its route %v for %s and %v", ticket.No(), was.Then, ticket.Service, ticket.Then)
	case h.ComeBack && ticket.Then[0] != (Stop{Service: was.Service, WindowID: w.ID}):
		t.Fatalf("%s will not come back: %v", ticket.No(), ticket.Then)
	}
}

func (m *model) byStaff(t *rapid.T) {
	ticket, _ := m.any(t, Waiting, Parked, Missed)
	switch pick(t, "action", "correct", "hold", "resume", "text") {
	case "hold":
		m.apply(t, ticket, nil, func(s *Step, ticket *Ticket) error { return s.Hold(ticket, Hold{SinceMs: m.nowMs}) })
	case "resume":
		m.apply(t, ticket, nil, (*Step).Unhold)
	case "text":
		if ticket.Live() {
			m.apply(t, ticket, nil, (*Step).Text)
		}
	default:
		c := Correction{ServiceType: pick(t, "service", "", "A", "B"), Priority: pick(t, "priority", nil, new(0), new(2)), Then: pick(t, "then", nil, []string{}, []string{"A"})}
		takeMs := ticket.TakeMs
		if m.apply(t, ticket, nil, func(s *Step, ticket *Ticket) error { return s.Correct(ticket, c) }) && ticket.TakeMs != takeMs {
			t.Fatalf("%s lost its time", ticket.No())
		}
	}
}

func (m *model) byHolder(t *rapid.T) {
	ticket, _ := m.any(t, Waiting, Finished)
	if ticket.Status == Finished {
		m.apply(t, ticket, nil, func(s *Step, ticket *Ticket) error { return s.Rate(ticket, 4, "") })
		return
	}
	callable := func(line sliceLine) int { return len(slices.DeleteFunc(slices.Clone(line), (*Ticket).Absent)) }
	before, places := m.among(ticket), pick(t, "places", 1, 3)
	behind := before[slices.Index(before, ticket)+1:]
	if m.apply(t, ticket, nil, func(s *Step, ticket *Ticket) error { return s.Delay(ticket, m.line(ticket.Service), places) }) {
		after := m.among(ticket)
		if passed := callable(behind) - callable(after[slices.Index(after, ticket)+1:]); passed != min(places, callable(behind)) {
			t.Fatalf("%s let %d of %d go first, and asked for %d", ticket.No(), passed, len(behind), places)
		}
	}
}

// lookAtWindows does what each bound ticket's timer would.
func (m *model) lookAtWindows(t *rapid.T) {
	for _, ticket := range m.tickets {
		if ticket.WaitsFor() == 0 {
			continue
		}
		place := ticket.Place
		m.apply(t, ticket, nil, func(s *Step, ticket *Ticket) error {
			_, err := s.LookAtWindow(ticket)
			return err
		})
		if id := ticket.WaitsFor(); ticket.Place != place || (id != 0 && !m.branch.Serves(id, ticket.Service)) {
			t.Fatalf("%s lost its place, or still waits for window %d", ticket.No(), id)
		}
	}
}

func (m *model) checkWindowLines(t *rapid.T) {
	for _, post := range m.branch.Posts() {
		if got, want := m.window(post.ID).Line, LineOf(post.ID, m.tickets); !slices.Equal(got, want) {
			t.Fatalf("window %d lists %v, and %v wait for it", post.ID, got, want)
		}
	}
}

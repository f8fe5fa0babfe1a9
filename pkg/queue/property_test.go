package queue

import (
	"cmp"
	"encoding/json"
	"flag"
	"iter"
	"maps"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/usher/usher/pkg/refusal"
)

// The seed is fixed unless -rapid.seed gives another.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "2030", "rapid.steps": "120", "rapid.checks": "150"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

type sliceLine []*Ticket

func (l sliceLine) FromFront() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, t := range l {
			if !yield(t.Entry()) {
				return
			}
		}
	}
}

func (l sliceLine) After(place Place) iter.Seq[Entry] {
	return slices.DeleteFunc(slices.Clone(l), func(t *Ticket) bool { return t.Place <= place }).FromFront()
}

func (l sliceLine) Before(place Place) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, t := range slices.Backward(l) {
			if (place == "" || t.Place < place) && !yield(t.Entry()) {
				return
			}
		}
	}
}

// model is a hall in memory. It keeps, apart from the state machine, what the promises are checked against.
type model struct {
	branch  *Branch
	nowMs   int64
	tickets []*Ticket
	windows map[int64]*Window

	rulesAtTake map[int64]Rules
	stepAtTake  map[int64]int
	// undisturbed has the score of each ticket that was never moved, transferred or requeued.
	undisturbed map[int64]int64
	history     map[int64][]Event
	seen        map[EventType]int
}

// legal is the diagram of docs/rules.md.
var legal = map[Status][]Status{
	"":       {Waiting},
	Waiting:  {Waiting, Calling, Parked, Cancelled, Expired},
	Calling:  {Calling, Serving, Finished, Missed, Parked, Waiting, Cancelled},
	Serving:  {Serving, Finished, Parked, Waiting, Cancelled},
	Missed:   {Missed, Waiting, Calling, Finished, Cancelled, Expired},
	Parked:   {Parked, Waiting, Calling, Cancelled, Expired},
	Finished: {Finished},
}

func clone[T any](v *T) *T {
	encoded, _ := json.Marshal(v)
	var copied *T
	_ = json.Unmarshal(encoded, &copied)
	return copied
}

func pick[T any](t *rapid.T, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, label)
}

func (m *model) redescribe(t *rapid.T) {
	d := Description{Name: "Hall", TimeZone: "UTC", Rules: RuleSettings{
		PriorityStepSeconds: new(pick(t, "step", 0, 60, 600)), CallTimeoutSeconds: new(pick(t, "timeout", 0, 30, 180)),
		CallsBeforeMiss: new(pick(t, "calls", 1, 2)), Requeue: pick(t, "requeue", RequeueTail, RequeueHold, RequeueAfter, RequeueNever),
		RequeuePenaltySeconds: new(pick(t, "penalty", 0, 60)), GraceSeconds: new(pick(t, "grace", 600, 10)),
		RequeueAfter: new(pick(t, "after", 2, 0)), MaxRequeues: new(pick(t, "requeues", 3, 1, 0)),
		RequireCheckIn: new(pick(t, "checkIn", false, true)), CheckInSeats: new(pick(t, "seats", false, true)),
		ExpireAfterSeconds: new(pick(t, "expire", 43200, 900)), PeakLineLength: new(pick(t, "peak", 0, 4)),
		MaxDelays: new(2), AskRating: new(true),
	}}
	types := pick(t, "services", []string{"A", "B"}, []string{"A"}, []string{"B", "A"})
	for _, serviceType := range types {
		d.Services = append(d.Services, Service{Type: serviceType, Prefix: serviceType, Then: slices.Clone(types[:pick(t, "then", 0, len(types))])})
	}
	for _, id := range pick(t, "windows", []int64{1, 2, 3}, []int64{1}, []int64{2, 3}) {
		d.Windows = append(d.Windows, Post{
			ID: id, Slots: int(max(id-1, 1)), ServiceTypes: slices.Clone(types[:1+int(id)%len(types)]),
			CallOrder: pick(t, "order", ByLongestWait, ByOrder, ByWeights),
		})
	}
	if err := d.Validate(); err != nil {
		t.Fatal(err)
	}
	inUse := map[string]bool{}
	for _, ticket := range m.tickets {
		inUse[ticket.Service] = inUse[ticket.Service] || ticket.Live()
	}
	(&Step{Branch: m.branch, NowMs: m.nowMs}).Redescribe(d, inUse)
}

func (m *model) line(serviceType string) sliceLine {
	line := slices.DeleteFunc(slices.Clone(m.tickets), func(t *Ticket) bool { return !t.InLine() || t.Service != serviceType })
	slices.SortFunc(line, func(a, b *Ticket) int { return cmp.Compare(a.Place, b.Place) })
	return line
}

func (m *model) window(id int64) *Window {
	return cmp.Or(clone(m.windows[id]), &Window{ID: id})
}

// apply runs a step on copies, and keeps them only if it is not refused. w may be nil.
func (m *model) apply(t *rapid.T, original *Ticket, w *Window, run func(*Step, *Ticket) error) bool {
	step, ticket := &Step{Branch: m.branch, NowMs: m.nowMs, Actor: Actor{Role: Manager, KeyID: "k"}}, clone(original)
	touched := map[int64]*Window{}
	if w != nil {
		touched[w.ID] = w
	}
	step.Window = func(id int64) (*Window, error) {
		touched[id] = cmp.Or(touched[id], m.window(id))
		return touched[id], nil
	}
	if err := run(step, ticket); err != nil {
		if refusal.As(err) == nil {
			t.Fatalf("no refusal: %v", err)
		}
		return false
	}
	for _, e := range step.Events {
		if e.From != original.Status || e.Status != ticket.Status || !slices.Contains(legal[e.From], e.Status) || e.AtMs != m.nowMs || e.Actor != step.Actor {
			t.Fatalf("from %s to %s came %+v", original.Status, ticket.Status, e)
		}
		if original.Status != "" && !original.Live() && e.Type != EventRated && (e.Type != EventFinished || !original.Miss.TimedOut) {
			t.Fatalf("%s happened to a ticket that was not live", e.Type)
		}
		if slices.Contains([]EventType{EventMoved, EventTransferred, EventRequeued, EventStageFinished, EventUpdated, EventDelayed}, e.Type) {
			delete(m.undisturbed, e.TicketID)
		}
		if _, known := m.undisturbed[e.TicketID]; known && original.Booked.Early && !ticket.Booked.Early {
			m.undisturbed[e.TicketID] = scoreOf(ticket, m.nowMs, m.stepAtTake[e.TicketID])
		}
		m.history[e.TicketID] = append(m.history[e.TicketID], e)
		m.seen[e.Type]++
	}
	*original = *ticket
	maps.Copy(m.windows, touched)
	return true
}

func (m *model) take(t *rapid.T) {
	service := &m.branch.Services[rapid.IntRange(0, len(m.branch.Services)-1).Draw(t, "service")]
	number := int64(len(m.tickets) + 1)
	// Ids in no order, so that they cannot be what breaks a tie.
	ticket := &Ticket{ID: number * 7919 % 1009, Priority: pick(t, "priority", 0, 0, 1, 3), Remote: pick(t, "remote", false, false, true)}
	if inMs := pick[int64](t, "booked in", 0, 0, 0, 0, 0, 100_000, -5000); inMs != 0 {
		ticket.Booked, ticket.CheckedIn = Booked{AtMs: m.nowMs + inMs, HeadStartMs: 120_000, Early: inMs > 0}, true
	}
	rules := m.branch.RulesOf(service)
	m.apply(t, ticket, nil, func(s *Step, ticket *Ticket) error {
		s.Number(ticket, service, number, m.nowMs)
		s.Take(ticket, service, len(m.line(service.Type))+1)
		return m.branch.Reroute(ticket, service.Then)
	})
	if rules.Requeue != RequeueNever && rules.PeakLineLength > 0 && len(m.line(service.Type)) >= rules.PeakLineLength {
		rules.Requeue = RequeueTail
	}
	m.tickets, m.rulesAtTake[ticket.ID] = append(m.tickets, ticket), rules.Rules
	m.undisturbed[ticket.ID], m.stepAtTake[ticket.ID] = scoreOf(ticket, m.nowMs, rules.PriorityStepSeconds), rules.PriorityStepSeconds
}

// scoreOf is the rule of docs/bookings.md: an early arrival gains nothing, not even by its priority.
func scoreOf(ticket *Ticket, nowMs int64, stepSeconds int) int64 {
	if ticket.Booked.AtMs > nowMs {
		return ticket.Booked.AtMs
	}
	return cmp.Or(ticket.Booked.AtMs, nowMs) - ticket.Booked.HeadStartMs - int64(ticket.Priority*stepSeconds)*1000
}

func (m *model) callNext(t *rapid.T) {
	post := pick(t, "window", m.branch.Posts()...)
	w := m.window(post.ID)
	services, err := (&Step{Branch: m.branch}).LinesToCall(w, post, Choice{})
	if err != nil {
		return
	}
	heads := map[string]Head{}
	for _, service := range services {
		if head, ok := (Choice{}).HeadOf(m.branch, service, m.line(service.Type).FromFront()); ok {
			heads[service.Type] = head
		}
	}
	head, err := Choice{}.Pick(w, post, services, heads)
	if err != nil {
		return
	}
	called := m.tickets[slices.IndexFunc(m.tickets, func(t *Ticket) bool { return t.ID == head.Place.TicketID() })]
	rivals, returning, lastReturned := m.lineOf(called), called.Stage.Returning, w.LastReturned
	if !returning {
		rivals = slices.Concat(rivals, m.line(called.Service))
	}
	comesBack := func(b Bound) bool { return b.Returning && m.branch.Serves(w.ID, b.Service) }
	switch {
	case called.Stage.WindowID != 0 && called.Stage.WindowID != w.ID:
		t.Fatalf("window %d picked %s, which waits for another", w.ID, called.No())
	case returning && lastReturned && len(heads) > 0, !returning && !lastReturned && slices.ContainsFunc(w.Line, comesBack):
		t.Fatalf("window %d did not take turns, and picked %s", w.ID, called.No())
	}
	if !m.apply(t, called, w, func(s *Step, ticket *Ticket) error { return s.Call(ticket, w, post) }) {
		t.Fatalf("%s was picked and could not be called", called.No())
	}
	for _, other := range rivals {
		if other == called || other.Service != called.Service {
			continue
		}
		mine, known := m.undisturbed[called.ID]
		theirs, otherKnown := m.undisturbed[other.ID]
		ranksAhead := other.Place < called.Place || (known && otherKnown && cmp.Or(cmp.Compare(theirs, mine), cmp.Compare(other.Number, called.Number)) < 0)
		// A line without a window of its own is inherited only up to when it lost them.
		orphan, orphaned := m.branch.Orphans[called.Service]
		if ranksAhead && (!orphaned || other.TakeMs <= orphan.SinceMs) && (other.CheckedIn || !other.Rules.RequireCheckIn) {
			t.Fatalf("%s passed over %s", called.No(), other.No())
		}
	}
}

// any picks a ticket in one of the states, or now and then in any state, with the window that holds it.
func (m *model) any(t *rapid.T, states ...Status) (*Ticket, *Window) {
	candidates := m.tickets
	if pick(t, "fitting", true, true, true, false) {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(t *Ticket) bool { return !slices.Contains(states, t.Status) })
	}
	if len(candidates) == 0 {
		t.Skip()
	}
	ticket := pick(t, "ticket", candidates...)
	if ticket.AtWindow() {
		return ticket, m.window(ticket.Call.WindowID)
	}
	return ticket, nil
}

func (m *model) atWindow(t *rapid.T) {
	ticket, w := m.any(t, Calling, Serving)
	if w == nil {
		t.Skip()
	}
	to, place := pick(t, "to", m.branch.Lines()...), pick(t, "place", ToOriginal, ToFront, ToTail)
	transfer := func(s *Step, ticket *Ticket, w *Window) error {
		return s.Transfer(ticket, w, to, m.line(to.Type), HandOff{Place: place})
	}
	act := pick(t, "action", (*Step).Miss, (*Step).Miss, (*Step).Start, (*Step).Finish, (*Step).Recall, (*Step).Park, (*Step).Release, transfer)
	if m.apply(t, ticket, w, func(s *Step, ticket *Ticket) error { return act(s, ticket, w) }) && ticket.HasHad(w.ID, EventTransferred) {
		line := m.among(ticket)
		if (place == ToFront && line[0] != ticket) || (place == ToTail && line[len(line)-1] != ticket) {
			t.Fatalf("%s is not at the %s", ticket.No(), place)
		}
	}
}

func (m *model) requeue(t *rapid.T) {
	ticket, _ := m.any(t, Missed)
	was, others := *ticket, m.line(ticket.Service)
	if !m.apply(t, ticket, nil, func(s *Step, ticket *Ticket) error { return s.Requeue(ticket, others) }) {
		return
	}
	ahead := slices.Index(m.among(ticket), ticket)
	others = slices.DeleteFunc(m.among(ticket), func(other *Ticket) bool { return other == ticket })
	waitedAtMiss := func(t *Ticket) bool { return t.JoinedMs <= was.Miss.AtMs }
	present := func(line sliceLine) int { return len(slices.DeleteFunc(slices.Clone(line), (*Ticket).Absent)) }
	switch rules := ticket.Rules; {
	case rules.Requeue == RequeueNever || ticket.Requeues > rules.MaxRequeues:
		t.Fatalf("%s came back against its rules", ticket.No())
	case rules.Requeue == RequeueAfter && present(others[:ahead]) != min(rules.RequeueAfter, present(others)):
		t.Fatalf("%s came back behind %d of %d", ticket.No(), ahead, len(others))
	case rules.Requeue == RequeueHold && m.nowMs-was.Miss.AtMs <= ms(rules.GraceSeconds):
		if slices.ContainsFunc(others[ahead:], waitedAtMiss) || (ahead > 0 && !waitedAtMiss(others[ahead-1])) {
			t.Fatalf("%s was not held at its place", ticket.No())
		}
	}
}

func (m *model) move(t *rapid.T) {
	ticket, _ := m.any(t, Waiting)
	before, _ := m.any(t, Waiting)
	others := m.line(ticket.Service)
	if m.apply(t, ticket, nil, func(s *Step, ticket *Ticket) error { return s.Move(ticket, before, others) }) {
		if line := m.lineOf(ticket); slices.Index(line, ticket)+1 != slices.Index(line, before) {
			t.Fatalf("%s is not directly in front of %s", ticket.No(), before.No())
		}
	}
}

func (m *model) byHand(t *rapid.T) {
	ticket, w := m.any(t, Waiting, Calling, Missed, Parked)
	line, post := m.line(ticket.Service), pick(t, "window", m.branch.Posts()...)
	switch pick(t, "action", "check-in", "call", "cancel") {
	case "check-in":
		m.apply(t, ticket, w, func(s *Step, ticket *Ticket) error { return s.CheckIn(ticket, w, line) })
	case "cancel":
		m.apply(t, ticket, w, func(s *Step, ticket *Ticket) error { return s.Cancel(ticket, w) })
	default:
		w := m.window(post.ID)
		m.apply(t, ticket, w, func(s *Step, ticket *Ticket) error { return s.Call(ticket, w, post) })
	}
}

func (m *model) wait(t *rapid.T) {
	m.nowMs += pick[int64](t, "ms", 1000, 1, 31_000, 200_000, 1_000_000)
	for _, ticket := range m.tickets {
		if ticket.DeadlineMs == 0 || ticket.DeadlineMs > m.nowMs {
			continue
		}
		var w *Window
		if ticket.AtWindow() {
			w = m.window(ticket.Call.WindowID)
		}
		if !m.apply(t, ticket, w, func(s *Step, ticket *Ticket) error { return s.Lapse(ticket, w) }) {
			t.Fatalf("the deadline of %s could not be acted on", ticket.No())
		}
		if e := m.history[ticket.ID][ticket.Version-1]; e.Type == EventTimedOut &&
			(e.Call.Announced < ticket.Rules.CallsBeforeMiss || e.AtMs-e.Call.CallMs < ms(ticket.Rules.CallTimeoutSeconds)) {
			t.Fatalf("%s timed out early", ticket.No())
		}
	}
}

func (m *model) check(t *rapid.T) {
	m.checkWindowLines(t)
	at := map[int64]int64{}
	for id, w := range m.windows {
		if post, _ := m.branch.Post(id); len(w.Held) > post.Slots {
			t.Fatalf("window %d holds %d tickets", id, len(w.Held))
		}
		for _, held := range w.Held {
			if at[held.TicketID] != 0 {
				t.Fatalf("%s is at two windows", held.TicketNo)
			}
			at[held.TicketID] = id
		}
	}
	for _, ticket := range m.tickets {
		timed := ticket.Live() && ticket.Status != Serving && (ticket.Status != Calling || ticket.Rules.CallTimeoutSeconds > 0)
		served := slices.ContainsFunc(m.branch.Windows, func(p Post) bool { return m.branch.MayCall(&p, ticket.Service) })
		switch {
		case ticket.AtWindow() != (at[ticket.ID] != 0), ticket.AtWindow() && at[ticket.ID] != ticket.Call.WindowID:
			t.Fatalf("%s is %s, and window %d holds it", ticket.No(), ticket.Status, at[ticket.ID])
		case ticket.Rules != m.rulesAtTake[ticket.ID]:
			t.Fatalf("%s has the rules %+v, not %+v", ticket.No(), ticket.Rules, m.rulesAtTake[ticket.ID])
		case int(ticket.Version) != len(m.history[ticket.ID]):
			t.Fatalf("%s is at version %d with %d records", ticket.No(), ticket.Version, len(m.history[ticket.ID]))
		case timed != (ticket.DeadlineMs != 0):
			t.Fatalf("%s is %s with the deadline %d", ticket.No(), ticket.Status, ticket.DeadlineMs)
		case ticket.Live() && !served:
			t.Fatalf("no window can call %s", ticket.No())
		}
	}
}

func TestRandomRulesAndActionsKeepThePromises(t *testing.T) {
	t.Parallel()
	seen := map[EventType]int{}
	rapid.Check(t, func(t *rapid.T) {
		m := &model{
			branch: &Branch{ID: 1}, nowMs: 1_900_000_000_000, windows: map[int64]*Window{},
			rulesAtTake: map[int64]Rules{}, stepAtTake: map[int64]int{}, undisturbed: map[int64]int64{}, history: map[int64][]Event{}, seen: seen,
		}
		m.redescribe(t)
		t.Repeat(map[string]func(*rapid.T){
			"": m.check, "take": m.take, "take too": m.take, "call": m.callNext, "at a window": m.atWindow,
			"requeue": m.requeue, "move": m.move, "by hand": m.byHand, "wait": m.wait, "redescribe": m.redescribe,
			"call too": m.callNext, "hand off": m.handOff, "by staff": m.byStaff, "by the holder": m.byHolder, "look": m.lookAtWindows,
		})
	})
	for kind := range maps.Keys(from) {
		if seen[kind] == 0 {
			t.Errorf("no run came to %s", kind)
		}
	}
}

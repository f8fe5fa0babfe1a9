package faults

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash"
	"hash/fnv"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

// never is the settling time of a change that cannot all be read yet.
const never = time.Duration(1 << 62)

// witness sees every commit, keeps its own picture of the hall, and holds each change to the promises.
type witness struct {
	w *world

	mu      sync.Mutex
	tickets map[int64]*witnessed
	// order has the live tickets, oldest first.
	order   []*witnessed
	windows map[int64]*queue.Window
	branch  *queue.Branch
	// timeouts has each call timeout that the branch has had, and until when.
	timeouts []rule
	issued   map[string]bool
	events   map[string]queue.EventType
	changes  int
	seq      int64
	// trace sums up the run.
	trace hash.Hash64
}

type witnessed struct {
	*queue.Ticket
	// settled is when its latest change could all be read.
	settled time.Duration
	// moved is set once it has left the place of its take, and routed once its route has led it to another line.
	moved, routed bool
	// by is who made its latest change.
	by queue.Role
}

type rule struct {
	seconds int
	until   time.Duration
}

func newWitness(w *world) *witness {
	x := &witness{
		w: w, tickets: map[int64]*witnessed{}, windows: map[int64]*queue.Window{},
		issued: map[string]bool{}, events: map[string]queue.EventType{}, trace: fnv.New64a(),
	}
	w.table.witness = x.see
	return x
}

func decoded[T any](data []byte) *T {
	value := new(T)
	if err := json.Unmarshal(data, value); err != nil {
		panic(err)
	}
	return value
}

func (x *witness) see(inv *invocation, writes []table.Write) (visible func()) {
	x.mu.Lock()
	defer x.mu.Unlock()
	var ticket *queue.Ticket
	var record *queue.Event
	var ended []*time.Duration
	for _, w := range writes {
		_, _ = fmt.Fprint(x.trace, x.w.elapsed(), w.Item.PK, w.Item.SK)
		switch pk, data := w.Item.PK, w.Item.Data; {
		case w.Delete:
		case w.Item.SK == "TICKET":
			ticket = decoded[queue.Ticket](data)
		case strings.HasPrefix(w.Item.SK, "H#"):
			record = decoded[queue.Event](data)
		case strings.HasSuffix(pk, "#WINDOWS"):
			window := decoded[queue.Window](data)
			x.windows[window.ID] = window
		case strings.HasSuffix(pk, "#BRANCH"):
			x.branch = decoded[queue.Branch](data)
			x.timeouts = append(x.timeouts, rule{*x.branch.Rules.CallTimeoutSeconds, never})
			if n := len(x.timeouts); n > 1 {
				ended = append(ended, &x.timeouts[n-2].until)
			}
		case strings.HasSuffix(pk, "#STATE"):
			seq := decoded[store.State](data).Seq
			if seq <= x.seq {
				x.w.broken(8, "the board's number went from %d to %d", x.seq, seq)
			}
			x.seq = seq
		case strings.HasPrefix(pk, "RECEIPT#") && inv.visit != nil:
			if inv.visit.effects++; inv.visit.effects > 1 {
				x.w.broken(5, "one request was committed twice")
			}
		case strings.HasPrefix(pk, "TASK#") && strings.Contains(string(data), `"kind":"event"`):
			task := decoded[store.Task](data)
			x.events[task.ID] = decoded[queue.Event](task.Body).Type
		}
	}
	if ticket != nil {
		ended = append(ended, &x.change(inv, ticket, record, writes).settled)
	}
	x.checkWindows()
	if ticket != nil {
		x.checkWindowLines()
	}
	return func() {
		x.mu.Lock()
		defer x.mu.Unlock()
		for _, at := range ended {
			*at = x.w.elapsed()
		}
	}
}

func (x *witness) change(inv *invocation, now *queue.Ticket, record *queue.Event, writes []table.Write) *witnessed {
	x.changes++
	t := x.tickets[now.ID]
	if t == nil {
		t = &witnessed{Ticket: &queue.Ticket{Rules: now.Rules}}
		x.checkTake(inv, now)
		x.tickets[now.ID], x.order = t, append(x.order, t)
	}
	was := t.Ticket
	switch {
	case record == nil || now.Version != was.Version+1 || record.Version != now.Version || record.From != was.Status || record.Status != now.Status:
		x.w.broken(6, "%s went from %s at version %d to %s at %d, with the record %+v", now.No(), was.Status, was.Version, now.Status, now.Version, record)
		return t
	case record.Actor.Role == "" || record.AtMs == 0:
		x.w.broken(6, "a record does not say who or when: %+v", record)
	case now.Rules != was.Rules:
		x.w.broken(7, "the rules of %s changed", now.No())
	case record.Type == queue.EventFellBack:
		// It goes by its window, and not by its deadline.
	case record.Actor.Role == queue.Timer && record.AtMs < was.DeadlineMs, record.Actor.Role == queue.Timer && was.DeadlineMs == 0:
		x.w.broken(7, "a timer did %s to %s before its deadline", record.Type, now.No())
	case record.Type == queue.EventTimedOut && record.AtMs-was.Call.CallMs < int64(was.Rules.CallTimeoutSeconds)*1000:
		x.w.broken(7, "%s timed out sooner than its rules say", now.No())
	case record.Type == queue.EventCalled && inv.visit.inTurn:
		passed := x.passedAtWindow(inv.visit.start, was, record.WindowID)
		if !was.Stage.Returning {
			passed = cmp.Or(passed, x.waitingSince(inv.visit.start, was.Service, placeAt(was, record.AtMs)))
		}
		if passed != nil || was.Status != queue.Waiting || !slices.Contains([]int64{0, record.WindowID}, was.WaitsFor()) {
			x.w.broken(3, "%s was called from %s, ahead of %v", now.No(), was.Status, passed)
		}
	}
	if was.Status == queue.Missed && !was.Live() && now.Live() {
		// A late finish has sent it on.
		x.checkNumber(now)
		x.order = append(x.order, t)
	}
	x.checkStage(was, now, record, writes)
	if t.routed = t.routed || record.Type == queue.EventStageFinished; !t.routed {
		x.checkQuota(now)
	}
	t.moved = t.moved || (was.Place != "" && now.Place != was.Place) || now.Service != was.Service && was.Service != ""
	t.Ticket, t.settled, t.by = now, never, record.Actor.Role
	x.order = slices.DeleteFunc(x.order, func(t *witnessed) bool { return !t.Live() })
	return t
}

// placeAt is where a ticket ranks at a moment. A booked one has its lead from its time on, whenever its timer comes.
func placeAt(t *queue.Ticket, atMs int64) queue.Place {
	if t.IsEarly() && t.BookedMs() <= atMs {
		return t.DuePlace()
	}
	return t.Place
}

func (t *witnessed) String() string { return t.No() }

// waitingSince finds a callable ticket ahead of a place that has waited, unchanged, since before start.
func (x *witness) waitingSince(start time.Duration, service string, place queue.Place) *witnessed {
	for _, t := range x.order {
		if t.InLine() && t.Service == service && t.Place < place && !t.Absent() && t.settled < start {
			return t
		}
	}
	return nil
}

func (x *witness) checkNumber(t *queue.Ticket) {
	if slices.ContainsFunc(x.order, func(other *witnessed) bool { return other.No() == t.No() }) {
		x.w.broken(1, "two live tickets show %s", t.No())
	}
}

func (x *witness) checkTake(inv *invocation, t *queue.Ticket) {
	if x.issued[t.Day+t.No()] {
		x.w.broken(1, "%s was issued twice on %s", t.No(), t.Day)
	}
	x.issued[t.Day+t.No()] = true
	x.checkNumber(t)
	for _, other := range x.order {
		equal := !other.moved && other.Day == t.Day && other.Prefix == t.Prefix && other.Priority == t.Priority && other.BookedMs()+t.BookedMs() == 0
		if equal && cmp.Compare(other.Place, t.Place) != cmp.Compare(other.Number, t.Number) {
			x.w.broken(3, "%s and %s do not rank in number order", other.No(), t.No())
		}
	}
	if !slices.ContainsFunc(x.timeouts, func(r rule) bool { return r.seconds == t.Rules.CallTimeoutSeconds && r.until >= inv.visit.start }) {
		x.w.broken(7, "%s was given rules that were no longer in force", t.No())
	}
}

// checkQuota holds however the ticket came into its line, but by its route, which nothing refuses.
func (x *witness) checkQuota(t *queue.Ticket) {
	for _, other := range x.order {
		if t.UserID != "" && t.Live() && other.ID != t.ID && !other.routed && other.UserID == t.UserID && other.Service == t.Service {
			x.w.broken(7, "a user got a second live ticket, %s", t.No())
		}
	}
}

func (x *witness) checkWindows() {
	held := 0
	for id, window := range x.windows {
		if post, _ := x.branch.Post(id); len(window.Held) > post.Slots {
			x.w.broken(2, "window %d holds %d tickets", id, len(window.Held))
		}
		held += len(window.Held)
	}
	for _, t := range x.order {
		if !t.AtWindow() {
			continue
		}
		if held--; x.windows[t.Call.WindowID] == nil || !x.windows[t.Call.WindowID].Holds(t.ID) {
			x.w.broken(2, "%s is at window %d, which does not hold it", t.No(), t.Call.WindowID)
		}
	}
	if held > 0 {
		x.w.broken(2, "a window holds a ticket that is elsewhere")
	}
}

// line is a service's waiting tickets in calling order.
func (x *witness) line(service string) []*queue.Ticket {
	x.mu.Lock()
	defer x.mu.Unlock()
	var line []*queue.Ticket
	for _, t := range x.order {
		if t.InLine() && t.Service == service {
			line = append(line, t.Ticket)
		}
	}
	slices.SortFunc(line, func(a, b *queue.Ticket) int { return cmp.Compare(a.Place, b.Place) })
	return line
}

// some picks a live ticket in one of the states, or nil.
func (x *witness) some(a *actor, states ...queue.Status) *queue.Ticket {
	x.mu.Lock()
	defer x.mu.Unlock()
	if fitting := slices.DeleteFunc(slices.Clone(x.order), func(t *witnessed) bool { return !slices.Contains(states, t.Status) }); len(fitting) > 0 {
		return choose(a, fitting...).Ticket
	}
	return nil
}

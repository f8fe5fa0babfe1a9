package hall

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

// A call moves everyone in its line, but only a few must be told. So each subscriber sets an alarm for the least
// number of departures from the line that could bring their next notice, and a review reads only the alarms due.
// An alarm rings early if those who left stood behind, and is then set again. It never rings late.

const (
	reviewPage = 25
	// reviewPages bound one task. Another carries on.
	reviewPages = 20
	// writesPerReview is the most for one ticket: its subscriptions, two alarms, and a task for each receiver.
	writesPerReview = 3 + 2 + maxWebhooks
	// longerThanAnyLine, added to a count of departures, rings every alarm.
	longerThanAnyLine = 1 << 20
)

// reviewing is the body of a taskReview: tickets that changed, and lines whose alarms may be due.
type reviewing struct {
	Tickets []int64  `json:"tickets,omitempty"`
	Lines   []string `json:"lines,omitempty"`
}

func withItem[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(slices.Clip(list), item)
}

func (o *op) foldReview(b *batch) error {
	var tickets []int64
	left := store.Departures{}
	for _, e := range b.events {
		// Nobody can have subscribed to a ticket before its take.
		if e.TicketID != 0 && e.Type != queue.EventTaken {
			tickets = withItem(tickets, e.TicketID)
		}
		// A ticket that moves between the parts of its line may be counted in both, so that counts as leaving.
		if e.From == queue.Waiting && (e.Type != queue.EventCheckedIn || e.NeedsCheckIn) {
			left[e.Service]++
		}
		if e.Type == queue.EventBranchChanged {
			maps.Copy(left, everyoneLeft(b.branch))
		}
	}
	// An alarm may have been set by a count that included entries which are now tidied away.
	for _, service := range b.tidied {
		left[service] = longerThanAnyLine
	}
	return o.askReview(b.branch.ID, tickets, left)
}

// everyoneLeft has all of a branch's subscribers looked at afresh: when the steps may have been set anew,
// or when a channel is back after a time in which departures went uncounted.
func everyoneLeft(b *queue.Branch) store.Departures {
	left := store.Departures{}
	for _, service := range b.Lines() {
		left[service.Type] = longerThanAnyLine
	}
	return left
}

// askReview counts departures, and adds the task that reviews their lines and the tickets.
func (o *op) askReview(branchID int64, tickets []int64, left store.Departures) error {
	if len(tickets)+len(left) > 0 {
		o.AddTask(store.Task{Kind: taskReview, BranchID: branchID, DueMs: o.nowMs}, reviewing{Tickets: tickets, Lines: slices.Sorted(maps.Keys(left))})
	}
	if len(left) == 0 {
		return nil
	}
	departures, err := o.Departures(branchID)
	for service, n := range left {
		departures[service] += n
	}
	o.Replace(store.DeparturesKey(branchID), departures, 0)
	return err
}

// review works until it finds nothing due. Since it looks again after each alarm it sets, it also sees
// a departure whose own review came just too early for that alarm. Doing any of it twice is harmless.
func (h *Hall) review(ctx context.Context, task store.Task) error {
	var job reviewing
	if err := json.Unmarshal(task.Body, &job); err != nil {
		return err
	}
	for range reviewPages {
		var rest reviewing
		var done bool
		err := h.work(ctx, func(o *op) (err error) {
			rest, err = o.reviewPage(task.BranchID, job)
			if done = o.Writes() == 0 && len(rest.Tickets) == 0; done {
				o.Delete(task.Key())
			}
			return err
		})
		if job = rest; done || err != nil {
			return err
		}
	}
	return h.finish(ctx, task, func(o *op) error {
		o.AddTask(store.Task{Kind: taskReview, BranchID: task.BranchID, DueMs: o.nowMs}, job)
		return nil
	})
}

// subscriber is a ticket up for review. rung is the alarm that brought it, if one did.
type subscriber struct {
	id     int64
	rung   *store.Alarm
	subs   *store.Subscriptions
	ticket *queue.Ticket
}

// reviewPage reviews what fits one commit, and returns the rest of the job.
func (o *op) reviewPage(branchID int64, job reviewing) (reviewing, error) {
	ofBranch(branchID)(o)
	// Read before any place, the count errs toward an early alarm.
	departures, err := o.Departures(branchID)
	if err != nil {
		return job, err
	}
	b, err := o.branch(branchID)
	if err != nil {
		return job, err
	}
	due, err := o.dueForReview(branchID, job, departures)
	if err != nil {
		return job, err
	}
	job.Tickets = slices.Clone(job.Tickets)
	counter := placeCounter{o: o}
	for _, s := range due {
		if o.Writes()+writesPerReview >= table.MaxWrites {
			break
		}
		job.Tickets = slices.DeleteFunc(job.Tickets, func(id int64) bool { return id == s.id })
		if s.rung != nil {
			o.Delete(s.rung.Key(branchID))
		}
		if s.ticket == nil {
			continue
		}
		standing, err := counter.standing(s.ticket)
		if err != nil {
			return job, err
		}
		if err := o.tell(b, s.ticket, s.subs, standing, departures); err != nil {
			return job, err
		}
		if s.subs.Alarm != nil {
			job.Lines = withItem(job.Lines, s.ticket.Service)
		}
	}
	return job, nil
}

// dueForReview reads a page of the changed tickets or, once those are done, of the alarms due. It is in line order.
func (o *op) dueForReview(branchID int64, job reviewing, departures store.Departures) ([]subscriber, error) {
	var due []subscriber
	for _, id := range job.Tickets[:min(len(job.Tickets), reviewPage)] {
		due = append(due, subscriber{id: id})
	}
	for _, service := range job.Lines {
		alarms, _, err := store.List[store.Alarm](o.Tx, store.Page(store.AlarmRange(branchID, service, departures[service]), "", reviewPage))
		if err != nil {
			return nil, err
		}
		for _, row := range alarms {
			id := row.Record.Place.TicketID()
			due = append(slices.DeleteFunc(due, func(s subscriber) bool { return s.id == id }), subscriber{id: id, rung: row.Record})
		}
		if len(alarms) == reviewPage {
			break
		}
	}
	if err := o.loadSubscribers(due); err != nil {
		return nil, err
	}
	order := func(s subscriber) string {
		if s.ticket == nil {
			return ""
		}
		return s.ticket.Service + "\x00" + string(s.ticket.Place)
	}
	slices.SortFunc(due, func(a, b subscriber) int { return cmp.Compare(order(a), order(b)) })
	return due, nil
}

// loadSubscribers leaves the ticket nil where there is nobody to tell.
func (o *op) loadSubscribers(due []subscriber) (err error) {
	for _, s := range due {
		o.Prefetch(store.SubscriptionsKey(s.id))
	}
	for i, s := range due {
		if due[i].subs, err = store.Get[store.Subscriptions](o.Tx, store.SubscriptionsKey(s.id)); err != nil {
			return err
		}
		if due[i].subs != nil {
			o.Prefetch(store.TicketKey(s.id))
		}
	}
	for i, s := range due {
		if s.subs == nil {
			continue
		}
		if due[i].ticket, err = o.Ticket(s.id); err != nil {
			return err
		}
	}
	return nil
}

// placeCounter finds the places of tickets that come in line order. Without Redis it counts only
// the stretch between one and the next, and nobody behind the last.
type placeCounter struct {
	o     *op
	last  *queue.Ticket
	ahead int
}

func (c *placeCounter) standing(t *queue.Ticket) (line.Standing, error) {
	switch {
	case t.Status != queue.Waiting:
		return line.Standing{}, nil
	case c.o.hall.parts.Sets != nil:
		return c.o.standing(t.BranchID, t.Service, t.Place)
	}
	var after queue.Place
	passed := 0
	if c.last != nil && c.last.Service == t.Service {
		after, passed = c.last.Place, c.ahead+1
	}
	state, err := c.o.state(t.BranchID)
	if err != nil {
		return line.Standing{}, err
	}
	between, err := c.o.Line(t.BranchID, t.Service).CountBetween(after, t.Place)
	c.last, c.ahead = t, passed+between
	// The line's length matters only to the estimate, and only where windows are shared.
	return line.Standing{Ahead: c.ahead, Waiting: max(c.ahead+1, state.SharedLengths[t.Service])}, err
}

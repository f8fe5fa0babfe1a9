package notices

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

const (
	reviewPage = 25
	// reviewPages bound one task. Another carries on.
	reviewPages = 20
	// writesBesideMessages are those for one ticket: its subscriptions and two alarms. Each message adds a task.
	writesBesideMessages = 3
	// longerThanAnyLine, added to a count of departures, rings every alarm.
	longerThanAnyLine = 1 << 20
)

func withItem[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(slices.Clip(list), item)
}

// review works until it finds nothing due. Since it looks again after each alarm it sets, it also sees
// a departure whose own review came just too early for that alarm. Doing any of it twice is harmless.
func (room Room) review(ctx context.Context, task store.Task) error {
	var job reviewing
	if err := json.Unmarshal(task.Body, &job); err != nil {
		return err
	}
	for range reviewPages {
		var rest reviewing
		var done bool
		err := room.Core.Work(ctx, func(o *op.Op) (err error) {
			rest, err = room.reviewPage(o, task.BranchID, job)
			done = o.Tx.Writes() == 0 && len(rest.Tickets) == 0
			if done {
				o.Tx.Delete(task.Key())
			}
			return err
		})
		job = rest
		if done || err != nil {
			return err
		}
	}
	return room.Core.FinishTask(ctx, task, func(o *op.Op) error {
		o.Tx.AddTask(ReviewTask.Due(task.BranchID, o.NowMs), job)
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
func (room Room) reviewPage(o *op.Op, branchID int64, job reviewing) (reviewing, error) {
	op.OfBranch(branchID)(o)
	// Read before any place, the count errs toward an early alarm.
	departures, err := o.Tx.Departures(branchID)
	if err != nil {
		return job, err
	}
	b, err := o.Branch(branchID)
	if err != nil {
		return job, err
	}
	due, err := dueForReview(o, branchID, job, departures)
	if err != nil {
		return job, err
	}
	job.Tickets = slices.Clone(job.Tickets)
	counter := placeCounter{o: o}
	for _, s := range due {
		if o.Tx.Writes()+writesBesideMessages+room.Channels.MaxMessages() >= table.MaxWrites {
			break
		}
		job.Tickets = slices.DeleteFunc(job.Tickets, func(id int64) bool { return id == s.id })
		if s.rung != nil {
			o.Tx.Delete(s.rung.Key(branchID))
		}
		if s.ticket == nil {
			continue
		}
		standing, err := counter.standing(s.ticket)
		if err != nil {
			return job, err
		}
		if err := room.tell(o, b, s.ticket, s.subs, standing, departures); err != nil {
			return job, err
		}
		if s.subs.Alarm != nil {
			job.Lines = withItem(job.Lines, s.ticket.Service)
		}
	}
	return job, nil
}

// dueForReview reads a page of the changed tickets or, once those are done, of the alarms due. It is in line order.
func dueForReview(o *op.Op, branchID int64, job reviewing, departures store.Departures) ([]subscriber, error) {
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
	if err := loadSubscribers(o, due); err != nil {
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
func loadSubscribers(o *op.Op, due []subscriber) (err error) {
	for _, s := range due {
		o.Tx.Prefetch(store.SubscriptionsKey(s.id))
	}
	for i, s := range due {
		if due[i].subs, err = store.Get[store.Subscriptions](o.Tx, store.SubscriptionsKey(s.id)); err != nil {
			return err
		}
		if due[i].subs != nil {
			o.Tx.Prefetch(store.TicketKey(s.id))
		}
	}
	for i, s := range due {
		if s.subs == nil {
			continue
		}
		if due[i].ticket, err = o.Tx.Ticket(s.id); err != nil {
			return err
		}
	}
	return nil
}

// placeCounter finds the places of tickets that come in line order. Without Redis it counts only
// the stretch between one and the next, and nobody behind the last.
type placeCounter struct {
	o     *op.Op
	last  *queue.Ticket
	ahead int
}

func (c *placeCounter) standing(t *queue.Ticket) (line.Standing, error) {
	switch {
	case t.Status != queue.Waiting:
		return line.Standing{}, nil
	case t.WaitsFor() != 0:
		return view.StandingAtWindow(c.o, t)
	case c.o.Core.HasRedis():
		return c.o.Standing(t.BranchID, t.Service, t.Place)
	}
	var after queue.Place
	passed := 0
	if c.last != nil && c.last.Service == t.Service {
		after, passed = c.last.Place, c.ahead+1
	}
	state, err := c.o.State(t.BranchID)
	if err != nil {
		return line.Standing{}, err
	}
	between, err := c.o.Line(t.BranchID, t.Service).CountBetween(after, t.Place)
	c.last, c.ahead = t, passed+between
	// The line's length matters only to the estimate, and only where windows are shared.
	return line.Standing{Ahead: c.ahead, Waiting: max(c.ahead+1, state.SharedLengths[t.Service])}, err
}

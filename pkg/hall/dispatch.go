package hall

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

// maxBatch leaves room in a commit for what the events cause. A batch that still does not fit is halved.
const maxBatch = 80

var errBatchTooLarge = errors.New("hall: the batch does not fit one commit")

// event is a queue.Event with its stable id.
type event struct {
	queue.Event
	ID string
}

// batch is the events of one branch that one commit folds. Each event is in exactly one committed batch,
// but not always in order. A batch may be built several times before its commit succeeds.
type batch struct {
	branch *queue.Branch
	// state is saved after the folds.
	state  *store.State
	events []event
	// shifted has, for each line that changed, the first place that did.
	shifted map[string]queue.Place
	// tidied names the lines that this fold has tidied.
	tidied []string

	anyPhone awaitSubscribers
}

// Dispatch is the worker of LaneEvents. It folds a branch's events into its derived state, and has them pushed.
func (h *Hall) Dispatch(ctx context.Context, messages []Message) error {
	parcels, unread := unpack(messages)
	events, owed := map[int64][]store.Task{}, map[int64][]store.Task{}
	seen := map[string]bool{}
	for _, p := range parcels {
		switch {
		case seen[p.ID]:
		case p.Kind == taskFrames:
			owed[p.BranchID] = append(owed[p.BranchID], p.Task)
		default:
			events[p.BranchID] = append(events[p.BranchID], p.Task)
		}
		seen[p.ID] = true
	}
	// Frames that the sweep found need only a board. They keep their task, and with it its count of attempts.
	for _, branchID := range slices.Sorted(maps.Keys(owed)) {
		h.push(ctx, nil, owed[branchID])
	}
	for _, branchID := range slices.Sorted(maps.Keys(events)) {
		for tasks := range slices.Chunk(events[branchID], maxBatch) {
			h.dispatch(ctx, tasks)
		}
	}
	return unread
}

// dispatch halves a batch that cannot be folded, so that one bad event does not take the others with it.
func (h *Hall) dispatch(ctx context.Context, tasks []store.Task) {
	tasks = slices.Clone(tasks)
	var unfit error
	var publish func()
	err := h.work(ctx, func(o *op) (err error) {
		tasks = slices.DeleteFunc(tasks, func(task store.Task) bool { return slices.Contains(o.lost, task.Key()) })
		if unfit, publish = nil, nil; len(tasks) == 0 {
			return nil
		}
		if publish, err = o.fold(ctx, tasks); err == nil && o.Writes() > table.MaxWrites {
			o.Discard()
			unfit = errBatchTooLarge
		}
		return err
	})
	switch err = cmp.Or(err, unfit); {
	case err == nil && publish != nil:
		publish()
	case err != nil && len(tasks) > 1 && ctx.Err() == nil && !errors.Is(err, table.ErrBusy) && !errors.Is(err, context.DeadlineExceeded):
		h.dispatch(ctx, tasks[:len(tasks)/2])
		h.dispatch(ctx, tasks[len(tasks)/2:])
	case err != nil:
		h.logFailure(tasks[0], err)
	}
}

// fold builds a batch's commit, and returns what to do once it has succeeded.
func (o *op) fold(ctx context.Context, tasks []store.Task) (publish func(), err error) {
	b, err := o.gather(tasks)
	if err != nil {
		return nil, err
	}
	rebuild, err := o.advanceLines(b)
	if err != nil {
		return nil, err
	}
	for _, fold := range []func(*batch) error{o.foldEstimates, o.foldReports, o.foldNotices} {
		if err := fold(b); err != nil {
			return nil, err
		}
	}
	foldTakes(b)
	pushes := o.foldPushes(b)
	o.SaveState(b.branch.ID, b.state)
	return func() {
		h := o.hall
		h.push(ctx, b.state, pushes)
		// After the push, since a long line takes a while.
		for _, id := range rebuild {
			if err := h.order.Rebuild(ctx, id, b.state.Stamps[id.Service]); err != nil {
				h.parts.Log.Warn("a line was not rebuilt in redis", "branch", id.BranchID, "service", id.Service, "error", err)
			}
		}
	}, nil
}

// gather reads the events out of their tasks.
func (o *op) gather(tasks []store.Task) (b *batch, err error) {
	branchID := tasks[0].BranchID
	ofBranch(branchID)(o)
	b = &batch{
		shifted:  map[string]queue.Place{},
		anyPhone: store.StartList[store.Subscriber](o.Tx, store.Page(store.PhoneRange(branchID), "", 1)),
	}
	if b.state, err = o.StateToChange(branchID); err != nil {
		return nil, err
	}
	o.states[branchID] = b.state
	if b.branch, err = o.branch(branchID); err != nil {
		return nil, err
	}
	for _, task := range tasks {
		o.FinishTask(task)
		e := event{ID: task.ID}
		if err := json.Unmarshal(task.Body, &e.Event); err != nil {
			return nil, err
		}
		b.events = append(b.events, e)
		if e.Shifted != "" {
			b.shifted[e.Service] = min(e.Shifted, cmp.Or(b.shifted[e.Service], e.Shifted))
		}
	}
	return b, nil
}

// advanceLines stamps the lines that changed, with Redis or without, and lists those that Redis must have anew.
func (o *op) advanceLines(b *batch) (rebuild []line.ID, err error) {
	if b.state.Stamps == nil {
		b.state.Stamps = map[string]string{}
	}
	for _, service := range slices.Sorted(maps.Keys(b.shifted)) {
		var ticketIDs []int64
		for _, e := range b.events {
			if e.Shifted != "" && e.Service == service {
				ticketIDs = append(ticketIDs, e.TicketID)
			}
		}
		id, next := line.ID{BranchID: b.branch.ID, Service: service}, rand.Text()[:10]
		lost, err := o.hall.order.Advance(o.Tx, id, b.state.Stamps[service], next, ticketIDs)
		if err != nil {
			return nil, err
		}
		awayLost, err := o.advanceAway(b, id, next, ticketIDs)
		if err != nil {
			return nil, err
		}
		if b.state.Stamps[service] = next; lost || awayLost {
			rebuild = append(rebuild, line.Copies(b.state.Stamps, id)...)
		}
	}
	return rebuild, nil
}

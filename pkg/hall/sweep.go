package hall

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/wire"
)

const (
	// quickPathMs is how long a task is left to the message sent after its commit.
	quickPathMs = 5_000
	// firstRetryMs doubles with each attempt, up to longestRetryMs.
	firstRetryMs   = 10_000
	longestRetryMs = 15 * 60 * 1000
	// maxAttempts take about an hour and a half; then the task is set aside.
	maxAttempts = 12
	// lateMs is how far past its due time a task counts as overdue: two of the schedule's minutes.
	lateMs = 2 * 60 * 1000

	sweepPage     = 200
	sweepPages    = 50
	sweepParallel = 8
	// revivePage fits one commit, at two writes a task.
	revivePage = 40
)

// Sweep is the sure path: it hands over every task whose message seems lost. It reads only what is due.
func (h *Hall) Sweep(ctx context.Context) error {
	if err := h.sweep(ctx, false); err != nil {
		return err
	}
	return h.noteSweep(ctx)
}

// Recover is Sweep for a process that has just started, and so knows that its messages are lost.
func (h *Hall) Recover(ctx context.Context) error { return h.sweep(ctx, true) }

func (h *Hall) sweep(ctx context.Context, all bool) error {
	var shards errgroup.Group
	var found [store.TaskShards][]parcel
	var late [store.TaskShards]int
	for shard := range uint32(store.TaskShards) {
		shards.Go(func() (err error) {
			found[shard], late[shard], err = h.sweepShard(ctx, shard, all)
			return err
		})
	}
	err := shards.Wait()

	parcels := slices.Concat(found[:]...)
	slices.SortFunc(parcels, func(a, b parcel) int { return cmp.Compare(a.DueMs, b.DueMs) })
	o := h.begin(ctx, &Request{})
	h.send(ctx, parcels, o.nowMs)

	overdue := 0
	for _, n := range late {
		overdue += n
	}
	h.parts.Count(MetricOverdueTasks, overdue)
	setAside, countErr := o.CountSetAside()
	h.parts.Count(MetricSetAsideTasks, setAside)
	return errors.Join(err, countErr)
}

func (h *Hall) sweepShard(ctx context.Context, shard uint32, all bool) (parcels []parcel, late int, err error) {
	o := h.begin(ctx, &Request{})
	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(sweepParallel)
	from := ""
	for range sweepPages {
		var rows []store.Row[store.Task]
		rows, from, err = o.DueTasks(shard, from, sweepPage)
		for _, row := range rows {
			task := *row.Record
			if o.nowMs-task.DueMs > lateMs {
				late++
			}
			if !all && o.nowMs < sweepableMs(task) {
				continue
			}
			group.Go(func() error {
				claimed, err := h.claimTask(ctx, &task)
				if claimed {
					mu.Lock()
					defer mu.Unlock()
					parcels = append(parcels, parcel{Task: task})
				}
				return err
			})
		}
		if from == "" {
			break
		}
	}
	err = errors.Join(err, group.Wait())
	return parcels, late, err
}

func sweepableMs(task store.Task) int64 {
	if task.Kind == store.TaskDeadline {
		return max(task.DueMs, task.RetryMs)
	}
	return max(task.DueMs+quickPathMs, task.RetryMs)
}

// claimTask counts an attempt before it is made, so that a task which kills its worker still backs off.
func (h *Hall) claimTask(ctx context.Context, task *store.Task) (bool, error) {
	o := h.begin(ctx, &Request{})
	exhausted := task.Attempt >= maxAttempts
	if exhausted {
		o.SetAside(*task)
	} else {
		task.RetryMs = o.nowMs + min(int64(firstRetryMs)<<task.Attempt, longestRetryMs)
		task.Attempt++
		o.UpdateTask(*task)
	}
	err := o.Commit()
	if _, done := errors.AsType[*table.ConditionError](err); done || errors.Is(err, table.ErrBusy) {
		return false, nil
	}
	if exhausted && err == nil {
		h.parts.Log.Error("task set aside", "kind", task.Kind, "task", task.ID, "branch", task.BranchID)
	}
	return !exhausted, err
}

// SetAsideTasks lists the follow-up work that kept failing.
func (h *Hall) SetAsideTasks(ctx context.Context, req *Request, in *wire.Page) (*wire.List[wire.SetAsideTask], error) {
	return read(ctx, h, req, noPlan, func(o *op) (*wire.List[wire.SetAsideTask], error) {
		if err := o.allow(0, queue.Admin); err != nil {
			return nil, err
		}
		return paged(*in, o.SetAsideTasks, func(task *store.Task) wire.SetAsideTask {
			due := time.UnixMilli(task.DueMs).UTC().Format(time.RFC3339)
			return wire.SetAsideTask{TaskID: task.ID, Kind: task.Kind, BranchID: task.BranchID, DueTime: due}
		})
	})
}

// RetryTasks puts the oldest set-aside tasks back to work.
func (h *Hall) RetryTasks(ctx context.Context, req *Request, _ *wire.Nothing) (*wire.Retried, error) {
	return change(ctx, h, req, noPlan, func(o *op) (*wire.Retried, error) {
		if err := o.allow(0, queue.Admin); err != nil {
			return nil, err
		}
		rows, next, err := o.SetAsideTasks("", revivePage)
		for _, row := range rows {
			o.Revive(*row.Record)
		}
		return &wire.Retried{Count: len(rows), More: next != ""}, err
	})
}

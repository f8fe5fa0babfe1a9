package upkeep

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

// noteSweepEveryMs keeps one machine, which sweeps each second, from writing each second.
const noteSweepEveryMs = 30_000

func (room Room) noteSweep(ctx context.Context) error {
	nowMs := room.Core.Now().UnixMilli()
	if since := nowMs - room.SweepNotedMs.Load(); since >= 0 && since < noteSweepEveryMs {
		return nil
	}
	room.SweepNotedMs.Store(nowMs)
	return room.Core.Work(ctx, func(o *op.Op) error {
		o.Tx.NoteSweep()
		return nil
	})
}

const (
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
func (room Room) Sweep(ctx context.Context) error {
	if err := room.sweep(ctx, false); err != nil {
		return err
	}
	return room.noteSweep(ctx)
}

// Recover is Sweep for a process that has just started, and so knows that its messages are lost.
func (room Room) Recover(ctx context.Context) error { return room.sweep(ctx, true) }

func (room Room) sweep(ctx context.Context, all bool) error {
	var shards errgroup.Group
	var found [store.TaskShards][]op.Parcel
	var late [store.TaskShards]int
	for shard := range uint32(store.TaskShards) {
		shards.Go(func() (err error) {
			found[shard], late[shard], err = room.sweepShard(ctx, shard, all)
			return err
		})
	}
	err := shards.Wait()

	parcels := slices.Concat(found[:]...)
	slices.SortFunc(parcels, func(a, b op.Parcel) int { return cmp.Compare(a.DueMs, b.DueMs) })
	o := room.Core.Begin(ctx, &op.Request{})
	room.Core.Send(ctx, parcels, o.NowMs)

	overdue := 0
	for _, n := range late {
		overdue += n
	}
	room.Core.Count(op.MetricOverdueTasks, overdue)
	setAside, countErr := o.Tx.CountSetAside()
	room.Core.Count(op.MetricSetAsideTasks, setAside)
	return errors.Join(err, countErr)
}

func (room Room) sweepShard(ctx context.Context, shard uint32, all bool) (parcels []op.Parcel, late int, err error) {
	o := room.Core.Begin(ctx, &op.Request{})
	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(sweepParallel)
	from := ""
	for range sweepPages {
		var rows []store.Row[store.Task]
		rows, from, err = o.Tx.DueTasks(shard, from, sweepPage)
		for _, row := range rows {
			task := *row.Record
			if o.NowMs-task.DueMs > lateMs {
				late++
			}
			if !all && o.NowMs < sweepableMs(room.Core.Kind(task.Kind), task) {
				continue
			}
			group.Go(func() error {
				claimed, err := room.claimTask(ctx, &task)
				if claimed {
					mu.Lock()
					defer mu.Unlock()
					parcels = append(parcels, op.Parcel{Task: task})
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

// sweepableMs is when the sweep stops waiting for a task's own message.
func sweepableMs(kind op.Kind, task store.Task) int64 {
	if kind.Punctual {
		return max(task.DueMs, task.RetryMs)
	}
	return max(task.DueMs+op.QuickPathMs, task.RetryMs)
}

// claimTask counts an attempt before it is made, so that a task which kills its worker still backs off.
func (room Room) claimTask(ctx context.Context, task *store.Task) (bool, error) {
	o := room.Core.Begin(ctx, &op.Request{})
	exhausted := task.Attempt >= maxAttempts
	if exhausted {
		o.Tx.SetAside(*task)
	} else {
		task.RetryMs = o.NowMs + min(int64(firstRetryMs)<<task.Attempt, longestRetryMs)
		task.Attempt++
		o.Tx.UpdateTask(*task)
	}
	err := o.Tx.Commit()
	if _, done := errors.AsType[*table.ConditionError](err); done || errors.Is(err, table.ErrBusy) {
		return false, nil
	}
	if exhausted && err == nil {
		room.Core.Log.Error("task set aside", "kind", task.Kind, "task", task.ID, "branch", task.BranchID)
	}
	return !exhausted, err
}

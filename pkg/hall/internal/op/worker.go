package op

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/usher/usher/pkg/store"
)

// Worker does the tasks of one kind, each by itself.
type Worker struct {
	Kind Kind
	Work func(ctx context.Context, p Parcel) error
}

// BatchWorker does all the tasks of one kind that came together, and logs its own failures.
type BatchWorker struct {
	Kind Kind
	Work func(ctx context.Context, parcels []Parcel)
}

// WorkEach gives each message to the worker of its kind, and runs up to limit of them side by side.
func (core *Core) WorkEach(ctx context.Context, messages []Message, limit int, workers []Worker) error {
	parcels, unread := Unpack(messages)
	var group errgroup.Group
	group.SetLimit(limit)
	for _, p := range parcels {
		i := slices.IndexFunc(workers, func(w Worker) bool { return w.Kind.Name == p.Kind })
		if i < 0 {
			core.LogUnknownKind(p.Task)
			continue
		}
		group.Go(func() error {
			core.try(p.Task, func() error { return workers[i].Work(ctx, p) })
			return nil
		})
	}
	_ = group.Wait()
	return unread
}

// WorkBatches runs the workers one after another, each on the messages of its kind. A task that came twice is given once.
func (core *Core) WorkBatches(ctx context.Context, messages []Message, workers []BatchWorker) error {
	parcels, unread := Unpack(messages)
	batches, seen := make([][]Parcel, len(workers)), map[string]bool{}
	for _, p := range parcels {
		i := slices.IndexFunc(workers, func(w BatchWorker) bool { return w.Kind.Name == p.Kind })
		if i < 0 {
			core.LogUnknownKind(p.Task)
		} else if !seen[p.ID] {
			batches[i] = append(batches[i], p)
		}
		seen[p.ID] = true
	}
	for i, w := range workers {
		w.Work(ctx, batches[i])
	}
	return unread
}

// ByBranch sorts tasks into one list for each branch, in the order of the branches' ids.
func ByBranch(parcels []Parcel) (lists [][]store.Task) {
	tasks := map[int64][]store.Task{}
	for _, p := range parcels {
		tasks[p.BranchID] = append(tasks[p.BranchID], p.Task)
	}
	for _, branchID := range slices.Sorted(maps.Keys(tasks)) {
		lists = append(lists, tasks[branchID])
	}
	return lists
}

// LogUnknownKind is LogFailure for a task that no worker of its lane knows.
func (core *Core) LogUnknownKind(task store.Task) {
	core.LogFailure(task, fmt.Errorf("hall: unknown kind of task %q", task.Kind))
}

// try works a task in a goroutine of its own, where nobody else could catch a panic: it would end the process,
// with all the other work under way.
func (core *Core) try(task store.Task, work func() error) {
	defer func() {
		if cause := recover(); cause != nil {
			core.LogFailure(task, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	core.LogFailure(task, work())
}

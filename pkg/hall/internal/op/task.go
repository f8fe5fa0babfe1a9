package op

import (
	"context"
	"slices"

	"github.com/usher/usher/pkg/store"
)

// Kind is one kind of task, and how it travels. A room declares its own, and package hall lists them all.
// Its Worker is a value apart: every function that adds a task needs the Kind, and must not link the work with it.
type Kind struct {
	// Name is stored with each task.
	Name string
	Lane Lane
	// Route picks the lane and group of each task, where these depend on the task. branch is the usual group.
	Route func(p Parcel, branch string) (lane Lane, group string)
	// SentByRoom keeps a task from being sent after its commit, for a room that has something to add first.
	SentByRoom bool
	// Punctual has the sweep hand a task over as soon as it is due, without waiting for its message to arrive.
	Punctual bool
}

// Due makes a task of this kind, for Tx.AddTask.
func (k Kind) Due(branchID, dueMs int64) store.Task {
	return store.Task{Kind: k.Name, BranchID: branchID, DueMs: dueMs}
}

// Kind finds a kind by its name. A task of an unknown kind, which a later release may have written,
// goes to LaneNotices: it fails there where it can be seen, and holds up no ordered group.
func (core *Core) Kind(name string) Kind {
	for _, kind := range core.Kinds {
		if kind.Name == name {
			return kind
		}
	}
	return Kind{Name: name, Lane: LaneNotices}
}

// LogFailure counts and logs that a task failed, unless err is nil. The task stays in the table for the sweep.
func (core *Core) LogFailure(task store.Task, err error) {
	if err != nil {
		core.Count(MetricFailedTasks, 1)
		core.Log.Error("task failed; the sweep will retry it", "kind", task.Kind, "task", task.ID, "branch", task.BranchID, "error", err)
	}
}

// FinishTask commits an effect together with its task's deletion, so that it happens once.
func (core *Core) FinishTask(ctx context.Context, task store.Task, effect func(o *Op) error) error {
	return core.Work(ctx, func(o *Op) error {
		if slices.Contains(o.Lost, task.Key()) {
			return nil
		}
		o.Tx.FinishTask(task)
		return effect(o)
	})
}

// DropTask deletes a task whose effect was outside the table, and is done.
func (core *Core) DropTask(ctx context.Context, task store.Task) error {
	return core.Work(ctx, func(o *Op) error {
		o.Tx.Delete(task.Key())
		return nil
	})
}

// maxBounces keeps a worker whose clock is far behind from passing a timer round for ever.
const maxBounces = 3

// IsDue reports whether a timer is to be acted on now. timerMs is the one that its ticket or booking has, if any:
// a timer left from before names another moment. The commit that changes that record deletes the task.
func (o *Op) IsDue(p Parcel, timerMs int64) bool {
	switch {
	case timerMs != p.DueMs:
		if p.Attempt > 0 {
			// The sweep found it, so it may have outlived its record's timer while it was set aside.
			o.Tx.Delete(p.Key())
		}
		return false
	case o.NowMs < p.DueMs:
		p.Bounces++
		if p.Bounces <= maxBounces {
			o.Core.Send(o.Tx.Context(), []Parcel{p}, o.NowMs)
		}
		return false
	}
	return true
}

package upkeep

import (
	"context"
	"time"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// SetAsideTasks lists the follow-up work that kept failing.
func (room Room) SetAsideTasks(ctx context.Context, req *op.Request, in *wire.Page) (*wire.List[wire.SetAsideTask], error) {
	return op.Read(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.List[wire.SetAsideTask], error) {
		if err := o.Allow(queue.AllBranches(), queue.Admin); err != nil {
			return nil, err
		}
		return op.Paged(*in, o.Tx.SetAsideTasks, func(task *store.Task) wire.SetAsideTask {
			due := time.UnixMilli(task.DueMs).UTC().Format(time.RFC3339)
			return wire.SetAsideTask{TaskID: task.ID, Kind: task.Kind, BranchID: task.BranchID, DueTime: due}
		})
	})
}

// RetryTasks puts the oldest set-aside tasks back to work.
func (room Room) RetryTasks(ctx context.Context, req *op.Request, _ *wire.Nothing) (*wire.Retried, error) {
	return op.Change(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.Retried, error) {
		if err := o.Allow(queue.AllBranches(), queue.Admin); err != nil {
			return nil, err
		}
		rows, next, err := o.Tx.SetAsideTasks("", revivePage)
		for _, row := range rows {
			o.Tx.Revive(*row.Record)
		}
		return &wire.Retried{Count: len(rows), More: next != ""}, err
	})
}

package notices

import (
	"context"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// ListFailures lists the messages of the last week that did not get through at once, newest first.
func (room Room) ListFailures(ctx context.Context, req *op.Request, in *wire.BranchPage) (*wire.List[wire.Failure], error) {
	return op.Read(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.List[wire.Failure], error) {
		b, err := o.BranchFor(in.BranchID, queue.Manager)
		if err != nil {
			return nil, err
		}
		return op.Paged(in.Page, op.RowsIn[store.Failure](o, store.FailureRange(b.ID)), func(f *store.Failure) wire.Failure {
			return wire.Failure{
				MessageID: f.MessageID, Channel: f.Channel, Webhook: f.Webhook, Type: f.Type, TicketNo: f.TicketNo,
				Time: b.Time(f.FailedMs), Attempts: f.Attempts, Cause: f.Cause, Outcome: f.Outcome, RetryTime: b.Time(f.RetryMs),
			}
		})
	})
}

package branches

import (
	"context"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// PauseLine stops taking for one service or all.
func (room Room) PauseLine(ctx context.Context, req *op.Request, in *wire.PauseLine) (*wire.List[wire.Taking], error) {
	return room.switchLines(ctx, req, in.LineRef, in.OperatorID, func(step *queue.Step, services []*queue.Service) {
		step.Pause(services, in.Reason, in.ForSeconds)
	})
}

// ResumeLine ends a pause.
func (room Room) ResumeLine(ctx context.Context, req *op.Request, in *wire.ResumeLine) (*wire.List[wire.Taking], error) {
	return room.switchLines(ctx, req, in.LineRef, in.OperatorID, (*queue.Step).Resume)
}

func (room Room) switchLines(ctx context.Context, req *op.Request, ref wire.LineRef, operatorID string,
	act func(*queue.Step, []*queue.Service),
) (*wire.List[wire.Taking], error) {
	return op.Change(ctx, room.Core, req, op.OfBranch(ref.BranchID), func(o *op.Op) (*wire.List[wire.Taking], error) {
		b, err := o.BranchFor(ref.BranchID, queue.Manager)
		if err != nil {
			return nil, err
		}
		services, err := view.LinesNamed(b, ref.ServiceType)
		if err != nil {
			return nil, err
		}
		act(o.StepAt(b, operatorID), services)
		o.Tx.SaveBranch(b)
		list := &wire.List[wire.Taking]{}
		for _, service := range services {
			shown, err := view.StartTaking(o, b, service)()
			if err != nil {
				return nil, err
			}
			list.Items = append(list.Items, shown)
		}
		return list, nil
	})
}

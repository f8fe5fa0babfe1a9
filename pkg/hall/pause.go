package hall

import (
	"context"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/wire"
)

// PauseLine stops taking for one service or all.
func (h *Hall) PauseLine(ctx context.Context, req *Request, in *wire.PauseLine) (*wire.List[wire.Taking], error) {
	return h.turnLines(ctx, req, in.LineRef, in.OperatorID, func(step *queue.Step, services []*queue.Service) {
		step.Pause(services, in.Reason, in.ForSeconds)
	})
}

// ResumeLine ends a pause.
func (h *Hall) ResumeLine(ctx context.Context, req *Request, in *wire.ResumeLine) (*wire.List[wire.Taking], error) {
	return h.turnLines(ctx, req, in.LineRef, in.OperatorID, (*queue.Step).Resume)
}

func (h *Hall) turnLines(ctx context.Context, req *Request, ref wire.LineRef, operatorID string,
	turn func(*queue.Step, []*queue.Service),
) (*wire.List[wire.Taking], error) {
	return change(ctx, h, req, ofBranch(ref.BranchID), func(o *op) (*wire.List[wire.Taking], error) {
		b, err := o.branchFor(ref.BranchID, queue.Manager)
		if err != nil {
			return nil, err
		}
		services, err := linesNamed(b, ref.ServiceType)
		if err != nil {
			return nil, err
		}
		turn(o.stepAt(b, operatorID), services)
		o.SaveBranch(b)
		list := &wire.List[wire.Taking]{}
		for _, service := range services {
			view, err := o.startTakingView(b, service)()
			if err != nil {
				return nil, err
			}
			list.Items = append(list.Items, view)
		}
		return list, nil
	})
}

// startTakingView begins to find whether a service takes tickets; call the result for the answer.
// It reads nothing for a service without a daily cap.
func (o *op) startTakingView(b *queue.Branch, service *queue.Service) func() (wire.Taking, error) {
	if service.DailyCap == 0 || !b.Offers(service.Type) {
		return func() (wire.Taking, error) { return takingView(service, b.Admits(service, o.nowMs)), nil }
	}
	day := b.Day(o.nowMs)
	awaitReached := o.Cap(b.ID, day, service.Prefix).StartReached(service.DailyCap - b.Carried.On(day, service.Type))
	return func() (wire.Taking, error) {
		refused := b.Admits(service, o.nowMs)
		reached, err := awaitReached()
		if reached {
			refused = laterEnding(refused, b.CapReached(service, o.nowMs))
		}
		return takingView(service, refused), err
	}
}

// laterEnding keeps the board from saying that a line reopens after lunch when its day's tickets are gone.
// A refusal that names no end lasts longest.
func laterEnding(refused, capReached *refusal.Error) *refusal.Error {
	if refused == nil {
		return capReached
	}
	if end := resumesAt(refused); end != "" && end < resumesAt(capReached) {
		return capReached
	}
	return refused
}

func resumesAt(refused *refusal.Error) string {
	at, _ := refused.Details["resumesAt"].(string)
	return at
}

func takingView(service *queue.Service, refused *refusal.Error) wire.Taking {
	view := wire.Taking{ServiceType: service.Type, Taking: refused == nil}
	if refused != nil {
		view.Refusal, view.ResumesAt = refused.Name, resumesAt(refused)
		view.PauseReason, _ = refused.Details["reason"].(string)
	}
	return view
}

package hall

import (
	"context"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// glance is what status and stats both start from.
type glance struct {
	branch  *queue.Branch
	windows store.Windows
	// service is "" for all.
	service string
	waiting int
}

func ofWindows(branchID int64) plan {
	return func(o *op) {
		ofBranch(branchID)(o)
		o.startWindows(branchID)
	}
}

func (o *op) glance(ref *wire.LineRef) (*glance, error) {
	b, err := o.branch(ref.BranchID)
	if err != nil {
		return nil, err
	}
	services, err := o.linesNamedEver(b, ref.ServiceType)
	if err != nil {
		return nil, err
	}
	g := &glance{branch: b, service: queue.Fold(ref.ServiceType)}
	for _, service := range services {
		waiting, err := o.length(b.ID, service.Type)
		if err != nil {
			return nil, err
		}
		g.waiting += waiting
	}
	g.windows, err = o.startWindows(b.ID)()
	return g, err
}

func (g *glance) covers(serviceType string) bool { return g.service == "" || g.service == serviceType }

// Status shows a line and the windows that hold its tickets.
func (h *Hall) Status(ctx context.Context, req *Request, in *wire.LineRef) (*wire.Status, error) {
	return read(ctx, h, req, ofWindows(in.BranchID), func(o *op) (*wire.Status, error) {
		g, err := o.glance(in)
		if err != nil {
			return nil, err
		}
		status := &wire.Status{BranchID: in.BranchID, ServiceType: g.service, WaitingCount: g.waiting, CurrentCalls: []wire.CurrentCall{}}
		for _, p := range g.branch.Posts() {
			w := g.windows.Of(p.ID)
			for _, held := range w.Held {
				if g.covers(held.Service) {
					status.CurrentCalls = append(status.CurrentCalls, wire.CurrentCall{
						WindowID: p.ID, WindowNo: p.No, TicketID: held.TicketID, TicketNo: held.TicketNo, WindowStatus: w.Status(g.branch, p),
					})
				}
			}
		}
		return status, nil
	})
}

// Stats averages the tickets finished in this business day.
func (h *Hall) Stats(ctx context.Context, req *Request, in *wire.LineRef) (*wire.Stats, error) {
	return read(ctx, h, req, ofWindows(in.BranchID), func(o *op) (*wire.Stats, error) {
		if err := o.allow(in.BranchID, queue.Clerk); err != nil {
			return nil, err
		}
		g, err := o.glance(in)
		if err != nil {
			return nil, err
		}
		var sum queue.Tally
		today := g.branch.Day(o.nowMs)
		for _, w := range g.windows {
			for serviceType, tally := range w.Tallies[today] {
				if g.covers(serviceType) {
					sum.Finished += tally.Finished
					sum.WaitMs += tally.WaitMs
					sum.ServiceMs += tally.ServiceMs
				}
			}
		}
		mean := func(totalMs int64) int64 { return (totalMs/max(sum.Finished, 1) + 500) / 1000 }
		return &wire.Stats{
			BranchID: in.BranchID, ServiceType: g.service, WaitingCount: g.waiting,
			TodayFinishedCount: sum.Finished, AvgWaitSeconds: mean(sum.WaitMs), AvgServiceSeconds: mean(sum.ServiceMs),
		}, nil
	})
}

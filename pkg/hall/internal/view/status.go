package view

import (
	"context"

	"github.com/usher/usher/pkg/hall/internal/op"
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

func glanceAt(o *op.Op, ref *wire.LineRef) (*glance, error) {
	b, err := o.Branch(ref.BranchID)
	if err != nil {
		return nil, err
	}
	services, err := LinesNamedEver(o, b, ref.ServiceType)
	if err != nil {
		return nil, err
	}
	g := &glance{branch: b, service: queue.Normalize(ref.ServiceType)}
	if g.windows, err = o.StartWindows(b.ID)(); err != nil {
		return nil, err
	}
	for _, service := range services {
		waiting, err := o.Length(b.ID, service.Type)
		if err != nil {
			return nil, err
		}
		g.waiting += waiting + len(g.windows.WaitingFor(service.Type))
	}
	return g, nil
}

func (g *glance) covers(serviceType string) bool { return g.service == "" || g.service == serviceType }

// Status shows a line and the windows that hold its tickets.
func (room Room) Status(ctx context.Context, req *op.Request, in *wire.LineRef) (*wire.Status, error) {
	return op.Read(ctx, room.Core, req, op.OfWindows(in.BranchID), func(o *op.Op) (*wire.Status, error) {
		g, err := glanceAt(o, in)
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
func (room Room) Stats(ctx context.Context, req *op.Request, in *wire.LineRef) (*wire.Stats, error) {
	return op.Read(ctx, room.Core, req, op.OfWindows(in.BranchID), func(o *op.Op) (*wire.Stats, error) {
		if err := o.Allow(queue.OneBranch(in.BranchID), queue.Clerk); err != nil {
			return nil, err
		}
		g, err := glanceAt(o, in)
		if err != nil {
			return nil, err
		}
		var sum queue.Tally
		today := g.branch.Day(o.NowMs)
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

package hall

import (
	"cmp"
	"context"
	"slices"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

const (
	nextOnBoard    = 5
	missedOnBoard  = 10
	recentMissedMs = 30 * 60 * 1000
)

// Board shows all that a display needs.
func (h *Hall) Board(ctx context.Context, req *Request, in *wire.BranchRef) (*wire.Board, error) {
	return read(ctx, h, req, ofBranch(in.BranchID), func(o *op) (*wire.Board, error) { return o.board(in.BranchID) })
}

// board reads its number first, so that it is never older than its number says.
func (o *op) board(branchID int64) (*wire.Board, error) {
	state, err := o.state(branchID)
	if err != nil {
		return nil, err
	}
	b, err := o.branch(branchID)
	if err != nil {
		return nil, err
	}
	recent := store.AsideRange(b.ID, queue.Missed)
	recent.After, recent.Limit = store.Sortable(o.nowMs-recentMissedMs), missedOnBoard
	awaitMissed, awaitWindows := store.StartList[store.Aside](o.Tx, recent), o.startWindows(b.ID)

	board := &wire.Board{
		BranchID: b.ID, Seq: state.Seq, Time: b.Time(o.nowMs), Day: b.Day(o.nowMs), Revision: b.Revision, Announcement: b.Announcement,
		Windows: []wire.Window{}, RecentMissed: []wire.RecentMiss{},
	}
	if board.Services, err = o.boardServices(b); err != nil {
		return nil, err
	}
	windows, err := awaitWindows()
	if err != nil {
		return nil, err
	}
	for _, p := range b.Posts() {
		view := windowView(b, p, windows.Of(p.ID))
		waitedFor := slices.ContainsFunc(board.Services, func(s wire.BoardService) bool {
			return s.WaitingCount > 0 && slices.Contains(view.ServiceTypes, s.ServiceType)
		})
		if b.HasWindow(p.ID) || len(view.Tickets) > 0 || waitedFor {
			board.Windows = append(board.Windows, view)
		}
	}
	board.RecentCalls = recentCalls(b, windows, o.nowMs)
	missed, _, err := awaitMissed()
	for _, row := range missed {
		m := row.Record
		board.RecentMissed = append(board.RecentMissed, wire.RecentMiss{TicketNo: m.TicketNo, ServiceType: m.Service, WindowNo: m.WindowNo, MissTime: b.Time(m.SinceMs)})
	}
	return board, cmp.Or(err, o.Err())
}

// boardServices leaves out a retired service once its line is empty.
func (o *op) boardServices(b *queue.Branch) ([]wire.BoardService, error) {
	var awaitTaking []func() (wire.Taking, error)
	for _, service := range b.Lines() {
		o.Line(b.ID, service.Type).Prefetch()
		awaitTaking = append(awaitTaking, o.startTakingView(b, service))
	}
	services := []wire.BoardService{}
	for i, service := range b.Lines() {
		view := wire.BoardService{Name: service.Name, Next: []string{}}
		l := o.Line(b.ID, service.Type)
		for _, e := range l.NextCallable(nextOnBoard) {
			view.Next = append(view.Next, e.TicketNo)
		}
		if !b.Offers(service.Type) && len(l.Front(1)) == 0 {
			continue
		}
		var err error
		if view.Taking, err = awaitTaking[i](); err != nil {
			return nil, err
		}
		if view.WaitingCount, err = o.length(b.ID, service.Type); err != nil {
			return nil, err
		}
		if view.Forecast, err = o.forecast(b, service.Type, nil, line.Standing{Ahead: view.WaitingCount, Waiting: view.WaitingCount}); err != nil {
			return nil, err
		}
		services = append(services, view)
	}
	return services, nil
}

func windowView(b *queue.Branch, p *queue.Post, w *queue.Window) wire.Window {
	view := wire.Window{
		WindowID: p.ID, WindowNo: p.No, Name: p.Name, Status: w.Status(b, p),
		ServiceTypes: append([]string{}, b.LinesOf(p)...), Slots: p.Slots, Shift: w.Shift,
	}
	for _, held := range w.Held {
		view.TicketNo = &held.TicketNo
		view.Tickets = append(view.Tickets, wire.WindowTicket{
			TicketID: held.TicketID, TicketNo: held.TicketNo, ServiceType: held.Service, Status: held.Status,
			TimeoutTime: b.Time(held.DeadlineMs), OnTheWay: held.OnTheWay,
		})
	}
	return view
}

func recentCalls(b *queue.Branch, windows store.Windows, nowMs int64) []wire.RecentCall {
	type announced struct {
		queue.RecentCall
		at *queue.Post
	}
	var all []announced
	for _, p := range b.Posts() {
		for _, call := range slices.Backward(windows.Of(p.ID).Recent) {
			if call.AnnouncedMs > nowMs-queue.RecentCallsMs {
				all = append(all, announced{call, p})
			}
		}
	}
	slices.SortStableFunc(all, func(x, y announced) int { return cmp.Compare(y.AnnouncedMs, x.AnnouncedMs) })
	calls := []wire.RecentCall{}
	for _, call := range all[:min(len(all), queue.MaxRecentCalls)] {
		calls = append(calls, wire.RecentCall{
			CallID: call.CallID, AnnounceCount: call.Announced, TicketNo: call.TicketNo, ServiceType: call.Service,
			WindowID: call.at.ID, WindowNo: call.at.No, WindowName: call.at.OwnName(), CallTime: b.Time(call.CallMs),
		})
	}
	return calls
}

package hall

import (
	"context"

	"github.com/usher/usher/pkg/wire"
)

// CallNext calls the first ticket of a window's lines, or the ticket named.
func (h *Hall) CallNext(ctx context.Context, req *Request, in *wire.CallNext) (*wire.Ticket, error) {
	return h.desk().CallNext(ctx, req, in)
}

// TakeOverWindow makes the caller a window's clerk, whoever was, and does nothing else.
func (h *Hall) TakeOverWindow(ctx context.Context, req *Request, in *wire.WindowRef) (*wire.Window, error) {
	return h.desk().TakeOverWindow(ctx, req, in)
}

// LeaveWindow frees a window for the next clerk. It changes nothing unless the caller is the window's clerk.
func (h *Hall) LeaveWindow(ctx context.Context, req *Request, in *wire.WindowRef) (*wire.Window, error) {
	return h.desk().LeaveWindow(ctx, req, in)
}

// ListWindows tells staff who is at each window, and since when. The board cannot, since anyone may read it.
func (h *Hall) ListWindows(ctx context.Context, req *Request, in *wire.WindowQuery) (*wire.List[wire.StaffedWindow], error) {
	return h.desk().ListWindows(ctx, req, in)
}

// Recall announces the current call again.
func (h *Hall) Recall(ctx context.Context, req *Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return h.desk().Recall(ctx, req, in)
}

// StartService records that the customer has come.
func (h *Hall) StartService(ctx context.Context, req *Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return h.desk().StartService(ctx, req, in)
}

// Finish is FinishWith for a clerk who has nothing to hand on.
func (h *Hall) Finish(ctx context.Context, req *Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return h.FinishWith(ctx, req, &wire.Finish{WindowAction: *in})
}

// FinishWith ends a stage, and with the last one the visit.
func (h *Hall) FinishWith(ctx context.Context, req *Request, in *wire.Finish) (*wire.Ticket, error) {
	return h.desk().Finish(ctx, req, in)
}

// Miss records that the customer did not come.
func (h *Hall) Miss(ctx context.Context, req *Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return h.desk().Miss(ctx, req, in)
}

// Park sets the current ticket aside.
func (h *Hall) Park(ctx context.Context, req *Request, in *wire.WindowAction) (*wire.Ticket, error) {
	return h.desk().Park(ctx, req, in)
}

// Transfer sends the current ticket to another line.
func (h *Hall) Transfer(ctx context.Context, req *Request, in *wire.Transfer) (*wire.Ticket, error) {
	return h.desk().Transfer(ctx, req, in)
}

// Release frees a stuck window, whoever is working it.
func (h *Hall) Release(ctx context.Context, req *Request, in *wire.Release) (*wire.Ticket, error) {
	return h.desk().Release(ctx, req, in)
}

// OpenWindow lets a window call.
func (h *Hall) OpenWindow(ctx context.Context, req *Request, in *wire.AtWindow) (*wire.Window, error) {
	return h.desk().OpenWindow(ctx, req, in)
}

// CloseWindow is CloseWindowWith without a reason.
func (h *Hall) CloseWindow(ctx context.Context, req *Request, in *wire.AtWindow) (*wire.Window, error) {
	return h.CloseWindowWith(ctx, req, &wire.CloseWindow{AtWindow: *in})
}

// CloseWindowWith stops an empty window from calling.
func (h *Hall) CloseWindowWith(ctx context.Context, req *Request, in *wire.CloseWindow) (*wire.Window, error) {
	return h.desk().CloseWindow(ctx, req, in)
}

// Board shows all that a display needs.
func (h *Hall) Board(ctx context.Context, req *Request, in *wire.BranchRef) (*wire.Board, error) {
	return h.view().Board(ctx, req, in)
}

// Status shows a line and the windows that hold its tickets.
func (h *Hall) Status(ctx context.Context, req *Request, in *wire.LineRef) (*wire.Status, error) {
	return h.view().Status(ctx, req, in)
}

// Stats averages the tickets finished in this business day.
func (h *Hall) Stats(ctx context.Context, req *Request, in *wire.LineRef) (*wire.Stats, error) {
	return h.view().Stats(ctx, req, in)
}

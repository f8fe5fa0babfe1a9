package tickets

import (
	"context"
	"slices"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// unsigned are the steps of which a customer is told only the role of whoever did them.
// Release 1's steps name their actor to everyone, and programs may rely on that.
var unsigned = []queue.EventType{
	queue.EventStageFinished, queue.EventHeld, queue.EventResumed, queue.EventUpdated, queue.EventDelayed, queue.EventTexted,
}

// History lists what happened to a ticket, oldest first.
func (room Room) History(ctx context.Context, req *op.Request, in *wire.HistoryQuery) (*wire.List[wire.Record], error) {
	return op.Read(ctx, room.Core, req, op.OfTicket(in.TicketID), func(o *op.Op) (*wire.List[wire.Record], error) {
		t, b, err := o.OwnTicket(in.TicketID, "")
		if err != nil {
			return nil, err
		}
		return op.Paged(in.Page, func(from string, limit int) ([]store.Row[queue.Event], string, error) {
			return o.Tx.History(in.TicketID, from, limit)
		}, func(e *queue.Event) wire.Record { return recordView(b, t, e, o.Caller.Role.IsStaff()) })
	})
}

func recordView(b *queue.Branch, t *queue.Ticket, e *queue.Event, forStaff bool) wire.Record {
	shown := wire.Record{
		Type: e.Type, Time: b.Time(e.AtMs), Actor: view.Actor(e.Actor),
		Status: e.Status, ServiceType: e.Service, WindowNo: e.WindowNo, Reason: e.Reason, Stage: e.Passed + 1,
	}
	for _, c := range e.Changes {
		visible := forStaff
		if !forStaff {
			c, visible = c.ForCustomer()
		}
		if visible {
			shown.Changes = append(shown.Changes, wire.Change(c))
		}
	}
	if !forStaff {
		if slices.Contains(unsigned, e.Type) {
			shown.Actor = view.Actor(queue.Actor{Role: e.Actor.Role})
		}
		return shown
	}
	shown.Outcome = e.Outcome()
	if e.Ended != nil || e.Type == queue.EventFinished {
		if i := slices.IndexFunc(t.Notes, func(n queue.Note) bool { return n.Stage == shown.Stage }); i >= 0 {
			shown.Note = t.Notes[i].Text
		}
	}
	return shown
}

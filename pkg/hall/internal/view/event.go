package view

import (
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// Event shows a step as displays and webhooks get it, with no personal data.
func Event(b *queue.Branch, e queue.Event) wire.Event {
	shown := wire.Event{
		Step: e.Type, BranchID: b.ID, TicketID: e.TicketID, TicketNo: e.TicketNo, ServiceType: e.Service, Status: e.Status,
		WindowID: e.WindowID, WindowNo: e.WindowNo,
	}
	if e.Call != nil {
		shown.CallID, shown.CallTime, shown.AnnounceCount = e.Call.ID, b.Time(e.Call.CallMs), e.Call.Announced
	}
	return shown
}

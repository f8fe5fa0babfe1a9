package view

import (
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

func routeView(o *op.Op, b *queue.Branch, t *queue.Ticket) wire.TicketRoute {
	shown := wire.TicketRoute{Stage: t.StageNo(), Then: t.ThenServices(), StageTime: b.Time(t.Stage.SinceMs)}
	if t.IsStaged() {
		shown.Route = stops(b, t, o.Caller.Role.IsStaff())
	}
	if !t.Live() {
		return shown
	}
	shown.FellBackFrom, shown.DelaysLeft = t.Stage.FellBackFrom, t.DelaysLeft()
	if id := t.Stage.WindowID; id != 0 {
		shown.ToWindowID, shown.ToWindowNo, shown.ToWindowName, shown.Returning = id, b.WindowNo(id), b.WindowName(id, ""), t.Stage.Returning
	}
	if hold := t.Stage.Hold; hold != nil {
		shown.Hold = &wire.Hold{SinceTime: b.Time(hold.SinceMs), UntilTime: b.Time(hold.UntilMs)}
	}
	return shown
}

func stops(b *queue.Branch, t *queue.Ticket, forStaff bool) (route []wire.RouteStop) {
	add := func(stop wire.RouteStop) {
		stop.Stage = t.StageNo() - len(t.Past) + len(route)
		if stop.WindowID != 0 && stop.WindowNo == "" {
			stop.WindowNo = b.WindowNo(stop.WindowID)
		}
		if !forStaff {
			stop.Outcome = ""
		}
		route = append(route, stop)
	}
	for _, s := range t.ServedStages() {
		add(wire.RouteStop{ServiceType: s.Service, State: "done", WindowID: s.WindowID, WindowNo: s.WindowNo, Outcome: s.Outcome})
	}
	switch {
	case t.AtWindow():
		add(wire.RouteStop{ServiceType: t.Service, State: "now", WindowID: t.Call.WindowID, WindowNo: t.Call.WindowNo})
	case t.Status != queue.Finished:
		add(wire.RouteStop{ServiceType: t.Service, State: "now", WindowID: t.Stage.WindowID})
	}
	for _, stop := range t.Then {
		add(wire.RouteStop{ServiceType: stop.Service, State: "next", WindowID: stop.WindowID})
	}
	return route
}

// forStaff is empty for anyone else.
func forStaff(o *op.Op, b *queue.Branch, t *queue.Ticket) (shown wire.TicketForStaff) {
	if !o.Caller.Role.IsStaff() {
		return shown
	}
	shown = wire.TicketForStaff{
		StaffNote: t.StaffNote, Outcome: t.Stage.Outcome, OutcomeRequired: t.Status != queue.Finished && b.NeedsOutcome(t), TextTime: b.Time(t.TextedMs),
	}
	for _, n := range t.Notes {
		shown.Notes = append(shown.Notes, wire.Note{
			Text: n.Text, Stage: n.Stage, ServiceType: n.Service, WindowNo: n.WindowNo, Time: b.Time(n.AtMs), Actor: Actor(n.By),
		})
	}
	return shown
}

// Rating shows a rating.
func Rating(b *queue.Branch, r *queue.Rating) wire.Rating {
	return wire.Rating{Stars: r.Stars, Comment: r.Comment, Time: b.Time(r.AtMs)}
}

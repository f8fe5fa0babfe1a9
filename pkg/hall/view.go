package hall

import (
	"cmp"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// standing counts the stored line: those ahead of a place, which may be "", and all who wait.
func (o *op) standing(branchID int64, serviceType string, place queue.Place) (line.Standing, error) {
	id := line.ID{BranchID: branchID, Service: serviceType}
	front := o.Line(branchID, serviceType).CountFront(place)
	if front.Whole {
		return line.Standing{Ahead: front.Ahead, Waiting: front.Length}, nil
	}
	if waiting, known := o.lengths[id]; known && (place == "" || front.Ahead < front.Length) {
		return line.Standing{Ahead: front.Ahead, Waiting: waiting}, nil
	}
	state, err := o.state(branchID)
	if err != nil {
		return line.Standing{}, err
	}
	stamp := state.Stamps[serviceType]
	if line.UsesCheckIn(state.Stamps, id) && !line.IsTidy(state.Stamps, id) {
		// Redis may lack the away part.
		stamp = ""
	}
	standing, err := o.hall.order.Standing(o.Tx, id, stamp, place)
	if err == nil {
		o.lengths[id] = standing.Waiting
	}
	return standing, err
}

// view shows a ticket as it will be once this op has committed.
func (o *op) view(b *queue.Branch, t *queue.Ticket) (*wire.Ticket, error) {
	var place queue.Place
	if t.Status == queue.Waiting {
		place = t.Place
	}
	standing, err := o.standing(b.ID, t.Service, place)
	if err != nil {
		return nil, err
	}
	if o.step != nil {
		if was := o.AsRead(t); was != nil && was.Status == queue.Waiting {
			standing.Waiting = max(standing.Waiting-1, 0)
			if was.Place < place {
				standing.Ahead = max(standing.Ahead-1, 0)
			}
		}
		if place != "" {
			standing.Waiting++
		}
	}
	return o.viewAt(b, t, standing)
}

func (o *op) viewAt(b *queue.Branch, t *queue.Ticket, standing line.Standing) (*wire.Ticket, error) {
	view := &wire.Ticket{
		TicketID: t.ID, TicketNo: t.No(), BranchID: t.BranchID, ServiceType: t.Service, Status: t.Status,
		Priority: t.Priority, MissedCount: t.Misses, TakeTime: b.Time(t.TakeMs), Day: t.Day, WaitingCount: standing.Waiting,
		Version: t.Version, Live: t.Live(), CheckedIn: t.CheckedIn, HolderMay: t.HolderMay(), Rules: t.Rules,
		PartySize: t.PartySize, UserID: t.UserID, Remark: t.Remark,
	}
	if call := t.Call; call != nil {
		view.WindowID, view.WindowNo, view.CallID = call.WindowID, call.WindowNo, call.ID
		view.WindowName = b.WindowName(call.WindowID)
		view.CallTime, view.StartTime = b.Time(call.CallMs), b.Time(call.StartMs)
		view.AnnounceCount, view.OnTheWay = call.Announced, call.OnTheWay
	}
	switch t.Status {
	case queue.Calling:
		view.TimeoutTime = b.Time(t.DeadlineMs)
	case queue.Finished:
		view.FinishTime = b.Time(t.StatusMs)
	default:
		view.ExpireTime = b.Time(t.DeadlineMs)
	}
	if t.Confirmed != nil {
		view.ChecklistVersion = t.Confirmed.Version
	}
	if t.Miss != nil {
		view.Miss = missView(b, t)
	}
	if t.Status == queue.Waiting {
		view.Ahead, view.WaitingCount = &standing.Ahead, max(standing.Waiting, standing.Ahead+1)
		absent, err := o.absentAround(b.ID, t.Service, t, standing)
		if err != nil {
			return nil, err
		}
		view.CallableAhead = new(standing.Ahead - absent.Ahead)
		if view.Forecast, err = o.forecast(b, t.Service, t, standing); err != nil {
			return nil, err
		}
	}
	return view, nil
}

func missView(b *queue.Branch, t *queue.Ticket) *wire.Miss {
	reason := "staff"
	if t.Miss.TimedOut {
		reason = "timeout"
	}
	return &wire.Miss{
		Reason: reason, Time: b.Time(t.Miss.AtMs), Actor: actorView(t.Miss.By),
		RequeuesLeft: t.RequeuesLeft(), HeldUntil: b.Time(t.HeldUntilMs()),
	}
}

func actorView(a queue.Actor) wire.Actor {
	return wire.Actor{Actor: cmp.Or(a.KeyID, string(a.Role)), ActorRole: a.Role, ActorName: a.Name, OperatorID: a.OperatorID}
}

// length is how many wait in a line.
func (o *op) length(branchID int64, serviceType string) (int, error) {
	standing, err := o.standing(branchID, serviceType, "")
	return standing.Waiting, err
}

package view

import (
	"cmp"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// absentAround counts those who must still check in, ahead of a waiting ticket and in all,
// as it will be once this attempt has committed. For a nil ticket it counts for a newcomer.
func absentAround(o *op.Op, branchID int64, serviceType string, t *queue.Ticket, standing line.Standing) (line.Standing, error) {
	if t == nil {
		absent, err := o.Absent(branchID, serviceType, "")
		absent.Waiting = min(absent.Waiting, standing.Waiting)
		return line.Standing{Ahead: min(absent.Waiting, standing.Ahead), Waiting: absent.Waiting}, err
	}
	if t.WaitsFor() != 0 {
		return line.Standing{}, nil
	}
	absent, err := o.Absent(branchID, serviceType, t.Place)
	if o.HasSteps() && absent.Ahead > 0 {
		if was := o.Tx.AsRead(t); was != nil && was.InLine() && was.Service == t.Service && was.Absent() && was.Place < t.Place {
			absent.Ahead--
		}
	}
	// The counts are of different moments.
	return line.Standing{Ahead: min(absent.Ahead, standing.Ahead), Waiting: min(absent.Waiting, standing.Waiting)}, err
}

// Ticket shows a ticket as it will be once this op has committed.
func Ticket(o *op.Op, b *queue.Branch, t *queue.Ticket) (*wire.Ticket, error) {
	if t.WaitsFor() != 0 {
		standing, err := StandingAtWindow(o, t)
		if err != nil {
			return nil, err
		}
		return TicketAt(o, b, t, standing)
	}
	var place queue.Place
	if t.Status == queue.Waiting {
		place = t.Place
	}
	standing, err := o.Standing(b.ID, t.Service, place)
	if err != nil {
		return nil, err
	}
	if o.HasSteps() {
		if was := o.Tx.AsRead(t); was != nil && was.InLine() && was.Service == t.Service {
			standing.Waiting = max(standing.Waiting-1, 0)
			if was.Place < place {
				standing.Ahead = max(standing.Ahead-1, 0)
			}
		}
		if place != "" {
			standing.Waiting++
		}
	}
	return TicketAt(o, b, t, standing)
}

// TicketAt is Ticket for a caller that already knows how the ticket stands in its line.
func TicketAt(o *op.Op, b *queue.Branch, t *queue.Ticket, standing line.Standing) (*wire.Ticket, error) {
	view := &wire.Ticket{
		TicketID: t.ID, TicketNo: t.No(), BranchID: t.BranchID, ServiceType: t.Service, Status: t.Status,
		Priority: t.Priority, MissedCount: t.Misses, TakeTime: b.Time(t.TakeMs), Day: t.Day, WaitingCount: standing.Waiting,
		Version: t.Version, Live: t.Live(), CheckedIn: t.CheckedIn, HolderMay: t.HolderMay(o.NowMs), Rules: t.Rules,
		PartySize: t.PartySize, UserID: t.UserID, Remark: t.Remark, Language: string(t.Language),
		Name: t.Name, Phone: t.Phone, ExternalID: t.ExternalID,
		TicketBooking: bookingOfTicket(b, t), TicketRoute: routeView(o, b, t), TicketForStaff: forStaff(o, b, t),
	}
	view.Rules.CheckInSeats = t.CheckInSeats()
	if t.Quoted != [2]int{} {
		view.QuotedWait = minutesView(t.Quoted[0], t.Quoted[1], o.Request.Asks())
	}
	if t.Rating != nil && o.Caller.Role != queue.Clerk {
		view.Rating = new(Rating(b, t.Rating))
	}
	if call := t.Call; call != nil {
		view.WindowID, view.WindowNo, view.CallID = call.WindowID, call.WindowNo, call.ID
		view.WindowName = b.WindowName(call.WindowID, "")
		view.CallTime, view.StartTime = b.Time(call.CallMs), b.Time(call.StartMs)
		view.AnnounceCount, view.OnTheWay = call.Announced, call.OnTheWay
	}
	switch {
	case t.Stage.Hold != nil && t.Stage.Hold.UntilMs != 0, t.IsEarly():
		// Its deadline is the end of the hold, or its booked time.
	case t.Status == queue.Calling:
		view.TimeoutTime = b.Time(t.DeadlineMs)
	case t.Status == queue.Finished:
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
	if t.IsEarly() {
		view.Forecast = waitsForBookedTime(o.Request.Asks())
	} else if t.Status == queue.Waiting {
		view.Ahead, view.WaitingCount = &standing.Ahead, max(standing.Waiting, standing.Ahead+1)
		absent, err := absentAround(o, b.ID, t.Service, t, standing)
		if err != nil {
			return nil, err
		}
		view.CallableAhead = new(standing.Ahead - absent.Ahead)
		if t.WaitsFor() != 0 {
			if *view.CallableAhead, err = CallsBefore(o, b, t, standing); err != nil {
				return nil, err
			}
		}
		if view.Forecast, err = Forecast(o, b, t.Service, t, standing); err != nil {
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
		Reason: reason, Time: b.Time(t.Miss.AtMs), Actor: Actor(t.Miss.By),
		RequeuesLeft: t.RequeuesLeft(), HeldUntil: b.Time(t.HeldUntilMs()),
	}
}

// Actor shows who made a change.
func Actor(a queue.Actor) wire.Actor {
	return wire.Actor{Actor: cmp.Or(a.KeyID, string(a.Role)), ActorRole: a.Role, ActorName: a.Name, OperatorID: a.OperatorID}
}

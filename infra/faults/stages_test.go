package faults

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/wire"
)

// staged is false beside release 1, since a hall uses stages only once its upgrade is over.
func (c *crowd) staged() bool { return c.w.table.releaseOne == 0 }

func (c *crowd) someRoute(a *actor) []string {
	if !c.staged() {
		return nil
	}
	return choose(a, nil, nil, nil, []string{"B"}, []string{"A", "B"})
}

// handOff is a clerk's finish or transfer with a window, a hold or a way back.
func (c *crowd) handOff(a *actor, action wire.WindowAction) {
	h := wire.HandOff{ToWindowID: choose[int64](a, 0, 3, 4), HoldEnd: wire.HoldEnd{HoldSeconds: choose(a, 0, 0, 0, 3)}, Hold: a.IntN(10) == 0}
	if a.IntN(2) == 0 {
		c.acknowledged(try(a, &request{}, (*hall.Hall).FinishWith, wire.Finish{WindowAction: action, HandOff: h}))
		return
	}
	c.acknowledged(try(a, &request{}, (*hall.Hall).Transfer, wire.Transfer{WindowAction: action, ServiceType: choose(a, services...), ComeBack: a.IntN(2) == 0, HandOff: h}))
}

// nurse corrects, holds and resumes tickets, and has some drop back.
func (c *crowd) nurse(a *actor) {
	for a.think(time.Second) {
		t := c.some(a, choose(a, queue.Waiting, queue.Waiting, queue.Parked))
		if t == nil {
			continue
		}
		action := wire.StaffAction{TicketRef: wire.TicketRef{TicketID: t.ID}}
		switch roll := a.IntN(4); {
		case t.Status == queue.Parked:
			c.acknowledged(try(a, &request{}, (*hall.Hall).ResumeTicket, action))
		case roll == 0:
			c.acknowledged(try(a, &request{}, (*hall.Hall).HoldTicket, wire.HoldTicket{StaffAction: action, HoldEnd: wire.HoldEnd{HoldSeconds: 3}}))
		case roll == 1:
			c.acknowledged(try(a, &request{}, (*hall.Hall).Delay, wire.Delay{TicketRef: action.TicketRef, Places: 2}))
		default:
			update := wire.UpdateTicket{StaffAction: action, ServiceType: choose(a, "", "A", "B"), Priority: choose(a, nil, new(1)), Then: c.someRoute(a)}
			c.acknowledged(try(a, &request{}, (*hall.Hall).UpdateTicket, update))
		}
	}
}

// closer keeps closing and opening window 3 while tickets are sent to it, and leaves it closed if it can.
func (c *crowd) closer(a *actor) {
	at := wire.AtWindow{BranchRef: c.ref, WindowID: 3}
	for {
		_, _ = try(a, &request{}, (*hall.Hall).OpenWindow, at)
		goesOn := a.think(5 * time.Second)
		for range 10 {
			if _, err := try(a, &request{}, (*hall.Hall).CloseWindow, at); err == nil || !a.w.sleep(300*time.Millisecond) {
				break
			}
		}
		if !goesOn || !a.think(time.Second) {
			return
		}
	}
}

// checkStage holds one commit to promise 10: a stage ends only with the visit, or with the ticket in its next line.
func (x *witness) checkStage(was, now *queue.Ticket, record *queue.Event, writes []table.Write) {
	listed := slices.ContainsFunc(writes, func(w table.Write) bool {
		inLine := strings.HasSuffix(w.Item.PK, "#LINE#"+now.Service) && w.Item.SK == string(now.Place)
		return !w.Delete && (inLine || strings.HasSuffix(w.Item.PK, "#PARKED"))
	})
	if w := x.windows[now.WaitsFor()]; w != nil {
		listed = w.Lists(now.ID)
	}
	ends := record.Type == queue.EventStageFinished || record.Type == queue.EventTransferred
	switch {
	case record.Type == queue.EventFinished && len(was.Then) > 0:
		x.w.broken(10, "%s was finished with %v still to come", now.No(), was.Then)
	case ends != (now.Passed != was.Passed), ends && (now.Passed != was.Passed+1 || !now.Live() || !listed):
		x.w.broken(10, "%s went from stage %d to %d by %s, and is %s in no line", now.No(), was.StageNo(), now.StageNo(), record.Type, now.Status)
	case record.Type == queue.EventStageFinished && (now.Service != was.Then[0].Service || !slices.Equal(now.Then, was.Then[1:])):
		x.w.broken(10, "%s left its route %v for %s and %v", now.No(), was.Then, now.Service, now.Then)
	}
}

// checkWindowLines wants each window's own line to be just the tickets that wait for it, after every commit.
func (x *witness) checkWindowLines() {
	for _, post := range x.branch.Windows {
		var waiting []*queue.Ticket
		for _, t := range x.order {
			if t.WaitsFor() == post.ID {
				waiting = append(waiting, t.Ticket)
			}
		}
		var listed []queue.Bound
		if w := x.windows[post.ID]; w != nil {
			listed = w.Line
		}
		if want := queue.LineOf(post.ID, waiting); !slices.Equal(listed, want) {
			x.w.broken(10, "window %d lists %v, and %v wait for it", post.ID, listed, want)
		}
	}
}

// passedAtWindow finds a ticket that waits for a window, and that the window should have called before this one.
func (x *witness) passedAtWindow(start time.Duration, called *queue.Ticket, windowID int64) *witnessed {
	for _, t := range x.order {
		if t.WaitsFor() == windowID && t.Stage.Returning == called.Stage.Returning && t.Service == called.Service && t.Place < called.Place && t.settled < start {
			return t
		}
	}
	return nil
}

// inspectWindowLines is for calm weather: nobody waits for a closed window, and each who waits for an open one is told where they stand.
func (c *crowd) inspectWindowLines(places map[int64]int) (promise int, problem string) {
	c.mu.Lock()
	var windows []*queue.Window
	for _, post := range c.branch.Windows {
		if w := c.windows[post.ID]; w != nil && len(w.Line) > 0 {
			windows = append(windows, w)
		}
	}
	c.mu.Unlock()
	for _, w := range windows {
		if w.Closed {
			return 10, fmt.Sprintf("%s still waits for window %d, which is closed", w.Line[0].TicketNo, w.ID)
		}
		for _, returning := range []bool{false, true} {
			for i, e := range w.Peers(returning) {
				t := ask(c.admin, (*hall.Hall).GetTicket, wire.TicketRef{TicketID: e.Place.TicketID()})
				if t == nil || t.Ahead == nil || *t.Ahead != i || *t.CallableAhead < i {
					return 8, fmt.Sprintf("%s is %d in the line of window %d, and is told %+v", e.TicketNo, i, w.ID, t)
				}
				// Its notices count the calls that are expected first, as its phone does.
				places[t.TicketID] = *t.CallableAhead + 1
			}
		}
	}
	return 0, ""
}

// boundTo counts the tickets of a service that wait for one window.
func (x *witness) boundTo(service string) (n int) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, t := range x.order {
		if t.WaitsFor() != 0 && t.Service == service {
			n++
		}
	}
	return n
}

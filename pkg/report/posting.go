package report

import (
	"cmp"
	"slices"

	"github.com/usher/usher/pkg/queue"
)

// maxBusySeconds keeps a ticket that nobody remembered to finish from skewing the staffing table.
const maxBusySeconds = 2 * 60 * 60

// A posting is what a step adds to one cell, under one outcome.
type posting struct {
	cell    Cell
	outcome string
	sums    Sums
}

// parts yields what the posting adds to each roll-up: its window's, if it has one, and the total.
func (p posting) parts(yield func(Cell, Part) bool) {
	if p.cell.IsTotal() {
		yield(p.cell, Part{Sums: p.sums, Unplaced: p.sums})
	} else if yield(p.cell, Part{Sums: p.sums}) {
		yield(p.cell.total(), Part{Sums: p.sums})
	}
}

// ticketPostings take a ticket out of where it stood before a step, and put it where it stands after.
// Over all of its events everything cancels, but where it stands last and what windows did for it.
func ticketPostings(e *queue.Event) []posting {
	if e.Rated != nil {
		return ratingPostings(e, e.Rated.Stages[len(e.Rated.Stages)-1:])
	}
	postings, after := workPostings(e, ""), posting{cell: cellAfter(e), sums: standing(e)}
	if e.Status == queue.Finished {
		after.outcome, after.sums = e.Outcome(), finished(e, wholeVisit(e))
	}
	switch {
	case e.From == "":
		return append(postings, after)
	case staysMissed(e), isOpen(e.From) && isOpen(e.Status) && cellBefore(e) == after.cell, e.From == queue.Missed && e.Status == queue.Missed:
		return postings
	}
	return append(postings, leaving(e), after)
}

// stagePostings are the same for stages: one that ends stays at its window as finished, and the next is issued.
func stagePostings(e *queue.Event) []posting {
	switch {
	case e.Rated != nil:
		return ratingPostings(e, e.Rated.Stages)
	case e.Ended == nil:
		return ticketPostings(e)
	}
	postings := append(workPostings(e, e.Outcome()), leaving(e), posting{windowCell(e), e.Outcome(), finished(e, *e.Ended)})
	if e.Status != queue.Finished {
		postings = append(postings, posting{cell: cellAfter(e), sums: standing(e)})
	}
	return postings
}

// ratingPostings count a rating once in each cell, under its last stage there.
func ratingPostings(e *queue.Event, stages []queue.Served) (postings []posting) {
	for _, s := range slices.Backward(stages) {
		cell := Cell{e.Day, e.Hour, s.Service, s.WindowID, s.OperatorID}
		if !slices.ContainsFunc(postings, func(p posting) bool { return p.cell == cell }) {
			postings = append(postings, posting{cell, s.Outcome, Sums{Counts: Counts{Ratings: 1, Stars: int64(e.Rated.Stars)}}})
		}
	}
	return postings
}

func leaving(e *queue.Event) posting {
	p := posting{cell: cellBefore(e), sums: Sums{Counts: Counts{Issued: -1}}}
	if e.From == queue.Missed {
		p.sums.Missed = -1
	}
	return p
}

func atWindow(status queue.Status) bool { return status == queue.Calling || status == queue.Serving }

func isOpen(status queue.Status) bool {
	return status == queue.Waiting || status == queue.Parked || atWindow(status)
}

// staysMissed is the tidying away of a ticket that never came back. Only its customer's own word makes that a cancellation.
func staysMissed(e *queue.Event) bool {
	return e.From == queue.Missed && (e.Status == queue.Expired || (e.Status == queue.Cancelled && e.Actor.Role.IsStaff()))
}

func cellBefore(e *queue.Event) Cell {
	cell := Cell{Day: e.Day, Hour: e.Hour, Service: cmp.Or(e.FromService, e.Service)}
	if e.Unanswered != nil {
		cell.WindowID, cell.OperatorID = e.Unanswered.WindowID, e.Unanswered.OperatorID
	}
	return cell
}

func cellAfter(e *queue.Event) Cell {
	if e.Call != nil && !isOpen(e.Status) {
		return windowCell(e)
	}
	return Cell{Day: e.Day, Hour: e.Hour, Service: e.Service}
}

// windowCell is that of the step's call.
func windowCell(e *queue.Event) Cell {
	return Cell{e.Day, e.Hour, cellBefore(e).Service, e.Call.WindowID, e.Call.OperatorID}
}

// standing is a ticket that the step leaves unfinished.
func standing(e *queue.Event) Sums {
	s := Sums{Counts: Counts{Issued: 1}}
	switch e.Status {
	case queue.Missed:
		s.Missed = 1
	case queue.Cancelled:
		s.Cancelled = 1
	case queue.Expired:
		s.Expired = 1
	}
	return s
}

// wholeVisit has the times of a finished ticket. They come from different clocks, and so can run backwards.
func wholeVisit(e *queue.Event) queue.Ending {
	return queue.Ending{
		WaitMs: max(e.Call.CallMs-e.WaitsFromMs(), 0), HandleMs: max(e.AtMs-e.Call.CallMs, 0), ServiceMs: max(e.AtMs-max(e.Call.StartMs, e.Call.CallMs), 0),
	}
}

func finished(e *queue.Event, times queue.Ending) Sums {
	s := Sums{Counts: Counts{Issued: 1, Finished: 1, WaitMs: times.WaitMs, ServiceMs: times.ServiceMs, HandleMs: times.HandleMs}, Waits: oneWait(times.WaitMs)}
	if s.WaitMs <= int64(e.TargetSeconds)*1000 {
		s.WithinTarget = 1
	}
	return s
}

// workPostings have what a window did in the call that a step ends; nothing if it ends none.
func workPostings(e *queue.Event, outcome string) []posting {
	if e.Call == nil || atWindow(e.Status) {
		return nil
	}
	busy := func(untilMs int64) int64 { return min(wholeSeconds(max(untilMs-e.Call.CallMs, 0)), maxBusySeconds) }
	var counted int64
	if e.Unanswered != nil {
		// A late finish: the timeout has counted the call's beginning.
		counted = busy(e.Unanswered.MissMs)
	}
	whole := busy(e.AtMs)
	work := Counts{BusySeconds: whole - counted, BusySquares: whole*whole - counted*counted}
	if e.Type == queue.EventTransferred || e.Type == queue.EventStageFinished {
		work.Transferred = 1
	}
	if work == (Counts{}) {
		return nil
	}
	return []posting{{windowCell(e), outcome, Sums{Counts: work}}}
}

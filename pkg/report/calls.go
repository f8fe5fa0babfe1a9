package report

import "github.com/usher/usher/pkg/queue"

// Call is the record of one call, recalls included.
type Call struct {
	queue.Call
	// Service is the line it called from.
	Service string
	Status  string
	// Outcome and EndMs are set once it has ended.
	Outcome string
	EndMs   int64
	// Stage counts from 1, and StageOutcome is the service's outcome with which the call ended it.
	Stage        int
	StageOutcome string
}

// endings has the status and the outcome that each step which ends a call leaves it with.
var endings = map[queue.EventType]struct{ status, outcome string }{
	queue.EventFinished:      {"FINISHED", "finished"},
	queue.EventStageFinished: {"FINISHED", "finished"},
	queue.EventTransferred:   {"FINISHED", "transferred"},
	queue.EventParked:        {"FINISHED", "parked"},
	queue.EventMissed:        {"MISSED", "missed"},
	queue.EventTimedOut:      {"MISSED", "timedOut"},
	queue.EventCancelled:     {"CANCELLED", "cancelled"},
	queue.EventReleased:      {"CANCELLED", "released"},
}

// CallsOf reads a ticket's calls from its history, oldest first.
func CallsOf(history []*queue.Event) []Call {
	var calls []Call
	for _, e := range history {
		if e.Call == nil {
			continue
		}
		if len(calls) == 0 || calls[len(calls)-1].ID != e.Call.ID {
			calls = append(calls, Call{Service: cellBefore(e).Service, Stage: e.Passed + 1})
		}
		call := &calls[len(calls)-1]
		call.Call, call.Status = *e.Call, "CALLING"
		if ending, ends := endings[e.Type]; ends {
			call.Status, call.Outcome, call.EndMs = ending.status, ending.outcome, e.AtMs
			call.StageOutcome = e.Outcome()
		} else if e.Status == queue.Serving {
			call.Status = "ARRIVED"
		}
	}
	return calls
}

// WaitSeconds runs from a take, or a booked time, to the call.
func (c Call) WaitSeconds(fromMs int64) int64 { return wholeSeconds(max(c.CallMs-fromMs, 0)) }

// HandleSeconds runs from the call to its end, and is 0 until then.
func (c Call) HandleSeconds() int64 { return wholeSeconds(max(c.EndMs-c.CallMs, 0)) }

// IsWhole reports whether a history runs from the take without a gap.
func IsWhole(history []*queue.Event) bool {
	var status queue.Status
	for _, e := range history {
		if e.From != status {
			return false
		}
		status = e.Status
	}
	return len(history) > 0
}

package queue

import (
	"cmp"
	"slices"
)

const (
	// MaxStops bounds the stages that a ticket has still to go through.
	MaxStops = 20
	// maxPastStages is how many ended stages a ticket remembers. Its history has them all.
	maxPastStages = 20
)

// Route is a visit's way through the hall. It is empty for a visit of one stage.
type Route struct {
	// Passed counts the stages that have ended, and Past has the latest of them, oldest first.
	Passed int      `json:"passed,omitempty"`
	Past   []Served `json:"past,omitempty"`
	// Then are the stages still to come.
	Then []Stop `json:"then,omitempty"`
}

// Stop is a stage still to come.
type Stop struct {
	Service string `json:"service"`
	// WindowID is set where the ticket comes back to a window that has seen it.
	WindowID int64 `json:"windowId,omitempty"`
}

// Served is a stage that has ended.
type Served struct {
	Service    string `json:"service"`
	WindowID   int64  `json:"windowId"`
	WindowNo   string `json:"windowNo"`
	OperatorID string `json:"operatorId,omitempty"`
	Outcome    string `json:"outcome,omitempty"`
}

// Stage is a ticket's stay in its present line. It starts afresh with each stage, and is empty for most first ones.
type Stage struct {
	// SinceMs is when it began; 0 for the first, which began with the take.
	SinceMs int64 `json:"sinceMs,omitempty"`
	// AwayMs is how long it had been out of the line when it was last called or came back: missed, parked or held.
	AwayMs int64 `json:"awayMs,omitempty"`
	// ServiceMs and HandleMs are of its calls that ended in parking.
	ServiceMs int64 `json:"serviceMs,omitempty"`
	HandleMs  int64 `json:"handleMs,omitempty"`
	// EarlierMisses is the part of the ticket's misses that earlier stages had.
	EarlierMisses int `json:"earlierMisses,omitempty"`
	Delays        int `json:"delays,omitempty"`

	// NeedsOutcome is its service's requireOutcome, as that was when the stage began.
	NeedsOutcome bool `json:"needsOutcome,omitempty"`
	// NeedsClerk is set where the ticket's checkInSeats was meant for an earlier stage, and so does not end this one.
	NeedsClerk bool `json:"needsClerk,omitempty"`
	// Outcome is that of a finished ticket's last stage.
	Outcome string `json:"outcome,omitempty"`

	// WindowID is the window that it is bound to, and Returning is set if that window asked for it back.
	WindowID  int64 `json:"windowId,omitempty"`
	Returning bool  `json:"returning,omitempty"`
	// FellBackFrom is the number of the window that it was bound to until that could no longer take it.
	FellBackFrom string `json:"fellBackFrom,omitempty"`
	// Hold is set while it is PARKED without having been called.
	Hold *Hold `json:"hold,omitempty"`

	// Reshuffles counts the changes of its place that its subscribers must hear of afresh.
	Reshuffles int `json:"reshuffles,omitempty"`
	// News is what brought it to where it waits, if that is worth a notice of its own.
	News News `json:"news,omitempty"`
}

// News is why a ticket waits where it does.
type News string

// The news that a waiting ticket can have.
const (
	NewsNextStage News = "stage"
	NewsFellBack  News = "fellBack"
)

// Hold keeps a stage out of its line.
type Hold struct {
	SinceMs int64 `json:"sinceMs"`
	// UntilMs of 0 is until staff release it.
	UntilMs int64 `json:"untilMs,omitempty"`
}

// StageNo counts from 1.
func (t *Ticket) StageNo() int { return t.Passed + 1 }

// StageMs is when the present stage began, which for a booked one is no sooner than its time.
func (t *Ticket) StageMs() int64 { return cmp.Or(t.Stage.SinceMs, t.waitsFromMs()) }

// IsStaged reports whether the visit has more than one stage, so far as is known.
func (t *Ticket) IsStaged() bool { return t.Passed > 0 || len(t.Then) > 0 }

// ThenServices names the services of the stages to come.
func (t *Ticket) ThenServices() []string {
	services := make([]string, len(t.Then))
	for i, stop := range t.Then {
		services[i] = stop.Service
	}
	return services
}

// ServedStages are the stages that it remembers having ended, a finished ticket's last included.
func (t *Ticket) ServedStages() []Served {
	if t.Status != Finished {
		return t.Past
	}
	return append(slices.Clip(t.Past), t.served(t.Stage.Outcome))
}

func (t *Ticket) served(outcome string) Served {
	return Served{Service: t.Service, WindowID: t.Call.WindowID, WindowNo: t.Call.WindowNo, OperatorID: t.Call.OperatorID, Outcome: outcome}
}

// InLine reports whether the ticket waits in its service's line, rather than for one window or not at all.
func (t *Ticket) InLine() bool { return t.Status == Waiting && t.Stage.WindowID == 0 }

// WaitsFor is the window in whose own line the ticket waits, or 0.
func (t *Ticket) WaitsFor() int64 {
	if t.Status != Waiting {
		return 0
	}
	return t.Stage.WindowID
}

// leftLineMs is when a ticket that is not waiting last was.
func (t *Ticket) leftLineMs() int64 {
	if t.Stage.Hold != nil {
		return t.Stage.Hold.SinceMs
	}
	return t.Call.CallMs
}

// CheckInSeats reports whether checking in to a call ends the present stage.
func (t *Ticket) CheckInSeats() bool { return t.Rules.CheckInSeats && !t.Stage.NeedsClerk }

// setThen replaces what remains. A stage that comes back to a window stays one, if its service is still listed.
func (t *Ticket) setThen(services []string) {
	was := slices.Clone(t.Then)
	t.Then = nil
	for _, service := range services {
		stop := Stop{Service: service}
		if i := slices.IndexFunc(was, func(s Stop) bool { return s.Service == service }); i >= 0 {
			stop = was[i]
			was = slices.Delete(was, i, i+1)
		}
		t.Then = append(t.Then, stop)
	}
}

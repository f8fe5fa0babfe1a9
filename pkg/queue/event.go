package queue

// EventType names a step of the state machine.
type EventType string

// The steps.
const (
	EventTaken         EventType = "QUEUE_TAKEN"
	EventCalled        EventType = "QUEUE_CALL"
	EventRecalled      EventType = "QUEUE_RECALL"
	EventServing       EventType = "QUEUE_SERVING"
	EventFinished      EventType = "QUEUE_FINISHED"
	EventMissed        EventType = "QUEUE_MISSED"
	EventTimedOut      EventType = "QUEUE_TIMEOUT_MISSED"
	EventRequeued      EventType = "QUEUE_REQUEUE"
	EventCancelled     EventType = "QUEUE_CANCELLED"
	EventTransferred   EventType = "QUEUE_TRANSFERRED"
	EventMoved         EventType = "QUEUE_MOVED"
	EventParked        EventType = "QUEUE_PARKED"
	EventExpired       EventType = "QUEUE_EXPIRED"
	EventCheckedIn     EventType = "QUEUE_CHECKED_IN"
	EventReleased      EventType = "QUEUE_RELEASED"
	EventWindowChanged EventType = "WINDOW_CHANGED"
	EventBranchChanged EventType = "BRANCH_CHANGED"
)

// Actor is who made a change.
type Actor struct {
	Role       Role   `json:"role"`
	KeyID      string `json:"keyId,omitempty"`
	Name       string `json:"name,omitempty"`
	OperatorID string `json:"operatorId,omitempty"`
}

// Event records one step. It is both the history record and what the dispatcher gets.
// Only Reason, where staff may write about a customer, and a customer's Actor say anything of who that is.
type Event struct {
	Type   EventType `json:"type"`
	AtMs   int64     `json:"atMs"`
	Actor  Actor     `json:"actor"`
	Reason string    `json:"reason,omitempty" personal:"true"`

	// WindowID and WindowNo are set for WINDOW_CHANGED and wherever Call is.
	WindowID int64  `json:"windowId,omitempty"`
	WindowNo string `json:"windowNo,omitempty"`

	// The ticket after the step.
	TicketID int64  `json:"ticketId,omitempty"`
	Version  int64  `json:"version,omitempty"`
	TicketNo string `json:"ticketNo,omitempty"`
	Service  string `json:"service,omitempty"`
	Status   Status `json:"status,omitempty"`
	Live     bool   `json:"live,omitempty"`
	Day      string `json:"day,omitempty"`
	TakeMs   int64  `json:"takeMs,omitempty"`
	Priority int    `json:"priority,omitempty"`

	// From is the status before the step, and FromService the line before a transfer.
	From        Status `json:"from,omitempty"`
	FromService string `json:"fromService,omitempty"`
	// Call is the call that the step began, advanced or ended.
	Call *Call `json:"call,omitempty"`
	// Shifted is the first place of Service's line that the step changed, or "" if it changed none.
	Shifted Place `json:"shifted,omitempty"`
	// NeedsCheckIn is set for a ticket that was taken with requireCheckIn. Release 1 never sets it.
	NeedsCheckIn bool `json:"needsCheckIn,omitempty"`

	// Hour is the local hour of the take.
	Hour int `json:"hour,omitempty"`
	// TargetSeconds is the branch's target wait, on a finish.
	TargetSeconds int `json:"targetSeconds,omitempty"`
	// Unanswered is the missed call, on a step from MISSED.
	Unanswered *Unanswered `json:"unanswered,omitempty"`
}

// Unanswered is a call that was missed.
type Unanswered struct {
	WindowID   int64  `json:"windowId"`
	OperatorID string `json:"operatorId,omitempty"`
	MissMs     int64  `json:"missMs"`
}

// Complete adds what reports need to count the step by itself, whenever it reaches them and whatever the settings are by then.
func (e *Event) Complete(b *Branch, t *Ticket) {
	e.Hour = t.Hour
	if e.Type == EventFinished {
		e.TargetSeconds = b.TargetWaitSeconds
	}
}

// unanswered is the call that a ticket has missed, or nil unless it is MISSED.
func (t *Ticket) unanswered() *Unanswered {
	if t.Status != Missed {
		return nil
	}
	return &Unanswered{WindowID: t.Call.WindowID, OperatorID: t.Call.OperatorID, MissMs: t.Miss.AtMs}
}

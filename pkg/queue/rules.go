package queue

import (
	"cmp"
	"time"
)

// RuleSettings are rules as written: an absent one is inherited.
type RuleSettings struct {
	PriorityStepSeconds     *int   `json:"priorityStepSeconds,omitempty" minimum:"0" maximum:"86400" doc:"The head start for each level of priority."`
	CallTimeoutSeconds      *int   `json:"callTimeoutSeconds,omitempty" minimum:"0" maximum:"86400" doc:"An unanswered call ends after this; 0 is never."`
	CallsBeforeMiss         *int   `json:"callsBeforeMiss,omitempty" minimum:"1" maximum:"10" doc:"Calls made, each with its own timeout, before a ticket is missed."`
	Requeue                 string `json:"requeue,omitempty" enum:"tail,hold,after,never" doc:"Where a missed ticket comes back: at the tail, where it was held, after a few others, or never."`
	RequeuePenaltySeconds   *int   `json:"requeuePenaltySeconds,omitempty" minimum:"0" maximum:"86400" doc:"For tail: the setback for each miss so far."`
	GraceSeconds            *int   `json:"graceSeconds,omitempty" minimum:"0" maximum:"86400" doc:"For hold: how long the place is held."`
	RequeueAfter            *int   `json:"requeueAfter,omitempty" minimum:"0" maximum:"100" doc:"For after: how many tickets go first."`
	MaxRequeues             *int   `json:"maxRequeues,omitempty" minimum:"0" maximum:"100" doc:"How often a ticket may come back."`
	MaxLivePerUser          *int   `json:"maxLivePerUser,omitempty" minimum:"0" maximum:"100" doc:"Live tickets one customer may hold for a service; 0 is any number."`
	RequireCheckIn          *bool  `json:"requireCheckIn,omitempty" doc:"A remote ticket keeps its place but is not called until checked in."`
	CheckInOnSite           *bool  `json:"checkInOnSite,omitempty" doc:"Checking in or coming back by phone needs the code shown at the kiosk."`
	CheckInSeats            *bool  `json:"checkInSeats,omitempty" doc:"A called guest's own check-in seats the party and finishes the ticket."`
	ExpireAfterSeconds      *int   `json:"expireAfterSeconds,omitempty" minimum:"1" maximum:"604800" doc:"A ticket left waiting, missed or parked this long expires."`
	PeakLineLength          *int   `json:"peakLineLength,omitempty" minimum:"0" maximum:"100000" doc:"A ticket that makes the line longer than this gets tail in place of hold or after; 0 is never."`
	PeakHours               []Span `json:"peakHours,omitzero" maxItems:"20" doc:"A ticket taken in these hours gets tail in place of hold or after."`
	AnonymousTakesPerMinute *int   `json:"anonymousTakesPerMinute,omitempty" minimum:"1" maximum:"100000" doc:"Takes without a key from one network address."`
	MaxAnonymousLive        *int   `json:"maxAnonymousLive,omitempty" minimum:"1" maximum:"1000" doc:"Tickets of one line, waiting or at a window, that were taken without a key. Unless it is set, one network address may hold a fifth of them."`
	RequireOutcome          *bool  `json:"requireOutcome,omitempty" doc:"A clerk must pick one of the service's outcomes to finish its stage."`
	MaxDelays               *int   `json:"maxDelays,omitempty" minimum:"0" maximum:"20" doc:"How often in each stage a holder may let others go first."`
	AskRating               *bool  `json:"askRating,omitempty" doc:"The holder may rate the visit, and the phone asks for that."`
	AskName                 string `json:"askName,omitempty" enum:"off,optional,required" doc:"Whether the kiosk, the phone and the desk ask for a name. Staff may always leave it out."`
	AskPhone                string `json:"askPhone,omitempty" enum:"off,optional,required" doc:"The same for a phone number."`
}

// The requeue modes.
const (
	RequeueTail  = "tail"
	RequeueHold  = "hold"
	RequeueAfter = "after"
	RequeueNever = "never"
)

// Values of askName and askPhone.
const (
	AskOff      = "off"
	AskRequired = "required"
)

// Rules are those a ticket is taken with, and keeps.
type Rules struct {
	CallTimeoutSeconds    int    `json:"callTimeoutSeconds"`
	CallsBeforeMiss       int    `json:"callsBeforeMiss"`
	Requeue               string `json:"requeue" enum:"tail,hold,after,never"`
	RequeuePenaltySeconds int    `json:"requeuePenaltySeconds"`
	GraceSeconds          int    `json:"graceSeconds"`
	RequeueAfter          int    `json:"requeueAfter"`
	MaxRequeues           int    `json:"maxRequeues"`
	ExpireAfterSeconds    int    `json:"expireAfterSeconds"`
	RequireCheckIn        bool   `json:"requireCheckIn,omitempty"`
	CheckInOnSite         bool   `json:"checkInOnSite,omitempty"`
	CheckInSeats          bool   `json:"checkInSeats,omitempty"`
	MaxDelays             int    `json:"maxDelays,omitempty"`
	AskRating             bool   `json:"askRating,omitempty"`
}

// TakeRules are all the rules of a service: a ticket's, and those that matter only as a ticket or a stage begins.
type TakeRules struct {
	Rules
	PriorityStepSeconds     int
	MaxLivePerUser          int
	PeakLineLength          int
	PeakHours               []Span
	AnonymousTakesPerMinute int
	MaxAnonymousLive        int
	// MaxLivePerAddress is the part of MaxAnonymousLive that one network address may hold.
	MaxLivePerAddress int
	RequireOutcome    bool
	AskName, AskPhone string
}

// RulesOf lays a service's settings over the branch's, and those over the defaults.
func (d *Description) RulesOf(service *Service) TakeRules {
	s, b, usual := &service.Rules, &d.Rules, DefaultRules()
	peakHours := s.PeakHours
	if peakHours == nil {
		peakHours = b.PeakHours
	}
	return TakeRules{
		Rules: Rules{
			CallTimeoutSeconds:    *cmp.Or(s.CallTimeoutSeconds, b.CallTimeoutSeconds, usual.CallTimeoutSeconds),
			CallsBeforeMiss:       *cmp.Or(s.CallsBeforeMiss, b.CallsBeforeMiss, usual.CallsBeforeMiss),
			Requeue:               cmp.Or(s.Requeue, b.Requeue, usual.Requeue),
			RequeuePenaltySeconds: *cmp.Or(s.RequeuePenaltySeconds, b.RequeuePenaltySeconds, usual.RequeuePenaltySeconds),
			GraceSeconds:          *cmp.Or(s.GraceSeconds, b.GraceSeconds, usual.GraceSeconds),
			RequeueAfter:          *cmp.Or(s.RequeueAfter, b.RequeueAfter, usual.RequeueAfter),
			MaxRequeues:           *cmp.Or(s.MaxRequeues, b.MaxRequeues, usual.MaxRequeues),
			ExpireAfterSeconds:    *cmp.Or(s.ExpireAfterSeconds, b.ExpireAfterSeconds, usual.ExpireAfterSeconds),
			RequireCheckIn:        *cmp.Or(s.RequireCheckIn, b.RequireCheckIn, usual.RequireCheckIn),
			CheckInOnSite:         *cmp.Or(s.CheckInOnSite, b.CheckInOnSite, usual.CheckInOnSite),
			CheckInSeats:          *cmp.Or(s.CheckInSeats, b.CheckInSeats, usual.CheckInSeats),
			MaxDelays:             *cmp.Or(s.MaxDelays, b.MaxDelays, usual.MaxDelays),
			AskRating:             *cmp.Or(s.AskRating, b.AskRating, usual.AskRating),
		},
		RequireOutcome:          *cmp.Or(s.RequireOutcome, b.RequireOutcome, usual.RequireOutcome),
		AskName:                 cmp.Or(s.AskName, b.AskName, usual.AskName),
		AskPhone:                cmp.Or(s.AskPhone, b.AskPhone, usual.AskPhone),
		PriorityStepSeconds:     *cmp.Or(s.PriorityStepSeconds, b.PriorityStepSeconds, usual.PriorityStepSeconds),
		MaxLivePerUser:          *cmp.Or(s.MaxLivePerUser, b.MaxLivePerUser, usual.MaxLivePerUser),
		PeakLineLength:          *cmp.Or(s.PeakLineLength, b.PeakLineLength, usual.PeakLineLength),
		PeakHours:               peakHours,
		AnonymousTakesPerMinute: *cmp.Or(s.AnonymousTakesPerMinute, b.AnonymousTakesPerMinute, usual.AnonymousTakesPerMinute),
		MaxAnonymousLive:        *cmp.Or(s.MaxAnonymousLive, b.MaxAnonymousLive, usual.MaxAnonymousLive),
		// A hall that sets the limit itself may have all its guests behind one address.
		MaxLivePerAddress: *cmp.Or(s.MaxAnonymousLive, b.MaxAnonymousLive, new(*usual.MaxAnonymousLive/addressesToFill)),
	}
}

// forTicket applies peak relief for a ticket that makes its line lineLength long.
func (r TakeRules) forTicket(local time.Time, lineLength int) Rules {
	rules := r.Rules
	peak := (r.PeakLineLength > 0 && lineLength > r.PeakLineLength) || anyCovers(r.PeakHours, local)
	if peak && rules.Requeue != RequeueNever {
		rules.Requeue = RequeueTail
	}
	return rules
}

func ms(seconds int) int64 { return int64(seconds) * 1000 }

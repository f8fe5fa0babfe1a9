package queue

// Each default is stated here alone. The OpenAPI document, the Go client and the pages get theirs from the Defaults methods.

const (
	defaultTargetWaitSeconds = 600
	defaultRetentionDays     = 30
	defaultServiceSeconds    = 300
	defaultSlots             = 1
	// addressesToFill is how many network addresses it takes to use up the default MaxAnonymousLive.
	addressesToFill = 5
)

// DefaultRules apply where neither a service nor its branch sets a rule.
func DefaultRules() RuleSettings {
	return RuleSettings{
		PriorityStepSeconds:     new(600),
		CallTimeoutSeconds:      new(180),
		CallsBeforeMiss:         new(1),
		Requeue:                 RequeueTail,
		RequeuePenaltySeconds:   new(60),
		GraceSeconds:            new(600),
		RequeueAfter:            new(3),
		MaxRequeues:             new(3),
		MaxLivePerUser:          new(1),
		RequireCheckIn:          new(false),
		CheckInOnSite:           new(false),
		CheckInSeats:            new(false),
		ExpireAfterSeconds:      new(43200),
		PeakLineLength:          new(0),
		AnonymousTakesPerMinute: new(60),
		MaxAnonymousLive:        new(500),
		RequireOutcome:          new(false),
		MaxDelays:               new(0),
		AskRating:               new(false),
		AskName:                 AskOff,
		AskPhone:                AskOff,
	}
}

func defaultBooking() BookingSettings {
	return BookingSettings{
		MinNoticeMinutes: new(60), DaysAhead: new(30), EarlyMinutes: new(30), LateMinutes: new(10), HeadStartSeconds: new(3600),
		RemindBeforeMinutes: []int{1440, 60}, MaxPerCustomer: new(10),
	}
}

// Defaults is DefaultRules.
func (RuleSettings) Defaults() any { return DefaultRules() }

// Defaults has the numbers that Validate fills in.
func (Description) Defaults() any {
	return Description{TargetWaitSeconds: defaultTargetWaitSeconds, RetentionDays: defaultRetentionDays}
}

// Defaults has the numbers that Validate fills in.
func (Service) Defaults() any { return Service{ServiceSeconds: defaultServiceSeconds} }

// Defaults has the numbers that Validate fills in.
func (Post) Defaults() any { return Post{Slots: defaultSlots} }

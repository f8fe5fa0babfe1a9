package queue

import (
	"cmp"
	"slices"

	"github.com/usher/usher/pkg/refusal"
)

// Values of a transfer's place.
const (
	ToOriginal = "original"
	ToFront    = "front"
	ToTail     = "tail"
)

// HandOff is what a clerk says in ending a stage. All of it is optional.
type HandOff struct {
	Outcome string
	Note    string
	// Then replaces the stages to come, unless it is nil.
	Then []string

	// The rest is for the stage that opens.
	Priority   *int
	ToWindowID int64
	Hold       *Hold
	// Place and ComeBack are a transfer's.
	Place    string
	ComeBack bool
}

// Finish is FinishWith for a guest whose own check-in seats them, and who so has no outcome to give.
func (s *Step) Finish(t *Ticket, w *Window) error { return s.finish(t, w, HandOff{}) }

// FinishWith ends a stage. The visit ends with it, unless its route lists more: then it joins the next line.
func (s *Step) FinishWith(t *Ticket, w *Window, h HandOff) error {
	if !slices.Contains(from[EventFinished], t.Status) {
		return wrongState(t)
	}
	if err := s.takeDown(t, &h); err != nil {
		return err
	}
	if h.Outcome == "" && s.Branch.NeedsOutcome(t) {
		return refusal.New(400, "OUTCOME_REQUIRED", "setup.outcomeRequired", "ticketNo", t.No()).In("outcome")
	}
	return s.finish(t, w, h)
}

func (s *Step) finish(t *Ticket, w *Window, h HandOff) error {
	// A service is forgotten two days after it was removed. Until then its line is still called from.
	for ; len(t.Then) > 0; t.Then = t.Then[1:] {
		if to, err := s.Branch.Service(t.Then[0].Service); err == nil {
			next := t.Then[0]
			t.Then = t.Then[1:]
			return s.handOn(EventStageFinished, t, w, opening{HandOff: h, to: to, stop: next})
		}
	}
	if h.ToWindowID != 0 || h.Hold != nil {
		return refusal.Conflict("NO_NEXT_STAGE", "setup.noNextStage", "ticketNo", t.No())
	}
	ending := s.ending(t, h.Outcome)
	err := s.advance(EventFinished, t, w, Finished, func() error {
		t.Stage.Outcome = h.Outcome
		w.tally(t, s.Branch.Day(s.NowMs), s.NowMs)
		return nil
	})
	// The event of a plain visit already says all that its ending would.
	if err == nil && (t.Passed > 0 || t.Stage.AwayMs > 0 || h.Outcome != "") {
		s.lastEvent().Ended = ending
	}
	return err
}

// Transfer ends a stage and opens one that the route need not have listed. line is that of the service to.
func (s *Step) Transfer(t *Ticket, w *Window, to *Service, line Line, h HandOff) error {
	switch {
	case !s.Branch.Offers(to.Type):
		return retiredService(to)
	case !slices.Contains(from[EventTransferred], t.Status):
		return wrongState(t)
	}
	next := Stop{Service: to.Type}
	// A clerk who sends the ticket where it was going anyway has not added a stage.
	if len(t.Then) > 0 && t.Then[0].Service == to.Type {
		next, t.Then = t.Then[0], t.Then[1:]
	}
	if err := s.takeDown(t, &h); err != nil {
		return err
	}
	if h.ComeBack {
		t.Then = slices.Concat([]Stop{{Service: t.Service, WindowID: w.ID}}, t.Then)
	}
	if len(t.Then) > MaxStops {
		return refusal.Invalid("comeBack", "setup.tooManyStops", "count", MaxStops)
	}
	return s.handOn(EventTransferred, t, w, opening{HandOff: h, to: to, stop: next, line: line})
}

// takeDown checks the part of a hand-off that concerns the stage which ends, and writes it to the ticket.
func (s *Step) takeDown(t *Ticket, h *HandOff) (err error) {
	if h.Outcome, err = s.Branch.outcomeID(t.Service, h.Outcome); err != nil {
		return err
	}
	return cmp.Or(s.Branch.Reroute(t, h.Then), s.addNote(t, h.Note))
}

// ending sums up the stage of a ticket whose call ends now.
func (s *Step) ending(t *Ticket, outcome string) *Ending {
	serviceMs, handleMs := t.Call.lengths(s.NowMs)
	return &Ending{
		Outcome: outcome, WaitMs: max(t.Call.CallMs-t.StageMs()-t.Stage.AwayMs, 0),
		ServiceMs: t.Stage.ServiceMs + serviceMs, HandleMs: t.Stage.HandleMs + handleMs,
	}
}

// opening is a stage about to open. line is needed only for a Place other than the original.
type opening struct {
	HandOff
	to   *Service
	stop Stop
	line Line
}

// handOn ends one stage and opens the next as one step, so that no visit is ever between two lines.
func (s *Step) handOn(kind EventType, t *Ticket, w *Window, next opening) error {
	ending, served, status := s.ending(t, next.Outcome), t.served(next.Outcome), Waiting
	if next.Hold != nil {
		status = Parked
	}
	err := s.advance(kind, t, w, status, func() error {
		t.Passed++
		t.Past = append(t.Past[max(len(t.Past)-maxPastStages+1, 0):], served)
		return s.openStage(kind, t, next)
	})
	if err == nil {
		s.lastEvent().Ended = ending
	}
	return err
}

func (s *Step) openStage(kind EventType, t *Ticket, next opening) error {
	if t.Claim != nil && (t.Service != next.to.Type || kind == EventStageFinished) {
		// Its slot may be taken in the other line, or since it was missed for good.
		t.Claim.Slot = t.OwnSlot()
	}
	t.Service, t.JoinedMs, t.CheckedIn, t.Requeues = next.to.Type, s.NowMs, true, 0
	// A plain transfer, as between table sizes, only moves the same wait to another line.
	newKind := kind == EventStageFinished || next.to.TransferOnly || t.Stage.NeedsClerk
	rules := s.Branch.RulesOf(next.to)
	t.Stage = Stage{
		SinceMs: s.NowMs, EarlierMisses: t.Misses, NeedsOutcome: rules.RequireOutcome, NeedsClerk: t.Rules.CheckInSeats && newKind && !rules.CheckInSeats,
		WindowID: next.stop.WindowID, Returning: next.stop.WindowID != 0, Hold: next.Hold,
	}
	if kind == EventStageFinished || len(t.Then) > 0 || next.stop.WindowID != 0 || next.ToWindowID != 0 {
		t.Stage.News = NewsNextStage
	}
	if next.ToWindowID != 0 && next.ToWindowID != next.stop.WindowID {
		t.Stage.WindowID, t.Stage.Returning = next.ToWindowID, false
	}
	if next.ToWindowID != 0 {
		if err := s.mayWaitFor(t); err != nil {
			return inField(err, "toWindowId")
		}
	}
	t.Booked.Early = false
	if next.Priority != nil || (t.BookedMs() != 0 && t.Passed == 1) {
		s.rescore(t, next.to, *cmp.Or(next.Priority, &t.Priority))
	}
	t.Priority = max(t.Priority, next.to.Priority)
	t.ScoreMs = min(t.ScoreMs, s.ownScoreMs(t)-s.serviceHeadStartMs(t))
	t.Place = PlaceAt(t.ScoreMs, t.Number, t.ID)
	line, err := s.lineToJoin(t, next.line)
	switch {
	case err != nil:
	case next.Place == ToFront:
		t.Place, err = clamp(t.Place, "", firstPlace(line.FromFront(), t.ID))
	case next.Place == ToTail:
		t.Place, err = clamp(PlaceAt(s.NowMs-s.serviceHeadStartMs(t), lastNumber, t.ID), firstPlace(line.Before(""), t.ID), "")
	}
	return err
}

// rescore gives a ticket a priority, no lower than its service's, and the score that it would have had with that from its take.
func (s *Step) rescore(t *Ticket, service *Service, priority int) {
	t.Priority = max(priority, service.Priority)
	leadMs := int64(t.Priority) * ms(s.Branch.RulesOf(service).PriorityStepSeconds)
	if t.Booked.Early {
		// Priority must not let an early arrival go first.
		t.Booked.PriorityMs, leadMs = leadMs, 0
	}
	t.ScoreMs = s.ownScoreMs(t) - leadMs
}

func inField(err error, field string) error {
	if refused := refusal.As(err); refused != nil {
		return refused.In(field)
	}
	return err
}

package queue

import "github.com/usher/usher/pkg/refusal"

// maxHoldDays is the longest that any ticket may be left.
const maxHoldDays = 7

// HoldUntil makes a hold that begins now. An untilMs of 0 is until staff release it.
func HoldUntil(nowMs, untilMs int64) (*Hold, error) {
	if untilMs != 0 && (untilMs <= nowMs || untilMs > nowMs+maxHoldDays*24*ms(3600)) {
		return nil, refusal.Invalid("holdUntil", "setup.holdOutOfRange", "count", maxHoldDays)
	}
	return &Hold{SinceMs: nowMs, UntilMs: untilMs}, nil
}

// Hold takes a waiting ticket out of its line, where it keeps its place, or changes how long a parked one stays out.
func (s *Step) Hold(t *Ticket, hold Hold) error {
	if t.Status == Parked {
		hold.SinceMs = t.leftLineMs()
	}
	return s.advance(EventHeld, t, nil, Parked, func() error {
		t.Stage.Hold = &hold
		return nil
	})
}

// Unhold puts a held or parked ticket back at its place.
func (s *Step) Unhold(t *Ticket) error {
	return s.advance(EventResumed, t, nil, Waiting, func() error {
		t.JoinedMs, t.Stage.News = s.NowMs, NewsNextStage
		t.Stage.Reshuffles++
		_, err := s.lineToJoin(t, nil)
		return err
	})
}

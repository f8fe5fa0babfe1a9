package booking

import (
	"time"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
)

// maxMoves bounds a booking's history, and the notices that one booking can cause.
const maxMoves = 20

// record is the only way a booking changes state. Each step but a check-in, which has its ticket's, is also an event.
func (bk *Booking) record(s *queue.Step, kind queue.EventType, to Status) {
	bk.Status = to
	bk.Version++
	bk.History = append(bk.History, Record{Type: kind, AtMs: s.NowMs, By: s.Actor, StartMs: bk.FromMs, Overbooked: bk.Overbooked, Reason: s.Reason})
	bk.setTimer(s.NowMs)
	if to != Booked {
		bk.Claim = nil
	}
	if kind != queue.EventTaken {
		e := s.Announce(kind)
		e.BookingID, e.BookedMs, e.Service, e.Version, e.Reason = bk.ID, bk.FromMs, bk.Service, bk.Version, ""
	}
}

func (bk *Booking) setTimer(nowMs int64) {
	bk.TimerMs = 0
	if bk.Status != Booked {
		return
	}
	for _, minutes := range bk.Terms.RemindBeforeMinutes {
		if at := bk.FromMs - int64(minutes)*minuteMs; at > nowMs {
			bk.TimerMs = at
			return
		}
	}
	bk.TimerMs = bk.LateMs() + 1
}

// RemindsAgain reports whether a reminder is still to come.
func (bk *Booking) RemindsAgain() bool { return bk.TimerMs != 0 && bk.TimerMs < bk.FromMs }

// Make begins a booking that has been given its place.
func (bk *Booking) Make(s *queue.Step) { bk.record(s, queue.EventBookingMade, Booked) }

// MayMove says why a booking cannot be given another time, or nil.
func (bk *Booking) MayMove(nowMs int64) error {
	switch {
	case bk.Status != Booked:
		return wrongState(bk.Status)
	case nowMs > bk.LateMs():
		return wrongState(NoShow)
	case len(bk.History) > maxMoves:
		return refusal.Conflict("TOO_MANY_MOVES", "refusal.tooManyMoves", "count", maxMoves)
	}
	return nil
}

// Move gives a booking another place, under the terms that go with that.
func (bk *Booking) Move(s *queue.Step, to Place, terms queue.Terms) {
	bk.Place, bk.Terms = to, terms
	bk.record(s, queue.EventBookingMoved, Booked)
}

// StillToCome refuses a booking that has ended, or become a ticket.
func (bk *Booking) StillToCome() error {
	if bk.Status != Booked {
		return wrongState(bk.Status)
	}
	return nil
}

// Cancel frees a booking's place.
func (bk *Booking) Cancel(s *queue.Step) error {
	if err := bk.StillToCome(); err != nil {
		return err
	}
	bk.Cap = CapSeat{}
	bk.record(s, queue.EventBookingCancelled, Cancelled)
	return nil
}

// Lapse acts on a booking's timer, and reports whether a reminder is due. After an outage, one stands for all that were missed.
func (bk *Booking) Lapse(s *queue.Step) (remind bool) {
	if s.NowMs > bk.LateMs() {
		bk.Cap = CapSeat{}
		bk.record(s, queue.EventBookingNoShow, NoShow)
		return false
	}
	bk.setTimer(s.NowMs)
	return s.NowMs < bk.FromMs
}

// mayArrive says why a booking cannot be checked in, or nil. A latecomer is let in until the business day ends.
func (bk *Booking) mayArrive(b *queue.Branch, nowMs int64) error {
	switch {
	case bk.Status == Cancelled, bk.Status == Arrived:
		return wrongState(bk.Status)
	case nowMs < bk.OpensMs():
		opens := b.Local(bk.OpensMs())
		return refusal.Conflict("TOO_EARLY", "refusal.tooEarly", "date", opens.Format(time.DateOnly), "time", opens.Format("15:04")).
			With("opensAt", b.Time(bk.OpensMs())).With("startTime", b.Time(bk.FromMs))
	case b.Description.Day(nowMs) > b.Description.Day(bk.LateMs()):
		return wrongState(NoShow)
	}
	return nil
}

// HolderMay lists what its holder can do now.
func (bk *Booking) HolderMay(b *queue.Branch, nowMs int64) []string {
	may := []string{}
	if bk.Status == Booked {
		may = append(may, "cancel")
	}
	if bk.MayMove(nowMs) == nil {
		may = append(may, "reschedule")
	}
	if bk.mayArrive(b, nowMs) == nil {
		may = append(may, "check-in")
	}
	return may
}

// Arrive checks a booking in, and says what its ticket keeps of it.
func (bk *Booking) Arrive(s *queue.Step) (queue.Booked, error) {
	if err := bk.mayArrive(s.Branch, s.NowMs); err != nil {
		return queue.Booked{}, err
	}
	bk.Late = s.NowMs > bk.LateMs() || bk.Status == NoShow
	if bk.Cap.Day != s.Branch.Day(s.NowMs) {
		// Its ticket counts under the cap of the day on which it is issued.
		bk.Cap = CapSeat{}
	}
	bk.record(s, queue.EventTaken, Arrived)
	if bk.Late {
		return queue.Booked{AtMs: bk.FromMs, Late: true}, nil
	}
	return queue.Booked{AtMs: bk.FromMs, HeadStartMs: int64(bk.Terms.HeadStartSeconds) * 1000, Early: s.NowMs < bk.FromMs}, nil
}

// StillAt refuses a booking that has left the version at which the caller saw it. Any passes for 0.
func (bk *Booking) StillAt(version int64) error {
	if version != 0 && version != bk.Version {
		return refusal.Conflict("BOOKING_CHANGED", "refusal.bookingChanged").With("version", bk.Version)
	}
	return nil
}

func wrongState(status Status) error {
	return refusal.Conflict("INVALID_STATE", "refusal.wrongBookingState", "status", status.Word()).With("status", status)
}

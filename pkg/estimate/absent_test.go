package estimate

import (
	"testing"
	"time"
)

func TestTheAbsentCountAsFarAsTheyAreSeenToCome(t *testing.T) {
	start := time.Date(2030, time.March, 4, 9, 0, 0, 0, time.UTC)
	learned, now := State{}, start
	likely := func(ahead, absent int) time.Duration {
		hall := Hall{
			Now: now, Lines: []Line{{Service: "A", Waiting: ahead + 1, Absent: absent}},
			Windows: []Window{{Open: true, Services: []string{"A"}, LastAction: now}},
		}
		e, err := learned.Wait(hall, Place{Service: "A", Ahead: ahead, Absent: absent, Joined: now})
		if err != nil {
			t.Fatal(err)
		}
		return e.Likely
	}
	if likely(10, 60) != likely(10, 0) {
		t.Error("the absent count though nobody has ever checked in")
	}

	// One checks in for every two calls, so ten ahead will be somewhat under twenty.
	for range 30 {
		now = now.Add(2 * DefaultServiceTime)
		learned.CheckedIn("A", now)
	}
	if got := likely(10, 60); got < likely(15, 0) || got > likely(20, 0) {
		t.Errorf("with a steady stream of check-ins the wait is %s", got)
	}
	if likely(10, 2) != likely(12, 0) || likely(0, 60) != likely(0, 0) {
		t.Error("more come than are absent, or than there is time for")
	}

	now = now.Add(100 * DefaultServiceTime)
	if got := likely(10, 5000); got > likely(11, 0) {
		t.Errorf("long after the last check-in the wait is %s", got)
	}
}

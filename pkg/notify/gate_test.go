package notify

import (
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/usher/usher/pkg/notice"
)

const (
	hallEvent = false
	toPerson  = true
)

// passes has a send wait at the gate and then last a while. The clock is synctest's, so the times are exact.
func passes(t *testing.T, g *Gate, url string, sort bool, lasts time.Duration, want bool, wantWait time.Duration) {
	began := time.Now()
	leave := g.Enter(t.Context(), notice.Receiver{URL: url}, sort, 2*time.Second)
	entered := leave != nil
	if waited := time.Since(began); entered != want || waited > wantWait {
		t.Errorf("to %s: entered = %v after %v, want %v within %v", url, entered, waited, want, wantWait)
	}
	if entered {
		time.Sleep(lasts)
		leave()
	}
}

func TestAStalledReceiverHoldsUpNoOtherAndNoNotice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGate()
		var all sync.WaitGroup
		for range maxPerReceiver {
			all.Go(func() { passes(t, g, "stalled", hallEvent, 15*time.Second, true, 0) })
		}
		for range 5 * maxPerReceiver {
			all.Go(func() { passes(t, g, "quick", hallEvent, 100*time.Millisecond, true, 400*time.Millisecond) })
		}
		synctest.Wait()
		passes(t, g, "quick", toPerson, 0, true, 0)
		passes(t, g, "stalled", toPerson, 0, true, 0)
		passes(t, g, "stalled", hallEvent, 0, false, 2*time.Second)
		if all.Wait(); len(g.notices.receivers)+len(g.hallEvents.receivers) > 0 {
			t.Error("idle receivers are kept")
		}
	})
}

func TestManyStalledReceiversHoldABoundedNumberOfConnections(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGate()
		var all sync.WaitGroup
		for i := range maxInAll {
			all.Go(func() { passes(t, g, strconv.Itoa(i), hallEvent, 3*time.Second, true, 0) })
		}
		synctest.Wait()
		passes(t, g, "another", toPerson, 0, true, 0)
		passes(t, g, "another", hallEvent, 0, false, 2*time.Second)
		passes(t, g, "another", hallEvent, 0, true, time.Second)
		if all.Wait(); len(g.hallEvents.receivers)+len(g.hallEvents.all) > 0 {
			t.Error("turns were not given back")
		}
	})
}

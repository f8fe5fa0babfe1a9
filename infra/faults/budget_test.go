package faults

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// These tests count requests and simulated time, so the machine's speed has no part in them. Run with -v for the figures.

// calmHall opens a branch with Redis in a world without faults.
func calmHall(t *testing.T, story func(w *world, admin *actor, ref wire.BranchRef)) {
	simulate(t, 1<<20, halltest.Opening, halltest.StartRedis(t), func(w *world) {
		admin := w.actor(w.admin)
		ask(admin, (*hall.Hall).PutBranch, w.describe(queue.RuleSettings{}))
		story(w, admin, wire.BranchRef{BranchID: w.branchID})
	})
}

func (w *world) follow(socketID string) {
	w.invoke("connect", func(ctx context.Context, h *hall.Hall) { _ = h.Follow(ctx, &hall.Request{}, socketID, w.branchID) })
}

// keyed sends a request with an Idempotency-Key, as Usher's own clients do.
func keyed[In, Out any](a *actor, op operation[In, Out], in In) Out {
	out, err := send(a, &request{}, fmt.Sprint("sixteen-letters-", a.Uint64()), op, in)
	if err != nil {
		a.w.tb.Errorf("%T: %v", in, err)
	}
	return out
}

func TestRoundTrips(t *testing.T) {
	calmHall(t, func(w *world, admin *actor, ref wire.BranchRef) {
		take := wire.Take{BranchRef: ref, ServiceType: "A"}
		for range 30 {
			ask(admin, (*hall.Hall).Take, take)
		}
		customer := admin.as(ask(admin, (*hall.Hall).CreateKey, wire.NewKey{Role: queue.Customer, UserID: "u"}).Key)
		w.tripTime = 100 * time.Millisecond
		trips := func(name string, want int, request func()) {
			w.sleep(10 * time.Second)
			start := w.elapsed()
			request()
			got := int((w.elapsed() - start).Round(w.tripTime) / w.tripTime)
			if t.Logf("%s: %d round trips", name, got); got > want {
				t.Errorf("%s takes %d round trips, want %d", name, got, want)
			}
		}
		var ticket *wire.Ticket
		trips("take at a kiosk", 3, func() { keyed(admin, (*hall.Hall).Take, take) })
		trips("take by a customer", 3, func() { ticket = keyed(customer, (*hall.Hall).Take, take) })
		trips("take without a key", 3, func() { keyed(admin.as(""), (*hall.Hall).Take, take) })
		trips("place", 2, func() {
			ask(admin.as(ticket.TicketToken), (*hall.Hall).GetTicket, wire.TicketRef{TicketID: ticket.TicketID})
		})
		trips("call-next", 4, func() {
			keyed(admin, (*hall.Hall).CallNext, wire.CallNext{AtWindow: wire.AtWindow{BranchRef: ref, WindowID: 3}})
		})
		trips("board", 2, func() { ask(admin.as(""), (*hall.Hall).Board, ref) })
	})
}

func TestFiveHundredTakesAtOnce(t *testing.T) {
	calmHall(t, func(w *world, admin *actor, ref wire.BranchRef) {
		take := wire.Take{BranchRef: ref, ServiceType: "A"}
		shown := make(chan time.Duration, 10)
		w.sockets.receive = func(_ *call, _ string, f frame) {
			if f.Type == string(queue.EventCalled) {
				shown <- w.elapsed()
			}
		}
		ask(admin, (*hall.Hall).Take, take)
		w.follow("display")
		w.sleep(10 * time.Second)
		start := w.elapsed()
		var all sync.WaitGroup
		times := make([]time.Duration, 500)
		for i := range times {
			a, wake := w.actor(w.admin), w.reserve(0)
			all.Go(func() {
				time.Sleep(wake)
				keyed(a, (*hall.Hall).Take, take)
				times[i] = w.elapsed() - start
			})
		}
		// The call comes when the most takes stand in front of it.
		all.Wait()
		called := w.elapsed()
		keyed(admin, (*hall.Hall).CallNext, wire.CallNext{AtWindow: wire.AtWindow{BranchRef: ref, WindowID: 1}})
		slices.Sort(times)
		slowest, delay := times[len(times)-1], <-shown-called
		t.Logf("takes: median %s, slowest %s; call to display %s", times[len(times)/2], slowest, delay)
		if slowest > 2*time.Second || delay > 3*time.Second {
			t.Errorf("the slowest take took %s and the call %s, in simulated time", slowest, delay)
		}
	})
}

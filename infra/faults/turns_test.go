package faults

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// together runs n actors at once, each from a moment of its own.
func (w *world) together(n int, key string, act func(i int, a *actor)) {
	var all sync.WaitGroup
	for i := range n {
		a, wake := w.actor(key), w.reserve(0)
		all.Go(func() {
			time.Sleep(wake)
			act(i, a)
		})
	}
	all.Wait()
}

// race has each of a hundred windows call and finish as fast as it can, until a line of two tickets for each is empty.
func race(t *testing.T, during weather, oneProcess bool) (calls []int, waits []time.Duration, failures int) {
	const windows, tickets = 100, 200
	simulate(t, 9, halltest.Opening, nil, func(w *world) {
		admin, ref := w.actor(w.admin), wire.BranchRef{BranchID: w.branchID}
		description := w.describe(queue.RuleSettings{CallTimeoutSeconds: new(180)})
		description.Windows = nil
		for id := range int64(windows) {
			description.Windows = append(description.Windows, queue.Post{ID: id + 1, ServiceTypes: []string{"A"}})
		}
		x := newWitness(w)
		ask(admin, (*hall.Hall).PutBranch, description)
		w.together(tickets, w.admin, func(_ int, a *actor) { ask(a, (*hall.Hall).Take, wire.Take{BranchRef: ref, ServiceType: "A"}) })
		w.sleep(10 * time.Second)

		callNext := (*hall.Hall).CallNext
		if oneProcess {
			server := w.container(0)
			callNext = func(_ *hall.Hall, ctx context.Context, req *hall.Request, in *wire.CallNext) (*wire.Ticket, error) {
				return server.CallNext(ctx, req, in)
			}
		}
		w.setWeather(during)
		var mu sync.Mutex
		calls = make([]int, windows)
		w.together(windows, w.admin, func(i int, a *actor) {
			at := wire.AtWindow{BranchRef: ref, WindowID: int64(i + 1)}
			for len(x.line("A")) > 0 && !t.Failed() {
				r := &request{inTurn: true, start: w.elapsed()}
				_, err := send(a, r, "", callNext, wire.CallNext{AtWindow: at})
				mu.Lock()
				if waits = append(waits, w.elapsed()-r.start); err == nil {
					calls[i]++
				} else if len(x.line("A")) > 0 {
					failures++
				}
				mu.Unlock()
				_, _ = send(a, &request{}, "", (*hall.Hall).Finish, wire.WindowAction{AtWindow: at})
			}
		})
		w.setWeather(weather{})
		w.sleep(5 * time.Second)
	})
	slices.Sort(waits)
	t.Logf("%d to %d calls each; median wait %s, longest %s; %d failed", slices.Min(calls), slices.Max(calls), waits[len(waits)/2], waits[len(waits)-1], failures)
	return calls, waits, failures
}

func TestAHundredWindowsAreServedInTurn(t *testing.T) {
	for name, oneProcess := range map[string]bool{"between functions": false, "in one process": true} {
		t.Run(name, func(t *testing.T) {
			calls, waits, failures := race(t, weather{}, oneProcess)
			if slices.Min(calls) != 2 || slices.Max(calls) != 2 || failures > 0 || slices.Max(waits) > 6*time.Second {
				t.Errorf("the windows got %v calls", calls)
			}
		})
	}
}

func TestAWindowThatDiesInItsTurnHoldsUpNobodyForLong(t *testing.T) {
	calls, waits, _ := race(t, weather{death: 0.0003}, false)
	if slices.Min(calls) == 0 || slices.Max(calls) > 3 || slices.Max(waits) > 9*time.Second {
		t.Errorf("the windows got %v calls", calls)
	}
}

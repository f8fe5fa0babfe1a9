package faults

import (
	"fmt"
	"testing"
	"time"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/wire"
)

// gale leaves many takes dead, or unheard, between their draw and their commit.
var gale = weather{death: 0.02, throttle: 0.03, unheard: 0.03, stall: 0.02, skew: 3 * time.Second}

func eachSeed(t *testing.T, story func(w *world, x *witness, take wire.Take)) {
	for seed := *firstSeed; seed < *firstSeed+*seeds && !t.Failed(); seed++ {
		simulate(t, seed, halltest.Opening, nil, func(w *world) {
			story(w, newWitness(w), wire.Take{BranchRef: wire.BranchRef{BranchID: w.branchID}, ServiceType: "A"})
			w.sleep(5 * time.Second)
		})
	}
}

func (w *world) limit(dailyCap int, rules queue.RuleSettings) {
	rules.CallTimeoutSeconds = new(180)
	description := w.describe(rules)
	description.Services[0].DailyCap = dailyCap
	ask(w.actor(w.admin), (*hall.Hall).PutBranch, description)
}

// blow has n actors act at once in a gale, and waits for the commits that land late.
func (w *world) blow(n int, key string, act func(i int, a *actor)) {
	w.setWeather(gale)
	w.together(n, key, act)
	w.setWeather(weather{})
	w.sleep(30 * time.Second)
}

func (x *witness) issuedCount() int {
	x.mu.Lock()
	defer x.mu.Unlock()
	return len(x.tickets)
}

// The day starts without a cap. Then one is set, and raised.
func TestThePromisesHoldForADailyCap(t *testing.T) {
	eachSeed(t, func(w *world, x *witness, take wire.Take) {
		for _, round := range []struct{ dailyCap, takes int }{{0, 10}, {30, 40}, {50, 25}} {
			w.limit(round.dailyCap, queue.RuleSettings{})
			w.blow(round.takes, w.admin, func(_ int, a *actor) { _, _ = try(a, &request{}, (*hall.Hall).Take, take) })
			if round.dailyCap == 0 {
				continue
			}
			w.together(20, w.admin, func(_ int, a *actor) { _, _ = send(a, &request{}, "", (*hall.Hall).Take, take) })
			if issued := x.issuedCount(); issued != round.dailyCap {
				w.broken(5, "a cap of %d gave %d tickets", round.dailyCap, issued)
			}
		}
	})
}

func TestThePromisesHoldForACustomersTakesADay(t *testing.T) {
	eachSeed(t, func(w *world, x *witness, take wire.Take) {
		w.limit(100, queue.RuleSettings{})
		admin := w.actor(w.admin)
		key := ask(admin, (*hall.Hall).CreateKey, wire.NewKey{Role: queue.Customer, UserID: "u"}).Key
		for round := range 8 {
			if round < 3 {
				w.blow(4, key, func(_ int, a *actor) { _, _ = try(a, &request{}, (*hall.Hall).Take, take) })
			} else {
				_, _ = send(admin.as(key), &request{}, "", (*hall.Hall).Take, take)
			}
			for _, ticket := range x.line("A") {
				ask(admin, (*hall.Hall).Cancel, wire.HolderAction{TicketRef: wire.TicketRef{TicketID: ticket.ID}})
			}
		}
		if issued := x.issuedCount(); issued != 5 {
			w.broken(5, "a customer who may take five tickets a day got %d", issued)
		}
	})
}

// Each take is sent three times at once, and so to three functions.
func TestThePromisesHoldForTheTakesOfOneAddress(t *testing.T) {
	eachSeed(t, func(w *world, x *witness, take wire.Take) {
		const perMinute = 10
		w.limit(0, queue.RuleSettings{AnonymousTakesPerMinute: new(perMinute)})
		for n := range 3 {
			r := &request{}
			w.together(3, "", func(_ int, a *actor) {
				if _, err := send(a, r, fmt.Sprint("sixteen-letters-", n), (*hall.Hall).Take, take); err != nil {
					w.broken(5, "a repeated take was answered %v", err)
				}
			})
		}
		w.together(2*perMinute, "", func(_ int, a *actor) {
			if _, err := send(a, &request{}, "", (*hall.Hall).Take, take); err != nil && refusal.As(err) == nil {
				w.tb.Error(err)
			}
		})
		if issued := x.issuedCount(); issued != perMinute {
			w.broken(5, "an address that may take %d tickets a minute got %d", perMinute, issued)
		}
	})
}

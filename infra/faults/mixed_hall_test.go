package faults

import (
	"cmp"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

var mixedDays = flag.Int("days", 12, "how many days of the hall with bookings and walk-ins to play")

const settlingDays = 40

// visitor is someone who comes to the mixed hall. Times are from the day's opening; booked is negative for a walk-in.
type visitor struct {
	booked, comes, takes time.Duration
	staysAway            bool
}

// visitors of one day: three bookings each ten minutes, of which a tenth stay away and the rest come 10 ± 10 minutes
// early, and 16 walk-ins an hour. Services are lognormal, with a mean of ten minutes.
func visitors(dice *rand.Rand) (all []visitor) {
	const open, sigma = 8 * time.Hour, 0.6
	minutes := func(n float64) time.Duration { return time.Duration(n * float64(time.Minute)) }
	takes := func() time.Duration { return minutes(10 * math.Exp(sigma*dice.NormFloat64()-sigma*sigma/2)) }
	for at := time.Duration(0); at < open; at += 10 * time.Minute {
		for range 3 {
			// Nobody gets in before the doors open, or checks in more than half an hour early.
			early := min(minutes(10+10*dice.NormFloat64()), 29*time.Minute, at)
			all = append(all, visitor{at, at - early, takes(), dice.IntN(10) == 0})
		}
	}
	for at := minutes(dice.ExpFloat64() * 60 / 16); at < open; at += minutes(dice.ExpFloat64() * 60 / 16) {
		all = append(all, visitor{booked: -1, comes: at, takes: takes()})
	}
	slices.SortStableFunc(all, func(x, y visitor) int { return cmp.Compare(x.comes, y.comes) })
	return all
}

// waits sum up the days of a hall.
type waits struct {
	punctual, inTime, walkIns, inRange int
	// stood counts the walk-ins who were not called at once, which is whom estimates are scored on.
	stood, stoodInRange int
	overdue, walkInWait time.Duration
}

// mixedHall has clerks who call the moment that they are free and anybody waits.
type mixedHall struct {
	waits
	admin *actor
	ref   wire.BranchRef
	// busyUntil is 0 for a free window.
	busyUntil []time.Duration
	waiting   map[int64]func(calledAt time.Duration) (takes time.Duration)
}

func playMixedHall(t *testing.T, windows int, withBookings bool) (sums waits) {
	simulate(t, 1<<21, halltest.Opening, nil, func(w *world) {
		h := &mixedHall{
			admin: w.actor(w.admin), ref: wire.BranchRef{BranchID: w.branchID}, busyUntil: make([]time.Duration, windows),
			waiting: map[int64]func(time.Duration) time.Duration{},
		}
		description := w.describe(queue.RuleSettings{})
		description.Services, description.Windows = []queue.Service{{Type: "A", Prefix: "A", ServiceSeconds: 600}}, nil
		if withBookings {
			description.Services[0].Booking = &queue.BookingSettings{SlotMinutes: 10, PerSlot: 3, MinNoticeMinutes: new(0)}
		}
		for id := range windows {
			description.Windows = append(description.Windows, queue.Post{ID: int64(id + 1), ServiceTypes: []string{"A"}})
		}
		ask(h.admin, (*hall.Hall).PutBranch, description)
		dice := rand.New(rand.NewPCG(1, 0))
		for range *mixedDays {
			all := slices.DeleteFunc(visitors(dice), func(v visitor) bool { return v.booked >= 0 && !withBookings })
			// The nights are short, since each of their minutes costs a sweep.
			h.playDay(w, all, w.elapsed().Truncate(10*time.Minute)+time.Hour)
		}
		sums = h.waits
	})
	return sums
}

func (h *mixedHall) playDay(w *world, all []visitor, opens time.Duration) {
	take, ids := wire.Take{BranchRef: h.ref, ServiceType: "A"}, make([]int64, len(all))
	for i, v := range all {
		if v.booked >= 0 {
			at := wire.Placing{StartTime: w.opening.Add(opens + v.booked).Format(time.RFC3339)}
			ids[i] = ask(h.admin, (*hall.Hall).Book, wire.Book{Take: take, Placing: at}).BookingID
		}
	}
	w.sleep(opens - time.Second - w.elapsed())
	for id := range h.busyUntil {
		ask(h.admin, (*hall.Hall).OpenWindow, wire.AtWindow{BranchRef: h.ref, WindowID: int64(id + 1)})
	}
	for i, v := range all {
		h.workUntil(w, opens+v.comes)
		switch came := w.elapsed(); {
		case v.staysAway:
		case v.booked >= 0:
			ask(h.admin, (*hall.Hall).CheckInBooking, wire.BookingCheckIn{BookingID: ids[i]})
			h.waiting[ids[i]] = func(calledAt time.Duration) time.Duration {
				if overdue := max(calledAt-opens-v.booked, 0); v.comes <= v.booked {
					h.punctual, h.overdue, h.inTime = h.punctual+1, h.overdue+overdue, h.inTime+oneIf(overdue <= 10*time.Minute)
				}
				return v.takes
			}
		default:
			ticket := ask(h.admin, (*hall.Hall).Take, take)
			h.waiting[ticket.TicketID] = func(calledAt time.Duration) time.Duration {
				wait, e := calledAt-came, ticket.Estimate
				h.walkIns, h.walkInWait = h.walkIns+1, h.walkInWait+wait
				held := oneIf(e != nil && float64(e.MinMinutes) <= wait.Minutes() && wait.Minutes() <= float64(e.MaxMinutes))
				if h.inRange += held; wait > time.Second {
					h.stood, h.stoodInRange = h.stood+1, h.stoodInRange+held
				}
				return v.takes
			}
		}
	}
	h.workUntil(w, never)
}

func oneIf(holds bool) int { return map[bool]int{true: 1}[holds] }

// workUntil has the clerks call and finish until a moment, or for never until the hall is empty.
func (h *mixedHall) workUntil(w *world, until time.Duration) {
	for !w.tb.Failed() {
		first := -1
		for i := range h.busyUntil {
			at := wire.AtWindow{BranchRef: h.ref, WindowID: int64(i + 1)}
			if h.busyUntil[i] == 0 && len(h.waiting) > 0 {
				id := ask(h.admin, (*hall.Hall).CallNext, wire.CallNext{AtWindow: at}).TicketID
				h.busyUntil[i] = w.elapsed() + h.waiting[id](w.elapsed())
				delete(h.waiting, id)
				ask(h.admin, (*hall.Hall).StartService, wire.WindowAction{AtWindow: at})
			}
			if h.busyUntil[i] != 0 && (first < 0 || h.busyUntil[i] < h.busyUntil[first]) {
				first = i
			}
		}
		if first < 0 || h.busyUntil[first] > until {
			if until != never {
				w.sleep(until - w.elapsed())
			}
			return
		}
		w.sleep(h.busyUntil[first] - w.elapsed())
		ask(h.admin, (*hall.Hall).Finish, wire.WindowAction{AtWindow: wire.AtWindow{BranchRef: h.ref, WindowID: int64(first + 1)}})
		h.busyUntil[first] = 0
	}
}

// The same walk-ins also come to three windows of their own, as they would if bookings had the other three.
func TestOneLineKeepsBookedTimesAndShortensTheWalkInsWait(t *testing.T) {
	mixed, apart := playMixedHall(t, 6, true), playMixedHall(t, 3, false)
	inTime, inRange := float64(mixed.inTime)/float64(mixed.punctual), float64(mixed.inRange)/float64(mixed.walkIns)
	ratio := float64(mixed.walkInWait) / float64(apart.walkInWait)
	mean := func(sum time.Duration, n int) time.Duration { return (sum / time.Duration(n)).Round(time.Second) }
	t.Logf("%d days: %.1f%% of %d punctual bookings were called within ten minutes, on average %s past their time; %d walk-ins waited %s, %.1f%% of %s apart; the range held %.1f%% of their waits",
		*mixedDays, 100*inTime, mixed.punctual, mean(mixed.overdue, mixed.punctual), mixed.walkIns, mean(mixed.walkInWait, mixed.walkIns), 100*ratio, mean(apart.walkInWait, apart.walkIns), 100*inRange)
	ofThoseWhoStood := float64(mixed.stoodInRange) / float64(mixed.stood)
	t.Logf("%d of them had to wait, and the range held %.1f%% of those waits", mixed.stood, 100*ofThoseWhoStood)
	// A new service's range takes some weeks to settle. Until then it is held to the bounds with the waits of zero counted in.
	if *mixedDays >= settlingDays {
		inRange = ofThoseWhoStood
	}
	if inTime < 0.98 || ratio > 0.55 || inRange < 0.75 || inRange > 0.85 {
		t.Error("want 98% or more in time, at most 55% of the wait, and 75 to 85% in range")
	}
}

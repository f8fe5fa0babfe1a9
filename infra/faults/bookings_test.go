package faults

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/wire"
)

const (
	perSlot   = 2
	headStart = 90 * time.Second
)

// agenda is the witness of bookings, and holds each commit to promise 9.
type agenda struct {
	*crowd
	bookings map[int64]*booking.Booking
	// subscribers are the bookings whose subscription was acknowledged.
	subscribers map[int64]bool
	// seen counts what the storm came to, so that a story in which nothing happens cannot pass.
	seen map[string]int
}

func newAgenda(w *world, seen map[string]int) *agenda {
	g := &agenda{crowd: newCrowd(w), bookings: map[int64]*booking.Booking{}, subscribers: map[int64]bool{}, seen: seen}
	description := w.describe(queue.RuleSettings{CallTimeoutSeconds: new(20), Requeue: "never", ExpireAfterSeconds: new(900)})
	description.Services[0].Booking = &queue.BookingSettings{
		SlotMinutes: 1, PerSlot: perSlot, MinNoticeMinutes: new(0), EarlyMinutes: new(2), LateMinutes: new(1),
		HeadStartSeconds: new(int(headStart.Seconds())), RemindBeforeMinutes: []int{1},
	}
	ask(g.admin, (*hall.Hall).PutBranch, description)
	w.table.witness = func(inv *invocation, writes []table.Write) func() {
		g.check(inv, writes)
		return g.see(inv, writes)
	}
	return g
}

func (g *agenda) check(inv *invocation, writes []table.Write) {
	g.mu.Lock()
	defer g.mu.Unlock()
	var bk *booking.Booking
	var record *queue.Event
	for _, w := range writes {
		switch {
		case w.Delete:
		case w.Item.SK == "BOOKING":
			bk = decoded[booking.Booking](w.Item.Data)
		case strings.HasPrefix(w.Item.SK, "H#"):
			record = decoded[queue.Event](w.Item.Data)
		}
	}
	if bk != nil {
		g.checkBooking(bk, record != nil && record.Type == queue.EventTaken && record.TicketID == bk.ID)
	}
	if record != nil && record.Type == queue.EventCalled && inv.visit.inTurn {
		g.checkCall(inv.visit.start, g.tickets[record.TicketID].Ticket, record.AtMs)
	}
}

func (g *agenda) checkBooking(bk *booking.Booking, withTicket bool) {
	was := cmp.Or(g.bookings[bk.ID], &booking.Booking{Status: booking.Booked})
	g.bookings[bk.ID] = bk
	switch stepped := bk.Version != was.Version; {
	case !stepped && bk.Status == was.Status && bk.Stretch == was.Stretch:
		return
	case bk.Version != was.Version+1, was.Status == booking.Arrived, was.Status == booking.Cancelled:
		g.w.broken(9, "a booking went from %s at version %d to %s at %d", was.Status, was.Version, bk.Status, bk.Version)
	case withTicket != (bk.Status == booking.Arrived):
		g.w.broken(9, "a booking became %s, and its ticket is made apart from that", bk.Status)
	case bk.Status == booking.NoShow && bk.Last().AtMs <= bk.LateMs():
		g.w.broken(9, "a booking became a no-show while it could still be kept")
	case g.held(bk.FromMs) > perSlot:
		g.w.broken(9, "a slot of %d was given to %d", perSlot, g.held(bk.FromMs))
	}
	g.seen[string(bk.Last().Type)]++
}

func (g *agenda) held(startMs int64) (n int) {
	for _, bk := range g.bookings {
		if bk.FromMs == startMs && bk.Status != booking.Cancelled {
			n++
		}
	}
	return n
}

// checkCall goes by booked times and times of taking alone, and knows nothing of places or timers.
func (g *agenda) checkCall(start time.Duration, called *queue.Ticket, atMs int64) {
	for _, other := range g.order {
		if other.ID == called.ID || other.Status != queue.Waiting || other.Service != called.Service || other.settled >= start {
			continue
		}
		switch dueMs := other.BookedMs(); {
		case called.BookedMs() == 0 && dueMs != 0 && dueMs <= atMs && called.TakeMs > dueMs-headStart.Milliseconds():
			g.w.broken(9, "the walk-in %s was called ahead of %s, whose time had come", called.No(), other.No())
		case dueMs == 0 && called.Booked.Early && called.BookedMs() > max(atMs, other.TakeMs):
			g.w.broken(9, "%s was called early while the walk-in %s waited", called.No(), other.No())
		case dueMs == 0 && called.Booked.Early && called.BookedMs() <= atMs:
			g.seen["call before its timer"]++
		}
	}
}

// soon is one of the next few slots, which everybody wants.
func (g *agenda) soon(a *actor) wire.Placing {
	at := time.UnixMilli(g.w.nowMs()).Truncate(time.Minute).Add(time.Duration(1+a.IntN(3)) * time.Minute)
	return wire.Placing{StartTime: at.UTC().Format(time.RFC3339)}
}

// kept holds an answer to what is stored.
func (g *agenda) kept(shown *wire.Booking, err error) *wire.Booking {
	g.mu.Lock()
	defer g.mu.Unlock()
	if refused := refusal.As(err); refused != nil {
		g.seen[refused.Name]++
	}
	if err != nil {
		return nil
	}
	if stored := g.bookings[shown.BookingID]; stored == nil || stored.Version < shown.Version {
		g.w.broken(4, "a booking was acknowledged at version %d and is not stored", shown.Version)
	}
	return shown
}

func (g *agenda) customer(a *actor) {
	for a.think(3 * time.Second) {
		bk := g.kept(try(a, &request{}, (*hall.Hall).Book, wire.Book{Take: wire.Take{BranchRef: g.ref, ServiceType: "A"}, Placing: g.soon(a)}))
		if bk == nil {
			continue
		}
		ref := wire.BookingRef{BookingID: bk.BookingID}
		if g.kept(try(a.as(bk.BookingToken), &request{}, (*hall.Hall).SubscribeBooking, wire.SubscribeBooking{BookingRef: ref, Channel: notice.ByWebhook})) != nil {
			g.mu.Lock()
			g.subscribers[bk.BookingID] = true
			g.mu.Unlock()
		}
		// The holder and the desk act at the same moment, each without knowing of the other.
		for round := 0; round < 4 && a.think(15*time.Second); round++ {
			g.w.together(2, "", func(i int, b *actor) { g.actOn(b.as([]string{bk.BookingToken, g.w.admin}[i]), bk) })
		}
	}
}

func (g *agenda) actOn(a *actor, bk *wire.Booking) {
	action := wire.BookingAction{BookingRef: wire.BookingRef{BookingID: bk.BookingID}}
	switch roll := a.IntN(20); {
	case roll < 2:
		g.kept(try(a, &request{}, (*hall.Hall).CancelBooking, wire.CancelBooking{BookingAction: action}))
	case roll < 8:
		g.kept(try(a, &request{}, (*hall.Hall).RescheduleBooking, wire.Reschedule{BookingAction: action, Placing: g.soon(a)}))
	case roll < 12:
		in := wire.BookingCheckIn{BookingID: bk.BookingID}
		if a.key == g.w.admin {
			in = wire.BookingCheckIn{BranchID: g.w.branchID, Code: bk.Code}
		}
		g.acknowledged(try(a, &request{}, (*hall.Hall).CheckInBooking, in))
	}
}

func (g *agenda) walkIn(a *actor) {
	for a.think(7 * time.Second) {
		g.acknowledged(try(a, &request{}, (*hall.Hall).Take, wire.Take{BranchRef: g.ref, ServiceType: "A"}))
	}
}

// steadyClerk is a little slower than people come, so that there is a line to go ahead of.
func (g *agenda) steadyClerk(a *actor, windowID int64) {
	at := wire.AtWindow{BranchRef: g.ref, WindowID: windowID}
	for a.think(time.Second) {
		g.acknowledged(try(a, &request{inTurn: true}, (*hall.Hall).CallNext, wire.CallNext{AtWindow: at}))
		a.think(12 * time.Second)
		g.acknowledged(try(a, &request{}, (*hall.Hall).Finish, wire.WindowAction{AtWindow: at}))
	}
}

// audit is for the calm after every booked time has passed.
func (g *agenda) audit() {
	slots := ask(g.admin, (*hall.Hall).ListSlots, wire.SlotQuery{BranchRef: g.ref, ServiceType: "A", All: true})
	g.mu.Lock()
	defer g.mu.Unlock()
	g.w.hooks.mu.Lock()
	defer g.w.hooks.mu.Unlock()
	for _, slot := range slots.Items {
		if at, _ := time.Parse(time.RFC3339, slot.StartTime); slot.Booked != g.held(at.UnixMilli()) {
			g.w.broken(9, "the slot at %s shows %d bookings and has %d", slot.StartTime, slot.Booked, g.held(at.UnixMilli()))
		}
	}
	for id, bk := range g.bookings {
		if t := g.tickets[id]; bk.Status == booking.Booked || t != nil && t.IsEarly() {
			g.w.broken(4, "the timer of a %s booking never fired", bk.Status)
		}
		told, times := map[string]int{}, 0
		for _, n := range g.w.hooks.told[id] {
			told[n.Type]++
		}
		for _, r := range bk.History {
			if r.Type == queue.EventBookingMade || r.Type == queue.EventBookingMoved {
				times++
			}
		}
		switch cancelled := bk.Status == booking.Cancelled; {
		case told["notice.booked"] > 1, told["notice.reminder"] > times, told["notice.moved"] >= times, told["notice.bookingCancelled"] > 1:
			g.w.broken(4, "a booking that had %d times was told %v", times, told)
		case g.subscribers[id] && cancelled != (told["notice.bookingCancelled"] == 1):
			g.w.broken(4, "a %s booking was told %v", bk.Status, told)
		}
		g.seen["reminder"] += told["notice.reminder"]
	}
}

// A third of all messages are lost, so that many timers come only by the sweep, up to a minute late.
func TestThePromisesHoldForBookings(t *testing.T) {
	seen, lossy := map[string]int{}, storm
	lossy.lost = 0.3
	for seed := *firstSeed; seed < *firstSeed+*seeds && !t.Failed(); seed++ {
		simulate(t, seed, halltest.Opening, nil, func(w *world) {
			g, until := newAgenda(w, seen), w.elapsed()+8*time.Minute
			w.setWeather(lossy)
			w.together(11, w.admin, func(i int, a *actor) {
				switch a.until = until; {
				case i < 2:
					g.steadyClerk(a, int64(i+1))
				case i == 2:
					g.walkIn(a)
				default:
					g.customer(a)
				}
			})
			w.setWeather(weather{})
			w.sleep(calmLimit)
			g.audit()
		})
	}
	t.Logf("%d seeds: %v", *seeds, seen)
	for _, what := range []string{"SLOT_FULL", "BOOKING_MOVED", "BOOKING_CANCELLED", "BOOKING_NO_SHOW", "QUEUE_TAKEN", "reminder", "call before its timer"} {
		if seen[what] == 0 && !t.Failed() && *seeds >= 3 {
			t.Errorf("the storms had no %s", what)
		}
	}
}

func TestThePromisesHoldForASlotThatManyWant(t *testing.T) {
	eachSeed(t, func(w *world, _ *witness, take wire.Take) {
		description, admin := w.describe(queue.RuleSettings{CallTimeoutSeconds: new(180)}), w.actor(w.admin)
		description.Services[0].DailyCap, description.Services[0].Booking = 12, &queue.BookingSettings{SlotMinutes: 60, PerSlot: 5}
		ask(admin, (*hall.Hall).PutBranch, description)
		rush := func(i int, a *actor) {
			if i%6 == 0 {
				_, _ = try(a, &request{}, (*hall.Hall).Take, take)
				return
			}
			at := w.opening.Add(time.Duration(3+i%2) * time.Hour).Format(time.RFC3339)
			_, _ = try(a, &request{}, (*hall.Hall).Book, wire.Book{Take: take, Placing: wire.Placing{StartTime: at}})
		}
		w.blow(30, w.admin, rush)
		w.together(30, w.admin, rush)
		given := len(ask(admin, (*hall.Hall).ListTickets, wire.TicketQuery{BranchID: w.branchID}).Items)
		for _, slot := range ask(admin, (*hall.Hall).ListSlots, wire.SlotQuery{BranchRef: take.BranchRef, ServiceType: "A", All: true}).Items {
			if given += slot.Booked; slot.Booked > 5 {
				w.broken(9, "a slot of 5 was given to %d", slot.Booked)
			}
		}
		if listed := len(ask(admin, (*hall.Hall).ListBookings, wire.BookingQuery{BranchID: w.branchID}).Items); given != 12 || listed > 10 {
			w.broken(9, "a cap of 12 and two slots of 5 gave %d places, and %d bookings", given, listed)
		}
	})
}

func TestAMonthOfSlotsCostsTheSameWhateverThePast(t *testing.T) {
	calmHall(t, func(w *world, admin *actor, ref wire.BranchRef) {
		description := w.describe(queue.RuleSettings{})
		description.Services[0].DailyCap, description.Services[0].Booking = 1000, &queue.BookingSettings{SlotMinutes: 10, PerSlot: 50, MinNoticeMinutes: new(0)}
		ask(admin, (*hall.Hall).PutBranch, description)
		month := func() (trips, units int) {
			w.sleep(30 * time.Second)
			day := time.UnixMilli(w.nowMs()).UTC()
			start := w.elapsed()
			w.tripTime = 100 * time.Millisecond
			w.count(func(b *bill) { *b = bill{} })
			slots := ask(admin.as(""), (*hall.Hall).ListSlots, wire.SlotQuery{BranchRef: ref, ServiceType: "A", To: day.AddDate(0, 0, 30).Format(time.DateOnly)})
			w.count(func(b *bill) { units = b.readUnits })
			if trips = int((w.elapsed() - start).Round(w.tripTime) / w.tripTime); len(slots.Items) < 30*144 || slots.Cursor != nil {
				t.Errorf("a month has %d slots", len(slots.Items))
			}
			w.tripTime = 0
			w.sleep(start + 30*time.Second - w.elapsed())
			return trips, units
		}
		trips, units := month()
		for i := range 200 {
			at := w.opening.Add(time.Hour + time.Duration(i%10)*10*time.Minute).Format(time.RFC3339)
			ask(admin, (*hall.Hall).Book, wire.Book{Take: wire.Take{BranchRef: ref, ServiceType: "A"}, Placing: wire.Placing{StartTime: at}})
		}
		w.sleep(24*time.Hour - w.elapsed())
		laterTrips, laterUnits := month()
		t.Logf("a month of slots: %d round trips and %d read units; after 200 past bookings, %d and %d", trips, units, laterTrips, laterUnits)
		if trips > 3 || laterTrips > trips || laterUnits > units {
			t.Error("a month of slots may take three round trips, and must cost no more for the past")
		}
	})
}

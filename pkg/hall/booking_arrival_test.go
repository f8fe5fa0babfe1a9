package hall_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
)

// docs/bookings.md tells this morning, row by row.
func TestBookingsAndWalkInsShareOneLine(t *testing.T) {
	halltest.Each(t, func(_ *testing.T, h *halltest.Hall) {
		b := h.NewBranch(bookable(M{"perSlot": 3, "headStartSeconds": 1800}))
		early, late, absent := booked(b, "10:00"), booked(b, "10:00"), booked(b, "10:00")
		at := func(clock string, do func(), line string) {
			h.T.Helper()
			goTo(h, clock)
			do()
			b.LineIs("GENERAL", line)
			documentedIn(h.T.(*testing.T), "bookings.md", "| "+clock+" |", "`"+line+"`")
		}
		take := func() { b.Take("GENERAL").OK() }
		at("09:20", take, "A001")
		at("09:35", func() {
			onBooking(b.Caller, early, "check-in").OK().Has(M{"early": true, "bookedTime": march("10:00"), "ahead": nil, "estimateReason": "BOOKED_TIME"})
		}, "A001 A002")
		at("09:45", func() { b.Take("GENERAL").OK().Has(M{"ahead": 1}) }, "A001 A003 A002")
		at("10:00", func() { b.Ticket(early).Has(M{"early": nil, "ahead": 1}) }, "A001 A002 A003")
		at("10:15", func() { onBooking(b.Caller, late, "check-in").OK().Has(M{"late": true, "ahead": 3}) }, "A001 A002 A003 A004")
		b.Get("/bookings/%d", absent).OK().Has(M{"status": "NO_SHOW"})
		historyIs(b, early, "QUEUE_TAKEN QUEUE_DUE")
	})
}

func TestABookedTimeIsKeptWhenItsTimerIsLate(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(bookable(nil))
		id := booked(b, "10:00")
		goTo(h, "09:40")
		b.TakeMany("GENERAL", 30)
		onBooking(b.Caller, id, "check-in").OK()
		same(t, serve(b, 1, 1), "A001")
		h.Advance(0)
		h.Tick(20 * time.Minute)
		same(t, serve(b, 1, 2), "A031 A002")
	})
}

func TestAnEarlyCallCostsNothingToMiss(t *testing.T) {
	h, b := openBookable(t, with(bookable(nil), M{"rules": M{"requeue": "never"}}))
	id := booked(b, "10:00")
	goTo(h, "09:35")
	onBooking(b.Caller, id, "check-in").OK()
	b.Window(1, "call-next").OK().Has(M{"ticketId": id})
	b.Window(1, "miss").OK()
	b.Window(1, "call-next").Refused(409, "QUEUE_EMPTY")
	b.Take("GENERAL").OK()
	goTo(h, "10:00")
	b.LineIs("GENERAL", "A001 A002")
}

func TestCheckingInTwiceGivesTheOneTicket(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(bookable(nil, M{"then": []string{"VIP"}}))
		made, kiosk := book(b.By(b.As("")), "10:00", M{"name": "Ann", "remark": "Wheelchair"}).OK(), b.Staffed("kiosk")
		id, holder, code := made.Int("bookingId"), b.As(made.Str("bookingToken")), made.Str("code")
		onBooking(holder, id, "check-in").Refused(409, "TOO_EARLY", "09:30").Envelope.Has(M{"details.opensAt": march("09:30")})
		goTo(h, "09:30")
		typed := M{"code": " " + strings.ToLower(code[:4]+"-"+strings.ReplaceAll(code[4:], "0", "O"))}
		same(t, fmt.Sprint(atOnce(6, func(i int) *halltest.Answer {
			if i%2 == 0 {
				return kiosk.Send("/bookings/check-in", typed)
			}
			return onBooking(holder, id, "check-in")
		})), "map[:6]")
		same(t, len(strings.Fields(b.Line("GENERAL"))), 1)
		ticket := onBooking(holder, id, "check-in").OK().Has(M{"ticketId": id, "name": "Ann", "remark": "Wheelchair", "then": []string{"VIP"}})
		holder.Get("/bookings/%d", id).OK().Has(M{"status": "ARRIVED", "ticketId": id})
		onBooking(holder, id, "cancel").Refused(409, "INVALID_STATE", "ARRIVED")
		b.As(ticket.Str("ticketToken")).Act(id, "cancel").OK()
		kiosk.Send("/bookings/check-in", typed).OK().Has(M{"status": "CANCELLED"})
	})
}

func TestCodesCannotBeGuessedByTrying(t *testing.T) {
	h, b := openBookable(t, bookable(nil))
	right, kiosk := M{"code": book(b, "10:00").OK().Str("code")}, b.Staffed("kiosk")
	goTo(h, "10:00")
	b.By(b.As("")).Send("/bookings/check-in", right).Refused(401, "UNAUTHORIZED")
	customerAt(b, "u1").Send("/bookings/check-in", right).Refused(403, "FORBIDDEN")
	h.NewBranch(bookable(nil)).Send("/bookings/check-in", right).Refused(404, "BOOKING_NOT_FOUND")
	for i := range 20 {
		kiosk.Send("/bookings/check-in", M{"code": fmt.Sprintf("%08d", i)}).Refused(404, "BOOKING_NOT_FOUND")
	}
	kiosk.Send("/bookings/check-in", right).Refused(429, "RATE_LIMITED")
	b.Staffed("kiosk").Send("/bookings/check-in", right).OK()
	h.Advance(time.Minute)
	kiosk.Send("/bookings/check-in", right).OK()
}

func TestAPhoneChecksInWithTheOnSiteCodeWhereTheRulesAsk(t *testing.T) {
	h, b := openBookable(t, with(bookable(nil), M{"rules": M{"requireCheckIn": true, "checkInOnSite": true}}))
	made := book(b.By(b.As("")), "10:00").OK().Has(M{"checkInOnSite": true})
	id, holder := made.Int("bookingId"), b.As(made.Str("bookingToken"))
	goTo(h, "10:00")
	onBooking(holder, id, "check-in").Refused(403, "ON_SITE_CODE_REQUIRED")
	holder.Get("/bookings/%d", id).OK().Has(M{"status": "BOOKED"})
	onBooking(holder, id, "check-in", M{"onSiteCode": b.Get("/branches/%d/on-site-code", b.ID).OK().Str("code")}).OK()
	b.Window(1, "call-next").OK().Has(M{"ticketId": id})
}

func TestABookedPersonIsLetInWhenWalkInsAreNot(t *testing.T) {
	h, b := openBookable(t, with(bookable(nil), M{"hours": M{"open": []M{{"from": "09:00", "to": "12:00"}}, "lastTicketMinutes": 60}}))
	paused, lateInPause, last, tooLate := booked(b, "10:00"), booked(b, "10:00"), booked(b, "11:30"), booked(b, "11:30")
	b.Send("/lines/pause").OK()
	goTo(h, "10:10")
	onBooking(b.Caller, paused, "check-in").OK().Has(M{"late": nil})
	h.Tick(time.Second)
	onBooking(b.Caller, lateInPause, "check-in").Refused(409, "LINE_PAUSED")
	b.Send("/lines/resume").OK()
	onBooking(b.Caller, lateInPause, "check-in").OK().Has(M{"late": true})

	goTo(h, "11:30")
	b.Take("GENERAL").Refused(409, "OUTSIDE_HOURS")
	onBooking(b.Caller, last, "check-in").OK()
	goTo(h, "11:45")
	onBooking(b.Caller, tooLate, "check-in").Refused(409, "OUTSIDE_HOURS")
	goTo(h, "05 10:00")
	onBooking(b.Caller, tooLate, "check-in").Refused(409, "INVALID_STATE", "NO_SHOW")
}

func TestAWalkInsEstimateCountsTheBookingsThatWillGoAhead(t *testing.T) {
	description := bookable(M{"perSlot": 40, "minNoticeMinutes": 0}, M{"serviceSeconds": 600})
	h, plain := openBookable(t, description)
	full, unreliable, later := h.NewBranch(description), h.NewBranch(description), h.NewBranch(description)
	for range 40 {
		booked(unreliable, "09:00")
	}
	goTo(h, "09:50")
	wait := func(b halltest.Branch, bookedAt string) int64 {
		for i := 0; i < 8 && bookedAt != ""; i++ {
			booked(b, bookedAt)
		}
		b.TakeMany("GENERAL", 6)
		last := b.Take("GENERAL").OK().Has(M{"ahead": 6})
		return (last.Int("estimate.minMinutes") + last.Int("estimate.maxMinutes")) / 2
	}
	none, all, few, afterwards := wait(plain, ""), wait(full, "10:00"), wait(unreliable, "10:00"), wait(later, "12:00")
	if afterwards != none || few < none || few > none+20 || all < none+30 {
		t.Errorf("minutes with no bookings: %d; with eight: %d; where most stay away: %d; with eight after its turn: %d", none, all, few, afterwards)
	}
}

func TestNobodyIsPutBehindAnEarlyArrival(t *testing.T) {
	missed := func(b halltest.Branch, id int64) {
		b.Window(1, "call-next").OK()
		b.Window(1, "miss").OK()
		b.Act(id, "requeue").OK()
	}
	for name, c := range map[string]struct {
		rules  M
		rejoin func(b halltest.Branch, id int64)
	}{
		"requeue after one": {M{"requeue": "after", "requeueAfter": 1}, missed},
		"a held place":      {M{"requeue": "hold"}, missed},
		"more time": {M{"maxDelays": 1}, func(b halltest.Branch, id int64) {
			b.Act(id, "delay", M{"places": 1}).Refused(409, "NOBODY_BEHIND")
		}},
		"a transfer to the tail": {M{}, func(b halltest.Branch, id int64) {
			b.Act(id, "update", M{"serviceType": "VIP"}).OK()
			b.Window(3, "call-next").OK()
			b.Window(3, "transfer", M{"serviceType": "GENERAL", "place": "tail"}).OK()
		}},
	} {
		t.Run(name, func(t *testing.T) {
			h, b := openBookable(t, with(bookable(nil), M{"rules": c.rules}))
			early := booked(b, "10:00")
			goTo(h, "09:30")
			walkIn := b.Take("GENERAL").OK().ID()
			onBooking(b.Caller, early, "check-in").OK()
			goTo(h, "09:31")
			c.rejoin(b, walkIn)
			goTo(h, "09:40")
			b.Take("GENERAL").OK()
			b.LineIs("GENERAL", "A001 A003 A002")
		})
	}
}

func TestAnEarlyCallCostsNothingThoughItRunsOutAfterTheBookedTime(t *testing.T) {
	h, b := openBookable(t, with(bookable(nil), M{"rules": M{"callTimeoutSeconds": 300, "callsBeforeMiss": 2, "requeue": "never"}}))
	id := booked(b, "10:00")
	goTo(h, "09:51")
	onBooking(b.Caller, id, "check-in").OK()
	b.Window(1, "call-next").OK()
	b.Take("GENERAL").OK()
	goTo(h, "09:56")
	goTo(h, "10:01")
	goTo(h, "10:02")
	b.LineIs("GENERAL", "A001 A002")
	b.Window(1, "call-next").OK().Has(M{"ticketId": id})
	b.Window(1, "miss").OK().Has(M{"status": "MISSED", "live": false})
}

func TestAnEarlyArrivalGainsNothingOnceBookingsAreTurnedOff(t *testing.T) {
	h, b := openBookable(t, bookable(nil))
	id := booked(b, "10:00")
	b.Describe(with(bookable(nil, M{"booking": nil}), M{"windows": []M{{"windowId": 1, "serviceTypes": []string{"GENERAL", "VIP"}, "callOrder": "order"}}})).OK()
	goTo(h, "09:40")
	onBooking(b.Caller, id, "check-in").OK()
	b.Take("VIP").OK()
	same(t, serve(b, 1, 2), "V001 A001")
}

func TestACodeDoesNotOpenAPastDaysVisit(t *testing.T) {
	h, b := openBookable(t, bookable(nil))
	made, kiosk := book(b, "10:00", M{"name": "Ann"}).OK(), b.Staffed("kiosk")
	code := M{"code": made.Str("code")}
	goTo(h, "10:00")
	kiosk.Send("/bookings/check-in", code).OK()
	serve(b, 1, 1)
	goTo(h, "05 10:00")
	kiosk.Send("/bookings/check-in", code).Refused(409, "INVALID_STATE", "ARRIVED")
	onBooking(b.As(made.Str("bookingToken")), made.Int("bookingId"), "check-in").OK().Has(M{"status": "FINISHED"})
}

func TestALatecomerIsHeldToTheQuotaAsAWalkInIs(t *testing.T) {
	h, b := openBookable(t, with(bookable(nil), M{"rules": M{"maxLivePerUser": 1}}))
	customer := customerAt(b, "u1")
	late, inTime := booked(customer, "10:00"), booked(customer, "10:30")
	goTo(h, "10:30")
	customer.Take("GENERAL").OK()
	onBooking(customer.Caller, late, "check-in").Refused(409, "ALREADY_QUEUED")
	onBooking(customer.Caller, inTime, "check-in").OK()
}

func TestABookingThatArrivesBeforeTheDayTurnsCountsUnderOneCap(t *testing.T) {
	h, b := openBookable(t, bookable(nil, M{"dailyCap": 1}))
	id := booked(b, "05 00:00")
	goTo(h, "23:40")
	onBooking(b.Caller, id, "check-in").OK()
	goTo(h, "05 00:01")
	slotAt(b, "05 12:00").Has(M{"free": 1})
	book(b, "05 12:00").OK()
}

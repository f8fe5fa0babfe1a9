package hall_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
)

// bookable describes GENERAL with half-hour slots for two, with changes to its booking settings and to the service.
func bookable(settings M, service ...M) M {
	booking := M{"slotMinutes": 30, "perSlot": 2}
	maps.Copy(booking, settings)
	general := M{"serviceType": "GENERAL", "name": "General", "prefix": "A", "booking": booking}
	for _, more := range service {
		maps.Copy(general, more)
	}
	return M{"services": []M{general, {"serviceType": "VIP", "prefix": "V"}, {"serviceType": "REPAIR", "prefix": "R"}}}
}

func with(base, more M) M {
	base = maps.Clone(base)
	maps.Copy(base, more)
	return base
}

func openBookable(t *testing.T, description M, options ...halltest.Option) (*halltest.Hall, halltest.Branch) {
	t.Helper()
	t.Parallel()
	h := halltest.Start(t, options...)
	return h, h.NewBranch(description)
}

// march is a time in Shanghai: "10:00" on the tests' Monday, the 4th, or "05 10:00" on another day.
func march(when string) string {
	day, clock, dated := strings.Cut(when, " ")
	if !dated {
		day, clock = "04", when
	}
	return "2030-03-" + day + "T" + clock + ":00+08:00"
}

func goTo(h *halltest.Hall, when string) {
	at, err := time.Parse(time.RFC3339, march(when))
	if err != nil {
		h.T.Fatal(err)
	}
	h.Advance(at.Sub(h.Now()))
}

func book(b halltest.Branch, when string, extras ...M) *halltest.Answer {
	b.T.Helper()
	return b.Send("/bookings", append([]M{{"serviceType": "GENERAL", "startTime": march(when)}}, extras...)...)
}

func booked(b halltest.Branch, when string, extras ...M) int64 {
	b.T.Helper()
	return book(b, when, extras...).OK().Int("bookingId")
}

func onBooking(c halltest.Caller, id int64, action string, extras ...M) *halltest.Answer {
	c.T.Helper()
	fields := M{"bookingId": id}
	for _, more := range extras {
		maps.Copy(fields, more)
	}
	return c.Post("/bookings/"+action, fields)
}

func moveTo(when string) M { return M{"startTime": march(when)} }

func slots(b halltest.Branch, query string) *halltest.Answer {
	b.T.Helper()
	return b.Get("/slots?branchId=%d&serviceType=GENERAL&%s", b.ID, query)
}

func slotAt(b halltest.Branch, when string) halltest.Value {
	b.T.Helper()
	for _, slot := range slots(b, "all=true&from="+march(when)[:10]).OK().List("items") {
		if slot.Str("startTime") == march(when) {
			return slot
		}
	}
	b.T.Fatalf("there is no slot at %s", when)
	return halltest.Value{}
}

func agenda(b halltest.Branch, query string) *halltest.Answer {
	b.T.Helper()
	return b.Get("/bookings?branchId=%d&%s", b.ID, query)
}

func TestASlotIsNeverOversold(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(bookable(M{"perSlot": 5}))
		same(t, fmt.Sprint(atOnce(30, func(int) *halltest.Answer { return book(b, "11:00") })), "map[:5 SLOT_FULL:25]")

		var others []int64
		for range 5 {
			others = append(others, booked(b, "12:00"))
		}
		onBooking(b.Caller, agenda(b, "").OK().Int("items.0.bookingId"), "cancel").OK()
		moves := atOnce(5, func(i int) *halltest.Answer { return onBooking(b.Caller, others[i], "reschedule", moveTo("11:00")) })
		same(t, fmt.Sprint(moves), "map[:1 SLOT_FULL:4]")
		slotAt(b, "11:00").Has(M{"booked": 5, "free": 0})
		slotAt(b, "12:00").Has(M{"booked": 4, "free": 1})
	})
}

func TestOnlyStaffOverbookAndThatIsRecorded(t *testing.T) {
	_, b := openBookable(t, bookable(M{"perSlot": 1}))
	first, clerk := booked(b, "11:00"), b.Staffed("clerk")
	book(clerk, "11:00").Refused(409, "SLOT_FULL")
	book(b.By(b.As("")), "11:00", M{"overbook": true}).Refused(403, "FORBIDDEN", "overbook")
	book(clerk, "11:30", M{"overbook": true}).OK().Has(M{"overbooked": nil})
	extra := book(clerk, "11:00", M{"overbook": true, "operatorId": "ann"}).OK()
	extra.Has(M{"overbooked": true, "history.0.overbooked": true, "history.0.operatorId": "ann"})
	b.As(extra.Str("bookingToken")).Get("/bookings/%d", extra.Int("bookingId")).OK().Has(M{"overbooked": nil, "history": nil})
	agenda(b, "misfit=true").OK().Has(M{"items": []M{}})

	// The slot is still full with the one who was fitted in.
	onBooking(b.Caller, first, "cancel").OK()
	book(clerk, "11:00").Refused(409, "SLOT_FULL")
}

func TestABookingIsRefusedWithItsCause(t *testing.T) {
	_, b := openBookable(t, bookable(M{"daysAhead": 2}))
	phone, clerk := b.By(b.As("")), b.Staffed("clerk")
	book(phone, "09:30").Refused(409, "SLOT_NOT_OFFERED", "too late")
	book(phone, "07 10:00").Refused(409, "SLOT_NOT_OFFERED", "too far")
	book(phone, "10:10").Refused(409, "SLOT_NOT_OFFERED", "no slot")
	book(phone, "10:00", M{"serviceType": "VIP"}).Refused(409, "NOT_BOOKABLE")
	book(phone, "10:00", M{"startTime": "tomorrow"}).Refused(400, "INVALID_INPUT", "startTime")
	book(phone, "09:30", M{"waiveNotice": true}).Refused(403, "FORBIDDEN", "waiveNotice")
	book(clerk, "08:30", M{"waiveNotice": true}).Refused(409, "SLOT_NOT_OFFERED")
	book(clerk, "09:00", M{"waiveNotice": true}).OK()
	book(clerk, "20 10:00", M{"waiveNotice": true}).OK()
	book(phone, "10:00", M{"startTime": "2030-03-04T02:00:00Z"}).OK().Has(M{"startTime": march("10:00"), "endTime": march("10:30")})

	b.Describe(with(bookable(M{"only": true}), M{"remoteJoin": "off"})).OK()
	book(phone, "11:00").Refused(401, "UNAUTHORIZED")
	b.Staffed("kiosk").Take("GENERAL").Refused(409, "BOOKING_ONLY")
}

func TestAHolderMovesAndCancelsTheirOwnBookingAlone(t *testing.T) {
	h, b := openBookable(t, bookable(M{"perSlot": 1}))
	mine, other := book(b.By(b.As("")), "11:00").OK(), booked(b, "12:00")
	id, holder := mine.Int("bookingId"), b.As(mine.Str("bookingToken"))
	mine.Has(M{"status": "BOOKED", "version": 1, "holderMay": []string{"cancel", "reschedule"}})
	onBooking(holder, other, "cancel").Refused(403, "FORBIDDEN")
	onBooking(holder, id, "reschedule", moveTo("12:00")).Refused(409, "SLOT_FULL")
	slotAt(b, "11:00").Has(M{"free": 0})

	for range 2 {
		onBooking(holder, id, "reschedule", moveTo("05 10:00"), M{"ifVersion": 1}).OK().Has(M{"version": 2, "code": mine.Str("code"), "day": "2030-03-05"})
	}
	slotAt(b, "11:00").Has(M{"free": 1})
	onBooking(b.Caller, id, "cancel", M{"ifVersion": 1}).Refused(409, "BOOKING_CHANGED")
	onBooking(holder, id, "cancel", M{"reason": "Ill"}).Refused(403, "FORBIDDEN", "reason")
	for range 2 {
		onBooking(holder, id, "cancel").OK().Has(M{"status": "CANCELLED", "version": 3, "holderMay": []string{}})
	}
	onBooking(holder, id, "reschedule", moveTo("11:00")).Refused(409, "INVALID_STATE", "CANCELLED")
	slotAt(b, "05 10:00").Has(M{"free": 1})

	for i := range 20 {
		onBooking(b.Caller, other, "reschedule", moveTo(fmt.Sprintf("%d:00", 13+i%2))).OK()
	}
	onBooking(b.Caller, other, "reschedule", moveTo("12:00")).Refused(409, "TOO_MANY_MOVES")
	h.Advance(0)
	b.LineIs("GENERAL", "")
}

func TestAnotherSystemMaySendItsBookingsAgain(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b, theirs := h.NewBranch(bookable(M{"perSlot": 10})), M{"externalId": "ehr-17"}
		app := b.By(b.Mint(M{"role": "app"}))
		same(t, fmt.Sprint(atOnce(6, func(int) *halltest.Answer { return book(app, "11:00", theirs) })), "map[:6]")
		slotAt(b, "11:00").Has(M{"booked": 1})
		id := agenda(app, "externalId=ehr-17").OK().Int("items.0.bookingId")
		book(app, "12:00", theirs).Refused(409, "ALREADY_BOOKED", "externalId")

		onBooking(b.Caller, id, "reschedule", moveTo("13:00")).OK()
		book(app, "11:00", theirs).OK().Has(M{"bookingId": id, "startTime": march("13:00")})
		onBooking(app.Caller, id, "cancel").OK()
		book(app, "11:00", theirs).OK().Has(M{"bookingId": id, "status": "CANCELLED"})
		agenda(app, "externalId=ehr-17").OK().Has(M{"items.0.bookingId": id})
		next := booked(app, "14:00", theirs)
		agenda(app, "externalId=ehr-17").OK().Has(M{"items.0.bookingId": next})
	})
}

func TestNoRepeatBringsACancelledBookingBack(t *testing.T) {
	h, b := openBookable(t, bookable(M{"daysAhead": 60}))
	send := func(clock string, more ...M) *halltest.Answer {
		return book(b, "", append(more, M{"externalId": "ehr-17", "startTime": "2030-04-25T" + clock + ":00+08:00"})...)
	}
	first := send("10:00").OK().Int("bookingId")
	send("10:00", M{"userId": "someone-else"}).Refused(409, "ALREADY_BOOKED")
	for _, clock := range []string{"11:00", "12:00"} {
		onBooking(b.Caller, first, "reschedule", M{"startTime": "2030-04-25T" + clock + ":00+08:00"}).OK()
	}
	onBooking(b.Caller, first, "cancel").OK()
	second := send("14:00").OK().Has(M{"status": "BOOKED"}).Int("bookingId")
	send("10:00").OK().Has(M{"bookingId": first})
	onBooking(b.Caller, second, "cancel").OK()

	// Retention alone would have ended both by now.
	h.Advance(40 * 24 * time.Hour)
	for clock, id := range map[string]int64{"10:00": first, "11:00": first, "12:00": first, "14:00": second} {
		send(clock).OK().Has(M{"bookingId": id, "status": "CANCELLED"})
	}
}

func TestOneScriptCannotTakeAMonthsSlots(t *testing.T) {
	h, b := openBookable(t, bookable(M{"perSlot": 50, "maxPerCustomer": 3}), behindAProxy)
	script := phoneAt(b, 1)
	same(t, fmt.Sprint(atOnce(8, func(int) *halltest.Answer { return book(script, "11:00") })), "map[:3 RATE_LIMITED:5]")
	h.Advance(time.Hour)
	book(script, "05 11:00").Refused(429, "RATE_LIMITED", "this network")
	book(phoneAt(b, 2), "05 11:00").OK()

	customer := customerAt(b, "u1")
	ids := []int64{booked(customer, "12:00"), booked(customer, "13:00"), booked(customer, "14:00")}
	book(customer, "15:00").Refused(409, "TOO_MANY_BOOKINGS")
	onBooking(customer.Caller, ids[0], "cancel").OK()
	book(customer, "15:00").OK()
	same(t, customer.Get("/bookings").OK().Column("items", "status"), "BOOKED BOOKED BOOKED CANCELLED")
	customerAt(b, "u2").Get("/bookings").OK().Has(M{"items": []M{}})

	// Its no-shows give the script's share back.
	goTo(h, "11:11")
	book(script, "05 11:00").OK()
}

func TestABookingKeepsItsPlaceUnderTheCap(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(bookable(nil, M{"dailyCap": 5}))
		comes, staysAway, cancels := booked(b, "10:00"), booked(b, "10:30"), booked(b, "11:00")
		same(t, fmt.Sprint(atOnce(6, func(int) *halltest.Answer { return b.Take("GENERAL") })), "map[:2 DAILY_CAP_REACHED:4]")
		book(b, "12:00").Refused(409, "SLOT_FULL", "that day")
		slotAt(b, "12:00").Has(M{"free": 0})
		slotAt(b, "05 12:00").Has(M{"free": 2})
		onBooking(b.Caller, cancels, "reschedule", moveTo("13:00")).OK()

		goTo(h, "10:00")
		onBooking(b.Caller, comes, "check-in").OK()
		b.Take("GENERAL").Refused(409, "DAILY_CAP_REACHED")
		onBooking(b.Caller, cancels, "cancel").OK()
		b.Take("GENERAL").OK()
		goTo(h, "10:41")
		b.Take("GENERAL").OK()
		b.Take("GENERAL").Refused(409, "DAILY_CAP_REACHED")
		onBooking(b.Caller, staysAway, "check-in").Refused(409, "DAILY_CAP_REACHED")
	})
}

func TestChecklistsAndFormsApplyAndADraftLastsUntilItsBooking(t *testing.T) {
	h, b := openBookable(t, bookable(nil, M{"checklist": repairChecklist, "form": with(repairForm, M{"draftDays": 1})}))
	customer, both := customerAt(b, "u1"), M{"checklist": []string{"receipt", "backup"}}
	save := func(device string) string {
		return customer.Send("/drafts", M{"serviceType": "GENERAL", "values": M{"device": device}}).OK().Str("draftId")
	}
	book(customer, "20 10:00").Refused(400, "CHECKLIST_INCOMPLETE")
	book(customer, "20 10:00", both, M{"values": M{"age": 2}}).Refused(400, "FORM_INCOMPLETE", "device")
	withDraft := booked(customer, "20 10:00", both, M{"draftId": save("Phone")})
	withValues := booked(b.By(b.As("")), "20 10:00", both, M{"values": M{"device": "Watch"}})
	goTo(h, "10 10:00")
	customer = customerAt(b, "u1")
	save("Tablet")
	for _, id := range []int64{withDraft, withValues} {
		onBooking(b.Caller, id, "reschedule", moveTo("30 10:00")).OK()
	}

	goTo(h, "30 10:00")
	for id, device := range map[int64]string{withDraft: "Tablet", withValues: "Watch"} {
		onBooking(b.Caller, id, "check-in").OK()
		b.Get("/tickets/%d/papers", id).OK().Has(M{"confirmed": true, "draft.values.device": device})
	}
}

func TestTheDeskFindsABooking(t *testing.T) {
	_, b := openBookable(t, bookable(nil))
	ann := book(b, "12:00", M{"name": "Ann Müller", "phone": "+1 604 555 0100"}).OK()
	booked(b, "11:00", M{"name": "王芳"})
	booked(b, "06 11:00", M{"name": "Ann Lee"})
	onBooking(b.Caller, booked(b, "13:00", M{"name": "Bo"}), "cancel").OK()
	clerk := b.Staffed("clerk")
	for query, want := range map[string]string{
		"": "王芳 Ann Müller Bo", "status=BOOKED": "王芳 Ann Müller", "day=2030-03-06": "Ann Lee", "q=muller": "Ann Müller", "q=0100": "Ann Müller",
		"q=ann&to=2030-03-31": "Ann Müller Ann Lee", "q=" + strings.ToLower(ann.Str("code")): "Ann Müller", "code=" + ann.Str("code"): "Ann Müller", "code=x": "",
	} {
		if got := agenda(clerk, query).OK().Column("items", "name"); got != want {
			t.Errorf("%q finds %q, want %q", query, got, want)
		}
	}
	first := agenda(clerk, "limit=2").OK()
	same(t, agenda(clerk, "limit=2&cursor="+first.Str("cursor")).OK().Column("items", "name"), "Bo")
	agenda(clerk, "day=2030-03-06&to=2030-03-07").Refused(400, "INVALID_INPUT", "day")
	agenda(b.Staffed("kiosk"), "").Refused(403, "FORBIDDEN")
}

func TestTheCalendarFileFollowsItsBooking(t *testing.T) {
	_, b := openBookable(t, with(bookable(nil), M{"name": "Hall; East,\nX-EVIL:1"}))
	made := book(b, "11:00").OK()
	id, holder := made.Int("bookingId"), b.As(made.Str("bookingToken"))
	holds := func(parts ...string) {
		t.Helper()
		file := holder.Get("/bookings/%d/calendar?format=ics", id).OK()
		text := strings.ReplaceAll(string(file.Body), "\r\n ", "")
		for _, part := range append(parts, fmt.Sprintf("\r\nUID:usher-booking-%d-%d\r\n", b.ID, id), made.Str("code"), `Hall\; East\,`) {
			if !strings.Contains(text, part) || strings.Contains(text, "\nX-EVIL") || strings.Contains(text, holder.Key) {
				t.Fatalf("want %q in\n%s", part, text)
			}
		}
		same(t, file.Header.Get("Content-Type"), "text/calendar; charset=utf-8")
	}
	holds("DTSTART:20300304T030000Z", "DTEND:20300304T033000Z", "SEQUENCE:0", "10:30", "11:10")
	onBooking(holder, id, "reschedule", moveTo("12:00")).OK()
	holds("DTSTART:20300304T040000Z", "SEQUENCE:1")
	onBooking(holder, id, "cancel").OK()
	holds("STATUS:CANCELLED", "SEQUENCE:2")
}

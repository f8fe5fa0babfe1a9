package hall_test

import (
	"strings"
	"testing"
	"time"
)

func TestABookingsNoticesGoOutOnceEachAcrossRestarts(t *testing.T) {
	h, b := openBookable(t, bookable(nil), withChannels)
	in := newInbox(h, b, "app", "notice")
	made := book(b, "08 10:00").OK()
	id := made.Int("bookingId")
	for range 2 {
		onBooking(b.Caller, id, "subscribe", byWebhook).OK()
	}
	in.got("booked")[0].Has(M{
		"data.bookingId": id, "data.bookedTime": march("08 10:00"),
		"data.text": "Riverside: you are booked for General on 2030-03-08 at 10:00. Your code is " + made.Str("code") + ".",
	})
	onBooking(b.Caller, id, "reschedule", moveTo("09 10:00")).OK()
	in.got("moved")

	for _, step := range [][2]string{{"07 10:00", ""}, {"08 09:59", ""}, {"08 10:00", "reminder"}, {"08 10:01", ""}, {"09 09:00", "reminder"}, {"09 09:45", ""}} {
		h.Restart()
		goTo(h, step[0])
		in.got(step[1])
	}
	b = b.By(h.Caller)
	onBooking(b.Caller, id, "check-in").OK()
	in.got("")
	b.Window(1, "call-next").OK()
	in.got("called")
}

func TestALatecomerIsToldThatTheyAreAWalkIn(t *testing.T) {
	h, b := openBookable(t, bookable(M{"remindBeforeMinutes": []int{}}), withChannels)
	in, events := newInbox(h, b, "app", "notice"), newInbox(h, b, "crm", "hall")
	id := booked(b, "10:00", M{"name": "Ann Lee"})
	onBooking(b.Caller, id, "subscribe", byWebhook).OK()
	events.got("BOOKING_MADE")
	goTo(h, "10:11")
	in.got("booked")
	same(t, strings.Contains(events.got("BOOKING_NO_SHOW")[0].Has(M{"data.bookingId": id}).String(), "Ann"), false)
	onBooking(b.Caller, id, "check-in").OK()
	same(t, strings.Contains(in.got("taken")[0].Str("data.text"), "your booked time has passed, so you have joined the line as A001"), true)
}

func TestAfterAnOutageOneReminderStandsForAllAndNoneComesTooLate(t *testing.T) {
	h, b := openBookable(t, bookable(nil), withChannels)
	in := newInbox(h, b, "app", "notice")
	soon, past, cancelled := booked(b, "06 11:00"), booked(b, "06 10:00"), booked(b, "06 11:00")
	for _, id := range []int64{soon, past, cancelled} {
		onBooking(b.Caller, id, "subscribe", byWebhook).OK()
	}
	in.got("booked booked booked")
	onBooking(b.Caller, cancelled, "cancel").OK()
	in.got("bookingCancelled")
	goTo(h, "06 10:30")
	in.got("reminder")[0].Has(M{"data.bookingId": soon})
	h.Advance(10 * time.Minute)
	in.got("")
}

func TestABookingIsConfirmedByText(t *testing.T) {
	h, p := startWithProviders(t)
	b := h.NewBranch(with(bookable(nil), M{"notices": M{"sms": M{"countryCodes": []string{"+1"}}}}))
	made := book(b, "06 10:00", M{"phone": "+1 604 555 0100"}).OK()
	bySMS := M{"channel": "sms", "address": "+16045550100", "language": "zh-CN"}
	onBooking(b.As(made.Str("bookingToken")), made.Int("bookingId"), "subscribe", bySMS).Refused(403, "FORBIDDEN")
	onBooking(b.Staffed("clerk").Caller, made.Int("bookingId"), "subscribe", bySMS).OK()
	h.Server.Settle()
	same(t, len(p.texts), 1)
	text := (<-p.texts).Get("Message")
	same(t, strings.Contains(text, made.Str("code")) && strings.Contains(text, "预约"), true)
	same(t, strings.Contains(h.Log(), made.Str("code")) || strings.Contains(h.Log(), "5550100"), false)
}

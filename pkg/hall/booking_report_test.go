package hall_test

import (
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/store"
)

var twoHours = M{"hours": M{"open": []M{{"from": "10:00", "to": "12:00"}}}}

func TestReportsTellBookedFromWalkIn(t *testing.T) {
	h, b := openBookable(t, with(bookable(twoHours), M{"retentionDays": 1}))
	early, after, late := booked(b, "10:00"), booked(b, "10:30"), booked(b, "10:30")
	booked(b, "11:00")
	book(b, "10:30", M{"overbook": true}).OK()
	onBooking(b.Caller, booked(b, "11:00"), "cancel").OK()
	b.Send("/slots/block", M{"startTime": march("11:30"), "endTime": march("12:00")}).OK()
	visit := func(id int64, comes, called string) {
		goTo(h, comes)
		onBooking(b.Caller, id, "check-in").OK()
		goTo(h, called)
		serve(b, 1, 1)
	}
	visit(early, "09:40", "10:02")
	visit(after, "10:35", "10:39")
	visit(late, "10:50", "11:00")
	goTo(h, "12:00")

	bySource := func() {
		t.Helper()
		columnsAre(figures(b, "groupBy=source&from=2030-03-04").Value, "source finished avgWaitSeconds", "booked 2 180", "walkIn 1 600")
	}
	monday := M{
		"items.0.places": 6, "items.0.bookings": 5, "items.0.arrived": 3, "items.0.late": 1, "items.0.noShows": 2, "items.0.overbooked": 1,
		"items.0.fillRate": 0.8333, "items.0.noShowRate": 0.4,
	}
	filled := func(query string) *halltest.Answer { return b.Get("/reports/bookings?branchId=%d&%s", b.ID, query) }
	bySource()
	filled("").OK().Has(monday)
	same(t, b.Get("/calls?branchId=%d", b.ID).OK().Column("items", "waitSeconds"), "120 240 600")
	b.Send("/reports/rebuild").OK()
	bySource()
	filled("groupBy=window").Refused(400, "INVALID_INPUT", "groupBy")

	// The figures outlast retention, and slots of another size.
	for _, day := range []string{"05", "06", "07", "08"} {
		goTo(h, day+" 09:00")
	}
	b.Describe(bookable(with(twoHours, M{"perSlot": 10}))).OK()
	b.Get("/bookings/%d", early).Refused(404, "BOOKING_NOT_FOUND")
	bySource()
	filled("from=2030-03-04&to=2030-03-04").OK().Has(monday)
	same(t, filled("from=2030-03-04&to=2030-03-09&groupBy=day").OK().Column("items", "places"), "6 8 8 8 40 40")
	sheet := string(filled("from=2030-03-04&to=2030-03-04&groupBy=service&format=csv").OK().Body)
	same(t, strings.Contains(sheet, "GENERAL,General,6,5,3,1,2,1,0.8333,0.4"), true)
}

func TestStaffingCountsBookedAndWalkInAlike(t *testing.T) {
	h, mixed := openBookable(t, bookable(M{"perSlot": 4}))
	walkIns := h.NewBranch(nil)
	var ids []int64
	for range 4 {
		ids = append(ids, booked(mixed, "10:00"))
	}
	goTo(h, "10:00")
	for _, id := range ids {
		onBooking(h.Caller, id, "check-in").OK()
	}
	mixed.TakeMany("GENERAL", 4)
	walkIns.TakeMany("GENERAL", 8)
	serve(mixed, 1, 8)
	serve(walkIns, 1, 8)
	goTo(h, "05 10:00")
	staffing := func(b halltest.Branch) string {
		return strings.ReplaceAll(b.Get("/reports/staffing?branchId=%d", b.ID).OK().At("items").String(), b.Get("/branches/%d", b.ID).At("branchId").String(), "")
	}
	same(t, staffing(mixed), staffing(walkIns))
	same(t, staffing(mixed) == staffing(h.NewBranch(nil)), false)
}

// leaveBookings has a customer book in each way that keeps anything of theirs, and gives the words to look for.
func leaveBookings(h *halltest.Hall, userID string) (b halltest.Branch, ids []int64, words []string) {
	b = h.NewBranch(with(bookable(nil, M{"form": M{"fields": []M{{"id": "why", "label": "Why"}}}}), M{"retentionDays": 2}))
	newInbox(h, b, "app", "notice")
	for _, when := range []string{"10:00", "10:30", "11:00", "20 10:00"} {
		made := book(b, when, M{
			"userId": userID, "name": userID + "-name", "email": userID + "@example.com", "externalId": userID + "-id " + when,
			"remark": userID + "-remark", "staffNote": userID + "-note", "values": M{"why": userID + "-form"},
		}).OK()
		ids = append(ids, made.Int("bookingId"))
		onBooking(b.Caller, made.Int("bookingId"), "subscribe", byWebhook).OK()
	}
	onBooking(b.Caller, ids[2], "cancel", M{"reason": userID + "-reason"}).OK()
	for _, kind := range []string{"", "-name", "@example.com", "-id", "-remark", "-note", "-form", "-reason"} {
		words = append(words, userID+kind)
	}
	return b, ids, append(words, store.UserHash(userID))
}

func TestErasingCoversBookings(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b, ids, words := leaveBookings(h, wang)
		other, otherIDs, others := leaveBookings(h, zhao)
		goTo(h, "10:00")
		onBooking(b.Caller, ids[0], "check-in").OK()
		goTo(h, "10:45")
		same(t, len(stillStored(h, time.Time{}, words...)), len(words))

		h.Post("/customers/erase", M{"userId": wang}).OK().Has(M{"bookings": 4, "tickets": 1})
		same(t, strings.Join(stillStored(h, time.Time{}, words...), " "), "")
		same(t, len(stillStored(h, time.Time{}, others...)), len(others))
		slotAt(b, "20 10:00").Has(M{"free": 2})
		b.Get("/reports/bookings?branchId=%d", b.ID).OK().Has(M{"items.0.arrived": 1, "items.0.noShows": 1})

		b.Staffed("manager").Post("/customers/erase", M{"bookingId": otherIDs[2]}).Refused(403, "FORBIDDEN")
		other.Staffed("manager").Post("/customers/erase", M{"bookingId": otherIDs[2]}).OK().Has(M{"bookings": 1})
		same(t, len(stillStored(h, time.Time{}, zhao+"-reason", zhao+"-name")), 1)
	}, withChannels, withLedger)
}

func TestRetentionCountsFromABookingsEnd(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, withChannels, withLedger)
	b, ids, words := leaveBookings(h, wang)
	goTo(h, "10:45")
	goTo(h, "19 10:00")
	b.Get("/bookings/%d", ids[0]).Refused(404, "BOOKING_NOT_FOUND")
	b.Get("/bookings/%d", ids[3]).OK()
	goTo(h, "20 10:11")
	same(t, strings.Join(stillStored(h, h.Now().Add(4*24*time.Hour), words...), " "), "")
}

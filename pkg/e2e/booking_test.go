package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
)

func TestAVisitThatWasBooked(t *testing.T) {
	each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(M{
			"services": []M{{"serviceType": "GENERAL", "prefix": "A", "booking": M{"slotMinutes": 10, "perSlot": 1, "minNoticeMinutes": 10, "earlyMinutes": 60}}},
			"windows":  []M{{"windowId": 1, "serviceTypes": []string{"GENERAL"}}},
		})
		phone, display := b.By(b.As("")), b.Display()
		slots := phone.Get("/slots?branchId=%d&serviceType=GENERAL", b.ID).OK()
		first, second := M{"serviceType": "GENERAL", "startTime": slots.Str("items.1.startTime")}, slots.Str("items.2.startTime")
		made := phone.Send("/bookings", first).OK()
		id, holder := made.Int("bookingId"), b.As(made.Str("bookingToken"))
		phone.Send("/bookings", first).Refused(409, "SLOT_FULL")
		holder.Post("/bookings/reschedule", M{"bookingId": id, "startTime": second}).OK()
		b.Post("/bookings/cancel", M{"bookingId": phone.Send("/bookings", first).OK().Int("bookingId")}).OK()

		at, _ := time.Parse(time.RFC3339, second)
		if file := string(holder.Get("/bookings/%d/calendar?format=ics", id).OK().Body); !strings.Contains(file, "DTSTART:"+at.UTC().Format("20060102T150405Z")) {
			t.Errorf("the calendar file is %s", file)
		}

		b.Staffed("kiosk").Send("/bookings/check-in", M{"code": made.Str("code")}).OK().Has(M{"ticketNo": "A001", "early": true, "bookedTime": second})
		display.Until("QUEUE_TAKEN")
		phone.Take("GENERAL").OK().Has(M{"ahead": 0})
		for _, want := range []string{"A002", "A001"} {
			b.Window(1, "call-next").OK().Has(M{"ticketNo": want})
			b.Window(1, "finish").OK()
		}
		b.Get("/bookings?branchId=%d", b.ID).OK().Has(M{"items.0.status": "CANCELLED", "items.1.status": "ARRIVED"})
		b.Get("/reports/bookings?branchId=%d", b.ID).OK().Has(M{"items.0.bookings": 1, "items.0.arrived": 1})
	})
}

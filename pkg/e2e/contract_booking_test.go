package e2e

import "time"

// bookings has every field that a booking adds to an answer, a frame or a webhook.
func (r *tour) bookings() {
	hour := r.hall.Now().Truncate(time.Hour)
	at := func(hours int) string { return hour.Add(time.Duration(hours) * time.Hour).Format(time.RFC3339) }
	book := func(hours int, more M) int64 {
		return r.Send("/bookings", M{"serviceType": "GENERAL", "startTime": at(hours)}, more).OK().Int("bookingId")
	}
	act := func(id int64, action string, fields M) {
		fields["bookingId"] = id
		r.Post("/bookings/"+action, fields).OK()
	}
	id := book(2, M{"userId": "u3", "name": "Bo Li", "phone": "+1 604 555 0101", "email": "bo@example.com", "externalId": "c-2", "remark": "First visit", "staffNote": "Deaf"})
	act(id, "subscribe", M{"channel": "webhook"})
	r.hall.Advance(0)
	act(id, "reschedule", M{"startTime": at(3)})
	late, cancelled := book(2, nil), book(2, M{"overbook": true})
	book(2, M{"overbook": true})
	act(cancelled, "subscribe", M{"channel": "webhook"})
	act(cancelled, "cancel", M{"reason": "Double booked"})

	block := r.Send("/slots/block", M{"serviceType": "GENERAL", "startTime": at(3), "endTime": at(4), "reason": "Training"}).OK()
	r.Get("/slots?branchId=%d&serviceType=GENERAL&all=true", r.ID).OK()
	r.Get("/bookings?branchId=%d", r.ID).OK()
	r.Send("/slots/unblock", M{"blockId": block.Str("blockId")}).OK()
	r.Get("/bookings/%d/calendar", cancelled).OK()
	r.Get("/bookings/%d/calendar?format=ics", id).OK()

	r.hall.Advance(hour.Add(2*time.Hour + 45*time.Minute).Sub(r.hall.Now()))
	act(late, "check-in", M{})
	act(id, "check-in", M{})
	r.Board()
	r.hall.Advance(15 * time.Minute)
	for _, arrived := range []int64{id, late} {
		r.Get("/bookings/%d", arrived).OK()
		r.Window(1, "call-next", M{"ticketId": arrived}).OK()
		r.Window(1, "finish").OK()
	}
	for _, format := range []string{"json", "csv"} {
		r.Get("/reports/bookings?branchId=%d&groupBy=day,service&format=%s", r.ID, format).OK()
	}
	r.Post("/customers/erase", M{"bookingId": cancelled}).OK()
}

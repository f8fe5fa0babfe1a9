package e2e

import "time"

// stages has every field that a staged visit adds to an answer, a frame or a webhook.
func (r *tour) stages() {
	taken := r.Take("GENERAL", M{"name": "Ann Lee", "phone": "+1 604 555 0100", "externalId": "c-1", "then": []string{"VIP"}}).OK()
	id, holder := taken.ID(), r.As(taken.Str("ticketToken"))
	other := r.Take("GENERAL").OK().ID()
	holder.Act(id, "delay", M{"places": 1}).OK()
	r.Act(other, "cancel").OK()
	r.Act(id, "update", M{"staffNote": "Deaf", "priority": 1}).OK()
	r.Act(id, "text").OK()
	r.Act(id, "hold", M{"holdSeconds": 60}).OK()
	r.Act(id, "resume").OK()
	r.Window(1, "call-next", M{"ticketId": id}).OK()
	r.Board().Has(M{"windows.0.tickets.0.maskedName": "A*** L***"})
	r.Window(1, "finish", M{"outcome": "done", "note": "See the VIP desk", "toWindowId": 3}).OK()
	r.Board().Has(M{"windows.2.waitingCount": 1})
	r.Window(3, "close", M{"reason": "Lunch"}).OK()
	r.Get("/windows?branchId=%d", r.ID).OK()
	r.hall.Advance(time.Second)
	r.Window(3, "open").OK()
	r.Window(3, "call-next", M{"ticketId": id}).OK()
	r.Window(3, "finish").OK()
	holder.Act(id, "rate", M{"stars": 5, "comment": "Quick"}).OK()
	r.Get("/tickets/%d/history", id).OK()
}

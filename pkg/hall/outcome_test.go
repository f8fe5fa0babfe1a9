package hall_test

import (
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
)

func TestAClerkPicksAnOutcome(t *testing.T) {
	h, b := openSurgery(t, nil)
	before := b.Take("DOCTOR").OK().ID()
	b.Describe(surgery(M{"rules": M{"requireOutcome": true}})).OK()
	b.Take("REG").OK()
	b.TakeMany("DOCTOR", 2)

	// The rule holds for stages that begin under it, and only where there is something to pick.
	b.Window(roomA, "call-next", M{"ticketId": before}).OK().Has(M{"outcomeRequired": nil})
	b.Window(roomA, "finish").OK()
	pass(b, roomA, "finish", M{"outcome": "TREATED"}).Has(M{"outcome": "treated"})
	pass(b, roomA, "transfer", M{"serviceType": "LAB"})
	pass(b, frontDesk, "finish").Has(M{"outcomeRequired": true})
	b.Window(roomB, "call-next").OK()
	b.Window(roomB, "finish").Refused(400, "OUTCOME_REQUIRED")
	b.Window(roomB, "finish", M{"outcome": "cured", "note": "x"}).Refused(400, "INVALID_INPUT", "outcome", "cured")
	b.Window(roomB, "finish", M{"outcome": "referred"}).OK().Has(M{"notes": nil})
	h.Advance(0)

	rows := func(count string) string {
		report := b.Get("/reports?branchId=%d&serviceType=DOCTOR&groupBy=outcome&count=%s", b.ID, count).OK()
		return report.Column("items", "outcomeName") + ": " + report.Column("items", "finished")
	}
	same(t, rows("tickets"), "<nil> Treated: 1 1")
	same(t, rows("stages"), "<nil> referred Treated: 2 1 1")
	same(t, b.Get("/calls?branchId=%d&limit=2", b.ID).OK().Has(M{"items.1.stage": 2}).Column("items", "stageOutcome"), "<nil> referred")
}

func TestAVisitIsRatedOnceWithinADay(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(surgery(nil))
		visit := func(room int, doctor string) (int64, halltest.Caller) {
			taken := b.Take("REG").OK()
			holder := b.As(taken.Str("ticketToken"))
			holder.Act(taken.ID(), "rate", M{"stars": 5}).Refused(409, "INVALID_STATE")
			pass(b, frontDesk, "finish")
			b.Window(room, "call-next", M{"operatorId": doctor}).OK()
			b.Window(room, "finish").OK()
			pass(b, pharmacy, "finish")
			h.Tick(time.Second)
			return taken.ID(), holder
		}
		id, holder := visit(roomA, "ann")
		holder.Act(id, "rate", M{"stars": 5}).Refused(409, "RATING_CLOSED")
		b.Describe(surgery(M{"rules": M{"askRating": true}})).OK()

		id, holder = visit(roomA, "ann")
		holder.Ticket(id).Has(M{"holderMay": []string{"rate"}})
		holder.Act(id, "rate", M{"stars": 6}).Refused(400, "INVALID_INPUT", "stars")
		b.Staffed("manager").Act(id, "rate", M{"stars": 5}).Refused(403, "FORBIDDEN")
		for range 2 {
			holder.Act(id, "rate", M{"stars": 2, "comment": "=slow"}).OK().Has(M{"rating.stars": 2, "holderMay": []string{}, "finishTime": "2030-03-04T09:00:01+08:00"})
		}
		holder.Act(id, "rate", M{"stars": 5}).Refused(409, "ALREADY_RATED")
		b.Staffed("clerk").Ticket(id).Has(M{"rating": nil})
		for role, stars := range map[string]any{"clerk": nil, "manager": 2} {
			phone := b.Phone()
			phone.Send(M{"action": "watch", "ticketId": id, "ticketToken": b.Staffed(role).Key})
			phone.Until("TICKET_UPDATE").Has(M{"data.rating.stars": stars})
		}
		id, holder = visit(roomB, "bo")
		holder.Act(id, "rate", M{"stars": 5}).OK()
		id, holder = visit(roomB, "bo")
		h.Advance(24 * time.Hour)
		holder.Act(id, "rate", M{"stars": 1}).Refused(409, "RATING_CLOSED", "one day")

		manager, day := b.Staffed("manager"), "from=2030-03-04"
		manager.Get("/reports?%s", day).OK().Has(M{"items.0.finished": 4, "items.0.ratings": 2, "items.0.avgStars": 3.5})
		byDoctor := manager.Get("/reports?%s&count=stages&serviceType=DOCTOR&groupBy=operator", day).OK()
		same(t, byDoctor.Column("items", "operatorId")+": "+byDoctor.Column("items", "avgStars"), "ann bo: 2 5")

		first := manager.Get("/ratings?branchId=%d&%s&limit=1", b.ID, day).OK().Has(M{"items.0.ticketNo": "A003", "items.0.serviceType": "PHARMACY", "items.0.stages.1.operatorId": "bo"})
		manager.Get("/ratings?branchId=%d&%s&limit=1&cursor=%s", b.ID, day, first.Str("cursor")).OK().Has(M{"items.0.comment": "=slow", "cursor": nil})
		for _, filter := range []string{"operatorId=ann", "windowId=2", "serviceType=doctor&windowId=2"} {
			manager.Get("/ratings?branchId=%d&%s&%s", b.ID, day, filter).OK().Has(M{"items.0.ticketNo": "A002", "items.0.serviceName": "Doctor", "items.1": nil})
		}
		manager.Get("/ratings?branchId=%d", b.ID).OK().Has(M{"items": []M{}})
		same(t, strings.Contains(string(manager.Get("/ratings?branchId=%d&%s&format=csv", b.ID, day).OK().Body), ",A002,2,'=slow,"), true)
		manager.Send("/reports/rebuild", M{"day": "2030-03-04"}).OK().Has(M{"mended": 0})
	})
}

func TestACRMCanReactToAFinishedVisit(t *testing.T) {
	h, _ := startWithProviders(t)
	description := surgery(nil)
	description["services"].([]M)[0]["form"] = M{"fields": []M{{"id": "insurer", "label": "Insurer"}}}
	b := h.NewBranch(description)
	crm, other := newInbox(h, b, "crm", "QUEUE_FINISHED"), newInbox(h, b, "other", "QUEUE_FINISHED", "QUEUE_STAGE_FINISHED")
	putWebhook(b, "crm", M{"includeIds": true}).OK()
	putWebhook(b, "crm", M{}).OK().Has(M{"includeIds": true})
	app, customer := b.By(b.Mint(M{"role": "app"})), b.By(b.Mint(M{"role": "customer", "userId": "u1"}))
	draft := customer.Send("/drafts", M{"serviceType": "REG", "values": M{"insurer": "Acme"}}).OK().Str("draftId")
	id := app.Take("REG", M{"userId": "u1", "externalId": "visit-9", "draftId": draft, "then": []string{"DOCTOR"}}).OK().ID()
	pass(b, frontDesk, "finish")
	other.got("QUEUE_STAGE_FINISHED")[0].Has(M{"data.stage": 1, "data.fromServiceType": "REG", "data.serviceType": "DOCTOR"})
	pass(b, roomA, "finish", M{"outcome": "treated"})
	crm.got("QUEUE_FINISHED")[0].Has(M{"data.ticketId": id, "data.userId": "u1", "data.externalId": "visit-9", "data.outcome": "treated", "data.stage": 2})
	other.got("QUEUE_FINISHED")[0].Has(M{"data.userId": nil, "data.externalId": nil})

	for _, reader := range []halltest.Branch{app, b.Staffed("manager")} {
		reader.Get("/tickets/%d/papers", id).OK().Has(M{"draft.values.insurer": "Acme", "case": nil})
	}
	b.Staffed("clerk").Get("/tickets/%d/papers", id).Refused(409, "INVALID_STATE")
	h.Tick(time.Second)
	customer.Send("/drafts", M{"serviceType": "REG", "values": M{"insurer": "For the next visit"}}).OK()
	app.Get("/tickets/%d/papers", id).OK().Has(M{"draft": nil})
}

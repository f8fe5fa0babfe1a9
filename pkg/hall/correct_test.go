package hall_test

import (
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
)

func TestATicketForTheWrongServiceKeepsItsTime(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(surgery(nil))
		b.Take("REG").OK()
		h.Tick(time.Minute)
		// Lines this long are counted in Redis.
		wrong := b.TakeMany("LAB", 25)
		h.Tick(time.Minute)
		late := b.TakeMany("REG", 22)[21]
		h.Advance(0)
		clerk, behind := b.Staffed("clerk"), b.Phone()
		behind.Send(M{"action": "watch", "ticketId": wrong[1], "ticketToken": clerk.Key})
		behind.Until("TICKET_UPDATE").Has(M{"data.ahead": 1})
		clerk.Act(wrong[0], "update", M{"serviceType": "reg", "operatorId": "ann"}).OK().Has(M{
			"ticketNo": "L001", "serviceType": "REG", "ahead": 1, "waitingCount": 24, "stage": 1, "then": []string{"DOCTOR", "PHARMACY"},
			"takeTime": "2030-03-04T09:01:00+08:00",
		})
		h.Advance(0)
		behind.Until("TICKET_UPDATE").Has(M{"data.ahead": 0})
		b.Ticket(wrong[24]).Has(M{"ahead": 23, "waitingCount": 24})
		b.Ticket(late).Has(M{"ahead": 23})
		b.Get("/tickets/%d/history", wrong[0]).OK().Has(M{
			"items.1.type": "QUEUE_UPDATED", "items.1.operatorId": "ann",
			"items.1.changes": []M{{"field": "serviceType", "from": "LAB", "to": "REG"}, {"field": "then", "to": "DOCTOR,PHARMACY"}},
		})
		same(t, b.Get("/reports?branchId=%d&groupBy=service&count=stages", b.ID).OK().Column("items", "issued"), "0 24 0 24")

		b.Window(lab, "call-next").OK().Has(M{"ticketNo": "L002"})
		clerk.Act(wrong[1], "update", M{"serviceType": "REG"}).Refused(409, "INVALID_STATE")
		clerk.Act(wrong[1], "update", M{"name": "Ann"}).OK().Has(M{"status": "CALLING", "name": "Ann"})
		b.Window(lab, "finish").OK()
		clerk.Act(wrong[1], "update", M{"name": "Anne"}).Refused(409, "INVALID_STATE")
	})
}

func TestACorrectionChangesOnlyWhatItNames(t *testing.T) {
	h, b := open(t, nil)
	id := b.Take("GENERAL", M{"name": "Ann", "phone": "5550100", "userId": "u1"}).OK().ID()
	b.Act(id, "update", M{"phone": "", "staffNote": " Deaf "}).OK().Has(M{"name": "Ann", "phone": nil, "staffNote": "Deaf", "version": 2})
	b.Act(id, "update", M{"name": "Ann", "serviceType": "GENERAL", "priority": 0}).OK().Has(M{"version": 2})
	b.Act(id, "update", M{"name": "Bo", "ifVersion": 1}).Refused(409, "TICKET_CHANGED").Envelope.Has(M{"details.version": 2})
	b.Act(id, "update", M{"name": "Bo", "phone": "call me"}).Refused(400, "INVALID_INPUT", "phone")
	b.Take("VIP", M{"userId": "u1"}).OK()
	b.Act(id, "update", M{"serviceType": "VIP"}).Refused(409, "ALREADY_QUEUED")
	b.Ticket(id).Has(M{"name": "Ann", "serviceType": "GENERAL"})

	// A missed ticket stays one in the report.
	pass(b, 1, "miss")
	b.Act(id, "update", M{"name": "Bo"}).OK().Has(M{"status": "MISSED", "miss.reason": "staff"})
	h.Advance(0)
	b.Get("/reports?branchId=%d&groupBy=window&serviceType=GENERAL", b.ID).OK().Has(M{"items.0.windowId": 1, "items.0.missed": 1, "items.1": nil})
}

func TestPriorityMovesATicketByItsHeadStart(t *testing.T) {
	h, b := open(t, M{"priorityStepSeconds": 90})
	var last int64
	for range 4 {
		last = b.Take("GENERAL").OK().ID()
		h.Tick(time.Minute)
	}
	b.Act(last, "update", M{"priority": 1}).OK().Has(M{"ahead": 2})
	b.Act(last, "update", M{"priority": 3}).OK().Has(M{"ahead": 0})
	b.Act(last, "update", M{"priority": 0}).OK().Has(M{"ahead": 3})

	urgent := withUrgentRepairs(h, nil)
	urgent.Act(urgent.Take("REPAIR").OK().ID(), "update", M{"serviceType": "GENERAL"}).OK().Has(M{"priority": 0})
}

func TestAPartyThatGrowsMovesToItsTableSize(t *testing.T) {
	h, b := example(t, "restaurant", "19:00")
	id := b.Send("/tickets/take", M{"partySize": 2}).OK().ID()
	h.Tick(time.Minute)
	b.Send("/tickets/take", M{"partySize": 4}).OK()
	b.Act(id, "update", M{"partySize": 1}).OK().Has(M{"serviceType": "SMALL"})
	b.Act(id, "update", M{"partySize": 11}).Refused(400, "INVALID_INPUT", "partySize")
	b.Act(id, "update", M{"serviceType": "LARGE"}).Refused(400, "INVALID_INPUT", "partySize")
	b.Act(id, "update", M{"partySize": 3}).OK().Has(M{"serviceType": "MEDIUM", "ahead": 0})
	b.Window(1, "call-next", M{"tableSeats": 3}).OK().Has(M{"ticketNo": "S001"})
}

func TestAHolderWhoNeedsMoreTimeDropsBack(t *testing.T) {
	halltest.Each(t, func(_ *testing.T, h *halltest.Hall) {
		b := h.NewBranch(nil)
		b.Act(b.TakeMany("VIP", 2)[0], "delay", M{"places": 1}).Refused(409, "DELAY_NOT_ALLOWED")
		b.Describe(M{"rules": M{"maxDelays": 2, "requireCheckIn": true}}).OK()
		taken := b.Take("GENERAL").OK()
		id, holder := taken.ID(), b.As(taken.Str("ticketToken"))
		holder.Act(id, "delay", M{"places": 1}).Refused(409, "NOBODY_BEHIND")
		holder.Ticket(id).Has(M{"delaysLeft": 2, "holderMay": []string{"cancel", "delay"}})
		b.By(b.As("")).Take("GENERAL").OK()
		b.TakeMany("GENERAL", 3)

		// A002 has not checked in, and so gives no time.
		holder.Act(id, "delay", M{"places": 2}).OK().Has(M{"ahead": 3, "callableAhead": 2, "delaysLeft": 1})
		b.LineIs("GENERAL", "A002 A003 A004 A001 A005")
		holder.Act(id, "delay", M{"places": 50}).OK().Has(M{"ahead": 4, "holderMay": []string{"cancel"}})
		h.Tick(time.Second)
		b.Take("GENERAL").OK()
		holder.Act(id, "delay", M{"places": 1}).Refused(409, "DELAY_NOT_ALLOWED")
		b.LineIs("GENERAL", "A002 A003 A004 A005 A001 A006")
	})
}

func TestACorrectionToTheNextServiceSkipsAStage(t *testing.T) {
	_, b := openSurgery(t, nil)
	id := b.Take("REG").OK().ID()
	pass(b, frontDesk, "finish")
	b.Act(id, "update", M{"serviceType": "PHARMACY"}).OK().Has(M{"serviceType": "PHARMACY", "then": []string{}})
}

func TestACustomerIsNotShownTheDetailsThatWerePutRight(t *testing.T) {
	_, b := openSurgery(t, nil)
	taken := b.Take("REG", M{"name": "Other Patient", "phone": "6045550123", "externalId": "MRN-999"}).OK()
	b.Act(taken.ID(), "update", M{"name": "Ann", "phone": "6045550100", "externalId": "MRN-1"}).OK()
	history := b.As(taken.Str("ticketToken")).Get("/tickets/%d/history", taken.ID()).OK().Has(M{"items.1.changes.0.field": "name"})
	holdsNone(t, "the holder's history", history.String(), "Other Patient", "6045550123", "MRN-999")
	b.Get("/tickets/%d/history", taken.ID()).OK().Has(M{"items.1.changes.0.from": "Other Patient"})
}

func TestADelayPastNobodyWhoCanBeCalledIsNotUsedUp(t *testing.T) {
	_, b := openSurgery(t, M{"remoteJoin": "open", "rules": M{"maxDelays": 1, "requireCheckIn": true}})
	id := b.Take("REG").OK().ID()
	b.By(b.As("")).Take("REG").OK()
	b.Act(id, "delay", M{"places": 1}).Refused(409, "NOBODY_BEHIND")
}

package hall_test

import (
	"maps"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
)

// The windows of a surgery.
const (
	frontDesk = 1
	roomA     = 2
	roomB     = 3
	lab       = 4
	pharmacy  = 5
)

// surgery is a branch whose tickets go from REG to DOCTOR and PHARMACY, with changes laid over its top level.
func surgery(changes M) M {
	description := M{
		"services": []M{
			{"serviceType": "REG", "prefix": "A", "then": []string{"doctor", "PHARMACY"}},
			{"serviceType": "DOCTOR", "name": "Doctor", "prefix": "D", "outcomes": []M{{"id": "treated", "name": "Treated"}, {"id": "referred"}}},
			{"serviceType": "LAB", "prefix": "L"}, {"serviceType": "PHARMACY", "name": "Pharmacy", "prefix": "P", "transferOnly": true},
		},
		"windows": []M{
			{"windowId": frontDesk, "serviceTypes": []string{"REG"}}, {"windowId": roomA, "serviceTypes": []string{"DOCTOR"}},
			{"windowId": roomB, "serviceTypes": []string{"DOCTOR"}}, {"windowId": lab, "serviceTypes": []string{"LAB"}},
			{"windowId": pharmacy, "serviceTypes": []string{"PHARMACY"}},
		},
	}
	maps.Copy(description, changes)
	return description
}

func openSurgery(t *testing.T, changes M) (*halltest.Hall, halltest.Branch) {
	t.Helper()
	t.Parallel()
	h := halltest.Start(t)
	return h, h.NewBranch(surgery(changes))
}

// pass calls a window's next ticket and ends its stage with an action.
func pass(b halltest.Branch, windowID int, action string, extras ...M) *halltest.Answer {
	b.T.Helper()
	b.Window(windowID, "call-next").OK()
	return b.Window(windowID, action, extras...).OK()
}

func TestAFinishJoinsTheNextLineUnderTheSameNumber(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(surgery(nil))
		id := b.Take("REG").OK().Has(M{"stage": 1, "then": []string{"DOCTOR", "PHARMACY"}}).ID()
		h.Tick(time.Minute)
		b.Take("DOCTOR").OK().Has(M{"stage": 1, "then": []string{}, "route": nil})
		display := b.Display()
		pass(b, frontDesk, "finish").Has(M{"ticketNo": "A001", "status": "WAITING", "serviceType": "DOCTOR", "stage": 2, "ahead": 0, "waitingCount": 2, "finishTime": nil})
		display.Until("QUEUE_TRANSFERRED").Has(M{"data.step": "QUEUE_STAGE_FINISHED", "data.serviceType": "DOCTOR"})
		b.LineIs("DOCTOR", "A001 D001")

		// A repeat changes nothing, and a screen that still shows the stage before cannot end this one.
		b.Window(frontDesk, "finish", M{"ticketId": id}).OK().Has(M{"stage": 2})
		b.Window(roomA, "call-next").OK()
		b.Window(roomA, "finish", M{"ticketId": id, "ifStage": 1}).Refused(409, "TICKET_CHANGED")
		b.Window(roomA, "finish", M{"ticketId": id, "ifStage": 2}).OK()
		b.Get("/stats?branchId=%d", b.ID).OK().Has(M{"todayFinishedCount": 0})

		b.Window(pharmacy, "call-next").OK()
		b.Window(pharmacy, "finish", M{"hold": true}).Refused(409, "NO_NEXT_STAGE")
		done := b.Window(pharmacy, "finish").OK()
		done.Has(M{"status": "FINISHED", "stage": 3, "then": []string{}})
		same(t, done.Column("route", "windowNo")+", "+done.Column("route", "state"), "1 2 5, done done done")
		historyIs(b, id, "QUEUE_TAKEN QUEUE_CALL QUEUE_STAGE_FINISHED QUEUE_CALL QUEUE_STAGE_FINISHED QUEUE_CALL QUEUE_FINISHED")
	})
}

func TestStaffSetAndChangeWhatRemains(t *testing.T) {
	_, b := openSurgery(t, nil)
	b.Staffed("kiosk").Take("REG", M{"then": []string{}}).Refused(403, "FORBIDDEN", "then")
	b.Take("REG", M{"then": []string{"XRAY"}}).Refused(400, "INVALID_INPUT", "then[0]", "XRAY")
	id := b.Take("REG", M{"then": []string{"lab"}}).OK().Has(M{"then": []string{"LAB"}}).ID()
	b.Act(id, "update", M{"then": []string{"DOCTOR", "LAB", "PHARMACY"}}).OK()
	pass(b, frontDesk, "finish")

	// The lab was next anyway, so it is not visited twice; and the way back to the room outlasts a change of what follows.
	pass(b, roomA, "transfer", M{"serviceType": "LAB", "comeBack": true}).Has(M{"then": []string{"DOCTOR", "PHARMACY"}})
	b.Act(id, "update", M{"then": []string{"DOCTOR"}}).OK().Has(M{"route.3.windowNo": "2", "route.4": nil})
	pass(b, lab, "finish").Has(M{"toWindowId": roomA})
	pass(b, roomA, "finish", M{"then": []string{"PHARMACY", "REG"}}).Has(M{"serviceType": "PHARMACY"})
	pass(b, pharmacy, "finish", M{"then": []string{}}).Has(M{"status": "FINISHED"})
}

func TestATransferOnlyServiceGivesNoTickets(t *testing.T) {
	_, b := openSurgery(t, nil)
	b.Take("PHARMACY").Refused(409, "TRANSFER_ONLY", "Pharmacy")
	b.Board().Has(M{"services.3.taking": false, "services.3.refusal": "TRANSFER_ONLY"})
	b.Take("LAB").OK()
	pass(b, lab, "transfer", M{"serviceType": "PHARMACY"}).Has(M{"ahead": 0})
}

func TestNothingThatStopsATakeStopsAVisit(t *testing.T) {
	h, b := openSurgery(t, nil)
	user := M{"userId": "u1"}
	id := b.Take("REG", user).OK().ID()
	b.Take("DOCTOR", user).OK()
	b.Send("/lines/pause").OK()
	pass(b, frontDesk, "finish").Has(M{"serviceType": "DOCTOR"})

	// A removed service's line is still called from; once it is forgotten, its stage is left out.
	without := surgery(nil)
	without["services"], without["windows"] = without["services"].([]M)[1:3], without["windows"].([]M)[1:4]
	b.Describe(without).OK()
	b.Window(roomA, "call-next", M{"ticketId": id}).OK()
	b.Window(roomA, "finish", M{"then": []string{"PHARMACY", "PHARMACY", "LAB"}}).OK().Has(M{"serviceType": "PHARMACY"})
	b.Window(pharmacy, "call-next").OK()
	b.Window(pharmacy, "transfer", M{"serviceType": "DOCTOR", "then": []string{"PHARMACY", "LAB"}, "holdSeconds": 50 * 3600}).Refused(409, "ALREADY_QUEUED")
	b.Window(pharmacy, "transfer", M{"serviceType": "LAB", "then": []string{"PHARMACY", "LAB"}, "holdSeconds": 50 * 3600}).OK()
	h.Advance(50 * time.Hour)
	b.Describe(without).OK()
	pass(b, lab, "finish").Has(M{"status": "WAITING", "serviceType": "LAB", "then": []string{}})
}

func TestALateFinishCarriesOnATicketThatTimedOutForGood(t *testing.T) {
	h, b := openSurgery(t, M{"rules": M{"requeue": "never"}})
	id := b.Take("REG", M{"userId": "u1"}).OK().ID()
	b.Window(frontDesk, "call-next").OK()
	h.Advance(5 * time.Minute)
	b.Ticket(id).Has(M{"live": false})
	b.Window(frontDesk, "finish", M{"ticketId": id}).OK().Has(M{"status": "WAITING", "serviceType": "DOCTOR"})
	b.Get("/tickets?branchId=%d&status=MISSED", b.ID).OK().Has(M{"items": []M{}})
	b.Take("DOCTOR", M{"userId": "u1"}).Refused(409, "ALREADY_QUEUED", "A001")
	h.Advance(0)
	b.Get("/reports?branchId=%d&count=stages", b.ID).OK().Has(M{"items.0.issued": 2, "items.0.finished": 1, "items.0.missed": 0, "items.0.open": 1})
}

func TestEachStageHasItsOwnAllowanceOfMisses(t *testing.T) {
	h, b := openSurgery(t, M{"rules": M{"maxRequeues": 1, "requeuePenaltySeconds": 60}})
	id := b.Take("REG").OK().ID()
	pass(b, frontDesk, "miss")
	b.Act(id, "requeue").OK()
	pass(b, frontDesk, "finish")
	pass(b, roomA, "miss").Has(M{"live": true, "missedCount": 2, "miss.requeuesLeft": 1})
	b.Act(id, "requeue").OK()
	// Its setback is for one miss, not two.
	h.Tick(90 * time.Second)
	b.Take("DOCTOR").OK()
	b.LineIs("DOCTOR", "A001 D001")
	pass(b, roomA, "miss").Has(M{"live": false})
}

func TestTriageChangesPriority(t *testing.T) {
	h, b := openSurgery(t, nil)
	b.Take("DOCTOR").OK()
	h.Tick(time.Minute)
	b.Take("REG").OK()
	b.Take("REG", M{"priority": 5}).OK()
	pass(b, frontDesk, "finish", M{"priority": 0}).Has(M{"ticketNo": "A002", "priority": 0})
	pass(b, frontDesk, "finish", M{"priority": 1}).Has(M{"priority": 1})
	b.LineIs("DOCTOR", "A001 D001 A002")
}

func TestAHeldStageKeepsItsPlaceAndDelaysNobody(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(surgery(nil))
		taken := b.Take("REG").OK()
		id, holder := taken.ID(), b.As(taken.Str("ticketToken"))
		h.Tick(time.Minute)
		others := b.TakeMany("DOCTOR", 3)
		b.Window(frontDesk, "call-next").OK()
		b.Window(frontDesk, "finish", M{"holdUntil": "2030-03-04T08:00:00+08:00"}).Refused(400, "INVALID_INPUT", "holdUntil", "future")
		b.Window(frontDesk, "finish", M{"holdUntil": "2030-03-04T01:30:00Z"}).OK()
		holder.Ticket(id).Has(M{"status": "PARKED", "hold.untilTime": "2030-03-04T09:30:00+08:00", "windowNo": nil, "expireTime": nil, "holderMay": []string{"cancel"}})
		same(t, serve(b, roomA, 1), "D001")
		h.Advance(28 * time.Minute)
		b.LineIs("DOCTOR", "D002 D003")
		h.Advance(time.Minute)
		b.LineIs("DOCTOR", "A001 D002 D003")
		holder.Ticket(id).Has(M{"hold": nil, "ahead": 0, "waitingCount": 3})

		// A hold that loses its end is not ended by the old timer.
		b.Act(others[1], "hold", M{"holdSeconds": 60}).OK()
		b.Act(others[1], "hold").OK().Has(M{"hold.untilTime": nil})
		h.Advance(time.Hour)
		same(t, b.Get("/tickets?branchId=%d&status=PARKED", b.ID).OK().Column("items", "ticketNo"), "D002")
		b.Act(others[1], "resume").OK().Has(M{"ahead": 1})
		b.Act(others[1], "resume").Refused(409, "INVALID_STATE")

		b.Act(id, "hold").OK()
		b.Act(others[2], "hold").OK()
		holder.Act(id, "cancel").OK()
		h.Advance(12 * time.Hour)
		b.Ticket(others[2]).Has(M{"status": "EXPIRED", "hold": nil})
	})
}

func TestADescriptionsRoutesAreChecked(t *testing.T) {
	_, b := openSurgery(t, nil)
	with := func(services ...M) *halltest.Answer {
		return b.Describe(M{"services": services, "windows": []M{{"windowId": 1, "serviceTypes": []string{"A"}}}})
	}
	a := func(fields M) M {
		maps.Copy(fields, M{"serviceType": "A", "prefix": "A"})
		return fields
	}
	with(a(M{"then": []string{"B"}})).Refused(400, "INVALID_INPUT", "services[0].then[0]")
	with(a(M{"outcomes": []M{{"id": "ok"}, {"id": "OK"}}})).Refused(400, "INVALID_INPUT", "services[0].outcomes[1].id", "twice")
	with(a(M{"outcomes": []M{{"id": "a b"}}})).Refused(400, "INVALID_INPUT", "services[0].outcomes[0].id")
	b.Describe(surgery(M{"notices": M{"lastMessageFor": "XRAY"}})).Refused(400, "INVALID_INPUT", "notices.lastMessageFor")

	slips := with(a(M{"then": []string{"B"}, "rules": M{"requireOutcome": true}}), M{"serviceType": "B", "prefix": "B", "then": []string{"C"}}, M{"serviceType": "C", "prefix": "C"})
	same(t, slips.OK().Column("warnings", "field"), "services[0].then services[0].then[0] services[0].rules.requireOutcome services[1].then[0]")
	same(t, with(a(M{"transferOnly": true})).OK().Column("warnings", "field"), "services[0].transferOnly")
	b.Describe(surgery(nil)).OK().Has(M{"warnings": nil, "services.0.then.0": "DOCTOR", "services.1.outcomes.1.name": "referred"})
}

// withRules gives one of the surgery's services rules of its own.
func withRules(service int, rules M) M {
	services := surgery(nil)["services"].([]M)
	services[service]["rules"] = rules
	return M{"services": services}
}

func TestACheckInThatSeatsEndsNoLaterStage(t *testing.T) {
	_, b := openSurgery(t, withRules(0, M{"checkInSeats": true}))
	id := b.Take("REG").OK().ID()
	b.Window(frontDesk, "call-next").OK()
	b.Act(id, "check-in").OK().Has(M{"serviceType": "DOCTOR", "rules.checkInSeats": nil})
	b.Window(roomA, "call-next").OK()
	b.Act(id, "check-in").OK().Has(M{"serviceType": "DOCTOR", "status": "CALLING", "onTheWay": true})
	b.Window(roomA, "transfer", M{"serviceType": "LAB"}).OK()
	b.Window(lab, "call-next").OK()
	b.Act(id, "check-in").OK().Has(M{"serviceType": "LAB", "status": "CALLING"})
}

func TestRulesThatNoTicketWillHaveArePointedOut(t *testing.T) {
	_, b := openSurgery(t, nil)
	b.Describe(surgery(withRules(3, M{"maxRequeues": 7}))).OK().Has(M{"warnings.0.field": "services[3].rules"})
	b.Describe(surgery(withRules(3, M{"checkInSeats": true}))).OK().Has(M{"warnings": nil})
}

func TestAHoldIsNoWayToCallOutOfTurn(t *testing.T) {
	_, b := openSurgery(t, nil)
	clerk, ours, last := b.Staffed("clerk"), b.Take("REG").OK().ID(), b.TakeMany("DOCTOR", 3)[2]
	clerk.Act(last, "hold").OK()
	clerk.Window(roomA, "call-next", M{"ticketId": last}).Refused(403, "FORBIDDEN")
	pass(b, frontDesk, "finish", M{"toWindowId": roomA, "hold": true})
	clerk.Window(roomA, "call-next", M{"ticketId": ours}).OK()
}

package hall_test

import (
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
)

// These are the worked examples under "Windows" in docs/rules.md.
func TestAWindowThatServesSeveralLines(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	for _, c := range []struct {
		window M
		want   string
	}{
		{M{}, "R003 A001 R001 A002 R002 A003 A004"},
		{M{"callOrder": "order"}, "A001 A002 A003 A004 R003 R001 R002"},
		{M{"callOrder": "weights", "weights": M{"general": 2, "REPAIR": 1}}, "A001 R003 A002 A003 R001 A004 R002"},
	} {
		c.window["windowId"], c.window["serviceTypes"] = 1, []string{"GENERAL", "REPAIR"}
		b := h.NewBranch(M{"windows": []M{c.window}})
		for _, service := range []string{"GENERAL", "REPAIR", "GENERAL", "REPAIR", "GENERAL", "GENERAL"} {
			b.Take(service).OK()
			h.Tick(time.Minute)
		}
		b.Take("REPAIR", M{"priority": 1}).OK()
		same(t, serve(b, 1, 7), c.want)
		documented(t, c.want)
		b.Window(1, "call-next").Refused(409, "QUEUE_EMPTY")
	}
}

func TestAStaleScreenChangesNothing(t *testing.T) {
	_, b := open(t, nil)
	ids := b.TakeMany("GENERAL", 3)
	first := M{"ticketId": ids[0]}
	b.Window(1, "start-service").Refused(409, "WINDOW_IDLE")
	b.Window(1, "call-next").OK()
	b.Window(1, "start-service", first).OK().Has(M{"version": 3})
	b.Window(1, "start-service", first).OK().Has(M{"version": 3})
	b.Window(1, "start-service").Refused(409, "INVALID_STATE")
	b.Window(1, "miss").Refused(409, "INVALID_STATE")
	b.Window(1, "finish", first).OK()
	b.Window(1, "call-next").OK()

	b.Window(1, "finish", first).OK().Has(M{"ticketNo": "A001", "status": "FINISHED", "version": 4})
	b.Window(1, "miss", first).Refused(409, "TICKET_CHANGED")
	b.Window(2, "finish", first).Refused(409, "TICKET_CHANGED")
	b.Window(1, "finish", M{"ticketId": ids[2]}).Refused(409, "TICKET_CHANGED")
	b.Window(1, "finish", M{"ticketId": 5}).Refused(409, "TICKET_CHANGED")
	b.Ticket(ids[1]).Has(M{"status": "CALLING"})
}

func TestOpenAndClose(t *testing.T) {
	_, b := open(t, nil)
	b.TakeMany("GENERAL", 2)
	b.Window(1, "call-next").OK()
	b.Window(1, "close").Refused(409, "WINDOW_BUSY", "A001")
	b.Window(2, "close").OK()
	b.Window(2, "call-next").Refused(409, "WINDOW_CLOSED")
	b.Describe(nil).OK()
	b.Board().Has(M{"windows.0.status": "CALLING", "windows.1.status": "CLOSED"})
	b.Window(2, "open").OK()
	b.Window(2, "call-next", M{"serviceType": "VIP"}).Refused(409, "SERVICE_NOT_AT_WINDOW")
	b.Window(2, "call-next", M{"serviceType": "LOANS"}).Refused(404, "SERVICE_NOT_FOUND")
	b.Window(9, "call-next").Refused(404, "WINDOW_NOT_FOUND")
	b.Window(2, "call-next", M{"serviceType": "general"}).OK()
}

func TestTwoClerksCannotShareAWindowUnawares(t *testing.T) {
	h, b := open(t, nil)
	b.TakeMany("GENERAL", 5)
	first, second := b.Staffed("clerk"), b.Staffed("clerk")
	first.Window(1, "call-next", M{"operatorId": "op-1"}).OK()
	second.Window(1, "finish").Refused(409, "WINDOW_IN_USE", "op-1", "takeOver")
	first.Window(1, "recall").OK()
	first.Window(1, "recall", M{"operatorId": "op-2"}).Refused(409, "WINDOW_IN_USE")
	second.Window(1, "finish", M{"takeOver": true}).OK()
	first.Window(1, "call-next", M{"operatorId": "op-1"}).Refused(409, "WINDOW_IN_USE", "Test clerk")

	h.Advance(15 * time.Minute)
	first.Window(1, "close").OK()
	second.Window(1, "open").OK()
}

func TestPowersThatABranchGrants(t *testing.T) {
	_, b := open(t, nil)
	clerk, manager := b.Staffed("clerk"), b.Staffed("manager")
	ids := b.TakeMany("GENERAL", 4)
	move := M{"beforeTicketId": ids[0], "reason": "Unwell"}
	clerk.Window(1, "call-next", M{"ticketId": ids[2]}).Refused(403, "FORBIDDEN", "callOutOfTurn")
	clerk.Act(ids[3], "move", move).Refused(403, "FORBIDDEN", "move")

	clerk.Window(1, "call-next").OK()
	clerk.Window(1, "release", M{"reason": "Stuck"}).Refused(403, "FORBIDDEN")
	manager.Window(1, "release", M{"reason": "Stuck"}).OK().Has(M{"status": "WAITING", "ahead": 0, "missedCount": 0})
	b.Get("/tickets/%d/history", ids[0]).OK().Has(M{"items.2.type": "QUEUE_RELEASED", "items.2.reason": "Stuck", "items.2.actorRole": "manager"})

	for _, aside := range []struct{ action, status string }{{"miss", "MISSED"}, {"park", "PARKED"}} {
		id := clerk.Window(1, "call-next").OK().ID()
		clerk.Window(1, aside.action).OK()
		clerk.Get("/tickets?branchId=%d&status=%s", b.ID, aside.status).OK().Has(M{"items.0.ticketId": id, "items.1": nil})
		clerk.Window(1, "call-next", M{"ticketId": id}).OK()
		clerk.Window(1, "finish").OK()
	}

	b.Describe(M{"clerksMay": []string{"callOutOfTurn", "move"}}).OK()
	clerk.Act(ids[3], "move", M{"beforeTicketId": ids[2], "reason": "Unwell"}).OK()
	clerk.Window(1, "call-next", M{"ticketId": ids[2]}).OK()
	clerk.Window(2, "call-next", M{"ticketId": ids[2]}).Refused(409, "INVALID_STATE")
}

func TestTransferKeepsTheNumber(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	for place, want := range map[string]string{"original": "R001 A001 R002", "front": "A001 R001 R002", "tail": "R001 R002 A001"} {
		b := h.NewBranch(nil)
		for _, service := range []string{"REPAIR", "GENERAL", "REPAIR"} {
			b.Take(service).OK()
			h.Tick(time.Second)
		}
		b.Window(1, "call-next").OK()
		b.Window(1, "transfer", M{"serviceType": "LOANS"}).Refused(404, "SERVICE_NOT_FOUND")
		b.Window(1, "transfer", M{"serviceType": "repair", "place": place}).OK().Has(M{"status": "WAITING", "waitingCount": 3})
		id := b.Get("/tickets?branchId=%d&ticketNo=A001", b.ID).OK().Int("items.0.ticketId")
		b.Window(1, "transfer", M{"serviceType": "REPAIR", "ticketId": id}).OK()
		b.Window(1, "transfer", M{"serviceType": "VIP", "ticketId": id}).Refused(409, "TICKET_CHANGED")
		b.LineIs("REPAIR", want)
		documented(t, want)
		b.Board().Has(M{"windows.0.status": "IDLE", "services.0.waitingCount": 0})
	}
}

func TestNoChangeOfSettingsStrandsAnyone(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	general, vip := M{"serviceType": "GENERAL", "prefix": "A"}, M{"serviceType": "VIP", "prefix": "V"}
	one := M{"windowId": 1, "serviceTypes": []string{"GENERAL"}}
	for name, c := range map[string]struct {
		change M
		caller int
	}{
		"service and window gone, worked at the old window": {M{"services": []M{general}, "windows": []M{one}}, 3},
		"service and window gone, worked at another":        {M{"services": []M{general}, "windows": []M{one}}, 1},
		"service gone, window reassigned":                   {M{"services": []M{general}, "windows": []M{one, {"windowId": 3, "serviceTypes": []string{"GENERAL"}}}}, 3},
		"window gone":                                       {M{"services": []M{general, vip}, "windows": []M{one}}, 1},
		"window disabled":                                   {M{"services": []M{general, vip}, "windows": []M{one, {"windowId": 3, "serviceTypes": []string{"VIP"}, "enabled": false}}}, 1},
	} {
		t.Log(name)
		b := h.NewBranch(M{"rules": M{"callTimeoutSeconds": 0}})
		b.TakeMany("VIP", 3)
		b.Window(3, "call-next").OK()
		b.Describe(c.change).OK()
		b.Describe(c.change).OK()
		b.Board().Has(M{"services.1.serviceType": "VIP", "services.1.waitingCount": 2})
		b.Get("/status?branchId=%d&serviceType=VIP", b.ID).OK().Has(M{"currentCalls.0.ticketNo": "V001"})
		b.Window(3, "finish").OK()
		same(t, serve(b, c.caller, 2), "V002 V003")
	}
}

func TestARetiredServiceTakesNothingAndIsForgottenOnceEmpty(t *testing.T) {
	h, b := open(t, M{"expireAfterSeconds": 604800})
	id := b.Take("VIP").OK().ID()
	small := M{"services": []M{{"serviceType": "GENERAL", "prefix": "V"}}, "windows": []M{{"windowId": 1, "serviceTypes": []string{"GENERAL"}}}}
	b.Describe(small).OK()
	b.Take("VIP").Refused(409, "SERVICE_RETIRED")
	b.Take("GENERAL").OK().Has(M{"ticketNo": "V002"})
	b.Window(2, "call-next").Refused(409, "WINDOW_CLOSED")

	h.Advance(72 * time.Hour)
	b.Describe(small).OK()
	b.Take("REPAIR").Refused(404, "SERVICE_NOT_FOUND")
	b.Window(1, "call-next").OK().Has(M{"ticketId": id})
	b.Window(1, "finish").OK()
	same(t, b.Board().Column("services", "serviceType"), "GENERAL")
}

func TestStatsAverageTodayAndOneService(t *testing.T) {
	h, b := open(t, nil)
	b.TakeMany("GENERAL", 2)
	b.Take("VIP").OK()
	for window, seconds := range []int{100, 201, 900} {
		h.Advance(time.Minute)
		b.Window(window+1, "call-next").OK()
		h.Advance(10 * time.Second)
		b.Window(window+1, "start-service").OK()
		h.Advance(time.Duration(seconds) * time.Second)
		b.Window(window+1, "finish").OK()
	}
	b.Get("/stats?branchId=%d&serviceType=GENERAL", b.ID).OK().Has(M{"todayFinishedCount": 2, "avgWaitSeconds": 145, "avgServiceSeconds": 151})
	b.Get("/stats?branchId=%d", b.ID).OK().Has(M{"todayFinishedCount": 3})
	h.Advance(24 * time.Hour)
	b.Get("/stats?branchId=%d&serviceType=GENERAL", b.ID).OK().Has(M{"todayFinishedCount": 0, "avgWaitSeconds": 0})
}

func TestOtherWindowsInheritOnlyTheTicketsThatWouldBeStranded(t *testing.T) {
	h, b := open(t, nil)
	b.Take("VIP").OK()
	b.Describe(M{"windows": []M{{"windowId": 1, "serviceTypes": []string{"GENERAL"}}, {"windowId": 4, "serviceTypes": []string{"GENERAL"}}}}).OK()
	h.Tick(time.Second)
	b.Take("VIP", M{"priority": 5}).OK()
	b.Take("REPAIR").OK().Has(M{"estimate": nil})
	same(t, serve(b, 1, 1), "V001")
	for _, window := range []int{1, 3, 4} {
		b.Window(window, "call-next").Refused(409, "QUEUE_EMPTY")
	}
	same(t, serve(b, 1, 1, M{"serviceType": "VIP"}), "V002")
}

func TestStatsOutlastAChangeOfTimeZone(t *testing.T) {
	_, b := open(t, nil)
	b.TakeMany("GENERAL", 3)
	serve(b, 1, 2)
	b.Describe(M{"timeZone": "America/Vancouver"}).OK()
	serve(b, 1, 1)
	b.Get("/stats?branchId=%d", b.ID).OK().Has(M{"todayFinishedCount": 3})
	b.Describe(nil).OK()
	b.Get("/stats?branchId=%d", b.ID).OK().Has(M{"todayFinishedCount": 3})
}

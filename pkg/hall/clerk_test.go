package hall_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/wire"
)

func windowsSeenBy(b halltest.Branch, operatorID string) *halltest.Answer {
	b.T.Helper()
	return b.Get("/windows?branchId=%d&operatorId=%s", b.ID, operatorID).OK()
}

func TestStaffSeeWhoIsAtAWindowAndSinceWhen(t *testing.T) {
	h, b := open(t, M{"callTimeoutSeconds": 0})
	b.TakeMany("GENERAL", 2)
	clerk, ada := b.Staffed("clerk"), M{"operatorId": "Ada"}
	clerk.Window(1, "call-next", ada).OK()
	h.Tick(time.Minute)
	clerk.Window(1, "start-service", ada).OK()

	windowsSeenBy(clerk, "Ada").Has(M{"items.0.clerk.inTheWay": false, "items.1.clerk": nil})
	windowsSeenBy(clerk, "Ben").Has(M{
		"items.0.clerk.inTheWay": true, "items.0.clerk.operatorId": "Ada",
		"items.0.clerk.sinceTime": "2030-03-04T09:00:00+08:00", "items.0.clerk.activeTime": "2030-03-04T09:01:00+08:00",
		"items.0.tickets.0.callTime": "2030-03-04T09:00:00+08:00", "items.0.tickets.0.startTime": "2030-03-04T09:01:00+08:00",
	})
	clerk.Window(1, "finish", ada).OK()
	h.Tick(15 * time.Minute)
	windowsSeenBy(clerk, "Ben").Has(M{"items.0.clerk": nil})
}

func TestTakingOverDoesNothingToTheTicket(t *testing.T) {
	_, b := open(t, nil)
	id := b.Take("GENERAL").OK().ID()
	first, second := b.Staffed("clerk"), b.Staffed("clerk")
	first.Window(1, "call-next").OK()
	b.Board().Has(M{"windows.0.shift": 1})
	second.Window(1, "take-over").OK().Has(M{"shift": 2, "ticketNo": "A001"})
	second.Window(1, "take-over").OK().Has(M{"shift": 2})
	b.Ticket(id).Has(M{"status": "CALLING", "version": 2})
	first.Window(1, "finish").Refused(409, "WINDOW_IN_USE")
	windowsSeenBy(first, "").Has(M{"items.0.clerk.inTheWay": true})
}

func TestANameOnASharedKeyStartsAShift(t *testing.T) {
	_, b := open(t, nil)
	b.Take("GENERAL").OK()
	shared := b.Staffed("clerk")
	shared.Window(1, "call-next").OK()
	shared.Window(1, "recall", M{"operatorId": "Ben"}).OK()
	shared.Window(1, "recall").OK()
	b.Board().Has(M{"windows.0.shift": 2})
	shared.Window(1, "take-over").OK().Has(M{"shift": 3})
	windowsSeenBy(shared, "").Has(M{"items.0.clerk.operatorId": nil})
}

func TestOnlyItsClerkLeavesAWindow(t *testing.T) {
	_, b := open(t, nil)
	b.Take("GENERAL").OK()
	first, second := b.Staffed("clerk"), b.Staffed("clerk")
	first.Window(1, "call-next").OK()
	second.Window(1, "leave").OK()
	second.Window(1, "recall").Refused(409, "WINDOW_IN_USE")
	first.Window(1, "leave").OK().Has(M{"status": "CALLING"})
	second.Window(1, "finish").OK()
}

func TestAClerkWhoseKeyHasEndedHoldsNoWindow(t *testing.T) {
	h, b := open(t, nil)
	b.TakeMany("GENERAL", 2)
	revoked, expired := b.Staffed("clerk"), b.By(b.Mint(M{"role": "clerk", "branchId": b.ID, "expiresInSeconds": 60}))
	revoked.Window(1, "call-next").OK()
	expired.Window(2, "call-next").OK()
	b.Do(http.MethodDelete, wire.Prefix+"/keys/"+revoked.Get("/keys/self").OK().Str("keyId"), nil).OK()
	h.Tick(time.Minute)

	next := b.Staffed("clerk")
	windowsSeenBy(next, "").Has(M{"items.0.clerk": nil, "items.1.clerk": nil, "items.1.tickets.0.ticketNo": "A002"})
	next.Window(1, "finish").OK()
	next.Window(2, "finish").OK()
}

func TestAStaleRowChangesNothing(t *testing.T) {
	_, b := open(t, nil)
	id, seenParked := b.Take("GENERAL").OK().ID(), M{"ifStatus": "PARKED"}
	b.Window(1, "call-next").OK()
	b.Window(1, "park").OK()
	b.Window(2, "call-next", M{"ticketId": id}, seenParked).OK()
	b.Window(2, "start-service").OK()
	b.Act(id, "cancel", seenParked).Refused(409, "INVALID_STATE", "SERVING")
	b.Window(2, "release", M{"reason": "Wrong window"}).OK()
	b.Window(1, "call-next", M{"ticketId": id}, seenParked).Refused(409, "INVALID_STATE", "WAITING")
	b.Act(id, "cancel", M{"ifStatus": "waiting"}).OK()
}

func TestSayingOnMyWayNeedsNoCodeUnlessItSeats(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	for _, seats := range []bool{false, true} {
		b := h.NewBranch(M{"rules": M{"checkInOnSite": true, "checkInSeats": seats}})
		ticket := b.By(b.As("")).Take("GENERAL").OK()
		b.Window(1, "call-next").OK()
		if answer := b.As(ticket.Str("ticketToken")).Act(ticket.ID(), "check-in"); seats {
			answer.Refused(403, "ON_SITE_CODE_REQUIRED")
		} else {
			answer.OK().Has(M{"onTheWay": true})
		}
	}
}

func TestANoteCanBeSavedAfterTheCallTimedOutForGood(t *testing.T) {
	h, b := open(t, M{"requeue": "never"})
	clerk := b.Staffed("clerk")
	id := customerAt(b, "customer-1").Take("GENERAL").OK().ID()
	clerk.Window(1, "call-next").OK()
	h.Advance(3 * time.Minute)
	clerk.Ticket(id).Has(M{"status": "MISSED", "live": false})
	clerk.Post("/cases", M{"ticketId": id, "note": "Screen cracked"}).OK()
	h.Tick(2*time.Hour + time.Second)
	clerk.Get("/cases?ticketId=%d", id).Refused(409, "INVALID_STATE")
}

func TestAWindowsNameGoesWithItsCall(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, withChannels)
	b := h.NewBranch(M{"windows": []M{{"windowId": 1, "name": "Lab", "serviceTypes": []string{"GENERAL"}}, {"windowId": 2, "name": "Window 2", "serviceTypes": []string{"VIP"}}}})
	in := newInbox(h, b, "app", "notice")
	b.Act(b.Take("GENERAL").OK().ID(), "subscribe", byWebhook).OK()
	in.got("taken")
	b.Window(1, "call-next").OK().Has(M{"windowName": "Lab"})
	b.Board().Has(M{"recentCalls.0.windowName": "Lab"})
	in.got("called")[0].Has(M{"data.windowName": "Lab", "data.text": "Riverside: A001, please go to window 1 (Lab)."})
	b.Take("VIP").OK()
	b.Window(2, "call-next").OK().Has(M{"windowName": nil})
}

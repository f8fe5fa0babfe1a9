package hall_test

import (
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// comeBack has n new DOCTOR tickets go from room A to the lab, and wait for room A again.
func comeBack(b halltest.Branch, n int) []int64 {
	b.T.Helper()
	ids := b.TakeMany("DOCTOR", n)
	for range n {
		pass(b, roomA, "transfer", M{"serviceType": "LAB", "comeBack": true})
	}
	for range n {
		pass(b, lab, "finish")
	}
	return ids
}

func TestThoseWhoComeBackTakeTurnsWithNewOnes(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(surgery(nil))
		back := comeBack(b, 3)
		h.Tick(time.Minute)
		b.TakeMany("DOCTOR", 3)
		b.Ticket(back[2]).Has(M{"toWindowNo": "2", "returning": true, "ahead": 2, "waitingCount": 3})
		b.Board().Has(M{
			"services.1.waitingCount": 6, "services.1.boundCount": 3, "services.1.next": []string{"D004", "D005", "D006"},
			"windows.1.waitingCount": 3, "windows.1.next": []string{"D001", "D002", "D003"}, "windows.2.waitingCount": nil,
		})
		b.Get("/status?branchId=%d&serviceType=DOCTOR", b.ID).OK().Has(M{"waitingCount": 6})
		b.LineIs("DOCTOR", "D001 D002 D003 D004 D005 D006")
		same(t, b.Get("/tickets?branchId=%d&status=WAITING&toWindowId=%d&limit=2", b.ID, roomA).OK().Column("items", "ahead"), "0 1")

		same(t, serve(b, roomB, 1), "D004")
		order := serve(b, roomA, 5)
		same(t, order, "D001 D005 D002 D006 D003")
		documentedIn(t, "visits.md", "`"+order+"`")
	})
}

func TestATicketSentToAWindowRanksThereByItsTime(t *testing.T) {
	h, b := openSurgery(t, nil)
	for _, service := range []string{"DOCTOR", "REG", "DOCTOR", "DOCTOR"} {
		b.Take(service).OK()
		h.Tick(time.Minute)
	}
	b.Window(frontDesk, "call-next").OK()
	b.Window(roomB, "close").OK()
	b.Window(frontDesk, "finish", M{"toWindowId": roomB}).Refused(409, "WINDOW_CLOSED").Envelope.Has(M{"field": "toWindowId"})
	b.Window(frontDesk, "finish", M{"toWindowId": lab}).Refused(409, "SERVICE_NOT_AT_WINDOW")
	b.Window(frontDesk, "finish", M{"toWindowId": 99}).Refused(404, "WINDOW_NOT_FOUND")
	id := b.Window(frontDesk, "finish", M{"toWindowId": roomA}).OK().Has(M{"toWindowId": roomA, "returning": nil}).ID()
	same(t, serve(b, roomA, 1), "D001")

	// It is still that window's after a miss.
	pass(b, roomA, "miss").Has(M{"ticketNo": "A001"})
	b.Act(id, "requeue").OK().Has(M{"toWindowId": roomA})
	b.Window(roomB, "open").OK()
	same(t, serve(b, roomB, 2), "D002 D003")
	b.Window(roomB, "call-next").Refused(409, "QUEUE_EMPTY")
	b.Staffed("clerk").Window(roomB, "call-next", M{"ticketId": id}).Refused(403, "FORBIDDEN")
	b.Window(roomB, "call-next", M{"ticketId": id}).OK().Has(M{"toWindowId": nil})
	b.Board().Has(M{"windows.1.waitingCount": nil})
}

func TestATicketFallsBackWhenItsWindowCannotTakeIt(t *testing.T) {
	withoutRoomA := func(change func(windows []M) []M) func(*halltest.Hall, halltest.Branch) {
		return func(_ *halltest.Hall, b halltest.Branch) {
			b.Describe(surgery(M{"windows": change(surgery(nil)["windows"].([]M))})).OK()
		}
	}
	for name, happen := range map[string]func(*halltest.Hall, halltest.Branch){
		"closed":  func(_ *halltest.Hall, b halltest.Branch) { b.Window(roomA, "close").OK() },
		"removed": withoutRoomA(func(w []M) []M { return append(w[:1], w[2:]...) }),
		"disabled": withoutRoomA(func(w []M) []M {
			w[1]["enabled"] = false
			return w
		}),
		"given other work": withoutRoomA(func(w []M) []M {
			w[1]["serviceTypes"] = []string{"LAB"}
			return w
		}),
		"released": func(_ *halltest.Hall, b halltest.Branch) {
			other := b.Take("DOCTOR").OK().ID()
			b.Window(roomA, "call-next", M{"ticketId": other}).OK()
			b.Window(roomA, "release", M{"reason": "Stuck"}).OK()
			b.Act(other, "cancel").OK()
		},
		"idle": func(h *halltest.Hall, b halltest.Branch) {
			h.Advance(13 * time.Minute)
			b.Board().Has(M{"windows.1.waitingCount": 2})
			h.Advance(2 * time.Minute)
		},
	} {
		t.Run(name, func(t *testing.T) {
			halltest.Each(t, func(_ *testing.T, h *halltest.Hall) {
				b := h.NewBranch(surgery(nil))
				in := newInbox(h, b, "app", "notice")
				back := comeBack(b, 2)
				h.Tick(time.Minute)
				fresh := b.Take("DOCTOR").OK().Has(M{"ahead": 0}).ID()
				b.Act(back[0], "subscribe", byWebhook).OK()
				in.got("taken")
				happen(h, b)
				b.Ticket(back[1]).Has(M{"toWindowId": nil, "fellBackFrom": "2", "ahead": 1, "stage": 3})
				in.got("fellBack")[0].Has(M{"data.text": "Riverside: window 2 cannot see D001 now. You keep your place for Doctor at any window, with 0 ahead."})
				b.Ticket(fresh).Has(M{"ahead": 2, "waitingCount": 3})
				same(t, serve(b, roomB, 3), "D001 D002 D003")
			}, withChannels)
		})
	}
}

func TestALongConsultationIsNotIdleness(t *testing.T) {
	h, b := openSurgery(t, nil)
	b.Take("DOCTOR").OK()
	pass(b, roomA, "transfer", M{"serviceType": "LAB", "comeBack": true})
	b.Take("DOCTOR").OK()
	b.Window(roomA, "call-next").OK()
	b.Window(roomA, "start-service").OK()
	id := pass(b, lab, "finish").ID()
	for range 7 {
		h.Advance(16 * time.Minute)
	}
	b.Ticket(id).Has(M{"toWindowId": roomA})
	h.Advance(16 * time.Minute)
	b.Ticket(id).Has(M{"toWindowId": nil, "fellBackFrom": "2"})
}

func TestATicketWhoseWindowClosedMeanwhileJoinsTheLine(t *testing.T) {
	_, b := openSurgery(t, nil)
	b.Take("DOCTOR").OK()
	pass(b, roomA, "transfer", M{"serviceType": "LAB", "comeBack": true})
	b.Window(roomA, "close", M{"reason": "Home visit"}).OK().Has(M{"closeReason": "Home visit"})
	pass(b, lab, "finish").Has(M{"status": "WAITING", "toWindowId": nil, "fellBackFrom": "2"})
	b.Get("/windows?branchId=%d", b.ID).OK().Has(M{"items.1.closeReason": "Home visit"})
	b.Board().Has(M{"windows.1.closeReason": nil})
	b.Window(roomA, "open").OK()
	b.Get("/windows?branchId=%d", b.ID).OK().Has(M{"items.1.closeReason": nil})
}

func TestAWindowsLineFollowsWhatHappensToItsTickets(t *testing.T) {
	h, b := openSurgery(t, M{"rules": M{"maxDelays": 1}})
	back := comeBack(b, 5)
	fresh := b.Take("DOCTOR").OK().ID()
	phone := b.Phone()
	phone.Send(M{"action": "watch", "ticketId": back[4], "ticketToken": b.Key})
	phone.Until("TICKET_UPDATE").Has(M{"data.ahead": 4})
	b.Act(back[0], "cancel").OK()
	for phone.Until("TICKET_UPDATE").Int("data.ahead") != 3 {
		continue
	}
	b.Act(back[1], "delay", M{"places": 1}).OK().Has(M{"ahead": 1})
	b.Act(back[4], "move", M{"beforeTicketId": fresh, "reason": "Unwell"}).Refused(409, "DIFFERENT_LINE")
	b.Act(back[4], "move", M{"beforeTicketId": back[2], "reason": "Unwell"}).OK()
	b.Act(back[3], "update", M{"serviceType": "LAB"}).OK().Has(M{"toWindowId": nil})
	b.Board().Has(M{"windows.1.next": []string{"D005", "D003", "D002"}})
	b.Send("/lines/clear", M{"serviceType": "DOCTOR"}).OK().Has(M{"waitingCount": 4})
	h.Advance(5 * time.Second)
	b.Board().Has(M{"windows.1.waitingCount": nil, "services.1.waitingCount": 0})
}

func TestAWindowsLineHasALimit(t *testing.T) {
	_, b := openSurgery(t, nil)
	b.TakeMany("REG", queue.MaxWindowLine+1)
	for range queue.MaxWindowLine {
		pass(b, frontDesk, "finish", M{"toWindowId": roomA})
	}
	b.Window(frontDesk, "call-next").OK()
	b.Window(frontDesk, "finish", M{"toWindowId": roomA}).Refused(409, "WINDOW_LINE_FULL", "100")
}

func TestEstimatesCountTheTicketsThatAreBoundToAWindow(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	// minutes is the upper end for a sixth patient, after five who are bound to room A or in the shared line.
	minutes := func(fiveTo, sixthTo int64) int64 {
		b := h.NewBranch(surgery(nil))
		b.TakeMany("REG", 6)
		var last *halltest.Answer
		for _, to := range []int64{fiveTo, fiveTo, fiveTo, fiveTo, fiveTo, sixthTo} {
			handOff := M{}
			if to != 0 {
				handOff["toWindowId"] = to
			}
			last = pass(b, frontDesk, "finish", handOff)
		}
		return last.Int("estimate.maxMinutes")
	}
	shared, alone := minutes(0, 0), minutes(roomA, roomB)
	if behindBound := minutes(roomA, 0); behindBound != shared || alone >= shared {
		t.Errorf("behind five who are bound %d, behind five in line %d, and with a window to itself %d", behindBound, shared, alone)
	}
	if behindAll, behindHalf := minutes(roomA, roomA), minutes(0, roomA); behindHalf <= alone || behindAll <= behindHalf {
		t.Errorf("at one window: behind five %d, behind its share of five %d, and alone %d", behindAll, behindHalf, alone)
	}
}

// Release 1 drops the fields that it does not know from whatever it rewrites.
func TestWhatReleaseOneDoesToABoundTicketStrandsNobody(t *testing.T) {
	h, b := openSurgery(t, nil)
	back := comeBack(b, 2)
	rewrite := func(change func(tx *store.Tx)) {
		h.Server.Settle()
		tx := store.New(h.Table).Begin(t.Context(), h.Now().UnixMilli())
		change(tx)
		if err := tx.Commit(); err != nil {
			t.Fatal(err)
		}
	}
	rewrite(func(tx *store.Tx) {
		ticket, _ := tx.Ticket(back[0])
		ticket.Status, ticket.Version, ticket.Stage = queue.Cancelled, ticket.Version+1, queue.Stage{}
		tx.Replace(store.TicketKey(ticket.ID), ticket, 0)
	})
	pass(b, roomA, "miss").Has(M{"ticketNo": "D002"})
	b.Act(back[1], "requeue").OK()

	rewrite(func(tx *store.Tx) {
		w, _ := tx.Window(b.ID, roomA)
		w.Line, w.ActiveMs = nil, w.ActiveMs+time.Hour.Milliseconds()
		tx.Replace(store.WindowKey(b.ID, roomA), w, 0)
	})
	h.Advance(16 * time.Minute)
	same(t, serve(b, roomB, 1), "D002")
}

func TestATicketSentToAWindowIsToldOfAllWhomThatCallsFirst(t *testing.T) {
	h, _ := startWithProviders(t)
	b := h.NewBranch(surgery(nil))
	b.Window(roomB, "close").OK()
	in := newInbox(h, b, "app", "notice")
	b.TakeMany("DOCTOR", 6)
	h.Tick(time.Minute)
	id := b.Take("REG").OK().ID()
	pass(b, frontDesk, "finish", M{"toWindowId": roomA}).Has(M{"ahead": 0, "callableAhead": 6})
	b.Act(id, "subscribe", byWebhook, M{"budget": 1}).OK()
	serve(b, roomA, 2)
	in.got("")
	serve(b, roomA, 1)
	in.got("4")
}

func TestATicketSentToAWindowDropsBackAmongAllWhomThatCalls(t *testing.T) {
	h, b := openSurgery(t, M{"rules": M{"maxDelays": 1}})
	first := b.Take("REG").OK().ID()
	h.Tick(time.Minute)
	b.TakeMany("DOCTOR", 3)
	h.Tick(time.Minute)
	b.Take("REG").OK()
	for range 2 {
		pass(b, frontDesk, "finish", M{"toWindowId": roomA})
	}
	b.Act(first, "delay", M{"places": 1}).OK()
	same(t, serve(b, roomA, 5), "D001 A001 D002 D003 A002")
}

func TestATransferThatNamesTheRestOfTheRouteStillComesBack(t *testing.T) {
	_, b := openSurgery(t, nil)
	b.Take("DOCTOR").OK()
	pass(b, roomA, "transfer", M{"serviceType": "LAB", "comeBack": true})
	pass(b, lab, "transfer", M{"serviceType": "DOCTOR", "then": []string{"PHARMACY"}}).Has(M{"toWindowId": roomA, "then": []string{"PHARMACY"}})
}

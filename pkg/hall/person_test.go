package hall_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
)

func holdsNone(t *testing.T, where, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if strings.Contains(text, word) {
			t.Errorf("%s holds %q: %s", where, word, text)
		}
	}
}

func TestANameIsAskedForWhereTheBranchWantsIt(t *testing.T) {
	_, b := open(t, M{"askName": "required", "askPhone": "optional"})
	kiosk := b.Staffed("kiosk")
	kiosk.Take("GENERAL", M{"name": "  "}).Refused(400, "INVALID_INPUT", "name")
	kiosk.Take("GENERAL", M{"name": "Ann", "phone": "12"}).Refused(400, "INVALID_INPUT", "phone")
	kiosk.Take("GENERAL", M{"name": "Ann", "staffNote": "VIP"}).Refused(403, "FORBIDDEN", "staffNote")
	kiosk.Take("GENERAL", M{"name": "Ann", "externalId": "1"}).Refused(403, "FORBIDDEN", "externalId")
	kiosk.Take("GENERAL", M{"name": " Ann\n Lee ", "phone": "１３８ ００１３–8000"}).OK().Has(M{"ticketNo": "A001", "name": "Ann Lee", "phone": "138 0013-8000"})
	b.Staffed("clerk").Take("GENERAL").OK()
}

func TestStaffFindPeopleByNameOrPhone(t *testing.T) {
	_, b := open(t, nil)
	b.Take("GENERAL", M{"name": "María García", "phone": "+1 604 555 0100"}).OK()
	b.Take("VIP", M{"name": "王小明", "externalId": 77}).OK()
	b.Take("GENERAL", M{"name": "Mario Rossi"}).OK()
	serve(b, 1, 1)
	for query, want := range map[string]string{
		"q=mari": "A001 A002", "q=mari&status=WAITING": "A002", "q=555-0100": "A001", "q=" + url.QueryEscape("小明"): "V001",
		"q=a002": "A002", "externalId=77": "V001", "q=nobody": "",
	} {
		same(t, b.Staffed("clerk").Get("/tickets?%s", query).OK().Column("items", "ticketNo"), want)
	}
	b.Staffed("kiosk").Get("/tickets?q=mari").Refused(403, "FORBIDDEN")
}

func TestWhatStaffWriteStaysWithStaff(t *testing.T) {
	h, _ := startWithProviders(t)
	b := h.NewBranch(surgery(M{"rules": M{"askRating": true}}))
	in, display := newInbox(h, b, "feed", "hall", "notice"), b.Display()
	app := b.By(b.Mint(M{"role": "app"}))
	taken := app.Take("REG", M{"userId": "user.one", "name": "Maria Garcia", "phone": "6045550100", "externalId": "mrn.77", "staffNote": "first.note"}).OK()
	id, phone := taken.ID(), b.Phone()
	holder := b.As(taken.Str("ticketToken"))
	holder.Act(id, "subscribe", byWebhook).OK()
	clerk := b.By(b.Mint(M{"role": "clerk", "name": "Nurse.Key", "branchId": b.ID}))
	by := M{"operatorId": "dr.who"}
	clerk.Act(id, "update", by, M{"staffNote": "second.note", "name": "Maria Garcia Lopez"}).OK()
	b.Window(frontDesk, "call-next").OK()
	clerk.Window(frontDesk, "finish", by, M{"note": "hand.note", "hold": true}).OK()
	clerk.Act(id, "resume", by).OK()
	b.Window(roomA, "call-next").OK()
	clerk.Window(roomA, "finish", by, M{"outcome": "referred"}).OK().Has(M{
		"staffNote": "second.note", "route.1.outcome": "referred",
		"notes": []M{{
			"text": "hand.note", "stage": 1, "serviceType": "REG", "windowNo": "1", "time": "2030-03-04T09:00:00+08:00",
			"actor": clerk.Get("/keys/self").Str("keyId"), "actorRole": "clerk", "actorName": "Nurse.Key", "operatorId": "dr.who",
		}},
	})
	clerk.Get("/tickets/%d/history", id).OK().Has(M{"items.1.changes.1.to": "second.note", "items.3.note": "hand.note", "items.6.outcome": "referred"})

	forStaff := []string{"first.note", "second.note", "hand.note", "referred", "dr.who", "Nurse.Key", clerk.Get("/keys/self").Str("keyId")}
	holdsNone(t, "the take", string(taken.Body), forStaff...)
	for _, customer := range []halltest.Caller{holder, app.Caller, b.Mint(M{"role": "customer", "userId": "user.one"})} {
		holdsNone(t, "the ticket", customer.Ticket(id).Has(M{"name": "Maria Garcia Lopez"}).String(), forStaff...)
		holdsNone(t, "the history", customer.Get("/tickets/%d/history", id).OK().Has(M{"items.1.changes.0.field": "name"}).String(), forStaff...)
	}
	phone.Send(M{"action": "watch", "ticketId": id, "ticketToken": clerk.Key})
	holdsNone(t, "a phone's frame", phone.Until("TICKET_UPDATE").String(), forStaff...)

	personal := []string{"Maria", "Garcia", "M***", "6045550100", "mrn.77", "first.note", "second.note", "hand.note"}
	b.Staffed("clerk").Get("/tickets?q=Garcia").OK()
	for _, post := range in.take() {
		holdsNone(t, "a webhook", post.String(), personal...)
	}
	display.Send(M{"action": "ping"})
	for frame := display.Next(); frame.Str("type") != "PONG"; frame = display.Next() {
		holdsNone(t, "a display's frame", frame.String(), append(personal, forStaff...)...)
	}
	holdsNone(t, "the log", h.Log(), personal...)
}

func TestADisplayShowsAMaskedNameOnlyWhereTheBranchSaysSo(t *testing.T) {
	h, b := open(t, nil)
	id := b.Take("GENERAL", M{"name": "王小明"}).OK().ID()
	b.Window(1, "call-next").OK()
	b.Board().Has(M{"recentCalls.0.maskedName": nil})
	h.Advance(0)
	display := b.Display()
	b.Describe(M{"displayNames": "masked"}).OK()
	frame := display.Until("BRANCH_CHANGED").Has(M{"board.recentCalls.0.maskedName": "王*明", "board.windows.0.tickets.0.maskedName": "王*明"})
	holdsNone(t, "the frame", frame.String(), "小")
	b.Window(1, "finish").OK()
	b.Post("/customers/erase", M{"ticketId": id}).OK()
	b.Board().Has(M{"recentCalls.0.ticketNo": "A001", "recentCalls.0.maskedName": nil})
}

func TestANamedVisitGoesByErasingAndByRetention(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(surgery(M{"retentionDays": 2, "rules": M{"askRating": true}}))
		visit := func(mark string, extras M) (id int64, again func() *halltest.Answer, words []string) {
			words = []string{"name." + mark, "renamed." + mark, "external." + mark, "staff." + mark, "note." + mark, "comment." + mark}
			again = func() *halltest.Answer {
				return b.By(b.With("Idempotency-Key", mark)).Take("REG", extras, M{"name": words[0], "externalId": words[2], "then": []string{"LAB"}})
			}
			taken := again().OK()
			b.Act(taken.ID(), "update", M{"name": words[1], "staffNote": words[3]}).OK()
			pass(b, frontDesk, "finish", M{"note": words[4]})
			pass(b, lab, "finish")
			h.Advance(20 * time.Minute)
			b.As(taken.Str("ticketToken")).Act(taken.ID(), "rate", M{"stars": 2, "comment": words[5]}).OK()
			return taken.ID(), again, words
		}
		_, userAgain, byUser := visit("by-user", M{"userId": wang})
		id, ticketAgain, byTicket := visit("by-ticket", nil)
		_, _, byTime := visit("by-time", nil)
		same(t, len(stillStored(h, h.Now(), append(byUser, byTicket...)...)), 12)

		b.Post("/customers/erase", M{"userId": wang}).OK()
		b.Staffed("clerk").Post("/customers/erase", M{"ticketId": id}).Refused(403, "FORBIDDEN")
		h.NewBranch(nil).Staffed("manager").Post("/customers/erase", M{"ticketId": id}).Refused(403, "FORBIDDEN")
		b.Staffed("manager").Post("/customers/erase", M{"ticketId": id}).OK().Has(M{"tickets": 1, "cancelled": 0})
		same(t, strings.Join(stillStored(h, h.Now(), append(byUser, byTicket...)...), " "), "")
		userAgain().Refused(409, "ANSWER_ERASED")
		ticketAgain().Refused(409, "ANSWER_ERASED")
		same(t, b.Get("/ratings?branchId=%d", b.ID).OK().Column("items", "comment"), "comment.by-time <nil> <nil>")

		same(t, len(stillStored(h, h.Now().Add(47*time.Hour), byTime...)), 6)
		same(t, len(stillStored(h, h.Now().Add(48*time.Hour-19*time.Minute), byTime...)), 0)

		live := b.Take("REG", M{"name": "Ann", "userId": zhao}).OK().ID()
		b.Post("/customers/erase", M{"ticketId": live}).OK().Has(M{"cancelled": 1})
		b.Get("/tickets?userId=%s", zhao).OK().Has(M{"items": []M{}})
	}, withLedger)
}

func TestAHostTextsThatTheTableIsReady(t *testing.T) {
	h, p := startWithProviders(t)
	b := h.NewBranch(nil)
	host := b.Staffed("clerk")
	b.TakeMany("GENERAL", 2)
	taken := host.Take("GENERAL", M{"name": "Lee", "phone": "+1 604 555 0100", "partySize": 4}).OK()
	id, quoted := taken.ID(), taken.At("estimate").Raw
	host.Act(id, "text").Refused(409, "CHANNEL_OFF")
	b.Describe(M{"notices": M{"sms": M{"countryCodes": []string{"+1"}, "perTicket": 3}}}).OK()
	host.Act(b.Take("VIP").OK().ID(), "text").Refused(409, "NO_PHONE")
	host.Act(b.Take("VIP", M{"phone": "+44 7700 900123"}).OK().ID(), "text").Refused(400, "INVALID_INPUT", "phone", "+1")
	sent := func(want int) {
		t.Helper()
		h.Server.Settle()
		same(t, len(p.texts), want)
	}

	// The guest asked for no notices, and gets only what the host sends: once, however many hosts press.
	atOnce(3, func(int) *halltest.Answer { return host.Act(id, "text") })
	serveCalmly(h, b, 2)
	sent(1)
	text := <-p.texts
	same(t, text.Get("PhoneNumber")+" "+text.Get("Message"), "+16045550100 Riverside: your table is ready. Please come in with your number, A003.")
	host.Ticket(id).Has(M{"status": "WAITING", "textTime": "2030-03-04T09:00:00+08:00", "quotedWait": quoted, "ahead": 0})

	h.Tick(time.Minute)
	host.Act(id, "update", M{"phone": "+1 604 555 0199"}).OK()
	host.Act(id, "text").OK()
	b.Window(1, "call-next").OK()
	sent(1)
	same(t, (<-p.texts).Get("PhoneNumber"), "+16045550199")

	h.Tick(time.Minute)
	b.As(taken.Str("ticketToken")).Act(id, "subscribe", M{"channel": "sms", "budget": 0}).OK()
	host.Act(id, "text").Refused(409, "NO_PHONE", "ended")
}

func TestTextsFollowACorrectedPhoneNumber(t *testing.T) {
	h, p := startWithProviders(t)
	b := h.NewBranch(M{"notices": M{"sms": M{"countryCodes": []string{"+1"}, "perTicket": 10}}})
	id := b.Take("GENERAL", M{"phone": "+1 604 555 0101"}).OK().ID()
	textedAfter := func(do *halltest.Answer) (numbers string) {
		do.OK()
		h.Server.Settle()
		for len(p.texts) > 0 {
			numbers += (<-p.texts).Get("PhoneNumber")
		}
		return numbers
	}
	same(t, textedAfter(b.Act(id, "subscribe", M{"channel": "sms"})), "+16045550101")
	same(t, textedAfter(b.Act(id, "text")), "+16045550101")
	same(t, textedAfter(b.Act(id, "update", M{"phone": "+1 604 555 0102"})), "+16045550102")
	same(t, textedAfter(b.Act(id, "text")), "+16045550102")
	same(t, textedAfter(b.Act(id, "update", M{"phone": ""})), "")
	same(t, textedAfter(b.Window(1, "call-next")), "")
}

func TestEachStageHasItsOwnNotices(t *testing.T) {
	h, _ := startWithProviders(t)
	b := h.NewBranch(surgery(M{"rules": M{"maxDelays": 1}}))
	in := newInbox(h, b, "app", "notice")
	id := b.Take("REG").OK().ID()
	b.Act(id, "subscribe", byWebhook).OK()
	in.got("taken")
	b.Window(frontDesk, "call-next").OK()
	in.got("called")
	b.Window(frontDesk, "finish").OK()
	same(t, strings.HasPrefix(in.got("stage")[0].Str("data.text"), "Riverside: A001, next is Doctor, with 0 ahead."), true)

	b.TakeMany("DOCTOR", 2)
	b.Act(id, "delay", M{"places": 2}).OK()
	in.got("3")
	pass(b, roomA, "transfer", M{"serviceType": "LAB", "comeBack": true})
	in.got("2")
	pass(b, roomA, "transfer", M{"serviceType": "LAB", "comeBack": true})
	in.got("1")
	b.Window(roomA, "call-next").OK()
	in.got("called")
	b.Window(roomA, "transfer", M{"serviceType": "LAB", "comeBack": true, "place": "tail", "hold": true}).OK()
	in.got("")
	serve(b, lab, 2)
	b.Act(id, "resume").OK()
	in.got("stage")
	b.Window(lab, "call-next").OK()
	in.got("called")
	b.Window(lab, "finish").OK()
	back := in.got("stage")[0].Has(M{"data.windowNo": "2"})
	same(t, strings.Contains(back.Str("data.text"), "wait near window 2"), true)

	// In a window's own line too, each step forward is told.
	b.Act(id, "delay", M{"places": 2}).OK()
	in.got("3")
	serve(b, roomA, 1)
	in.got("2")
}

func TestTheOneMessageIsKeptForTheStageThatMatters(t *testing.T) {
	h, _ := startWithProviders(t)
	for kept, want := range map[string][]string{"": {"called", "", ""}, "DOCTOR": {"", "", "4"}} {
		b := h.NewBranch(surgery(M{"notices": M{"lastMessageFor": kept}}))
		in := newInbox(h, b, "app", "notice")
		b.TakeMany("DOCTOR", 4)
		h.Tick(time.Minute)
		b.Act(b.Take("REG").OK().ID(), "subscribe", byWebhook, M{"budget": 1}).OK()
		b.Window(frontDesk, "call-next").OK()
		in.got(want[0])
		b.Window(frontDesk, "finish").OK()
		in.got(want[1])
		serve(b, roomA, 1)
		in.got(want[2])
	}
}

package hall_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/local"
)

func TestEachBranchTurnsItsDayAtItsOwnMidnight(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		rules := M{"expireAfterSeconds": 7 * 86400}
		shanghai, vancouver := h.NewBranch(M{"rules": rules}), h.NewBranch(M{"rules": rules, "timeZone": "America/Vancouver"})
		yesterday := shanghai.TakeMany("GENERAL", 3)
		vancouver.Take("GENERAL").OK().Has(M{"ticketNo": "A001", "day": "2030-03-03"})
		same(t, serve(shanghai, 1, 1), "A001")

		// Ten hours on it is past midnight in Vancouver, and evening in Shanghai.
		h.Advance(10 * time.Hour)
		vancouver.Take("GENERAL").OK().Has(M{"ticketNo": "A002", "day": "2030-03-04", "ahead": 1})
		vancouver.Take("VIP").OK().Has(M{"ticketNo": "V001"})
		shanghai.Take("GENERAL").OK().Has(M{"ticketNo": "A004", "day": "2030-03-04"})

		h.Advance(5*time.Hour - time.Millisecond)
		shanghai.Take("VIP").OK().Has(M{"day": "2030-03-04"})
		h.Advance(time.Millisecond)
		today := shanghai.Take("GENERAL").OK().Has(M{"ticketNo": "A001", "day": "2030-03-05", "takeTime": "2030-03-05T00:00:00+08:00"})
		shanghai.Take("GENERAL").OK().Has(M{"ticketNo": "A005"})
		shanghai.LineIs("GENERAL", "A002 A003 A004 A001 A005")
		shanghai.Ticket(yesterday[0]).Has(M{"ticketNo": "A001", "status": "FINISHED"})
		shanghai.Get("/tickets?branchId=%d&ticketNo=+a001", shanghai.ID).OK().Has(M{"items.0.ticketId": today.ID(), "items.1": nil})
		shanghai.Get("/tickets?branchId=%d&ticketNo=A001&day=2030-03-04", shanghai.ID).OK().Has(M{"items.0.ticketId": yesterday[0], "items.1": nil})
		shanghai.Get("/tickets?branchId=%d&ticketNo=A2", shanghai.ID).OK().Has(M{"items.0.ticketId": yesterday[1]})
	})
}

func TestEqualTicketsRankByNumberWhateverTheClockSays(t *testing.T) {
	h, b := open(t, nil)
	for range 3 {
		b.Take("GENERAL").OK()
		h.Tick(-5 * time.Second)
	}
	b.LineIs("GENERAL", "A001 A002 A003")
}

func TestAnOrdinaryTicketOutlastsEndlessPriority(t *testing.T) {
	h, b := open(t, M{"priorityStepSeconds": 300})
	ordinary := b.Take("GENERAL").OK()
	// Priority 2 is a head start of ten minutes, so one arriving each minute gets ahead nine times.
	for minute := 1; minute <= 10; minute++ {
		h.Tick(time.Minute)
		b.Take("GENERAL", M{"priority": 2}).OK()
		same(t, serve(b, 1, 1) == ordinary.Str("ticketNo"), minute == 10)
	}
}

func TestForgottenTicketsExpire(t *testing.T) {
	h, b := open(t, M{"expireAfterSeconds": 3600})
	display := b.Display()
	ids := b.TakeMany("GENERAL", 3)
	h.Advance(30 * time.Minute)
	for _, action := range []string{"miss", "park"} {
		b.Window(1, "call-next").OK()
		b.Window(1, action).OK()
	}
	h.Advance(30 * time.Minute)
	display.Until("QUEUE_EXPIRED").Has(M{"data.ticketNo": "A003", "board.services.0.waitingCount": 0})
	b.Ticket(ids[0]).Has(M{"status": "MISSED"})
	h.Advance(30 * time.Minute)
	for _, id := range ids {
		b.Ticket(id).Has(M{"status": "EXPIRED", "live": false})
	}
}

func TestPauseAndResume(t *testing.T) {
	h, b := open(t, nil)
	b.Take("GENERAL").OK()
	b.Send("/lines/pause", M{"serviceType": "general", "reason": "System down"}).OK()
	b.Send("/lines/pause", M{"serviceType": "VIP", "forSeconds": 600}).OK()
	b.Describe(nil).OK()
	b.Take("GENERAL").Refused(409, "LINE_PAUSED", "System down")
	b.Take("VIP").Refused(409, "LINE_PAUSED", "2030-03-04T09:10:00+08:00")
	b.Board().Has(M{"services.0.taking": false, "services.0.pauseReason": "System down", "services.2.taking": true})
	same(t, serve(b, 1, 1), "A001")
	h.Advance(10 * time.Minute)
	b.Take("VIP").OK()
	b.Send("/lines/resume", M{"serviceType": "GENERAL"}).OK()
	b.Take("GENERAL").OK().Has(M{"ticketNo": "A002"})
}

func TestHoursAndTheDailyCap(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	b := h.NewBranch(M{
		"hours":    M{"open": []M{{"from": "9:30", "to": "17:00"}}, "holidays": []string{"2030-03-05"}},
		"services": []M{{"serviceType": "GENERAL", "prefix": "A", "dailyCap": 3, "rules": M{"expireAfterSeconds": 604800}}}, "windows": nil,
	})
	b.Take("GENERAL").Refused(409, "OUTSIDE_HOURS", "2030-03-04T09:30:00+08:00").Envelope.Has(M{"details.resumesAt": "2030-03-04T09:30:00+08:00"})
	h.Advance(30 * time.Minute)
	for range 2 {
		// On the second day the first day's numbers are skipped, and use up nothing.
		counts := atOnce(10, func(int) *halltest.Answer { return b.Take("GENERAL") })
		same(t, fmt.Sprint(counts), "map[:3 DAILY_CAP_REACHED:7]")
		b.Take("GENERAL").Refused(409, "DAILY_CAP_REACHED", "T09:30:00+08:00")
		h.Advance(48 * time.Hour)
	}
}

func TestOneUserHoldsOnlySoManyEvenAtOnce(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		for _, quota := range []int{1, 3} {
			b := h.NewBranch(M{"rules": M{"maxLivePerUser": quota}})
			customer := b.By(b.Mint(M{"role": "customer", "userId": "u#1"}))
			counts := atOnce(8, func(int) *halltest.Answer { return customer.Take("GENERAL") })
			same(t, fmt.Sprint(counts), fmt.Sprintf("map[:%d ALREADY_QUEUED:%d]", quota, 8-quota))
			named := b.Take("GENERAL", M{"userId": "u#1"}).Refused(409, "ALREADY_QUEUED", "A00").Envelope.Int("details.ticketId")
			repair := customer.Take("REPAIR").OK().ID()

			// A transferred ticket counts in its new line, and a missed one for as long as it can come back.
			b.Window(1, "call-next", M{"ticketId": named}).OK()
			b.Window(1, "miss").OK()
			customer.Take("GENERAL").Refused(409, "ALREADY_QUEUED")
			b.Window(1, "call-next", M{"ticketId": named}).OK()
			b.Act(repair, "cancel").OK()
			b.Window(1, "transfer", M{"serviceType": "REPAIR"}).OK()
			customer.Take("GENERAL").OK()
			same(t, len(customer.Get("/tickets?branchId=%d", b.ID).OK().List("items")), quota+2)
		}
	})
}

func TestOneScriptCannotFillAHall(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, func(_ testing.TB, _ *halltest.Hall, config *local.Config) {
		config.Options.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	})
	b := h.NewBranch(M{"rules": M{"anonymousTakesPerMinute": 2, "maxAnonymousLive": 5}})
	from := func(forwarded string) halltest.Branch { return b.By(b.As("").With("X-Forwarded-For", forwarded)) }
	from("2001:db8::1").TakeMany("GENERAL", 2)
	same(t, from("2001:db8::2").Take("GENERAL").Refused(429, "RATE_LIMITED").Header.Get("Retry-After"), "60")
	from("198.51.100.9, 2001:db8::1").Take("GENERAL").Refused(429, "RATE_LIMITED")
	h.Advance(time.Minute)
	from("2001:db8::1").Take("GENERAL").OK()

	counts := atOnce(10, func(i int) *halltest.Answer { return from(fmt.Sprint("192.0.2.", i)).Take("GENERAL") })
	same(t, fmt.Sprint(counts), "map[:2 RATE_LIMITED:8]")
	from("192.0.2.50").Take("VIP").OK()
	b.Staffed("kiosk").TakeMany("GENERAL", 10)
	serve(b, 1, 1)
	from("192.0.2.51").Take("GENERAL").OK()
}

func TestWhoMayTakeWhat(t *testing.T) {
	_, b := open(t, nil)
	nobody, kiosk := b.By(b.As("")), b.Staffed("kiosk")
	customer, app := b.By(b.Mint(M{"role": "customer", "userId": "u1"})), b.By(b.Mint(M{"role": "app"}))
	for _, caller := range []halltest.Branch{nobody, kiosk, customer} {
		caller.Take("GENERAL", M{"priority": 1}).Refused(403, "FORBIDDEN", "priority")
		caller.Take("GENERAL", M{"userId": "u2"}).Refused(403, "FORBIDDEN", "userId")
	}
	app.Take("GENERAL", M{"userId": "u2", "priority": 1}).OK().Has(M{"ticketNo": "A001", "userId": "u2"})

	services := []M{{"serviceType": "GENERAL", "prefix": "A"}, {"serviceType": "VIP", "prefix": "V", "priority": 2}}
	b.Describe(M{"services": services, "windows": nil}).OK()
	nobody.Take("VIP").Refused(401, "UNAUTHORIZED")
	kiosk.Take("VIP").OK().Has(M{"priority": 2})
	b.Describe(M{"remoteJoin": "customers"}).OK()
	nobody.Take("GENERAL").Refused(401, "UNAUTHORIZED")
	customer.Take("GENERAL").OK().Has(M{"userId": "u1"})
	b.Describe(M{"remoteJoin": nil}).OK()
	customer.Take("VIP").Refused(403, "FORBIDDEN", "remoteJoin")
	kiosk.Take("GENERAL").OK()
}

func TestMoves(t *testing.T) {
	halltest.Each(t, func(_ *testing.T, h *halltest.Hall) {
		b := h.NewBranch(nil)
		ids := b.TakeMany("GENERAL", 4)
		move := func(ticket, before int) *halltest.Answer {
			return b.Act(ids[ticket], "move", M{"beforeTicketId": ids[before], "reason": "Asked"})
		}
		move(3, 1).OK().Has(M{"ahead": 1, "waitingCount": 4})
		move(0, 2).OK().Has(M{"ahead": 2, "waitingCount": 4})
		move(0, 2).OK().Has(M{"ahead": 2})
		b.LineIs("GENERAL", "A004 A002 A001 A003")
		b.Ticket(ids[1]).Has(M{"ahead": 1})
		move(0, 0).Refused(400, "INVALID_INPUT", "beforeTicketId")
		b.Act(ids[0], "move", M{"beforeTicketId": ids[1]}).Refused(400, "INVALID_INPUT", "reason")
		b.Act(ids[0], "move", M{"beforeTicketId": b.Take("VIP").OK().ID(), "reason": "Asked"}).Refused(409, "DIFFERENT_LINE")
		b.Window(1, "call-next").OK().Has(M{"ticketNo": "A004"})
		move(0, 3).Refused(409, "INVALID_STATE", "beforeTicketId")
	})
}

func TestClearingALineLongerThanACommit(t *testing.T) {
	h, b := open(t, nil)
	b.TakeMany("GENERAL", 3)
	missed := b.Window(1, "call-next").OK().ID()
	b.Window(1, "miss").OK()
	called := b.Window(1, "call-next").OK().ID()
	atOnce(250, func(int) *halltest.Answer { return b.Take("GENERAL") })
	last := b.Take("GENERAL").OK()
	b.Take("VIP").OK()
	phone := b.Phone()
	phone.Send(M{"action": "watch", "ticketId": last.ID(), "ticketToken": last.Str("ticketToken")})
	phone.Next()

	b.Staffed("manager").Send("/lines/clear", M{"serviceType": "GENERAL", "reason": "Closing early"}).OK().Has(M{"waitingCount": 252})
	h.Tick(time.Millisecond)
	b.Take("GENERAL").OK()
	h.Advance(time.Minute)
	b.LineIs("GENERAL", "A255")
	b.LineIs("VIP", "V001")
	b.Ticket(missed).Has(M{"status": "CANCELLED"})
	b.Ticket(called).Has(M{"status": "CALLING"})
	phone.Next().Has(M{"data.status": "CANCELLED"})
	b.Get("/tickets/%d/history", last.ID()).OK().Has(M{"items.1.reason": "Closing early", "items.1.actorRole": "manager"})
}

func TestListsArePaged(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(nil)
		for _, service := range []string{"GENERAL", "VIP", "GENERAL", "GENERAL", "VIP", "GENERAL", "GENERAL"} {
			b.Take(service, M{"userId": fmt.Sprint(h.Now().Unix())}).OK()
			h.Tick(time.Second)
		}
		serve(b, 1, 1)
		b.Window(3, "call-next").OK()
		all := func(query, field string) string {
			var pages []string
			for cursor := ""; ; {
				page := b.Get("/tickets?branchId=%d&limit=2&cursor=%s&%s", b.ID, cursor, query).OK()
				pages = append(pages, page.Column("items", field))
				if cursor = page.Str("cursor"); cursor == "" {
					return strings.Join(pages, " | ")
				}
			}
		}
		same(t, all("status=WAITING", "ticketNo"), "A002 A003 | V002 A004 | A005")
		same(t, all("status=waiting", "ahead"), "0 1 | 0 2 | 3")
		same(t, all("", "ticketNo"), "A001 A002 | A003 A004 | A005 V001 | V002")
		same(t, all("serviceType=VIP", "ticketNo"), "V001 V002")
		same(t, all("status=FINISHED", "ticketNo"), "A001")
		same(t, all("status=CALLING", "ticketNo"), "V001")
		same(t, all("day=2030-03-03", "ticketNo"), "")
		same(t, all(fmt.Sprint("userId=", halltest.Opening.Unix()+1), "ticketNo"), "V001")
		b.Get("/tickets?branchId=%d&cursor=*", b.ID).Refused(400, "INVALID_INPUT", "cursor")
		b.Get("/tickets?branchId=%d&day=4.3.2030", b.ID).Refused(400, "INVALID_INPUT", "day")
		b.Get("/tickets").Refused(400, "INVALID_INPUT", "branchId")
	})
}

func TestRemoteCallersCannotUseUpADailyCap(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	capped := M{"services": []M{{"serviceType": "GENERAL", "prefix": "A", "dailyCap": 8}}, "windows": nil}
	customer := h.Mint(M{"role": "customer", "userId": "u1"})
	for caller, allowed := range map[string]int{"": 6, customer.Key: 5} {
		b := h.NewBranch(capped)
		remote := b.By(b.As(caller))
		for range allowed {
			b.Act(remote.Take("GENERAL").OK().ID(), "cancel").OK()
		}
		remote.Take("GENERAL").Refused(409, "DAILY_CAP_REACHED")
		kiosk := b.Staffed("kiosk")
		kiosk.TakeMany("GENERAL", 8-allowed)
		kiosk.Take("GENERAL").Refused(409, "DAILY_CAP_REACHED")
	}
}

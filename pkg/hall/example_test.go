package hall_test

import (
	"fmt"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/usher/usher/pkg/branchfile"
	"github.com/usher/usher/pkg/halltest"
)

// example applies a file of infra/branches, and sets the clock to a local time on a Tuesday there.
func example(t *testing.T, name, clock string) (*halltest.Hall, halltest.Branch) {
	t.Helper()
	t.Parallel()
	text, err := os.ReadFile("../../infra/branches/" + name + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	branches, err := branchfile.Read(text, 0)
	if err != nil {
		t.Fatal(err)
	}
	h, branch := halltest.Start(t), branches[0]
	h.Do(http.MethodPut, fmt.Sprint("/api/queue/branches/", branch.BranchID), branch).OK()
	at, err := time.ParseInLocation("2006-01-02 15:04", "2030-03-05 "+clock, branch.Local(0).Location())
	if err != nil {
		t.Fatal(err)
	}
	h.Advance(at.Sub(h.Now()))
	return h, halltest.Branch{Caller: h.Caller, ID: branch.BranchID}
}

func TestTheBank(t *testing.T) {
	h, b := example(t, "bank", "08:59")
	kiosk, clerk := b.Staffed("kiosk"), b.Staffed("clerk")
	kiosk.Take("CASH").Refused(409, "OUTSIDE_HOURS", "2030-03-05T09:00:00+00:00")
	h.Advance(time.Minute)
	cash := kiosk.TakeMany("CASH", 6)
	kiosk.TakeMany("ADVICE", 2)
	h.Advance(5 * time.Minute)
	kiosk.Take("PREMIER").OK()
	same(t, serve(clerk, 1, 1), "V001")

	clerk.Window(1, "call-next").OK()
	h.Advance(2 * time.Minute)
	clerk.Act(cash[0], "requeue").OK().Has(M{"ahead": 2})
	same(t, serve(clerk, 2, 3), "A002 B001 A003")
	same(t, serve(clerk, 3, 2), "B002 A001")

	h.Advance(3*time.Hour + 30*time.Minute)
	kiosk.Take("ADVICE").Refused(409, "OUTSIDE_HOURS", "T13:30:00")
	kiosk.Take("CASH").OK()
	h.Advance(4*time.Hour + 8*time.Minute)
	kiosk.Take("CASH").Refused(409, "OUTSIDE_HOURS", "2030-03-06T09:00:00")
	same(t, serve(clerk, 1, 1), "A004")
}

func TestTheClinic(t *testing.T) {
	h, b := example(t, "clinic", "10:00")
	patient, staff := b.By(b.Mint(M{"role": "customer", "userId": "p1"})), b.Staffed("clerk")
	onTheBus := patient.Take("DOCTOR").OK().ID()
	b.Staffed("kiosk").TakeMany("DOCTOR", 2)
	same(t, serve(staff, 1, 1), "D002")

	patient.Act(onTheBus, "check-in").OK().Has(M{"ahead": 0})
	staff.Window(1, "call-next").OK().Has(M{"ticketNo": "D001"})
	staff.Window(1, "start-service").OK()
	staff.Window(1, "transfer", M{"serviceType": "LAB", "place": "front"}).OK()
	staff.Window(3, "call-next").OK().Has(M{"ticketNo": "D001"})
	staff.Window(3, "transfer", M{"serviceType": "DOCTOR"}).OK().Has(M{"ahead": 0})
	staff.Window(1, "call-next").OK()
	staff.Window(1, "park").OK()
	h.Advance(20 * time.Minute)
	same(t, serve(staff, 1, 1), "D003")
	same(t, serve(staff, 1, 1, M{"ticketId": onTheBus}), "D001")
}

func TestThePhoneShop(t *testing.T) {
	h, b := example(t, "phone-shop", "10:00")
	kiosk := b.Staffed("kiosk")
	code := func() M { return M{"onSiteCode": kiosk.Get("/branches/%d/on-site-code", b.ID).OK().Str("code")} }
	ticket := b.By(b.As("")).Take("PLANS").OK()
	holder, id := b.As(ticket.Str("ticketToken")), ticket.ID()
	kiosk.Take("PLANS").OK()
	holder.Act(id, "check-in").Refused(403, "ON_SITE_CODE_REQUIRED")
	holder.Act(id, "check-in", code()).OK()

	b.Window(1, "call-next").OK().Has(M{"ticketNo": "A001", "windowNo": "01"})
	h.Advance(time.Minute)
	holder.Ticket(id).Has(M{"status": "CALLING", "announceCount": 2})
	h.Advance(time.Minute)
	holder.Ticket(id).Has(M{"status": "MISSED", "miss.heldUntil": "2030-03-05T10:12:00+08:00"})
	h.Advance(9 * time.Minute)
	kiosk.Take("PLANS").OK()
	holder.Act(id, "requeue").Refused(403, "ON_SITE_CODE_REQUIRED")
	holder.Act(id, "check-in", code()).OK()
	b.LineIs("PLANS", "A002 A001 A003")

	phone := b.By(b.As(""))
	phone.Take("REPAIR").Refused(400, "CHECKLIST_INCOMPLETE")
	repair := phone.Take("REPAIR", M{"checklist": []string{"receipt", "backup"}, "values": M{"device": "P60", "fault": "电池"}}).OK()
	b.Get("/tickets/%d/papers", repair.ID()).OK().Has(M{"confirmed": true, "draft.values.fault": "电池"})
}

func TestTheRestaurant(t *testing.T) {
	h, b := example(t, "restaurant", "23:50")
	host, guest := b.Staffed("clerk"), b.By(b.As(""))
	party := func(size int) *halltest.Answer { return guest.Send("/tickets/take", M{"partySize": size}) }
	couple := party(2).OK().Has(M{"ticketNo": "S001", "serviceType": "SMALL"})
	four := party(4).OK().Has(M{"ticketNo": "M001"})
	party(8).OK().Has(M{"ticketNo": "L001"})
	party(11).Refused(400, "INVALID_INPUT", "partySize")
	guest.Take("SMALL", M{"partySize": 3}).Refused(400, "INVALID_INPUT", "partySize")
	h.Advance(20 * time.Minute)
	five := party(5).OK().Has(M{"ticketNo": "L002", "day": "2030-03-05"})

	for _, want := range []string{"L002", "M001", "S001"} {
		host.Window(1, "call-next", M{"tableSeats": 6}).OK().Has(M{"ticketNo": want})
	}
	host.Window(1, "call-next", M{"tableSeats": 6}).Refused(409, "QUEUE_EMPTY")
	same(t, b.Board().Column("windows.0.tickets", "ticketNo"), "L002 M001 S001")
	host.Window(1, "finish").Refused(409, "TICKET_AMBIGUOUS", "ticketId")
	host.Window(1, "finish", M{"ticketId": five.ID()}).OK()
	b.As(four.Str("ticketToken")).Act(four.ID(), "check-in").OK().Has(M{"status": "FINISHED"})

	h.Advance(3 * time.Minute)
	holder := b.As(couple.Str("ticketToken"))
	holder.Act(couple.ID(), "requeue").OK()
	host.Window(1, "call-next", M{"serviceType": "SMALL"}).OK()
	h.Advance(3 * time.Minute)
	holder.Act(couple.ID(), "requeue").Refused(409, "REQUEUE_NOT_ALLOWED")
	party(2).Refused(409, "OUTSIDE_HOURS", "2030-03-06T11:30:00-05:00")
}

func TestAStandHoldsOnlyItsSlots(t *testing.T) {
	_, b := example(t, "restaurant", "19:00")
	b.TakeMany("SMALL", 8)
	counts := atOnce(8, func(int) *halltest.Answer { return b.Window(1, "call-next") })
	same(t, fmt.Sprint(counts), "map[:5 WINDOW_BUSY:3]")
	b.LineIs("SMALL", "S006 S007 S008")
}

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

// docs/visits.md tells this visit, row by row.
func TestTheClinic(t *testing.T) {
	h, b := example(t, "clinic", "10:00")
	kiosk, staff := b.Staffed("kiosk"), b.Staffed("clerk")
	kiosk.Take("PHARMACY", M{"name": "Ann"}).Refused(409, "TRANSFER_ONLY")
	taken := kiosk.Take("REGISTRATION", M{"name": "Maria Garcia"}).OK()
	id, phone := taken.ID(), b.As(taken.Str("ticketToken"))
	at := func(minute int) {
		h.Advance(time.Duration(minute-h.Now().Minute()) * time.Minute)
	}
	shows := func(want string) {
		t.Helper()
		v := phone.Ticket(id)
		got := fmt.Sprintf("%s %s, stop %d of %d", v.Str("status"), v.Str("serviceType"), v.Int("stage"), v.Int("stage")+int64(len(v.List("then"))))
		same(t, got, want)
		documentedIn(t, "visits.md", fmt.Sprintf("| 10:%02d |", h.Now().Minute()), "`"+got+"`")
	}
	shows("WAITING REGISTRATION, stop 1 of 3")

	at(2)
	staff.Window(1, "call-next").OK()
	staff.Window(1, "miss").OK()
	shows("MISSED REGISTRATION, stop 1 of 3")
	at(6)
	phone.Act(id, "requeue").OK()
	shows("WAITING REGISTRATION, stop 1 of 3")
	at(7)
	staff.Window(1, "call-next").OK()
	at(9)
	staff.Window(1, "finish").OK()
	shows("WAITING DOCTOR, stop 2 of 3")

	at(15)
	staff.Window(2, "call-next").OK()
	at(25)
	staff.Window(2, "transfer", M{"serviceType": "LAB", "comeBack": true, "note": "Full blood count"}).OK()
	shows("WAITING LAB, stop 3 of 5")

	at(28)
	staff.Window(4, "call-next").OK().Has(M{"notes.0.text": "Full blood count"})
	at(32)
	staff.Window(4, "finish", M{"hold": true, "note": "Sample 17"}).OK()
	shows("PARKED DOCTOR, stop 4 of 5")
	staff.Window(2, "call-next").Refused(409, "QUEUE_EMPTY")

	at(45)
	staff.Act(id, "resume").OK().Has(M{"toWindowNo": "2", "toWindowName": "Room A", "returning": true})
	shows("WAITING DOCTOR, stop 4 of 5")
	staff.Window(3, "call-next").Refused(409, "QUEUE_EMPTY")
	at(47)
	staff.Window(2, "call-next").OK().Has(M{"notes.1.text": "Sample 17"})
	at(52)
	staff.Window(2, "finish").Refused(400, "OUTCOME_REQUIRED")
	staff.Window(2, "finish", M{"outcome": "treated"}).OK()
	shows("WAITING PHARMACY, stop 5 of 5")

	at(56)
	staff.Window(5, "call-next").OK()
	at(58)
	staff.Window(5, "finish").OK()
	phone.Act(id, "rate", M{"stars": 4}).OK()
	shows("FINISHED PHARMACY, stop 5 of 5")

	h.Advance(0)
	for count, want := range map[string][]string{
		"tickets": {"PHARMACY | 1 | 56 | 2"},
		"stages":  {"DOCTOR | 2 | 4 | 7.5", "LAB | 1 | 3 | 4", "PHARMACY | 1 | 4 | 2", "REGISTRATION | 1 | 3 | 2"},
	} {
		var got []string
		for _, row := range b.Get("/reports?branchId=%d&groupBy=service&count=%s", b.ID, count).OK().List("items") {
			if row.Int("finished") > 0 {
				minutes := func(field string) float64 { return float64(row.Int(field)) / 60 }
				got = append(got, fmt.Sprintf("%s | %d | %v | %v", row.Str("serviceType"), row.Int("finished"), minutes("avgWaitSeconds"), minutes("avgServiceSeconds")))
				documentedIn(t, "visits.md", "| `"+count+"` | "+got[len(got)-1]+" |")
				row.Has(M{"ratings": 1, "avgStars": 4})
			}
		}
		same(t, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func TestAPatientWithAnAppointment(t *testing.T) {
	h, b := example(t, "clinic", "08:30")
	kiosk := b.Staffed("kiosk")
	made := customerAt(b, "u1").Send("/bookings", M{"serviceType": "REGISTRATION", "startTime": h.Now().Add(90 * time.Minute), "name": "Maria Garcia"}).OK()
	h.Advance(80 * time.Minute)
	kiosk.Take("REGISTRATION", M{"name": "Ann Lee"}).OK()
	kiosk.Send("/bookings/check-in", M{"code": made.Str("code")}).OK()
	h.Advance(10 * time.Minute)
	same(t, serve(b, 1, 2), "A002 A001")

	// Her lead was for the first stage. For a doctor, she has waited since ten.
	b.LineIs("DOCTOR", "A001 A002")
}

func TestTheGovernmentHall(t *testing.T) {
	h, b := example(t, "government-hall", "16:00")
	phone, kiosk, name := b.By(b.As("")), b.Staffed("kiosk"), M{"name": "王芳"}
	kiosk.Take("PASSPORT", name).Refused(409, "BOOKING_ONLY")
	offered := phone.Get("/slots?branchId=%d&serviceType=PASSPORT&to=2030-03-06", b.ID).OK()
	same(t, clocks(offered), "09:00 09:20 09:40 10:00 10:20 10:40 11:00 11:20 11:40 13:30 13:50 14:10 14:30 14:50 15:10 15:30 15:50 16:10 16:30")
	passport := M{"serviceType": "PASSPORT", "startTime": offered.Str("items.1.startTime")}
	phone.Send("/bookings", passport, name).Refused(400, "CHECKLIST_INCOMPLETE")
	made := phone.Send("/bookings", passport, name, M{"checklist": []string{"id-card", "photo"}}).OK()
	id, holder := made.Int("bookingId"), b.As(made.Str("bookingToken"))

	goTo(h, "06 09:05")
	onBooking(holder, id, "check-in").Refused(403, "ON_SITE_CODE_REQUIRED")
	kiosk.Send("/bookings/check-in", M{"code": made.Str("code")}).OK().Has(M{"ticketNo": "P001", "early": true})
	for range 3 {
		kiosk.Take("ID_CARD", name).OK()
	}
	same(t, serve(b, 4, 1), "A001")
	goTo(h, "06 09:20")
	same(t, serve(b, 4, 2), "P001 A002")
	same(t, serve(b, 5, 1), "P001")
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

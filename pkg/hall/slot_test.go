package hall_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
)

// clocks are the times of day at which a list's slots start.
func clocks(list *halltest.Answer) string {
	var all []string
	for _, slot := range list.OK().List("items") {
		all = append(all, slot.Str("startTime")[11:16])
	}
	return strings.Join(all, " ")
}

func TestSlotsFollowTheHours(t *testing.T) {
	hours := M{
		"open": []M{{"days": []string{"mon", "tue", "wed", "thu"}, "from": "09:00", "to": "14:00"}}, "breaks": []M{{"from": "11:30", "to": "12:15"}},
		"holidays": []string{"2030-03-06..2030-03-07"}, "lastTicketMinutes": 55,
		"dates": []M{{"date": "2030-03-07", "from": "15:00", "to": "17:00"}, {"date": "2030-03-09", "from": "10:30", "to": "11:30"}},
	}
	_, b := openBookable(t, with(bookable(M{"slotMinutes": 60, "daysAhead": 7}), M{"hours": hours}))
	phone := b.By(b.As(""))
	for day, want := range map[string]string{
		"03": "", "04": "10:00 12:15", "05": "09:00 10:00 12:15", "06": "", "07": "15:00 16:00", "08": "", "09": "10:30", "11": "09:00 10:00 12:15", "12": "",
	} {
		if got := clocks(slots(phone, "from=2030-03-"+day)); got != want {
			t.Errorf("March %s has %q, want %q", day, got, want)
		}
	}
	slots(phone, "").OK().Has(M{"items.0.free": 2, "items.0.capacity": nil})
	slots(phone, "all=true").Refused(401, "UNAUTHORIZED")
	slots(phone, "from=2030-03-05&to=2030-03-04").Refused(400, "INVALID_INPUT")
	slotAt(b, "09:00").Has(M{"closed": true})

	b.Describe(with(bookable(M{"slotMinutes": 20, "hours": M{"open": []M{{"from": "13:10", "to": "20:00"}}}}), M{"hours": hours})).OK()
	same(t, clocks(slots(phone, "")), "13:10 13:30")
}

func TestSlotsWhenTheClocksChange(t *testing.T) {
	night := M{"open": []M{{"from": "00:00", "to": "04:00"}}}
	_, b := openBookable(t, with(bookable(M{"slotMinutes": 60, "daysAhead": 365}), M{"timeZone": "Europe/Berlin", "hours": night}))
	same(t, clocks(slots(b, "from=2030-03-31")), "00:00 01:00 03:00")
	same(t, clocks(slots(b, "from=2030-10-27")), "00:00 01:00 02:00 02:00 03:00")
	for range 2 {
		book(b, "", M{"startTime": "2030-10-27T02:00:00+01:00"}).OK()
	}
	same(t, slots(b, "from=2030-10-27").OK().Column("items", "free"), "2 2 2 0 2")
}

func TestALongRangeOfSlotsComesInPagesOfWholeDays(t *testing.T) {
	_, b := openBookable(t, bookable(M{"slotMinutes": 480, "daysAhead": 100, "minNoticeMinutes": 0}))
	const year = "from=2030-03-05&to=2031-03-01"
	first := slots(b, year).OK()
	rest := slots(b, year+"&cursor="+first.Str("cursor")).OK().Has(M{"items.0.day": "2030-05-06", "cursor": nil})
	same(t, len(first.List("items"))+len(rest.List("items")), 300)
	slots(b, "from=2030-03-05&cursor="+first.Str("cursor")).Refused(400, "INVALID_INPUT", "cursor")
}

func TestABlockClosesSlotsAndKeepsTheirBookings(t *testing.T) {
	_, b := openBookable(t, bookable(nil))
	id, manager := booked(b, "11:00"), b.Staffed("manager")
	training := M{"startTime": march("11:15"), "endTime": march("12:00"), "reason": "Training"}
	b.Staffed("clerk").Send("/slots/block", training).Refused(403, "FORBIDDEN")
	manager.Send("/slots/block", training, M{"endTime": march("11:15")}).Refused(400, "INVALID_INPUT", "endTime")
	block := M{"blockId": manager.Send("/slots/block", training).OK().Has(M{"bookings": 1}).Str("blockId")}
	manager.Send("/slots/block", training).OK().Has(block)
	manager.Send("/slots/block", M{"serviceType": "VIP", "startTime": march("12:00"), "endTime": march("13:00")}).OK()

	shown := slots(b.By(b.As("")), "").OK()
	same(t, shown.Column("items", "free")[:9], "2 2 0 0 2")
	same(t, strings.Contains(string(shown.Body), "Training"), false)
	slots(manager, "all=true").OK().Has(M{"blocks.0.reason": "Training", "blocks.1": nil})
	book(b, "11:30").Refused(409, "SLOT_FULL")
	book(b, "11:30", M{"overbook": true}).OK()
	agenda(manager, "misfit=true").OK().Has(M{"items.0.bookingId": id, "items.0.misfit": "blocked", "items.1": nil})

	manager.Send("/slots/unblock", block).OK()
	manager.Send("/slots/unblock", block).Refused(404, "BLOCK_NOT_FOUND")
	book(b, "11:30").OK()
	agenda(manager, "misfit=true").OK().Has(M{"items": []M{}})
}

func TestAChangeOfSettingsStrandsNoBooking(t *testing.T) {
	h, b := openBookable(t, bookable(nil), withChannels)
	in := newInbox(h, b, "app", "notice")
	first, second, holiday := booked(b, "11:00"), booked(b, "11:30"), booked(b, "06 11:00")
	onBooking(b.Caller, holiday, "subscribe", byWebhook).OK()
	in.got("booked")
	misfitsAre := func(want string) {
		t.Helper()
		same(t, agenda(b, "misfit=true").OK().Column("items", "misfit"), want)
	}
	b.Describe(bookable(M{"slotMinutes": 20})).OK().Has(M{"warnings": nil})
	misfitsAre("")

	warned := b.Describe(with(bookable(M{"slotMinutes": 60, "perSlot": 1}), M{"hours": M{"holidays": []string{"2030-03-06"}}})).OK()
	same(t, strings.Contains(warned.At("warnings").String(), "do not fit these settings: 2"), true)
	misfitsAre("overCapacity closed")
	book(b, "11:00").Refused(409, "SLOT_FULL")
	onBooking(b.Caller, holiday, "cancel", M{"reason": "We are closed that day."}).OK()
	in.got("bookingCancelled")[0].Has(M{"data.text": "Riverside: your booking for General on 2030-03-06 at 11:00 is cancelled. We are closed that day."})

	// Even a service that is taken away serves those who had booked it.
	without := M{"services": []M{{"serviceType": "VIP", "prefix": "V"}}, "windows": []M{{"windowId": 1, "serviceTypes": []string{"VIP"}}}}
	b.Describe(without).OK()
	b.Describe(with(without, M{"name": "Riverside East"})).OK()
	misfitsAre("notOffered notOffered")
	onBooking(b.Caller, second, "reschedule", moveTo("12:00")).Refused(409, "NOT_BOOKABLE")
	goTo(h, "11:00")
	onBooking(b.Caller, first, "check-in").OK().Has(M{"ticketNo": "A001"})
	b.Window(1, "call-next").OK().Has(M{"ticketId": first})
}

func TestBookingSettingsAreChecked(t *testing.T) {
	_, b := openBookable(t, nil)
	b.Describe(bookable(M{"slotMinutes": 0})).Refused(400, "INVALID_INPUT", "services[0].booking.slotMinutes")
	b.Describe(bookable(M{"remindBeforeMinutes": []int{60, 0}})).Refused(400, "INVALID_INPUT", "remindBeforeMinutes[1]")
	b.Describe(bookable(nil, M{"transferOnly": true})).Refused(400, "INVALID_INPUT", "transferOnly")
	b.Describe(bookable(M{"hours": M{"open": []M{{"from": "9:00", "to": "9:20"}}}})).OK().Has(M{"warnings.0.field": "services[0].booking"})
	b.Describe(bookable(M{"daysAhead": 0, "minNoticeMinutes": 2880})).OK().Has(M{"warnings.0.field": "services[0].booking.minNoticeMinutes"})
}

func TestABlockListsSomeoneWhoWasOverbookedBeforeIt(t *testing.T) {
	_, b := openBookable(t, bookable(M{"perSlot": 1}))
	booked(b, "11:00")
	booked(b, "11:00", M{"overbook": true})
	b.Send("/slots/block", M{"startTime": march("10:00"), "endTime": march("12:00")}).OK().Has(M{"bookings": 2})
	same(t, agenda(b, "misfit=true").OK().Column("items", "misfit"), "blocked blocked")
}

func TestWhereRoomShrinksTheLastToBookAreTheMisfits(t *testing.T) {
	h, b := openBookable(t, bookable(M{"perSlot": 5}, M{"dailyCap": 20}))
	for i, clock := range []string{"13:00", "12:00", "12:00", "12:00", "12:00", "12:00", "11:00"} {
		booked(b, "05 "+clock, M{"name": fmt.Sprint(i + 1)})
		h.Tick(time.Second)
	}
	misfitsUnder := func(perSlot, dailyCap int) string {
		b.Describe(bookable(M{"perSlot": perSlot}, M{"dailyCap": dailyCap})).OK()
		names := strings.Fields(agenda(b, "misfit=true").OK().Column("items", "name"))
		slices.Sort(names)
		return strings.Join(names, " ")
	}
	same(t, misfitsUnder(2, 20), "4 5 6")
	same(t, misfitsUnder(5, 5), "6 7")
	same(t, misfitsUnder(2, 3), "4 5 6 7")
}

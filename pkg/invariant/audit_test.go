package invariant_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/invariant"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/table/bolt"
)

type items map[table.Key]table.Item

func (all items) audit(verified bool) (found string, mends []table.Write) {
	a := invariant.New(halltest.Opening)
	for _, item := range all {
		a.See(item, verified)
	}
	lines, mends := a.Verdict(false)
	return strings.Join(lines, "\n"), mends
}

func (all items) drop(kind store.Kind) {
	maps.DeleteFunc(all, func(key table.Key, _ table.Item) bool { return store.KindOf(key) == kind })
}

func (all items) edit(kind store.Kind, from, to string) {
	for key, item := range all {
		if store.KindOf(key) == kind {
			item.Data = bytes.Replace(item.Data, []byte(from), []byte(to), 1)
			all[key] = item
		}
	}
}

// working is a hall in which A001 is missed, A002 is being called, and A003 and A004 wait. V001 waits for window 2, and V002 is held.
// Another branch has a booking, and one that was cancelled.
func working(t *testing.T) (all items, branchID int64) {
	h := halltest.Start(t)
	b := h.NewBranch(nil)
	for i := range 4 {
		b.Take("GENERAL", halltest.M{"userId": fmt.Sprint("user-", i)}).OK()
	}
	for _, action := range []string{"call-next", "miss", "call-next"} {
		b.Window(1, action).OK()
	}
	for _, handOff := range []halltest.M{{"toWindowId": 2}, {"hold": true}} {
		b.Take("VIP").OK()
		b.Window(3, "call-next").OK()
		b.Window(3, "transfer", halltest.M{"serviceType": "GENERAL"}, handOff).OK()
	}
	booked := h.NewBranch(halltest.M{
		"services": []halltest.M{{"serviceType": "A", "prefix": "A", "dailyCap": 9, "booking": halltest.M{"slotMinutes": 60, "perSlot": 2}}},
		"windows":  []halltest.M{{"windowId": 1, "serviceTypes": []string{"A"}}},
	})
	slot := halltest.M{"serviceType": "A", "startTime": "2030-03-04T03:00:00Z", "userId": "user-0"}
	booked.Send("/bookings", slot).OK()
	booked.Post("/bookings/cancel", halltest.M{"bookingId": booked.Send("/bookings", slot).OK().Int("bookingId")}).OK()
	h.Server.Settle()
	all = items{}
	if err := h.Table.(*bolt.Table).Each(t.Context(), func(item table.Item) error {
		all[item.Key] = item
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return all, b.ID
}

func TestEachBrokenInvariantIsNamedAndMended(t *testing.T) {
	sound, _ := working(t)
	for want, spoil := range map[string]func(items){
		"lacks its line entry":             func(all items) { all.drop(store.KindEntry) },
		"lacks its hold on a number":       func(all items) { all.drop(store.KindNumber) },
		"lacks its quota slot":             func(all items) { all.drop(store.KindClaim) },
		"lacks its task":                   func(all items) { all.drop(store.KindTask) },
		"lacks its missed or parked entry": func(all items) { all.drop(store.KindAside) },
		"belongs to no live ticket":        func(all items) { all.drop(store.KindTicket) },
		"and its tickets disagree":         func(all items) { all.drop(store.KindWindow) },
		"window 2 of branch":               func(all items) { all.edit(store.KindWindow, `"line":[{"place":"0`, `"line":[{"place":"1`) },
		"is behind number 4":               func(all items) { all.edit(store.KindCounter, `"n":4`, `"n":0`) },
		"and its line entry disagree":      func(all items) { all.edit(store.KindEntry, "A003", "A002") },
		"shows the same number":            func(all items) { all.edit(store.KindTicket, `"number":3`, `"number":2`) },
		"is in no state":                   func(all items) { all.edit(store.KindTicket, `"call":`, `"calm":`) },
		"cannot be decoded":                func(all items) { all.edit(store.KindState, `"seq":`, `"seq":0.`) },
		"lacks its seat of a slot":         func(all items) { all.drop(store.KindSeat) },
		"lacks its item":                   func(all items) { all.drop(store.KindOther) },
		"belongs to no booking":            func(all items) { all.drop(store.KindBooking) },
		"their spare copy is sound":        func(all items) { all.drop(store.KindBranch) },
	} {
		all := maps.Clone(sound)
		spoil(all)
		found, mends := all.audit(false)
		if !strings.Contains(found, want) {
			t.Errorf("want %q, but found:\n%s", want, found)
		}
		for _, w := range mends {
			if all[w.Item.Key] = w.Item; w.Delete {
				delete(all, w.Item.Key)
			}
		}
		if found, mends := all.audit(false); found != "" || len(mends) > 0 {
			t.Errorf("after mending %q, there are %d more writes, and:\n%s", want, len(mends), found)
		}
	}
}

func TestABookingGetsItsTimerBack(t *testing.T) {
	all, _ := working(t)
	var lost table.Item
	for key, item := range all {
		if store.KindOf(key) == store.KindTask && bytes.Contains(item.Data, []byte(`"kind":"booking"`)) {
			lost = item
			delete(all, key)
		}
	}
	_, mends := all.audit(true)
	if !slices.ContainsFunc(mends, func(w table.Write) bool { return w.Item.Key == lost.Key && bytes.Equal(w.Item.Data, lost.Data) }) {
		t.Errorf("%s is not among %d mends", lost.Data, len(mends))
	}
}

func TestNewKindsAndFieldsAreNoDamage(t *testing.T) {
	all, branchID := working(t)
	for _, key := range []table.Key{{PK: store.BranchPK(branchID, "NOVEL#GENERAL"), SK: "7"}, {PK: "NOVEL", SK: "-"}, {PK: store.TicketPK(1), SK: "NOVEL"}} {
		all[key] = table.Item{Key: key, Data: []byte(`["anything"]`)}
	}
	for _, kind := range []store.Kind{store.KindTicket, store.KindEntry, store.KindWindow} {
		all.edit(kind, "{", `{"novel":true,`)
	}
	if found, mends := all.audit(true); found != "" || len(mends) > 0 {
		t.Errorf("%d writes, and:\n%s", len(mends), found)
	}
	if found, _ := all.audit(false); !strings.Contains(found, "a field with a damaged name") {
		t.Errorf("an item without a checksum cannot have a new field, yet found:\n%s", found)
	}
}

func TestTheEntryOfAnAbsentTicketMayBeWhereReleaseOnePutIt(t *testing.T) {
	all, _ := working(t)
	all.edit(store.KindTicket, `"rules":{`, `"rules":{"requireCheckIn":true,`)
	all.edit(store.KindTicket, `"checkedIn":true`, `"checkedIn":false`)
	absent := 0
	for key, item := range all {
		var ticket queue.Ticket
		if store.KindOf(key) == store.KindTicket && json.Unmarshal(item.Data, &ticket) == nil && ticket.InLine() && ticket.Absent() {
			absent++
		}
	}
	if found, mends := all.audit(true); absent != 2 || found != "" || len(mends) > 0 {
		t.Errorf("%d are absent, with %d writes, and:\n%s", absent, len(mends), found)
	}
}

package faults

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/wire"
)

// storeAbsent puts n absent tickets at the front of line A, where release 1 put them.
func (w *world) storeAbsent(n int) {
	for number := int64(1); number <= int64(n); number++ {
		t := &queue.Ticket{
			ID: number, BranchID: w.branchID, Service: "A", Prefix: "Z", Number: number, Status: queue.Waiting, Version: 1,
			Rules: queue.Rules{RequireCheckIn: true}, Place: queue.PlaceAt(1, number, number),
		}
		ticket, _ := json.Marshal(t)
		entry, _ := json.Marshal(t.Entry())
		w.table.apply([]table.Write{
			{Item: table.Item{Key: store.TicketKey(t.ID), Version: 1, Data: ticket}},
			{Item: table.Item{Key: store.MainEntryKey(t), Version: 1, Data: entry}},
		})
	}
}

// readsBehind counts the read units of a call with all its follow-up, a board and a place, behind so many absent.
func readsBehind(t *testing.T, absent int) (units int) {
	calmHall(t, func(w *world, admin *actor, ref wire.BranchRef) {
		ask(admin, (*hall.Hall).PutBranch, w.describe(queue.RuleSettings{RequireCheckIn: new(true)}))
		w.storeAbsent(absent)
		// The dispatcher tidies a long line over several events.
		var last *wire.Ticket
		for range 6 {
			last = ask(admin, (*hall.Hall).Take, wire.Take{BranchRef: ref, ServiceType: "A"})
			w.sleep(10 * time.Second)
		}
		// The sweep reads too, on the minute.
		w.sleep(time.Minute + 5*time.Second - w.elapsed()%time.Minute)
		w.count(func(b *bill) { *b = bill{} })
		called := ask(admin, (*hall.Hall).CallNext, wire.CallNext{AtWindow: wire.AtWindow{BranchRef: ref, WindowID: 1}})
		w.sleep(5 * time.Second)
		line := ask(admin, (*hall.Hall).Board, ref).Services[0]
		last = ask(admin, (*hall.Hall).GetTicket, wire.TicketRef{TicketID: last.TicketID})
		w.count(func(b *bill) { units = b.readUnits })
		if called.TicketNo != "A001" || !slices.Equal(line.Next, []string{"A002", "A003", "A004", "A005", "A006"}) ||
			line.WaitingCount != absent+5 || *last.Ahead != absent+4 || *last.CallableAhead != 4 {
			t.Errorf("called %s, and then the board had %+v and the last in line %+v", called.TicketNo, line, last)
		}
	})
	return units
}

func TestFiveThousandAbsentCostACallAndTheBoardNothing(t *testing.T) {
	few, many := readsBehind(t, 50), readsBehind(t, 5000)
	if t.Logf("%d read units behind 50 absent, and %d behind 5,000", few, many); many > few {
		t.Error("the reads grew with the absent")
	}
}

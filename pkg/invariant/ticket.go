package invariant

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

// required are the kinds that every release has written for a live ticket. Others may be absent from an older ticket.
var required = []store.Kind{store.KindEntry, store.KindNumber, store.KindClaim, store.KindAside, store.KindTask}

func name(t *queue.Ticket) string {
	return fmt.Sprintf("ticket %.20q (id %d, branch %d)", t.No(), t.ID, t.BranchID)
}

func (a *Audit) seeTicket(it item, t *queue.Ticket) {
	switch {
	case store.TicketKey(t.ID) != it.Key, !possible(t), !it.verified && !slices.Contains(uncheckedStatuses, t.Status):
		a.report("ticket %s is in no state that a ticket can be in", it.Describe())
		a.remove(it.Key)
	case t.Live():
		a.live[t.ID] = t
		a.noteIssued(store.Issued{BranchID: t.BranchID, Day: t.Day, Prefix: t.Prefix, Number: t.Number})
		a.keepFromExpiring(store.KindTicket, it)
	}
}

// uncheckedStatuses are all that there were before items had checksums.
var uncheckedStatuses = []queue.Status{
	queue.Waiting, queue.Calling, queue.Serving, queue.Finished, queue.Missed, queue.Parked, queue.Cancelled, queue.Expired,
}

// possible reports whether a ticket has what the state machine relies on in its status.
func possible(t *queue.Ticket) bool {
	switch t.Status {
	case queue.Waiting:
		return store.PlaceIn(table.Key{SK: string(t.Place)}) == t.Place && t.Place.TicketID() == t.ID
	case queue.Calling, queue.Serving:
		return t.Call != nil
	case queue.Parked:
		return t.Call != nil || t.Stage.Hold != nil
	case queue.Missed:
		return t.Call != nil && t.Miss != nil
	}
	return true
}

func (a *Audit) liveTickets() []*queue.Ticket {
	var tickets []*queue.Ticket
	for _, id := range slices.Sorted(maps.Keys(a.live)) {
		tickets = append(tickets, a.live[id])
	}
	return tickets
}

// checkNumbers leaves a number that two live tickets show to the one that holds it.
func (a *Audit) checkNumbers() {
	shown := map[table.Key]*queue.Ticket{}
	for _, t := range a.liveTickets() {
		key := store.NumberKey(t.BranchID, t.No())
		keep, drop := shown[key], t
		if keep == nil {
			shown[key] = t
			continue
		}
		if holder, ok := a.kept[store.KindNumber][key].record.(*store.Ref); ok && holder.TicketID == t.ID {
			keep, drop = t, keep
		}
		a.report("%s shows the same number as ticket %d, and cannot be kept", name(drop), keep.ID)
		shown[key] = keep
		a.remove(store.TicketKey(drop.ID))
		delete(a.live, drop.ID)
	}
}

// checkImplied sees that each live ticket has what follows from its state, and returns all of that.
func (a *Audit) checkImplied() map[table.Key]table.Item {
	implied := map[table.Key]table.Item{}
	for _, t := range a.liveTickets() {
		for _, want := range store.Implied(t, a.nowMs) {
			kind := store.KindOf(want.Key)
			if _, present := a.kept[kind][want.Key]; kind == store.KindEntry && !present {
				if _, older := a.kept[kind][store.MainEntryKey(t)]; older {
					want.Key = store.MainEntryKey(t)
				}
			}
			_, shared := implied[want.Key]
			switch got, present := a.kept[kind][want.Key]; {
			case !slices.Contains(required, kind):
			case shared:
				a.report("%s shares its %s with another", name(t), kind)
				continue
			case !present:
				a.report("%s lacks its %s", name(t), kind)
				a.put(want)
			case !agrees(got.Item, want), kind == store.KindEntry && got.Version != want.Version:
				a.report("%s and its %s disagree", name(t), kind)
				a.put(want)
			}
			implied[want.Key] = want
		}
	}
	return implied
}

// agrees compares the fields that both have, since a ticket's items may be those of an earlier release.
func agrees(got, want table.Item) bool {
	if got.ExpiresAt != 0 && want.ExpiresAt == 0 {
		return false
	}
	if bytes.Equal(got.Data, want.Data) {
		return true
	}
	var has, wants map[string]json.RawMessage
	if json.Unmarshal(got.Data, &has) != nil || json.Unmarshal(want.Data, &wants) != nil {
		return false
	}
	for field, value := range has {
		if wanted, both := wants[field]; both && !bytes.Equal(value, wanted) {
			return false
		}
	}
	return true
}

// checkLeftovers finds the items that stand for a live ticket, and have none behind them.
// A deadline's task is not among them: one that has outlived its deadline deletes itself.
func (a *Audit) checkLeftovers(implied map[table.Key]table.Item) {
	for _, kind := range []store.Kind{store.KindEntry, store.KindNumber, store.KindClaim, store.KindAside} {
		for _, key := range inOrder(a.kept[kind]) {
			if _, ok := implied[key]; ok {
				continue
			}
			shows := ""
			switch record := a.kept[kind][key].record.(type) {
			case *queue.Entry:
				shows = fmt.Sprintf(" of %.20q", record.TicketNo)
			case *store.Aside:
				if !record.Live {
					continue
				}
			case *store.Claim:
				// Which live tickets count toward a quota differs between releases.
				if a.live[record.TicketID] != nil {
					continue
				}
			}
			a.report("%s %s%s belongs to no live ticket", kind, key.Describe(), shows)
			a.remove(key)
		}
	}
}

// mendOtherKinds does for kinds that are not known here what can be done safely once items have been lost:
// it writes those that a ticket implies and lacks, and removes those that keep a place for a ticket which is gone.
func (a *Audit) mendOtherKinds(implied map[table.Key]table.Item) {
	others := a.kept[store.KindOther]
	for key, want := range implied {
		if _, present := others[key]; !present && store.KindOf(key) == store.KindOther && store.BranchOf(key) != 0 {
			a.put(want)
		}
	}
	for key := range others {
		if place := store.PlaceIn(key); place != "" && a.live[place.TicketID()] == nil {
			a.remove(key)
		}
	}
}

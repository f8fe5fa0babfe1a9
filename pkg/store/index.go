package store

import (
	"fmt"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
)

// Ref points at a ticket.
type Ref struct {
	TicketID int64 `json:"ticketId"`
}

// TicketIDs are those that the rows point at.
func TicketIDs(rows []Row[Ref]) []int64 {
	ids := make([]int64, len(rows))
	for i, row := range rows {
		ids[i] = row.Record.TicketID
	}
	return ids
}

// DayRange has a Ref for each ticket taken in a business day, by prefix and number.
func DayRange(branchID int64, day string) table.Range {
	return table.Range{PK: BranchPK(branchID, "DAY#"+day)}
}

// DayKey is one Ref of DayRange.
func DayKey(branchID int64, day, prefix string, number int64) table.Key {
	return table.Key{PK: DayRange(branchID, day).PK, SK: fmt.Sprintf("%s#%07d", prefix, number)}
}

// UserRange has a Ref for each of a user's tickets, newest first.
func UserRange(userID string) table.Range {
	r := Under(UserPK(userID), "TICKET")
	r.Descending = true
	return r
}

// UserTicketKey is a ticket's Ref in UserRange.
func UserTicketKey(t *queue.Ticket) table.Key {
	return table.Key{PK: UserPK(t.UserID), SK: "TICKET#" + Sortable(t.TakeMs) + "#" + Sortable(t.ID)}
}

// index lists a ticket by day, by user and among the rated. A user's Ref lasts exactly as long as its ticket, so that erasing finds them all.
func (tx *Tx) index(was, t *queue.Ticket, keepUntilMs int64) {
	isNew := was == nil
	if t.Rating != nil && !isNew && was.Rating == nil {
		tx.Put(ratingKey(t), Ref{t.ID}, keepUntilMs)
	}
	outlivedRef := !t.Live() && t.StatusMs > t.TakeMs+int64(t.Rules.ExpireAfterSeconds)*1000
	if isNew || outlivedRef {
		tx.Put(DayKey(t.BranchID, t.Day, t.Prefix, t.Number), Ref{t.ID}, keepUntilMs)
	}
	switch {
	case t.UserID == "":
	case isNew, t.Live() && !was.Live():
		tx.Put(UserTicketKey(t), Ref{t.ID}, 0)
	case !t.Live():
		tx.Put(UserTicketKey(t), Ref{t.ID}, keepUntilMs)
	}
}

// Aside is a missed or parked ticket, in the list of those.
type Aside struct {
	Ref
	TicketNo string `json:"ticketNo"`
	Service  string `json:"service"`
	WindowNo string `json:"windowNo"`
	SinceMs  int64  `json:"sinceMs"`
	Live     bool   `json:"live,omitempty"`
}

// AsideRange has an Aside for each MISSED or each PARKED ticket, newest first.
// A missed ticket that is no longer live stays for a day.
func AsideRange(branchID int64, status queue.Status) table.Range {
	return table.Range{PK: BranchPK(branchID, string(status)), Descending: true}
}

// LiveAsides lists a branch's parked tickets, and the missed ones that can come back.
func (tx *Tx) LiveAsides(branchID int64) ([]*Aside, error) {
	var live []*Aside
	for _, status := range []queue.Status{queue.Missed, queue.Parked} {
		rows, _, err := List[Aside](tx, AsideRange(branchID, status))
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			if row.Record.Live {
				live = append(live, row.Record)
			}
		}
	}
	return live, nil
}

func (tx *Tx) asideItem(t *queue.Ticket) table.Item {
	key := table.Key{PK: AsideRange(t.BranchID, t.Status).PK, SK: Sortable(t.StatusMs) + "#" + Sortable(t.ID)}
	var expiresMs int64
	if !t.Live() {
		expiresMs = t.StatusMs + dayMs
	}
	aside := Aside{Ref: Ref{t.ID}, TicketNo: t.No(), Service: t.Service, SinceMs: t.StatusMs, Live: t.Live()}
	if t.Call != nil {
		aside.WindowNo = t.Call.WindowNo
	}
	return tx.item(key, aside, expiresMs)
}

// RatingRange has a Ref for each rated ticket that was taken on some days: the latest day first, and in it the latest rating.
func RatingRange(branchID int64, firstDay, lastDay string) table.Range {
	return table.Range{PK: BranchPK(branchID, "RATINGS"), After: firstDay + "#", Before: lastDay + "$", Descending: true}
}

func ratingKey(t *queue.Ticket) table.Key {
	return table.Key{PK: BranchPK(t.BranchID, "RATINGS"), SK: t.Day + "#" + Sortable(t.Rating.AtMs) + "#" + Sortable(t.ID)}
}

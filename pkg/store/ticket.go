package store

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
)

// The sort keys of a ticket and of its history, in the ticket's partition.
const (
	ticketSK      = "TICKET"
	historyPrefix = "H#"
)

// TicketKey is where a ticket is.
func TicketKey(id int64) table.Key { return table.Key{PK: TicketPK(id), SK: ticketSK} }

// Ticket reads a ticket for a step to change, or nil.
func (tx *Tx) Ticket(id int64) (*queue.Ticket, error) {
	if t := tx.tickets[id]; t != nil {
		return t, nil
	}
	t, err := Get[queue.Ticket](tx, TicketKey(id))
	if t != nil {
		tx.tickets[id] = t
	}
	return t, err
}

// Tickets reads several at once; one that is gone is nil.
func (tx *Tx) Tickets(ids []int64) ([]*queue.Ticket, error) {
	for _, id := range ids {
		tx.Prefetch(TicketKey(id))
	}
	tickets := make([]*queue.Ticket, len(ids))
	for i, id := range ids {
		var err error
		if tickets[i], err = tx.Ticket(id); err != nil {
			return nil, err
		}
	}
	return tickets, nil
}

// AddTicket brings a new ticket into the Tx. It is put if absent.
func (tx *Tx) AddTicket(t *queue.Ticket) {
	tx.assumeAbsent(TicketKey(t.ID))
	tx.tickets[t.ID] = t
}

// AsRead is the ticket before this Tx changed it; nil for a new one.
func (tx *Tx) AsRead(t *queue.Ticket) *queue.Ticket {
	was, err := Get[queue.Ticket](tx, TicketKey(t.ID))
	if err != nil {
		tx.fail(err)
	}
	return was
}

// TicketChange is a ticket that a Tx writes. Was is nil for a new one.
type TicketChange struct{ Was, Now *queue.Ticket }

// Changed are the tickets that Commit writes.
func (tx *Tx) Changed() []TicketChange { return tx.changed }

// Save writes all that a commit's steps did: a history record and a task for each event,
// and each ticket and window once, as the last step left it. Call it once for a commit.
func (tx *Tx) Save(steps ...*queue.Step) {
	saved := map[int64]bool{}
	for _, step := range steps {
		for i := range step.Events {
			e := &step.Events[i]
			if t := tx.tickets[e.TicketID]; t != nil {
				if !saved[t.ID] {
					saved[t.ID] = true
					tx.SaveTicket(step.Branch, t)
				}
				e.Complete(step.Branch, t)
				// Counted from the step, a record never outlasts its ticket, through which erasing finds it.
				expiresMs := e.AtMs + step.Branch.RetentionMs()
				if !t.Live() {
					expiresMs = min(expiresMs, tx.keepUntilMs(step.Branch, t))
				}
				tx.Put(table.Key{PK: TicketPK(t.ID), SK: fmt.Sprintf("%s%08d", historyPrefix, e.Version)}, e, expiresMs)
			}
			// Erasing cannot reach a task or its message, and no worker needs a customer's name.
			announced := *e
			announced.Changes = nil
			tx.AddTask(Task{Kind: TaskEvent, BranchID: step.Branch.ID, DueMs: step.NowMs}, announced)
		}
	}
	tx.saveWindows()
}

// keepUntilMs is when records written now about a ticket may go. Rewriting one that has ended does not put that off.
func (tx *Tx) keepUntilMs(b *queue.Branch, t *queue.Ticket) int64 {
	if !t.Live() {
		return t.StatusMs + b.RetentionMs()
	}
	return max(tx.nowMs, t.DeadlineMs) + b.RetentionMs()
}

// SaveTicket writes a ticket, and adds or removes each item that follows from its state.
// Save calls it; call it directly only for a change that is no step, after raising Version.
func (tx *Tx) SaveTicket(b *queue.Branch, t *queue.Ticket) {
	was := tx.AsRead(t)
	keepUntilMs, expiresMs := tx.keepUntilMs(b, t), int64(0)
	if !t.Live() {
		expiresMs = keepUntilMs
	}
	tx.Replace(TicketKey(t.ID), t, expiresMs)
	tx.changed = append(tx.changed, TicketChange{Was: was, Now: t})
	tx.index(was, t, keepUntilMs)

	var before []table.Write
	if was != nil {
		before = tx.follows(was)
		if was.Status == queue.Waiting && was.Absent() {
			// Release 1 may have written its entry.
			tx.Delete(MainEntryKey(was))
		}
	}
	for _, w := range before {
		tx.Delete(w.Item.Key)
	}
	for _, w := range tx.follows(t) {
		i := slices.IndexFunc(before, func(o table.Write) bool { return o.Item.Key == w.Item.Key })
		if i >= 0 && before[i].Item.Version == w.Item.Version && bytes.Equal(before[i].Item.Data, w.Item.Data) {
			tx.writes = slices.DeleteFunc(tx.writes, func(o table.Write) bool { return o.Item.Key == w.Item.Key })
		} else {
			tx.write(w)
		}
	}
	if t.DeadlineMs != 0 && (was == nil || was.DeadlineMs != t.DeadlineMs) {
		tx.tasks = append(tx.tasks, deadlineTask(t))
	}
	if t.WaitsFor() != 0 && (was == nil || was.WaitsFor() == 0) {
		tx.AddFallBack(t.BranchID, tx.nowMs+queue.IdleWindowMs, FallBack{TicketID: t.ID})
	}
}

// EntryKey is where a waiting ticket's entry belongs; see Line.
func EntryKey(t *queue.Ticket) table.Key {
	if t.Absent() {
		return table.Key{PK: awayPK(t.BranchID, t.Service), SK: string(t.Place)}
	}
	return MainEntryKey(t)
}

// MainEntryKey is where release 1 puts a waiting ticket's entry, absent or not.
func MainEntryKey(t *queue.Ticket) table.Key {
	return table.Key{PK: linePK(t.BranchID, t.Service), SK: string(t.Place)}
}

// follows lists the items that exist because of the state a ticket is in.
func (tx *Tx) follows(t *queue.Ticket) []table.Write {
	var writes []table.Write
	if t.InLine() {
		entry := tx.item(EntryKey(t), t.Entry(), 0)
		entry.Version = t.Version
		writes = append(writes, table.Write{Item: entry})
	}
	if t.IsEarly() {
		early := tx.item(table.Key{PK: earlyPK(t.BranchID, t.Service), SK: string(t.DuePlace())}, t.Entry(), 0)
		early.Version = t.Version
		writes = append(writes, table.Write{Item: early})
	}
	if t.Live() {
		writes = append(writes, table.Write{Item: tx.item(NumberKey(t.BranchID, t.No()), Ref{t.ID}, 0), If: table.IfAbsent})
		if t.Claim != nil {
			writes = append(writes, table.Write{Item: tx.item(claimKey(t), claimOf(t), 0), If: table.IfAbsent})
		}
	}
	if t.Status == queue.Missed || t.Status == queue.Parked {
		writes = append(writes, table.Write{Item: tx.asideItem(t)})
	}
	if t.DeadlineMs != 0 {
		task := deadlineTask(t)
		writes = append(writes, table.Write{Item: tx.item(task.Key(), task, 0)})
	}
	return writes
}

// History lists a ticket's records, oldest first.
func (tx *Tx) History(ticketID int64, from string, limit int) ([]Row[queue.Event], string, error) {
	return List[queue.Event](tx, Page(Under(TicketPK(ticketID), "H"), from, limit))
}

package store

import (
	"crypto/rand"

	"github.com/usher/usher/pkg/table"
)

// turnKeepMs outlasts any request.
const turnKeepMs = 15_000

// Turn is a call's place among those that wait to call from one line. Its zero value is no place.
type Turn struct{ key table.Key }

func (tx *Tx) turns(branchID int64, serviceType string) table.Range {
	return table.Range{PK: BranchPK(branchID, "TURNS#"+serviceType), After: Sortable(tx.nowMs - turnKeepMs)}
}

// StartAnyTurn begins to find whether calls are waiting their turn at a line; call the result for the answer.
func (tx *Tx) StartAnyTurn(branchID int64, serviceType string) func() (bool, error) {
	await := tx.startQuery(Page(tx.turns(branchID, serviceType), "", 1))
	return func() (bool, error) {
		items, _, err := await()
		return len(items) > 0, err
	}
}

// TakeTurn stores a turn, at once and outside the commit, behind those of the calls that began before sinceMs.
func (tx *Tx) TakeTurn(branchID int64, serviceType string, sinceMs int64) (Turn, error) {
	turn := Turn{table.Key{PK: tx.turns(branchID, serviceType).PK, SK: Sortable(sinceMs) + "#" + rand.Text()[:8]}}
	return turn, tx.store.table.Commit(tx.ctx, []table.Write{{Item: tx.item(turn.key, struct{}{}, sinceMs+turnKeepMs)}})
}

// TurnsAhead reads afresh how many turns come before one, and which is the first.
func (tx *Tx) TurnsAhead(own Turn) (ahead int, first Turn, err error) {
	items, _, err := tx.startQuery(table.Range{PK: own.key.PK, After: Sortable(tx.nowMs - turnKeepMs), Before: own.key.SK})()
	if len(items) > 0 {
		first = Turn{items[0].Key}
	}
	return len(items), first, err
}

// EndTurn removes a turn in the commit.
func (tx *Tx) EndTurn(turn Turn) { tx.Delete(turn.key) }

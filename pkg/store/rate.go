package store

import (
	"crypto/rand"
	"errors"
	"strconv"

	"github.com/usher/usher/pkg/table"
)

const (
	minuteMs = 60_000
	// rateKeepMs allows for clocks that differ.
	rateKeepMs = 5 * minuteMs
)

// Rate is the uses of one subject in one clock minute.
type Rate struct {
	pk      string
	startMs int64
}

// Rate names this minute's uses of a subject.
func (tx *Tx) Rate(subject string) Rate {
	minute := tx.nowMs / minuteMs
	return Rate{pk: "RATE#" + Hash(subject + "\x00" + strconv.FormatInt(minute, 10))[:32], startMs: minute * minuteMs}
}

func (r Rate) draw(sk string, limit int) table.Draw {
	return table.Draw{Key: table.Key{PK: r.pk, SK: sk}, NowMs: r.startMs, Cap: int64(limit), ExpiresAt: (r.startMs + rateKeepMs) / 1000}
}

// StartRate counts one use of a subject, at once and outside the commit. Call the result for this minute's count.
func (tx *Tx) StartRate(subject string) func() (int, error) {
	var drawn table.Drawn
	var err error
	done := make(chan struct{})
	tx.start(done, func() { drawn, err = tx.store.table.Draw(tx.ctx, tx.Rate(subject).draw(only, 0)) })
	return func() (int, error) {
		<-done
		return int(drawn.Number), err
	}
}

// Failures counts this minute's failures of a subject.
func (tx *Tx) Failures(r Rate) (int, error) { return tx.Count(Under(r.pk, "FAILED")) }

// NoteFailure adds one, at once and outside the commit.
func (tx *Tx) NoteFailure(r Rate) error {
	failure := tx.item(table.Key{PK: r.pk, SK: "FAILED#" + rand.Text()}, struct{}{}, r.startMs+rateKeepMs)
	return tx.store.table.Commit(tx.ctx, []table.Write{{Item: failure}})
}

const returnedPrefix = "RETURNED#"

// ReturnUse records that the minute's nth use should not have been counted.
func (tx *Tx) ReturnUse(r Rate, n int) {
	tx.Put(table.Key{PK: r.pk, SK: returnedPrefix + Sortable(int64(n))}, struct{}{}, r.startMs+rateKeepMs)
}

// TakeReturnedUse gives out, at once, one of the first limit uses that was returned, and reports whether any was left.
func (tx *Tx) TakeReturnedUse(r Rate, limit int) (bool, error) {
	returned, err := tx.Count(table.Range{PK: r.pk, After: returnedPrefix, Before: returnedPrefix + Sortable(int64(limit)+1)})
	if returned == 0 || err != nil {
		return false, err
	}
	_, err = tx.store.table.Draw(tx.ctx, r.draw("REUSED", returned))
	if errors.Is(err, table.ErrCapped) {
		return false, nil
	}
	return err == nil, err
}

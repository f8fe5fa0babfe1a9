package bolt

import (
	"context"

	"github.com/usher/usher/pkg/table"
)

// purgeBatch bounds the drops in one transaction, so that other writers get their turn.
const purgeBatch = 500

// Purge drops the items and counters whose expiry is at or before nowUnix, and says how many.
// It reads only what is due, and writes nothing when nothing is.
func (t *Table) Purge(ctx context.Context, nowUnix int64) (int, error) {
	for dropped := 0; ; {
		var due []table.Key
		err := t.submit(ctx, func(b buckets) (outcome, error) {
			var err error
			if due, err = dueKeys(b, nowUnix); err != nil {
				return outcome{}, err
			}
			for _, key := range due {
				if err := b.remove(key); err != nil {
					return outcome{}, err
				}
			}
			return outcome{wrote: len(due) > 0}, nil
		})
		if err != nil {
			return dropped, err
		}
		dropped += len(due)
		if len(due) < purgeBatch {
			return dropped, nil
		}
	}
}

// dueKeys asks each item too, so that a damaged index drops nothing before its time.
func dueKeys(b buckets, nowUnix int64) ([]table.Key, error) {
	var due []table.Key
	cursor := b.expiry.Cursor()
	for raw, _ := cursor.First(); raw != nil && len(due) < purgeBatch; raw, _ = cursor.Next() {
		expiresAt, key := parseExpiryKey(raw)
		if expiresAt > nowUnix {
			break
		}
		item, found, err := b.get(key)
		if err != nil {
			return nil, err
		}
		if !found || item.ExpiresAt != expiresAt {
			return nil, damagedAt(itemKey(key))
		}
		due = append(due, key)
	}
	return due, nil
}

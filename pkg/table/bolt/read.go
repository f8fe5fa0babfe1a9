package bolt

import (
	"bytes"
	"cmp"
	"context"

	"go.etcd.io/bbolt"

	"github.com/usher/usher/pkg/table"
)

// Get reads one item.
func (t *Table) Get(ctx context.Context, key table.Key) (item table.Item, err error) {
	if err := key.Check(); err != nil {
		return item, err
	}
	err = t.read(ctx, func(items *bbolt.Bucket) error {
		raw := itemKey(key)
		value, err := lookUp(items, raw)
		if value == nil {
			return cmp.Or(err, table.ErrNotFound)
		}
		found, err := decode(raw, value)
		item = found.copied()
		return err
	})
	return item, err
}

// read may call run twice.
func (t *Table) read(ctx context.Context, run func(items *bbolt.Bucket) error) error {
	return t.pastDamage(ctx, func() error {
		return t.view(ctx, func(tx *bbolt.Tx) error { return run(tx.Bucket(itemsBucket)) })
	})
}

// lookUp gives nil for a key that is absent.
func lookUp(items *bbolt.Bucket, key []byte) ([]byte, error) {
	cursor := items.Cursor()
	found, value := cursor.Seek(key)
	if bytes.Equal(found, key) && value != nil {
		return value, nil
	}
	return nil, checkLanding(cursor, key, found, value)
}

// checkLanding verifies the two keys between which a search has ended, and moves the cursor back by one.
// A damaged key hides its own item and can mislead the search for others, but such a search always ends beside it.
func checkLanding(cursor *bbolt.Cursor, sought, key, value []byte) error {
	back := cursor.Prev
	if key == nil {
		back = cursor.Last
	}
	before, beforeValue := back()
	if key != nil && bytes.Compare(key, sought) < 0 || bytes.Compare(before, sought) >= 0 {
		return damagedAt(sought)
	}
	return cmp.Or(checkKey(key, value), checkKey(before, beforeValue))
}

// checkKey verifies a key that is only passed, as far as that is cheap.
func checkKey(key, value []byte) error {
	unchecked := len(value) == numberBytes || len(value) > 0 && (value[0] == plainMark || value[0] == newerMark)
	if key == nil || unchecked || matchesChecksum(key, value) {
		return nil
	}
	return damagedAt(key)
}

// Query reads a range from one snapshot.
func (t *Table) Query(ctx context.Context, r table.Range) ([]table.Item, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	var found []table.Item
	err := t.read(ctx, func(items *bbolt.Bucket) error {
		found = nil
		w := walkOver(items, r)
		for ; w.within() && (r.Limit == 0 || len(found) < r.Limit); w.step() {
			item, err := decode(w.key, w.value)
			if err != nil {
				return err
			}
			found = append(found, item.copied())
		}
		return w.checkEnds(items)
	})
	if err != nil {
		return nil, err
	}
	return found, nil
}

// Count takes one look-up for a whole partition. For a range open at one end it walks
// only as far as the shorter of the range and the rest of the partition.
func (t *Table) Count(ctx context.Context, r table.Range) (n int, err error) {
	r.Limit, r.Descending = 0, false
	if err := r.Check(); err != nil {
		return 0, err
	}
	err = t.read(ctx, func(items *bbolt.Bucket) error {
		key := countKey(r.PK)
		value, err := lookUp(items, key)
		if err != nil {
			return err
		}
		total, err := decodeCount(key, value)
		n = count(items, r, int(total))
		return err
	})
	return n, err
}

func count(items *bbolt.Bucket, r table.Range, total int) int {
	if r.After != "" && r.Before != "" {
		n := 0
		for w := walkOver(items, r); w.within(); w.step() {
			n++
		}
		return n
	}
	bound := r.After + r.Before
	if bound == "" {
		return total
	}
	if items.Get(itemKey(table.Key{PK: r.PK, SK: bound})) != nil {
		total-- // the bound itself is on neither side
	}
	inside := walkOver(items, r)
	outside := walkOver(items, table.Range{PK: r.PK, After: r.Before, Before: r.After})
	for n := 0; ; n++ {
		if !inside.within() {
			return n
		}
		if !outside.within() {
			return total - n
		}
		inside.step()
		outside.step()
	}
}

// walk is a cursor over the keys strictly between low and high.
type walk struct {
	low, high []byte
	// start is the one of those that the walk began from.
	start      []byte
	key, value []byte
	next       func() (key, value []byte)
}

func walkOver(items *bbolt.Bucket, r table.Range) *walk {
	w := &walk{low: itemKey(table.Key{PK: r.PK, SK: r.After}), high: []byte(r.PK + "\x01")}
	if r.Before != "" {
		w.high = itemKey(table.Key{PK: r.PK, SK: r.Before})
	}
	cursor := items.Cursor()
	if r.Descending {
		w.start, w.next = w.high, cursor.Prev
		if key, _ := cursor.Seek(w.high); key == nil {
			w.key, w.value = cursor.Last()
		} else {
			w.step()
		}
		return w
	}
	w.start, w.next = w.low, cursor.Next
	if w.key, w.value = cursor.Seek(w.low); bytes.Equal(w.key, w.low) {
		w.step()
	}
	return w
}

// checkEnds verifies that no damaged key made the walk start late or stop early.
func (w *walk) checkEnds(items *bbolt.Bucket) error {
	cursor := items.Cursor()
	key, value := cursor.Seek(w.start)
	return cmp.Or(checkLanding(cursor, w.start, key, value), checkKey(w.key, w.value))
}

func (w *walk) step() { w.key, w.value = w.next() }

func (w *walk) within() bool {
	return bytes.Compare(w.key, w.low) > 0 && bytes.Compare(w.key, w.high) < 0
}

package bolt

import (
	"context"
	"errors"
	"os"
	"slices"

	"go.etcd.io/bbolt"

	"github.com/usher/usher/pkg/table"
)

// salvageBatch is how many items share a transaction.
const salvageBatch = 1000

// Salvage copies all that can be read of a stopped folder's file to a new table in the folder to, with a record
// of the damage. It does not sync the copy, and leaves it to Open's audit to make the items agree.
//
// Where a page that led to other pages is lost, those are looked for among the free ones. An item found there may
// have been deleted since, so it is copied only if mayReturn allows it.
func Salvage(ctx context.Context, from, to string, mayReturn func(table.Key) bool) (report Report, err error) {
	target, err := Open(to, Options{NoSync: true})
	if err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	copied := copier{db: target.db}
	s := &survey{ctx: ctx, show: copied.add}
	err = withStoppedFile(from, func(file *os.File) error {
		if err := s.runStopped(file); err != nil {
			return err
		}
		return s.scavenge(mayReturn)
	})
	if err = errors.Join(err, copied.flush()); err != nil {
		return report, err
	}
	s.Items = copied.items
	return s.Report, target.db.Update(func(tx *bbolt.Tx) error { return record(tx, s.Damage(), s.bad) })
}

// scavenge shows the items of the leaves that nothing leads to, if their keys fall in a gap.
func (s *survey) scavenge(mayReturn func(table.Key) bool) error {
	shown := false
	for id := uint64(0); id < s.pages && len(s.itemGaps) > 0; id++ {
		p, _, ok := s.read(id)
		if !ok || !p.leaf || s.reached[id] {
			continue
		}
		for _, e := range p.elements {
			item, err := decode(e.key, e.value)
			if err != nil || !mayReturn(item.Key) || !slices.ContainsFunc(s.itemGaps, func(g gap) bool { return g.holds(e.key) }) {
				continue
			}
			if err := errors.Join(s.ctx.Err(), s.show(item.Item)); err != nil {
				return err
			}
			shown = true
		}
	}
	if shown {
		s.found("some items were taken from loose pages, and may be older than they were, or deleted since: erase again any customer who was erased")
	}
	return nil
}

// copier puts items in batches. Of two copies of an item it keeps the higher version.
type copier struct {
	db    *bbolt.DB
	batch []table.Item
	items int
}

func (c *copier) add(item table.Item) error {
	if c.batch = append(c.batch, item); len(c.batch) < salvageBatch {
		return nil
	}
	return c.flush()
}

func (c *copier) flush() error {
	batch := c.batch
	c.batch = nil
	return c.db.Update(func(tx *bbolt.Tx) error {
		b := bucketsOf(tx)
		for _, item := range batch {
			other, found, err := b.get(item.Key)
			if err == nil && (!found || other.Version <= item.Version) {
				err = b.put(item)
			}
			if err != nil {
				return err
			}
			if !found {
				c.items++
			}
		}
		return nil
	})
}

package bolt

import (
	"context"
	"fmt"

	"go.etcd.io/bbolt"

	"github.com/usher/usher/pkg/table"
)

// Each shows every item and counter of one snapshot, in order, while reads and writes carry on.
// Committing them to an empty table makes a copy. It verifies all that it reads: if anything is damaged,
// it shows the rest and then answers ErrDamaged, with ErrPartial if what it showed was in order.
func (t *Table) Each(ctx context.Context, show func(table.Item) error) error {
	s := &survey{ctx: ctx, show: func(item table.Item) error {
		if err := t.ready(ctx); err != nil {
			return err
		}
		return show(item)
	}}
	if err := t.view(ctx, func(tx *bbolt.Tx) error { return t.surveyIn(tx, s) }); err != nil {
		return err
	}
	t.note(s.Found...)
	if s.Tangled || len(s.Found) == 0 {
		return s.err()
	}
	return fmt.Errorf("%w; %w", s.err(), ErrPartial)
}

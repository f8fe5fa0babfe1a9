package bolt

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"go.etcd.io/bbolt"

	"github.com/usher/usher/pkg/table"
)

// errWrecked is a file whose headers were cut off or overwritten while it was open.
var errWrecked = fmt.Errorf("%w: the head of %s was cut off or overwritten while it was open", table.ErrDamaged, FileName)

// guarded turns bbolt's panic over a bad page, or a fault in its memory map, into ErrDamaged.
func guarded(run func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: a page cannot be read: %.120s", table.ErrDamaged, fmt.Sprint(cause))
		}
	}()
	return run()
}

// gate lets transactions begin. If bbolt panics while it begins one it keeps its locks, and all who came after
// would wait for ever. So they queue here instead, where they can be turned away.
type gate struct {
	reading, writing sync.Mutex
	wrecked          atomic.Bool
	// latest is the highest transaction seen. bbolt falls back to an earlier one, in silence, if its header is damaged.
	latest atomic.Int64
}

func (g *gate) begin(db *bbolt.DB, writable bool) (tx *bbolt.Tx, err error) {
	if !writable {
		g.reading.Lock()
		defer g.reading.Unlock()
	}
	if g.wrecked.Load() {
		return nil, errWrecked
	}
	latest := g.latest.Load()
	panicked := guarded(func() error {
		tx, err = db.Begin(writable)
		return nil
	})
	switch {
	case panicked != nil:
	case err != nil:
		return nil, err
	case writable && int64(tx.ID()) > latest:
		return tx, nil
	case !writable && int64(tx.ID()) >= latest:
		g.latest.Store(int64(tx.ID()))
		return tx, nil
	default:
		_ = tx.Rollback()
	}
	g.wrecked.Store(true)
	return nil, errWrecked
}

// inTransaction rolls back whatever run has not committed.
func (t *Table) inTransaction(writable bool, run func(*bbolt.Tx) error) error {
	if writable {
		t.gate.writing.Lock()
		defer t.gate.writing.Unlock()
	}
	tx, err := t.gate.begin(t.db, writable)
	if err != nil {
		return err
	}
	defer func() {
		if !t.gate.wrecked.Load() {
			_ = tx.Rollback()
		}
	}()
	return guarded(func() error { return run(tx) })
}

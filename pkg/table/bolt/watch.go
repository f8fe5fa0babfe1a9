package bolt

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"go.etcd.io/bbolt"

	"github.com/usher/usher/pkg/table"
)

// mendPause keeps requests from each reading the whole file for damage that the last try could not mend.
const mendPause = time.Minute

// watch is what an open table knows of its own damage.
type watch struct {
	mu    sync.Mutex
	known map[string]bool
	// mending is closed when the mending under way ends; nil if there is none.
	mending chan struct{}
	failed  time.Time
	tangled chan struct{}
}

var _ table.Watched = (*Table)(nil)

// Damage implements table.Watched.
func (t *Table) Damage() []string {
	t.watch.mu.Lock()
	defer t.watch.mu.Unlock()
	return slices.Sorted(maps.Keys(t.watch.known))
}

// Tangled yields when the table finds that it must be closed, and copied by Salvage.
func (t *Table) Tangled() <-chan struct{} { return t.watch.tangled }

// note logs each piece of damage once.
func (t *Table) note(descriptions ...string) {
	t.watch.mu.Lock()
	defer t.watch.mu.Unlock()
	for _, description := range descriptions {
		if !t.watch.known[description] && len(t.watch.known) < maxRecorded {
			t.watch.known[description] = true
			t.opts.Log.Error("the data is damaged; stop the hall and run usher check", "damage", description)
		}
	}
}

// Check reads the whole table while it is in use, and mends what it can. What it finds is in Damage, and is no error.
func (t *Table) Check(ctx context.Context) error {
	s := t.opts.survey(ctx)
	err := t.view(ctx, func(tx *bbolt.Tx) error { return t.surveyIn(tx, s) })
	switch {
	case errors.Is(err, table.ErrDamaged):
		t.note(err.Error())
	case err != nil:
		return err
	case s.needsWrites() || s.Lost || s.Tangled:
		t.note(s.Found...)
		t.awaitMend(ctx)
	}
	return ctx.Err()
}

func (t *Table) surveyIn(tx *bbolt.Tx, s *survey) error {
	return s.run(t.file, snapshot{
		pageBytes: t.pageBytes, pages: uint64(tx.Size()) / t.pageBytes, root: uint64(tx.Cursor().Bucket().Root()), transaction: uint64(tx.ID()),
	})
}

// pastDamage tries once more if a try runs into damage, after that has been mended. So a caller sees
// ErrDamaged only for what cannot be.
func (t *Table) pastDamage(ctx context.Context, try func() error) error {
	err := try()
	if !errors.Is(err, table.ErrDamaged) {
		return err
	}
	t.awaitMend(ctx)
	if len(t.Damage()) == 0 {
		// The mending is not done yet, or saw nothing: the fault may come and go.
		t.note(err.Error())
	}
	return try()
}

// awaitMend starts a mending, or joins the one under way.
func (t *Table) awaitMend(ctx context.Context) {
	w := &t.watch
	w.mu.Lock()
	if w.mending == nil && time.Since(w.failed) > mendPause {
		w.mending = make(chan struct{})
		go func() {
			err := t.mend()
			w.mu.Lock()
			defer w.mu.Unlock()
			if err != nil {
				w.failed = time.Now()
			}
			close(w.mending)
			w.mending = nil
		}()
	}
	done := w.mending
	w.mu.Unlock()
	if done != nil {
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
}

// mend holds the lock on writing from its survey to its commit, so that no change can fall between them.
func (t *Table) mend() error {
	s := t.opts.survey(context.Background())
	err := t.inTransaction(true, func(tx *bbolt.Tx) error {
		if err := t.surveyIn(tx, s); err != nil {
			return err
		}
		t.note(s.Found...)
		if s.Lost || s.Tangled {
			return s.err()
		}
		return s.mendAndCommit(tx)
	})
	switch {
	case s.Tangled && !s.Lost:
		select {
		case t.watch.tangled <- struct{}{}:
		default:
		}
	case errors.Is(err, table.ErrDamaged) && len(s.Found) == 0:
		t.note(err.Error())
	case err != nil && !errors.Is(err, table.ErrDamaged):
		t.opts.Log.Warn("the data could not be mended", "error", err)
	}
	return err
}

// Forget drops the record of damage, once an operator has seen it.
func (t *Table) Forget() error {
	t.watch.mu.Lock()
	clear(t.watch.known)
	t.watch.mu.Unlock()
	return t.db.Update(func(tx *bbolt.Tx) error {
		if tx.Bucket(damageBucket) == nil {
			return nil
		}
		return tx.DeleteBucket(damageBucket)
	})
}

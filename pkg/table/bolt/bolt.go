// Package bolt keeps the table in one bbolt file, for Usher on one machine.
package bolt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"

	"go.etcd.io/bbolt"

	"github.com/usher/usher/pkg/table"
)

// FileName is the table's file within its folder.
const FileName = "usher.db"

var (
	// ErrInUse is Open's answer while another process has the folder open.
	ErrInUse = errors.New("another Usher process is using it; stop that one, or choose another folder")
	// ErrTangled comes with ErrDamaged from Open, for a file that has lost single items at most, but needs Salvage.
	ErrTangled = errors.New("its items must be copied to a new file")
	// ErrPartial comes with ErrDamaged from Each.
	ErrPartial = errors.New("the rest was read")
	// ErrClosed is the answer to any call after Close.
	ErrClosed = errors.New("table: closed")
)

// Options tune Open.
type Options struct {
	// NoSync skips fsync. It is for tests: a power cut can then damage the file.
	NoSync bool
	// Audit, if set, starts the audit that goes with each check of the whole table.
	Audit func() table.Audit
	// Log is told of each piece of damage once. It defaults to slog's.
	Log *slog.Logger
}

func (o Options) survey(ctx context.Context) *survey {
	s := &survey{ctx: ctx}
	if o.Audit != nil {
		s.audit = o.Audit()
	}
	return s
}

// Table is a table.Table in a folder. One goroutine does all its writing.
type Table struct {
	db *bbolt.DB
	// file is the same file, for surveys.
	file      *os.File
	pageBytes uint64
	opts      Options
	gate      gate
	watch     watch
	counters  counters
	jobs      chan *job
	closing   chan struct{}
	stopped   chan struct{}
	close     func() error
}

var _ table.Table = (*Table)(nil)

// Open opens the table in dir, making the folder and the file if they are missing.
// It checks the whole file first. It mends damage to single items, and answers ErrDamaged for worse.
func Open(dir string, opts Options) (*Table, error) {
	opts.Log = cmp.Or(opts.Log, slog.Default())
	s := opts.survey(context.Background())
	db, file, err := openFile(dir, opts, s)
	if err != nil {
		return nil, fmt.Errorf("open the data folder %s: %w", dir, err)
	}
	t := &Table{
		db:        db,
		file:      file,
		pageBytes: uint64(db.Info().PageSize),
		opts:      opts,
		watch:     watch{known: map[string]bool{}, tangled: make(chan struct{}, 1)},
		counters:  counters{unsaved: map[table.Key]counter{}},
		jobs:      make(chan *job),
		closing:   make(chan struct{}),
		stopped:   make(chan struct{}),
	}
	t.close = sync.OnceValue(t.shutDown)
	t.note(s.Damage()...)
	if s.needsWrites() {
		// A full disk must not keep the hall from being read. Whatever then runs into the damage tries again.
		if err := t.inTransaction(true, s.mendAndCommit); err != nil {
			opts.Log.Warn("the data could not be mended", "error", err)
		}
	}
	go t.writeGroups()
	return t, nil
}

// Close finishes the writes under way and frees the folder. It may be called again.
func (t *Table) Close() error { return t.close() }

func (t *Table) shutDown() error {
	close(t.closing)
	<-t.stopped
	err := t.write([]*job{newJob(t.counters.save)})
	if !t.gate.wrecked.Load() {
		// Otherwise bbolt would wait for locks that it never gave up.
		err = errors.Join(err, t.db.Close())
	}
	return errors.Join(err, t.file.Close())
}

func (t *Table) view(ctx context.Context, read func(*bbolt.Tx) error) error {
	if err := t.ready(ctx); err != nil {
		return err
	}
	return t.inTransaction(false, read)
}

func (t *Table) ready(ctx context.Context) error {
	select {
	case <-t.closing:
		return ErrClosed
	default:
		return ctx.Err()
	}
}

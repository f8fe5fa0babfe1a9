package bolt

import (
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	// lockWait lets a restart outwait the exit of the process before it.
	lockWait    = 500 * time.Millisecond
	growBytes   = 1 << 20
	draftPrefix = FileName + ".new-"
)

// openFile gives bbolt only a file that the survey has found it can use.
func openFile(dir string, opts Options, s *survey) (*bbolt.DB, *os.File, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, nil, err
	}
	path := filepath.Join(dir, FileName)
	if _, err := os.Lstat(path); errors.Is(err, os.ErrNotExist) {
		if err := create(path, opts); err != nil {
			return nil, nil, err
		}
	}
	switch err := withStoppedFile(dir, s.runStopped); {
	case err != nil:
		return nil, nil, err
	case s.Lost:
		return nil, nil, s.err()
	case s.Tangled:
		return nil, nil, fmt.Errorf("%w; %w", s.err(), ErrTangled)
	}
	db, err := openToWrite(path, opts)
	if err != nil {
		return nil, nil, err
	}
	clearDrafts(dir)
	err = db.View(func(tx *bbolt.Tx) error {
		if uint64(tx.ID()) != s.transaction {
			return ErrInUse // Another process has written since the survey.
		}
		return nil
	})
	if err == nil && s.fresh {
		err = db.Update(createBuckets)
	}
	var file *os.File
	if err == nil {
		file, err = os.Open(path)
	}
	if err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	return db, file, nil
}

func openToWrite(path string, opts Options) (db *bbolt.DB, err error) {
	err = guarded(func() (err error) {
		db, err = bbolt.Open(path, 0o600, &bbolt.Options{
			Timeout:         lockWait,
			NoSync:          opts.NoSync,
			NoGrowSync:      opts.NoSync,
			InitialMmapSize: initialMapBytes(),
			// Otherwise every commit after a large purge would rewrite a long list of free pages.
			NoFreelistSync: true,
			FreelistType:   bbolt.FreelistMapType,
		})
		return err
	})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrInUse
	}
	if err == nil {
		db.AllocSize = growBytes
	}
	return db, err
}

// create gives a new file its name only once it is whole. So a crash leaves no file that is empty or cut short,
// and one that is can only be damaged.
func create(path string, opts Options) error {
	draft := filepath.Join(filepath.Dir(path), draftPrefix+rand.Text())
	defer func() { _ = os.Remove(draft) }()
	db, err := openToWrite(draft, opts)
	if err != nil {
		return err
	}
	if err := errors.Join(db.Update(createBuckets), db.Close()); err != nil {
		return err
	}
	// Unlike a rename, a link never replaces the file of a process that got there first. Not every file system has links.
	_ = os.Link(draft, path)
	if _, err = os.Lstat(path); err != nil {
		err = os.Rename(draft, path)
	}
	if !opts.NoSync {
		syncFolder(filepath.Dir(path))
	}
	return err
}

// clearDrafts removes what a crash in create left behind.
func clearDrafts(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), draftPrefix) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// initialMapBytes reserves address space, not memory. Growing the map waits for every reader,
// so with a small map a slow backup would stall all writes. Windows would make the file this large.
func initialMapBytes() int {
	if runtime.GOOS == "windows" || strconv.IntSize < 64 {
		return 0
	}
	return math.MaxInt32
}

// syncFolder makes a new file's name survive a power cut, where the file system can.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

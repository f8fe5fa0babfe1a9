package bolt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/usher/usher/pkg/table"
)

// Inspect reads the whole file of a folder that no process has open, and changes nothing. Damage is in the report,
// and is no error. audit and show may be nil; show gets each item that can be read.
func Inspect(ctx context.Context, dir string, audit table.Audit, show func(table.Item) error) (Report, error) {
	s := &survey{ctx: ctx, audit: audit, show: show}
	err := withStoppedFile(dir, s.runStopped)
	return s.Report, err
}

// InUse reports whether a process has a folder's table open.
func InUse(dir string) bool {
	return errors.Is(withStoppedFile(dir, func(*os.File) error { return nil }), ErrInUse)
}

// withStoppedFile keeps writers out of the file while it is used.
func withStoppedFile(dir string, use func(*os.File) error) error {
	file, err := os.Open(filepath.Join(dir, FileName))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	// To read only, bbolt takes the lock and then looks at no more than the headers. If it fails on those, so would a writer.
	lock, err := bbolt.Open(file.Name(), 0o600, &bbolt.Options{Timeout: lockWait, ReadOnly: true})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return ErrInUse
	}
	if err == nil {
		defer func() { _ = lock.Close() }()
	}
	return use(file)
}

// runStopped is run for a file that nobody is writing, so that its headers and length can be checked too.
func (s *survey) runStopped(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file", FileName)
	}
	at, sound := readHeaders(file)
	switch size := uint64(info.Size()); {
	case size == 0:
		s.lose("%s is cut short, at 0 bytes; if this folder never held a hall, delete it", FileName)
		return nil
	case sound == 0:
		s.lose("the head of %s is damaged or is not Usher's", FileName)
		at = snapshot{pageBytes: uint64(os.Getpagesize()), pages: size / uint64(os.Getpagesize())}
		s.tree, s.itemGaps = tree{snapshot: at, file: file}, []gap{{}}
		return nil
	case size < at.pages*at.pageBytes:
		s.lose("%s is cut short, at %d of %d bytes", FileName, size, at.pages*at.pageBytes)
	case sound == 1:
		s.found("one of the file's two headers is damaged, so the last changes made before it was opened may be lost")
	}
	return s.run(file, at)
}

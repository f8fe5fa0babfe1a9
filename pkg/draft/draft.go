// Package draft gives unfinished files a folder of their own, which the next run removes if this one is killed.
package draft

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	lockName = "lock"
	// maxTries allows for another process that clears a new folder in the instant before it is locked.
	maxTries = 5
)

// Folder is in use for as long as its lock is held, and the system frees that however the process ends.
type Folder struct {
	Path string
	lock *flock.Flock
}

// New clears away the abandoned folders of a prefix, and makes another.
func New(parent, prefix string) (*Folder, error) {
	_ = Clear(parent, prefix) // Another user's drafts, say, are no reason to stop.
	var err error
	for range maxTries {
		f := &Folder{}
		if f.Path, err = os.MkdirTemp(parent, prefix); err != nil {
			return nil, err
		}
		f.lock = flock.New(filepath.Join(f.Path, lockName))
		if err = f.lock.Lock(); err == nil {
			_, err = os.Stat(f.lock.Path())
		}
		if err == nil {
			return f, nil
		}
		_ = f.Remove()
	}
	return nil, fmt.Errorf("lock a folder in %s: %w", parent, err)
}

// Remove deletes the folder with whatever is still in it.
func (f *Folder) Remove() error {
	// Once under the lock, so that New sees a folder it has lost; and once after, since Windows deletes no open file.
	_ = os.RemoveAll(f.Path)
	return errors.Join(f.lock.Unlock(), os.RemoveAll(f.Path))
}

// Clear removes the folders of a prefix that no process is using.
func Clear(parent, prefix string) error {
	entries, err := os.ReadDir(parent)
	for _, entry := range entries {
		// New ends a name with digits. Any other folder is somebody's own.
		digits, ours := strings.CutPrefix(entry.Name(), prefix)
		if !ours || !entry.IsDir() || digits == "" || strings.Trim(digits, "0123456789") != "" {
			continue
		}
		path := filepath.Join(parent, entry.Name())
		f := &Folder{Path: path, lock: flock.New(filepath.Join(path, lockName))}
		abandoned, lockErr := f.lock.TryLock()
		if err = errors.Join(err, lockErr); abandoned {
			err = errors.Join(err, f.Remove())
		}
	}
	return err
}

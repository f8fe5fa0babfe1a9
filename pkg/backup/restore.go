package backup

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/table/bolt"
	"github.com/usher/usher/pkg/wire"
)

// Staged is a backup that has been checked and unpacked beside the data it is to replace.
type Staged struct {
	Summary
	stage
	// keyID is the key that asked for the restore, if one did.
	keyID string
}

// Stage unpacks a backup. It leaves the data alone, so the hall can run meanwhile.
func Stage(ctx context.Context, r io.Reader, data string) (s *Staged, err error) {
	_, absent := os.Stat(data)
	if err := os.MkdirAll(data, 0o700); err != nil {
		return nil, err
	}
	s = &Staged{}
	if s.stage, err = newStage(data); err != nil {
		return nil, err
	}
	if err := s.unpack(ctx, r); err != nil {
		err = errors.Join(cmp.Or(ctx.Err(), err), s.Remove())
		if absent != nil {
			_ = os.Remove(data) // It stays if anything else has come into it.
		}
		return nil, err
	}
	return s, nil
}

func (s *Staged) unpack(ctx context.Context, r io.Reader) error {
	staged, err := bolt.Open(s.Path, bolt.Options{NoSync: true})
	if err != nil {
		return err
	}
	var writes []table.Write
	var last table.Key
	size := 0
	s.Summary, err = read(r, func(item table.Item) (err error) {
		if item.PK < last.PK || (item.PK == last.PK && item.SK <= last.SK) {
			return unfit("its items are out of order")
		}
		if item, err = store.Restored(item); err != nil {
			return unfit("a branch's state is damaged: %v", err)
		}
		last, size = item.Key, size+len(item.Data)
		if writes = append(writes, table.Write{Item: item}); len(writes) == table.MaxWrites || size > table.MaxCommitBytes/2 {
			err = staged.Commit(ctx, writes)
			writes, size = nil, 0
		}
		return err
	})
	if err == nil {
		err = staged.Commit(ctx, writes)
	}
	return errors.Join(err, staged.Close())
}

// Install puts the backup in place of the data, which no process may have open, and keeps that under another name.
func (s *Staged) Install(ctx context.Context, now time.Time) (*wire.Restored, error) {
	defer func() { _ = s.Remove() }()
	if err := s.inherit(ctx); err != nil {
		return nil, err
	}
	replaced, err := s.swap(now)
	if err != nil {
		return nil, err
	}
	return &wire.Restored{BackupTime: s.Time.Format(time.RFC3339), Items: s.Items, Replaced: replaced}, nil
}

// inherit carries over the counters, so that no number handed out since the backup is handed out again,
// and the key that asked for the restore, so that its holder is not locked out.
func (s *Staged) inherit(ctx context.Context) error {
	var heirlooms []table.Item
	keyItems := store.AdminKeyItems(s.keyID)
	// Damaged data hands on what can be read of it. Absent or unreadable data is just what a restore is for.
	_, err := bolt.Inspect(ctx, s.data, nil, func(item table.Item) error {
		if store.IsNumberCounter(item.Key) || slices.Contains(keyItems, item.Key) {
			heirlooms = append(heirlooms, item)
		}
		return nil
	})
	if errors.Is(err, bolt.ErrInUse) {
		return err
	}
	staged, err := bolt.Open(s.Path, bolt.Options{NoSync: true})
	if err != nil {
		return err
	}
	var writes []table.Write
	for _, item := range heirlooms {
		if saved, _ := staged.Get(ctx, item.Key); store.LastNumber(saved) <= store.LastNumber(item) {
			writes = append(writes, table.Write{Item: item})
		}
	}
	// One at a time, since a damaged file may show a key twice.
	for one := range slices.Chunk(writes, 1) {
		err = errors.Join(err, staged.Commit(ctx, one))
	}
	return errors.Join(err, ctx.Err(), staged.Close())
}

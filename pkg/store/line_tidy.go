package store

import (
	"errors"
	"slices"
	"time"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
)

const throttleWait = 100 * time.Millisecond

// Tidy makes up for release 1, which knows no away part. It moves there the absent entries of the main part, and
// removes from it the entries whose tickets have changed since. It commits as it goes, each write on condition
// that its entry is as it was read, so it can be stopped, repeated and raced.
func (l *Line) Tidy() error {
	if err := l.moveAbsent(); err != nil {
		return err
	}
	return l.dropOutdated()
}

func (l *Line) moveAbsent() error {
	absent := slices.Collect(whereAbsent(l.main.read(table.Range{}), true))
	for entries := range slices.Chunk(absent, table.MaxWrites/2) {
		var writes []table.Write
		for _, e := range entries {
			moved := l.tx.item(l.away.key(e), e, 0)
			moved.Version = e.Version
			writes = append(writes, l.main.removal(e), table.Write{Item: moved})
		}
		if err := l.commitPatiently(writes); err != nil {
			return err
		}
	}
	return l.tx.err
}

func (l *Line) dropOutdated() error {
	for entries := range slices.Chunk(slices.Collect(l.away.read(table.Range{})), table.MaxWrites) {
		ids := make([]int64, len(entries))
		for i, e := range entries {
			ids[i] = e.Place.TicketID()
		}
		tickets, err := l.tx.Tickets(ids)
		if err != nil {
			return err
		}
		var writes []table.Write
		for i, t := range tickets {
			if t == nil || t.Version > entries[i].Version {
				writes = append(writes, l.away.removal(entries[i]))
			}
		}
		if len(writes) == 0 {
			continue
		}
		if err := l.commitPatiently(writes); err != nil {
			return err
		}
	}
	return l.tx.err
}

// commitPatiently waits out a throttle, since a long line has more entries than a partition takes in a second.
func (l *Line) commitPatiently(writes []table.Write) error {
	for {
		err := l.tx.store.table.Commit(l.tx.ctx, writes)
		if !errors.Is(err, table.ErrBusy) || l.tx.ctx.Err() != nil {
			return err
		}
		time.Sleep(throttleWait)
	}
}

func (p *part) key(e queue.Entry) table.Key { return table.Key{PK: p.pk, SK: string(e.Place)} }

func (p *part) removal(e queue.Entry) table.Write {
	return table.Write{Item: table.Item{Key: p.key(e)}, Delete: true, If: table.IfVersion, Expect: e.Version}
}

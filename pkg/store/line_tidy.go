package store

import (
	"slices"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
)

// Tidy makes up for release 1, which knows no away part. It removes from that part the entries whose tickets have
// changed since, and moves there the absent entries of the main part. It commits as it goes, each write on condition
// that its entry is as it was read, so it can be stopped, repeated and raced.
func (l *Line) Tidy() error {
	if err := l.dropOutdated(); err != nil {
		return err
	}
	absent := slices.Collect(whereAbsent(l.main.read(table.Range{}), true))
	for entries := range slices.Chunk(absent, table.MaxWrites/2) {
		var writes []table.Write
		for _, e := range entries {
			moved := l.tx.item(l.away.key(e), e, 0)
			moved.Version = e.Version
			writes = append(writes, l.main.removal(e), table.Write{Item: moved})
		}
		if err := l.tx.store.table.Commit(l.tx.ctx, writes); err != nil {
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
		if err := l.tx.store.table.Commit(l.tx.ctx, writes); err != nil {
			return err
		}
	}
	return l.tx.err
}

func (p *part) key(e queue.Entry) table.Key { return table.Key{PK: p.pk, SK: string(e.Place)} }

func (p *part) removal(e queue.Entry) table.Write {
	return table.Write{Item: table.Item{Key: p.key(e)}, Delete: true, If: table.IfVersion, Expect: e.Version}
}

package bolt

import (
	"bytes"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/usher/usher/pkg/table"
)

// BenchmarkTake syncs for real. The baseline gives the draw and the commit a transaction each.
func BenchmarkTake(b *testing.B) {
	for _, writers := range []int{1, 64} {
		for _, way := range []struct {
			name string
			take func(testing.TB, *Table) (int64, error)
		}{{"grouped", take}, {"baseline", takeUngrouped}} {
			b.Run(fmt.Sprintf("writers=%d/%s", writers, way.name), func(b *testing.B) {
				tbl, err := Open(b.TempDir(), Options{})
				must(b, err)
				defer func() { must(b, tbl.Close()) }()
				before := transactions(b, tbl)
				b.ResetTimer()
				var started atomic.Int64
				var running sync.WaitGroup
				for range writers {
					running.Go(func() {
						for started.Add(1) <= int64(b.N) {
							if _, err := way.take(b, tbl); err != nil {
								b.Error(err)
							}
						}
					})
				}
				running.Wait()
				b.ReportMetric(float64(transactions(b, tbl)-before)/float64(b.N), "tx/op")
			})
		}
	}
}

func takeUngrouped(_ testing.TB, tbl *Table) (n int64, err error) {
	err = tbl.db.Update(func(tx *bbolt.Tx) error {
		next, err := tx.Bucket(metaBucket).NextSequence()
		n = int64(next)
		return err
	})
	if err != nil {
		return 0, err
	}
	return n, tbl.db.Update(func(tx *bbolt.Tx) error { return bucketsOf(tx).put(ticket(n).Item) })
}

// BenchmarkCount counts in a partition of 100,000. A range closed at both ends must be walked, and is the baseline.
func BenchmarkCount(b *testing.B) {
	const size = 100_000
	tbl := open(b, b.TempDir())
	for n := 0; n < size; n += table.MaxWrites {
		writes := make([]table.Write, table.MaxWrites)
		for i := range writes {
			writes[i] = ticket(int64(n + i))
		}
		must(b, tbl.Commit(b.Context(), writes))
	}
	nearEnd := ticket(size - 10).Item.SK
	for name, r := range map[string]table.Range{
		"whole":    {PK: "tickets"},
		"near-end": {PK: "tickets", Before: nearEnd},
		"middle":   {PK: "tickets", Before: ticket(size / 2).Item.SK},
		"baseline": {PK: "tickets", After: "0", Before: nearEnd},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := tbl.Count(b.Context(), r)
				must(b, err)
			}
		})
	}
}

// BenchmarkCheck reads a table of 100,000 items of 300 bytes, as a start and the hourly check do.
func BenchmarkCheck(b *testing.B) {
	tbl := open(b, b.TempDir())
	for n := 0; n < 100_000; n += table.MaxWrites {
		writes := make([]table.Write, table.MaxWrites)
		for i := range writes {
			writes[i] = ticket(int64(n + i))
			writes[i].Item.Data, writes[i].Item.ExpiresAt = bytes.Repeat([]byte("1"), 300), 1
		}
		must(b, tbl.Commit(b.Context(), writes))
	}
	for b.Loop() {
		must(b, tbl.Check(b.Context()))
	}
}

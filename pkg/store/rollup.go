package store

import (
	"fmt"
	"slices"
	"strings"

	"github.com/usher/usher/pkg/report"
	"github.com/usher/usher/pkg/table"
)

// The totals are apart from the windows' roll-ups, so that most reports read one small item for each hour and service.
const (
	totalsPart = "TOTALS"
	desksPart  = "DESKS"
)

// RollupKey is where a cell's report.Rollup is. Roll-ups never expire.
func RollupKey(branchID int64, c report.Cell) table.Key {
	sk := fmt.Sprintf("%s#%02d#%s", c.Day, c.Hour, c.Service)
	if c.IsTotal() {
		return table.Key{PK: BranchPK(branchID, totalsPart), SK: sk}
	}
	return table.Key{PK: BranchPK(branchID, desksPart), SK: fmt.Sprintf("%s#%d#%s", sk, c.WindowID, Hash(c.OperatorID)[:16])}
}

// RollupRanges has the totals of some days and, with desks, the windows' roll-ups.
func RollupRanges(branchID int64, days report.Days, desks bool) []table.Range {
	of := func(part string) table.Range {
		return table.Range{PK: BranchPK(branchID, part), After: days.From + "#", Before: days.To + "$"}
	}
	if desks {
		return []table.Range{of(totalsPart), of(desksPart)}
	}
	return []table.Range{of(totalsPart)}
}

// maxSearchedTotals is about a megabyte, which is one request to DynamoDB.
const maxSearchedTotals = 2000

// MayHaveServed is false if a branch is sure never to have had a ticket of a service. It looks at the newest totals only.
func (tx *Tx) MayHaveServed(branchID int64, serviceType string) (bool, error) {
	items, next, err := tx.startQuery(table.Range{PK: BranchPK(branchID, totalsPart), Descending: true, Limit: maxSearchedTotals})()
	return next != "" || slices.ContainsFunc(items, func(item table.Item) bool { return strings.HasSuffix(item.SK, "#"+serviceType) }), err
}

// AddRollups adds to what is stored. It writes even a sum of zero, since a rebuild goes by versions to see what was folded.
func (tx *Tx) AddRollups(branchID int64, changes report.Rollups) error {
	ordered := changes.InOrder()
	for _, change := range ordered {
		tx.Prefetch(RollupKey(branchID, change.Cell))
	}
	for _, change := range ordered {
		key := RollupKey(branchID, change.Cell)
		stored, err := Get[report.Rollup](tx, key)
		if err != nil {
			return err
		}
		if stored != nil {
			change.Add(stored)
		}
		tx.Replace(key, change, 0)
	}
	return nil
}

// DayRollups are the roll-ups of one day, as they stood when read.
type DayRollups struct {
	report.Rollups
	branchID int64
	versions map[table.Key]int64
}

// DayRollups reads them. One that cannot be decoded is taken for absent, so that a rebuild replaces it.
func (tx *Tx) DayRollups(branchID int64, day string) (*DayRollups, error) {
	d := &DayRollups{Rollups: report.Rollups{}, branchID: branchID, versions: map[table.Key]int64{}}
	for _, r := range RollupRanges(branchID, report.Days{From: day, To: day}, true) {
		items, _, err := tx.startQuery(r)()
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			d.versions[item.Key] = item.Version
			if stored, err := decode[report.Rollup](item); err == nil {
				d.Rollups[stored.Cell] = stored
			}
		}
	}
	return d, nil
}

// MendRollup overwrites a roll-up, on condition that nothing was folded into it since was was read.
func (tx *Tx) MendRollup(was *DayRollups, right *report.Rollup) {
	w := table.Write{Item: tx.item(RollupKey(was.branchID, right.Cell), right, 0), If: table.IfAbsent}
	if version, found := was.versions[w.Item.Key]; found {
		w.If, w.Expect, w.Item.Version = table.IfVersion, version, version+1
	}
	tx.write(w)
}

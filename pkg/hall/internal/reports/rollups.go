package reports

import (
	"slices"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/report"
	"github.com/usher/usher/pkg/store"
)

const (
	// maxRollups bounds those that one request adds up, about 45 MB.
	maxRollups = 100_000
	// A page that can end early does so after this many roll-ups or rounds of requests.
	enoughRollups = 20_000
	enoughRounds  = 100

	// A round is so many pages side by side. It must be short, since a report looks at the clock only between rounds.
	rollupPage      = 1000
	parallelRollups = 16
	// longDays is the range beyond which reads are split, to run side by side.
	longDays = 31
)

// rollupReader reads roll-ups for one request, and keeps count.
type rollupReader struct {
	o             *op.Op
	items, rounds int
}

func (r *rollupReader) hasReadEnough() bool {
	return r.items >= enoughRollups || r.rounds >= enoughRounds
}

// round shows a page of each of the first few ranges, and returns what is left to read.
func (r *rollupReader) round(ranges []store.RollupRange, show func(branchID int64, rollup *report.Rollup)) (left []store.RollupRange, err error) {
	waits := make([]func() ([]store.Row[report.Rollup], string, error), min(len(ranges), parallelRollups))
	for i := range waits {
		waits[i] = store.StartList[report.Rollup](r.o.Tx, store.Page(ranges[i].Range, "", rollupPage))
	}
	r.rounds++
	for i, part := range ranges[:len(waits)] {
		rows, next, err := waits[i]()
		if err != nil {
			return nil, err
		}
		r.items += len(rows)
		for _, row := range rows {
			show(part.BranchID, row.Record)
		}
		part.Range.After = next
		if next != "" {
			left = append(left, part)
		}
	}
	return append(left, ranges[len(waits):]...), nil
}

// rollupRanges has the roll-ups of some branches and days: the totals and, with desks, the windows' too.
func rollupRanges(branches []*queue.Branch, days report.Days, desks bool) (ranges []store.RollupRange) {
	all := days.All()
	var stretches [][]string
	if last := len(all) - 1; desks && last >= longDays {
		// A ticket that ends between the reading of its total and of its window's roll-up would count twice.
		// So the day that is likely to be under way is read by itself, and first.
		all, stretches = all[:last], [][]string{all[last:]}
	}
	for _, stretch := range slices.AppendSeq(stretches, slices.Chunk(all, longDays*max(len(branches), 1))) {
		for _, b := range branches {
			for _, r := range store.RollupRanges(b.ID, report.Days{From: stretch[0], To: stretch[len(stretch)-1]}, desks) {
				ranges = append(ranges, store.RollupRange{BranchID: b.ID, Range: r})
			}
		}
	}
	return ranges
}

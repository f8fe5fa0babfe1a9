package reports

import (
	"crypto/rand"
	"fmt"
	"time"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/report"
	"github.com/usher/usher/pkg/store"
)

const (
	// summingTime leaves the rest of a request's patience for the round under way and for storing the subtotal.
	summingTime = 4 * time.Second
	// maxSubtotalRows bounds what is stored between requests, about 7 MB before it is compressed.
	maxSubtotalRows = 20_000
)

// sum adds up the rows of some branches and days. It returns nil if the page must end before they are whole.
func (r *reporting) sum(part []*queue.Branch, days report.Days) (*report.Groups, error) {
	groups, left := report.NewGroups(r.by), rollupRanges(part, days, r.by.ByDesk())
	if r.place.Subtotal != "" {
		stored, err := r.rollups.o.Tx.Subtotal(r.subtotalName(part, days))
		if err != nil {
			return nil, err
		}
		// Without it, as after an hour, the sum starts again.
		if stored == nil {
			r.place.Subtotal = ""
		} else {
			groups.Resume(stored.Rows)
			left = stored.Left
		}
	}
	if len(left) == 0 {
		return groups, nil
	}
	left, err := r.addRollups(groups, left)
	if err != nil {
		return nil, err
	}
	// A sum that took several requests is stored when whole too, so that its further pages need not make it again.
	if len(left) > 0 || (r.place.Subtotal != "" && groups.Len() <= maxSubtotalRows) {
		r.place.Subtotal = rand.Text()
		err = r.rollups.o.Tx.SaveSubtotal(r.subtotalName(part, days), store.Subtotal{Rows: groups.Tallies(), Left: left})
	}
	if len(left) > 0 {
		return nil, err
	}
	return groups, err
}

// addRollups reads for as long as one request may, and returns the ranges that are left.
func (r *reporting) addRollups(groups *report.Groups, left []store.RollupRange) (_ []store.RollupRange, err error) {
	for before := r.rollups.items; len(left) > 0; {
		left, err = r.rollups.round(left, func(branchID int64, rollup *report.Rollup) {
			if r.service == "" || r.service == rollup.Service {
				groups.Add(branchID, rollup)
			}
		})
		if err != nil {
			return nil, err
		}
		tooMany, storable := r.rollups.items-before > maxRollups, groups.Len() <= maxSubtotalRows
		switch {
		case tooMany && !storable:
			return nil, refusal.Invalid("groupBy", "setup.tooManyRows", "count", maxSubtotalRows)
		case storable && (tooMany || r.isLate()):
			return left, nil
		}
	}
	return nil, nil
}

func (r *reporting) isLate() bool { return r.rollups.o.Core.Now().Sub(r.began) >= summingTime }

// subtotalName holds all that the sum depends on, so that a cursor is of no use in another report, or for another branch.
func (r *reporting) subtotalName(part []*queue.Branch, days report.Days) string {
	ids := make([]int64, len(part))
	for i, b := range part {
		ids[i] = b.ID
	}
	return fmt.Sprintf("%v %v %+v %q %s", ids, days, r.by, r.service, r.place.Subtotal)
}

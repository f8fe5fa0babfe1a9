package reports

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/report"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/wire"
)

const (
	// rebuildTime leaves a Lambda time to answer.
	rebuildTime       = 24 * time.Second
	maxRebuildTickets = 50_000
	maxRebuildPasses  = 4
	// historyMarginMs keeps a rebuild clear of records that could expire while it reads.
	historyMarginMs = 5 * 60 * 1000
)

// rebuilding works a day's roll-ups out again while the dispatcher carries on. A roll-up is right when it counts just
// the events that have been folded. So a pass reads the roll-ups, then the history, then the tasks that are left, and
// writes a roll-up only if its version shows that nothing was folded into it meanwhile.
type rebuilding struct {
	core   *op.Core
	branch *queue.Branch
	result wire.Rebuilt
	// hourOf lets a later pass read only the tickets of busyHours.
	hourOf    map[int64]int
	busyHours map[int]bool
}

// RebuildReport mends one day's roll-ups from the history.
func (room Room) RebuildReport(ctx context.Context, req *op.Request, in *wire.Rebuild) (*wire.Rebuilt, error) {
	b, err := op.Read(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*queue.Branch, error) { return o.BranchFor(in.BranchID, queue.Manager) })
	if err != nil {
		return nil, err
	}
	r := &rebuilding{core: room.Core, branch: b, hourOf: map[int64]int{}}
	r.result.Day = cmp.Or(in.Day, b.Day(room.Core.Now().UnixMilli()))
	if err := report.CheckDay("day", r.result.Day); err != nil {
		return nil, err
	}
	// It is done outside op.Change, which allows less time; doing it twice is harmless.
	failed := r.run(ctx)
	if failed != nil && refusal.As(failed) == nil {
		return nil, failed
	}
	return op.Change(ctx, room.Core, req, op.NoPlan, func(*op.Op) (*wire.Rebuilt, error) { return &r.result, failed })
}

func (r *rebuilding) run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, rebuildTime)
	defer cancel()
	for range maxRebuildPasses {
		if err := r.pass(ctx); err != nil || r.result.Busy == 0 {
			return err
		}
	}
	return nil
}

func (r *rebuilding) pass(ctx context.Context) error {
	o := r.core.Begin(ctx, &op.Request{})
	stored, err := o.Tx.DayRollups(r.branch.ID, r.result.Day)
	if err != nil {
		return err
	}
	if !r.hasHistory(stored.Rollups, o.NowMs+historyMarginMs) {
		return r.historyGone()
	}
	right, err := r.recount(o)
	if err != nil {
		return err
	}
	for cell, was := range stored.Rollups {
		if r.result.Tickets == 0 && was.Sums.Issued > 0 {
			return r.historyGone()
		}
		// The history goes when it was written to, whatever the setting is now.
		right.At(cell).Add(&report.Rollup{HistoryUntilMs: was.HistoryUntilMs})
	}
	return r.mend(ctx, stored, right)
}

func (r *rebuilding) mend(ctx context.Context, stored *store.DayRollups, right report.Rollups) error {
	busy := map[int]bool{}
	r.result.Busy = 0
	for _, rollup := range right.InOrder() {
		was := stored.Rollups[rollup.Cell]
		if !r.covers(rollup.Hour) || (was != nil && was.Equal(rollup)) {
			continue
		}
		o := r.core.Begin(ctx, &op.Request{})
		o.Tx.MendRollup(stored, rollup)
		err := o.Tx.Commit()
		switch _, raced := errors.AsType[*table.ConditionError](err); {
		case err == nil:
			r.result.Mended++
		case raced, errors.Is(err, table.ErrBusy):
			busy[rollup.Hour] = true
			r.result.Busy++
		default:
			return err
		}
	}
	r.busyHours = busy
	return nil
}

func (r *rebuilding) covers(hour int) bool { return r.busyHours == nil || r.busyHours[hour] }

// hasHistory asks the roll-ups as well as the setting, since raising the setting brings nothing back.
func (r *rebuilding) hasHistory(stored report.Rollups, atMs int64) bool {
	for _, rollup := range stored {
		if rollup.HistoryUntilMs != 0 && rollup.HistoryUntilMs <= atMs {
			return false
		}
	}
	return r.result.Day > r.branch.Day(atMs-r.branch.RetentionMs())
}

func (r *rebuilding) historyGone() error {
	return refusal.Conflict("HISTORY_GONE", "setup.historyGone", "day", r.result.Day).In("day")
}

// recount counts the folded events of the hours that the pass covers.
func (r *rebuilding) recount(o *op.Op) (report.Rollups, error) {
	refs, next, err := op.RowsIn[store.Ref](o, store.DayRange(r.branch.ID, r.result.Day))("", maxRebuildTickets)
	if err != nil {
		return nil, err
	}
	if next != "" {
		return nil, refusal.Conflict("DAY_TOO_LARGE", "setup.dayTooLarge", "count", maxRebuildTickets).In("day")
	}
	r.result.Tickets = len(refs)
	refs = slices.DeleteFunc(refs, func(ref store.Row[store.Ref]) bool {
		hour, known := r.hourOf[ref.Record.TicketID]
		return known && !r.covers(hour)
	})
	right := report.Rollups{}
	for some := range slices.Chunk(refs, 4*historiesAtOnce) {
		if err := r.count(o, some, right); err != nil {
			return nil, err
		}
	}
	return right, nil
}

func (r *rebuilding) count(o *op.Op, refs []store.Row[store.Ref], right report.Rollups) error {
	histories, err := o.Tx.Histories(refs)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(histories, func(history []*queue.Event) bool { return !report.IsWhole(history) }) {
		return r.historyGone()
	}
	events := slices.Concat(histories...)
	firstMs, lastMs := int64(math.MaxInt64), int64(0)
	for _, e := range events {
		firstMs, lastMs = min(firstMs, e.AtMs), max(lastMs, e.AtMs)
	}
	unfolded, err := o.Tx.Unfolded(r.branch.ID, firstMs, lastMs)
	if err != nil {
		return err
	}
	for _, e := range events {
		r.hourOf[e.TicketID] = e.Hour
		if !unfolded[store.EventID{TicketID: e.TicketID, Version: e.Version}] {
			right.Count(e, r.branch.RetentionMs())
		}
	}
	return nil
}

package branches

import (
	"maps"
	"slices"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/hall/internal/fallback"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
)

const (
	// retiredKeepMs is how long an empty retired service or window is kept, for the day's stats and late requests.
	retiredKeepMs = 48 * 60 * 60 * 1000
	maxRetired    = 200
)

// linesInUse finds the services that have live tickets, or bookings to come.
func linesInUse(o *op.Op, b *queue.Branch) (map[string]bool, error) {
	for _, service := range b.Lines() {
		o.Line(b.ID, service.Type).Prefetch()
	}
	windows, err := o.StartWindows(b.ID)()
	if err != nil {
		return nil, err
	}
	inUse := map[string]bool{}
	for _, service := range b.Lines() {
		inUse[service.Type] = len(o.Line(b.ID, service.Type).Front(1)) > 0
	}
	for _, w := range windows {
		for _, held := range w.Held {
			inUse[held.Service] = true
		}
		for _, bound := range w.Line {
			inUse[bound.Service] = true
		}
	}
	sheets, err := comingBookings(o, b)
	if err != nil {
		return nil, err
	}
	for _, sheet := range sheets {
		inUse[sheet.Service.Type] = inUse[sheet.Service.Type] || booking.Expected(sheet.Seats) > 0
	}
	asides, err := o.Tx.LiveAsides(b.ID)
	for _, aside := range asides {
		inUse[aside.Service] = true
	}
	return inUse, err
}

// forgetRetired drops the services and windows that have been retired a while and that no ticket needs.
func forgetRetired(o *op.Op, b *queue.Branch, inUse map[string]bool) error {
	b.Pauses = maps.Clone(b.Pauses)
	b.RetiredServices = slices.DeleteFunc(slices.Clone(b.RetiredServices), func(r queue.Retired[queue.Service]) bool {
		gone := o.NowMs-r.AtMs > retiredKeepMs && !inUse[r.Was.Type]
		if gone {
			delete(b.Pauses, r.Was.Type)
		}
		return gone
	})
	windows, err := o.StartWindows(b.ID)()
	b.RetiredWindows = slices.DeleteFunc(slices.Clone(b.RetiredWindows), func(r queue.Retired[queue.Post]) bool {
		w := windows.Of(r.Was.ID)
		return o.NowMs-max(r.AtMs, w.ActiveMs) > retiredKeepMs && len(w.Held)+len(w.Line) == 0
	})
	return err
}

// maxFollowed leaves the commit room. The tickets of any further windows fall back by their own timers.
const maxFollowed = 30

// followWindowLines has those who wait for a window fall back, if the branch as now described keeps it from calling them.
func followWindowLines(o *op.Op, b *queue.Branch) error {
	windows, err := o.StartWindows(b.ID)()
	var ids []int64
	for _, id := range slices.Sorted(maps.Keys(windows)) {
		if slices.ContainsFunc(windows[id].Line, func(bound queue.Bound) bool { return !b.Serves(id, bound.Service) }) {
			ids = append(ids, id)
		}
	}
	fallback.Follow(o, b.ID, ids[:min(len(ids), maxFollowed)]...)
	return err
}

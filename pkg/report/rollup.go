package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/usher/usher/pkg/queue"
)

// Cell is where tickets count: in the day and hour of their take, under their service, and at the window where they ended.
type Cell struct {
	Day        string `json:"day"`
	Hour       int    `json:"hour"`
	Service    string `json:"service"`
	WindowID   int64  `json:"windowId,omitempty"`
	OperatorID string `json:"operatorId,omitempty"`
}

// IsTotal is true of a cell that names no window. Its roll-up covers all the windows.
func (c Cell) IsTotal() bool { return c.WindowID == 0 }

func (c Cell) total() Cell { return Cell{Day: c.Day, Hour: c.Hour, Service: c.Service} }

func (c Cell) compare(other Cell) int {
	return cmp.Or(
		cmp.Compare(c.Day, other.Day), cmp.Compare(c.Hour, other.Hour), cmp.Compare(c.Service, other.Service),
		cmp.Compare(c.WindowID, other.WindowID), cmp.Compare(c.OperatorID, other.OperatorID),
	)
}

// Rollup is the sums of one cell.
type Rollup struct {
	Cell
	Sums Sums `json:"sums"`
	// Unplaced is the part of a total that is at no window.
	Unplaced Sums `json:"unplaced,omitzero"`
	// Adjustments turn those two, which count tickets and know no outcomes or bookings, into the other ways of counting.
	Adjustments []Adjustment `json:"adjustments,omitempty"`
	// HistoryUntilMs is when the first of a total's events may leave the history.
	HistoryUntilMs int64 `json:"historyUntilMs,omitempty"`
}

// Add adds a roll-up of the same cell.
func (r *Rollup) Add(other *Rollup) {
	r.Sums.Add(other.Sums)
	r.Unplaced.Add(other.Unplaced)
	for _, a := range other.Adjustments {
		r.adjust(a.Lens, 1, a.Part)
	}
	r.HistoryUntilMs = min(cmp.Or(r.HistoryUntilMs, other.HistoryUntilMs), cmp.Or(other.HistoryUntilMs, r.HistoryUntilMs))
}

// Equal reports whether two roll-ups give the same figures.
func (r *Rollup) Equal(other *Rollup) bool {
	return r.Sums.Equal(other.Sums) && r.Unplaced.Equal(other.Unplaced) && slices.EqualFunc(r.Adjustments, other.Adjustments, Adjustment.equal)
}

// Rollups are those that some events touched.
type Rollups map[Cell]*Rollup

// InOrder lists them by cell, so that the same events always make the same reads and writes.
func (all Rollups) InOrder() []*Rollup {
	return slices.SortedFunc(maps.Values(all), func(a, b *Rollup) int { return a.compare(b.Cell) })
}

// Count adds a step to the roll-ups. Over all of a ticket's events, the order makes no difference.
// keepMs is how long the history keeps the event.
func (all Rollups) Count(e *queue.Event, keepMs int64) {
	if e.TicketID == 0 {
		return
	}
	source := ""
	if e.BookedMs != 0 {
		source = Booked
	}
	// For a plain visit the adjustments cancel out, and touch no roll-up.
	adjusted := Rollups{}
	for _, p := range ticketPostings(e) {
		for cell, part := range p.parts {
			all.At(cell).Add(&Rollup{Sums: part.Sums, Unplaced: part.Unplaced})
			adjusted.At(cell).adjust(Lens{Sort: Sort{p.outcome, source}}, 1, part)
			adjusted.At(cell).adjust(Lens{}, -1, part)
			adjusted.At(cell).adjust(Lens{Stages: true}, -1, part)
		}
		all.At(p.cell.total()).Add(&Rollup{HistoryUntilMs: e.AtMs + keepMs})
	}
	for _, p := range stagePostings(e) {
		for cell, part := range p.parts {
			adjusted.At(cell).adjust(Lens{Stages: true, Sort: Sort{p.outcome, source}}, 1, part)
		}
	}
	for cell, r := range adjusted {
		if len(r.Adjustments) > 0 {
			all.At(cell).Add(r)
		}
	}
}

// At is a cell's roll-up, which starts empty.
func (all Rollups) At(cell Cell) *Rollup {
	if all[cell] == nil {
		all[cell] = &Rollup{Cell: cell}
	}
	return all[cell]
}

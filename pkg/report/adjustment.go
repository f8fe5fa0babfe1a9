package report

import (
	"cmp"
	"iter"
	"slices"
)

// Lens is one way of looking at a cell: its tickets or its stages, and of those the ones of one Sort.
type Lens struct {
	Stages bool `json:"stages,omitempty"`
	Sort
}

// Sort is what tells the tickets or stages of one cell apart. Its zero value is a walk-in without an outcome.
type Sort struct {
	Outcome string `json:"outcome,omitempty"`
	// Source is "" in a roll-up for a walk-in, and in a Key that is not grouped by it.
	Source string `json:"source,omitempty"`
}

// The sources.
const (
	WalkIn = "walkIn"
	Booked = "booked"
)

func (s Sort) compare(other Sort) int {
	return cmp.Or(cmp.Compare(s.Outcome, other.Outcome), cmp.Compare(s.Source, other.Source))
}

func (l Lens) compare(other Lens) int {
	if l.Stages != other.Stages {
		return map[bool]int{false: -1, true: 1}[l.Stages]
	}
	return l.Sort.compare(other.Sort)
}

// Part is some of a cell's sums, with the share of them that is at no window.
type Part struct {
	Sums     Sums `json:"sums,omitzero"`
	Unplaced Sums `json:"unplaced,omitzero"`
}

// Adjustment is what a lens sees beyond the roll-up's own sums, which each lens of the zero Sort starts from.
// Storing differences keeps a hall without stages, outcomes or bookings from storing anything twice, and makes the roll-ups of
// release 1 right for every lens as they are.
type Adjustment struct {
	Lens
	Part
}

func (p *Part) addTimes(sign int64, other Part) {
	p.Sums.addTimes(sign, other.Sums)
	p.Unplaced.addTimes(sign, other.Unplaced)
}

func (a Adjustment) equal(other Adjustment) bool {
	a.Part = Part{}.plus(a.Part)
	a.addTimes(-1, other.Part)
	return a.Lens == other.Lens && a.isZero()
}

func (p Part) isZero() bool { return p.Sums.IsZero() && p.Unplaced.IsZero() }

// plus shares no memory with other.
func (p Part) plus(other Part) Part {
	p.addTimes(1, other)
	return p
}

// adjust keeps the adjustments in order, and drops one that has come to nothing.
func (r *Rollup) adjust(lens Lens, sign int64, part Part) {
	i, found := slices.BinarySearchFunc(r.Adjustments, lens, func(a Adjustment, lens Lens) int { return a.compare(lens) })
	if !found {
		r.Adjustments = slices.Insert(r.Adjustments, i, Adjustment{Lens: lens})
	}
	r.Adjustments[i].addTimes(sign, part)
	if r.Adjustments[i].isZero() {
		r.Adjustments = slices.Delete(r.Adjustments, i, i+1)
	}
}

// bySort yields the cell's tickets or stages of each sort.
func (r *Rollup) bySort(stages bool) iter.Seq2[Sort, Part] {
	return func(yield func(Sort, Part) bool) {
		none := Part{Sums: r.Sums, Unplaced: r.Unplaced}
		if i := slices.IndexFunc(r.Adjustments, func(a Adjustment) bool { return a.Lens == Lens{Stages: stages} }); i >= 0 {
			none = Part{}.plus(none).plus(r.Adjustments[i].Part)
		}
		if !yield(Sort{}, none) {
			return
		}
		for _, a := range r.Adjustments {
			if a.Stages == stages && a.Sort != (Sort{}) && !yield(a.Sort, a.Part) {
				return
			}
		}
	}
}

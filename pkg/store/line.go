package store

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
)

const (
	// FrontLength is how many entries the first read of a line gets: enough for the board, the phones and most calls.
	FrontLength = 20
	pageLength  = 500
)

func linePK(branchID int64, serviceType string) string {
	return BranchPK(branchID, "LINE#"+serviceType)
}

func awayPK(branchID int64, serviceType string) string {
	return BranchPK(branchID, "AWAY#"+serviceType)
}

// Line reads one line from the table. A failed read ends the walk and shows in the Tx's Err.
//
// A line has two parts, each in calling order. Tickets that must still check in wait in the away part, so that a call
// never reads them. All others are in the main part. Release 1 knows only the main part and puts absent tickets there
// too, which costs reads and nothing else: whoever wrote it, a ticket that can be called is always in the main part.
type Line struct {
	tx         *Tx
	main, away part
	// hasAway says whether the away part can hold anything. It is asked once, and nil means no.
	hasAway func() bool
}

// Line names a line; nothing is read yet. It is its main part alone until WithAway is called.
func (tx *Tx) Line(branchID int64, serviceType string) *Line {
	pk := linePK(branchID, serviceType)
	if tx.lines[pk] == nil {
		tx.lines[pk] = &Line{tx: tx, main: part{tx: tx, pk: pk}, away: part{tx: tx, pk: awayPK(branchID, serviceType)}}
	}
	return tx.lines[pk]
}

// WithAway has the away part read as well, if needed says so. That is asked only once the main part's read is under way.
func (l *Line) WithAway(needed func() (bool, error)) *Line {
	if l.hasAway == nil {
		l.hasAway = func() bool {
			has, err := needed()
			if err != nil {
				l.tx.fail(err)
			}
			l.hasAway = func() bool { return has }
			return has
		}
	}
	return l
}

// HasAway reports whether the line may have tickets that must still check in.
func (l *Line) HasAway() bool { return l.hasAway != nil && l.hasAway() }

// Prefetch starts reading the front of the line.
func (l *Line) Prefetch() {
	if l.main.prefetch(); l.HasAway() {
		l.away.prefetch()
	}
}

// Front is the first n entries.
func (l *Line) Front(n int) []queue.Entry { return first(l.FromFront(), n) }

func first(walk iter.Seq[queue.Entry], n int) []queue.Entry {
	entries := make([]queue.Entry, 0, n)
	for e := range walk {
		if entries = append(entries, e); len(entries) == n {
			break
		}
	}
	return entries
}

// FromFront walks the whole line in calling order.
func (l *Line) FromFront() iter.Seq[queue.Entry] { return l.both(false, (*part).fromFront) }

// After walks toward the tail from just behind a place, or from the front for "".
func (l *Line) After(place queue.Place) iter.Seq[queue.Entry] {
	return l.both(false, func(p *part) iter.Seq[queue.Entry] { return p.read(table.Range{After: string(place)}) })
}

// Before walks toward the front from just ahead of a place, or from the tail for "".
func (l *Line) Before(place queue.Place) iter.Seq[queue.Entry] {
	return l.both(true, func(p *part) iter.Seq[queue.Entry] {
		return p.read(table.Range{Before: string(place), Descending: true})
	})
}

// Callable walks those who can be called, from just behind a place, or from the front for "".
func (l *Line) Callable(after queue.Place) iter.Seq[queue.Entry] {
	if after == "" {
		return whereAbsent(l.main.fromFront(), false)
	}
	return whereAbsent(l.main.read(table.Range{After: string(after)}), false)
}

// NextCallable is the first n who can be called.
func (l *Line) NextCallable(n int) []queue.Entry { return first(l.Callable(""), n) }

// whereAbsent keeps the entries that are absent, or those that are not.
func whereAbsent(walk iter.Seq[queue.Entry], absent bool) iter.Seq[queue.Entry] {
	return func(yield func(queue.Entry) bool) {
		for e := range walk {
			if e.Absent == absent && !yield(e) {
				return
			}
		}
	}
}

// Everyone walks the main part and then the away part, so that it misses no entry that Tidy moves meanwhile.
func (l *Line) Everyone() iter.Seq[queue.Entry] {
	return func(yield func(queue.Entry) bool) {
		for _, p := range []*part{&l.main, &l.away} {
			for e := range p.read(table.Range{}) {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// both merges the same walk of the two parts. A ticket that has just checked in can show in both, and comes once.
func (l *Line) both(descending bool, walk func(*part) iter.Seq[queue.Entry]) iter.Seq[queue.Entry] {
	main := walk(&l.main)
	if !l.HasAway() {
		return main
	}
	away := walk(&l.away)
	return func(yield func(queue.Entry) bool) {
		nextAway, stop := iter.Pull(away)
		defer stop()
		a, more := nextAway()
		for e := range main {
			for ; more && (a.Place == e.Place || a.Place < e.Place != descending); a, more = nextAway() {
				if a.Place != e.Place && !yield(a) {
					return
				}
			}
			if !yield(e) {
				return
			}
		}
		for more && yield(a) {
			a, more = nextAway()
		}
	}
}

// Count is how many are ahead of a place (0 for "") and how many wait in all.
func (l *Line) Count(place queue.Place) (ahead, waiting int, err error) {
	awaitMain := l.main.startCount(place)
	var awayAhead, awayWaiting int
	var awayErr error
	if l.HasAway() {
		awayAhead, awayWaiting, awayErr = l.CountAway(place)
	}
	ahead, waiting, err = awaitMain()
	return ahead + awayAhead, waiting + awayWaiting, cmp.Or(err, awayErr)
}

// CountAway is Count for the away part.
func (l *Line) CountAway(place queue.Place) (ahead, waiting int, err error) {
	return l.away.startCount(place)()
}

// CountBetween is how many wait behind one place, which may be "", and ahead of another.
func (l *Line) CountBetween(after, before queue.Place) (int, error) {
	between, err := l.tx.Count(table.Range{PK: l.main.pk, After: string(after), Before: string(before)})
	if err != nil || !l.HasAway() {
		return between, err
	}
	away, err := l.tx.Count(table.Range{PK: l.away.pk, After: string(after), Before: string(before)})
	return between + away, err
}

// FrontCount is what the front of a line, if it has been fetched, tells without another read.
type FrontCount struct {
	Ahead, Length int
	// Whole is set if the front is all of the line.
	Whole bool
}

// CountFront counts within the front.
func (l *Line) CountFront(place queue.Place) FrontCount {
	if l.main.front == nil {
		return FrontCount{}
	}
	items, next, err := l.main.front()
	whole := next == "" && err == nil
	if l.HasAway() {
		l.away.prefetch()
		away, next, err := l.away.front()
		bySK := func(a, b table.Item) int { return strings.Compare(a.SK, b.SK) }
		items = slices.SortedFunc(slices.Values(slices.Concat(items, away)), bySK)
		items = slices.CompactFunc(items, func(a, b table.Item) bool { return a.SK == b.SK })
		if whole = whole && next == "" && err == nil; !whole {
			items = items[:min(len(items), FrontLength)]
		}
	}
	count := FrontCount{Length: len(items), Whole: whole}
	for _, item := range items {
		if item.SK < string(place) {
			count.Ahead++
		}
	}
	return count
}

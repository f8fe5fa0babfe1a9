package queue

import (
	"cmp"
	"iter"
	"slices"
)

// Peers are those of a window's own line who come back to it, or those who were sent to it. Each kind is called in its own order.
type Peers []Entry

// Peers picks one kind.
func (w *Window) Peers(returning bool) (peers Peers) {
	for _, b := range w.Line {
		if b.Returning == returning {
			peers = append(peers, b.Entry())
		}
	}
	return peers
}

// Ahead counts those ahead of a place.
func (p Peers) Ahead(place Place) int {
	n, _ := slices.BinarySearchFunc(p, place, func(e Entry, place Place) int { return cmp.Compare(e.Place, place) })
	return n
}

// FromFront implements Line.
func (p Peers) FromFront() iter.Seq[Entry] { return slices.Values(p) }

// After implements Line.
func (p Peers) After(place Place) iter.Seq[Entry] { return slices.Values(p[p.Ahead(place+"\x00"):]) }

// Before implements Line.
func (p Peers) Before(place Place) iter.Seq[Entry] {
	ahead := slices.Clone(p[:p.Ahead(cmp.Or(place, "~"))])
	slices.Reverse(ahead)
	return slices.Values(ahead)
}

// amongSent is the order in which a window calls from a service's line and from those who were sent to it.
type amongSent struct {
	line Line
	sent Peers
}

func (l amongSent) FromFront() iter.Seq[Entry] {
	return merge(l.line.FromFront(), l.sent.FromFront(), false)
}

func (l amongSent) After(p Place) iter.Seq[Entry] {
	return merge(l.line.After(p), l.sent.After(p), false)
}

func (l amongSent) Before(p Place) iter.Seq[Entry] {
	return merge(l.line.Before(p), l.sent.Before(p), true)
}

func merge(many, few iter.Seq[Entry], descending bool) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		rest := slices.Collect(few)
		for e := range many {
			for ; len(rest) > 0 && rest[0].Place < e.Place != descending; rest = rest[1:] {
				if !yield(rest[0]) {
					return
				}
			}
			if !yield(e) {
				return
			}
		}
		slices.Values(rest)(yield)
	}
}

package store

import (
	"cmp"
	"iter"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
)

// part is one partition of a Line's entries.
type part struct {
	tx    *Tx
	pk    string
	front func() ([]table.Item, string, error)
	// counts are of those ahead of a place, and at "" of all.
	counts map[queue.Place]func() (int, error)
}

func (p *part) prefetch() {
	if p.front == nil {
		p.front = p.tx.startQuery(table.Range{PK: p.pk, Limit: FrontLength})
	}
}

func (p *part) fromFront() iter.Seq[queue.Entry] {
	p.prefetch()
	return p.walk(table.Range{PK: p.pk}, p.front)
}

func (p *part) read(r table.Range) iter.Seq[queue.Entry] {
	r.PK, r.Limit = p.pk, FrontLength
	return p.walk(r, p.tx.startQuery(r))
}

func (p *part) walk(r table.Range, firstPage func() ([]table.Item, string, error)) iter.Seq[queue.Entry] {
	return func(yield func(queue.Entry) bool) {
		for page := firstPage; ; {
			items, next, err := page()
			if err != nil {
				p.tx.fail(err)
				return
			}
			for _, item := range items {
				e, err := decode[queue.Entry](item)
				if err != nil {
					p.tx.fail(err)
					return
				}
				e.Place, e.Version = queue.Place(item.SK), item.Version
				if !yield(*e) {
					return
				}
			}
			if next == "" {
				return
			}
			page = p.tx.startQuery(Page(r, next, pageLength))
		}
	}
}

// startCount begins to count those ahead of a place (0 for "") and all; call the result for the counts.
func (p *part) startCount(place queue.Place) func() (ahead, waiting int, err error) {
	awaitAhead := func() (int, error) { return 0, nil }
	if place != "" {
		awaitAhead = p.startCountBefore(place)
	}
	awaitAll := p.startCountBefore("")
	return func() (int, int, error) {
		ahead, aheadErr := awaitAhead()
		waiting, err := awaitAll()
		// The two counts are of different moments.
		return ahead, max(waiting, ahead), cmp.Or(err, aheadErr)
	}
}

// startCountBefore counts once for each place.
func (p *part) startCountBefore(place queue.Place) func() (int, error) {
	if p.counts == nil {
		p.counts = map[queue.Place]func() (int, error){}
	}
	if p.counts[place] == nil {
		var n int
		var err error
		done := make(chan struct{})
		p.tx.start(done, func() { n, err = p.tx.Count(table.Range{PK: p.pk, Before: string(place)}) })
		p.counts[place] = func() (int, error) {
			<-done
			return n, err
		}
	}
	return p.counts[place]
}

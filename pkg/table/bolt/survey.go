package bolt

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"slices"

	"github.com/usher/usher/pkg/table"
)

// Report is what a reading of the whole file found.
type Report struct {
	// Items counts those that can be read, and Unverified those of them that have no checksum.
	Items, Unverified int
	// Found describes the damage that is there, and Earlier what was found and mended since the last repair.
	Found, Earlier []string
	// Lost is set if more than single items are gone, and nobody can say what they were.
	Lost bool
	// Tangled is set if bbolt cannot use the file, so that what can be read must be copied to a new one.
	Tangled bool
}

// Damage is Earlier and Found together.
func (r Report) Damage() []string { return slices.Concat(r.Earlier, r.Found) }

// survey reads every page and item of one snapshot. It changes nothing, and no damage makes it fail.
type survey struct {
	Report
	tree
	ctx   context.Context
	audit table.Audit
	// show, if set, gets each item that can be read, in the file's order.
	show func(table.Item) error

	// fresh is a file that bbolt has made, and in which nothing was ever stored.
	fresh bool
	bad   []badItem
	mends []table.Write
	// itemGaps are those of the items bucket that had further pages under them.
	itemGaps []gap

	// sum is of the items' checksums.
	sum uint64
	// counts and expiries come to 0 if the partitions' counts and the expiry index agree with the items. Each side adds
	// or subtracts a hash, which takes no memory however large the file is.
	counts, expiries uint64
	// unindexed is how many more items expire than the index lists.
	unindexed int
}

// badItem is an item or a count that fails its check.
type badItem struct {
	element
	description string
	// right is set if a single flipped bit was all that was wrong.
	right *table.Item
}

var hashSeed = maphash.MakeSeed()

func (s *survey) found(format string, args ...any) {
	s.Found = append(s.Found, fmt.Sprintf(format, args...))
}

func (s *survey) lose(format string, args ...any) {
	s.Lost = true
	s.found(format, args...)
}

// run fails only if ctx or show does, or if the file is a newer release's.
func (s *survey) run(file io.ReaderAt, at snapshot) error {
	s.tree = tree{snapshot: at, file: file, reached: map[uint64]bool{}}
	roots := map[string][]byte{}
	top := descent{tree: &s.tree, flags: bucketFlag, visit: func(e element) error {
		roots[string(e.key)] = e.value
		return nil
	}}
	_ = top.descend(at.root, span{}, 1) // Its visit cannot fail.
	if s.fresh = len(roots)+len(top.gaps) == 0 && at.transaction <= 1; s.fresh {
		return nil
	}
	if len(top.gaps) > 0 || roots[string(itemsBucket)] == nil {
		s.lose("page %d, which leads to all the items, cannot be read, or the file belongs to another program", at.root)
		s.itemGaps = []gap{{}}
		return nil
	}
	if err := s.readRoots(roots); err != nil {
		return err
	}
	if s.Tangled = len(s.tangled) > 0; s.Tangled {
		s.found("the keys of page %d are out of order or out of place", s.tangled[0])
	}
	if s.audit != nil {
		found, mends := s.audit.Verdict(len(s.Damage()) > 0)
		s.Found, s.mends = append(s.Found, found...), mends
	}
	return nil
}

func (s *survey) readRoots(roots map[string][]byte) error {
	meta := map[string][]byte{}
	s.readAside(roots[string(metaBucket)], func(e element) { meta[string(e.key)] = e.value })
	if err := checkFormat(meta[string(formatKey)], meta[string(formatChecksumKey)]); errors.Is(err, table.ErrNewerFormat) {
		return err
	} else if err != nil {
		s.lose("%v", err)
	}
	if record := roots[string(damageBucket)]; record != nil {
		s.readAside(record, func(e element) { s.Earlier = append(s.Earlier, string(e.key)) })
	}
	for name := range roots {
		if !slices.Contains([]string{string(metaBucket), string(itemsBucket), string(expiryBucket), string(damageBucket)}, name) {
			s.tangled = append(s.tangled, s.root)
		}
	}
	items := descent{tree: &s.tree, visit: s.visit}
	if err := items.bucket(roots[string(itemsBucket)]); err != nil {
		return err
	}
	for _, g := range items.gaps {
		s.lose("page %d cannot be read; it held the items from %s to %s", g.page, describeBound(g.low, "the first"), describeBound(g.high, "the last"))
		if g.depth != items.leafDepth || g.depth == 0 {
			s.itemGaps = append(s.itemGaps, g)
		}
	}
	indexWhole := s.readAside(roots[string(expiryBucket)], func(e element) {
		s.expiries -= maphash.Bytes(hashSeed, e.key)
		s.unindexed--
	})
	if !s.Lost && !slices.ContainsFunc(s.bad, func(b badItem) bool { return b.right == nil }) {
		s.compareTotals(native.Uint64(roots[string(itemsBucket)][numberBytes:]), indexWhole)
	}
	return s.ctx.Err()
}

func describeBound(key []byte, open string) string {
	if key == nil {
		return open
	}
	return describeKey(key)
}

// readAside reads a bucket that holds no items, so that a gap in it loses none. It reports whether there was no gap.
func (s *survey) readAside(root []byte, visit func(element)) bool {
	d := descent{tree: &s.tree, visit: func(e element) error {
		visit(e)
		return nil
	}}
	_ = d.bucket(root) // Its visit cannot fail.
	for _, g := range d.gaps {
		s.tangled = append(s.tangled, g.page)
	}
	return len(d.gaps) == 0
}

// compareTotals finds damage that leaves each item sound. It is no use once an item is known to be missing.
func (s *survey) compareTotals(sum uint64, indexWhole bool) {
	switch {
	// Where items have no checksum, only the index can tell that many are gone.
	case s.sum != sum, indexWhole && s.Unverified > 0 && s.unindexed < -1:
		s.lose("the items do not add up to what was last written: some are missing, or are older copies")
	case s.counts != 0:
		s.found("a partition's count differs from its items")
	case s.expiries != 0:
		s.found("the index of expiry differs from the items")
	}
}

func (s *survey) visit(e element) error {
	if isCountKey(e.key) {
		if n, err := decodeCount(e.key, e.value); err == nil {
			s.counts -= uint64(n) * maphash.Bytes(hashSeed, e.key)
			return s.ctx.Err()
		}
	} else if item, err := decode(e.key, e.value); err == nil {
		return s.keep(item)
	}
	bad := badItem{element: e, description: "item " + describeKey(e.key) + " is damaged beyond recovery"}
	item, corrected := correct(e)
	switch {
	case corrected:
		bad.right, bad.description = &item.Item, "item "+item.Describe()+" has one flipped bit, which its checksum corrects"
	case len(e.value) == numberBytes || len(e.value) == numberBytes+checksumBytes:
		bad.description = "the count of partition " + describeKey(e.key) + " is damaged"
	}
	s.bad, s.Found = append(s.bad, bad), append(s.Found, bad.description)
	if corrected {
		return s.keep(item)
	}
	return nil
}

func correct(e element) (stored, bool) {
	key, value, ok := unflip(e.key, e.value)
	if !ok {
		return stored{}, false
	}
	item, err := decode(key, value)
	return item, err == nil && item.checked && wellFormed(item.Item)
}

func (s *survey) keep(item stored) error {
	s.Items++
	if !item.checked {
		s.Unverified++
	}
	s.sum += uint64(item.sum)
	s.counts += maphash.Bytes(hashSeed, countKey(item.PK))
	if item.ExpiresAt != 0 {
		s.expiries += maphash.Bytes(hashSeed, expiryKey(item.Item))
		s.unindexed++
	}
	if s.audit != nil {
		s.audit.See(item.Item, item.checked)
	}
	if s.show != nil {
		return s.show(item.Item)
	}
	return nil
}

// err sums up the damage that is there, or is nil.
func (s *survey) err() error {
	switch len(s.Found) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("%w: %s", table.ErrDamaged, s.Found[0])
	}
	return fmt.Errorf("%w: %s (and %d more)", table.ErrDamaged, s.Found[0], len(s.Found)-1)
}

package bolt

import (
	"bytes"
	"encoding/binary"
	"hash/fnv"
	"io"
)

// This file reads bbolt's pages without bbolt, which trusts them. On a bad page bbolt panics or follows a wild pointer,
// and while it opens a file it does so in a goroutine of its own, where nothing can recover.
//
//	page     id (8 bytes), kind (2), elements (2), further pages (4); the elements; their keys and values
//	branch   element: offset of the key (4), its length (4), child page (8)
//	leaf     element: flags (4), offset of the key (4), its length (4), length of the value (4)
//	bucket   value: root page (8), sequence (8); with a root of 0, the bucket's only page follows
//	header   magic (4), version (4), page size (4), flags (4), root bucket (16), free list (8), pages (8), transaction (8), checksum (8)
const (
	pageHeaderBytes   = 16
	elementBytes      = 16
	bucketHeaderBytes = 16
	fileHeaderBytes   = 64

	branchPage = 1
	leafPage   = 2
	bucketFlag = 1

	// maxPageBytes is far more than a leaf of the largest items takes.
	maxPageBytes = 16 << 20
	maxDepth     = 64
)

var native = binary.NativeEndian

// snapshot is where one transaction's tree is.
type snapshot struct{ pageBytes, pages, root, transaction uint64 }

// readHeaders finds the later of the file's two headers, as bbolt does, and counts those that are sound.
func readHeaders(file io.ReaderAt) (latest snapshot, sound int) {
	// The second is one page in, and the size of a page is what a damaged first one cannot tell.
	for offset := uint64(0); offset <= 64<<10 && sound < 2; offset = max(2*offset, 1<<10) {
		raw, sum := make([]byte, fileHeaderBytes), fnv.New64a()
		_, err := file.ReadAt(raw, int64(offset+pageHeaderBytes))
		_, _ = sum.Write(raw[:56])
		s := snapshot{pageBytes: uint64(native.Uint32(raw[8:])), root: native.Uint64(raw[16:]), pages: native.Uint64(raw[40:]), transaction: native.Uint64(raw[48:])}
		if err != nil || sum.Sum64() != native.Uint64(raw[56:]) || offset != 0 && offset != s.pageBytes {
			continue
		}
		if sound++; s.transaction >= latest.transaction {
			latest = s
		}
	}
	return latest, sound
}

// element is a leaf's key and value, or a branch's key and child. One that points outside its page has no key.
type element struct {
	key, value []byte
	flags      uint32
	child      uint64
}

type page struct {
	leaf     bool
	elements []element
}

// parsePage reports false for a page whose elements cannot be told.
func parsePage(raw []byte) (p page, ok bool) {
	if len(raw) < pageHeaderBytes {
		return p, false
	}
	kind, count := native.Uint16(raw[8:]), int(native.Uint16(raw[10:]))
	keysAt := pageHeaderBytes + count*elementBytes
	if p.leaf = kind == leafPage; !p.leaf && kind != branchPage || keysAt > len(raw) {
		return p, false
	}
	p.elements = make([]element, count)
	for i := range p.elements {
		at, e := pageHeaderBytes+i*elementBytes, &p.elements[i]
		field := func(n int) uint64 { return uint64(native.Uint32(raw[at+4*n:])) }
		start, keyBytes, valueBytes := uint64(at)+field(0), field(1), uint64(0)
		if p.leaf {
			e.flags, start, keyBytes, valueBytes = uint32(field(0)), uint64(at)+field(1), field(2), field(3)
		} else {
			e.child = native.Uint64(raw[at+8:])
		}
		if i == 0 && start != uint64(keysAt) {
			// The first key follows the last element, so the count of elements cannot be believed.
			return p, false
		}
		if end := start + keyBytes + valueBytes; end <= uint64(len(raw)) {
			e.key, e.value = raw[start:start+keyBytes], raw[start+keyBytes:end]
		}
	}
	return p, true
}

// span is the keys from low up to, but without, high. A nil high is no bound.
type span struct{ low, high []byte }

func (s span) holds(key []byte) bool {
	return bytes.Compare(key, s.low) >= 0 && (s.high == nil || bytes.Compare(key, s.high) < 0)
}

// gap is a page that cannot be read, and the keys that were under it.
type gap struct {
	span
	page  uint64
	depth int
}

// tree walks the pages of one snapshot.
type tree struct {
	snapshot
	file    io.ReaderAt
	reached map[uint64]bool
	// tangled are the pages that can be read here, but on which bbolt would lose its way.
	tangled []uint64
}

// read reports false unless the page is there, and says that it is the one asked for.
func (t *tree) read(id uint64) (p page, length uint64, ok bool) {
	if id < 2 || id >= t.pages {
		return p, 0, false
	}
	raw := make([]byte, t.pageBytes)
	if _, err := t.file.ReadAt(raw, int64(id*t.pageBytes)); err != nil || native.Uint64(raw) != id {
		return p, 0, false
	}
	length = 1 + uint64(native.Uint32(raw[12:]))
	if id+length > t.pages || length*t.pageBytes > maxPageBytes {
		return p, 0, false
	}
	if length > 1 {
		raw = make([]byte, length*t.pageBytes)
		n, _ := t.file.ReadAt(raw, int64(id*t.pageBytes)) // The elements beyond a cut then have no key.
		raw = raw[:n]
	}
	p, ok = parsePage(raw)
	return p, length, ok
}

// descent is one walk through one bucket.
type descent struct {
	*tree
	visit func(element) error
	// flags are those that each leaf element should have.
	flags uint32

	gaps []gap
	// leafDepth is the same for all leaves; 0 until one is seen.
	leafDepth int
}

// bucket shows the elements of the bucket that a value describes.
func (d *descent) bucket(value []byte) error {
	if len(value) < bucketHeaderBytes {
		d.gaps = append(d.gaps, gap{page: d.root})
		return nil
	}
	if root := native.Uint64(value); root != 0 {
		return d.descend(root, span{}, 1)
	}
	p, ok := parsePage(value[bucketHeaderBytes:])
	if !ok || !p.leaf {
		d.gaps = append(d.gaps, gap{page: d.root})
		return nil
	}
	return d.elements(d.root, p, span{}, 1)
}

func (d *descent) descend(id uint64, within span, depth int) error {
	p, length, ok := d.read(id)
	if !ok || d.reached[id] || depth > maxDepth || len(p.elements) == 0 && (depth > 1 || !p.leaf) {
		d.gaps = append(d.gaps, gap{within, id, depth})
		return nil
	}
	// bbolt finds a page in its parent by its first key. If the two differ, a write leaves the old page in the tree beside the new.
	if depth > 1 && !bytes.Equal(p.elements[0].key, within.low) {
		d.tangled = append(d.tangled, id)
	}
	for part := id; part < id+length; part++ {
		if d.reached[part] {
			d.tangled = append(d.tangled, id)
		}
		d.reached[part] = true
	}
	return d.elements(id, p, within, depth)
}

func (d *descent) elements(id uint64, p page, within span, depth int) (err error) {
	for i, e := range p.elements {
		if len(e.key) == 0 || !within.holds(e.key) || i > 0 && bytes.Compare(p.elements[i-1].key, e.key) >= 0 || p.leaf && e.flags != d.flags {
			d.tangled = append(d.tangled, id)
		}
		switch {
		case p.leaf:
			d.leafDepth, err = depth, d.visit(e)
		case i+1 < len(p.elements):
			err = d.descend(e.child, span{e.key, p.elements[i+1].key}, depth+1)
		default:
			err = d.descend(e.child, span{e.key, within.high}, depth+1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

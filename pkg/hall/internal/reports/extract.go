package reports

import (
	"cmp"
	"encoding/base64"
	"encoding/json"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/wire"
)

const (
	defaultRows    = 1000
	defaultCSVRows = 5000
	// maxExtractBytes of JSON stay within a Lambda's 6 MB, as a file and in base64 too.
	maxExtractBytes = 3 << 20
)

// extract gathers a page of a list that is worked out rather than stored.
type extract[T any] struct {
	limit, bytes int
	items        []T
	// last is the place to go on from, if there is more.
	last any
	more bool
}

func newExtract[T any](form wire.Extract, page wire.LongPage) extract[T] {
	limit := defaultRows
	if form.Format == wire.FormatCSV {
		limit = defaultCSVRows
	}
	return extract[T]{limit: cmp.Or(page.Limit, limit), items: []T{}}
}

// add takes an item, unless the page is full. Then it ends the page at before, the place just ahead of the item.
func (e *extract[T]) add(item T, before any) bool {
	encoded, _ := json.Marshal(item) // It holds only text and numbers.
	e.bytes += len(encoded)
	if len(e.items) == e.limit || e.bytes > maxExtractBytes {
		e.endAt(before)
		return false
	}
	e.items = append(e.items, item)
	return true
}

// endAt ends the page, however short it is, and has the next begin from a place.
func (e *extract[T]) endAt(place any) { e.last, e.more = place, true }

func (e *extract[T]) list() wire.List[T] {
	list := wire.List[T]{Items: e.items}
	if e.more {
		place, _ := json.Marshal(e.last) // It holds only text and numbers.
		list.Cursor = op.CursorOf(string(place))
	}
	return list
}

// placeOf reads an extract's cursor; nil for the first page.
func placeOf[P any](cursor string) (*P, error) {
	if cursor == "" {
		return nil, nil
	}
	place := new(P)
	if raw, err := base64.RawURLEncoding.DecodeString(cursor); err != nil || json.Unmarshal(raw, place) != nil {
		return nil, op.ForeignCursor()
	}
	return place, nil
}

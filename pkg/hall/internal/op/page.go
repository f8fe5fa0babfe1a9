package op

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"unicode/utf8"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/wire"
)

const defaultPageLength = 100

// PageOf reads a page's cursor as the sort key to go on from.
func PageOf(page wire.Page) (from string, limit int, err error) {
	sk, err := base64.RawURLEncoding.DecodeString(page.Cursor)
	if err != nil || !utf8.Valid(sk) || bytes.IndexByte(sk, 0) >= 0 || len(sk) > table.MaxSKBytes {
		return "", 0, ForeignCursor()
	}
	return string(sk), cmp.Or(page.Limit, defaultPageLength), nil
}

// CursorOf turns the place to go on from into a cursor; nil at the end of a list.
func CursorOf(next string) *string {
	if next == "" {
		return nil
	}
	return new(base64.RawURLEncoding.EncodeToString([]byte(next)))
}

// Paged answers one page of a list of records.
func Paged[R, T any](page wire.Page, list func(from string, limit int) ([]store.Row[R], string, error), show func(*R) T) (*wire.List[T], error) {
	from, limit, err := PageOf(page)
	if err != nil {
		return nil, err
	}
	rows, next, err := list(from, limit)
	items := make([]T, len(rows))
	for i, row := range rows {
		items[i] = show(row.Record)
	}
	return &wire.List[T]{Items: items, Cursor: CursorOf(next)}, err
}

// RowsIn lists the records of a range, for Paged.
func RowsIn[R any](o *Op, r table.Range) func(from string, limit int) ([]store.Row[R], string, error) {
	return func(from string, limit int) ([]store.Row[R], string, error) {
		return store.List[R](o.Tx, store.Page(r, from, limit))
	}
}

// RowAt lists one record, or none, for Paged.
func RowAt[R any](o *Op, key table.Key) func(from string, limit int) ([]store.Row[R], string, error) {
	return func(string, int) ([]store.Row[R], string, error) {
		record, err := store.Get[R](o.Tx, key)
		if record == nil {
			return nil, "", err
		}
		return []store.Row[R]{{Record: record}}, "", nil
	}
}

// ForeignCursor is the refusal for a cursor that cannot be read.
func ForeignCursor() error {
	return refusal.Invalid("cursor", "refusal.foreignCursor")
}

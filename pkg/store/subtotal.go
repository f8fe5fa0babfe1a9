package store

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/usher/usher/pkg/report"
	"github.com/usher/usher/pkg/table"
)

const (
	subtotalKeepMs = 60 * 60 * 1000
	// subtotalPieceBytes fit an item in base64.
	subtotalPieceBytes = 256 << 10
)

// Subtotal is how far a report has come that is too long for one request. It is written once, and kept for an hour.
type Subtotal struct {
	Rows []report.Tally `json:"rows"`
	// Left has the roll-ups that are still to be added.
	Left []RollupRange `json:"left"`
}

// RollupRange is some of a branch's roll-ups.
type RollupRange struct {
	BranchID int64       `json:"branchId"`
	Range    table.Range `json:"range"`
}

// subtotalPiece is one of the items that hold a Subtotal, as gzipped JSON.
type subtotalPiece struct {
	Pieces int    `json:"pieces"`
	Bytes  []byte `json:"bytes"`
}

// Each piece has a partition to itself, since one partition takes only a megabyte a second.
func subtotalKey(name string, piece int) table.Key {
	return table.Key{PK: "SUBTOTAL#" + Hash(name)[:32] + "#" + strconv.Itoa(piece), SK: only}
}

// SaveSubtotal writes a subtotal at once, under a name that has not been used.
func (tx *Tx) SaveSubtotal(name string, s Subtotal) error {
	var packed bytes.Buffer
	zipper, err := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if err != nil {
		return err
	}
	if err := errors.Join(json.NewEncoder(zipper).Encode(s), zipper.Close()); err != nil {
		return err
	}
	// Nobody knows the name until every piece is written, so they need no transaction.
	var puts errgroup.Group
	pieces := slices.Collect(slices.Chunk(packed.Bytes(), subtotalPieceBytes))
	for i, piece := range pieces {
		item := tx.item(subtotalKey(name, i), subtotalPiece{len(pieces), piece}, tx.nowMs+subtotalKeepMs)
		puts.Go(func() error { return tx.store.table.Commit(tx.ctx, []table.Write{{Item: item}}) })
	}
	return puts.Wait()
}

// Subtotal reads one, or nil if there is none of that name or it has expired.
func (tx *Tx) Subtotal(name string) (*Subtotal, error) {
	var packed bytes.Buffer
	for i, pieces := 0, 1; i < pieces; i++ {
		piece, err := Get[subtotalPiece](tx, subtotalKey(name, i))
		if piece == nil {
			return nil, err
		}
		pieces = piece.Pieces
		packed.Write(piece.Bytes)
	}
	unzipper, err := gzip.NewReader(&packed)
	if err != nil {
		return nil, err
	}
	s := &Subtotal{}
	return s, json.NewDecoder(unzipper).Decode(s)
}

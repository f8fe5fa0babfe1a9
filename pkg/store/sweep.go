package store

import "github.com/usher/usher/pkg/table"

var sweptKey = table.Key{PK: "SWEPT", SK: only}

type swept struct {
	AtMs int64 `json:"atMs"`
}

// NoteSweep records that a sweep has just finished.
func (tx *Tx) NoteSweep() { tx.Put(sweptKey, swept{tx.nowMs}, 0) }

// SweptMs is when NoteSweep was last called, or 0.
func (tx *Tx) SweptMs() (int64, error) {
	last, err := Get[swept](tx, sweptKey)
	if last == nil {
		return 0, err
	}
	return last.AtMs, nil
}

package view

import (
	"time"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
)

// ClockOf gives what is needed to write times in a branch's zone, or in UTC if there is no such branch.
func ClockOf(o *op.Op, branchID int64) *queue.Description {
	if b, _ := o.Tx.Branch(branchID); b != nil {
		return &b.Description
	}
	return &queue.Description{TimeZone: "UTC"}
}

// Instant is a stored time, where 0 is none.
func Instant(ms int64) time.Time {
	if ms == 0 {
		return time.Time{}
	}
	return time.UnixMilli(ms)
}

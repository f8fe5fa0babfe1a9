// Package dispatch folds a branch's events into its derived state, many events in one commit.
// To fold an event is to add it to a running result, exactly once. What is derived is up to a list of folders.
package dispatch

import (
	"github.com/usher/usher/pkg/hall/internal/op"
)

// Room has the package's operations, and what they need.
type Room struct {
	Core *op.Core
	// Folders run in this order, after the lines have their new stamps.
	Folders []Folder
}

// Fold adds what follows from a batch to the dispatcher's commit, or to the batch's State.
// It may run several times before a commit succeeds, so any other effect belongs in Batch.AfterCommit.
type Fold func(o *op.Op, b *Batch) error

// Folder is what a room adds to the dispatcher. It is called before anything is read, so that it can start
// reads that share the first round trip, and returns the room's Fold.
type Folder func(o *op.Op, branchID int64) Fold

// Folding is the Folder of a room that has no reads to start.
func Folding(fold Fold) Folder {
	return func(*op.Op, int64) Fold { return fold }
}

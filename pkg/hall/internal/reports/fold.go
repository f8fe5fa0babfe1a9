package reports

import (
	"github.com/usher/usher/pkg/hall/internal/dispatch"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/report"
)

// Fold adds a batch of events to the roll-ups.
func Fold(o *op.Op, b *dispatch.Batch) error {
	changes := report.Rollups{}
	for i := range b.Events {
		changes.Count(&b.Events[i].Event, b.Branch.RetentionMs())
	}
	return o.Tx.AddRollups(b.Branch.ID, changes)
}

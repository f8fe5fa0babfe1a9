// Package upkeep keeps the hall running: the sweep, the tasks that were set aside, and the checks of its health.
package upkeep

import (
	"sync/atomic"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/table"
)

// Room has the package's operations, and what they need.
type Room struct {
	Core  *op.Core
	Table table.Table
	// SweepNotedMs is when this process last noted a sweep in the table.
	SweepNotedMs *atomic.Int64
}

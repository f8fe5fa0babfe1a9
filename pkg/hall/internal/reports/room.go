// Package reports adds events to the roll-ups, and answers reports, call records and staffing from them.
package reports

import (
	"github.com/usher/usher/pkg/hall/internal/op"
)

// Room has the package's operations, and what they need.
type Room struct {
	Core *op.Core
}

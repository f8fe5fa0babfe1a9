// Package desk has what a clerk does: calling, serving and finishing at a window, and correcting and holding tickets.
package desk

import (
	"github.com/usher/usher/pkg/hall/internal/op"
)

// Room has the package's operations, and what they need.
type Room struct {
	Core *op.Core
}

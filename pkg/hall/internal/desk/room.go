// Package desk has what a clerk does at a window: calling, serving, finishing and the like.
package desk

import (
	"github.com/usher/usher/pkg/hall/internal/op"
)

// Room has the package's operations, and what they need.
type Room struct {
	Core *op.Core
}

// Package tickets has what happens to an issued ticket away from a window: finding it, checking in,
// moving, dropping back, cancelling, rating, and reaching its deadline.
package tickets

import (
	"github.com/usher/usher/pkg/hall/internal/op"
)

// Room has the package's operations, and what they need.
type Room struct {
	Core *op.Core
}

// Package intake issues tickets: it holds a take to the quotas and caps, and draws its number.
package intake

import (
	"github.com/usher/usher/pkg/hall/internal/op"
)

// Room has the package's operations, and what they need.
type Room struct {
	Core *op.Core
}

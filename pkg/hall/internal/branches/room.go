// Package branches has what a manager does to a branch: describing it, and pausing and clearing its lines.
package branches

import (
	"github.com/usher/usher/pkg/hall/internal/op"
)

// Room has the package's operations, and what they need.
type Room struct {
	Core *op.Core
	// PublicURL and SocketURL are shown with a branch. Left empty, they follow the request's origin.
	PublicURL, SocketURL string
}

// Package paperwork keeps what a customer prepares: checklists, drafts of forms, and cases.
package paperwork

import (
	"github.com/usher/usher/pkg/hall/internal/op"
)

// Room has the package's operations, and what they need.
type Room struct {
	Core *op.Core
}

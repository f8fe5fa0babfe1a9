// Package view shows the hall as callers see it: tickets, the board, estimates and the day's status. It writes nothing.
package view

import (
	"github.com/usher/usher/pkg/hall/internal/op"
)

// Room has the package's operations, and what they need.
type Room struct {
	Core *op.Core
}

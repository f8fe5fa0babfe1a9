// Package push keeps the lists of who follows a branch or watches a ticket, and sends them frames over WebSockets.
package push

import (
	"github.com/usher/usher/pkg/hall/internal/op"
)

// Room has the package's operations, and what they need.
type Room struct {
	Core    *op.Core
	Sockets Sockets
	// MaxDisplays caps the anonymous sockets of a branch.
	MaxDisplays int
	// MaxFrameBytes is the largest frame that Sockets can deliver; 0 for any.
	MaxFrameBytes int
}

// The room's tasks. It sends them itself, once it has read the board that goes with them.
var (
	// FramesTask sends a batch's frames to a branch's displays.
	FramesTask = op.Kind{Name: "frames", Lane: op.LanePush, Route: routeFrames, SentByRoom: true}
	// PhonesTask updates the phones whose tickets a batch changed or moved.
	PhonesTask = op.Kind{Name: "phones", Lane: op.LanePush, Route: route, SentByRoom: true}
)

// routeFrames sends frames that the sweep found, which have no board, to BoardWorker for one.
func routeFrames(p op.Parcel, branch string) (op.Lane, string) {
	if p.Board == nil && !p.BoardTooLarge {
		return op.LaneEvents, branch
	}
	return route(p, branch)
}

// route serves sockets that have refused a frame in a group apart, so that waiting for them holds up no other.
func route(p op.Parcel, branch string) (op.Lane, string) {
	if p.Sockets != nil {
		return op.LanePush, "refused-" + branch
	}
	return op.LanePush, p.Kind + "-" + branch
}

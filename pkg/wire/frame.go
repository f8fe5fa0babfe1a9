package wire

import "github.com/usher/usher/pkg/queue"

// The frame types that are no hall event.
const (
	FramePong         = "PONG"
	FrameTicketUpdate = "TICKET_UPDATE"
	FrameError        = "ERROR"
)

// MaxCompactFrameBytes is the most that a compact socket gets in one frame. It is within API Gateway's 32 KB.
const MaxCompactFrameBytes = 32_000

// Frame is a WebSocket message from the server.
type Frame[T any] struct {
	Type    string `json:"type"`
	Time    string `json:"time,omitempty" format:"date-time"`
	EventID string `json:"eventId,omitempty"`
	Seq     int64  `json:"seq"`
	Data    T      `json:"data,omitzero"`
	Board   *Board `json:"board,omitempty" doc:"Left out where it would make the frame too large for the socket; fetch it then."`
}

// Event is the data of a display's frame. It holds no personal data.
type Event struct {
	// Step is the type in the history, of which several can share one type of frame.
	Step          queue.EventType `json:"step"`
	BranchID      int64           `json:"branchId"`
	TicketID      int64           `json:"ticketId,omitempty"`
	TicketNo      string          `json:"ticketNo,omitempty"`
	ServiceType   string          `json:"serviceType,omitempty"`
	Status        queue.Status    `json:"status,omitempty"`
	WindowID      int64           `json:"windowId,omitempty"`
	WindowNo      string          `json:"windowNo,omitempty"`
	CallID        string          `json:"callId,omitempty"`
	CallTime      string          `json:"callTime,omitempty" format:"date-time"`
	AnnounceCount int             `json:"announceCount,omitempty"`
}

// SocketQuery is the query of a WebSocket's address.
type SocketQuery struct {
	BranchID int64  `json:"branchId,omitempty" accept:"string" minimum:"1" maximum:"9007199254740991"`
	Compact  bool   `json:"compact,omitempty"`
	Language string `json:"language,omitempty" maxLength:"35" doc:"Of its errors. Default: Accept-Language."`
}

// SocketMessage is a WebSocket message from a client.
type SocketMessage struct {
	Action      string `json:"action" enum:"ping,watch,follow"`
	BranchID    int64  `json:"branchId,omitempty" accept:"string" minimum:"1" maximum:"9007199254740991" doc:"For follow."`
	Key         string `json:"key,omitempty" maxLength:"512" doc:"For follow: a key of the branch, which exempts the socket from the cap on anonymous displays."`
	Compact     bool   `json:"compact,omitempty" doc:"For follow: no frame is over 32 KB, and bursts are merged. A frame may then lack its board."`
	TicketID    int64  `json:"ticketId,omitempty" accept:"string" minimum:"1" maximum:"9007199254740991"`
	TicketToken string `json:"ticketToken,omitempty" maxLength:"512"`
	Language    string `json:"language,omitempty" maxLength:"35" doc:"Of an error in answer to it, and after watch or follow of later ones. For watch, of the estimate's text too."`
}

package api

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/input"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/wire"
)

// MaxMessageBytes is the largest WebSocket message a client may send.
const MaxMessageBytes = 4 << 10

// Connect decides on a new socket from its handshake, and subscribes it to the branch in its query, if any.
// It returns nil to accept.
func (o Options) Connect(h *hall.Hall, r *http.Request, socketID string) *refusal.Error {
	fields, err := QueryFields(r.URL.RawQuery)
	if err != nil || len(fields) == 0 {
		return o.refusal(err)
	}
	var in wire.SocketQuery
	if _, err := input.Decode(fields, &in); err != nil {
		return o.refusal(err)
	}
	req, err := o.Request(r)
	if err != nil {
		return o.refusal(err)
	}
	return o.refusal(h.Connect(r.Context(), req, socketID, in))
}

// Hear acts on a client's message and returns the frame to answer with, an ERROR frame if it is refused.
func (o Options) Hear(ctx context.Context, h *hall.Hall, socketID string, message []byte) []byte {
	reply, err := hear(ctx, h, socketID, message)
	if refused := o.refusal(err); refused != nil {
		return ErrorFrame(refused)
	}
	return reply
}

func hear(ctx context.Context, h *hall.Hall, socketID string, message []byte) ([]byte, error) {
	if len(message) > MaxMessageBytes {
		return nil, refusal.New(http.StatusRequestEntityTooLarge, "BODY_TOO_LARGE", "a message may have at most %d bytes", "消息最多 %d 字节", MaxMessageBytes)
	}
	fields, err := input.Parse(message)
	if err != nil {
		return nil, err
	}
	var in wire.SocketMessage
	if _, err := input.Decode(fields, &in); err != nil {
		return nil, err
	}
	return h.Hear(ctx, socketID, &in)
}

// ErrorFrame is an ERROR frame, whose data is the envelope that HTTP would answer with.
func ErrorFrame(refused *refusal.Error) []byte {
	frame, _ := json.Marshal(wire.Frame[wire.Envelope[any]]{Type: wire.FrameError, Data: envelopeOf(refused, false)})
	return frame
}

// refusal logs an internal cause and hides it.
func (o Options) refusal(err error) *refusal.Error {
	if refused := refusal.As(err); refused != nil || err == nil {
		return refused
	}
	cmp.Or(o.Log, slog.Default()).Error("socket", "cause", err)
	return refusal.Unavailable()
}

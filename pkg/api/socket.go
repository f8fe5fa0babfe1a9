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
	"github.com/usher/usher/pkg/words"
)

// MaxMessageBytes is the largest WebSocket message a client may send.
const MaxMessageBytes = 4 << 10

// Connect decides on a new socket from its handshake, and subscribes it to the branch in its query, if any.
// It returns nil to accept.
func (o Options) Connect(h *hall.Hall, r *http.Request, socketID string) *refusal.Error {
	fields, err := QueryFields(r.URL.RawQuery)
	if err != nil {
		return o.refusal(err)
	}
	if len(fields) == 0 {
		// Errors are in English unless asked otherwise, so most sockets without a query need no record yet.
		if language := languageOf(r); language != "" && language != words.English {
			return o.refusal(h.Connect(r.Context(), &hall.Request{Language: language}, socketID, wire.SocketQuery{}))
		}
		return nil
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
	refused := o.refusal(err)
	if refused == nil {
		return reply
	}
	// Even a message that is refused may say its language.
	var asked struct{ Language string }
	_ = json.Unmarshal(message, &asked)
	language := words.Match(asked.Language)
	if language == "" {
		language = h.SocketLanguage(ctx, socketID)
	}
	return errorFrame(refused, language)
}

func hear(ctx context.Context, h *hall.Hall, socketID string, message []byte) ([]byte, error) {
	if len(message) > MaxMessageBytes {
		return nil, refusal.New(http.StatusRequestEntityTooLarge, "BODY_TOO_LARGE", "refusal.messageTooLarge", "count", MaxMessageBytes)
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

// ErrorFrame answers a handshake that is refused.
func ErrorFrame(r *http.Request, refused *refusal.Error) []byte {
	return errorFrame(refused, languageOf(r))
}

// errorFrame has as its data the envelope that HTTP would answer with.
func errorFrame(refused *refusal.Error, language words.Language) []byte {
	frame, _ := json.Marshal(wire.Frame[wire.Envelope[any]]{Type: wire.FrameError, Data: envelopeOf(refused, language)})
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

package halltest

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

// Socket is an open WebSocket.
type Socket struct {
	Conn *websocket.Conn
	t    testing.TB
}

// SocketURL is the branch's wsUrl.
func (b Branch) SocketURL() string {
	b.T.Helper()
	return b.Get("/branches/%d", b.ID).OK().Str("wsUrl")
}

// Display connects as a display does.
func (b Branch) Display() *Socket {
	b.T.Helper()
	return Dial(b.T, b.SocketURL())
}

// Phone connects without a query.
func (b Branch) Phone() *Socket {
	b.T.Helper()
	address, _, _ := strings.Cut(b.SocketURL(), "?")
	return Dial(b.T, address)
}

// Dial opens a socket that closes with the test.
func Dial(t testing.TB, url string) *Socket {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, url, nil) //nolint:bodyclose // The library closes it.
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(1 << 20)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return &Socket{Conn: conn, t: t}
}

// Send sends a message as JSON.
func (s *Socket) Send(message any) {
	s.t.Helper()
	encoded, err := json.Marshal(message)
	if err == nil {
		err = s.Conn.Write(s.t.Context(), websocket.MessageText, encoded)
	}
	if err != nil {
		s.t.Fatal(err)
	}
}

// Next is the next frame.
func (s *Socket) Next() Value {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), Patience)
	defer cancel()
	_, frame, err := s.Conn.Read(ctx)
	if err != nil {
		s.t.Fatalf("no frame came: %v", err)
	}
	return parse(s.t, frame)
}

// Until passes over frames until one of that type comes.
func (s *Socket) Until(frameType string) Value {
	s.t.Helper()
	for {
		if frame := s.Next(); frame.Str("type") == frameType {
			return frame
		}
	}
}

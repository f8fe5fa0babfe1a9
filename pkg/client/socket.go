package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const (
	maxFrameBytes = 1 << 20
	// minSilence is the least that a socket may stay quiet, pings unanswered, before it counts as dead.
	minSilence = 2 * time.Second
)

type socketMessage struct {
	Action      string `json:"action"`
	BranchID    int64  `json:"branchId,omitempty"`
	Key         string `json:"key,omitempty"`
	Compact     bool   `json:"compact,omitempty"`
	TicketID    int64  `json:"ticketId,omitempty"`
	TicketToken string `json:"ticketToken,omitempty"`
	Language    string `json:"language,omitempty"`
}

type frame struct {
	Type  string          `json:"type"`
	Seq   int64           `json:"seq"`
	Data  json.RawMessage `json:"data"`
	Board json.RawMessage `json:"board"`
}

// keepSocket holds a subscription until ctx ends. hear is told which frame is the first of its connection.
func (c *Client) keepSocket(ctx context.Context, branchID int64, hello socketMessage, hear func(f frame, first bool)) {
	for failures := 1; ; failures++ {
		began := time.Now()
		err := c.useSocket(ctx, branchID, hello, hear)
		if ctx.Err() != nil {
			return
		}
		c.options.OnTrouble(fmt.Errorf("socket: %w", err))
		// Only a socket that lasted resets the back-off, or one dropped at once would be redialled in a tight loop.
		if time.Since(began) > c.options.RefreshEvery {
			failures = 1
		}
		if !pause(ctx, backoff(failures, c.options.RefreshEvery)) {
			return
		}
	}
}

func (c *Client) useSocket(ctx context.Context, branchID int64, hello socketMessage, hear func(frame, bool)) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	conn, err := c.dial(ctx, branchID)
	if err != nil {
		return err
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxFrameBytes)
	go func() {
		// A failed write shows in the next read.
		for message := hello; wsjson.Write(ctx, conn, message) == nil && pause(ctx, c.options.RefreshEvery); {
			message = socketMessage{Action: "ping"}
		}
	}()
	for first := true; ; first = false {
		f, err := c.nextFrame(ctx, conn)
		if err != nil {
			return err
		}
		hear(f, first)
	}
}

// dial asks for the address each time, since a redeployment can move it.
func (c *Client) dial(ctx context.Context, branchID int64) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	branch, err := c.GetBranch(ctx, BranchRef{BranchID: branchID})
	if err != nil {
		return nil, err
	}
	address, _, _ := strings.Cut(branch.WsURL, "?")
	if strings.HasPrefix(c.base, "https:") && !strings.HasPrefix(address, "wss:") {
		return nil, errors.New("the hall is served over TLS but its wsUrl is not; set its public URL")
	}
	conn, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: c.options.HTTPClient}) //nolint:bodyclose // The library closes it.
	return conn, err
}

func (c *Client) nextFrame(ctx context.Context, conn *websocket.Conn) (f frame, err error) {
	ctx, cancel := context.WithTimeout(ctx, max(2*c.options.RefreshEvery, minSilence))
	defer cancel()
	if err := wsjson.Read(ctx, conn, &f); err != nil || f.Type != "ERROR" {
		return f, err
	}
	refused := &Error{}
	return f, cmp.Or(json.Unmarshal(f.Data, refused), error(refused))
}

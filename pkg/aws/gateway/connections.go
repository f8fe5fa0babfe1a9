package gateway

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/smithy-go/encoding/httpbinding"

	"github.com/usher/usher/pkg/hall"
)

// MaxFrameBytes is the most that @connections takes in one post.
const MaxFrameBytes = 128 << 10

const (
	postTries   = 3
	postTimeout = 2 * time.Second
	// firstBackoff is short, since a branch's next frames wait meanwhile. The hall tries again later, and apart.
	firstBackoff    = 10 * time.Millisecond
	idleConnections = 64
	maxAnswerBytes  = 4 << 10
)

// Connections is a hall.Sockets that posts to a WebSocket API's management endpoint, signing with the SDK's signer.
// To use the SDK's apigatewaymanagementapi client in its place, only this file need change.
type Connections struct {
	stageURL    string
	region      string
	credentials aws.CredentialsProvider
	signer      *v4.Signer
	client      *http.Client
}

// NewConnections takes the stage's address, https://ID.execute-api.REGION.amazonaws.com/STAGE.
func NewConnections(stageURL string, config aws.Config) *Connections {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: idleConnections, IdleConnTimeout: time.Minute}
	return &Connections{
		stageURL: stageURL, region: config.Region, credentials: config.Credentials,
		signer: v4.NewSigner(), client: &http.Client{Transport: transport, Timeout: postTimeout},
	}
}

// Post implements hall.Sockets.
func (c *Connections) Post(ctx context.Context, socketID string, frame []byte) error {
	return c.call(ctx, http.MethodPost, socketID, frame)
}

// CloseSocket implements hall.SocketCloser.
func (c *Connections) CloseSocket(ctx context.Context, socketID string) error {
	return c.call(ctx, http.MethodDelete, socketID, nil)
}

// call backs off and tries again when it is throttled or the gateway fails.
func (c *Connections) call(ctx context.Context, method, socketID string, frame []byte) error {
	for try := 1; ; try++ {
		status, err := c.send(ctx, method, socketID, frame)
		switch {
		case err != nil:
			return err
		case status == http.StatusGone:
			return hall.ErrGone
		case status == http.StatusRequestEntityTooLarge:
			return hall.ErrTooLarge
		case status < http.StatusMultipleChoices:
			return nil
		case try == postTries, status != http.StatusTooManyRequests && status < http.StatusInternalServerError:
			return fmt.Errorf("@connections answered %d", status)
		}
		select {
		case <-time.After(rand.N(firstBackoff << try)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *Connections) send(ctx context.Context, method, socketID string, frame []byte) (status int, err error) {
	// An id often ends in "=". It is escaped as the SDK's own clients do it, and signed as it is sent.
	address := c.stageURL + "/@connections/" + httpbinding.EscapePath(socketID, true)
	r, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(frame))
	if err != nil {
		return 0, err
	}
	credentials, err := c.credentials.Retrieve(ctx)
	if err != nil {
		return 0, err
	}
	hash := sha256.Sum256(frame)
	if err := c.signer.SignHTTP(ctx, credentials, r, hex.EncodeToString(hash[:]), "execute-api", c.region, time.Now()); err != nil {
		return 0, err
	}
	response, err := c.client.Do(r)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	// Reading to the end lets the connection be used again.
	_, _ = io.CopyN(io.Discard, response.Body, maxAnswerBytes)
	return response.StatusCode, nil
}

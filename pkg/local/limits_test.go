package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/table/tabletest"
)

// pipes is a listener whose connections are in memory, so that a test's time can be simulated.
type pipes struct {
	conns  chan net.Conn
	closed chan struct{}
}

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.conns:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Close() error {
	close(p.closed)
	return nil
}

func (p *pipes) Addr() net.Addr { return &net.TCPAddr{} }

func (p *pipes) dial(context.Context, string, string) (net.Conn, error) {
	client, server := net.Pipe()
	p.conns <- server
	return client, nil
}

type rig struct {
	*Server
	t      *testing.T
	pipes  *pipes
	client *http.Client
}

func inSimulatedTime(t *testing.T, test func(r *rig)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p := &pipes{conns: make(chan net.Conn), closed: make(chan struct{})}
		r := &rig{t: t, pipes: p, client: &http.Client{Transport: &http.Transport{DialContext: p.dial, DisableKeepAlives: true}}}
		r.Server = Start(p, Config{Parts: hall.Parts{Table: tabletest.Bolt(t), Log: slog.New(slog.DiscardHandler)}})
		test(r)
		r.othersAreServed()
		if err := r.Stop(t.Context()); err != nil {
			t.Error(err)
		}
	})
}

// othersAreServed checks that a request is answered without any time passing.
func (r *rig) othersAreServed() {
	start := time.Now()
	response, err := r.client.Get("http://hall/healthz")
	if err != nil {
		r.t.Fatal(err)
	}
	_, _ = io.Copy(io.Discard, response.Body)
	_ = response.Body.Close()
	if response.StatusCode != http.StatusOK || time.Since(start) != 0 {
		r.t.Errorf("another caller got %s after %s", response.Status, time.Since(start))
	}
}

func (r *rig) socket() (conn *websocket.Conn, id string) {
	conn, _, err := websocket.Dial(r.t.Context(), "ws://hall"+hall.SocketPath, &websocket.DialOptions{HTTPClient: r.client}) //nolint:bodyclose // The library closes it.
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { _ = conn.CloseNow() })
	synctest.Wait()
	r.sockets.mu.RLock()
	defer r.sockets.mu.RUnlock()
	for id = range r.sockets.open {
		break
	}
	return conn, id
}

func TestSlowAndOversizedRequestsAreCutOff(t *testing.T) {
	const post = "POST /api/queue/tickets/take HTTP/1.1\r\nHost: hall\r\n"
	for name, c := range map[string]struct {
		sent, answer string
		within       time.Duration
	}{
		"slow headers":        {post + "X-Slow: ", "", headerTimeout},
		"slow body":           {post + "Content-Length: 1000\r\n\r\n{", "408", requestTimeout},
		"huge headers":        {post + "X-Big: " + strings.Repeat("x", 2*maxHeaderBytes), "431", time.Second},
		"huge body announced": {post + "Content-Length: 1000000000\r\n\r\n", "413", time.Second},
		"huge body in chunks": {post + "Transfer-Encoding: chunked\r\n\r\n" + strings.Repeat("10000\r\n"+strings.Repeat(" ", 1<<16)+"\r\n", 20), "413", time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			inSimulatedTime(t, func(r *rig) {
				conn, _ := r.pipes.dial(r.t.Context(), "", "")
				start, stopped := time.Now(), make(chan struct{})
				go func() {
					defer close(stopped)
					for _, err := io.WriteString(conn, c.sent); err == nil; _, err = io.WriteString(conn, " ") {
						time.Sleep(900 * time.Millisecond)
					}
				}()
				r.othersAreServed()
				answer, _ := io.ReadAll(conn)
				if took := time.Since(start); took > c.within || !strings.Contains(string(answer), c.answer) {
					r.t.Errorf("after %s came %q", took, answer)
				}
				<-stopped
			})
		})
	}
}

func TestASocketThatNeverReadsIsCutOff(t *testing.T) {
	for name, frames := range map[string]int{"one frame": 1, "more than is kept": 2 * maxUnsentBytes / 1024} {
		t.Run(name, func(t *testing.T) {
			inSimulatedTime(t, func(r *rig) {
				_, id := r.socket()
				start, frame := time.Now(), make([]byte, 1024)
				for range frames {
					if err := r.sockets.Post(r.t.Context(), id, frame); err != nil || time.Since(start) != 0 {
						r.t.Fatalf("a post was held up: %v", err)
					}
				}
				synctest.Wait()
				if kept := r.sockets.find(id).unsentBytes; kept > maxUnsentBytes {
					r.t.Errorf("%d bytes wait for it", kept)
				}
				time.Sleep(writeTimeout)
				synctest.Wait()
				if err := r.sockets.Post(r.t.Context(), id, nil); !errors.Is(err, hall.ErrGone) {
					r.t.Errorf("the socket is still open: %v", err)
				}
			})
		})
	}
}

func TestASocketThatReadsSlowlyGetsAWholeBurst(t *testing.T) {
	inSimulatedTime(t, func(r *rig) {
		const frames, frameBytes = 60, 263 << 10
		conn, id := r.socket()
		conn.SetReadLimit(frameBytes)
		for range frames {
			if err := r.sockets.Post(r.t.Context(), id, make([]byte, frameBytes)); err != nil {
				r.t.Fatal(err)
			}
		}
		for i := range frames {
			time.Sleep(2 * writeTimeout)
			if _, _, err := conn.Read(r.t.Context()); err != nil {
				r.t.Fatalf("after %d frames: %v", i, err)
			}
		}
	})
}

func TestASocketThatSendsTooMuchIsClosed(t *testing.T) {
	for status, message := range map[websocket.StatusCode]string{
		websocket.StatusPolicyViolation: `{"action":"ping"}`, websocket.StatusMessageTooBig: strings.Repeat(" ", 5000),
	} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			inSimulatedTime(t, func(r *rig) {
				conn, _ := r.socket()
				go func() {
					for range messageBurst + 1 {
						_ = conn.Write(r.t.Context(), websocket.MessageText, []byte(message))
					}
				}()
				var err error
				for err == nil {
					_, _, err = conn.Read(r.t.Context())
				}
				if websocket.CloseStatus(err) != status {
					r.t.Errorf("the socket ended with %v", err)
				}
			})
		})
	}
}

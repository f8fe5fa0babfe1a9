package local

import (
	"context"
	"crypto/rand"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/usher/usher/pkg/api"
	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/refusal"
)

const (
	maxSockets = 20_000
	// socketLife is API Gateway's, so that clients behave the same in both places.
	socketLife = 2 * time.Hour
	// A socket is cut off when it takes longer over one frame than writeTimeout, and a second more for every
	// slowestBytesPerSecond of it. How much is waiting says nothing of the reader: a burst comes all at once.
	writeTimeout          = 10 * time.Second
	slowestBytesPerSecond = 4 << 10
	// Beyond maxUnsentBytes a socket loses its oldest frames. A branch's displays share the bytes of theirs.
	maxUnsentBytes = 32 << 20

	messagesPerSecond = 5
	messageBurst      = 30
)

// sockets is a hall.Sockets, and the handler that accepts them.
type sockets struct {
	hall    *hall.Hall
	options api.Options

	mu     sync.RWMutex
	open   map[string]*socket
	closed bool
	gone   sync.WaitGroup
}

// socket queues its frames, so that a slow reader delays nobody else. It has a writer only while it has frames.
type socket struct {
	ctx    context.Context
	cutOff context.CancelFunc

	mu          sync.Mutex
	conn        *websocket.Conn
	unsent      [][]byte
	unsentBytes int
	writing     bool
}

func (all *sockets) find(id string) *socket {
	all.mu.RLock()
	defer all.mu.RUnlock()
	return all.open[id]
}

// IsOpen implements hall.SocketRoll.
func (all *sockets) IsOpen(id string) bool { return all.find(id) != nil }

func (all *sockets) Post(_ context.Context, id string, frame []byte) error {
	s := all.find(id)
	if s == nil {
		return hall.ErrGone
	}
	s.send(frame)
	return nil
}

func (s *socket) send(frame []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unsent, s.unsentBytes = append(s.unsent, frame), s.unsentBytes+len(frame)
	for s.unsentBytes > maxUnsentBytes {
		s.takeOldest()
	}
	s.wake()
}

func (s *socket) takeOldest() []byte {
	frame := s.unsent[0]
	s.unsent[0] = nil
	s.unsent, s.unsentBytes = s.unsent[1:], s.unsentBytes-len(frame)
	return frame
}

func (s *socket) wake() {
	if s.conn != nil && !s.writing && len(s.unsent) > 0 {
		s.writing = true
		go s.write()
	}
}

func (s *socket) write() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.unsent) > 0 && s.ctx.Err() == nil {
		frame := s.takeOldest()
		s.mu.Unlock()
		ctx, cancel := context.WithTimeout(s.ctx, writeTimeout+time.Duration(len(frame)/slowestBytesPerSecond)*time.Second)
		if s.conn.Write(ctx, websocket.MessageText, frame) != nil {
			s.cutOff()
		}
		cancel()
		s.mu.Lock()
	}
	s.unsent, s.unsentBytes, s.writing = nil, 0, false
}

func (all *sockets) add(id string) *socket {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.closed || len(all.open) >= maxSockets {
		return nil
	}
	s := &socket{}
	s.ctx, s.cutOff = context.WithTimeout(context.Background(), socketLife)
	all.open[id] = s
	all.gone.Add(1)
	return s
}

func (all *sockets) remove(id string, s *socket) {
	defer all.gone.Done()
	s.cutOff()
	all.mu.Lock()
	delete(all.open, id)
	all.mu.Unlock()
	if err := all.hall.Disconnect(context.Background(), id); err != nil {
		all.options.Log.Warn("a closed socket stays listed until its next frame", "error", err)
	}
}

// ServeHTTP subscribes before the handshake ends, so that a client misses nothing that it does next.
func (all *sockets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	id := rand.Text()
	s := all.add(id)
	if s == nil {
		api.Refuse(w, r, refusal.TooMany(20, "refusal.noRoomForSocket"))
		return
	}
	if refused := all.options.Connect(all.hall, r, id); refused != nil {
		api.Refuse(w, r, refused)
		all.remove(id, s)
		return
	}
	// Any origin may connect: a socket carries no cookie, and sees only what is public or what its own tokens open.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		all.remove(id, s)
		return
	}
	s.mu.Lock()
	s.conn = conn
	s.wake()
	s.mu.Unlock()
	// A fresh goroutine lets the request and its grown stack go.
	go all.listen(id, s)
}

func (all *sockets) listen(id string, s *socket) {
	defer all.remove(id, s)
	defer func() { _ = s.conn.CloseNow() }()
	s.conn.SetReadLimit(api.MaxMessageBytes)
	limiter := rate.NewLimiter(messagesPerSecond, messageBurst)
	for {
		_, message, err := s.conn.Read(s.ctx)
		if err != nil {
			return
		}
		if !limiter.Allow() {
			_ = s.conn.Close(websocket.StatusPolicyViolation, "too many messages")
			return
		}
		// The hall's deep calls would otherwise grow the stack that this goroutine keeps for hours.
		var heard sync.WaitGroup
		heard.Go(func() { s.send(all.options.Hear(s.ctx, all.hall, id, message)) })
		heard.Wait()
	}
}

func (all *sockets) close() {
	all.mu.Lock()
	all.closed = true
	for _, s := range all.open {
		s.cutOff()
	}
	all.mu.Unlock()
	all.gone.Wait()
}

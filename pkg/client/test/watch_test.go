package test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/usher/usher/pkg/client"
	"github.com/usher/usher/pkg/halltest"
)

func patient(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), halltest.Patience)
	t.Cleanup(cancel)
	return ctx
}

type watcher[T any] struct {
	t    *testing.T
	next func() (T, error, bool)
}

func follow[T any](t *testing.T, watch iter.Seq2[T, error]) watcher[T] {
	next, stop := iter.Pull2(watch)
	t.Cleanup(stop)
	return watcher[T]{t, next}
}

func (w watcher[T]) until(what string, reached func(T) bool) {
	w.t.Helper()
	for {
		value, err, more := w.next()
		if err != nil || !more {
			w.t.Fatalf("the watch ended before %s: %v", what, err)
		}
		if reached(value) {
			return
		}
	}
}

func waiting(n int) func(client.Board) bool {
	return func(b client.Board) bool { return b.Services[0].WaitingCount == n }
}

// cable is a network whose connections a test can cut.
type cable struct {
	mu    sync.Mutex
	conns []net.Conn
	down  bool
}

func (c *cable) dial(_ context.Context, network, address string) (net.Conn, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.down {
		return nil, errors.New("the cable is out")
	}
	conn, err := net.Dial(network, address)
	if err == nil {
		c.conns = append(c.conns, conn)
	}
	return conn, err
}

func (c *cable) outWhile(meanwhile func()) {
	c.mu.Lock()
	c.down = true
	for _, conn := range c.conns {
		_ = conn.Close()
	}
	c.mu.Unlock()
	meanwhile()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.down = false
}

// pushedOnly never refreshes by the clock, so what it learns came from its socket.
func pushedOnly(h *halltest.Hall, key string) (*client.Client, *cable) {
	network := &cable{}
	return must(client.NewWith(h.URL, key, client.Options{
		RefreshEvery: time.Hour, HTTPClient: &http.Client{Transport: &http.Transport{DialContext: network.dial}},
	})), network
}

func TestABoardIsWatchedThroughALostConnection(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	b := h.NewBranch(nil)
	c, network := pushedOnly(h, "")
	boards := follow(t, c.WatchBoard(patient(t), b.ID))
	boards.until("the first board", waiting(0))
	for n := 1; n <= 9; n++ {
		take := func() { b.Take("GENERAL").OK(); h.Advance(0) }
		if n%3 == 0 {
			network.outWhile(take)
		} else {
			take()
		}
		boards.until(fmt.Sprint(n, " were waiting"), waiting(n))
	}
}

func TestABoardTooLargeToBePushedIsFetched(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	b := h.NewBranch(halltest.Large(30, 40))
	c, _ := pushedOnly(h, "")
	boards := follow(t, c.WatchBoard(patient(t), b.ID))
	for n := range 5 {
		boards.until(fmt.Sprint(n, " were waiting"), waiting(n))
		b.Take(halltest.LargeService(0)).OK()
	}
}

func TestATicketIsWatchedToItsEnd(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	b := h.NewBranch(nil)
	ahead := b.TakeMany("GENERAL", 3)
	mine := b.Take("GENERAL").OK()
	c, network := pushedOnly(h, mine.Str("ticketToken"))
	tickets := follow(t, c.WatchTicket(patient(t), mine.ID()))
	for i, id := range ahead {
		tickets.until("it moved up", func(t client.Ticket) bool { return *t.Ahead == len(ahead)-i })
		b.Act(id, "cancel").OK()
	}
	network.outWhile(func() { b.Window(1, "call-next").OK() })
	tickets.until("the call", func(t client.Ticket) bool { return t.Status == client.TicketCalling })
	b.Window(1, "finish").OK()
	tickets.until("the finish", func(t client.Ticket) bool { return t.Status == client.TicketFinished })
	if _, err, more := tickets.next(); more {
		t.Errorf("the watch went on, with %v", err)
	}
}

func TestWithoutASocketAWatchFetchesUntilItsKeyIsRevoked(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	b, trouble := h.NewBranch(nil), make(chan error, 1000)
	key := h.Post("/keys", halltest.M{"role": "kiosk", "branchId": b.ID}).OK()
	c := must(client.NewWith(h.URL, key.Str("key"), client.Options{
		RefreshEvery: 10 * time.Millisecond, OnTrouble: func(err error) { trouble <- err },
		HTTPClient: through(func(r *http.Request) (*http.Response, error) {
			if r.Header.Get("Upgrade") != "" {
				return nil, errors.New("no sockets here")
			}
			return http.DefaultTransport.RoundTrip(r)
		}),
	}))
	boards := follow(t, c.WatchBoard(patient(t), b.ID))
	boards.until("the first board", waiting(0))
	b.Take("GENERAL").OK()
	boards.until("the take", waiting(1))
	if err := <-trouble; !strings.Contains(err.Error(), "no sockets here") {
		t.Errorf("the trouble was %v", err)
	}
	h.Do(http.MethodDelete, "/api/queue/keys/"+key.Str("keyId"), nil).OK()
	var err error
	for more := true; more && err == nil; {
		_, err, more = boards.next()
	}
	if client.ErrorName(err) != "UNAUTHORIZED" {
		t.Errorf("the watch ended with %v", err)
	}
}

// stage is a hall whose pushes and fetches a test deals out one by one, each as a board's seq.
func stage(t *testing.T) (url string, push chan<- int, fetches <-chan chan<- int) {
	pushes, asked := make(chan int, 10), make(chan chan<- int, 10)
	mux := http.NewServeMux()
	mux.HandleFunc("/api/queue/branches/1", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"code":200,"data":{"wsUrl":"ws://%s/ws"}}`, r.Host)
	})
	mux.HandleFunc("/api/queue/board", func(w http.ResponseWriter, r *http.Request) {
		answer := make(chan int)
		asked <- answer
		select {
		case seq := <-answer:
			fmt.Fprintf(w, `{"code":200,"data":{"branchId":1,"seq":%d}}`, seq)
		case <-r.Context().Done():
		}
	})
	mux.HandleFunc("/ws", func(w http.ResponseWriter, r *http.Request) {
		conn := must(websocket.Accept(w, r, nil))
		defer func() { _ = conn.CloseNow() }()
		for seq := range pushes {
			_ = conn.Write(r.Context(), websocket.MessageText, fmt.Appendf(nil, `{"seq":%d,"board":{"branchId":1,"seq":%[1]d}}`, seq))
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(func() { close(pushes); server.Close() })
	return server.URL, pushes, asked
}

func TestWhichBoardWins(t *testing.T) {
	t.Parallel()
	url, push, fetches := stage(t)
	boards := follow(t, must(client.NewWith(url, "", client.Options{RefreshEvery: 10 * time.Millisecond})).WatchBoard(patient(t), 1))
	wantNext := func(why string, want int64) {
		t.Helper()
		if board, err, _ := boards.next(); err != nil || board.Seq != want {
			t.Fatalf("%s: got board %d, %v; want %d", why, board.Seq, err, want)
		}
	}
	go func() { <-fetches <- 5 }()
	wantNext("the first fetch", 5)

	slow := make(chan chan<- int, 1)
	go func() {
		slow <- <-fetches
		for _, seq := range []int{4, 8, 8, 7, 9} {
			push <- seq
		}
	}()
	wantNext("an old push is dropped", 8)
	wantNext("repeated and late pushes are dropped", 9)

	<-slow <- 6
	go func() { <-fetches <- 2 }()
	wantNext("an overtaken fetch is dropped, and a restored backup is not", 2)
	push <- 3
	wantNext("pushes go on from the backup", 3)
}

// A socket that dies without a word, as behind a router that forgot it, shows only by its silence.
func TestASilentSocketIsGivenUp(t *testing.T) {
	t.Parallel()
	url, _, fetches := stage(t)
	go func() { <-fetches <- 1 }()
	ctx, stop := context.WithCancelCause(patient(t))
	defer stop(nil)
	for _, err := range must(client.NewWith(url, "", client.Options{RefreshEvery: 100 * time.Millisecond, OnTrouble: stop})).WatchBoard(ctx, 1) {
		if err != nil && !strings.HasPrefix(context.Cause(ctx).Error(), "socket:") {
			t.Errorf("the watch ended with %v", context.Cause(ctx))
		}
	}
}

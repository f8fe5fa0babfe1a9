package local

import (
	"context"
	"log/slog"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/usher/usher/pkg/hall"
)

const (
	// maxBacklog bounds a group's messages in memory. What is dropped beyond it, the sweep finds in the table.
	maxBacklog = 50_000
	// maxLoose bounds the workers of a group that has no order. It is more than the gate lets through to one receiver,
	// so that some are left to put off the messages that have waited too long.
	maxLoose = 64
)

type worker func(ctx context.Context, messages []hall.Message) error

type group struct {
	lane hall.Lane
	name string
}

// groupOf also says whether the group's messages are worked in order.
func groupOf(m hall.Message) (g group, ordered bool) {
	switch m.Lane {
	case hall.LaneTimers:
		return group{lane: m.Lane}, false
	case hall.LaneNotices, hall.LaneFeed:
		// Each receiver has a group, and so a dead one holds no worker but its own.
		return group{m.Lane, m.Group}, false
	}
	// Here a worker gets all that is at hand, so a rush needs no group apart, and frames keep their order.
	return group{m.Lane, strings.TrimPrefix(m.Group, hall.RushPrefix)}, true
}

// backlog is what waits in a group, and how many goroutines are draining it.
type backlog struct {
	messages []hall.Message
	workers  int
}

// lanes is a hall.Queue in memory. The table's tasks make it durable.
type lanes struct {
	ctx     context.Context
	log     *slog.Logger
	workers map[hall.Lane]worker

	mu sync.Mutex
	// backlogs has an entry for each group that is being drained.
	backlogs map[group]*backlog
	timers   map[*time.Timer]struct{}
	idle     *sync.Cond
	closed   bool
}

func newLanes(ctx context.Context, log *slog.Logger) *lanes {
	q := &lanes{ctx: ctx, log: log, backlogs: map[group]*backlog{}, timers: map[*time.Timer]struct{}{}}
	q.idle = sync.NewCond(&q.mu)
	return q
}

func (q *lanes) Send(_ context.Context, messages []hall.Message) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, m := range messages {
		switch {
		case q.closed:
		case m.Delay > 0:
			q.later(m)
		default:
			q.start(m)
		}
	}
	return nil
}

func (q *lanes) later(m hall.Message) {
	var timer *time.Timer
	timer = time.AfterFunc(m.Delay, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		if delete(q.timers, timer); !q.closed {
			q.start(m)
		}
	})
	q.timers[timer] = struct{}{}
}

func (q *lanes) start(m hall.Message) {
	g, ordered := groupOf(m)
	b := q.backlogs[g]
	if b == nil {
		b = &backlog{}
		q.backlogs[g] = b
	}
	if len(b.messages) < maxBacklog {
		b.messages = append(b.messages, m)
	}
	if b.workers == 0 || (!ordered && b.workers < maxLoose) {
		b.workers++
		go q.drain(g, b, ordered)
	}
}

// drain works a group until it is empty: all that is at hand if it is ordered, else one message at a time.
func (q *lanes) drain(g group, b *backlog, ordered bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(b.messages) > 0 && !q.closed {
		n := 1
		if ordered {
			n = len(b.messages)
		}
		batch := b.messages[:n:n]
		b.messages = b.messages[n:]
		q.mu.Unlock()
		q.work(g.lane, batch)
		q.mu.Lock()
	}
	if b.workers--; b.workers == 0 {
		delete(q.backlogs, g)
	}
	if len(q.backlogs) == 0 {
		q.idle.Broadcast()
	}
}

func (q *lanes) work(lane hall.Lane, messages []hall.Message) {
	defer func() {
		if cause := recover(); cause != nil {
			q.log.Error("worker panicked", "lane", lane, "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	if q.ctx.Err() != nil {
		return
	}
	if err := q.workers[lane](q.ctx, messages); err != nil {
		q.log.Error("worker failed", "lane", lane, "error", err)
	}
}

// settle waits until no message is due or being worked.
func (q *lanes) settle() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.backlogs) > 0 {
		q.idle.Wait()
	}
}

// close drops what has not begun.
func (q *lanes) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	for timer := range q.timers {
		timer.Stop()
	}
}

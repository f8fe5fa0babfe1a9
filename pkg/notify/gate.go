package notify

import (
	"context"
	"sync"
	"time"

	"github.com/usher/usher/pkg/notice"
)

// Both bounds hold for notices and for hall events apart, so that neither can take the other's turns.
const (
	maxPerReceiver = 32
	// maxInAll bounds the connections that many dead receivers can hold open together.
	maxInAll = 1024
)

// Gate is the notice.Gate of one process. Sends take their turns in the order they came.
type Gate struct {
	notices, hallEvents turns
}

// turns are those of one sort of message.
type turns struct {
	all chan struct{}

	mu        sync.Mutex
	receivers map[notice.Receiver]*receiver
}

type receiver struct {
	slots chan struct{}
	// sends counts those under way and those that wait.
	sends int
}

// NewGate makes a gate with every turn free.
func NewGate() *Gate {
	g := &Gate{}
	for _, t := range []*turns{&g.notices, &g.hallEvents} {
		t.all, t.receivers = make(chan struct{}, maxInAll), map[notice.Receiver]*receiver{}
	}
	return g
}

// Enter implements notice.Gate.
func (g *Gate) Enter(ctx context.Context, to notice.Receiver, toPerson bool, patience time.Duration) (leave func()) {
	t := &g.hallEvents
	if toPerson {
		t = &g.notices
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	r := t.count(to, 1)
	if occupy(ctx, r.slots) {
		if occupy(ctx, t.all) {
			return func() {
				<-t.all
				<-r.slots
				t.count(to, -1)
			}
		}
		<-r.slots
	}
	t.count(to, -1)
	return nil
}

// count keeps a receiver for as long as any send concerns it.
func (t *turns) count(to notice.Receiver, change int) *receiver {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := t.receivers[to]
	if r == nil {
		r = &receiver{slots: make(chan struct{}, maxPerReceiver)}
		t.receivers[to] = r
	}
	if r.sends += change; r.sends == 0 {
		delete(t.receivers, to)
	}
	return r
}

// occupy takes a free slot even if ctx has ended, and otherwise waits for one.
func occupy(ctx context.Context, slots chan<- struct{}) bool {
	select {
	case slots <- struct{}{}:
		return true
	default:
	}
	select {
	case slots <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

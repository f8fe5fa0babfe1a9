package hall

import (
	"context"
	"sync"
)

// turn lines up requests within one process that would only get in each other's way, first come, first served.
// Nothing rests on it: between processes, and once the wait runs out, the table's conditions decide.
type turn struct {
	// of has, by name, the channel of the last request in line. Each request waits for the one before it to close its own.
	of   *sync.Map
	name string
	held chan struct{}
}

// await does nothing if the turn is held already.
func (t *turn) await(ctx context.Context) {
	if t.held != nil {
		return
	}
	t.held = make(chan struct{})
	if before, waits := t.of.Swap(t.name, t.held); waits {
		select {
		case <-before.(chan struct{}):
		case <-ctx.Done():
		}
	}
}

// end does nothing unless the turn is held.
func (t *turn) end() {
	if t.held != nil {
		t.of.CompareAndDelete(t.name, t.held)
		close(t.held)
		t.held = nil
	}
}

package op

import (
	"context"
	"sync"
)

// Turn lines up requests within one process that would only get in each other's way, first come, first served.
// Nothing rests on it: between processes, and once the wait runs out, the table's conditions decide.
type Turn struct {
	// of is Core.turns. Each request waits for the one before it to close its channel.
	of   *sync.Map
	name string
	held chan struct{}
}

// Turn is one request's place among those of the same name. It is not held until Await.
func (core *Core) Turn(name string) *Turn { return &Turn{of: &core.turns, name: name} }

// Await waits for the requests that came earlier. It does nothing if the turn is held already.
func (t *Turn) Await(ctx context.Context) {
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

// End lets the next request go on. It does nothing unless the turn is held.
func (t *Turn) End() {
	if t.held != nil {
		t.of.CompareAndDelete(t.name, t.held)
		close(t.held)
		t.held = nil
	}
}

package desk

import (
	"cmp"
	"context"
	"time"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

const (
	// rapidCallMs is how soon after its last call a window looks whether others are waiting to call.
	// A window that calls less often cannot crowd them out, and is spared that read.
	rapidCallMs = 30_000
	// turnPoll is how long a call sleeps for each one that is ahead of it, but the first: less than a call takes.
	turnPoll = 15 * time.Millisecond
	// nearTurns is how many may still be ahead when a call starts its attempt, to be ready when they are done.
	nearTurns = 2
	// turnStuck is how long the first turn may stay first before the others take its function to have died.
	turnStuck = 500 * time.Millisecond
)

// callTurn lines up the calls of one line between processes. They all want the same ticket, and only one at a time
// can have it. So a call that has lost a race stores a turn, and tries again once the earlier turns are gone.
// As with op.Turn, nothing rests on it: a call that cannot store or read turns just races.
type callTurn struct {
	branchID int64
	// sinceMs is when the call began, and service the line it last tried to call from.
	sinceMs int64
	service string

	own store.Turn
	// first is the turn that has been seen at the front since firstSince.
	first      store.Turn
	firstSince time.Time
}

func (c *callTurn) stored() bool { return c.own != store.Turn{} }

// await begins each attempt. It answers op.ErrStale after a long wait, so that the call starts anew by the clock of then.
// Ask the result, once the line is read, whether the call must stand back for others.
func (c *callTurn) await(o *op.Op, w *queue.Window) (crowded func() bool, err error) {
	c.sinceMs = cmp.Or(c.sinceMs, o.NowMs)
	if c.service == "" {
		return c.startCrowded(o, w), nil
	}
	if !c.stored() {
		c.own, _ = o.Tx.TakeTurn(c.branchID, c.service, c.sinceMs)
	}
	if c.wait(o) {
		return nil, op.ErrStale
	}
	return func() bool { return false }, nil
}

func (c *callTurn) startCrowded(o *op.Op, w *queue.Window) func() bool {
	if len(w.Recent) == 0 || o.NowMs-w.Recent[len(w.Recent)-1].CallMs > rapidCallMs {
		return func() bool { return false }
	}
	awaitAny := o.Tx.StartAnyTurn(c.branchID, w.Recent[len(w.Recent)-1].Service)
	return func() bool {
		waiting, _ := awaitAny()
		return waiting
	}
}

// wait waits for the call's turn. If that is far, it waits only until it is near, and says so.
func (c *callTurn) wait(o *op.Op) (wasFar bool) {
	for {
		ahead, first, err := o.Tx.TurnsAhead(c.own)
		wasFar = wasFar || ahead > nearTurns
		if err != nil || ahead == 0 || wasFar && ahead <= nearTurns {
			return wasFar
		}
		if first != c.first {
			c.first, c.firstSince = first, time.Now()
		} else if time.Since(c.firstSince) > turnStuck {
			endTurn(o.Tx.Context(), o.Core, first)
		}
		select {
		case <-time.After(time.Duration(ahead-1)*turnPoll + time.Millisecond):
		case <-o.Tx.Context().Done():
			return true
		}
	}
}

// endWith has the call's own commit remove its turn.
func (c *callTurn) endWith(o *op.Op) {
	if c.stored() {
		o.Tx.EndTurn(c.own)
		o.OnCommit(func() { c.own = store.Turn{} })
	}
}

// end removes the turn of a call that did not commit.
func (c *callTurn) end(ctx context.Context, core *op.Core) {
	if c.stored() {
		endTurn(ctx, core, c.own)
	}
}

// endTurn may fail: whoever comes next then finds the turn stuck.
func endTurn(ctx context.Context, core *op.Core, turn store.Turn) {
	_ = core.Work(ctx, func(o *op.Op) error {
		o.Tx.EndTurn(turn)
		return nil
	})
}

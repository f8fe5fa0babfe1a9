package e2e

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/local"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/table/tabletest"
)

// These tests hold two commits at the table until both have read the same state, then let them go in a chosen order.
// That needs the table and the clock, so they always run a hall of their own.

// gate is a table that can hold a commit back.
type gate struct {
	table.Table
	config  *local.Config
	waiting sync.Map // an event's type → *heldCommit
}

type heldCommit struct {
	t                       *testing.T
	arrived, released, done chan struct{}
	err                     error
}

func gated(t testing.TB, _ *halltest.Hall, config *local.Config) {
	if config.Parts.Table == nil {
		config.Parts.Table = tabletest.Bolt(t)
	}
	config.Parts.Table = &gate{Table: config.Parts.Table, config: config}
}

// hold runs begin, and returns once that has led to a commit of such an event, which stays unwritten.
func hold(t *testing.T, h *halltest.Hall, event string, begin func()) *heldCommit {
	t.Helper()
	held := &heldCommit{t: t, arrived: make(chan struct{}), released: make(chan struct{}), done: make(chan struct{})}
	h.Table.(*gate).waiting.Store(event, held)
	go begin()
	select {
	case <-held.arrived:
	case <-time.After(halltest.Patience):
		t.Fatalf("nothing tried to commit %s", event)
	}
	return held
}

func (g *gate) Commit(ctx context.Context, writes []table.Write) error {
	for event, found := range g.waiting.Range {
		records := func(w table.Write) bool { return bytes.Contains(w.Item.Data, []byte(`"`+event.(string)+`"`)) }
		if held := found.(*heldCommit); slices.ContainsFunc(writes, records) && g.waiting.CompareAndDelete(event, held) {
			close(held.arrived)
			defer close(held.done)
			select {
			case <-held.released:
			case <-held.t.Context().Done():
			}
			held.err = g.Table.Commit(ctx, writes)
			return held.err
		}
	}
	return g.Table.Commit(ctx, writes)
}

// race lets the winner commit and then the loser, whom the table must turn away.
func race(t *testing.T, winner, loser *heldCommit) {
	t.Helper()
	for _, held := range []*heldCommit{winner, loser} {
		close(held.released)
		<-held.done
	}
	if winner.err != nil || loser.err == nil {
		t.Errorf("the first commit gave %v and the second %v, want only the second to fail", winner.err, loser.err)
	}
}

func TestStartAndTheTimeoutHaveOneWinner(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		holdToContract(t, h)
		for _, winner := range []string{started, timedOut} {
			b := h.NewBranch(M{"rules": M{"callTimeoutSeconds": 180}})
			id := b.TakeMany("GENERAL", 1)[0]
			b.Window(1, "call-next").OK()
			h.Server.Settle()

			answer, swept := make(chan *halltest.Answer, 1), make(chan error, 1)
			start := hold(t, h, started, func() { answer <- b.Window(1, "start-service", M{"ticketId": id}) })
			h.Tick(5 * time.Minute)
			timeout := hold(t, h, timedOut, func() { swept <- h.Server.Hall.Sweep(t.Context()) })
			if winner == started {
				race(t, start, timeout)
				(<-answer).OK()
			} else {
				race(t, timeout, start)
				(<-answer).Refused(409, "TICKET_CHANGED")
			}
			if err := <-swept; err != nil {
				t.Fatal(err)
			}
			h.Server.Settle()
			callEnded(t, b, id, 1, winner)
		}
	}, gated)
}

// twin starts a second server on the same table, as on AWS. Within one server, presses at a window take turns.
func twin(t *testing.T, h *halltest.Hall) *halltest.Hall {
	second := halltest.Start(t, func(_ testing.TB, _ *halltest.Hall, config *local.Config) { *config = *h.Table.(*gate).config })
	holdToContract(t, second)
	return second
}

func TestTwoPressesThatOverlapCallOneTicket(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		holdToContract(t, h)
		servers := [2]*halltest.Hall{h, twin(t, h)}
		for winner := range servers {
			b := h.NewBranch(nil)
			b.TakeMany("GENERAL", 2)
			h.Server.Settle()

			var commits [2]*heldCommit
			var answers [2]chan *halltest.Answer
			for i := range commits {
				answers[i] = make(chan *halltest.Answer, 1)
				commits[i] = hold(t, h, "QUEUE_CALL", func() { answers[i] <- b.By(servers[i].Caller).Window(1, "call-next") })
			}
			race(t, commits[winner], commits[1-winner])
			(<-answers[winner]).OK().Has(M{"ticketNo": "A001"})
			(<-answers[1-winner]).Refused(409, "WINDOW_BUSY")
			b.LineIs("GENERAL", "A002")
		}
	}, gated)
}

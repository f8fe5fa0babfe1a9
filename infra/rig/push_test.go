//go:build unix

package rig

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/usher/usher/pkg/function"
	"github.com/usher/usher/pkg/halltest"
)

func noErrorsWereCounted(t *testing.T, r *Rig) {
	t.Helper()
	if n := r.Metric(function.MetricErrors); n > 0 {
		t.Errorf("%d errors were counted", n)
	}
}

func TestASocketWithAFullBufferIsDroppedAndTheOthersHearEachCallOnce(t *testing.T) {
	t.Parallel()
	r := deploy(t, Options{})
	b := firstAdmin(t, r).NewBranch(nil)
	full := b.Display()
	full.Send(object{"action": "ping"})
	full.Until("PONG")
	r.ClogOpenSockets()
	healthy := b.Display()
	r.RunSchedule(true)
	for range 8 {
		no := b.Take("GENERAL").OK().Str("ticketNo")
		healthy.Until("QUEUE_TAKEN").Has(object{"data.ticketNo": no})
	}

	ctx, cancel := context.WithTimeout(t.Context(), 2*halltest.Patience)
	defer cancel()
	for _, _, err := full.Conn.Read(ctx); err == nil; _, _, err = full.Conn.Read(ctx) {
		continue
	}
	if ctx.Err() != nil {
		t.Fatal("the socket is still open")
	}
	healthy.Send(object{"action": "ping"})
	healthy.Next().Has(object{"type": "PONG"})
	noErrorsWereCounted(t, r)
}

func TestLargeBranchesReachTheirDisplays(t *testing.T) {
	r := deploy(t, Options{})
	admin := firstAdmin(t, r)
	for _, c := range []struct {
		services, windows int
		otherHasBoard     bool
	}{{30, 40, true}, {50, 100, false}} {
		b := admin.NewBranch(halltest.Large(c.services, c.windows))
		compact, other := halltest.Dial(t, b.SocketURL()+"&compact=true"), b.Display()
		b.Take(halltest.LargeService(0)).OK()
		if frame, _ := json.Marshal(compact.Until("QUEUE_TAKEN").Raw); len(frame) > 32<<10 {
			t.Errorf("%+v: a compact socket got %d bytes", c, len(frame))
		}
		if frame := other.Until("QUEUE_TAKEN"); (frame.At("board").Raw != nil) != c.otherHasBoard {
			t.Errorf("%+v: another got %.200s", c, frame)
		}
		b.Board().Has(object{"services.0.waitingCount": 1})
	}
	noErrorsWereCounted(t, r)
}

func TestAnyCharacterInAnAnnouncementIsPushed(t *testing.T) {
	const announcement = "Closed at noon \uFFFE\uFFFF"
	b := firstAdmin(t, deploy(t, Options{})).NewBranch(object{"announcement": announcement})
	display := b.Display()
	b.Take("GENERAL").OK()
	display.Until("QUEUE_TAKEN").Has(object{"board.announcement": announcement})
}

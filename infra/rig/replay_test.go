//go:build unix

package rig

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket/wsjson"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/wire"
)

var replayDay = flag.String("day", "1999-01-08", "the day of USHER_BANK_VISITS to replay")

// following is a display that has nothing but its socket.
type following struct {
	mu    sync.Mutex
	board wire.Board
	// heard has the ticket numbers that each type of frame named.
	heard   map[string]map[string]bool
	repeats int
}

func (f *following) read(ctx context.Context, socket *halltest.Socket) {
	for {
		var frame wire.Frame[wire.Event]
		if wsjson.Read(ctx, socket.Conn, &frame) != nil {
			return
		}
		f.mu.Lock()
		if frame.Board != nil && frame.Seq > f.board.Seq {
			f.board = *frame.Board
		}
		if f.heard[frame.Type] == nil {
			f.heard[frame.Type] = map[string]bool{}
		}
		if f.heard[frame.Type][frame.Data.TicketNo] {
			f.repeats++
		}
		f.heard[frame.Type][frame.Data.TicketNo] = true
		f.mu.Unlock()
	}
}

// usher simulate checks each call and, at the end, the server's counts against the file's.
func TestARecordedDayWithADisplayFollowing(t *testing.T) {
	file := os.Getenv("USHER_BANK_VISITS")
	if file == "" {
		t.Skip("USHER_BANK_VISITS names no file")
	}
	t.Parallel()
	r := deploy(t, Options{})
	r.RunSchedule(true)
	b := halltest.Branch{Caller: firstAdmin(t, r).Caller, ID: 9001}
	display, start := &following{heard: map[string]map[string]bool{}}, time.Now()

	// The replay makes its own branch, so it is held at its first take until the display has connected.
	release := r.Hold("TakeTicketFunction")
	var out strings.Builder
	replay := usher(t, r, b.Key, "simulate", file, "--day", *replayDay, "--speed", "0", "--branch", fmt.Sprint(b.ID))
	replay.Stdout, replay.Stderr = &out, &out
	must(t, replay.Start())
	halltest.Eventually(t, "the branch was made", func() bool { return b.Get("/branches/%d", b.ID).Status == 200 })
	go display.read(t.Context(), b.Display())
	release()
	if err := replay.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, &out)
	}

	var row halltest.Value
	served := b.Get("/stats?branchId=%d", b.ID).OK().Int("todayFinishedCount")
	halltest.Eventually(t, "the display and the report have it all", func() bool {
		row = b.Get("/reports?branchId=%d", b.ID).OK().At("items.0")
		seq := b.Board().Int("seq")
		display.mu.Lock()
		defer display.mu.Unlock()
		return display.board.Seq == seq && row.Int("open") == 0 && row.Int("finished") == served &&
			len(display.heard["QUEUE_CALL"]) == int(served) && len(display.heard["QUEUE_FINISHED"]) == int(served)
	})
	display.mu.Lock()
	defer display.mu.Unlock()
	for _, window := range display.board.Windows {
		if len(window.Tickets) > 0 || display.board.Services[0].WaitingCount > 0 {
			t.Errorf("the day is over, and the display shows %+v", display.board)
		}
	}
	posts, throttled, _ := r.Posts()
	t.Logf("%s in %s: %d visits, %d calls shown, %d frames repeated; of %d posts %d got 429",
		*replayDay, time.Since(start).Round(time.Second), row.Int("issued"), len(display.heard["QUEUE_CALL"]), display.repeats, posts, throttled)
	noErrorsWereCounted(t, r)
}

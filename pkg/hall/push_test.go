package hall_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/local"
	"github.com/usher/usher/pkg/wire"
)

// framesSoFar reads up to the answer to a ping. The hall must have settled.
func framesSoFar(socket *halltest.Socket) (frames []halltest.Value) {
	socket.Send(M{"action": "ping"})
	for f := socket.Next(); f.Str("type") != "PONG"; f = socket.Next() {
		frames = append(frames, f)
	}
	return frames
}

// compactSockets asks for small frames in each way that there is.
func compactSockets(b halltest.Branch) []*halltest.Socket {
	bare, _, _ := strings.Cut(b.SocketURL(), "?")
	byQuery, byFollow, byBoth := halltest.Dial(b.T, b.SocketURL()+"&compact=true"), b.Phone(), halltest.Dial(b.T, bare+"?compact=true")
	byFollow.Send(M{"action": "follow", "branchId": b.ID, "compact": true})
	byFollow.Until("PONG")
	byBoth.Send(M{"action": "follow", "branchId": b.ID})
	byBoth.Until("PONG")
	return []*halltest.Socket{byQuery, byFollow, byBoth}
}

func TestEachSocketGetsTheBoardWhereItCanTakeIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		services, windows, limit int
		compactHasIt, otherHasIt bool
	}{{3, 4, 128 << 10, true, true}, {30, 40, 128 << 10, false, true}, {50, 100, 128 << 10, false, false}, {50, 100, 0, false, true}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			h := halltest.Start(t, func(_ testing.TB, _ *halltest.Hall, config *local.Config) { config.Parts.MaxFrameBytes = c.limit })
			b := h.NewBranch(halltest.Large(c.services, c.windows))
			h.Server.Settle()
			compact, other := compactSockets(b), b.Display()
			b.Take(halltest.LargeService(0)).OK()
			for _, socket := range append(compact, other) {
				f := socket.Next().Has(M{"type": "QUEUE_TAKEN", "data.ticketNo": "AA001", "seq": b.Board().Int("seq")})
				same(t, f.Int("board.services.0.waitingCount") == 1, socket == other && c.otherHasIt || socket != other && c.compactHasIt)
				if encoded, _ := json.Marshal(f.Raw); socket != other && len(encoded) > wire.MaxCompactFrameBytes {
					t.Errorf("a compact socket got %d bytes", len(encoded))
				}
			}
		})
	}
}

func TestClearingALargeBranchCutsOffNoDisplay(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	b := h.NewBranch(halltest.Large(50, 100))
	b.TakeMany(halltest.LargeService(0), 60)
	h.Server.Settle()
	compact, other := compactSockets(b)[0], b.Display()
	b.Send("/lines/clear", M{"serviceType": halltest.LargeService(0)}).OK()
	halltest.Eventually(t, "the line is empty", func() bool { return b.Board().Int("services.0.waitingCount") == 0 })
	h.Server.Settle()

	frames, seq := framesSoFar(other), b.Board().Int("seq")
	same(t, len(frames), 60)
	frames[59].Has(M{"type": "QUEUE_CANCELLED", "seq": seq, "board.services.0.waitingCount": 0})
	merged := framesSoFar(compact)
	merged[len(merged)-1].Has(M{"type": "QUEUE_CANCELLED", "seq": seq})
}

func TestALargeBoardTravelsCompressed(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	b := h.NewBranch(halltest.Large(30, 40))
	// The board's seq rises once the new branch has been announced.
	h.Server.Settle()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, fmt.Sprintf("%s/api/queue/board?branchId=%d", b.URL, b.ID), nil)
	request.Header.Set("Accept-Encoding", "gzip")
	packed, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer packed.Body.Close()
	plain := b.With("Accept-Encoding", "identity").Get("/board?branchId=%d", b.ID).OK()
	if t.Logf("%d bytes travel as %d", len(plain.Body), packed.ContentLength); packed.ContentLength*10 > int64(len(plain.Body)) {
		t.Error("that is not a tenth")
	}
	// Go's client asks for gzip and unpacks it.
	same(t, string(b.Board().Body), string(plain.Body))
}

func TestAPairedDisplayGetsInPastStrangersAndMayOnlyLook(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, func(_ testing.TB, _ *halltest.Hall, config *local.Config) { config.Parts.MaxDisplays = 1 })
	b, other := h.NewBranch(nil), h.NewBranch(nil)
	b.Display()
	paired, socket := b.Staffed("manager").Staffed("display"), b.Phone()
	socket.Send(M{"action": "follow", "branchId": b.ID, "key": other.Staffed("display").Key})
	socket.Until("ERROR").Has(M{"data.code": 429})
	socket.Send(M{"action": "follow", "branchId": b.ID, "key": paired.Key})
	socket.Until("PONG")
	b.Take("GENERAL").OK()
	socket.Until("QUEUE_TAKEN")
	paired.Take("GENERAL").Refused(403, "FORBIDDEN")
}

package e2e

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/usher/usher/pkg/halltest"
)

func together(n int, f func(i int)) {
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { f(i) })
	}
	group.Wait()
}

// persist repeats a request as a client does that is told 503: with the same Idempotency-Key.
func persist(b halltest.Branch, key string, request func(halltest.Branch) *halltest.Answer) *halltest.Answer {
	for tries := 1; ; tries++ {
		if answer := request(b.By(b.With("Idempotency-Key", fmt.Sprint(b.ID, key)))); answer.Status != 503 || tries == 5 {
			return answer
		}
	}
}

func TestACrowdGetsEachNumberOnceAndIsCalledInOrder(t *testing.T) {
	each(t, func(t *testing.T, h *halltest.Hall) {
		const clients, takesEach, windows = 50, 10, 8
		var posts []M
		for id := 1; id <= windows; id++ {
			posts = append(posts, M{"windowId": id, "serviceTypes": []string{"GENERAL"}})
		}
		b := h.NewBranch(M{"windows": posts})
		var want []string
		for n := 1; n <= clients*takesEach; n++ {
			want = append(want, fmt.Sprintf("A%03d", n))
		}

		var taken [clients][]string
		together(clients, func(i int) {
			for range takesEach {
				taken[i] = append(taken[i], b.Take("GENERAL").Str("ticketNo"))
			}
		})
		if got := slices.Sorted(slices.Values(slices.Concat(taken[:]...))); !slices.Equal(got, want) {
			t.Fatalf("the takes gave %v", got)
		}

		var called [windows][]string
		together(windows, func(i int) {
			for n := 0; ; n++ {
				call := persist(b, fmt.Sprint("call", i, "-", n), func(b halltest.Branch) *halltest.Answer { return b.Window(i+1, "call-next") })
				if call.Status != 200 {
					if call.Envelope.Str("error") != "QUEUE_EMPTY" {
						t.Errorf("window %d was answered %s", i+1, call.Body)
					}
					return
				}
				called[i] = append(called[i], call.Str("ticketNo"))
				b.Window(i+1, "finish")
			}
		})
		for i, numbers := range called {
			if !slices.IsSorted(numbers) {
				t.Errorf("window %d called %v", i+1, numbers)
			}
		}
		if got := slices.Sorted(slices.Values(slices.Concat(called[:]...))); !slices.Equal(got, want) {
			t.Errorf("the windows called %v", got)
		}
		b.Get("/stats?branchId=%d&serviceType=GENERAL", b.ID).OK().Has(M{"waitingCount": 0, "todayFinishedCount": len(want)})
	})
}

func TestTwoQuickPressesCallOneTicket(t *testing.T) {
	each(t, func(_ *testing.T, h *halltest.Hall) {
		const rounds = 10
		b := h.NewBranch(nil)
		b.TakeMany("GENERAL", rounds+1)
		for round := range rounds {
			var presses [2]*halltest.Answer
			together(2, func(i int) { presses[i] = b.Window(1, "call-next") })
			slices.SortFunc(presses[:], func(a, b *halltest.Answer) int { return a.Status - b.Status })
			presses[0].OK().Has(M{"ticketNo": fmt.Sprintf("A%03d", round+1)})
			presses[1].Refused(409, "WINDOW_BUSY")
			b.Window(1, "finish").OK()
		}
		b.LineIs("GENERAL", "A011")
	})
}

// Any deployment can show each order in real time. TestStartAndTheTimeoutHaveOneWinner makes the two overlap.
func TestStartBeforeAndAfterTheTimeout(t *testing.T) {
	each(t, func(t *testing.T, h *halltest.Hall) {
		var b halltest.Branch
		var ids []int64
		// A slow machine may let the second go by, and then this begins again.
		halltest.Eventually(t, "a start came before its timeout", func() bool {
			b = h.NewBranch(M{"rules": M{"callTimeoutSeconds": 1}, "windows": []M{
				{"windowId": 1, "serviceTypes": []string{"GENERAL"}}, {"windowId": 2, "serviceTypes": []string{"GENERAL"}},
			}})
			ids = b.TakeMany("GENERAL", 2)
			b.Window(1, "call-next").OK()
			return b.Window(1, "start-service", M{"ticketId": ids[0]}).Status == 200
		})
		// Once this later call has timed out, the first one's deadline has passed too.
		b.Window(2, "call-next").OK()
		halltest.Eventually(t, "the call timed out", func() bool { return b.Ticket(ids[1]).OK().Str("status") == "MISSED" })
		b.Window(2, "start-service", M{"ticketId": ids[1]}).Refused(409, "TICKET_CHANGED")

		callEnded(t, b, ids[0], 1, started)
		callEnded(t, b, ids[1], 2, timedOut)
	})
}

// The events that can end a call.
const (
	started  = "QUEUE_SERVING"
	timedOut = "QUEUE_TIMEOUT_MISSED"
)

// callEnded checks that the ticket's history and its window both show this one ending.
func callEnded(t *testing.T, b halltest.Branch, ticketID int64, windowID int, ending string) {
	t.Helper()
	if got := b.Get("/tickets/%d/history", ticketID).OK().Column("items", "type"); got != "QUEUE_TAKEN QUEUE_CALL "+ending {
		t.Errorf("the history is %s, want it to end in %s alone", got, ending)
	}
	b.Board().List("windows")[windowID-1].Has(M{"status": map[string]string{started: "SERVING", timedOut: "IDLE"}[ending]})
}

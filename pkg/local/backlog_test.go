package local_test

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/local"
	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/notify"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table/tabletest"
	"github.com/usher/usher/pkg/wire"
)

// These tests run the real lanes, gate and sweep on synctest's clock, which moves only while everything waits.

// noCallers is a listener that nobody dials: a real one would keep synctest's clock from moving.
type noCallers chan struct{}

func (l noCallers) Accept() (net.Conn, error) { <-l; return nil, net.ErrClosed }
func (l noCallers) Close() error              { close(l); return nil }
func (noCallers) Addr() net.Addr              { return &net.TCPAddr{} }

// receivers answer as their host name says: "1s" after a second, "dead" never. "panic" is a bug in the channel.
type receivers struct {
	mu sync.Mutex
	// posts counts them by host and type.
	posts map[string]int
}

func (r *receivers) Send(ctx context.Context, m notice.Message) *notice.Failure {
	host, _, _ := strings.Cut(strings.TrimPrefix(m.To, "https://"), ".")
	r.mu.Lock()
	r.posts[host+" "+strings.Split(m.Body, `"`)[3]]++
	r.mu.Unlock()
	if host == "panic" {
		panic("a bug")
	}
	lag, dead := time.ParseDuration(host)
	if dead != nil {
		lag = 15 * time.Second
	}
	select {
	case <-time.After(lag):
	case <-ctx.Done():
	}
	if dead != nil {
		return &notice.Failure{Cause: "no answer in time"}
	}
	return nil
}

// machine is a hall on one machine, as its admin sees it.
type machine struct {
	t *testing.T
	*hall.Hall
	admin     *hall.Request
	receivers receivers
}

func onAMachine(t *testing.T, gate notice.Gate, sweepEvery time.Duration, story func(m *machine)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		m := &machine{t: t, receivers: receivers{posts: map[string]int{}}}
		server := local.Start(make(noCallers), local.Config{SweepEvery: sweepEvery, Parts: hall.Parts{
			Table: tabletest.Bolt(t), Log: slog.New(slog.DiscardHandler), Channels: hall.Channels{Webhook: &m.receivers, Gate: gate},
		}})
		defer func() {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			_ = server.Stop(ctx)
		}()
		m.Hall = server.Hall
		m.admin = &hall.Request{Bearer: must(m.InstallKey(t.Context(), wire.NewKey{Role: queue.Admin}, "")).Key}
		story(m)
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// branch has a webhook to each host, for notices and takes.
func (m *machine) branch(id int64, hosts ...string) wire.BranchRef {
	ref := wire.BranchRef{BranchID: id}
	must(m.PutBranch(m.t.Context(), m.admin, &wire.PutBranch{Branch: wire.Branch{BranchRef: ref, Description: queue.Description{
		Name: "Hall", TimeZone: "UTC", Services: []queue.Service{{Type: "A", Prefix: "A"}}, Windows: []queue.Post{{ID: 1, ServiceTypes: []string{"A"}}},
	}}}))
	for _, host := range hosts {
		must(m.PutWebhook(m.t.Context(), m.admin, &wire.PutWebhook{
			WebhookRef: wire.WebhookRef{BranchRef: ref, Name: host}, URL: "https://" + host + ".example/",
			Events: []string{string(queue.EventTaken), "notice"}, Secret: "whsec_" + strings.Repeat("TestOnly", 4),
		}))
	}
	return ref
}

func (m *machine) take(ref wire.BranchRef, n int) (last *wire.Ticket) {
	for range n {
		last = must(m.Take(m.t.Context(), m.admin, &wire.Take{BranchRef: ref, ServiceType: "A"}))
	}
	return last
}

func (m *machine) subscribe(ticket *wire.Ticket) {
	must(m.Subscribe(m.t.Context(), m.admin, &wire.Subscribe{TicketRef: wire.TicketRef{TicketID: ticket.TicketID}, Channel: notice.ByWebhook}))
}

func (m *machine) hasPosted(what string, want int) {
	m.t.Helper()
	synctest.Wait()
	m.receivers.mu.Lock()
	defer m.receivers.mu.Unlock()
	if got := m.receivers.posts[what]; got != want {
		m.t.Errorf("%q was posted %d times, want %d", what, got, want)
	}
}

// lists checks the branch's failures, counted by what they say, and that no task was set aside.
func (m *machine) lists(ref wire.BranchRef, want string) {
	m.t.Helper()
	synctest.Wait()
	failures := map[string]int{}
	for _, f := range must(m.ListFailures(m.t.Context(), m.admin, &wire.BranchPage{BranchRef: ref, Page: wire.Page{Limit: 1000}})).Items {
		failures[fmt.Sprintf("%s after %d: %s", f.Outcome, f.Attempts, f.Cause)]++
	}
	if got := fmt.Sprint(failures); got != want {
		m.t.Errorf("the failures are %s, want %s", got, want)
	}
	if aside := must(m.SetAsideTasks(m.t.Context(), m.admin, &wire.Page{})).Items; len(aside) > 0 {
		m.t.Errorf("%d tasks were set aside", len(aside))
	}
}

func TestYouAreCalledPassesTwoThousandHallEvents(t *testing.T) {
	onAMachine(t, notify.NewGate(), local.DefaultSweepEvery, func(m *machine) {
		ref := m.branch(1, "1s")
		m.subscribe(m.take(ref, 1))
		time.Sleep(2 * time.Second)
		m.take(ref, 2000)
		must(m.CallNext(m.t.Context(), m.admin, &wire.CallNext{AtWindow: wire.AtWindow{BranchRef: ref, WindowID: 1}}))
		m.hasPosted("1s notice.called", 1)
		m.hasPosted("1s QUEUE_TAKEN", 1+32)
		// The receiver is kept busy throughout, so nothing has backed off.
		time.Sleep(2000 / 32 * time.Second)
		m.hasPosted("1s QUEUE_TAKEN", 1+2000)
		m.lists(ref, "map[]")
	})
}

func TestDeadReceiversHoldUpNoOtherAndTheirFailuresAreListed(t *testing.T) {
	onAMachine(t, notify.NewGate(), local.DefaultSweepEvery, func(m *machine) {
		// Together they have more messages waiting than a lane shared by all would have workers.
		dead := m.branch(1, "dead1", "dead2", "dead3", "dead4", "dead5")
		m.take(dead, 120)
		m.take(m.branch(2, "0s"), 10)
		m.hasPosted("0s QUEUE_TAKEN", 10)
		m.hasPosted("dead1 QUEUE_TAKEN", 32)
		time.Sleep(16 * time.Second)
		m.lists(dead, "map[retrying after 1: no answer in time:160]")
	})
}

// shutGate never has a turn to give.
type shutGate struct{}

func (shutGate) Enter(ctx context.Context, _ notice.Receiver, _ bool, patience time.Duration) func() {
	select {
	case <-time.After(patience):
	case <-ctx.Done():
	}
	return nil
}

func TestAMessageThatNeverGetsATurnEndsAndIsNeverSetAside(t *testing.T) {
	onAMachine(t, shutGate{}, time.Minute, func(m *machine) {
		ref := m.branch(1, "0s")
		m.subscribe(m.take(ref, 1))
		time.Sleep(24 * time.Hour)
		m.lists(ref, "map[]")
		// The notice went stale long before.
		time.Sleep(2 * time.Minute)
		m.lists(ref, "map[failed after 0: it waited a day behind the receiver's other messages:1]")
	})
}

func TestAMessageThatKeepsKillingItsWorkerEndsAndIsListed(t *testing.T) {
	onAMachine(t, notify.NewGate(), 10*time.Second, func(m *machine) {
		ref := m.branch(1, "panic")
		m.take(ref, 1)
		time.Sleep(time.Hour)
		m.hasPosted("panic QUEUE_TAKEN", 20)
		m.lists(ref, "map[failed after 20: its attempts kept being cut short; see the log:1]")
	})
}

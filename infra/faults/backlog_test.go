package faults

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/notify"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// lambdaPollers is how many batches of a standard queue Lambda works at a time, until it has scaled up.
const lambdaPollers = 5

// polledLanes gives each of Notify's queues only so many pollers, so that a backlog makes what comes after it wait.
type polledLanes struct {
	w       *world
	mu      sync.Mutex
	waiting map[hall.Lane][]hall.Message
	polling map[hall.Lane]int
}

func (q *polledLanes) Send(ctx context.Context, messages []hall.Message) error {
	var others []hall.Message
	q.mu.Lock()
	for _, m := range messages {
		if (m.Lane != hall.LaneNotices && m.Lane != hall.LaneFeed) || m.Delay > 0 {
			others = append(others, m)
			continue
		}
		if q.waiting[m.Lane] = append(q.waiting[m.Lane], m); q.polling[m.Lane] < lambdaPollers {
			q.polling[m.Lane]++
			q.w.running.Go(func() { q.poll(m.Lane) })
		}
	}
	if q.mu.Unlock(); len(others) == 0 {
		return nil
	}
	return q.w.lanes.Send(ctx, others)
}

func (q *polledLanes) poll(lane hall.Lane) {
	for q.w.sleep(deliveryTime) {
		q.mu.Lock()
		batch := q.waiting[lane][:min(len(q.waiting[lane]), batchLength)]
		if q.waiting[lane] = q.waiting[lane][len(batch):]; len(batch) == 0 {
			q.polling[lane]--
		}
		if q.mu.Unlock(); len(batch) == 0 {
			return
		}
		q.w.invoke("a worker", func(ctx context.Context, h *hall.Hall) { _ = h.Notify(ctx, batch) })
	}
}

// slowReceivers are two webhooks. The one named "dead" never answers; the other always does, after its lag.
type slowReceivers struct {
	w   *world
	lag time.Duration

	mu         sync.Mutex
	hallEvents map[string]bool
	calledAt   time.Duration
}

func (r *slowReceivers) Send(_ context.Context, m notice.Message) *notice.Failure {
	if strings.Contains(m.To, "dead") {
		r.w.sleep(15 * time.Second)
		return &notice.Failure{Cause: "no answer in time"}
	}
	r.mu.Lock()
	switch decoded[wire.Payload[struct{}]]([]byte(m.Body)).Type {
	case "notice.called":
		r.calledAt = r.w.elapsed()
	case string(queue.EventTaken):
		r.hallEvents[m.ID] = true
	}
	r.mu.Unlock()
	r.w.sleep(r.lag)
	return nil
}

func (r *slowReceivers) heard() (hallEvents int, calledAt time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.hallEvents), r.calledAt
}

// callBehindABacklog has a rush of takes posted to webhooks, and calls a subscriber while most of them still wait.
// It returns the failures that are listed in the end, by webhook and cause.
func callBehindABacklog(w *world, afterTheCall weather, webhooks []string, refit func(*hall.Parts)) map[string]int {
	const takes = 200
	receivers := &slowReceivers{w: w, lag: 10 * time.Second, hallEvents: map[string]bool{}}
	w.warm, w.refit = nil, func(parts *hall.Parts) {
		parts.Channels.Webhook = receivers
		refit(parts)
	}
	admin, ref := w.actor(w.admin), wire.BranchRef{BranchID: w.branchID}
	ask(admin, (*hall.Hall).PutBranch, w.describe(queue.RuleSettings{CallTimeoutSeconds: new(0)}))
	take := wire.Take{BranchRef: ref, ServiceType: "A"}
	first := ask(admin, (*hall.Hall).Take, take)
	w.sleep(time.Second)
	for _, name := range webhooks {
		ask(admin, (*hall.Hall).PutWebhook, wire.PutWebhook{
			WebhookRef: wire.WebhookRef{BranchRef: ref, Name: name}, URL: "https://" + name + ".example/",
			Events: []string{string(queue.EventTaken), "notice"}, Secret: "whsec_" + strings.Repeat("TestOnly", 4),
		})
	}
	ask(admin, (*hall.Hall).Subscribe, wire.Subscribe{TicketRef: wire.TicketRef{TicketID: first.TicketID}, Channel: notice.ByWebhook})
	w.sleep(20 * time.Second)
	for range takes {
		ask(admin, (*hall.Hall).Take, take)
	}
	ask(admin, (*hall.Hall).CallNext, wire.CallNext{AtWindow: wire.AtWindow{BranchRef: ref, WindowID: 1}})
	w.sleep(time.Second)
	if posted, calledAt := receivers.heard(); calledAt == 0 || posted > takes/2 {
		w.tb.Errorf("a second after the call: told = %v, with %d of %d hall events posted; want it told, ahead of most", calledAt != 0, posted, takes)
	}
	w.setWeather(afterTheCall)
	w.sleep(time.Minute)
	w.setWeather(weather{})
	w.sleep(3 * time.Minute)
	if posted, _ := receivers.heard(); posted != takes {
		w.broken(4, "%d of %d hall events reached a healthy receiver", posted, takes)
	}
	failures := map[string]int{}
	for _, f := range ask(admin, (*hall.Hall).ListFailures, wire.BranchPage{BranchRef: ref, Page: wire.Page{Limit: 1000}}).Items {
		failures[f.Webhook+": "+f.Cause]++
	}
	return failures
}

func TestOnSQSANoticePassesABacklogOfHallEvents(t *testing.T) {
	simulate(t, 1, halltest.Opening, nil, func(w *world) {
		lanes := &polledLanes{w: w, waiting: map[hall.Lane][]hall.Message{}, polling: map[hall.Lane]int{}}
		failures := callBehindABacklog(w, weather{}, []string{"healthy"}, func(parts *hall.Parts) {
			parts.Queue, parts.Channels.Gate = lanes, notify.NewGate()
		})
		if len(failures) > 0 {
			w.tb.Errorf("failures are listed: %v", failures)
		}
	})
}

// All the workers share one gate here, as they do on one machine, and the storm strikes while messages wait at it.
func TestWaitingAtTheGateIsNoFailureEvenInAStorm(t *testing.T) {
	simulate(t, 1, halltest.Opening, nil, func(w *world) {
		gate := notify.NewGate()
		failures := callBehindABacklog(w, storm, []string{"healthy", "dead"}, func(parts *hall.Parts) { parts.Channels.Gate = gate })
		if len(failures) != 1 || failures["dead: no answer in time"] < 150 {
			w.tb.Errorf("the failures listed are %v, want only the dead receiver's own", failures)
		}
	})
}

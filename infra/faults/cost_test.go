package faults

import (
	"context"
	"flag"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/wire"
)

// The cost is a benchmark: it gives a figure, and no figure fails it. It is a Test behind a flag because
// simulated time needs a *testing.T.
var measureCost = flag.Bool("cost", false, "measure what 1,000 visits would cost on AWS")

// bill is what AWS would charge for.
type bill struct {
	requests, invocations int
	running               time.Duration
	readUnits, writeUnits int
	queueRequests         int
	frames, socketMinutes int
}

// dollars uses the prices in docs/performance.md.
func (b bill) dollars() map[string]float64 {
	const gigabytes, computing = 0.25, 10 * time.Millisecond
	seconds := (b.running + time.Duration(b.invocations)*computing).Seconds()
	return map[string]float64{
		"HTTP API":        float64(b.requests) * 1.00e-6,
		"WebSocket API":   float64(b.frames)*1.00e-6 + float64(b.socketMinutes)*0.25e-6,
		"Lambda":          float64(b.invocations)*0.20e-6 + seconds*gigabytes*0.0000133334,
		"DynamoDB writes": float64(b.writeUnits) * 0.625e-6,
		"DynamoDB reads":  float64(b.readUnits) * 0.125e-6,
		"SQS":             float64(b.queueRequests) * 0.50e-6,
	}
}

// Ten wait, one is served every two minutes, and so each waits 20 minutes. Three displays refresh.
// Each phone keeps its socket throughout, and while visible for five minutes refreshes its ticket.
func TestTheCostOfAThousandVisits(t *testing.T) {
	if !*measureCost {
		t.Skip("make bench runs this")
	}
	const visits, inLine, gap = 30, 10, 2 * time.Minute
	calmHall(t, func(w *world, admin *actor, ref wire.BranchRef) {
		hear := func(socketID string, message wire.SocketMessage) {
			w.count(func(b *bill) { b.frames += 2 })
			w.invoke("message", func(ctx context.Context, h *hall.Hall) { _, _ = h.Hear(ctx, socketID, &message) })
		}
		every := func(period, lasting time.Duration, do func()) {
			until := w.elapsed() + lasting
			w.running.Go(func() {
				for w.sleep(period) && w.elapsed() <= until {
					do()
				}
			})
		}
		var heard sync.Map
		w.sockets.receive = func(_ *call, socketID string, _ frame) { heard.Store(socketID, w.elapsed()) }
		connect := func(socketID string, lasting time.Duration) {
			heard.Store(socketID, w.elapsed())
			every(time.Minute, lasting, func() {
				w.count(func(b *bill) { b.socketMinutes++ })
				if last, _ := heard.Load(socketID); w.elapsed()-last.(time.Duration) >= pingAfter {
					heard.Store(socketID, w.elapsed())
					hear(socketID, wire.SocketMessage{Action: "ping"})
				}
			})
		}
		w.sleep(30 * time.Second)
		w.count(func(b *bill) { *b = bill{} })
		w.sleep(gap)
		idle := map[string]float64{}
		w.count(func(b *bill) { idle = b.dollars() })
		for i := range 3 {
			w.follow(fmt.Sprint("display", i))
			connect(fmt.Sprint("display", i), 24*time.Hour)
			every(20*time.Second, 24*time.Hour, func() { ask(admin.as(""), (*hall.Hall).Board, ref) })
		}
		at := wire.WindowAction{AtWindow: wire.AtWindow{BranchRef: ref, WindowID: 1}}
		for i := range visits + inLine {
			if i == inLine {
				w.count(func(b *bill) { *b = bill{} })
			}
			next := w.elapsed() + gap
			phone := admin.as("")
			ask(phone, (*hall.Hall).GetBranch, ref)
			ask(phone, (*hall.Hall).Board, ref)
			ticket := keyed(phone, (*hall.Hall).Take, wire.Take{BranchRef: ref, ServiceType: "A"})
			w.invoke("connect", func(context.Context, *hall.Hall) {})
			hear(ticket.TicketToken, wire.SocketMessage{Action: "watch", TicketID: ticket.TicketID, TicketToken: ticket.TicketToken})
			connect(ticket.TicketToken, (inLine+1)*gap)
			every(refreshEvery, 5*time.Minute, func() {
				ask(phone.as(ticket.TicketToken), (*hall.Hall).GetTicket, wire.TicketRef{TicketID: ticket.TicketID})
			})
			every((inLine+1)*gap, (inLine+2)*gap, func() {
				w.invoke("disconnect", func(ctx context.Context, h *hall.Hall) { _ = h.Disconnect(ctx, ticket.TicketToken) })
			})
			if i >= inLine {
				keyed(admin, (*hall.Hall).CallNext, wire.CallNext{AtWindow: at.AtWindow})
				w.sleep(15 * time.Second)
				keyed(admin, (*hall.Hall).StartService, at)
				w.sleep(90 * time.Second)
				keyed(admin, (*hall.Hall).Finish, at)
			}
			w.sleep(next - w.elapsed())
		}
		w.count(func(b *bill) {
			total := 0.0
			for item, dollars := range b.dollars() {
				marginal := (dollars/visits - idle[item]) * 1000
				total += marginal
				if marginal <= 0 {
					t.Errorf("the simulation counted nothing for %s", item)
				}
				t.Logf("%s: $%.4f, and $%.2f a month when idle", item, marginal, idle[item]*float64(30*24*time.Hour/gap))
			}
			t.Logf("1,000 visits cost $%.4f, and the target is $0.20; %d visits were %+v", total, visits, *b)
		})
	})
}

// What the pages do.
const (
	pingAfter    = 4 * time.Minute
	refreshEvery = 28 * time.Second
)

package hall

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/wire"
)

// Channels carry notices out of the hall. One that is nil is off. Only Notify sends.
type Channels struct {
	Webhook, WeChat, SMS notice.Channel
	// Gate bounds the sends under way; nil sets no bound.
	Gate notice.Gate
	// Reach is where PutWebhook lets a webhook point.
	Reach notice.Reach
	// OpenID trades a wx.login code, for SignInWeChat.
	OpenID func(ctx context.Context, code string) (string, error)
}

// The kinds of task that notices add.
const (
	// taskReview finds who must be told. It is worked in LaneTimers, which has Redis.
	taskReview = "review"
	// taskFanOut turns a batch's hall events into deliveries, so that the dispatcher writes one task and not hundreds.
	taskFanOut = "fan-out"
	// taskDelivery is one message for one receiver.
	taskDelivery = "delivery"
)

// foldNotices adds at most two tasks for a batch, and none in a branch that has no channel.
func (o *op) foldNotices(b *batch) error {
	var wanted []hallEvent
	for _, e := range b.events {
		if slices.ContainsFunc(b.branch.Webhooks, func(w notice.Webhook) bool { return w.WantsEvent(string(e.Type)) }) {
			wanted = append(wanted, hallEvent{ID: e.ID, AtMs: e.AtMs, Data: wire.HallEvent{Event: frameOf(b.branch, e).Data, Version: e.Version}})
		}
	}
	if len(wanted) > 0 {
		o.AddTask(store.Task{Kind: taskFanOut, BranchID: b.branch.ID, DueMs: o.nowMs}, wanted)
	}
	if !b.branch.OffersNotices() {
		return nil
	}
	return o.foldReview(b)
}

// hallEvent is an item in the body of a taskFanOut.
type hallEvent struct {
	ID   string         `json:"id"`
	AtMs int64          `json:"atMs"`
	Data wire.HallEvent `json:"data"`
}

// Notify is the worker of LaneNotices and LaneFeed. It works its messages side by side, so that a dead receiver holds up no other.
func (h *Hall) Notify(ctx context.Context, messages []Message) error {
	parcels, unread := unpack(messages)
	var all sync.WaitGroup
	for _, p := range parcels {
		all.Go(func() { h.try(p.Task, func() error { return h.notify(ctx, p.Task) }) })
	}
	all.Wait()
	return unread
}

func (h *Hall) notify(ctx context.Context, task store.Task) error {
	switch task.Kind {
	case taskFanOut:
		return h.finish(ctx, task, func(o *op) error { return o.fanOut(task) })
	case taskDelivery:
		return h.deliver(ctx, task)
	}
	return fmt.Errorf("hall: unknown kind of task %q", task.Kind)
}

func (o *op) fanOut(task store.Task) error {
	var events []hallEvent
	if err := json.Unmarshal(task.Body, &events); err != nil {
		return err
	}
	b, err := o.branch(task.BranchID)
	if err != nil {
		return err
	}
	for i, e := range events {
		if o.Writes()+maxWebhooks >= table.MaxWrites {
			o.AddTask(store.Task{Kind: taskFanOut, BranchID: b.ID, DueMs: o.nowMs}, events[i:])
			break
		}
		if err := o.postEvent(b, e); err != nil {
			return err
		}
	}
	return nil
}

func (o *op) postEvent(b *queue.Branch, e hallEvent) error {
	eventType := string(e.Data.Step)
	body, err := json.Marshal(wire.Payload[wire.HallEvent]{Type: eventType, Timestamp: b.Time(e.AtMs), Data: e.Data})
	for _, w := range b.Webhooks {
		if w.WantsEvent(eventType) {
			o.addDelivery(b.ID, o.nowMs, &store.Delivery{
				MessageID: "msg_" + e.ID, Channel: notice.ByWebhook, Webhook: w.Name, Type: eventType, TicketNo: e.Data.TicketNo, MadeMs: e.AtMs, Body: string(body),
			})
		}
	}
	return err
}

func (o *op) addDelivery(branchID, dueMs int64, d *store.Delivery) {
	o.AddTask(store.Task{Kind: taskDelivery, BranchID: branchID, DueMs: dueMs}, d)
}

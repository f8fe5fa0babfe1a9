package hall

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/store"
)

// A message waits at the gate before it is claimed, so the wait costs it no attempt, not even if the process dies.

const (
	// gatePatienceMs is how long after falling due a message waits for its turn. Then it is put off, under a new task:
	// the sweep takes one that stays overdue for one that fails, and would in the end set it aside.
	gatePatienceMs = 30_000
	// maxHeldMs ends a message that never gets a turn, because its receiver is slower than the hall day after day.
	maxHeldMs = 24 * 60 * 60 * 1000
)

// awaitTurn returns what to call when the send has ended, or nil if no turn came in time.
func (h *Hall) awaitTurn(ctx context.Context, task store.Task, d store.Delivery) (leave func(), err error) {
	gate := h.parts.Channels.Gate
	if gate == nil {
		return func() {}, nil
	}
	to := notice.Receiver{Channel: d.Channel}
	if d.Channel == notice.ByWebhook {
		// Many branches may point at one URL.
		err = h.retry(ctx, &Request{}, func(o *op) error {
			b, err := o.branch(task.BranchID)
			if err == nil {
				to.URL = cmp.Or(b.Webhook(d.Webhook), &notice.Webhook{}).URL
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	patienceMs := min(task.DueMs+gatePatienceMs-h.Now().UnixMilli(), gatePatienceMs)
	return gate.Enter(ctx, to, d.Notice != nil, time.Duration(patienceMs)*time.Millisecond), nil
}

// putOff sends a message that got no turn to the back of its lane, due at once.
func (o *op) putOff(task store.Task, d store.Delivery) (err error) {
	s := &sending{Delivery: d}
	if s.branch, err = o.branch(task.BranchID); err != nil {
		return err
	}
	s.HeldSinceMs = cmp.Or(s.HeldSinceMs, o.nowMs)
	switch {
	case s.Notice != nil && o.nowMs-s.MadeMs > s.branch.Notices.StaleAfterMs():
		return o.conclude(s, outcomeStale)
	case o.nowMs-s.HeldSinceMs > maxHeldMs:
		s.Cause, s.FailedMs = "it waited a day behind the receiver's other messages", o.nowMs
		return o.conclude(s, outcomeFailed)
	}
	// RetryMs keeps the sweep from handing it over again while it waits.
	o.AddTask(store.Task{Kind: taskDelivery, BranchID: task.BranchID, DueMs: o.nowMs, RetryMs: o.nowMs + gatePatienceMs + quickPathMs}, s.Delivery)
	return nil
}

// laneOfDelivery keeps hall events apart from notices, and names a group for each receiver of a branch.
func laneOfDelivery(task store.Task, branch string) (lane Lane, group string) {
	var d store.Delivery
	// One that cannot be read fails in its worker, which counts and logs it.
	_ = json.Unmarshal(task.Body, &d)
	group = branch + "/" + d.Channel + "/" + d.Webhook
	if d.Notice == nil {
		return LaneFeed, group
	}
	return LaneNotices, group
}

package hall

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

const (
	// sendLeaseMs outlasts any send. If its worker dies, the sweep has the message sent again after this.
	sendLeaseMs = 40_000
	// maxSendAttempts ends a message whose every attempt is cut short. The back-off ends any other sooner.
	maxSendAttempts = 20
	// ticketsOfSMSPerDay, in tickets' worth of messages, keeps one customer from using up a branch's day.
	ticketsOfSMSPerDay = 3
)

// What became of a delivery.
const (
	outcomeRetrying  = "retrying"
	outcomeDelivered = "delivered"
	outcomeStale     = "stale"
	outcomeFailed    = "failed"
)

// sending is an attempt that this worker alone has claimed.
type sending struct {
	store.Delivery
	// lease is the task that stands for it meanwhile.
	lease   store.Task
	branch  *queue.Branch
	message notice.Message
	// customer is who a text message counts against.
	customer string
}

// deliver waits for a turn, claims, sends and settles. The claim keeps a repeated message from becoming a second text message.
func (h *Hall) deliver(ctx context.Context, task store.Task) error {
	var d store.Delivery
	if err := json.Unmarshal(task.Body, &d); err != nil {
		return err
	}
	leave, err := h.awaitTurn(ctx, task, d)
	if err != nil {
		return err
	}
	if leave == nil {
		return h.finish(ctx, task, func(o *op) error { return o.putOff(task, d) })
	}
	defer leave()
	var s *sending
	err = h.work(ctx, func(o *op) (err error) {
		if s = nil; !slices.Contains(o.lost, task.Key()) {
			s, err = o.claimDelivery(task, d)
		}
		return err
	})
	if s == nil || err != nil {
		return err
	}
	failure := h.attempt(ctx, s)
	if failure != nil {
		h.parts.Log.WarnContext(ctx, "a message did not get through", "branch", task.BranchID, "channel", s.Channel,
			"webhook", s.Webhook, "message", s.MessageID, "attempt", s.Attempts, "cause", failure.Cause)
	}
	return h.finish(ctx, s.lease, func(o *op) error { return o.settleDelivery(s, failure) })
}

// claimDelivery returns nil for a message that is dropped, or must wait for another.
func (o *op) claimDelivery(task store.Task, d store.Delivery) (s *sending, err error) {
	s = &sending{Delivery: d}
	s.HeldSinceMs = 0
	if n := s.Notice; n != nil {
		o.Prefetch(store.SubscriptionsKey(n.TicketID), store.TicketKey(n.TicketID))
	}
	if s.branch, err = o.branch(task.BranchID); err != nil {
		return nil, err
	}
	o.FinishTask(task)
	s.message = notice.Message{ID: s.MessageID, Body: s.Body}
	w := s.branch.Webhook(s.Webhook)
	if w != nil {
		s.message.To, s.message.Keys = w.URL, w.Keys(o.nowMs)
	}
	switch {
	case s.Attempts >= maxSendAttempts:
		s.Cause, s.FailedMs = "its attempts kept being cut short; see the log", o.nowMs
		return nil, o.conclude(s, outcomeFailed)
	case s.Notice == nil && (w == nil || !w.WantsEvent(s.Type)):
		return nil, o.conclude(s, outcomeFailed)
	case s.Notice != nil:
		if claimed, err := o.claimNotice(s); !claimed {
			return nil, err
		}
	}
	s.Attempts++
	s.lease = store.Task{ID: task.ID, Kind: taskDelivery, BranchID: task.BranchID, DueMs: max(o.nowMs, task.DueMs) + sendLeaseMs}
	if s.lease.Body, err = json.Marshal(s.Delivery); err != nil {
		return nil, err
	}
	// Put, not AddTask: only the sweep need ever find it.
	o.Put(s.lease.Key(), s.lease, 0)
	return s, nil
}

// subscriptionOf is nil once the ticket's subscriptions have expired or been erased.
func (o *op) subscriptionOf(d store.Delivery) (sub *store.Subscription, save func(), err error) {
	key := store.SubscriptionsKey(d.Notice.TicketID)
	subs, err := store.Get[store.Subscriptions](o.Tx, key)
	if subs == nil {
		return nil, nil, err
	}
	return subs.Channels[d.Channel], func() { o.Replace(key, subs, subs.ExpiresMs) }, nil
}

func (o *op) claimNotice(s *sending) (claimed bool, err error) {
	sub, save, err := o.subscriptionOf(s.Delivery)
	if err != nil {
		return false, err
	}
	t, err := o.Ticket(s.Notice.TicketID)
	if err != nil {
		return false, err
	}
	if sub == nil || t == nil {
		return false, o.conclude(s, outcomeStale)
	}
	now, err := o.moment(t)
	if err != nil {
		return false, err
	}
	if !o.worthSending(s, sub, now) {
		return false, o.conclude(s, outcomeStale)
	}
	defer save()
	if other := sub.Sending[s.Webhook]; other != nil && other.MessageID != s.MessageID && o.nowMs < other.UntilMs {
		other.Next = &s.Delivery
		return false, nil
	}
	if sub.Sending == nil {
		sub.Sending = map[string]*store.Sending{}
	}
	sub.Sending[s.Webhook] = &store.Sending{MessageID: s.MessageID, UntilMs: o.nowMs + sendLeaseMs}
	return true, s.word(t, sub)
}

func (o *op) worthSending(s *sending, sub *store.Subscription, now notice.Moment) bool {
	n, settings := s.Notice, &s.branch.Notices
	// Another webhook's copy may have paid for it.
	affordable := sub.Paid == n.Number || settings.Affords(&sub.Subscription, n.Kind, n.Place)
	return affordable && n.Number == sub.Made && !settings.Stale(n.Moment, now, o.nowMs-s.MadeMs) &&
		slices.Contains(s.branch.Receivers(s.Channel), s.Webhook)
}

func (h *Hall) attempt(ctx context.Context, s *sending) *notice.Failure {
	channels := h.parts.Channels
	channel := map[string]notice.Channel{notice.ByWebhook: channels.Webhook, notice.ByWeChat: channels.WeChat, notice.BySMS: channels.SMS}[s.Channel]
	if channel == nil {
		return &notice.Failure{Cause: "the operator has not turned this channel on", Final: true}
	}
	if s.Channel == notice.BySMS && !s.Counted {
		if failure := h.begin(ctx, &Request{}).countSMS(s); failure != nil {
			return failure
		}
		s.Counted = true
	}
	return channel.Send(ctx, s.message)
}

func (o *op) countSMS(s *sending) *notice.Failure {
	sms, subject := s.branch.Notices.SMS, "sms "+strconv.FormatInt(s.branch.ID, 10)
	for _, limit := range []struct {
		whose, subject string
		messages       int
	}{
		{"customer's", subject + " " + s.customer, ticketsOfSMSPerDay * sms.TicketCap()},
		{"branch's", subject, sms.DayCap()},
	} {
		ok, err := o.WithinDayCap(limit.subject, s.branch.Day(o.nowMs), limit.messages)
		if err != nil {
			return &notice.Failure{Cause: "the day's text messages could not be counted"}
		}
		if !ok {
			return &notice.Failure{Cause: fmt.Sprintf("the %s %d text messages for the day are used up", limit.whose, limit.messages), Final: true}
		}
	}
	return nil
}

func (o *op) settleDelivery(claimed *sending, failure *notice.Failure) error {
	s := *claimed
	if failure == nil {
		return o.conclude(&s, outcomeDelivered)
	}
	s.Cause, s.FailedMs = failure.Cause, o.nowMs
	if wait, again := failure.Wait(s.Attempts, float64(below[int64](1000))/1000); again {
		retryMs := o.nowMs + wait.Milliseconds()
		if s.Notice != nil && retryMs-s.MadeMs > s.branch.Notices.StaleAfterMs() {
			return o.conclude(&s, outcomeStale)
		}
		o.addDelivery(s.branch.ID, retryMs, &s.Delivery)
		o.SaveFailure(s.branch.ID, store.Failure{Delivery: s.Delivery, Outcome: outcomeRetrying, RetryMs: retryMs})
		return o.release(&s, nil)
	}
	o.SaveFailure(s.branch.ID, store.Failure{Delivery: s.Delivery, Outcome: outcomeFailed})
	switch {
	case failure.Gone && s.Channel == notice.ByWebhook:
		return cmp.Or(o.disableWebhook(s.branch.ID, s.Webhook, s.message.To), o.release(&s, nil))
	case failure.Gone:
		return o.release(&s, func(sub *store.Subscription) { sub.Budget = new(0) })
	}
	return o.release(&s, nil)
}

// conclude ends a delivery. It is listed only if an attempt has failed, and spends budget only if it got through.
func (o *op) conclude(s *sending, outcome string) error {
	if s.Cause != "" {
		o.SaveFailure(s.branch.ID, store.Failure{Delivery: s.Delivery, Outcome: outcome})
	}
	if outcome != outcomeDelivered {
		return o.release(s, nil)
	}
	return o.release(s, func(sub *store.Subscription) {
		if s.Notice.Number > sub.Paid {
			sub.Spend()
			sub.Paid, sub.Sent = s.Notice.Number, sub.Sent+1
		}
	})
}

// release lets the receiver's next notice go, and makes any further change to the subscription.
func (o *op) release(s *sending, change func(*store.Subscription)) error {
	if s.Notice == nil {
		return nil
	}
	sub, save, err := o.subscriptionOf(s.Delivery)
	if sub == nil {
		return err
	}
	if held := sub.Sending[s.Webhook]; held != nil && held.MessageID == s.MessageID {
		if delete(sub.Sending, s.Webhook); held.Next != nil {
			o.addDelivery(s.branch.ID, o.nowMs, held.Next)
		}
	} else if change == nil {
		return nil
	}
	if change != nil {
		change(sub)
	}
	save()
	return nil
}

package hall

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"time"

	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

const (
	// trialPatience is shorter than a real message's, because the manager's request is waiting for it.
	trialPatience   = 6 * time.Second
	trialsPerMinute = 10
)

// TestWebhook sends one signed message at once, and says what became of it. It is not tried again or listed as a failure.
func (h *Hall) TestWebhook(ctx context.Context, req *Request, in *wire.WebhookRef) (*wire.WebhookTrial, error) {
	// The trial outlasts an attempt, so that a commit which is tried again sends nothing more.
	var trial *wire.WebhookTrial
	return change(ctx, h, req, noPlan, func(o *op) (*wire.WebhookTrial, error) {
		b, err := o.branchFor(in.BranchID, queue.Manager)
		if err != nil {
			return nil, err
		}
		w, err := namedWebhook(b, *in)
		if err != nil || trial != nil {
			return trial, err
		}
		if err := o.limitRate(fmt.Sprint("webhook trial ", b.ID), trialsPerMinute); err != nil {
			return nil, err
		}
		trial, err = o.tryWebhook(b, w)
		return trial, err
	})
}

func (o *op) tryWebhook(b *queue.Branch, w *notice.Webhook) (*wire.WebhookTrial, error) {
	channel := o.hall.parts.Channels.Webhook
	if channel == nil {
		return &wire.WebhookTrial{Cause: "the operator has not turned this channel on"}, nil
	}
	body, err := json.Marshal(wire.Payload[wire.TestMessage]{
		Type: "webhook.test", Timestamp: b.Time(o.nowMs), Data: wire.TestMessage{BranchID: b.ID, Webhook: w.Name},
	})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(o.Context(), trialPatience)
	defer cancel()
	message := notice.Message{ID: "msg_test_" + rand.Text(), To: w.URL, Body: string(body), Keys: w.Keys(o.nowMs)}
	if failure := channel.Send(ctx, message); failure != nil {
		return &wire.WebhookTrial{Cause: failure.Cause}, nil
	}
	return &wire.WebhookTrial{Delivered: true}, nil
}

package webhooks

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"time"

	"github.com/usher/usher/pkg/hall/internal/op"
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
func (room Room) TestWebhook(ctx context.Context, req *op.Request, in *wire.WebhookRef) (*wire.WebhookTrial, error) {
	// The trial outlasts an attempt, so that a commit which is tried again sends nothing more.
	var trial *wire.WebhookTrial
	return op.Change(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.WebhookTrial, error) {
		b, err := o.BranchFor(in.BranchID, queue.Manager)
		if err != nil {
			return nil, err
		}
		w, err := namedWebhook(b, *in)
		if err != nil || trial != nil {
			return trial, err
		}
		if err := o.LimitRate(fmt.Sprint("webhook trial ", b.ID), trialsPerMinute); err != nil {
			return nil, err
		}
		trial, err = room.tryWebhook(o, b, w)
		return trial, err
	})
}

func (room Room) tryWebhook(o *op.Op, b *queue.Branch, w *notice.Webhook) (*wire.WebhookTrial, error) {
	sender := room.Channels.Named(notice.ByWebhook).Sender()
	if sender == nil {
		return &wire.WebhookTrial{Cause: "the operator has not turned this channel on"}, nil
	}
	body, err := json.Marshal(wire.Payload[wire.TestMessage]{
		Type: "webhook.test", Timestamp: b.Time(o.NowMs), Data: wire.TestMessage{BranchID: b.ID, Webhook: w.Name},
	})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(o.Tx.Context(), trialPatience)
	defer cancel()
	message := notice.Message{ID: "msg_test_" + rand.Text(), To: w.URL, Body: string(body), Keys: w.Keys(o.NowMs)}
	if failure := sender.Send(ctx, message); failure != nil {
		return &wire.WebhookTrial{Cause: failure.Cause}, nil
	}
	return &wire.WebhookTrial{Delivered: true}, nil
}

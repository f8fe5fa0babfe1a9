package hall_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/wire"
)

func TestTwoManagersDoNotOverwriteAWebhook(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, withChannels)
	b := h.NewBranch(nil)
	fresh := M{"url": "http://127.0.0.1:1", "events": []string{"notice"}, "secret": webhookSecret, "ifVersion": 0}
	seen := putWebhook(b, "crm", fresh).OK().Int("version")
	putWebhook(b, "crm", fresh).Refused(409, "WEBHOOK_CHANGED")
	now := putWebhook(b, "crm", M{"events": []string{"QUEUE_CALL"}, "ifVersion": seen}).OK().Int("version")
	putWebhook(b, "crm", M{"events": []string{"hall"}, "ifVersion": seen}).Refused(409, "WEBHOOK_CHANGED")

	remove := func(version int64) *halltest.Answer {
		return b.Do(http.MethodDelete, fmt.Sprintf("%s/branches/%d/webhooks/crm?ifVersion=%d", wire.Prefix, b.ID, version), nil)
	}
	remove(seen).Refused(409, "WEBHOOK_CHANGED")
	remove(now).OK().Has(M{"events.0": "QUEUE_CALL"})
	putWebhook(b, "crm", M{"events": []string{"hall"}, "ifVersion": now}).Refused(409, "WEBHOOK_CHANGED")
}

func TestAWebhookCanBeTried(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, withChannels)
	b := h.NewBranch(nil)
	in := newInbox(h, b, "crm", "QUEUE_CALL")
	path := fmt.Sprintf("/branches/%d/webhooks/crm/test", b.ID)
	for range 2 {
		b.With("Idempotency-Key", "pressed-twice").Post(path, M{}).OK().Has(M{"delivered": true})
	}
	in.got("webhook.test")[0].Has(M{"data.webhook": "crm"})

	in.answer(http.StatusGone)
	for range 9 {
		b.Post(path, M{}).OK().Has(M{"delivered": false, "cause": "answered HTTP 410"})
	}
	b.Post(path, M{}).Refused(429, "RATE_LIMITED")
	b.Get("/branches/%d/webhooks", b.ID).OK().Has(M{"items.0.disabled": false})
	same(t, failuresOf(h, b).Column("items", "cause"), "")
	b.Post(fmt.Sprintf("/branches/%d/webhooks/other/test", b.ID), M{}).Refused(404, "WEBHOOK_NOT_FOUND")
}

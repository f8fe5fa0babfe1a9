//go:build unix

package rig

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/wire"
)

func TestNoticesLeaveTheStack(t *testing.T) {
	var mu sync.Mutex
	var heard strings.Builder
	// It is the webhook's receiver, and WeChat.
	outside := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		_, _ = io.Copy(&heard, r.Body)
		fmt.Fprint(w, `{"openid":"o1"}`)
	}))
	defer outside.Close()
	r := deploy(t, Options{
		Given:    map[string]string{"Sms": "true", "WeChatAppId": "wx1", "WeChatSecretName": "wechat", "WeChatUrl": outside.URL},
		Env:      map[string]string{"USHER_WEBHOOK_ALLOW": "127.0.0.1"},
		Internet: []string{outside.URL},
	})
	b := firstAdmin(t, r).NewBranch(object{"notices": object{"sms": object{"countryCodes": []string{"+1"}}}})
	b.Do(http.MethodPut, fmt.Sprintf("%s/branches/%d/webhooks/crm", wire.Prefix, b.ID), object{
		"url": outside.URL, "events": []string{"notice", "QUEUE_CALL"}, "secret": "whsec_" + base64.StdEncoding.EncodeToString([]byte(secret)),
	}).OK()
	customer := b.By(b.As(b.As("").Post("/sessions/wechat", object{"code": "c"}).OK().Str("key")))
	id := customer.Take("GENERAL").OK().ID()
	b.Act(id, "subscribe", object{"channel": "webhook"}).OK()
	b.Act(id, "subscribe", object{"channel": "sms", "address": "+12025550100"}).OK()
	b.Window(1, "call-next").OK()

	halltest.Eventually(t, "the receiver heard of the call, as an event and as a notice", func() bool {
		mu.Lock()
		defer mu.Unlock()
		return strings.Contains(heard.String(), `"QUEUE_CALL"`) && strings.Contains(heard.String(), `"notice.called"`)
	})
	halltest.Eventually(t, "a text message passed the gate", func() bool { return r.Calls("sns:Publish") > 0 })
	noErrorsWereCounted(t, r)
}

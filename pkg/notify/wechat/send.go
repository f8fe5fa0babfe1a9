package wechat

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"unicode"

	"github.com/usher/usher/pkg/notice"
)

// tokensPerSend allows for one token that was revoked before its time.
const tokensPerSend = 2

// Send sends one subscribe message.
func (c *Client) Send(ctx context.Context, m notice.Message) *notice.Failure {
	data := map[string]any{}
	for keyword, value := range m.Keywords {
		data[keyword] = map[string]string{"value": fit(keyword, value)}
	}
	body := map[string]any{
		"touser": m.To, "template_id": m.Template.TemplateID, "data": data,
		"miniprogram_state": cmp.Or(m.Template.State, "formal"), "lang": cmp.Or(map[string]string{"zh": "zh_CN"}[notice.Language(m.Language)], "en_US"),
	}
	if m.Page != "" {
		body["page"] = m.Page
	}
	var a answer
	for range tokensPerSend {
		t, failure := c.accessToken(ctx)
		if failure != nil {
			return failure
		}
		if a, failure = c.call(ctx, "/cgi-bin/message/subscribe/send", url.Values{"access_token": {t.value}}, body); failure != nil {
			return failure
		}
		if !a.refusesToken() {
			break
		}
		c.token.current.CompareAndSwap(t, nil)
	}
	return a.failure()
}

// fit cuts a value to what its keyword's type allows, since one value out of bounds, or empty, fails the whole message.
// The types left out hold nothing of variable form: notice.Settings sees to that.
func fit(keyword, value string) string {
	value = strings.Join(strings.FieldsFunc(value, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	switch notice.KeywordType(keyword) {
	case "thing":
		value = cut(keep(value, func(r rune) bool { return r <= 0xFFFF }), 20) // an emoji is no character to WeChat
	case "character_string":
		value = cut(keep(value, func(r rune) bool { return r > ' ' && r < unicode.MaxASCII }), 32)
	case "name":
		value = keep(value, func(r rune) bool { return !unicode.IsDigit(r) && r <= 0xFFFF })
		if strings.ContainsFunc(value, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			value = cut(value, 10)
		}
		value = cut(value, 20)
	}
	return cmp.Or(strings.TrimSpace(value), "-")
}

func keep(value string, allowed func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if allowed(r) {
			return r
		}
		return -1
	}, value)
}

func cut(value string, characters int) string {
	runes := []rune(value)
	return string(runes[:min(len(runes), characters)])
}

package wechat

import (
	"context"
	"errors"
	"net/url"

	"github.com/usher/usher/pkg/refusal"
)

// OpenID trades a wx.login code for the user's openid. The session key that comes with it is not kept.
func (c *Client) OpenID(ctx context.Context, code string) (string, error) {
	query := url.Values{"appid": {c.app.ID}, "secret": {c.app.Secret}, "js_code": {code}, "grant_type": {"authorization_code"}}
	a, failure := c.call(ctx, "/sns/jscode2session", query, nil)
	switch {
	case failure != nil:
		return "", errors.New("WeChat sign-in: " + failure.Cause)
	case a.Code == 40029 || a.Code == 40163:
		return "", refusal.Unauthorized("refusal.badWeChatCode").In("code")
	case a.Code == 40226:
		return "", refusal.Forbidden("refusal.weChatBlocked")
	case a.Code == 45011:
		return "", refusal.TooMany(60, "refusal.weChatBusy")
	case a.Code != 0:
		return "", errors.New(a.failure().Cause)
	case a.OpenID == "":
		return "", errors.New("WeChat sign-in: no openid came")
	}
	return a.OpenID, nil
}

// Package wechat asks WeChat whose login code a mini program has sent.
package wechat

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/butler/outside"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/pause"
	"github.com/fairtable/fairtable/lang"
)

const service = "WeChat"

// A Client speaks for one mini program.
type Client struct {
	URL, AppID, Secret string
	Backoff            time.Duration // before the one retry when WeChat is busy
}

// FromEnv returns nil if no mini program is set.
func FromEnv(getenv func(string) string) (*Client, error) {
	c := &Client{
		URL: cmp.Or(getenv("WECHAT_URL"), "https://api.weixin.qq.com"), Backoff: 500 * time.Millisecond,
		AppID: strings.TrimSpace(getenv("WECHAT_APPID")), Secret: strings.TrimSpace(getenv("WECHAT_SECRET")),
	}
	switch {
	case c.AppID == "" && c.Secret == "":
		return nil, nil
	case c.AppID == "" || c.Secret == "":
		return nil, lang.Errorf("WeChat login needs both WECHAT_APPID and WECHAT_SECRET", "微信登录需要同时设置 WECHAT_APPID 和 WECHAT_SECRET")
	}
	return c, nil
}

// A session leaves session_key unread, and errmsg too, which could repeat the request.
type session struct {
	OpenID  string `json:"openid"`
	ErrCode int    `json:"errcode"`
}

const busy = -1

// OpenID exchanges a code from wx.login for the user's id in this mini program.
func (c *Client) OpenID(ctx context.Context, code string) (string, error) {
	s, err := c.exchange(ctx, code)
	if err == nil && s.ErrCode == busy {
		if !pause.For(ctx, c.Backoff) {
			return "", ctx.Err()
		}
		s, err = c.exchange(ctx, code)
	}
	switch {
	case err != nil:
		return "", err
	case s.ErrCode != 0:
		return "", refusal(s.ErrCode)
	}
	return s.OpenID, nil
}

func (c *Client) exchange(ctx context.Context, code string) (s session, err error) {
	status, body, err := outside.Call{
		Service: service, URL: strings.TrimSuffix(c.URL, "/") + "/sns/jscode2session", Timeout: 8 * time.Second, MaxSize: 1 << 20,
		Query: url.Values{"appid": {c.AppID}, "secret": {c.Secret}, "js_code": {code}, "grant_type": {"authorization_code"}},
	}.Do(ctx)
	if err == nil && (status != http.StatusOK || json.Unmarshal(body, &s) != nil || s == session{}) {
		err = outside.Failed(service, outside.Unexpected(status))
	}
	return s, err
}

func refusal(code int) error {
	switch code {
	case 40029, 40163, 41008:
		return fault.New(fault.Unauthenticated, "bad-code", "WeChat refused the login code (%d): it is used or expired, or WECHAT_APPID is another mini program's",
			"微信不接受这个登录凭证（%d）：它已用过或已过期，或者 WECHAT_APPID 不是这个小程序的", code)
	case 45011:
		return fault.New(fault.Busy, "rate-limited", "too many logins; try again in a minute", "登录太频繁，请过一分钟再试")
	case 40226:
		return fault.New(fault.Forbidden, "login-blocked", "WeChat does not let this account sign in", "微信不允许这个账号登录")
	case 40013, 40125, 41002, 41004:
		return outside.Failed(service, lang.T("it refused this server (%d); the operator should check WECHAT_APPID and WECHAT_SECRET", "拒绝了本服务（%d）；请管理员检查 WECHAT_APPID 和 WECHAT_SECRET", code))
	case busy:
		return outside.Failed(service, lang.T("it is busy; try again soon", "系统繁忙，请稍后再试"))
	}
	return outside.Failed(service, lang.T("it answered with error %d", "返回了错误 %d", code))
}

package client

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/pause"
)

const (
	firstWait   = 500 * time.Millisecond // doubled each time
	longestWait = 65 * time.Second       // the rate limit is by the minute
)

// A setback is a failure that may pass.
type setback struct {
	error
	tries int           // how many in all it is worth
	wait  time.Duration // that the server asked for
}

func (c *Client) retry(ctx context.Context, try func() (json.RawMessage, error)) (json.RawMessage, error) {
	for tries := 1; ; tries++ {
		message, err := try()
		if err != nil && ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		s, passing := errors.AsType[setback](err)
		if !passing {
			return message, err
		}
		if tries >= s.tries || s.wait > longestWait {
			return nil, s.error
		}
		if err := c.sleep(ctx, max(s.wait, firstWait<<(tries-1))); err != nil {
			return nil, err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	if !pause.For(ctx, d) {
		return context.Cause(ctx)
	}
	return nil
}

// failed is the code of a fault that says nothing about the next call.
const failed = "mcd-failed"

// Isolated reports whether a call that failed leaves hope for a different one.
func Isolated(err error) bool { return fault.Of(err).Code == failed }

// refusal explains an HTTP status. The body is never shown: it need not be JSON,
// and may repeat the request.
func (c *Client) refusal(r *http.Response) error {
	host := c.url.Host
	asked, _ := pause.Asked(r.Header)
	switch status := r.StatusCode; {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return fault.New(fault.Unavailable, "mcd-token-refused", "%s refused the token in %s (HTTP %d); it is wrong or has expired",
			"%s 拒绝了 %s 中的令牌（HTTP %d）：令牌有误或已过期", host, TokenVariable, status)
	case status == http.StatusTooManyRequests:
		return setback{fault.New(fault.Busy, "mcd-rate-limit", "%s says that this token has made too many calls (HTTP 429); try again in a minute",
			"%s 提示此令牌调用过于频繁（HTTP 429），请一分钟后再试", host), 6, asked}
	case status >= http.StatusInternalServerError:
		return setback{fault.New(fault.Unavailable, failed, "%s failed (HTTP %d)", "%s 出错了（HTTP %d）", host, status), 5, asked}
	case status == http.StatusNotFound && c.session != "":
		c.version, c.session = "", ""
		return setback{fault.New(fault.Unavailable, failed, "%s keeps forgetting the session", "%s 反复丢失会话", host), 2, 0}
	}
	return fault.New(fault.Unavailable, failed, "%s answered HTTP %d; if %s is set, check it", "%s 返回了 HTTP %d；如果设置了 %s，请检查它", host, r.StatusCode, URLVariable)
}

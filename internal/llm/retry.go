package llm

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/pause"
	"github.com/fairtable/fairtable/lang"
)

const (
	firstWait   = 500 * time.Millisecond // doubled after each failure
	longestWait = 30 * time.Second
	// longestAsked is the longest Retry-After that is worth sitting through.
	longestAsked = 5 * time.Minute
)

// A setback is an attempt that failed.
type setback struct {
	kind  error // only ErrOutage is retried
	cause lang.Text
	// weight is how much of the retries it uses, in quarters of a retry; 0 is 4.
	weight  int
	asked   *time.Duration // by Retry-After
	timeout bool
}

// Weights of setbacks. A rate limit will pass, and an endpoint that was never
// found is likely a wrong URL.
const (
	weightScheduled = 1
	weightLimited   = 2
	weightPlain     = 4
	weightDoubtful  = 12
)

// retriesPerTimeout makes few of the retries follow a time-out, which has taken
// minutes already.
const retriesPerTimeout = 6

// attempts counts one call's setbacks.
type attempts struct{ failed, weight, timeouts int }

// await waits until the next attempt is due, or returns why there is none.
func (c *Client) await(ctx context.Context, s *setback, tried *attempts) error {
	cause := lang.T("%s: %s", "%s：%s", c, s.cause)
	wait := min(firstWait<<min(tried.failed, 10), longestWait)
	wait -= rand.N(wait / 4) // so that concurrent games do not return together
	if s.asked != nil {
		wait = *s.asked
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case !errors.Is(s.kind, ErrOutage):
		return &failure{s.kind, cause}
	case wait > longestAsked:
		return &failure{ErrOutage, lang.T("%s; it asks for a wait of %s", "%s；对方要求等待 %s", cause, wait.Round(time.Second))}
	case tried.weight >= c.retries*weightPlain, s.timeout && tried.timeouts*retriesPerTimeout >= c.retries:
		return &failure{ErrOutage, lang.T("%s; gave up after attempt %d", "%s；尝试 %d 次后放弃", cause, tried.failed+1)}
	}
	tried.failed++
	tried.weight += cmp.Or(s.weight, weightPlain)
	if s.timeout {
		tried.timeouts++
	}
	if c.OnRetry != nil {
		c.OnRetry(cause, wait)
	}
	if !pause.For(ctx, wait) {
		return ctx.Err()
	}
	return nil
}

func timedOut(limit time.Duration) *setback {
	return &setback{kind: ErrOutage, timeout: true,
		cause: lang.T("no reply within %s (a slow model needs a longer --model-timeout)", "%s 内没有回复（模型较慢时请调大 --model-timeout）", limit)}
}

// unconnected reads an error of the connection.
func (c *Client) unconnected(err error) *setback {
	s := &setback{kind: ErrOutage}
	var hint lang.Text
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	switch op, _ := errors.AsType[*net.OpError](err); {
	case c.reached.Load(): // so the URL is right
	case untrusted, notTLS, errors.Is(err, http.ErrSchemeMismatch):
		s.kind, hint = ErrRefused, lang.T(" (check the URL)", "（请检查地址）")
	case op != nil && (op.Op == "dial" || op.Op == "proxyconnect"):
		s.weight, hint = weightDoubtful, lang.T(" (check the URL, and that its server is running)", "（请检查地址，并确认服务已启动）")
	}
	s.cause = lang.T("the connection failed%s: %.200s", "连接失败%s：%.200s", hint, c.secrets.hide(err.Error()))
	return s
}

var (
	tooLong = lazy.Regexp(`(?i)context[ _](length|size|window)|prompt is too long|range of input length`)
	noFunds = lazy.Regexp(`(?i)insufficient[ _](quota|balance)`)
	webPage = lazy.Regexp(`(?i)^\s*<(!doctype html|html)`)
)

// rejected reads a response that holds no reply.
func (c *Client) rejected(response *http.Response, body []byte) *setback {
	status := response.StatusCode
	s := &setback{kind: ErrRefused}
	if wait, asked := pause.Asked(response.Header); asked {
		s.asked = &wait
	}
	s.cause = lang.T("HTTP %d%s: %.300s", "HTTP %d%s：%.300s", status, hintFor(status), c.complaint(body))
	switch {
	case status == http.StatusRequestEntityTooLarge, status != http.StatusTooManyRequests && tooLong.Match(body):
		s.kind = ErrTooLong
	case noFunds.Match(body):
	case status/100 == 2 && !c.reached.Load() && webPage.Match(body):
		s.kind, s.weight = ErrOutage, weightDoubtful
		s.cause = lang.T("it sent a web page and no chat reply (check the URL, which often ends in /v1)", "返回的是网页而不是对话回复（请检查地址，通常以 /v1 结尾）")
	case status == http.StatusTooManyRequests && s.asked != nil:
		s.kind, s.weight = ErrOutage, weightScheduled
	case status == http.StatusTooManyRequests:
		s.kind, s.weight = ErrOutage, weightLimited
	case status/100 == 2, status/100 == 5, status == http.StatusRequestTimeout, status == http.StatusConflict:
		s.kind = ErrOutage
	}
	return s
}

func hintFor(status int) lang.Text {
	switch {
	case status/100 == 2:
		return lang.T(", but no chat reply", "，但内容不是对话回复")
	case status/100 == 3:
		return lang.T(" (a redirect; give the final URL)", "（重定向；请填写最终的地址）")
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return lang.T(" (check the key)", "（请检查密钥）")
	case status == http.StatusNotFound:
		return lang.T(" (check the model's name and the URL, which often ends in /v1)", "（请检查模型名和地址，地址通常以 /v1 结尾）")
	}
	return lang.Text{}
}

// complaint is the message in an error's body, or else the body, on one line.
func (c *Client) complaint(body []byte) string {
	var nested struct{ Error struct{ Message string } }
	var flat struct{ Error, Message string }
	_, _ = json.Unmarshal(body, &nested), json.Unmarshal(body, &flat) // whichever fits
	text := c.secrets.hide(cmp.Or(nested.Error.Message, flat.Error, flat.Message, string(body), "-"))
	if c.key != "" { // even a short one, as a word
		text = regexp.MustCompile(`\b`+regexp.QuoteMeta(c.key)+`\b`).ReplaceAllString(text, "[key]")
	}
	return strings.Join(strings.Fields(text), " ")
}

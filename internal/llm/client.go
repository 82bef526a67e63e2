package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/fairtable/fairtable/internal/jsontext"
	"github.com/fairtable/fairtable/internal/netguard"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
)

// maxReply is the most bytes in a reply.
const maxReply = 8 << 20

// maxValues leaves room for a long reply with the probabilities of its tokens.
const maxValues = 500_000

// connectTimeout is short, since a slow model is no slower to connect to.
const connectTimeout = 10 * time.Second

// A dialect is one API's wire format.
type dialect interface {
	// path completes the path of a base URL, which has no final slash.
	path(base string) string
	sign(h http.Header, key string)
	encode(r Request) map[string]any
	// decode reports whether body is a reply at all.
	decode(body []byte) (Reply, counts, bool)
}

// counts are a reply's tokens. Input includes cached.
type counts struct{ input, cached, output int }

// A Client calls one model. It is safe for concurrent use.
type Client struct {
	// OnRetry, if set before the first call, hears of each wait and its cause.
	OnRetry func(cause lang.Text, wait time.Duration)
	// OnReply, likewise, hears of each call that was answered.
	OnReply func(Request, Reply)

	model    string
	dialect  dialect
	url      *url.URL
	key      string
	secrets  secrets
	extra    map[string]json.RawMessage
	price    *Price
	budget   *Budget
	patience patience
	retries  int
	reached  atomic.Bool // whether the endpoint has ever sent a chat reply
}

// web follows no redirect, which would carry the key to another place.
var web = &http.Client{
	CheckRedirect: netguard.NoRedirect,
	Transport: &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, IdleConnTimeout: time.Minute,
		DialContext: (&net.Dialer{Timeout: connectTimeout}).DialContext, TLSHandshakeTimeout: connectTimeout,
	},
}

// New checks the settings and reads the key. It sends nothing. The budget may be nil.
func New(s Settings, getenv func(string) string, budget *Budget) (*Client, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	address, key, err := s.locate(getenv)
	if err != nil {
		return nil, err
	}
	if budget != nil && budget.MaxCost > 0 && s.Price == nil {
		return nil, lang.Errorf("a cap on cost needs the model's price; give it, or cap the tokens", "限制费用需要知道模型的价格；请给出价格，或改为限制 token 数")
	}
	api, _ := s.api()
	extra, _ := s.extra() // Check has read it
	address.Path, address.RawPath = api.dialect.path(strings.TrimRight(address.Path, "/")), ""
	return &Client{
		model: strings.TrimSpace(s.Model), dialect: api.dialect, url: address, key: key, secrets: secretsOf(address, key),
		extra: extra, price: s.Price, budget: budget,
		patience: patience{fixed: time.Duration(s.Timeout)}, retries: *cmp.Or(s.Retries, new(defaultRetries)),
	}, nil
}

// Model is the model's name at its endpoint.
func (c *Client) Model() string { return c.model }

// String names the model and its endpoint, without secrets.
func (c *Client) String() string {
	return c.secrets.hide(fmt.Sprintf("%s (%s://%s%s)", c.model, c.url.Scheme, c.url.Host, c.url.Path))
}

// Chat asks for the next message. After an error the reply holds only Usage.
func (c *Client) Chat(ctx context.Context, r Request) (Reply, error) {
	body, err := c.encode(r)
	if err != nil {
		return Reply{}, &failure{ErrRefused, lang.Of(err)}
	}
	var tried attempts
	for {
		if err := cmp.Or(ctx.Err(), c.budget.check()); err != nil {
			return Reply{Usage: Usage{Retries: tried.failed}}, err
		}
		reply, problem := c.attempt(ctx, body, c.patience.limit(tried.timeouts))
		reply.Usage.Retries = tried.failed
		if problem == nil {
			c.budget.Charge(reply.Usage)
			for i := range reply.Calls { // some servers give no ids, and then want them back
				reply.Calls[i].ID = cmp.Or(reply.Calls[i].ID, fmt.Sprintf("call_%d_%d", len(r.Messages), i))
			}
			if c.OnReply != nil {
				c.OnReply(r, reply)
			}
			return reply, nil
		}
		if err := c.await(ctx, problem, &tried); err != nil {
			return reply, err
		}
	}
}

func (c *Client) encode(r Request) ([]byte, error) {
	body := c.dialect.encode(r)
	body["model"] = c.model
	for name, value := range c.extra {
		if body[name] = value; string(value) == "null" {
			delete(body, name)
		}
	}
	return json.Marshal(body)
}

func (c *Client) attempt(ctx context.Context, body []byte, limit time.Duration) (Reply, *setback) {
	ctx, stop := context.WithTimeout(ctx, limit)
	defer stop()
	began := time.Now()
	response, data, err := c.post(ctx, body)
	switch {
	case err != nil && ctx.Err() != nil:
		return Reply{}, timedOut(limit)
	case err != nil:
		return Reply{}, c.unconnected(err)
	case len(data) > maxReply:
		return Reply{}, &setback{kind: ErrOutage, cause: lang.T("the reply is over %d MiB", "回复超过 %d MiB", maxReply>>20)}
	}
	if err := strictjson.CheckValues(data, maxValues); err != nil {
		return Reply{}, &setback{kind: ErrOutage, cause: lang.T("the reply %v", "回复中的 %v", err)}
	}
	reply, tokens, ok := c.dialect.decode(bytes.TrimPrefix(data, []byte("\uFEFF")))
	if response.StatusCode/100 != 2 || !ok {
		return Reply{}, c.rejected(response, data)
	}
	took := time.Since(began)
	c.patience.note(took)
	c.reached.Store(true)
	reply.Usage = c.usageOf(tokens, len(body), reply.Message)
	reply.Usage.Millis = took.Milliseconds()
	c.tidy(&reply.Message)
	return reply, nil
}

func (c *Client) post(ctx context.Context, body []byte) (*http.Response, []byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url.String(), bytes.NewReader(body))
	if err != nil {
		return nil, nil, errors.Unwrap(err) // without the URL
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "fairtable")
	c.dialect.sign(request.Header, c.key)
	response, err := web.Do(request)
	if err != nil {
		return nil, nil, errors.Unwrap(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReply+1))
	return response, data, err
}

// bytesPerToken is on the low side for English and right for Chinese, so that an
// estimate reaches a cap early rather than late.
const bytesPerToken = 3

// maxCount is more tokens than any reply has.
const maxCount = 1 << 30

func (c *Client) usageOf(tokens counts, sent int, m Message) Usage {
	estimated := tokens.input <= 0 && tokens.output <= 0 || min(tokens.input, tokens.output) < 0 || max(tokens.input, tokens.output) > maxCount
	if estimated {
		written := len(m.Content) + len(m.Reasoning)
		for _, call := range m.Calls {
			written += len(call.Name) + len(call.Arguments)
		}
		tokens = counts{input: sent/bytesPerToken + 1, output: (written + bytesPerToken - 1) / bytesPerToken}
	}
	return Usage{Calls: 1, InputTokens: tokens.input, OutputTokens: tokens.output, Estimated: estimated, Cost: c.price.of(tokens)}
}

// tidy moves think blocks to Reasoning, and hides a key that came back.
func (c *Client) tidy(m *Message) {
	answer, thinking := jsontext.SplitThinking(c.secrets.hide(m.Content))
	m.Role, m.Content = RoleAssistant, answer
	m.Reasoning = cmp.Or(c.secrets.hide(m.Reasoning), thinking)
	for i, call := range m.Calls {
		m.Calls[i].ID, m.Calls[i].Name = c.secrets.hide(call.ID), c.secrets.hide(call.Name)
		m.Calls[i].Arguments = cmp.Or(strings.TrimSpace(c.secrets.hide(call.Arguments)), "{}")
	}
}

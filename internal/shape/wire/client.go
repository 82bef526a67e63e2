package wire

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"time"

	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/lang"
)

// DefaultTimeout is how long a client waits for one answer.
const DefaultTimeout = time.Minute

type transport interface {
	// Send delivers a message, and for a request, all that comes back up to its response.
	Send(ctx context.Context, m Message, receive func(Message)) error
	Close()
}

// Options adjust a client. The zero value is ready to use.
type Options struct {
	Protocol string        // the one revision to offer; by default, either era's
	Timeout  time.Duration // for each answer
	Log      io.Writer     // for the standard error of a server's program, which is otherwise dropped
}

// A Client makes one call at a time.
type Client struct {
	Protocol string     // the revision agreed
	Greeting scan.Value // the result of initialize or server/discover

	transport transport
	timeout   time.Duration
	calls     int
}

var clientInfo = Object{"name": "fairtable-shape", "version": "1"}

// Connect starts or reaches a server, and greets it. The handshake is tried
// first: a server without one refuses it, whereas an old server may meet
// server/discover with silence, or exit.
func Connect(ctx context.Context, t Target, o Options) (*Client, error) {
	c := &Client{timeout: cmp.Or(o.Timeout, DefaultTimeout)}
	var err error
	if t.URL != "" {
		c.transport, err = NewRemote(t)
	} else {
		c.transport, err = startProcess(ctx, t, o.Log)
	}
	if err != nil {
		return nil, err
	}
	if o.Protocol >= Modern {
		err = c.discover(ctx, o.Protocol)
	} else if err = c.initialize(ctx, cmp.Or(o.Protocol, Legacy)); o.Protocol == "" && mayBeModern(err) && c.discover(ctx, Modern) == nil {
		err = nil
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// A Refused is a JSON-RPC error's code.
type Refused int

func (r Refused) Error() string { return r.Text().EN }

// Text returns the message in both languages.
func (r Refused) Text() lang.Text {
	return lang.T("the server refused with JSON-RPC error %d", "服务以 JSON-RPC 错误 %d 拒绝了请求", int(r))
}

func mayBeModern(err error) bool {
	_, refused := errors.AsType[Refused](err)
	return refused || errors.Is(err, statusError(http.StatusBadRequest)) || errors.Is(err, statusError(http.StatusNotFound))
}

func (c *Client) initialize(ctx context.Context, version string) (err error) {
	c.Greeting, err = c.Call(ctx, "initialize", Object{"protocolVersion": version, "capabilities": Object{}, "clientInfo": clientInfo})
	if err != nil {
		return err
	}
	c.Protocol = cmp.Or(c.Greeting.Get("protocolVersion").Text(), version)
	ctx, cancel := c.patience(ctx)
	defer cancel()
	_ = c.transport.Send(ctx, build(Object{"method": "notifications/initialized"}), func(Message) {}) // some refuse it, and work all the same
	return nil
}

func (c *Client) discover(ctx context.Context, version string) (err error) {
	c.Protocol = version
	c.Greeting, err = c.Call(ctx, "server/discover", nil)
	return err
}

func (c *Client) patience(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, c.timeout, lang.Errorf("no answer in %v; --timeout allows longer", "%v 内没有应答；可用 --timeout 延长", c.timeout))
}

// Call returns a request's result. A JSON-RPC error comes back as [Refused].
func (c *Client) Call(ctx context.Context, method string, params Object) (scan.Value, error) {
	response, err := c.Ask(ctx, method, params)
	if err == nil && response.ErrorCode != 0 {
		err = Refused(response.ErrorCode)
	}
	return response.Result, err
}

// Ask returns a request's response, which may be a JSON-RPC error.
func (c *Client) Ask(ctx context.Context, method string, params Object) (Message, error) {
	ctx, cancel := c.patience(ctx)
	defer cancel()
	all := Object{}
	maps.Copy(all, params)
	if c.Protocol >= Modern {
		all["_meta"] = Object{metaVersion: c.Protocol, "io.modelcontextprotocol/clientInfo": clientInfo, "io.modelcontextprotocol/clientCapabilities": Object{}}
	}
	c.calls++
	request := build(Object{"id": c.calls, "method": method, "params": all})
	var response Message
	err := c.transport.Send(ctx, request, func(m Message) {
		if m.Answers(request) {
			response = m
		} else if m.IsRequest() {
			_ = c.transport.Send(ctx, answerServer(m), func(Message) {}) // if it matters, the call fails
		}
	})
	return response, err
}

// answerServer answers a ping. The client offers nothing else.
func answerServer(request Message) Message {
	if request.Method == "ping" {
		return build(Object{"id": request.ID, "result": Object{}})
	}
	return Refusal(request.ID, CodeNoMethod, "Method not found")
}

// Close stops the server's program, or ends its session.
func (c *Client) Close() { c.transport.Close() }

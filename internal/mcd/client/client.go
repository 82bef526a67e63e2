// Package client calls McDonald's China's MCP server over Streamable HTTP. It
// can only read: a tool that orders, claims or spends is refused before anything
// is sent. It calls when it is asked to, one request at a time, and never on its own.
//
// The SDK's client is not used, since it opens with a revision that this server
// is not known to survive, and gives back neither the status nor the raw reply.
package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/netguard"
)

// The environment variables.
const (
	TokenVariable = "MCD_MCP_TOKEN"
	URLVariable   = "MCD_MCP_URL"
)

const (
	officialHost = "mcp.mcd.cn"
	revision     = "2025-06-18"
	// defaultInterval makes 240 requests a minute, where the limit is 600.
	defaultInterval = 250 * time.Millisecond
	burst           = 4
	requestTimeout  = 30 * time.Second
)

// The tools that may be called.
const (
	Now            = "now-time-info"
	NearbyStores   = "query-nearby-stores"
	Meals          = "query-meals"
	Detail         = "query-meal-detail"
	Price          = "calculate-price"
	StoreCoupons   = "query-store-coupons"
	Nutrition      = "list-nutrition-foods"
	Campaigns      = "campaign-calendar"
	Addresses      = "delivery-query-addresses"
	DeliveryStores = "delivery-query-stores"
)

// The server marks no tool as read-only. A tool must be allowed and not denied,
// so that one slip in either list cannot spend anything.
var (
	allowed = []string{Now, NearbyStores, Meals, Detail, Price, StoreCoupons, Nutrition, Campaigns, Addresses, DeliveryStores}
	denied  = []string{"create-order", "cancel-order", "auto-bind-coupons", "delivery-create-address", "mall-create-order", "draw-lottery", "party-order-create"}
)

// ErrNoToken is returned by [New] for an empty token.
var ErrNoToken = fault.New(fault.Unavailable, "no-mcd-token", "set %s to your own token for McDonald's MCP service, from https://open.mcd.cn/mcp",
	"请把 %s 设为你本人的麦当劳 MCP 令牌，可在 https://open.mcd.cn/mcp 获取", TokenVariable)

// Config is what a client needs. Only the token must be given.
type Config struct {
	Token, URL string
	Interval   time.Duration // between requests
	// Sleep waits before a retry, unless ctx ends first.
	Sleep func(ctx context.Context, d time.Duration) error
}

// A Client is safe for concurrent use.
type Client struct {
	token string
	url   *url.URL
	http  *http.Client
	pace  *rate.Limiter
	sleep func(context.Context, time.Duration) error

	turn    chan struct{} // held for a whole call; guards what follows
	lastID  int
	version string // empty before the handshake
	session string
}

// New checks a configuration. It sends nothing.
func New(config Config) (*Client, error) {
	token := strings.Trim(config.Token, " \t\r\n\"'")
	if scheme, rest, found := strings.Cut(token, " "); found && strings.EqualFold(scheme, "Bearer") {
		token = strings.TrimSpace(rest)
	}
	if token == "" {
		return nil, ErrNoToken
	}
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, fault.New(fault.Invalid, "bad-mcd-token", "%s has a space or a character that no token has; copy it again", "%s 中有空格或令牌不该有的字符，请重新复制", TokenVariable)
	}
	address, err := url.Parse(cmp.Or(strings.TrimSpace(config.URL), "https://"+officialHost))
	if err != nil || address.Host == "" || address.Scheme != "https" && (address.Scheme != "http" || !netguard.IsLoopback(address.Hostname())) {
		return nil, fault.New(fault.Invalid, "bad-mcd-url", "%s must be an https address, or an http one on this machine", "%s 必须是 https 地址，或本机上的 http 地址", URLVariable)
	}
	c := &Client{
		token: token, url: address, sleep: config.Sleep, turn: make(chan struct{}, 1),
		pace: rate.NewLimiter(rate.Every(cmp.Or(config.Interval, defaultInterval)), burst),
		// The token goes to the address that its owner gave, and nowhere else.
		http: &http.Client{Timeout: requestTimeout, CheckRedirect: netguard.NoRedirect},
	}
	if c.sleep == nil {
		c.sleep = sleep
	}
	return c, nil
}

// Format implements [fmt.Formatter], so that no log can print the token.
func (c *Client) Format(f fmt.State, _ rune) { _, _ = fmt.Fprint(f, "client of ", c.url.Host) }

// StandIn returns the server's host, or "" if it is McDonald's own.
func (c *Client) StandIn() string {
	if c.url.Hostname() == officialHost {
		return ""
	}
	return c.url.Host
}

// Call returns the JSON-RPC message that answers a tool call, as it was sent. A
// refusal is inside that message, and is no error. Errors are faults, or ctx's.
func (c *Client) Call(ctx context.Context, tool string, arguments map[string]any) (json.RawMessage, error) {
	if slices.Contains(denied, tool) {
		return nil, fault.New(fault.Forbidden, "mcd-write-tool", "%s orders, claims or spends, which Fairtable never does", "%s 会下单、领取或消费，Fairtable 绝不调用", tool)
	}
	if !slices.Contains(allowed, tool) {
		return nil, fault.New(fault.Forbidden, "mcd-unknown-tool", "%.60q is not among the tools that Fairtable may call", "%.60q 不在 Fairtable 允许调用的工具之列", tool)
	}
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if arguments == nil {
		arguments = map[string]any{}
	}
	return c.retry(ctx, func() (json.RawMessage, error) {
		if err := c.greet(ctx); err != nil {
			return nil, err
		}
		return c.post(ctx, "tools/call", map[string]any{"name": tool, "arguments": arguments})
	})
}

func (c *Client) greet(ctx context.Context) error {
	if c.version != "" {
		return nil
	}
	message, err := c.post(ctx, "initialize", map[string]any{
		"protocolVersion": revision, "capabilities": map[string]any{}, "clientInfo": map[string]any{"name": "fairtable", "version": "1"},
	})
	if err != nil {
		return err
	}
	var answer struct {
		Result *struct{ ProtocolVersion string }
	}
	if json.Unmarshal(message, &answer) != nil || answer.Result == nil {
		return c.notMCP()
	}
	if c.version = answer.Result.ProtocolVersion; !slices.Contains([]string{"2024-11-05", "2025-03-26"}, c.version) {
		c.version = revision
	}
	_, err = c.post(ctx, "notifications/initialized", nil)
	if _, passing := errors.AsType[setback](err); !passing && Isolated(err) {
		return nil // the server does not need it, and may not know it
	}
	return err
}

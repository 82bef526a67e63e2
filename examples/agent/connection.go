package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// The pause doubles after each try, which rides out a restart of some 25 seconds.
const (
	tries       = 10
	firstPause  = 50 * time.Millisecond
	callTimeout = 30 * time.Second // the server answers within 20
)

// passing are the codes of refusals that may not come again.
var passing = []string{"rate-limited", "too-many-waits", "server-full", "shutting-down", "store-down", "overtaken", "internal"}

type arguments map[string]any

// A connection calls tools as one player, and connects again when it must.
type connection struct {
	url, token, name string
	session          *mcp.ClientSession
	turnedAway       atomic.Bool // the server refused the token
}

// call repeats a call until it is answered.
func (c *connection) call(ctx context.Context, tool string, args arguments) (answer, error) {
	args["mac_addr"] = c.name
	for try := 1; ; try++ {
		a, err := c.callOnce(ctx, tool, args)
		switch {
		case c.turnedAway.Load():
			return a, errors.New("the server refused the token in FAIRTABLE_TOKEN")
		case try == tries || err == nil && !slices.Contains(passing, a.Code):
			return a, err
		case err != nil:
			c.close()
		}
		select {
		case <-time.After(firstPause << (try - 1)):
		case <-ctx.Done():
			return a, ctx.Err()
		}
	}
}

func (c *connection) callOnce(ctx context.Context, tool string, args arguments) (a answer, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if c.session == nil {
		client := mcp.NewClient(&mcp.Implementation{Name: "fairtable-example-agent", Version: "1"}, nil)
		transport := &mcp.StreamableClientTransport{Endpoint: c.url, HTTPClient: &http.Client{Transport: c, CheckRedirect: stayPut}}
		if c.session, err = client.Connect(ctx, transport, nil); err != nil {
			return a, err
		}
	}
	result, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		return a, err
	}
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			err = json.Unmarshal([]byte(text.Text), &a)
			return a, err
		}
	}
	return a, fmt.Errorf("%s gave no text", tool)
}

func (c *connection) close() {
	if c.session != nil {
		c.session.Close()
		c.session = nil
	}
}

// RoundTrip adds the token to a request.
func (c *connection) RoundTrip(r *http.Request) (*http.Response, error) {
	if c.token != "" {
		r = r.Clone(r.Context())
		r.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := http.DefaultTransport.RoundTrip(r)
	c.turnedAway.Store(err == nil && response.StatusCode == http.StatusUnauthorized)
	return response, err
}

// stayPut follows no redirect, which would take the token elsewhere.
func stayPut(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

// errDown is a call that got no answer, and may or may not have taken effect.
var errDown = errors.New("no answer from the server")

// The server closes a connection that sends nothing for ten seconds, as a spare one
// does. The client drops it sooner, so that no call meets that close.
var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 4096, IdleConnTimeout: 3 * time.Second}}

// Args are a tool's arguments.
type Args = map[string]any

// A Client calls one server, until its context ends.
type Client struct {
	ctx context.Context
	url func() string // empty while the server is down
}

// Get returns the body at a path, which must answer 200.
func (c Client) Get(path string) ([]byte, error) { return c.fetch(http.MethodGet, path, nil) }

func (c Client) fetch(method, path string, body []byte) ([]byte, error) {
	url := c.url()
	if url == "" {
		return nil, errDown
	}
	request, _ := http.NewRequestWithContext(c.ctx, method, url+path, bytes.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	response, err := httpClient.Do(request)
	if err == nil {
		defer response.Body.Close()
		body, err = io.ReadAll(response.Body)
	}
	switch {
	case err != nil:
		return nil, errors.Join(errDown, err)
	case response.StatusCode != http.StatusOK:
		return nil, fmt.Errorf("%s: %s: %s", path, response.Status, body)
	}
	return body, nil
}

// Call uses an MCP tool as Nash Arena's agents do: one bare POST.
func (c Client) Call(tool string, arguments Args, payload any) error {
	body, _ := json.Marshal(Args{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": Args{"name": tool, "arguments": arguments}})
	body, err := c.fetch(http.MethodPost, "/mcp", body)
	if err != nil {
		return err
	}
	var reply struct {
		Result struct {
			Content []struct{ Text string }
			IsError bool
		}
	}
	if json.Unmarshal(body, &reply) != nil || len(reply.Result.Content) != 1 || reply.Result.IsError {
		return fmt.Errorf("%s: %.300s", tool, body)
	}
	return json.Unmarshal([]byte(reply.Result.Content[0].Text), payload)
}

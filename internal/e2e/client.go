package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"
)

// errDown is a call that got no answer, and may or may not have taken effect.
var errDown = errors.New("no answer from the server")

// The server closes a connection that sends nothing for ten seconds, as a spare one
// does. The client drops it sooner, so that no call meets that close.
var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 4096, IdleConnTimeout: 3 * time.Second}}

// Args are a tool's arguments.
type Args = map[string]any

// A refusal is an error that the server answered with.
type refusal struct{ code, text string }

func (r *refusal) Error() string { return fmt.Sprintf("%.400s", r.text) }

func refusalOf(what string, body []byte) error {
	var problem struct{ Code string }
	_ = json.Unmarshal(body, &problem) // what is not JSON has no code
	return &refusal{problem.Code, what + ": " + string(body)}
}

// A Client calls servers until its context ends.
type Client struct {
	ctx   context.Context
	url   func() string // of the next call; empty while that server is down
	token string        // empty for a guest
}

// Connect returns a guest's client, which takes the servers in turn, call by call.
func Connect(ctx context.Context, servers ...*Server) Client {
	return Client{ctx: ctx, url: inTurn(servers)}
}

func inTurn(servers []*Server) (url func() string) {
	var calls atomic.Uint64
	return func() string { return servers[calls.Add(1)%uint64(len(servers))].URL() }
}

// Get returns the body at a path, which must answer 200.
func (c Client) Get(path string) ([]byte, error) { return c.fetch(http.MethodGet, path, nil) }

func (c Client) fetch(method, path string, body []byte) ([]byte, error) {
	answer, err := c.open(method, path, body)
	if err != nil {
		return nil, err
	}
	defer answer.Close()
	if body, err = io.ReadAll(answer); err != nil {
		return nil, errors.Join(errDown, err)
	}
	return body, nil
}

func (c Client) open(method, path string, body []byte) (io.ReadCloser, error) {
	url := c.url()
	if url == "" {
		return nil, errDown
	}
	request, _ := http.NewRequestWithContext(c.ctx, method, url+path, bytes.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return nil, errors.Join(errDown, err)
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response.Body, nil
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil {
		return nil, errors.Join(errDown, err)
	}
	return nil, refusalOf(path+": "+response.Status, body)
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
	if json.Unmarshal(body, &reply) != nil || len(reply.Result.Content) != 1 {
		return fmt.Errorf("%s: %.300s", tool, body)
	}
	if body = []byte(reply.Result.Content[0].Text); reply.Result.IsError {
		return refusalOf(tool, body)
	}
	return json.Unmarshal(body, payload)
}

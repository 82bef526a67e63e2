// Package servertest gives tests a whole server on loopback.
package servertest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"sync"
	"testing"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

// A Server is running until Stop, or the end of the test.
type Server struct {
	*server.Server
	URL      string // such as http://127.0.0.1:41234
	Operator string // the operator's token
	Stop     func()
	t        testing.TB
}

// Start serves c on a free port. Unless c says otherwise, it has an empty
// database, the built-in games and a fresh operator's token.
func Start(t testing.TB, c server.Config) *Server {
	t.Helper()
	if c.DB == "" {
		c.DB = storetest.File(t)
	}
	c.OperatorToken = cmp.Or(c.OperatorToken, access.NewToken())
	var err error
	if c.Games == nil {
		c.Games, err = games.With()
		check(t, err)
	}
	s, err := server.Open(t.Context(), c)
	check(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	served := make(chan error, 1)
	go func() { served <- s.Serve(ctx, listener) }()
	stop := sync.OnceFunc(func() {
		cancel()
		if err := errors.Join(<-served, s.Close()); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return &Server{s, "http://" + listener.Addr().String(), c.OperatorToken, stop, t}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Register adds a player, and returns their token.
func (s *Server) Register(name string) string {
	s.t.Helper()
	token, err := s.Gate.Register(name)
	check(s.t, err)
	return token
}

// Request prepares a call. The token may be empty, and the body nil, a string,
// or a value to send as JSON.
func (s *Server) Request(token, method, path string, body any) *http.Request {
	s.t.Helper()
	text, isText := body.(string)
	data := []byte(text)
	if body != nil && !isText {
		var err error
		data, err = json.Marshal(body)
		check(s.t, err)
	}
	r, err := http.NewRequestWithContext(s.t.Context(), method, s.URL+path, bytes.NewReader(data))
	check(s.t, err)
	r.Header.Set("Content-Type", "application/json")
	if token != "" {
		r.Header.Set("Authorization", "Bearer "+token)
	}
	return r
}

// A Reply is an answer, read to its end.
type Reply struct {
	Status int
	Header http.Header
	Body   string
}

// Send makes a call, and follows no redirect.
func (s *Server) Send(r *http.Request) Reply {
	s.t.Helper()
	response, err := http.DefaultTransport.RoundTrip(r)
	check(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(s.t, err)
	return Reply{response.StatusCode, response.Header, string(body)}
}

// Call is Request and Send.
func (s *Server) Call(token, method, path string, body any) Reply {
	s.t.Helper()
	return s.Send(s.Request(token, method, path, body))
}

// Must makes a call that must succeed, and decodes its answer.
func Must[T any](s *Server, token, method, path string, body any) (answer T) {
	s.t.Helper()
	reply := s.Call(token, method, path, body)
	if reply.Status >= http.StatusMultipleChoices {
		s.t.Fatalf("%s %s: %d %s", method, path, reply.Status, reply.Body)
	}
	check(s.t, json.Unmarshal([]byte(reply.Body), &answer))
	return answer
}

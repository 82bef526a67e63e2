// Package llmtest is a scripted chat endpoint on loopback. It speaks both the
// OpenAI-compatible API and Anthropic's, and no model is behind it.
package llmtest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/fairtable/fairtable/internal/llm"
)

// Key is the key that [Server.Getenv] gives, for tests to look for in output.
const Key = "sk-scripted-0123456789abcdef"

// The tokens that every answer claims to have taken.
const (
	InputTokens  = 100
	OutputTokens = 10
)

// An Answer is what the endpoint does with one request.
type Answer struct {
	Content, Reasoning string
	Calls              []llm.Call
	Cut                bool
	// Status, if set, makes the answer an error with Content as its message. It
	// carries "Retry-After: 0", so that tests do not wait.
	Status int
	Body   string // if set, is sent as it is
	Hang   bool   // until the client leaves
	// After, if set, holds the answer back until it is closed.
	After <-chan struct{}
}

// Say answers with text.
func Say(text string) Answer { return Answer{Content: text} }

// Use answers with one tool call.
func Use(tool, arguments string) Answer {
	return Answer{Calls: []llm.Call{{Name: tool, Arguments: arguments}}}
}

// Fail answers with an HTTP error.
func Fail(status int) Answer { return Answer{Status: status, Content: http.StatusText(status)} }

// A Script answers requests. It is called for one at a time.
type Script func(Request) Answer

// InOrder gives the answers one after another, and then the last for ever.
func InOrder(answers ...Answer) Script {
	return func(r Request) Answer { return answers[min(r.Number, len(answers)-1)] }
}

// A Server is a running endpoint.
type Server struct {
	URL string // the base URL, which ends in /v1

	script   Script
	mu       sync.Mutex // guards requests, and is held while the script runs
	requests []Request
}

// Start serves a script until the test ends.
func Start(t testing.TB, script Script) *Server {
	s := &Server{script: script}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

// Getenv is an environment that points both APIs at the server.
func (s *Server) Getenv(name string) string {
	switch name {
	case "OPENAI_BASE_URL", "ANTHROPIC_BASE_URL":
		return s.URL
	case "OPENAI_API_KEY", "ANTHROPIC_API_KEY":
		return Key
	}
	return ""
}

// Client returns a client of the model "scripted", with no price and no budget.
func (s *Server) Client(t testing.TB) *llm.Client {
	t.Helper()
	client, err := llm.New(llm.Settings{Model: "scripted"}, s.Getenv, nil)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// Requests returns those received so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/v1/models" {
		listModels(w, r)
		return
	}
	anthropic := r.URL.Path == "/v1/messages"
	if !anthropic && r.URL.Path != "/v1/chat/completions" {
		http.NotFound(w, r)
		return
	}
	body, _ := io.ReadAll(r.Body)
	request, err := readRequest(body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	request.Key = keyOf(r)
	answer, number := s.answer(request)
	if answer.Hang || answer.After != nil {
		select {
		case <-answer.After:
		case <-r.Context().Done():
			return
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Retry-After", "0")
	w.WriteHeader(max(answer.Status, http.StatusOK))
	if answer.Body != "" {
		_, _ = io.WriteString(w, answer.Body)
		return
	}
	_ = json.NewEncoder(w).Encode(answer.wire(anthropic, number))
}

func keyOf(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ") + r.Header.Get("X-Api-Key")
}

func listModels(w http.ResponseWriter, r *http.Request) {
	if key := keyOf(r); key != Key {
		http.Error(w, "unknown key "+key, http.StatusUnauthorized)
		return
	}
	_, _ = io.WriteString(w, `{"data": [{"id": "scripted"}]}`)
}

func (s *Server) answer(r Request) (Answer, int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r.Number = len(s.requests)
	s.requests = append(s.requests, r)
	return s.script(r), r.Number
}

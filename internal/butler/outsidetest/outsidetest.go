// Package outsidetest has fakes of Open-Meteo, Overpass, Amap, WeChat and a model, on loopback.
// They check requests as the services are documented to, and share no code with the clients.
package outsidetest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"sync"
	"testing"
)

// A Server is a running fake.
type Server struct {
	URL string

	mu       sync.Mutex // guards the fields below
	scripted []*Reply
	requests []url.Values
}

// A Reply is sent as it stands.
type Reply struct {
	Status int
	Body   string
}

// Script sets the next replies. A nil one lets the fake answer.
func (s *Server) Script(replies ...*Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scripted = append(s.scripted, replies...)
}

// Requests returns the parameters of each request so far.
func (s *Server) Requests() []url.Values {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func start(t testing.TB, route string, answer func(*http.Request) Reply) *Server {
	s, mux := &Server{}, http.NewServeMux()
	mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
		if err := r.ParseForm(); err != nil {
			t.Error(err)
		}
		reply := s.next(r.Form)
		if reply == nil {
			reply = new(answer(r))
		}
		w.WriteHeader(reply.Status)
		_, _ = io.WriteString(w, reply.Body)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

func (s *Server) next(request url.Values) (reply *Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.requests = append(s.requests, request); len(s.scripted) > 0 {
		reply, s.scripted = s.scripted[0], s.scripted[1:]
	}
	return reply
}

// An Object is a JSON object.
type Object = map[string]any

func asJSON(status int, doc Object) Reply {
	body, err := json.Marshal(doc)
	if err != nil {
		panic(err)
	}
	return Reply{status, string(body)}
}

// metresPerDegree is close enough for deciding what is within a radius.
const metresPerDegree = 111_000

package api_test

import (
	"bufio"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
	"github.com/fairtable/fairtable/lang"
)

const v1 = "/api/v1"

type fields = map[string]any

// An arena is a server, with the steps that these tests share.
type arena struct {
	*servertest.Server
	t   *testing.T
	log *logBuffer
}

func newArena(t *testing.T, c server.Config) *arena {
	t.Helper()
	log := &logBuffer{}
	c.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	return &arena{servertest.Start(t, c), t, log}
}

type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(data)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func fetch[T any](a *arena, token, path string) T {
	a.t.Helper()
	return servertest.Must[T](a.Server, token, http.MethodGet, path, nil)
}

func (a *arena) post(token, path string, body any) lobby.Answer {
	a.t.Helper()
	return servertest.Must[lobby.Answer](a.Server, token, http.MethodPost, path, body)
}

// A table is a match of two registered players. The first is to act.
type table struct {
	id, path      string
	tokens, names [2]string
}

func (a *arena) seat(join fields, first, second string) table {
	a.t.Helper()
	m := table{names: [2]string{first, second}, tokens: [2]string{a.Register(first), a.Register(second)}}
	join["seats"] = 2
	a.post(m.tokens[0], v1+"/queues/join", join)
	a.post(m.tokens[1], v1+"/queues/join", join)
	a.eventually("a match", func() bool {
		m.id = fetch[struct{ Match string }](a, m.tokens[0], v1+"/me").Match
		return m.id != ""
	})
	m.path = v1 + "/matches/" + m.id
	if fetch[lobby.Answer](a, m.tokens[0], m.path+"/state").Status != lobby.YourTurn {
		m.tokens, m.names = [2]string{m.tokens[1], m.tokens[0]}, [2]string{second, first}
	}
	return m
}

func (a *arena) gomoku() table { return a.seat(fields{"game": "gomoku"}, "ann", "bob") }

// fiveInARow is a whole game of gomoku, which the first player wins.
var fiveInARow = []string{"a1", "a2", "b1", "b2", "c1", "c2", "d1", "d2", "e1"}

func (a *arena) play(m table, from, to int) {
	a.t.Helper()
	for i := from; i < to; i++ {
		a.post(m.tokens[i%2], m.path+"/moves", fields{"move": fiveInARow[i]})
	}
}

func (a *arena) eventually(what string, holds func() bool) {
	a.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			a.t.Fatalf("waited in vain for %s", what)
		}
	}
}

func (a *arena) awaitMetric(line string) {
	a.t.Helper()
	a.eventually(line, func() bool { return strings.Contains(a.Call("", http.MethodGet, "/metrics", nil).Body, "\n"+line+"\n") })
}

func refusalOf(reply servertest.Reply) (p struct {
	Code    string
	Message lang.Text
}) {
	_ = json.Unmarshal([]byte(reply.Body), &p) // anything else has no code
	return p
}

func wantRefusal(t *testing.T, reply servertest.Reply, status int, code string) {
	t.Helper()
	if p := refusalOf(reply); reply.Status != status || p.Code != code || p.Message.EN == "" || p.Message.ZH == p.Message.EN {
		t.Errorf("got %d %.300s, want %d %s in both languages", reply.Status, reply.Body, status, code)
	}
}

// A feed is an open stream.
type feed struct {
	*http.Response
	t     *testing.T
	lines *bufio.Reader
	heard strings.Builder
}

func (a *arena) listen(r *http.Request) *feed {
	a.t.Helper()
	response, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		a.t.Fatal(err)
	}
	a.t.Cleanup(func() { response.Body.Close() })
	f := &feed{Response: response, t: a.t}
	f.lines = bufio.NewReader(io.TeeReader(response.Body, &f.heard))
	return f
}

func (a *arena) watch(token, path string) *feed {
	a.t.Helper()
	return a.listen(a.Request(token, http.MethodGet, path, nil))
}

// line returns the rest of the next line that has a prefix.
func (f *feed) line(prefix string) string {
	f.t.Helper()
	for {
		line, err := f.lines.ReadString('\n')
		if err != nil {
			f.t.Fatalf("no %q in the stream (status %d): %v", prefix, f.StatusCode, err)
		}
		if rest, found := strings.CutPrefix(line, prefix); found {
			return strings.TrimSpace(rest)
		}
	}
}

func (f *feed) next() (e lobby.Event) {
	f.t.Helper()
	id := f.line("id: ")
	if err := json.Unmarshal([]byte(f.line("data: ")), &e); err != nil || id != strconv.Itoa(e.Number) {
		f.t.Fatalf("event %d has the id %s: %v", e.Number, id, err)
	}
	return e
}

func (f *feed) upTo(number int) string {
	f.t.Helper()
	for e := f.next(); e.Number < number; {
		e = f.next()
	}
	return f.heard.String()
}

func (f *feed) wantEnd() {
	f.t.Helper()
	if rest, err := io.ReadAll(f.lines); err != nil || strings.Contains(string(rest), "data:") {
		f.t.Errorf("the stream ended with %.200q, %v", rest, err)
	}
}

// later makes a call in the background. A failed call has no status.
func later(r *http.Request) <-chan servertest.Reply {
	replies := make(chan servertest.Reply, 1)
	go func() {
		defer close(replies)
		if response, err := http.DefaultTransport.RoundTrip(r); err == nil {
			defer response.Body.Close()
			body, _ := io.ReadAll(response.Body)
			replies <- servertest.Reply{Status: response.StatusCode, Header: response.Header, Body: string(body)}
		}
	}()
	return replies
}

func TestNobodyWaitsForAnOpponentWhoCannotCome(t *testing.T) {
	a := newArena(t, server.Config{})
	reply := a.Call(a.Register("ann"), http.MethodPost, v1+"/queues/join", fields{"game": "gomoku", "opponent": "nobody"})
	if reply.Status != http.StatusNotFound || !strings.Contains(reply.Body, "unknown-opponent") {
		t.Errorf("%d %s", reply.Status, reply.Body)
	}
}

package api_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/api"
	"github.com/fairtable/fairtable/internal/server"
)

func TestAStreamFollowsAMatchToItsEnd(t *testing.T) {
	a := newArena(t, server.Config{Guards: api.Guards{KeepAlive: 5 * time.Millisecond}})
	m := a.gomoku()
	f := a.watch("", m.path+"/events")
	if h := f.Header; h.Get("Content-Type") != "text/event-stream" || h.Get("X-Accel-Buffering") != "no" || f.next().Number != 0 {
		t.Fatalf("headers: %v", h)
	}
	f.line(": keep-alive")
	for i := range fiveInARow {
		a.play(m, i, i+1)
		if e := f.next(); e.Number != i+1 || len(e.Lines) == 0 || (e.End != nil) != (i == len(fiveInARow)-1) {
			t.Fatalf("after move %d: %+v", i+1, e)
		}
	}
	f.wantEnd()
}

func TestAStreamResumes(t *testing.T) {
	a := newArena(t, server.Config{})
	m := a.gomoku()
	a.play(m, 0, 5)
	resume := func(query, lastID string) *feed {
		r := a.Request("", "GET", m.path+"/events"+query, nil)
		r.Header.Set("Last-Event-ID", lastID)
		return a.listen(r)
	}
	for _, c := range []struct {
		query, lastID string
		first         int
	}{{"", "", 0}, {"", "0", 1}, {"", "3", 4}, {"?after=0", "", 1}, {"?after=2", "", 3}, {"?after=1", "4", 5}} {
		if got := resume(c.query, c.lastID).next().Number; got != c.first {
			t.Errorf("%+v started at %d", c, got)
		}
	}
	wantRefusal(t, a.Call("", "GET", m.path+"/events?after=6", nil), 400, "no-such-event")
	wantRefusal(t, a.Call("", "GET", v1+"/matches/none/events", nil), 404, "no-such-room")

	current := resume("", "5")
	a.play(m, 5, 9)
	if got := current.next().Number; got != 6 {
		t.Errorf("a viewer who was up to date got %d", got)
	}
	if resume("", "8").next().End == nil || resume("", "9").StatusCode != 204 || resume("", "x").StatusCode != 400 {
		t.Error("want the last event after 8, 204 after 9, and 400 after junk")
	}
}

func TestAStreamEndsWithItsToken(t *testing.T) {
	a := newArena(t, server.Config{})
	m := a.gomoku()
	revoked, other := a.watch(m.tokens[0], m.path+"/events"), a.watch(m.tokens[1], m.path+"/events")
	revoked.upTo(0)
	if err := a.Gate.Revoke(m.names[0]); err != nil {
		t.Fatal(err)
	}
	renewed := a.Register(m.names[0])
	a.post(renewed, m.path+"/moves", fields{"move": "h8", "thought": "for the new token alone"})
	if data := revoked.line("data: "); !strings.Contains(data, `"code":"bad-token"`) {
		t.Fatalf("the revoked token heard %.200s", data)
	}
	revoked.wantEnd()
	other.upTo(1)
}

func TestAViewerWhoStopsReadingIsDropped(t *testing.T) {
	a := newArena(t, server.Config{Guards: api.Guards{Patience: 500 * time.Millisecond}})
	dropped := make(chan struct{})
	api.AddStream(a.Handler(), func(yield func(string, error) bool) {
		defer close(dropped)
		for more := true; more; {
			more = yield(strings.Repeat("x", 1<<16), nil)
		}
	})
	a.watch("", v1+"/test")
	select {
	case <-dropped:
		a.awaitMetric("fairtable_open_streams 0")
	case <-time.After(20 * time.Second):
		t.Error("the stream is still open")
	}
}

func TestAStreamThatFailsSaysSoAndNoMore(t *testing.T) {
	a := newArena(t, server.Config{})
	api.AddStream(a.Handler(), func(yield func(string, error) bool) {
		_ = yield("two\n\nlines", nil) && yield("", errors.New("inner workings"))
	})
	body := a.Call("", "GET", v1+"/test", nil).Body
	if !strings.Contains(body, `data: "two\n\nlines"`) || !strings.Contains(body, "event: problem\ndata: {\"code\":\"internal\"") || strings.Contains(body, "inner") {
		t.Errorf("got %s", body)
	}
}

func TestStoppingEndsWaitsAndStreamsAndLosesNothing(t *testing.T) {
	c := server.Config{DB: t.TempDir() + "/arena.db"}
	a := newArena(t, c)
	m := a.gomoku()
	a.play(m, 0, 2)
	f := a.watch("", m.path+"/events?after=2")
	waiting := later(a.Request(m.tokens[1], "GET", m.path+"/state?wait_ms=18000", nil))
	a.awaitMetric("fairtable_waiting_calls 1")
	a.Stop()
	f.wantEnd()
	if reply := <-waiting; !strings.Contains(reply.Body, `"others_turn"`) || strings.Contains(a.log.String(), "cut off") {
		t.Errorf("the wait ended with %d %s\n%s", reply.Status, reply.Body, a.log)
	}

	a = newArena(t, c)
	f = a.watch("", m.path+"/events?after=2")
	a.play(m, 2, 9)
	if e := f.next(); e.Number != 3 {
		t.Errorf("the stream went on at %d", e.Number)
	}
}

package mcpserver_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/mcpserver"
	"github.com/fairtable/fairtable/lang"
)

// A stream is the client's end of a relay's standard input and output.
type stream struct {
	t   *testing.T
	in  io.WriteCloser
	out *bufio.Scanner
}

func connect(t *testing.T, relay *mcpserver.Relay) stream {
	stdin, in := io.Pipe()
	out, stdout := io.Pipe()
	go func() { stdout.CloseWithError(relay.Serve(t.Context(), stdin, stdout)) }()
	t.Cleanup(func() { in.Close(); out.Close() })
	return stream{t, in, bufio.NewScanner(out)}
}

func (s stream) send(id any, message object) {
	if message["id"] = id; id == nil {
		delete(message, "id")
	}
	if err := json.NewEncoder(s.in).Encode(message); err != nil {
		s.t.Fatal(err)
	}
}

func (s stream) next() payload {
	s.t.Helper()
	if !s.out.Scan() {
		s.t.Fatalf("the output ended: %v", s.out.Err())
	}
	return parse(s.t, s.out.Text())
}

func (s stream) result() payload { return parse(s.t, s.next().get("result.content.0.text")) }

func TestAWaitHoldsUpNoOtherCallAndCanBeCancelled(t *testing.T) {
	a := withGuests(t)
	bridge, _ := mcpserver.Bridge(a.URL, "", lang.EN)
	for _, relay := range []*mcpserver.Relay{a.MCP.Relay(access.Caller{Role: access.Anonymous}), bridge} {
		s := connect(t, relay)
		s.send("slow", toolCall("join_game", object{"game_id": "gomoku", "mac_addr": "ann"}))
		a.awaitWaits(1)
		s.send("quick", object{"method": "ping"})
		a.want(s.next(), "id=quick")
		s.send(nil, object{"method": "notifications/cancelled", "params": object{"requestId": "slow"}})
		a.awaitWaits(0)
		s.in.Close()
		if s.out.Scan() || s.out.Err() != nil {
			t.Errorf("after the cancellation came %q, %v", s.out.Text(), s.out.Err())
		}
	}
}

func TestALineTooLongCostsOnlyItself(t *testing.T) {
	a := withGuests(t)
	s := connect(t, a.MCP.Relay(access.Caller{Role: access.Anonymous}))
	go fmt.Fprint(s.in, strings.Repeat("x", 5<<20), "\r\n", `{"id":2,"method":"ping"}`, "\r\n")
	a.want(s.next(), "error.code=-32600")
	a.want(s.next(), "id=2", "result")
}

func TestABridgeOutlivesItsServer(t *testing.T) {
	a := withGuests(t)
	var trouble atomic.Value
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch trouble.Load() {
		case "cut":
			panic(http.ErrAbortHandler)
		case "page":
			http.Error(w, "<html>\nBad Gateway</html>", http.StatusBadGateway)
		case "redirect":
			http.Redirect(w, r, a.URL+"/mcp", http.StatusTemporaryRedirect)
		default:
			a.Handler().ServeHTTP(w, r)
		}
	}))
	defer front.Close()
	bridge, _ := mcpserver.Bridge(front.URL+"/mcp/", a.Register("ann"), lang.EN)
	s := connect(t, bridge)
	for how, code := range map[string]string{"cut": "server-unreachable", "page": "server-refused", "redirect": "server-refused"} {
		trouble.Store(how)
		s.send(1, toolCall("get_player_stats", nil))
		a.want(s.result(), "is_error=true", "code="+code)
		s.send(2, object{"method": "tools/list"})
		a.want(s.next(), "id=2", "error.message")
		trouble.Store("")
		s.send(3, toolCall("get_player_stats", nil))
		a.want(s.result(), "player_id=ann")
	}
}

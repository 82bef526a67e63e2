package mcpserver_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fairtable/fairtable"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
)

// TestMain puts the program on the path, for clients that start it themselves.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"fairtable": func() { fairtable.Main() }})
}

type object = map[string]any

// An arena is a real server, called as barely as Nash Arena's agents call.
type arena struct {
	*servertest.Server
	t testing.TB
}

func start(t testing.TB, c server.Config) arena { return arena{servertest.Start(t, c), t} }

func withGuests(t *testing.T) arena {
	t.Parallel()
	return start(t, server.Config{Guests: true, Rate: 1e6})
}

// A payload is the JSON in a tool's result.
type payload struct {
	text  string
	value any
}

func parse(t testing.TB, text string) (p payload) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &p.value); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	p.text = text
	return p
}

// at follows a path such as "state.players.0.id", and gives nil if it is not there.
func (p payload) at(path string) any {
	value := p.value
	for key := range strings.SplitSeq(path, ".") {
		fields, _ := value.(object)
		list, _ := value.([]any)
		value = fields[key]
		for i, item := range list {
			if fmt.Sprint(i) == key {
				value = item
			}
		}
	}
	return value
}

func (p payload) get(path string) string { return fmt.Sprint(p.at(path)) }

func (p payload) count(path string) int {
	list, _ := p.at(path).([]any)
	return len(list)
}

// want checks each "path=value", and that each bare "path" is there, or with "!" is not.
func (a arena) want(p payload, checks ...string) payload {
	a.t.Helper()
	for _, check := range checks {
		path, value, valued := strings.Cut(check, "=")
		path, absent := strings.CutPrefix(path, "!")
		if valued && p.get(path) != value || (p.at(path) == nil) != absent {
			a.t.Fatalf("want %s in %.1500s", check, p.text)
		}
	}
	return p
}

func toolCall(tool string, args any) object {
	return object{"id": 1, "method": "tools/call", "params": object{"name": tool, "arguments": args}}
}

func (a arena) rpc(token string, body any) payload {
	a.t.Helper()
	return parse(a.t, a.Call(token, "POST", "/mcp", body).Body)
}

// unwrap checks the envelope that every tool's result must have.
func (a arena) unwrap(reply servertest.Reply) payload {
	a.t.Helper()
	if reply.Status != http.StatusOK || reply.Header.Get("Content-Type") != "application/json" || strings.Contains(reply.Body, "\n") {
		a.t.Fatalf("not one line of JSON with status 200: %+v", reply)
	}
	p := parse(a.t, a.want(parse(a.t, reply.Body), "result.content.0.type=text", "!result.content.1").get("result.content.0.text"))
	a.want(parse(a.t, reply.Body), fmt.Sprint("result.isError=", p.at("is_error") == true))
	return p
}

// An agent calls tools under a name, a token, or both.
type agent struct {
	arena
	name, token string
}

func (a arena) guest(name string) agent  { return agent{a, name, ""} }
func (a arena) player(name string) agent { return agent{a, name, a.Register(name)} }

func (a agent) call(tool string, args object, checks ...string) payload {
	a.t.Helper()
	all := object{"mac_addr": a.name}
	maps.Copy(all, args)
	return a.want(a.unwrap(a.Call(a.token, "POST", "/mcp", toolCall(tool, all))), checks...)
}

func (a agent) look() payload { return a.call("get_game_state", object{"wait": false}) }

func (a agent) move(move any, checks ...string) payload {
	a.t.Helper()
	return a.call("submit_action", object{"action_data": move}, checks...)
}

// seat starts a match, and returns the players with the one to move first.
func seat(request object, players ...agent) []agent {
	request["wait"], request["seats"] = false, len(players)
	for _, p := range players {
		p.call("join_game", request, "!is_error")
	}
	for i, p := range players {
		if p.look().get("status") == "your_turn" {
			players[0], players[i] = p, players[0]
		}
	}
	return players
}

func (a arena) awaitWaits(n int) {
	a.t.Helper()
	for until := time.Now().Add(10 * time.Second); a.Arena.Counts().Waiting != n; time.Sleep(time.Millisecond) {
		if time.Now().After(until) {
			a.t.Fatalf("%d calls are waiting, want %d", a.Arena.Counts().Waiting, n)
		}
	}
}

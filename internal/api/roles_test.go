package api_test

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/api"
	"github.com/fairtable/fairtable/internal/server"
)

// routes is who may call what. A new route fails the test until it has a row.
var routes = joined(map[string]access.Need{
	"GET /api/v1/games":                  access.Anyone,
	"GET /api/v1/games/{game}":           access.Anyone,
	"GET /api/v1/leaderboards/{game}":    access.Anyone,
	"GET /api/v1/matches":                access.Anyone,
	"GET /api/v1/matches/{id}":           access.Anyone,
	"GET /api/v1/matches/{id}/events":    access.Anyone,
	"GET /api/v1/matches/{id}/record":    access.Anyone,
	"GET /api/v1/matches/{id}/state":     access.Seated,
	"POST /api/v1/matches/{id}/moves":    access.Seated,
	"POST /api/v1/matches/{id}/resign":   access.Seated,
	"GET /api/v1/me":                     access.Anyone,
	"GET /api/v1":                        access.Anyone,
	"GET /api/v1/openapi.json":           access.Anyone,
	"GET /api/v1/players":                access.Anyone,
	"GET /api/v1/players/{name}":         access.Anyone,
	"GET /api/v1/players/{name}/matches": access.Anyone,
	"GET /api/v1/queues":                 access.Anyone,
	"POST /api/v1/queues/join":           access.Seated,
	"POST /api/v1/queues/leave":          access.Seated,

	"GET /api/v1/duels":              access.Anyone,
	"POST /api/v1/duels":             access.Trusted,
	"GET /api/v1/duels/{id}":         access.Anyone,
	"POST /api/v1/duels/{id}/cancel": access.Trusted,
	"GET /api/v1/duels/{id}/events":  access.Anyone,
	"GET /api/v1/duels/{id}/record":  access.Anyone,
	"GET /api/v1/duels/{id}/report":  access.Anyone,
	"POST /api/v1/judgements":        access.Trusted,
	"GET /api/v1/menus":              access.Anyone,
	"POST /api/v1/menus":             access.OperatorOnly,
	"GET /api/v1/menus/{id}":         access.Anyone,
	"POST /api/v1/tasks":             access.Trusted,
	"POST /api/v1/orders":            access.Trusted,

	"GET /api/v1/games/{game}/entrants":    access.Anyone,
	"GET /api/v1/tournaments":              access.Anyone,
	"POST /api/v1/tournaments":             access.Trusted,
	"GET /api/v1/tournaments/{id}":         access.Anyone,
	"POST /api/v1/tournaments/{id}/cancel": access.Trusted,
	"GET /api/v1/tournaments/{id}/events":  access.Anyone,
	"GET /api/v1/tournaments/{id}/games":   access.Anyone,
	"GET /api/v1/tournaments/{id}/report":  access.Anyone,
	"POST /api/v1/tournaments/{id}/resume": access.OperatorOnly,

	"GET /api/stats/leaderboard/{game}":    access.Anyone,
	"GET /api/stats/player/{name}":         access.Anyone,
	"GET /api/stats/player/{name}/records": access.Anyone,
	"GET /monitor/games":                   access.Anyone,
	"GET /monitor/room/{id}":               access.Anyone,
	"GET /monitor/room/{id}/ui":            access.Anyone,
	"GET /monitor/rooms":                   access.Anyone,

	"/mcp":             access.Anyone, // each tool has a need of its own
	"/mcp/{$}":         access.Anyone,
	"GET /mcp/prompts": access.Anyone,
	"GET /mcp/tools":   access.Anyone,

	"GET /api/v1/live":           access.OperatorOnly,
	"GET /api/v1/live/addresses": access.OperatorOnly,
	"GET /api/v1/live/campaigns": access.OperatorOnly,
	"GET /api/v1/live/stores":    access.OperatorOnly,
	"POST /api/v1/live/menus":    access.OperatorOnly,
	"POST /api/v1/live/quotes":   access.OperatorOnly,

	"POST /api/v1/logins":           access.Anyone,
	"DELETE /api/v1/logins/current": access.Anyone,

	"GET /healthz": access.Anyone,
	"GET /metrics": access.Anyone,
}, pageNeeds, butlerNeeds)

func joined(tables ...map[string]access.Need) map[string]access.Need {
	all := map[string]access.Need{}
	for _, table := range tables {
		maps.Copy(all, table)
	}
	return all
}

// refusals is the status that each need gives an anonymous caller, a player and
// the operator, with guests off and on. 0 lets them in.
var refusals = map[access.Need]map[bool][3]int{
	access.Anyone:       {false: {0, 0, 0}, true: {0, 0, 0}},
	access.Seated:       {false: {401, 0, 403}, true: {0, 0, 0}},
	access.Trusted:      {false: {401, 0, 0}, true: {0, 0, 0}},
	access.Dining:       {false: {401, 0, 0}, true: {0, 0, 0}},
	access.OperatorOnly: {false: {401, 403, 0}, true: {401, 403, 0}},
	0:                   {false: {401, 403, 403}, true: {401, 403, 403}},
}

var wildcard = regexp.MustCompile(`\{\w+\}`)

// example turns a pattern into a call. Wildcards with no value given get a word.
func example(pattern string, values ...string) (method, path string) {
	method, path, found := strings.Cut(pattern, " ")
	if !found {
		method, path = http.MethodPost, pattern
	}
	return method, wildcard.ReplaceAllString(strings.NewReplacer(append(values, "{$}", "")...).Replace(path), "x")
}

func TestEveryRouteIsInTheTable(t *testing.T) {
	a := newArena(t, server.Config{})
	if diff := cmp.Diff(routes, api.Needs(a.Handler())); diff != "" {
		t.Errorf("needs (-table +server):\n%s", diff)
	}
	for path, methods := range fetch[struct{ Paths map[string]fields }](a, "", v1+"/openapi.json").Paths {
		for method := range methods {
			if pattern := strings.ToUpper(method) + " " + path; routes[pattern] == 0 {
				t.Errorf("%s has no need", pattern)
			}
		}
	}
}

func TestRoles(t *testing.T) {
	for _, guests := range []bool{false, true} {
		a, all := newArena(t, server.Config{Guests: guests}), maps.Clone(routes)
		// One route more for each need, and one that was given none.
		for need := range refusals {
			pattern := fmt.Sprintf("GET /need/%d", need)
			all[pattern] = need
			api.AddRoute(a.Handler(), pattern, need, func(http.ResponseWriter, *http.Request) {})
		}
		tokens, revoked := []string{"", a.Register("ann"), a.Operator}, a.Register("gone")
		if err := a.Gate.Revoke("gone"); err != nil {
			t.Fatal(err)
		}
		for pattern, need := range all {
			method, path := example(pattern)
			for role, token := range tokens {
				reply := a.Call(token, method, path, nil)
				if !slices.Contains([]int{401, 403, 500}, reply.Status) {
					reply.Status = 0
				}
				if want := refusals[need][guests][role]; reply.Status != want {
					t.Errorf("%s, role %d, guests %v: got %d %.200s, want %d", pattern, role, guests, reply.Status, reply.Body, want)
				}
			}
			reply := a.Call(revoked, method, path, nil)
			if wantRefusal(t, reply, 401, "bad-token"); reply.Header.Get("WWW-Authenticate") == "" {
				t.Errorf("%s: a 401 without a challenge", pattern)
			}
		}
	}
}

func TestANameIsNoTokenForARegisteredPlayer(t *testing.T) {
	a := newArena(t, server.Config{Guests: true})
	m := a.gomoku()
	for _, path := range []string{m.path, m.path + "/state", m.path + "/events", v1 + "/me"} {
		wantRefusal(t, a.Call("", "GET", path+"?as=ANN", nil), 401, "name-registered")
		wantRefusal(t, a.Call(m.tokens[0], "GET", path+"?as="+m.names[1], nil), 403, "wrong-name")
	}
	wantRefusal(t, a.Call("", "POST", m.path+"/resign?as=eve", nil), 403, "not-in-room")
}

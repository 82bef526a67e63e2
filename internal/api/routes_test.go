package api_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/cli"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/lang"
)

type listOf[T any] struct {
	Items []T
	Next  int `json:"next_offset"`
}

func TestAGuestPlaysABotToTheEndAndTheRecordVerifies(t *testing.T) {
	a := newArena(t, server.Config{Guests: true})
	for _, game := range []string{"gomoku", "texas_holdem", "doudizhu", "ordering"} {
		as := "?wait_ms=18000&as=" + url.QueryEscape("小明/1")
		now := a.post("", v1+"/queues/join"+as, fields{"game": game, "opponent": "bot:random"})
		path, commitment := v1+"/matches/"+now.Match.ID, now.Match.Commitment
		for now.Status != lobby.GameOver {
			var move any = fields{"action": "impossible"}
			if len(now.Legal.Moves) > 0 {
				move = now.Legal.Moves[0]
			}
			a.post("", path+"/moves"+as, fields{"move": move, "move_number": now.MoveNumber})
			now = fetch[lobby.Answer](a, "", path+"/state"+as)
		}
		if fmt.Sprintf("%x", sha256.Sum256([]byte(now.Match.Seed))) != commitment || now.Match.Rated {
			t.Errorf("%s: %+v", game, now.Match)
		}
		var out strings.Builder
		record := a.Call("", "GET", path+"/record", nil)
		env := cli.Env{Stdin: strings.NewReader(record.Body), Stdout: &out, Stderr: &out, Getenv: func(string) string { return "" }}
		if code := cli.Run(t.Context(), []string{"verify", "-"}, env); code != 0 || !strings.Contains(record.Header.Get("Content-Disposition"), now.Match.ID) {
			t.Errorf("%s: verify exits %d: %s", game, code, &out)
		}
	}
	if stats := fetch[lobby.Stats](a, "", v1+"/players/"+url.PathEscape("小明/1")); stats.Total.Games != 4 || len(stats.ByGame) != 4 {
		t.Errorf("statistics: %+v", stats)
	}
}

func TestQueueing(t *testing.T) {
	a := newArena(t, server.Config{})
	ann, bob := a.Register("ann"), a.Register("bob")
	r := a.Request(ann, "POST", v1+"/queues/join", `{"game":"gomoku","clock_ms":5000,"options":{"rule":"renju"}}`)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded") // as curl -d sends it
	a.Send(r)
	if q := fetch[listOf[lobby.Queue]](a, "", v1+"/queues").Items; len(q) != 1 || q[0].ClockMS != 5000 || q[0].Options["rule"] != "renju" {
		t.Errorf("queues: %+v", q)
	}
	for _, want := range []string{`{"left":true}`, `{"left":false}`} {
		if got := a.Call(ann, "POST", v1+"/queues/leave", nil).Body; strings.TrimSpace(got) != want {
			t.Errorf("leaving: got %s, want %s", got, want)
		}
	}
	a.post(ann, v1+"/queues/join", fields{"game": "gomoku", "opponent": "BOB"})
	a.post(bob, v1+"/queues/join", fields{"game": "gomoku", "opponent": "ann"})
	a.awaitMetric("fairtable_live_matches 1")
	id := fetch[struct{ Match string }](a, bob, v1+"/me").Match
	if end := a.post(ann, v1+"/matches/"+id+"/resign", nil).Match; end.Winner() != "bob" || end.Kind != lobby.Named || end.Rated {
		t.Errorf("after resigning: %+v", end)
	}
}

func TestOrderingIsNeverRated(t *testing.T) {
	a := newArena(t, server.Config{})
	for game, rated := range map[string]bool{"gomoku": true, "ordering": false} {
		if m := a.seat(fields{"game": game}, game+"1", game+"2"); fetch[lobby.Snapshot](a, "", m.path).Rated != rated {
			t.Errorf("%s: rated is not %v", game, rated)
		}
	}
}

func TestRefusals(t *testing.T) {
	a := newArena(t, server.Config{Guests: true})
	m := a.gomoku()
	first := fields{"move": "h8", "move_number": 1}
	if a.post(m.tokens[0], m.path+"/moves", first).Duplicate || !a.post(m.tokens[0], m.path+"/moves", first).Duplicate {
		t.Error("a retry must be a duplicate, and only a retry")
	}
	for _, c := range []struct {
		token, call string
		body        any
		status      int
		code        string
	}{
		{m.tokens[0], "POST " + m.path + "/moves", fields{"move": "a1"}, 409, "not-your-turn"},
		{m.tokens[1], "POST " + m.path + "/moves", fields{"move": "h8"}, 400, "illegal-move"},
		{m.tokens[1], "POST " + m.path + "/moves", fields{"move": 7}, 400, "bad-request"},
		{m.tokens[1], "POST " + m.path + "/moves", fields{"move": nil}, 400, "bad-request"},
		{m.tokens[1], "POST " + m.path + "/moves", `{"move":`, 400, "bad-request"},
		{m.tokens[1], "POST " + m.path + "/moves", strings.Repeat("[", 100_000), 400, "bad-request"},
		{m.tokens[1], "POST " + m.path + "/moves", nil, 400, "bad-request"},
		{m.tokens[1], "POST " + m.path + "/moves", fields{"move": "a1", "thought": strings.Repeat("想", lobby.MaxThought+1)}, 413, "thought-too-long"},
		{"", "POST /api/v1/queues/join", fields{"game": "gomoku"}, 400, "name-needed"},
		{"", "POST /api/v1/queues/join?as=" + strings.Repeat("x", access.MaxName+1), fields{"game": "gomoku"}, 413, "name-too-long"},
		{"", "POST /api/v1/queues/join?as=eve", fields{"game": "chess"}, 404, "unknown-game"},
		{"", "POST /api/v1/queues/join?as=eve", fields{"game": "gomoku", "against": "bob"}, 400, "bad-request"},
		{"", "GET " + m.path + "/record", nil, 409, "match-live"},
		{"", "GET /api/v1/games/gomoku?option=rule=none", nil, 400, "bad-options"},
		{"", "GET /api/v1/games/gomoku?option=rule=renju&option=rule=renju", nil, 400, "bad-options"},
		{"", "GET /api/v1/matches?game=gomuko", nil, 404, "unknown-game"},
		{"", "GET /api/v1/matches?limit=101", nil, 400, "bad-request"},
		{"", "GET /api/v1/matches?offset=-1", nil, 400, "bad-request"},
		{"", "GET /api/v1/leaderboards/gomoku?by=luck", nil, 400, "bad-request"},
		{"", "GET /api/v1/nothing", nil, 404, "no-such-route"},
		{"", "DELETE /api/v1/games", nil, 405, "wrong-method"},
	} {
		method, path, _ := strings.Cut(c.call, " ")
		wantRefusal(t, a.Call(c.token, method, path, c.body), c.status, c.code)
	}
}

func TestRulesFollowTheOptions(t *testing.T) {
	a := newArena(t, server.Config{})
	rules := fetch[struct{ Rules lang.Text }](a, "", v1+"/games/texas_holdem?seats=3&option=chips=7777&option=big_blind=66").Rules
	if !strings.Contains(rules.EN, "7777") || !strings.Contains(rules.ZH, "66") {
		t.Errorf("rules: %+v", rules)
	}
}

func TestListsArePagedAndFiltered(t *testing.T) {
	a := newArena(t, server.Config{})
	done := a.gomoku()
	a.play(done, 0, 9)
	live := a.seat(fields{"game": "texas_holdem"}, "cat", "dan")
	winner, loser := done.names[0], done.names[1]
	for path, want := range map[string][]string{
		"/games?":                            {"gomoku", "texas_holdem", "doudizhu", "ordering"},
		"/players?":                          {"ann", "bob", "cat", "dan"},
		"/matches?":                          {live.id, done.id},
		"/matches?phase=live":                {live.id},
		"/matches?phase=ended":               {done.id},
		"/matches?game=Gomoku":               {done.id},
		"/players/ANN/matches?":              {done.id},
		"/players/ann/matches?guest=true":    nil,
		"/players/ann/matches?game=doudizhu": nil,
		"/leaderboards/gomoku?rated=true":    {winner, loser},
		"/leaderboards/gomoku?by=score":      {winner, loser},
	} {
		for _, limit := range []int{1, 2, 3} {
			var got []string
			for offset, more := 0, true; more; more = offset > 0 {
				page := fetch[listOf[struct{ ID, Name string }]](a, "", fmt.Sprintf("%s%s&limit=%d&offset=%d", v1, path, limit, offset))
				if len(page.Items) > limit || len(page.Items) == 0 && offset > 0 {
					t.Errorf("%s: a page of %d at %d", path, len(page.Items), offset)
				}
				for _, item := range page.Items {
					got = append(got, item.ID+item.Name)
				}
				offset = page.Next
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s by %d:\n%s", path, limit, diff)
			}
		}
	}
}

func TestWhoAmI(t *testing.T) {
	a := newArena(t, server.Config{Guests: true})
	for _, c := range [][3]string{
		{"", "", `{"role":"anonymous","guests":true}`},
		{"", "?as=eve", `{"role":"anonymous","guests":true,"player":{"name":"eve","kind":"guest"}}`},
		{a.Register("ann"), "", `{"role":"player","guests":true,"player":{"name":"ann","kind":"player"}}`},
		{a.Operator, "", `{"role":"operator","guests":true}`},
	} {
		if got := fetch[json.RawMessage](a, c[0], v1+"/me"+c[1]); string(got) != c[2] {
			t.Errorf("got %s, want %s", got, c[2])
		}
	}
}

func TestMetricsAndLogsNameNobody(t *testing.T) {
	a := newArena(t, server.Config{})
	m := a.seat(fields{"game": "gomoku"}, "player-one", "player-two")
	a.play(m, 0, 9)
	for _, path := range []string{v1 + "/players/player-one", "/player-one", "/" + a.Operator, "/monitor/?token=" + a.Operator, "//player-one/../x"} {
		a.Call(a.Operator, "GET", path, nil)
	}
	a.awaitMetric(`fairtable_http_requests_total{route="POST /api/v1/matches/{id}/moves",status="200"} 9`)
	a.awaitMetric("fairtable_moves_total 9")
	a.awaitMetric("fairtable_matches_ended_total 1")
	metrics := a.Call("", "GET", "/metrics", nil).Body
	if !strings.Contains(metrics, "go_goroutines") || !strings.Contains(metrics, "fairtable_http_request_duration_seconds_bucket") || strings.Contains(metrics, m.id) {
		t.Errorf("metrics: %s", metrics)
	}
	for _, secret := range []string{"player-one", a.Operator, m.tokens[0]} {
		if strings.Contains(metrics+a.log.String(), secret) {
			t.Errorf("%s is in the metrics or the log", secret)
		}
	}
}

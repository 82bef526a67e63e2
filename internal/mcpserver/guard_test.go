package mcpserver_test

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/mcd/live/livetest"
	"github.com/fairtable/fairtable/internal/mcpserver"
	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
)

// admitted says who may use each tool where guests are off: anonymous, player,
// operator. Where they are on, everybody may, but for what is the operator's alone.
// A new tool fails until it is here.
var admitted = map[string]string{
	"list_games": "apo", "play_game": "apo", "get_player_stats": "apo", "get_player_records": "apo", "get_leaderboard": "apo",
	"join_game": "p", "get_game_state": "p", "submit_action": "p", "leave_queue": "p", "resign": "p",
	"plan_order": "po", "judge_plan": "po", "run_duel": "po",
	"find_stores": "o", "list_campaigns": "o", "fetch_menu": "o", "official_price": "o",
	"read_needs": "po", "pick_meal": "po", "plan_weekend": "po", "meet": "apo", "meal_memory": "apo", "list_places": "apo", "import_places": "o",
}

// leadNowhere has arguments for the tools that refuse an unknown one before they look at who calls.
var leadNowhere = map[string]object{
	"fetch_menu":     {"store": "none"},
	"official_price": {"menu_id": "none", "plan": object{"orders": []any{}, "plates": []any{}}},
}

func TestEveryToolAsEveryRole(t *testing.T) {
	shop, _ := livetest.Start(t)
	for _, guests := range []bool{true, false} {
		a := start(t, server.Config{Guests: guests, Ordering: counter.Config{Shop: shop}})
		roles := map[string]agent{"a": a.guest("guest"), "p": a.player("ann"), "o": {a, "boss", a.Operator}}
		for tool, need := range mcpserver.Needs(true) {
			if need == 0 || admitted[tool] == "" {
				t.Errorf("%s has no need, or is missing from this test", tool)
			}
			for role, caller := range roles {
				// Arguments that lead nowhere keep the call short, once it is let in.
				args, particular := leadNowhere[tool]
				if !particular {
					args = object{"game_id": "none", "menu_id": "none"}
				}
				code := caller.call(tool, args).get("code")
				refused := slices.Contains([]string{"token-needed", "forbidden", "operator-only"}, code)
				if refused == (guests && admitted[tool] != "o" || strings.Contains(admitted[tool], role)) || code == "internal" {
					t.Errorf("%s as %s, guests %v: %s", tool, role, guests, code)
				}
			}
		}
	}
}

func TestNobodyElseLearnsACardAThoughtOrTheSeed(t *testing.T) {
	a := withGuests(t)
	ann, bo := a.player("ann"), a.player("bo")
	spies := []agent{bo, a.player("cy"), a.guest("dee"), a.guest("ann"), a.guest("ＡＮＮ"), {a, "ann", bo.token}, {a, "ann", a.Operator}}
	seat(object{"game_id": "texas_holdem"}, ann, bo)
	room := ann.look().get("room_id")
	var seen strings.Builder
	pry := func() {
		for _, spy := range spies {
			for tool := range mcpserver.Needs(false) {
				for _, view := range []string{"json", "text"} {
					if tool != "resign" || spy != bo {
						args := object{"room_id": room, "game_id": "texas_holdem", "view": view, "wait": false, "action_data": "raise 1", "show_hands": true}
						seen.WriteString(spy.call(tool, args).text)
					}
				}
			}
			spy.call("leave_queue", nil)
		}
	}
	for moves := 0; moves < 3; {
		for _, p := range []agent{ann, bo} {
			if position := p.look(); position.get("status") == "your_turn" {
				p.call("submit_action", object{"action_data": position.at("legal.moves.1"), "thought_process": "secret of " + p.name}, "!is_error")
				moves++
				pry()
			}
		}
	}
	own := ann.look()
	secrets := []string{own.get("state.your_hand.0"), own.get("state.your_hand.1"), "secret of ann"}
	for _, secret := range secrets {
		if !strings.Contains(own.text, secret) {
			t.Fatalf("ann herself is not shown %q, so the search would prove nothing", secret)
		}
	}
	shown := strings.ReplaceAll(seen.String(), "such as H-10 or S-A", "") // the rules' own examples
	for _, secret := range append(secrets, ann.call("resign", nil, "seed").get("seed")) {
		if strings.Contains(shown, secret) {
			t.Errorf("%q was shown to somebody else", secret)
		}
	}
	if !strings.Contains(seen.String(), "secret of bo") {
		t.Error("bo was never shown the match")
	}
}

// from calls as the HTTP edge would for a client at an address.
func (a arena) from(c access.Caller, body string) servertest.Reply {
	w := httptest.NewRecorder()
	a.MCP.Handler().ServeHTTP(w, httptest.NewRequestWithContext(access.With(a.t.Context(), c), "POST", "/mcp", strings.NewReader(body)))
	return servertest.Reply{Status: w.Code, Header: w.Header(), Body: w.Body.String()}
}

func TestOnlyALocalGuestIsCountedByName(t *testing.T) {
	for _, c := range []struct {
		client        string
		role          access.Role
		guests, apart bool
	}{
		{"127.0.0.1", access.Anonymous, true, true}, {"::1", access.Anonymous, true, true},
		{"127.0.0.1", access.Anonymous, false, false}, {"192.0.2.1", access.Anonymous, true, false}, {"player:ann", access.Player, true, false},
	} {
		a := start(t, server.Config{Guests: c.guests})
		a.MCP.Rate = access.NewRate(1e-6, 1)
		limited := func(name string) bool {
			body := fmt.Sprintf(`{"id":1,"method":"tools/call","params":{"name":"get_player_stats","arguments":{"mac_addr":%q}}}`, name)
			return a.unwrap(a.from(access.Caller{Role: c.role, Client: c.client}, body)).get("code") == "rate-limited"
		}
		if limited("ann") || !limited("ann") || limited("bo") == c.apart {
			t.Errorf("%+v is counted wrongly", c)
		}
	}
}

func TestWhatIsNotAToolCallIsLimitedApart(t *testing.T) {
	a := withGuests(t)
	a.MCP.SetChatter(access.NewRate(1e-6, 1))
	for i, body := range []string{`{"id":1,"method":"initialize"}`, `{"id":1,"method":"tools/list"}`, `{"id":1,"method":"tools/call","params":{"name":"fly"}}`, `{`} {
		caller := access.Caller{Role: access.Anonymous, Client: fmt.Sprint("192.0.2.", i)}
		if first, second := a.from(caller, body), a.from(caller, body); first.Status == http.StatusTooManyRequests || second.Status != http.StatusTooManyRequests {
			t.Errorf("%s: %+v, then %+v", body, first, second)
		}
		a.want(a.unwrap(a.from(caller, `{"id":1,"method":"tools/call","params":{"name":"list_games"}}`)), "0.game_id")
	}
}

func TestAnInternalErrorIsLoggedAndNotShown(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	a := start(t, server.Config{Guests: true, Log: slog.New(slog.NewTextHandler(log, nil))})
	a.MCP.Break("list_games", func() (any, error) { return "disk on fire", errors.New("disk on fire") })
	a.MCP.Break("play_game", func() (any, error) { panic("rules on fire") })
	a.MCP.Break("resign", func() (any, error) { return make(chan int), nil })
	for tool, cause := range map[string]string{"list_games": "disk on fire", "play_game": "rules on fire", "resign": "chan int"} {
		p := a.guest("ann").call(tool, nil, "code=internal")
		if logged, _ := os.ReadFile(log.Name()); strings.Contains(p.text, cause) || !strings.Contains(string(logged), cause) {
			t.Errorf("shown %s, logged %s", p.text, logged)
		}
	}
}

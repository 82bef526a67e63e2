package api_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/server"
)

// A snoop asks every route about one match, in every way that might show more.
type snoop struct {
	*arena
	table
	game string
	// fixed are answers from a server with no match. Rules name cards as examples.
	fixed map[string]bool
}

func newSnoop(t *testing.T, game string, options fields) *snoop {
	s := &snoop{arena: newArena(t, server.Config{Guests: true}), game: game, table: table{id: "none", names: [2]string{"ann", "bob"}}}
	fixed := map[string]bool{}
	for _, body := range s.askAll("", 0) {
		fixed[body] = true
	}
	s.table, s.fixed = s.seat(fields{"game": game, "options": options}, "ann", "bob"), fixed
	return s
}

// askAll returns each answer by its call. Streams are read up to the last move.
func (s *snoop) askAll(token string, moves int) map[string]string {
	answers := map[string]string{}
	for pattern := range routes {
		method, path := example(pattern, "{id}", s.id, "{game}", s.game, "{name}", s.names[0])
		for _, query := range []string{"", "?show_hands=true", "?as=" + s.names[0], "?as=eve&guest=true&god=true&seat=0&after=0"} {
			switch call := method + " " + path + query; {
			case strings.HasSuffix(path, "/events"):
				if f := s.watch(token, path+query); f.StatusCode == 200 {
					answers[call] = f.upTo(moves)
					f.Body.Close()
				}
			case strings.HasSuffix(path, "/moves"):
				answers[call] = s.Call(token, method, path+query, fields{"move": fields{"action": "peek"}}).Body
			case method == "GET":
				answers[call] = s.Call(token, method, path+query, nil).Body
			}
		}
	}
	for _, name := range s.names {
		tool := fields{"name": "get_game_state", "arguments": fields{"room_id": s.id, "mac_addr": name, "wait": false}}
		answers["MCP as "+name] = s.Call(token, "POST", "/mcp", fields{"id": 1, "method": "tools/call", "params": tool}).Body
	}
	return answers
}

// holders lists the calls whose answers hold a secret.
func (s *snoop) holders(answers map[string]string, secret string) (calls []string) {
	for call, body := range answers {
		if !s.fixed[body] && strings.Contains(body, secret) {
			calls = append(calls, call)
		}
	}
	return calls
}

func (s *snoop) seed() string {
	row, err := s.Store.Match(s.t.Context(), s.id)
	var header struct{ Seed string }
	if err != nil || json.Unmarshal([]byte(row.Header), &header) != nil || len(header.Seed) != 64 {
		s.t.Fatalf("no seed in %q: %v", row.Header, err)
	}
	return header.Seed
}

// check plays the first player's move, which leaves the opponent to act, and then
// the last. Each secret is the first player's, and is in their view or their move.
func (s *snoop) check(first, last any, secrets ...string) {
	const thought = "nobody may hear this"
	t, seed := s.t, s.seed()
	public, opponent := s.watch("", s.path+"/events"), s.watch(s.tokens[1], s.path+"/events")
	s.post(s.tokens[0], s.path+"/moves", fields{"move": first, "thought": thought})
	secrets = append(secrets, thought)

	for who, answers := range map[string]map[string]string{
		"anybody": s.askAll("", 1), "the opponent": s.askAll(s.tokens[1], 1), "a third player": s.askAll(s.Register("cat"), 1),
		"whoever listened": {"public": public.upTo(1), "opponent": opponent.upTo(1), "log": s.log.String()},
	} {
		for _, secret := range append(secrets, seed) {
			if calls := s.holders(answers, secret); len(calls) > 0 {
				t.Errorf("%s learnt %q from %q", who, secret, calls)
			}
		}
	}

	god := s.askAll(s.Operator, 1)
	s.wantIn("the operator", god, secrets, "GET "+s.path+"/events")
	s.wantIn("the operator", god, []string{secrets[0], thought}, "GET /monitor/room/"+s.id+"?show_hands=true")
	own := s.askAll(s.tokens[0], 1)
	s.wantIn("its owner", own, secrets, "GET "+s.path+"/events")
	s.wantIn("its owner", own, secrets[:1], "MCP as "+s.names[0])
	if calls := s.holders(god, seed); len(calls) > 0 || strings.Contains(god["GET /monitor/room/"+s.id], secrets[0]) {
		t.Errorf("the operator got the seed from %q, or cards without asking", calls)
	}

	s.post(s.tokens[1], s.path+"/moves", fields{"move": last})
	after := s.askAll("", 2)
	s.wantIn("anybody, at the end,", after, append(secrets, seed), "GET "+s.path+"/events")
	s.wantIn("anybody, at the end,", after, []string{secrets[0], seed}, "GET "+s.path)
	s.wantIn("anybody, at the end,", after, []string{secrets[0], thought}, "GET /monitor/room/"+s.id)
	s.wantIn("anybody, at the end,", after, []string{seed}, "GET "+s.path+"/record")
	s.wantIn("a live stream, at the end,", map[string]string{"": public.upTo(2)}, []string{secrets[0], seed}, "")
}

func (s *snoop) wantIn(who string, answers map[string]string, secrets []string, call string) {
	s.t.Helper()
	for _, secret := range secrets {
		if !strings.Contains(answers[call], secret) {
			s.t.Errorf("%s did not find %q in %s: %.300s", who, secret, call, answers[call])
		}
	}
}

func TestHoleCardsStayHidden(t *testing.T) {
	t.Parallel()
	s := newSnoop(t, "texas_holdem", fields{})
	sight := fetch[lobby.Answer](s.arena, s.tokens[0], s.path+"/state").Sight
	var view struct {
		Hand []string `json:"your_hand"`
	}
	drawn := regexp.MustCompile(`You hold (\S+) (\S+):`).FindStringSubmatch(sight.Text.EN)
	if err := json.Unmarshal(sight.State, &view); err != nil || len(view.Hand) != 2 || drawn == nil {
		t.Fatalf("no hand in %s: %v", sight.Text, err)
	}
	s.check("call", "resign", view.Hand[0], view.Hand[1], drawn[1], drawn[2])
}

func TestASealedPlanStaysHidden(t *testing.T) {
	t.Parallel()
	plan := fields{"action": "plan", "orders": []fields{{"lines": []fields{{"offer": "secret-recipe"}}}}, "plates": []fields{}}
	newSnoop(t, "ordering", fields{"diners": "1"}).check(plan, fields{"action": "impossible"}, "secret-recipe")
}

func TestPrivateMatchesAreUnlistedWhileLive(t *testing.T) {
	a := newArena(t, server.Config{})
	m := a.seat(fields{"game": "gomoku", "room": "open-sesame"}, "ann", "bob")
	for _, path := range []string{v1 + "/matches", "/monitor/rooms"} {
		if public, god := a.Call("", "GET", path, nil).Body, a.Call(a.Operator, "GET", path, nil).Body; strings.Contains(public, m.id) || !strings.Contains(god, m.id) {
			t.Errorf("%s gives anybody %s and the operator %s", path, public, god)
		}
	}
}

func TestAnOperatorWhoPlaysSeesOneSeat(t *testing.T) {
	a := newArena(t, server.Config{Guests: true})
	id := a.post(a.Operator, v1+"/queues/join?as=op&wait_ms=15000", fields{"game": "texas_holdem", "opponent": "bot:random", "seats": 6, "options": fields{"hands": "50"}}).Match.ID
	hidden := func(query string) bool {
		var view struct{ Players []struct{ Hand []string } }
		_ = json.Unmarshal(fetch[lobby.Snapshot](a, a.Operator, v1+"/matches/"+id+query).Sight.State, &view)
		hands := 0
		for _, p := range view.Players {
			hands += len(p.Hand) / 2
		}
		return hands == 1
	}
	if !hidden("?as=op") || hidden("") {
		t.Error("want one hand from the seat, and more from the god view")
	}
}

package e2e

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
)

// Each is a fault that one rule must catch, in these words.
var planted = []struct {
	rule, fault, want string
	plant             func(*evidence)
}{
	{"moves", "a lost move", "was acknowledged as", func(e *evidence) {
		m := e.played()
		m.moves = m.moves[:1]
	}},
	{"moves", "a move played twice", "never acknowledged", func(e *evidence) {
		m := e.played()
		m.moves = append(m.moves, storedMove{m.moves[0].Entry, len(m.moves) + 1, 0})
	}},
	{"moves", "moves out of order", "was acknowledged as", func(e *evidence) {
		m := e.played()
		m.moves[0].Entry, m.moves[2].Entry = m.moves[2].Entry, m.moves[0].Entry
	}},
	{"moves", "a gap in the numbers", "where 2 belongs", func(e *evidence) { e.played().moves[1].number++ }},
	{"positions", "a position that was rolled back", "the log does not have", func(e *evidence) { e.sights[len(e.sights)-1].state = json.RawMessage(`{}`) }},
	{"positions", "a node that shows the past", "the log does not have", func(e *evidence) {
		e.sights = append(e.sights, e.sights[slices.IndexFunc(e.sights, func(s sight) bool { return s.status == "your_turn" })])
	}},
	{"streams", "a missed event", "where 0 belongs", func(e *evidence) { e.events = e.events[1:] }},
	{"streams", "an event that was rolled back", "not in the log", func(e *evidence) { e.events[0].State = json.RawMessage(`{}`) }},
	{"clocks", "a clock that ran out early", "before the deadline", func(e *evidence) { e.played().moves[1].Forced = match.Timeout }},
	{"clocks", "a clock that ran through an outage", "after an outage", func(e *evidence) {
		move := &e.played().moves[1]
		move.Forced, e.comebacks = match.Timeout, []time.Time{time.UnixMilli(move.at - 1)}
	}},
	{"records", "a damaged record", "does not verify", func(e *evidence) {
		id := e.played().id
		e.records[id] = bytes.Replace(e.records[id], []byte(`"seat":0`), []byte(`"seat":1`), 1)
	}},
	{"records", "a result that the moves do not give", "not the stored match", func(e *evidence) { slices.Reverse(e.played().result.Scores) }},
	{"standings", "a result booked twice", "is booked as", func(e *evidence) {
		who := standing{"gomoku", e.played().players[0], true}
		n := e.standings[who]
		n.games++
		e.standings[who] = n
	}},
	{"standings", "a result never booked", "is booked as", func(e *evidence) { delete(e.standings, standing{"gomoku", e.played().players[0], true}) }},
	{"ratings", "an unrated match summed", "is booked as", func(e *evidence) { e.played().rated = false }},
	{"seats", "two rooms at once", "at once", func(e *evidence) {
		twin := *e.played()
		twin.id = "room_twin"
		e.matches = append(e.matches, twin)
	}},
	{"seats", "a second room from one join", "no join for it", func(e *evidence) {
		twin := *e.played()
		twin.id, twin.created = "room_twin", time.Now().UnixMilli()
		e.matches, e.joins = append(e.matches, twin), slices.DeleteFunc(e.joins, func(j join) bool { return j.room == "" })
	}},
	{"chips", "a chip from nowhere", "sum to 1", func(e *evidence) { e.played().result.Scores[0]++ }},
	{"tournaments", "a game counted twice", "counts 7 of 6", func(e *evidence) { e.tournaments[0].played++ }},
	{"tournaments", "a game played twice", "is booked as 0", func(e *evidence) { e.played().kind = "tournament" }},
	{"ends", "a match that hangs", "still live", func(e *evidence) { e.played().ended = 0 }},
	{"ends", "a player who is never let go", "still held", func(e *evidence) { e.held = []string{"guest:ann"} }},
}

// played returns a rated Gomoku match between players, which the caller may change.
func (e *evidence) played() *storedMatch {
	m := &e.matches[slices.IndexFunc(e.matches, func(m storedMatch) bool {
		return m.header.Game == "gomoku" && m.kind == "open" && m.rated && len(m.moves) > 3
	})]
	m.moves, m.result = slices.Clone(m.moves), new(*m.result)
	m.result.Scores = slices.Clone(m.result.Scores)
	return m
}

// plantFaults spoils copies of a real run's evidence, which has passed.
func plantFaults(t *testing.T, clean evidence) {
	untried := maps.Clone(rules)
	for _, p := range planted {
		delete(untried, p.rule)
		t.Run("planted "+p.fault, func(t *testing.T) {
			e := clean
			e.joins, e.sights, e.events, e.matches = slices.Clone(e.joins), slices.Clone(e.sights), slices.Clone(e.events), slices.Clone(e.matches)
			e.tournaments, e.records, e.standings = slices.Clone(e.tournaments), maps.Clone(e.records), maps.Clone(e.standings)
			p.plant(&e)
			e.wantBreach(t, p.rule, p.want)
		})
	}
	for rule := range untried {
		t.Errorf("no fault is planted for %s", rule)
	}
}

func (e evidence) wantBreach(t *testing.T, rule, want string) {
	if all := e.breaches(rule); !strings.Contains(strings.Join(all, "\n"), want) {
		t.Errorf("%s found %q, want %q", rule, all, want)
	}
}

func TestTheCheckerCatchesAProxyThatAcknowledgesALostMove(t *testing.T) {
	t.Parallel()
	db, seed := sqliteFile(t), game.SeedOf(*faultSeed)
	honest := newBalancer(seed, &happenings{}, []*Server{Serve(t, program, db, crowdFlags...)})
	var lied atomic.Bool
	c := newCrowd(t, listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if bytes.Contains(body, []byte("submit_action")) && !lied.Swap(true) {
			body = bytes.Replace(body, []byte("submit_action"), []byte("get_game_state"), 1) // whose answer passes for a move's
		}
		r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		honest.ServeHTTP(w, r)
	})), db, honest.happened, time.Minute)
	c.start(seed, []circle{{2, false, prompt, 3, Args{"game_id": "gomoku"}}})
	c.until(lied.Load)
	c.finish()
	c.evidence().wantBreach(t, "moves", "was acknowledged as")
}

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/arena/rating"
	"github.com/fairtable/fairtable/internal/games"
)

// Evidence is all that the checker sees. It knows the games' rules and how
// ratings add up, and nothing of the lobby or the store.
type evidence struct {
	history
	database
}

type complain func(format string, args ...any)

var rules = map[string]func(evidence, complain){
	"moves":       everyAcknowledgedMoveIsStoredOnce,
	"positions":   everyPositionShownIsInTheLog,
	"streams":     everyStreamIsTheLog,
	"clocks":      noClockRanOutEarly,
	"records":     everyRecordVerifies,
	"standings":   everyResultIsBookedOnce,
	"ratings":     everyRatedResultIsSummedOnce,
	"seats":       aJoinLeadsToOneRoom,
	"chips":       chipsSumToZero,
	"tournaments": everyTournamentGameCountsOnce,
	"ends":        everyMatchEnded,
}

func (e evidence) breaches(rule string) (all []string) {
	rules[rule](e, func(format string, args ...any) { all = append(all, fmt.Sprintf(format, args...)) })
	return all
}

func (e evidence) check(t *testing.T) {
	for _, rule := range slices.Sorted(maps.Keys(rules)) {
		if all := e.breaches(rule); len(all) > 0 {
			t.Errorf("%s is broken %d times:\n%s", rule, len(all), strings.Join(all[:min(len(all), 5)], "\n"))
		}
	}
}

var registry, _ = games.With()

func (m storedMatch) game() game.Game {
	g, _ := registry.Find(m.header.Game) // an unknown one fails to replay
	return g
}

// replay calls visit at the start and after each move, with the count of each seat's moves.
func (m storedMatch) replay(fail complain, visit func(number int, now *match.Match, made []int)) {
	now, err := match.Replay(m.game(), m.header, nil)
	made := make([]int, len(m.players))
	for number := 0; err == nil; number++ {
		if visit(number, now, made); number == len(m.moves) {
			return
		}
		move := m.moves[number]
		if made[move.Seat]++; move.Forced == "" {
			_, err = now.Play(move.Seat, move.Move)
		} else {
			_, err = now.Force(move.Seat, move.Forced)
		}
	}
	fail("%s does not replay: %v", m.id, err)
}

func (d database) byPlace() map[place]storedMove {
	all := map[place]storedMove{}
	for _, m := range d.matches {
		made := map[game.Seat]int{}
		for _, move := range m.moves {
			made[move.Seat]++
			all[place{m.id, move.Seat, made[move.Seat]}] = move
		}
	}
	return all
}

// nameOf is the name in a key such as "guest:ann", or empty for a bot or a model.
func nameOf(key string) string {
	if kind, name, _ := strings.Cut(key, ":"); kind == "guest" || kind == "player" {
		return name
	}
	return ""
}

// Clients retry until they are answered, so this holds both ways: the log has no
// move of a player's own that was not acknowledged.
func everyAcknowledgedMoveIsStoredOnce(e evidence, fail complain) {
	stored, acknowledged := e.byPlace(), map[place]bool{}
	for _, a := range e.acks {
		if move := stored[a.place]; move.Move != a.move || move.Forced != "" || acknowledged[a.place] {
			fail("%v was acknowledged as %s (before: %v), and is stored as %+v", a.place, a.move, acknowledged[a.place], move)
		}
		acknowledged[a.place] = true
	}
	for _, m := range e.matches {
		made := map[game.Seat]int{}
		for i, move := range m.moves {
			made[move.Seat]++
			at, before := place{m.id, move.Seat, made[move.Seat]}, place{m.id, move.Seat, made[move.Seat] - 1}
			forfeit := move.Move == game.Resignation && stored[before].Forced != ""
			if move.number != i+1 {
				fail("%s has move %d where %d belongs", m.id, move.number, i+1)
			} else if nameOf(m.players[move.Seat]) != "" && move.Forced == "" && !forfeit && !acknowledged[at] {
				fail("%v is stored as %s, and was never acknowledged", at, move.Move)
			}
		}
	}
}

// A player's sights must come in the log's order too: no node may show the past.
func everyPositionShownIsInTheLog(e evidence, fail complain) {
	unseen := map[place][]sight{} // by room and seat
	for _, s := range e.sights {
		at := place{room: s.room, seat: s.seat}
		unseen[at] = append(unseen[at], s)
	}
	for _, m := range e.matches {
		m.replay(fail, func(_ int, now *match.Match, made []int) {
			for seat := range game.Seat(len(made)) {
				at := place{room: m.id, seat: seat}
				for len(unseen[at]) > 0 && unseen[at][0].number == made[seat]+1 && unseen[at][0].shows(now) {
					unseen[at] = unseen[at][1:]
				}
			}
		})
	}
	for _, left := range unseen {
		if len(left) > 0 {
			fail("%v was shown as %s, which the log does not have at that point: %.300s", left[0].place, left[0].status, left[0].state)
		}
	}
}

func (s sight) shows(now *match.Match) bool {
	if (s.status == "game_over") != now.Over() || (s.status == "your_turn") != slices.Contains(now.State().ToAct(), s.seat) {
		return false
	}
	if s.state == nil {
		return s.status == "others_turn"
	}
	view, err := now.View(s.seat)
	return err == nil && bytes.Equal(view, s.state)
}

func everyStreamIsTheLog(e evidence, fail complain) {
	next, unseen := map[int]int{}, map[string][]event{}
	for _, shown := range e.events {
		if shown.Number != next[shown.viewing] {
			fail("a viewer of %s got event %d where %d belongs", shown.room, shown.Number, next[shown.viewing])
		}
		next[shown.viewing], unseen[shown.room] = shown.Number+1, append(unseen[shown.room], shown)
	}
	for _, m := range e.matches {
		if len(unseen[m.id]) > 0 {
			m.replay(fail, func(number int, now *match.Match, _ []int) {
				unseen[m.id] = slices.DeleteFunc(unseen[m.id], func(shown event) bool { return shown.Number == number && shown.shows(now) })
			})
		}
	}
	for room, left := range unseen {
		if len(left) > 0 {
			fail("event %d of %s is not in the log: %.300s", left[0].Number, room, left[0].State)
		}
	}
}

// shows allows the referee's view, which a stream has if it was opened after the end.
func (shown event) shows(now *match.Match) bool {
	return (shown.End != nil) == now.Over() && slices.ContainsFunc([]game.Seat{game.Spectator, game.Referee}, func(eye game.Seat) bool {
		view, err := json.Marshal(now.State().View(eye))
		return err == nil && bytes.Equal(view, shown.State)
	})
}

func noClockRanOutEarly(e evidence, fail complain) {
	stored := e.byPlace()
	for _, s := range e.sights {
		move := stored[s.place]
		if early := s.deadline.UnixMilli() - move.at; s.status == "your_turn" && move.Forced == match.Timeout && early > 0 {
			fail("%v timed out %d ms before the deadline that its player was given", s.place, early)
		}
	}
	for _, m := range e.matches {
		for _, move := range m.moves {
			for _, back := range e.comebacks {
				if after := move.at - back.UnixMilli(); move.Forced == match.Timeout && 0 < after && after < m.clock {
					fail("move %d of %s timed out %d ms after an outage", move.number, m.id, after)
				}
			}
		}
	}
}

func everyRecordVerifies(e evidence, fail complain) {
	same := func(served match.Entry, stored storedMove) bool {
		served.Hash = ""
		return served == stored.Entry
	}
	for _, m := range e.matches {
		record, err := match.Decode(e.records[m.id])
		if err == nil {
			_, err = match.Verify(m.game(), record)
		}
		served, _ := json.Marshal([]any{record.Header, record.Result})
		stored, _ := json.Marshal([]any{m.header, m.result})
		if err != nil {
			fail("the record of %s does not verify: %v", m.id, err)
		} else if !bytes.Equal(served, stored) || !slices.EqualFunc(record.Moves, m.moves, same) {
			fail("the record of %s is not the stored match", m.id)
		}
	}
}

func (d database) ended() []storedMatch {
	return slices.DeleteFunc(slices.Clone(d.matches), func(m storedMatch) bool { return m.result == nil })
}

// compare complains of each key under which two maps differ.
func compare[K comparable, V any](booked, due map[K]V, same func(V, V) bool, fail complain) {
	either := maps.Clone(booked)
	maps.Copy(either, due)
	for key := range either {
		if !same(booked[key], due[key]) {
			fail("%v is booked as %+v, and the matches give %+v", key, booked[key], due[key])
		}
	}
}

func everyResultIsBookedOnce(e evidence, fail complain) {
	due := map[standing]tally{}
	for _, m := range e.ended() {
		for seat, player := range m.players {
			who := standing{m.header.Game, player, m.rated}
			n := due[who]
			n.games, n.score = n.games+1, n.score+m.result.Scores[seat]
			if len(m.result.Winners) == 0 {
				n.draws++
			} else if slices.Contains(m.result.Winners, game.Seat(seat)) {
				n.wins++
			}
			due[who] = n
		}
	}
	compare(e.standings, due, func(a, b tally) bool { return a == b }, fail)
}

func everyRatedResultIsSummedOnce(e evidence, fail complain) {
	type deal struct {
		game string
		seed game.Seed
	}
	samples := map[deal][]rating.Match{} // a tournament plays a deal twice
	for _, m := range e.ended() {
		if of := (deal{m.header.Game, m.header.Seed}); m.rated {
			samples[of] = append(samples[of], rating.Match{Players: m.players, Result: *m.result, Unit: rating.UnitOf(m.game(), m.header.Options)})
		}
	}
	due := map[sum]rating.Sums{}
	for of, sample := range samples {
		ledger := rating.Ledger{}
		ledger.Add(sample...)
		for key, s := range ledger {
			d := due[sum{of.game, key}]
			due[sum{of.game, key}] = rating.Sums{
				Samples: d.Samples + s.Samples, Weight: d.Weight + s.Weight, Total: d.Total + s.Total, WW: d.WW + s.WW, WT: d.WT + s.WT, TT: d.TT + s.TT,
			}
		}
	}
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) } // the order of adding differs
	compare(e.sums, due, func(a, b rating.Sums) bool {
		return a.Samples == b.Samples && near(a.Weight, b.Weight) && near(a.Total, b.Total) && near(a.WW, b.WW) && near(a.WT, b.WT) && near(a.TT, b.TT)
	}, fail)
}

// Each of a player's rooms needs a join of its own: one that was answered with it,
// or else an earlier one that was answered with none. And no two rooms overlap.
func aJoinLeadsToOneRoom(e evidence, fail complain) {
	answered, spare := map[[2]string]bool{}, map[string][]join{}
	for _, j := range e.joins {
		if answered[[2]string{j.player, j.room}] = true; j.room == "" {
			spare[j.player] = append(spare[j.player], j)
		}
	}
	last := map[string]storedMatch{}
	for _, m := range e.matches {
		for _, key := range m.players {
			name := nameOf(key)
			if name == "" {
				continue
			}
			if before, sat := last[name]; sat && before.freed(key) > m.created {
				fail("%s sat in %s and %s at once", name, before.id, m.id)
			}
			switch last[name] = m; {
			case answered[[2]string{name, m.id}]:
			case len(spare[name]) > 0 && spare[name][0].sent.UnixMilli() <= m.created:
				spare[name] = spare[name][1:]
			default:
				fail("%s sat in %s with no join for it", name, m.id)
			}
		}
	}
}

// freed is when a match let a player go.
func (m storedMatch) freed(key string) int64 {
	for _, move := range m.moves {
		if m.players[move.Seat] == key && move.Move == game.Resignation {
			return move.at
		}
	}
	if m.ended == 0 {
		return math.MaxInt64
	}
	return m.ended
}

func chipsSumToZero(e evidence, fail complain) {
	totals := map[string]int{}
	for _, m := range e.ended() {
		for _, score := range m.result.Scores {
			totals[m.id] += score
		}
	}
	for who, n := range e.standings {
		totals["the standings of "+who.game] += n.score
	}
	for of, total := range totals {
		if total != 0 {
			fail("the scores in %s sum to %d", of, total)
		}
	}
}

func everyTournamentGameCountsOnce(e evidence, fail complain) {
	counted, due := map[string]int{}, map[string]int{} // by match
	for _, t := range e.tournaments {
		if t.state != "finished" || t.played != tournamentGames || len(t.games) != tournamentGames {
			fail("%s is %s with %d games, and counts %d of %d", t.id, t.state, len(t.games), t.played, tournamentGames)
		}
		for _, id := range t.games {
			counted[id]++
		}
	}
	for _, m := range e.matches {
		if m.kind == "tournament" || m.kind == "abandoned" {
			due[m.id] = 1
		}
	}
	compare(counted, due, func(a, b int) bool { return a == b }, fail)
}

func everyMatchEnded(e evidence, fail complain) {
	for _, m := range e.matches {
		if m.ended == 0 || m.result == nil {
			fail("%s of %v is still live after %d moves", m.id, m.players, len(m.moves))
		}
	}
	for _, player := range e.held {
		fail("%s is still held in a match", player)
	}
}

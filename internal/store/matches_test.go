package store_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/store"
)

func newMatch(id string, ms int64, players ...string) store.Match {
	return store.Match{ID: id, Game: "g", Kind: "open", Header: "{}", Players: players, Rated: ms%2 == 0, Clock: time.Minute, CreatedAt: at(ms)}
}

func addMatch(t testing.TB, s *store.Store, id string, ms int64, players ...string) store.Match {
	t.Helper()
	m := newMatch(id, ms, players...)
	check(t, s.AddMatch(m))
	return m
}

func firstWins(sums ...store.Sum) *store.Ending {
	return &store.Ending{Result: "{}", Seats: []store.Tally{{Games: 1, Wins: 1, Score: 10}, {Games: 1, Score: -10}}, Sums: sums}
}

func ids(matches []store.Match, err error) string {
	return joined(must(matches, err), func(m store.Match) string { return m.ID })
}

func keys(standings []store.Standing, err error) string {
	return joined(must(standings, err), func(s store.Standing) string { return s.Key })
}

func matchRoundTrip(t *testing.T, s *store.Store) {
	ctx, m := t.Context(), addMatch(t, s, "m", 2, "guest:b", "guest:a")
	move := store.Move{Number: 1, Seat: 1, Move: "{}", Forced: "timeout", Thought: "'); drop table moves; -- 😀\\", At: at(5)}
	check(t, s.AddMove(m, move, nil), s.Ping(ctx))
	equal(t, must(s.Match(ctx, "m")), m)
	equal(t, must(s.Moves(ctx, "m", 0, 9)), []store.Move{move})
	is(t, errorOf(s.Match(ctx, "other")), store.ErrNotFound)
	is(t, s.AddMatch(m), store.ErrExists)
	is(t, s.AddMove(m, move, nil), store.ErrExists)

	void := firstWins()
	void.Void = "abandoned"
	check(t, s.AddMove(m, store.Move{Number: 2, At: at(6)}, void))
	m.Kind, m.Rated, m.Result, m.EndedAt = "abandoned", false, "{}", at(6)
	equal(t, must(s.Match(ctx, "m")), m)
	equal(t, keys(s.StandingsOf(ctx, "guest:a")), "")
}

// On SQLite the racers share batches, so this also shows that a loser takes nobody
// with it. On PostgreSQL they name the same rows in opposite orders.
func lastMovesRace(t *testing.T, s *store.Store) {
	const matches, racers = 12, 4
	var table []store.Match
	for i := range matches {
		table = append(table, addMatch(t, s, fmt.Sprint("m", i), 2, "ab"[i%2:][:1], "ba"[i%2:][:1]))
	}
	won := race(t, matches*racers, store.ErrExists, func(i int) error {
		m := table[i/racers]
		return s.AddMove(m, store.Move{Number: 1 + i%2, At: at(3)}, firstWins(store.Sum{Player: m.Players[0], Samples: 1}, store.Sum{Player: m.Players[1], Samples: 1}))
	})
	equal(t, won, matches)
	equal(t, must(s.StandingsOf(t.Context(), "a")), []store.Standing{{Key: "g", Tally: store.Tally{Games: matches, Wins: matches / 2}}})
	equal(t, must(s.Sums(t.Context(), "g")), []store.Sum{{Player: "a", Samples: matches}, {Player: "b", Samples: matches}})
	equal(t, len(must(s.Moves(t.Context(), "m0", 0, 9))), 1)
}

func matchLists(t *testing.T, s *store.Store) {
	ctx := t.Context()
	for i, players := range [][]string{{"a", "b"}, {"a", "c"}, {"c", "b"}, {"b", "a"}} {
		if m := addMatch(t, s, fmt.Sprint("m", i), int64(i), players...); i < 3 {
			check(t, s.AddMove(m, store.Move{Number: 1, At: at(int64(9 - i))}, firstWins()))
		}
	}
	equal(t, ids(s.Matches(ctx, store.MatchFilter{}, store.Page{Limit: 2, Offset: 1})), "m2 m1")
	equal(t, ids(s.Matches(ctx, store.MatchFilter{Live: true, Game: "g"}, all)), "m3")
	equal(t, ids(s.Matches(ctx, store.MatchFilter{Ended: true, Kind: "open"}, all)), "m2 m1 m0")
	equal(t, ids(s.Matches(ctx, store.MatchFilter{HideLive: "open"}, all)), "m2 m1 m0")
	equal(t, ids(s.Matches(ctx, store.MatchFilter{}, store.Page{Limit: -1, Offset: -1})), "")
	equal(t, ids(s.MatchesOf(ctx, "a", "", all)), "m0 m1")
	equal(t, ids(s.MatchesOf(ctx, "a", "other", all)), "")
	equal(t, keys(s.Leaderboard(ctx, "g", false, store.ByWinRate, all)), "a c b")
	equal(t, keys(s.Leaderboard(ctx, "g", false, store.ByScore, store.Page{Limit: 1, Offset: 2})), "b")
	equal(t, must(s.Leaderboard(ctx, "g", true, store.ByWins, all))[0].Games, 1)
	equal(t, keys(s.RatedStandings(ctx, "g")), "a b c")
}

func byteOrder(t *testing.T, s *store.Store) {
	const sorted = "B Z _x a a-b ab é 一 啊"
	ctx := t.Context()
	for name := range strings.FieldsSeq("啊 ab a-b é Z a 一 _x B") {
		ticket := queued(name, "q", 1)
		ticket.Terms = name
		m := addMatch(t, s, name, 2, name)
		check(t, s.AddPlayer(name, name, name, at(1)), s.PutTicket(store.Ticket{}, ticket), s.AddMove(m, store.Move{Number: 1, At: at(3)}, firstWins(store.Sum{Player: name})))
	}
	equal(t, joined(must(s.Players(ctx, all)), func(p store.Player) string { return p.Name }), sorted)
	equal(t, joined(must(s.Lines(ctx, "open", at(1))), func(l store.Line) string { return l.Terms }), sorted)
	equal(t, joined(must(s.Sums(ctx, "g")), func(s store.Sum) string { return s.Player }), sorted)
	equal(t, holders(s.Queue(ctx, "q", at(1), 99)), sorted)
	equal(t, keys(s.Leaderboard(ctx, "g", false, store.ByWins, all)), sorted)
	equal(t, ids(s.Matches(ctx, store.MatchFilter{}, all)), "啊 一 é ab a-b a _x Z B")
}

func wideNumbers(t *testing.T, s *store.Store) {
	ctx, m := t.Context(), addMatch(t, s, "m", 2, "a", "b", "c")
	sum := store.Sum{Samples: 1 << 40, Weight: 1.0 / 3, Total: -1e300, WW: 5e-324, WT: 1, TT: 1<<53 + 2}
	// The three rates are equal, so the scores decide.
	tallies := []store.Tally{{Games: 3, Wins: 2, Score: 1<<62 + 1}, {Games: 3e15, Wins: 2e15, Score: 1 << 62}, {Games: 12000, Wins: 8000, Score: math.MinInt64}}
	check(t, s.AddMove(m, store.Move{Number: 1 << 40, At: at(3)}, &store.Ending{Seats: tallies, Sums: []store.Sum{sum}}))
	equal(t, must(s.Sums(ctx, "g")), []store.Sum{sum})
	equal(t, must(s.Leaderboard(ctx, "g", true, store.ByWinRate, all)), []store.Standing{{Key: "a", Tally: tallies[0]}, {Key: "b", Tally: tallies[1]}, {Key: "c", Tally: tallies[2]}})
	equal(t, len(must(s.Moves(ctx, "m", 1<<39, math.MaxInt))), 1)
	equal(t, len(must(s.Moves(ctx, "m", math.MaxInt, 1)))+len(must(s.Moves(ctx, "m", math.MinInt, -1))), 0)
	equal(t, ids(s.Matches(ctx, store.MatchFilter{}, store.Page{Limit: math.MaxInt, Offset: math.MaxInt})), "")
}

func anyText(t *testing.T, s *store.Store) {
	ctx := t.Context()
	for given, kept := range map[string]string{"a\x00b": "a\uFFFDb", "c\xff\xfe": "c\uFFFD", "d\xed\xa0\x80": "d\uFFFD", `e\u0000%_`: `e\u0000%_`} {
		is(t, errorOf(s.Match(ctx, given)), store.ErrNotFound)
		is(t, errorOf(s.Duel(ctx, given)), store.ErrNotFound)
		is(t, errorOf(s.PlayerByName(ctx, given)), store.ErrNotFound)
		is(t, s.Groups().Delete(given), store.ErrNotFound)
		equal(t, ids(s.MatchesOf(ctx, given, given, all)), "")
		equal(t, len(must(s.DropInvitations(given, given))), 0)

		m := addMatch(t, s, given, 1, given)
		check(t, s.AddMove(m, store.Move{Number: 1, Thought: given}, nil))
		equal(t, must(s.Match(ctx, given)).Players, []string{kept})
		equal(t, must(s.Moves(ctx, given, 0, 1))[0].Thought, kept)
		if s.Shared() {
			equal(t, must(s.Progress(ctx, []string{given})), []store.Progress{{ID: kept, Moves: 1}})
		}
	}
	is(t, errorOf(s.Match(ctx, strings.Repeat("long", 1e4))), store.ErrNotFound)
}

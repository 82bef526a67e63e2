package store_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/store"
)

func addTournament(t *testing.T, s *store.Store, id string, ms int64) store.Tournament {
	n := store.Tournament{ID: id, Fingerprint: "f", Plan: "{}", Notes: "{}", State: "running", CreatedAt: at(ms), UpdatedAt: at(ms)}
	n.Runner = "run"
	check(t, s.AddTournament(n))
	return n
}

func halt(s *store.Store, was store.Tournament, state string, ms int64) error {
	now := was
	now.Runner, now.State, now.UpdatedAt = "", state, at(ms)
	return s.SetTournament(was, now)
}

// playGame books a deal of one match, which a wins.
func playGame(s *store.Store, n store.Tournament, number int, id string, ms int64) error {
	m := newMatch(id, ms, "a", "b")
	m.Kind, m.EndedAt = "tournament", at(ms)
	deal := store.Deal{Sums: []store.Sum{{Player: "a", Samples: 1}}, Matches: []store.Finished{{Match: m, Moves: []store.Move{{Number: 1}}, Ending: *firstWins(), Number: number}}}
	return s.AddTournamentGame(n, store.TournamentGame{Number: number, Outcome: "{}"}, deal, at(ms))
}

func tournaments(t *testing.T, s *store.Store) {
	ctx, first, n := t.Context(), addTournament(t, s, "first", 1), addTournament(t, s, "t", 2)
	is(t, s.AddTournament(n), store.ErrExists)
	equal(t, must(s.Tournament(ctx, "t")), n)
	equal(t, must(s.TournamentLike(ctx, "f")), n)
	equal(t, must(s.Tournaments(ctx, all)), []store.Tournament{n, first})

	// Two tournaments that play the same match count it once.
	race(t, 2, nil, func(i int) error { return playGame(s, []store.Tournament{first, n}[i], 1, "m", 4) })
	equal(t, must(s.Sums(ctx, "g")), []store.Sum{{Player: "a", Samples: 1}})
	equal(t, must(s.StandingsOf(ctx, "a"))[0].Games, 1)

	equal(t, race(t, 4, store.ErrNotRunner, func(int) error { return halt(s, n, "paused", 5) }), 1)
	is(t, playGame(s, n, 2, "late", 6), store.ErrNotRunner)
	is(t, errorOf(s.Match(ctx, "late")), store.ErrNotFound)
	equal(t, must(s.Tournament(ctx, "t")).Played, 1)
}

func tournamentRuns(t *testing.T, s *store.Store) {
	ctx, n := t.Context(), addTournament(t, s, "t", 1)
	turn := store.Turn{Game: 1, Number: 1 << 40, Player: "a", Usage: "{}", Moves: "[]"}
	equal(t, race(t, 4, store.ErrExists, func(int) error { return s.AddTournamentTurn("t", turn, store.Spent{Tokens: 1 << 33, Cost: 0.1}, at(2)) }), 1)
	equal(t, must(s.TournamentTurns(ctx, "t", 0, 1)), []store.Turn{turn})
	equal(t, race(t, 4, store.ErrExists, func(int) error { return playGame(s, n, 1, "m", 4) }), 1)
	is(t, s.AddTournamentTurn("t", turn, store.Spent{Tokens: 1}, at(5)), store.ErrExists)
	equal(t, len(must(s.TournamentTurns(ctx, "t", 0, 1))), 0)
	equal(t, must(s.TournamentGames(ctx, "t", 1, math.MaxInt)), []store.TournamentGame{{Number: 1, Outcome: "{}"}})

	handed := n
	handed.Host = "node"
	equal(t, race(t, 4, store.ErrNotRunner, func(int) error { return s.HandTournament(n, handed) }), 1)
	check(t, s.FailTournament(n, "first"), s.FailTournament(n, "second"))
	equal(t, must(s.TournamentPulse(ctx, "t")), store.Pulse{Runner: "run", Host: "node", Failure: "first", Spent: store.Spent{Tokens: 1 << 33, Cost: 0.1}})

	n.Served = true
	admitted := race(t, store.MaxServed+4, store.ErrCrowded, func(i int) error {
		n := n
		n.ID = fmt.Sprint("served", i)
		return s.AddTournament(n)
	})
	equal(t, []int{admitted, len(must(s.RunningTournaments(ctx)))}, []int{store.MaxServed, store.MaxServed + 1})
}

func sweepingJobs(t *testing.T, pg *server) {
	ctx, url := t.Context(), pg.emptied()
	s := must(store.Open(ctx, url, store.Options{Worker: true}))
	defer s.Close()
	check(t, playGame(s, addTournament(t, s, "t", 1), 1, "m", 2))
	equal(t, must(s.TournamentGamesAmong(ctx, "t", []int{1, 2})), []store.TournamentGame{{Number: 1, Outcome: "{}"}})
	equal(t, must(s.LiveNodes(ctx)), []string{s.Node()})

	// They are waiting, held, of a run that is over, of a dead node, and lost on the way here.
	execute(url, strings.ReplaceAll(`insert into river_job (id, queue, state, attempted_by, kind, args, max_attempts, attempted_at)
		select id, queue, state::river_job_state, array[node], 'k', '{}', 1, now() - interval '1 minute' from (values
		(1, 'run', 'available', ''), (2, 'run', 'running', 'SELF'), (3, 'over', 'available', ''), (4, 'run', 'running', 'dead'), (5, 'run', 'running', 'SELF')
		) jobs (id, queue, state, node)`, "SELF", s.Node()))
	equal(t, slices.Sorted(slices.Values(must(s.SweepJobs("k", []int64{2})))), []string{"over", "run", "run"})
	for id := range int64(5) {
		equal(t, must(s.HasJob(ctx, id+1)), id < 2)
	}
}

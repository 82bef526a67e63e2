package store_test

import (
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

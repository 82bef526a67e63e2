package store_test

import (
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/store"
)

const hour = int64(time.Hour / time.Millisecond)

func pruning(t *testing.T, s *store.Store) {
	const old = 60 // more than two batches
	ctx, cutoff := t.Context(), at(10*hour)
	for i := range old {
		m := addMatch(t, s, fmt.Sprint("old", i), int64(i/7), "a", "b")
		check(t, errorOf(s.Refuse(m.ID, 0, 1)), s.AddMove(m, store.Move{Number: 1, At: at(99)}, firstWins(store.Sum{Samples: 1})))
	}
	live, long := addMatch(t, s, "live", 1, "a", "b"), addMatch(t, s, "long", 2, "a", "b")
	check(t, s.AddMove(live, store.Move{Number: 1}, nil), s.AddMove(long, store.Move{Number: 1, At: cutoff}, firstWins()))
	for _, id := range []string{"old", "live", "used"} {
		check(t, s.AddDuel(store.Duel{ID: id, CreatedAt: at(1)}), s.AddMenu(store.Menu{ID: id, CreatedAt: at(1)}))
	}
	check(t, s.EndDuel(store.Duel{ID: "old", EndedAt: at(2)}), s.EndDuel(store.Duel{ID: "used", EndedAt: cutoff}))
	check(t, errorOf(s.Menu(ctx, "used")), s.PutMenu(store.Menu{ID: "live", CreatedAt: cutoff}))
	standings, sums := must(s.Leaderboard(ctx, "g", false, store.ByWins, all)), must(s.Sums(ctx, "g"))

	for range 2 { // a dry run changes nothing
		equal(t, must(s.Prunable(ctx, cutoff)), store.Pruned{Matches: old, Duels: 1, Menus: 1})
	}
	var deleted atomic.Int64
	race(t, 3, nil, func(int) error {
		n, err := s.Prune(ctx, cutoff)
		deleted.Add(int64(n.Matches + n.Duels + n.Menus))
		return err
	})
	equal(t, deleted.Load(), old+2)
	equal(t, ids(s.Matches(ctx, store.MatchFilter{}, all)), "long live")
	equal(t, ids(s.MatchesOf(ctx, "a", "", all)), "long")
	equal(t, []int{len(must(s.Moves(ctx, "old0", 0, 9))), len(must(s.Moves(ctx, "live", 0, 9)))}, []int{0, 1})
	equal(t, joined(must(s.Duels(ctx, all)), func(d store.Duel) string { return d.ID }), "used live")
	equal(t, joined(must(s.Menus(ctx, all)), func(m store.Menu) string { return m.ID }), "live used")
	equal(t, must(s.Leaderboard(ctx, "g", false, store.ByWins, all)), standings)
	equal(t, must(s.Sums(ctx, "g")), sums)
}

func pruningTournaments(t *testing.T, s *store.Store) {
	ctx := t.Context()
	for i, c := range []struct {
		id, state string
		until     int64
	}{{"paused", "paused", 109}, {"old", "finished", 209}, {"recent", "finished", 1000}, {"running", "", 0}} {
		start := int64(100 * (i + 1))
		n := addTournament(t, s, c.id, start)
		check(t, playGame(s, n, 1, c.id, start+1), s.AddInvitation(c.id, "a", "g"))
		if c.state != "" {
			check(t, halt(s, n, c.state, c.until))
		}
	}
	equal(t, must(s.Prunable(ctx, at(999))), store.Pruned{Matches: 1, Tournaments: 1})
	equal(t, must(s.Prune(ctx, at(999))), store.Pruned{Matches: 1, Tournaments: 1})
	equal(t, ids(s.Matches(ctx, store.MatchFilter{}, all)), "running recent paused")
	equal(t, joined(must(s.Tournaments(ctx, all)), func(n store.Tournament) string { return n.ID }), "running recent paused")
	equal(t, must(s.Invitation(ctx, "old", "a")), "")
}

func pruningAndReplaying(t *testing.T, s *store.Store) {
	ctx := t.Context()
	for round := range int64(3) {
		n := addTournament(t, s, "t", 10*round)
		check(t, playGame(s, n, 1, "m", 10*round+2), halt(s, n, "finished", 10*round+3))
		equal(t, must(s.Match(ctx, "m")).Result, "{}")
		equal(t, must(s.StandingsOf(ctx, "a"))[0].Games, 1)
		equal(t, must(s.Sums(ctx, "g"))[0].Samples, 1)
		equal(t, must(s.Prune(ctx, at(99))), store.Pruned{Matches: 1, Tournaments: 1})
	}
}

func TestWhatRefersToARowGoesWithIt(t *testing.T) {
	path := tempFile(t)
	check(t, must(store.Open(t.Context(), path, store.Options{})).Close())
	equal(t, ask(path, `select coalesce(group_concat(t.name), '') from sqlite_schema t, pragma_foreign_key_list(t.name) k where k.on_delete <> 'CASCADE'`), "")
}

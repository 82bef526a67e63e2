package bench

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/arena/rating"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

const (
	bookedMatches = 10_000
	regulars      = 100
)

func regular(i int) access.Identity {
	return access.Identity{Kind: access.Registered, Name: fmt.Sprint("p", i)}
}

// archive books ten thousand rated matches as a server does, and then has SQL
// repeat them further and further back in time, with their tallies and sums.
func archive(b *testing.B, copies int) *store.Store {
	path := filepath.Join(b.TempDir(), "archive.db")
	s := storetest.OpenAt(b, path)
	var bookers sync.WaitGroup
	for first := range regulars {
		bookers.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(first)))
			for i := first; i < bookedMatches; i += regulars {
				players := []access.Identity{regular(first), regular((first + 1 + random.IntN(regulars-1)) % regulars)}
				if err := book(s, i, players, random.IntN(2)); err != nil {
					b.Error(err)
				}
			}
		})
	}
	bookers.Wait()
	db, err := sql.Open("sqlite", path)
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	const each = `with recursive copy(n) as (select 1 where $1 > 1 union all select n + 1 from copy where n + 1 < $1) `
	for _, statement := range []string{
		`pragma cache_size = -500000;` + each + `insert into matches (id, game, header, kind, rated, clock_ms, created_at, ended_at, result)
			select id || '-' || n, game, header, kind, rated, clock_ms, created_at - n * 10000000, ended_at - n * 10000000, result from matches, copy`,
		each + `insert into seats (match_id, seat, player, game, ended_at) select match_id || '-' || n, seat, player, game, ended_at - n * 10000000 from seats, copy`,
		`update standings set games = games * $1, wins = wins * $1, draws = draws * $1, score = score * $1`,
		`update sums set samples = samples * $1, weight = weight * $1, total = total * $1, ww = ww * $1, wt = wt * $1, tt = tt * $1`,
	} {
		if _, err := db.Exec(statement, copies); err != nil {
			b.Fatal(err)
		}
	}
	var stored int
	if err := db.QueryRow(`select count(*) from matches`).Scan(&stored); err != nil || stored != copies*bookedMatches {
		b.Fatalf("%d matches are stored: %v", stored, err)
	}
	return s
}

func book(s *store.Store, i int, players []access.Identity, winner int) error {
	at := time.Date(2026, 1, 1, 0, 0, i, 0, time.UTC)
	row := lobby.RowOf(match.Header{Game: "gomoku", Players: []string{players[0].Name, players[1].Name}}, players, lobby.OpenQueue, at)
	row.ID, row.Rated = fmt.Sprintf("room_%08x", uint32(i)*2654435761), true
	result := game.Result{Scores: []int{-10, -10}, Winners: []game.Seat{game.Seat(winner)}}
	result.Scores[winner] = 10
	ending := lobby.EndingOf(result)
	ending.Sums = lobby.SumsOf(rating.Match{Players: row.Players, Result: result})
	if err := s.AddMatch(row); err != nil {
		return err
	}
	return s.AddMove(row, store.Move{Number: 1, Move: string(game.Resignation), At: at}, ending)
}

// BenchmarkHistory sets reads of a million stored matches beside the same reads of ten thousand.
func BenchmarkHistory(b *testing.B) {
	registry, _ := games.With()
	stores, ctx, page := []*store.Store{archive(b, 1), archive(b, 100)}, b.Context(), store.Page{Limit: 50}
	matches := func(by store.MatchFilter) func(*lobby.Arena) (any, error) {
		return func(a *lobby.Arena) (any, error) { return a.Matches(ctx, lobby.Viewer{}, by, page) }
	}
	for _, read := range []struct {
		name string
		do   func(*lobby.Arena) (any, error)
	}{
		{"ratings", func(a *lobby.Arena) (any, error) { return a.Leaderboard(ctx, "gomoku", true, lobby.ByRating, page) }},
		{"wins", func(a *lobby.Arena) (any, error) { return a.Leaderboard(ctx, "gomoku", false, store.ByWins, page) }},
		{"statistics", func(a *lobby.Arena) (any, error) { return a.Stats(ctx, regular(7), "") }},
		{"history", func(a *lobby.Arena) (any, error) { return a.History(ctx, regular(7), "", page) }},
		{"history-of-a-game", func(a *lobby.Arena) (any, error) { return a.History(ctx, regular(7), "gomoku", page) }},
		{"history-of-a-game-not-played", func(a *lobby.Arena) (any, error) { return a.History(ctx, regular(7), "doudizhu", page) }},
		{"latest", matches(store.MatchFilter{})},
		{"ended-of-a-game", matches(store.MatchFilter{Game: "gomoku", Ended: true})},
		{"live", matches(store.MatchFilter{Live: true})},
		{"live-of-a-game", matches(store.MatchFilter{Game: "gomoku", Live: true})},
	} {
		b.Run(read.name, func(b *testing.B) {
			least := []time.Duration{time.Hour, time.Hour}
			for b.Loop() {
				for i, s := range stores {
					uncached, start := &lobby.Arena{Config: lobby.Config{Store: s, Find: registry.Find}}, time.Now()
					if _, err := read.do(uncached); err != nil {
						b.Fatal(err)
					}
					least[i] = min(least[i], time.Since(start))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(least[1].Seconds()*1e3, "million-ms")
			b.ReportMetric(float64(least[1])/float64(least[0]), "×")
		})
	}
}

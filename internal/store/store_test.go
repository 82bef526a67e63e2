package store_test

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

var all = store.Page{Limit: store.MaxPage}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func addMatch(t testing.TB, s *store.Store, id string, at int64, players ...string) store.Match {
	t.Helper()
	m := store.Match{ID: id, Game: "g", Kind: "open", Header: "{}", Players: players, Rated: at%2 == 0, Clock: time.Minute, CreatedAt: time.UnixMilli(at).UTC()}
	if err := s.AddMatch(m); err != nil {
		t.Fatal(err)
	}
	return m
}

func firstWins() *store.Ending {
	return &store.Ending{Result: "{}", Seats: []store.Tally{{Games: 1, Wins: 1, Score: 10}, {Games: 1, Score: -10}}}
}

func TestAMatchComesBackAsItWentIn(t *testing.T) {
	s := storetest.Open(t)
	m := addMatch(t, s, "m", 2, "guest:b", "guest:a")
	move := store.Move{Number: 1, Seat: 1, Move: "{}", Forced: "timeout", Thought: "'); drop table moves; --", At: time.UnixMilli(5).UTC()}
	if err := s.AddMove(m, move, nil); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(m, must(s.Match(t.Context(), "m"))) + cmp.Diff([]store.Move{move}, must(s.Moves(t.Context(), "m", 0, 9))); diff != "" {
		t.Error(diff)
	}
	if _, err := s.Match(t.Context(), "other"); !errors.Is(err, store.ErrNotFound) || !errors.Is(s.AddMatch(m), store.ErrExists) {
		t.Errorf("got %v", err)
	}
}

// The racers share batches, so this also shows that a loser takes nobody with it.
func TestOfManyLastMovesOneIsBooked(t *testing.T) {
	s := storetest.Open(t)
	var won atomic.Int32
	var racers sync.WaitGroup
	for i := range 20 {
		m := addMatch(t, s, fmt.Sprint("m", i), 1, "guest:a", "guest:b")
		for racer := range 8 {
			racers.Go(func() {
				if err := s.AddMove(m, store.Move{Number: 1 + racer%2, At: time.Now()}, firstWins()); err == nil {
					won.Add(1)
				} else if !errors.Is(err, store.ErrExists) {
					t.Error(err)
				}
			})
		}
	}
	racers.Wait()
	want := []store.Standing{{Key: "g", Tally: store.Tally{Games: 20, Wins: 20, Score: 200}}}
	if diff := cmp.Diff(want, must(s.StandingsOf(t.Context(), "guest:a"))); diff != "" || won.Load() != 20 || len(must(s.Moves(t.Context(), "m0", 0, 9))) != 1 {
		t.Errorf("%d were acknowledged: %s", won.Load(), diff)
	}
}

func TestLists(t *testing.T) {
	s, ctx := storetest.Open(t), t.Context()
	for i, players := range [][]string{{"a", "b"}, {"a", "c"}, {"c", "b"}, {"b", "a"}} {
		m := addMatch(t, s, fmt.Sprint("m", i), int64(i), players...)
		if i < 3 && s.AddMove(m, store.Move{Number: 1, At: time.UnixMilli(int64(9 - i))}, firstWins()) != nil {
			t.Fatal("not booked")
		}
	}
	ids := func(matches []store.Match, err error) (list string) {
		for _, m := range must(matches, err) {
			list += m.ID
		}
		return list
	}
	keys := func(standings []store.Standing, err error) (list string) {
		for _, line := range must(standings, err) {
			list += line.Key
		}
		return list
	}
	for i, c := range [][2]string{
		{ids(s.Matches(ctx, store.MatchFilter{}, store.Page{Limit: 2, Offset: 1})), "m2m1"},
		{ids(s.Matches(ctx, store.MatchFilter{Live: true, Game: "g"}, all)), "m3"},
		{ids(s.Matches(ctx, store.MatchFilter{HideLive: "open"}, all)), "m2m1m0"},
		{ids(s.Matches(ctx, store.MatchFilter{}, store.Page{Limit: -1, Offset: -1})), ""},
		{ids(s.MatchesOf(ctx, "a", "", all)), "m0m1"},
		{ids(s.MatchesOf(ctx, "a", "other", all)), ""},
		{keys(s.Leaderboard(ctx, "g", false, store.ByWinRate, all)), "acb"},
		{keys(s.Leaderboard(ctx, "g", false, store.ByScore, store.Page{Limit: 1, Offset: 2})), "b"},
		{fmt.Sprint(must(s.Leaderboard(ctx, "g", true, store.ByWins, all))[0].Games), "1"},
	} {
		if c[0] != c[1] {
			t.Errorf("list %d is %q, want %q", i, c[0], c[1])
		}
	}
}

func TestOneHostAtATime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "a?b#c%20.db")
	host := must(store.Open(t.Context(), path, store.Options{Host: true}))
	addMatch(t, host, "m", 1, "a")
	if _, err := store.Open(t.Context(), path, store.Options{Host: true}); !errors.Is(err, store.ErrInUse) {
		t.Errorf("a second host gets %v", err)
	}
	visitor := must(store.Open(t.Context(), path, store.Options{}))
	_, err := visitor.Match(t.Context(), "m")
	if err := errors.Join(err, visitor.Close(), host.Close(), must(store.Open(t.Context(), path, store.Options{Host: true})).Close()); err != nil {
		t.Error(err)
	}
	if must(os.Stat(path)).Size() == 0 || host.AddMatch(store.Match{}) == nil {
		t.Error("the data went to another file, or a closed store takes writes")
	}
}

func TestWhatCannotBeOpenedIsLeftAlone(t *testing.T) {
	newer, text := filepath.Join(t.TempDir(), "newer.db"), filepath.Join(t.TempDir(), "notes.txt")
	db := must(sql.Open("sqlite", newer))
	if err := must(store.Open(t.Context(), newer, store.Options{})).Close(); err != nil {
		t.Fatal(err)
	}
	must(db.Exec(`insert into goose_db_version (version_id, is_applied) values (999, 1)`))
	if err := errors.Join(db.Close(), os.WriteFile(text, []byte(strings.Repeat("notes ", 200)), 0o600)); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{newer: "a newer Fairtable", text: "is damaged, or is not a database", "mysql://u:secret@127.0.0.1/d": "or a postgres:// URL"} {
		before, _ := os.ReadFile(path)
		_, err := store.Open(t.Context(), path, store.Options{Host: true})
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") || string(after) != string(before) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func BenchmarkAddMove(b *testing.B) {
	for _, writers := range []int{1, 100} {
		b.Run(fmt.Sprint(writers, " a core"), func(b *testing.B) {
			s := storetest.Open(b)
			m := addMatch(b, s, "m", 1, "a")
			var number atomic.Int32
			b.SetParallelism(writers)
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					if err := s.AddMove(m, store.Move{Number: int(number.Add(1)), Move: "{}"}, nil); err != nil {
						b.Error(err)
					}
				}
			})
		})
	}
}

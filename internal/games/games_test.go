package games_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/games"
)

func builtin(t *testing.T) games.Registry {
	t.Helper()
	all, err := games.With()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestFind(t *testing.T) {
	for typed, want := range map[string]string{"gomoku": "gomoku", "五子棋": "gomoku", "Texas-Holdem": "texas_holdem", "chess": "", "": ""} {
		if g, err := builtin(t).Find(typed); g.ID != want || (err == nil) != (want != "") {
			t.Errorf("Find(%q) = %q, %v", typed, g.ID, err)
		}
	}
}

func TestWithRefusesClashesAndBlanks(t *testing.T) {
	for _, g := range []game.Game{builtin(t)[0], {ID: "blank"}} {
		if _, err := games.With(g); err == nil {
			t.Errorf("%s is accepted", g.ID)
		}
	}
}

func TestWithChecksEarlierRules(t *testing.T) {
	version := func(id string, n int, earlier ...game.Game) game.Game {
		g := builtin(t)[0]
		g.ID, g.Version, g.Earlier = id, n, earlier
		return g
	}
	if _, err := games.With(version("own", 3, version("own", 1), version("own", 2))); err != nil {
		t.Error(err)
	}
	for fault, earlier := range map[string][]game.Game{
		"another id": {version("other", 1)}, "no lower": {version("own", 3)},
		"twice": {version("own", 1), version("own", 1)}, "no rules": {{ID: "own", Version: 1}},
	} {
		if _, err := games.With(version("own", 3, earlier...)); err == nil {
			t.Errorf("%s: it is accepted", fault)
		}
	}
}

// Every registered game goes all the way round: played, written, read and replayed.
func TestEveryGameIsRecorded(t *testing.T) {
	for _, g := range builtin(t) {
		t.Run(g.ID, func(t *testing.T) {
			names := []string{"ann", "bob", "cy", "di", "ed", "flo"}[:g.Seats.Default]
			m, err := match.New(g, names, nil, game.SeedOf("1"))
			if err != nil || g.Bots["strong"] == nil {
				t.Fatalf("no match, or no strong bot: %v", err)
			}
			players := slices.Repeat([]match.Player{match.Bot(g.Bots["random"])}, len(names))
			players[0] = match.Bot(g.Bots["strong"])
			if err := (match.Table{Players: players}).Run(t.Context(), m); err != nil {
				t.Fatal(err)
			}
			data := m.Record().Encode()
			if again := verify(t, data); !bytes.Equal(again.Record().Encode(), data) {
				t.Errorf("the replay differs:\n%s", again.Record().Encode())
			}
		})
	}
}

// The records in testdata were written by earlier builds, and stay. If one fails, a game's
// rules have changed: raise its Version, and keep the old rules in its Earlier.
func TestStoredRecordsStillVerify(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*.json"))
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range builtin(t).IDs() {
		if !slices.Contains(paths, filepath.Join("testdata", id+".json")) {
			t.Errorf("no record of %s: write one with play --out", id)
		}
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			verify(t, data)
		})
	}
}

func verify(t *testing.T, data []byte) *match.Match {
	t.Helper()
	record, err := match.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	g, err := builtin(t).Find(record.Game)
	if err != nil {
		t.Fatal(err)
	}
	m, err := match.Verify(g, record)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

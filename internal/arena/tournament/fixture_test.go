package tournament_test

import (
	"context"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/tournament"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/llm/llmtest"
	"github.com/fairtable/fairtable/internal/players"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/store"
)

var (
	operator   = access.Caller{Role: access.Operator}
	everything = store.Page{Limit: store.MaxPage}
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A fixture is a director on an empty database, whose models follow a script.
type fixture struct {
	*tournament.Director
	t        testing.TB
	endpoint *llmtest.Server
}

func newFixture(t testing.TB, script llmtest.Script) *fixture {
	return fixtureOn(t, filepath.Join(t.TempDir(), "test.db"), llmtest.Start(t, script))
}

func fixtureOn(t testing.TB, address string, endpoint *llmtest.Server) *fixture {
	db := must(store.Open(t.Context(), address, store.Options{Worker: true}))
	t.Cleanup(func() { db.Close() })
	f := &fixture{t: t, endpoint: endpoint}
	roster := players.Roster{Getenv: f.endpoint.Getenv}
	roster.Defaults.Price, roster.Defaults.Retries = &llm.Price{Input: 100, Output: 1000}, new(1) // 0.02 a call
	f.Director = tournament.New(tournament.Config{Store: db, Find: must(games.With()).Find, Hire: server.Hire(roster, access.NewGate(db, "", false))})
	return f
}

// try runs a request, or goes on with it, and interrupts it once so many games are played.
func (f *fixture) try(r tournament.Request, interruptAt int) (*tournament.Report, error) {
	info := must(f.Enter(f.t.Context(), r, func(tournament.Info) bool { return true }))
	ctx, interrupt := context.WithCancel(f.t.Context())
	defer interrupt()
	err := f.Run(ctx, info.ID, r.Limits, func(played, _ int) {
		if played == interruptAt {
			interrupt()
		}
	})
	report := must(f.Report(f.t.Context(), operator, info.ID))
	report.CreatedAt, report.UpdatedAt = time.Time{}, time.Time{}
	return report, err
}

func (f *fixture) play(r tournament.Request) *tournament.Report { return must(f.try(r, -1)) }

func (f *fixture) matches() []store.Match {
	return must(f.Store.Matches(f.t.Context(), store.MatchFilter{}, everything))
}

func request(game string, games int, players ...string) tournament.Request {
	r := tournament.Request{Game: game, Players: players, Games: games, Seed: "7", Limits: tournament.Limits{Parallel: 1}}
	if game == "texas_holdem" {
		r.Options = map[string]string{"HANDS": "3"}
	}
	return r
}

func line(r *tournament.Report, player string) tournament.Standing {
	for _, s := range r.Standings {
		if s.Player == player {
			return s
		}
	}
	panic("no " + player)
}

// babble never holds a move, so a Gomoku game takes three calls and is forfeited.
var babble = llmtest.InOrder(llmtest.Say("hmm"))

// caller plays hold'em to every showdown, with one call for each move.
func caller(r llmtest.Request) llmtest.Answer { return llmtest.Say(passive(r.Last())) }

func passive(offered string) string {
	if strings.Contains(offered, `"check"`) {
		return `{"action":"check"}`
	}
	return `{"action":"call"}`
}

// results is all of a report but its id and its times.
func results(r *tournament.Report) string {
	_, text, _ := strings.Cut(everythingIn(r), `"title"`)
	return regexp.MustCompile(`"ms": \d+`).ReplaceAllString(text, "")
}

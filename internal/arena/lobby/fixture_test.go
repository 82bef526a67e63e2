package lobby_test

import (
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/fairtable/fairtable/examples/lightcycles/cycles"
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/store"
)

var (
	ann, bo, cy = player("ann"), player("bo"), player("cy")
	gomoku      = lobby.Request{Game: "gomoku"}
	holdem      = lobby.Request{Game: "texas_holdem", Seats: 2}
	everything  = store.Page{Limit: store.MaxPage}
)

func player(name string) access.Identity { return access.Identity{Kind: access.Registered, Name: name} }

func against(bot string, req lobby.Request) lobby.Request {
	req.Opponent = access.Identity{Kind: access.Bot, Name: bot}
	return req
}

// A fixture is a real arena on a real database, in a bubble whose time passes
// only when everything in it is waiting.
type fixture struct {
	*testing.T
	*lobby.Arena
	path  string
	games games.Registry
	stop  func() // of a node
}

func inArena(t *testing.T, test func(*fixture)) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "test.db")
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{T: t, path: path, games: must(games.With(cycles.Game))}
		f.open()
		defer f.close()
		test(f)
	})
}

func (f *fixture) open() {
	s := must(store.Open(f.Context(), f.path, store.Options{Host: true}))
	f.Arena = must(lobby.Open(f.Context(), lobby.Config{Store: s, Find: f.games.Find, Unrated: []string{"ordering"}}))
}

func (f *fixture) close() {
	f.Close()
	if err := f.Store.Close(); err != nil {
		f.Error(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func code[T any](_ T, err error) string {
	if err == nil {
		return ""
	}
	return fault.Of(err).Code
}

func (f *fixture) equal(what string, got, want any) {
	f.Helper()
	if got != want {
		f.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func (f *fixture) join(who access.Identity, req lobby.Request) *lobby.Answer {
	return must(f.Join(f.Context(), who, req, 0))
}

func (f *fixture) state(who access.Identity, room string) *lobby.Answer {
	return must(f.State(f.Context(), who, room, 0))
}

func (f *fixture) send(who access.Identity, move string) (*lobby.Answer, error) {
	return f.Submit(f.Context(), who, lobby.Submission{Move: move})
}

// pair seats ann and bo, and returns first whoever is to move.
func (f *fixture) pair(req lobby.Request) (room string, first, second access.Identity) {
	f.join(ann, req)
	answer := f.join(bo, req)
	if answer.Status == lobby.YourTurn {
		return answer.Match.ID, bo, ann
	}
	return answer.Match.ID, ann, bo
}

// background runs fn, and returns once it has finished or is waiting.
func background[T any](fn func() T) (result func() T) {
	var value T
	done := make(chan struct{})
	go func() {
		defer close(done)
		value = fn()
	}()
	synctest.Wait()
	return func() T {
		<-done
		return value
	}
}

// playOut plays a seat's live match to its end, with any legal moves.
func (f *fixture) playOut(who access.Identity, answer *lobby.Answer) *lobby.Answer {
	for random := game.SeedOf("moves").Rand(); answer.Status != lobby.GameOver; {
		if answer.Status == lobby.YourTurn {
			answer = must(f.send(who, string(game.RandomBot(game.Turn{Legal: *answer.Legal}, random))))
		} else {
			answer = must(f.State(f.Context(), who, answer.Match.ID, lobby.MaxWait))
		}
	}
	return answer
}

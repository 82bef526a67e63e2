package match

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fairtable/fairtable/examples/lightcycles/cycles"
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/gomoku"
)

func begin(t testing.TB, g game.Game, seed string) *Match {
	t.Helper()
	m, err := New(g, []string{"ann", "小波"}, nil, game.SeedOf(seed))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

var randomBots = []Player{Bot(game.RandomBot), Bot(game.RandomBot)}

func run(t testing.TB, table Table, m *Match) Record {
	t.Helper()
	if err := table.Run(t.Context(), m); err != nil {
		t.Fatal(err)
	}
	return m.Record()
}

type playerFunc func(context.Context, Turn) (game.Move, error)

func (f playerFunc) Move(ctx context.Context, t Turn) (game.Move, error) { return f(ctx, t) }

var silent = playerFunc(func(ctx context.Context, _ Turn) (game.Move, error) {
	<-ctx.Done()
	return "", ctx.Err()
})

func TestSameSeedSameBytes(t *testing.T) {
	play := func(seed string) []byte {
		return run(t, Table{Players: randomBots}, begin(t, gomoku.Game, seed)).Encode()
	}
	if !bytes.Equal(play("1"), play("1")) || bytes.Equal(play("1")[300:], play("2")[300:]) {
		t.Error("a record must depend on its seed, and on nothing else")
	}
}

func TestStoppedMatchResumesToTheSameEnd(t *testing.T) {
	want := run(t, Table{Players: randomBots}, begin(t, gomoku.Game, "1"))
	m, stop := begin(t, gomoku.Game, "1"), errors.New("stop")
	err := Table{Players: randomBots, Moved: func(e Entry) error {
		if e.Move == want.Moves[20].Move {
			return stop
		}
		return nil
	}}.Run(t.Context(), m)
	if !errors.Is(err, stop) || m.Record().Result != nil {
		t.Fatalf("Run = %v", err)
	}
	resumed, err := check(gomoku.Game, m.Record().Encode())
	if err != nil {
		t.Fatal(err)
	}
	if got := run(t, Table{Players: randomBots}, resumed); got.Hash != want.Hash {
		t.Error("the resumed match went another way")
	}
}

func TestTicksRunOnTheGamesClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, began := begin(t, cycles.Game, "1"), time.Now()
		record := run(t, Table{Players: []Player{silent, Bot(cycles.Game.Bots["strong"])}}, m)
		ticks := len(record.Moves) / 2
		if took := time.Since(began); took != time.Duration(ticks)*1500*time.Millisecond {
			t.Errorf("%d ticks took %v", ticks, took)
		}
		if first := record.Moves[0]; first.Forced != Timeout || first.Move != `{"action":"right"}` || record.Moves[1].Forced != "" {
			t.Errorf("the log begins %v", record.Moves[:2])
		}
		if got := m.History()[0]; got.EN != "ann ran out of time" {
			t.Errorf("the history begins %v", got)
		}
		if _, err := check(cycles.Game, record.Encode()); err != nil {
			t.Error(err)
		}
	})
}

func TestATimeoutDoesNotGiveASealedMoveAway(t *testing.T) {
	m := begin(t, cycles.Game, "1")
	if _, err := m.Force(0, Timeout); err != nil || len(m.Turn(1).History) > 0 {
		t.Errorf("seat 1 is told %v (%v)", m.Turn(1).History, err)
	}
	if _, err := m.Play(1, `{"action":"up"}`); err != nil || len(m.History()) != 1 {
		t.Errorf("after the tick, the history is %v (%v)", m.History(), err)
	}
}

func TestAnInterruptIsNoTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		m := begin(t, gomoku.Game, "1")
		err := Table{Players: []Player{silent, silent}, Clock: time.Minute}.Run(ctx, m)
		if !errors.Is(err, context.DeadlineExceeded) || len(m.log) > 0 {
			t.Errorf("Run = %v, with the log %v", err, m.log)
		}
	})
}

func TestIllegalMovesAreRetriedThenForced(t *testing.T) {
	var told []string
	stubborn := playerFunc(func(_ context.Context, turn Turn) (game.Move, error) {
		if turn.Refused != nil {
			told = append(told, turn.Refused.Error())
		}
		return `{"action":"place","amount":0,"thought_process":"corners"}`, nil
	})
	record := run(t, Table{Players: []Player{stubborn, stubborn}, Tries: 3}, begin(t, gomoku.Game, "1"))
	if len(told) != 2 || !strings.Contains(told[0], "already has a stone; legal:") {
		t.Errorf("the player was told %q", told)
	}
	if record.Moves[1].Forced != Illegal || !slices.Equal(record.Result.Scores, []int{10, -10}) || bytes.Contains(record.Encode(), []byte("corners")) {
		t.Errorf("the record is %s", record.Encode())
	}
}

func TestABrokenBotStopsTheRun(t *testing.T) {
	broken := Bot(func(game.Turn, *game.Rand) game.Move { return `{}` })
	err := Table{Players: []Player{randomBots[0], broken}}.Run(t.Context(), begin(t, gomoku.Game, "1"))
	if err == nil || !strings.HasPrefix(err.Error(), "move 2, seat 1 (小波): the bot made an illegal move") {
		t.Errorf("Run = %v", err)
	}
}

func TestViewHasTheHistory(t *testing.T) {
	data, err := begin(t, gomoku.Game, "1").View(game.Spectator)
	var view struct {
		Board   [][]string
		History []string
	}
	if err := errors.Join(err, json.Unmarshal(data, &view)); err != nil || len(view.Board) != 15 || !slices.Equal(view.History, []string{"Game started. Black goes first."}) {
		t.Errorf("View = %s, %v", data, err)
	}
}

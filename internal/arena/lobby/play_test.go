package lobby_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fairtable/fairtable/examples/lightcycles/cycles"
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/store"
)

func TestEveryGameAgainstBots(t *testing.T) {
	inArena(t, func(f *fixture) {
		for _, g := range f.games {
			first := f.join(ann, against("random", lobby.Request{Game: g.ID}))
			if g.ID == "ordering" {
				first = must(f.send(ann, "impossible"))
			}
			end := f.playOut(ann, first).Match
			f.equal("the commitment", first.Match.Commitment, fmt.Sprintf("%x", sha256.Sum256([]byte(end.Seed))))
			record := must(match.Decode(must(f.Record(f.Context(), end.ID)).Encode()))
			must(match.Verify(g, record))
			f.equal("the booked score", must(f.Stats(f.Context(), ann, g.ID)).Total.Score, record.Result.Scores[first.Seat])
			f.equal("asked again", f.state(ann, end.ID).Match.Winner(), end.Winner())
		}
		f.equal("live matches", f.Counts().LiveMatches, 0)
	})
}

func TestRefusals(t *testing.T) {
	inArena(t, func(f *fixture) {
		room, first, second := f.pair(gomoku)
		f.equal("out of turn", code(f.send(second, "h8")), "not-your-turn")
		f.equal("a stranger", code(f.State(f.Context(), cy, room, 0)), "not-in-room")
		f.equal("no room", code(f.State(f.Context(), ann, "room_0", 0)), "no-such-room")
		f.equal("a live record", code(f.Record(f.Context(), room)), "match-live")
		f.equal("a long thought", code(f.Submit(f.Context(), first, lobby.Submission{Move: "h8", Thought: strings.Repeat("想", lobby.MaxThought+1)})), "thought-too-long")
		f.equal("a large move", code(f.send(first, strings.Repeat(" ", lobby.MaxMove+1))), "move-too-large")
		answer, err := f.send(first, `{"action":"place","amount":225}`)
		f.equal("off the board", code(answer, err), "illegal-move")
		f.equal("and still to move", answer.Status, lobby.YourTurn)
		f.equal("resigning out of turn", must(f.send(second, "Resign")).Match.Winner(), first.Name)
		f.equal("after the end", code(f.Submit(f.Context(), first, lobby.Submission{RoomID: room, Move: "h8"})), "match-over")
	})
}

func TestARetryIsNeverPlayedTwice(t *testing.T) {
	inArena(t, func(f *fixture) {
		room, first, second := f.pair(lobby.Request{Game: "texas_holdem", Seats: 2, Options: map[string]string{"hands": "5"}})
		numbered := func(move string, number int) (*lobby.Answer, error) {
			return f.Submit(f.Context(), first, lobby.Submission{RoomID: room, Move: move, Number: number})
		}
		var senders sync.WaitGroup
		for range 8 {
			senders.Go(func() { must(numbered(`{"action":"raise","amount":60}`, 1)) })
		}
		senders.Wait()
		must(f.send(second, "raise 200"))
		f.equal("in another spelling, when it would be legal to act", must(numbered("raise 60", 1)).Duplicate, true)
		f.equal("another move", code(numbered("call", 1)), "move-number-used")
		f.equal("a number to come", code(numbered("call", 3)), "wrong-move-number")
		f.equal("moves", f.Counts().Moves, int64(2))

		time.Sleep(lobby.DefaultClock + time.Second)
		f.equal("after the clock", code(numbered("fold", 2)), "move-was-forced")
		must(numbered("resign", 3))
		f.equal("after the end", must(numbered("resign", 3)).Duplicate, true)
	})
}

func TestClocks(t *testing.T) {
	inArena(t, func(f *fixture) {
		room, first, second := f.pair(lobby.Request{Game: "gomoku", Clock: 10 * time.Second})
		time.Sleep(9 * time.Second)
		f.equal("the next deadline", time.Until(must(f.send(first, "h8")).Deadline), 10*time.Second)
		time.Sleep(5 * time.Second)
		f.equal("an illegal move", code(f.send(second, "h8")), "illegal-move")
		start := time.Now()
		f.equal("the winner", must(f.State(f.Context(), first, room, time.Hour)).Match.Winner(), first.Name)
		f.equal("which bought no time", time.Since(start), 5*time.Second)
	})
}

func TestAStalledLongMatchEnds(t *testing.T) {
	inArena(t, func(f *fixture) {
		room, _, _ := f.pair(lobby.Request{Game: "texas_holdem", Seats: 2, Options: map[string]string{"hands": "100"}})
		time.Sleep(2 * lobby.MaxForced * lobby.DefaultClock)
		f.equal("status", f.state(ann, room).Status, lobby.GameOver)
	})
}

func TestTooManyIllegalMoves(t *testing.T) {
	inArena(t, func(f *fixture) {
		room, first, second := f.pair(gomoku)
		for range lobby.MaxIllegal - 1 {
			f.equal("within the limit", code(f.send(first, "{")), "illegal-move")
			f.equal("out of turn is not counted", code(f.send(second, "{")), "not-your-turn")
		}
		f.equal("at the limit", code(f.send(first, "nowhere")), "too-many-illegal-moves")
		f.equal("the winner", f.state(ann, room).Match.Winner(), second.Name)
	})
}

func TestTicksGoOnWithoutThePlayers(t *testing.T) {
	inArena(t, func(f *fixture) {
		room, _, _ := f.pair(lobby.Request{Game: "cycles", Seats: 2})
		tick := time.Duration(f.state(ann, room).Match.ClockMS) * time.Millisecond
		time.Sleep(2*tick + tick/2)
		f.equal("the next move", f.state(ann, room).MoveNumber, 3)
		time.Sleep(200 * tick)
		f.equal("how it ended", f.state(ann, room).Match.Result.Reason != "resigned", true)
	})
}

func TestARestartCostsNoMoveAndNoTime(t *testing.T) {
	inArena(t, func(f *fixture) {
		room, first, second := f.pair(gomoku)
		must(f.Submit(f.Context(), first, lobby.Submission{Move: "h8", Thought: "the centre"}))
		before := f.state(first, room)
		waiting := background(func() *lobby.Answer { return must(f.State(f.Context(), first, room, time.Hour)) })
		f.Drain()
		f.equal("a wait at shutdown", waiting().Status, lobby.OthersTurn)
		f.equal("joining at shutdown", code(f.Join(f.Context(), cy, gomoku, 0)), "shutting-down")
		f.close()

		time.Sleep(24 * time.Hour)
		f.open()
		f.equal("the position", string(f.state(first, room).Sight.State), string(before.Sight.State))
		f.equal("the clock", time.Until(f.join(second, gomoku).Deadline), lobby.DefaultClock)
	})
}

func TestABotGoesOnAfterARestart(t *testing.T) {
	inArena(t, func(f *fixture) {
		room := must(f.Join(f.Context(), ann, against("random", gomoku), time.Hour)).Match.ID
		f.Drain()
		must(f.send(ann, string(game.RandomBot(game.Turn{Legal: *f.state(ann, room).Legal}, game.SeedOf("").Rand()))))
		f.close()
		f.open()
		f.equal("status", must(f.State(f.Context(), ann, room, time.Hour)).Status, lobby.YourTurn)
	})
}

// Another writer takes the move's number, as a second node would.
func TestAMoveThatIsNotStoredIsNotAcknowledged(t *testing.T) {
	inArena(t, func(f *fixture) {
		room, first, second := f.pair(gomoku)
		if err := f.Store.AddMove(store.Match{ID: room}, store.Move{Number: 1, Move: `{"action":"place","amount":0}`}, nil); err != nil {
			f.Fatal(err)
		}
		f.equal("the answer", code(f.send(first, "h8")), "not-your-turn")
		f.equal("the stored move stands", code(f.send(second, "a1")), "illegal-move")
		f.equal("the refused one left no stone", code(f.send(second, "h8")), "")
	})
}

func TestResultsOutliveTheirRules(t *testing.T) {
	inArena(t, func(f *fixture) {
		ended, _, _ := f.pair(gomoku)
		must(f.Resign(f.Context(), bo, ""))
		live, _, _ := f.pair(gomoku)
		for _, change := range []int{1, -1} {
			f.close()
			f.games[0].Version += change
			f.open()
			f.equal("the result", f.state(ann, ended).Match.Winner(), "ann")
			f.equal("the live match", code(f.State(f.Context(), ann, live, 0)), map[int]string{1: "other-rules"}[change])
		}
	})
}

func TestAMatchKeepsItsRulesWhenTheyAreEarlierOnes(t *testing.T) {
	inArena(t, func(f *fixture) {
		room, first, second := f.pair(gomoku)
		f.close()
		old, next := f.games[0], cycles.Game // which has no move in common with it
		next.ID, next.Version, next.Earlier = old.ID, old.Version+1, []game.Game{old}
		f.games[0] = next
		f.open()
		must(f.send(first, "h8"))
		must(f.Resign(f.Context(), second, room))
		record := must(f.Record(f.Context(), room))
		f.equal("the rules that verify it", must(match.Verify(next, record)).Header().Rules, old.Version)

		f.pair(lobby.Request{Game: "gomoku", Seats: 2})
		room = must(f.Resign(f.Context(), ann, "")).Match.ID
		f.equal("the rules of a new match", must(f.Record(f.Context(), room)).Rules, next.Version)
	})
}

func TestABrokenBotEndsOnlyItsOwnMatch(t *testing.T) {
	inArena(t, func(f *fixture) {
		f.games[0].Bots = map[string]game.Bot{"broken": func(game.Turn, *game.Rand) game.Move { panic("broken") }}
		f.equal("the winner", f.playOut(ann, f.join(ann, against("broken", gomoku))).Match.Winner(), "ann")
	})
}

func TestWaitsAreLimited(t *testing.T) {
	inArena(t, func(f *fixture) {
		room, first, second := f.pair(gomoku)
		for range f.Waits.Each {
			background(func() *lobby.Answer { return must(f.State(f.Context(), second, room, time.Hour)) })
		}
		f.equal("one more", code(f.State(f.Context(), second, room, time.Hour)), "too-many-waits")
		f.equal("a call that need not wait", must(f.State(f.Context(), first, room, time.Hour)).Status, lobby.YourTurn)
		time.Sleep(time.Minute)
		f.equal("afterwards", f.Counts().Waiting, 0)
	})
}

package lobby_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/store"
)

func TestJoinWaitsForTheFirstTurnAndNoLonger(t *testing.T) {
	inArena(t, func(f *fixture) {
		start := time.Now()
		f.equal("alone", must(f.Join(f.Context(), ann, gomoku, time.Hour)).Status, lobby.Queued)
		f.equal("the longest wait", time.Since(start), lobby.MaxWait)

		waiting := background(func() *lobby.Answer { return must(f.Join(f.Context(), ann, gomoku, time.Hour)) })
		if f.join(bo, gomoku).Status == lobby.YourTurn {
			must(f.send(bo, "h8"))
		}
		f.equal("woken", waiting().Status, lobby.YourTurn)
		f.equal("by the move, not by time", time.Since(start), lobby.MaxWait)
		f.equal("joining again reconnects", f.join(ann, holdem).Match.ID, waiting().Match.ID)
		f.equal("waits left open", f.Counts().Waiting, 0)
	})
}

func TestATableGathersThenStarts(t *testing.T) {
	inArena(t, func(f *fixture) {
		open := lobby.Request{Game: "texas_holdem"}
		f.join(ann, open)
		f.join(bo, open)
		time.Sleep(lobby.DefaultGather - time.Second)
		f.equal("a third", f.join(cy, open).Queue.Waiting, 3)
		time.Sleep(2 * time.Second)
		f.equal("seated", len(f.state(cy, "").Match.Players), 3)

		for i := range 6 {
			f.equal("six start at once", f.join(player(fmt.Sprint(i)), open).Status == lobby.Queued, i < 5)
		}
	})
}

func TestOnlyTheSameTermsMeet(t *testing.T) {
	inArena(t, func(f *fixture) {
		for i, req := range []lobby.Request{
			gomoku, {Game: "gomoku", Options: map[string]string{"rule": "renju"}}, {Game: "gomoku", Clock: time.Minute},
			{Game: "gomoku", Room: "a"}, {Game: "gomoku", Room: "b"}, {Game: "gomoku", Opponent: ann},
		} {
			f.equal(fmt.Sprint("request ", i), f.join(player(fmt.Sprint(i)), req).Status, lobby.Queued)
		}
		f.equal("open queues", len(must(f.Queues(f.Context()))), 3)
		f.equal("somebody else than was named", f.join(bo, lobby.Request{Game: "gomoku", Opponent: player("5")}).Status, lobby.Queued)
		f.equal("named", f.join(ann, lobby.Request{Game: "gomoku", Opponent: player("5")}).Match.Kind, lobby.Named)
		f.equal("a change of mind", f.join(bo, lobby.Request{Game: "gomoku", Room: "a"}).Match.Kind, lobby.Private)
		f.equal("another spelling", f.join(cy, lobby.Request{Game: "五子棋", Seats: 2, Options: map[string]string{"Rule": "RENJU"}}).Match.Kind, lobby.OpenQueue)
		f.equal("listed in public", len(must(f.Matches(f.Context(), lobby.Viewer{}, store.MatchFilter{}, everything))), 2)
		f.equal("listed for the operator", len(must(f.Matches(f.Context(), lobby.Viewer{God: true}, store.MatchFilter{}, everything))), 3)
	})
}

func TestBadRequests(t *testing.T) {
	inArena(t, func(f *fixture) {
		for want, req := range map[string]lobby.Request{
			"unknown-game": {Game: "chess"}, "bad-options": {Game: "gomoku", Seats: 1 << 40}, "bad-clock": {Game: "gomoku", Clock: -1},
			"unknown-bot": against("weak", gomoku), "own-opponent": {Game: "gomoku", Opponent: ann},
			"needs-a-room": {Game: "doudizhu", Opponent: bo}, "room-and-opponent": {Game: "gomoku", Opponent: bo, Room: "a"},
		} {
			f.equal("code", code(f.Join(f.Context(), ann, req, 0)), want)
		}
		f.equal("queued", f.Queued(f.Context()), 0)
		f.MaxMatches = 1
		f.pair(gomoku)
		f.equal("past the limit", code(f.Join(f.Context(), cy, gomoku, 0)), "server-full")
	})
}

func TestLeavingAndBeingForgotten(t *testing.T) {
	inArena(t, func(f *fixture) {
		waiting := background(func() string { return code(f.Join(f.Context(), ann, gomoku, time.Hour)) })
		f.equal("left", must(f.Leave(f.Context(), ann)), true)
		f.equal("the waiting call", waiting(), "left-queue")
		f.equal("left again", must(f.Leave(f.Context(), ann)), false)

		f.join(cy, gomoku)
		time.Sleep(2 * time.Minute)
		f.equal("with a ghost", f.join(ann, gomoku).Status, lobby.Queued)
		f.join(bo, gomoku)
		f.equal("once seated", code(f.Leave(f.Context(), bo)), "already-seated")
	})
}

func TestWhatIsRated(t *testing.T) {
	inArena(t, func(f *fixture) {
		guest := access.Identity{Kind: access.Guest, Name: "ann"}
		rated := func(who access.Identity, req lobby.Request) bool {
			if req.Opponent.Kind != access.Bot {
				f.join(bo, lobby.Request{Game: req.Game, Seats: req.Seats, Room: req.Room, Opponent: map[bool]access.Identity{true: who}[req.Opponent == bo]})
			}
			f.join(who, req)
			must(f.Resign(f.Context(), who, ""))
			return must(f.History(f.Context(), who, "", everything))[0].Rated
		}
		for i, c := range []struct {
			who  access.Identity
			req  lobby.Request
			want bool
		}{
			{ann, gomoku, true}, {ann, against("random", gomoku), true}, {guest, gomoku, false},
			{ann, lobby.Request{Game: "gomoku", Room: "r"}, false}, {ann, lobby.Request{Game: "gomoku", Opponent: bo}, false},
			{ann, lobby.Request{Game: "ordering", Seats: 2}, false},
		} {
			time.Sleep(time.Second)
			f.equal(fmt.Sprint("match ", i), rated(c.who, c.req), c.want)
		}
		f.equal("plain statistics", must(f.Stats(f.Context(), ann, "gomoku")).Total.Games, 4)
		f.equal("the guest's are apart", must(f.Stats(f.Context(), guest, "")).Total.Games, 1)
		f.equal("rated wins", must(f.Leaderboard(f.Context(), "gomoku", true, store.ByWins, everything))[0].Wins, 1)
		f.equal("all wins", must(f.Leaderboard(f.Context(), "gomoku", false, store.ByWins, everything))[0].Wins, 4)
	})
}

// Both orders fail to show once in 2^39 runs.
func TestSeatsAreDrawn(t *testing.T) {
	inArena(t, func(f *fixture) {
		seen := map[access.Identity]bool{}
		for i := 0; i < 40 && len(seen) < 2; i++ {
			_, first, _ := f.pair(gomoku)
			seen[first] = true
			must(f.Resign(f.Context(), ann, ""))
		}
		f.equal("who has moved first", len(seen), 2)
	})
}

func TestWhoResignsFromALargerTableMayPlayElsewhere(t *testing.T) {
	inArena(t, func(f *fixture) {
		table := lobby.Request{Game: "texas_holdem", Seats: 3, Options: map[string]string{"hands": "5"}}
		f.join(ann, table)
		f.join(bo, table)
		left := f.join(cy, table).Match.ID
		f.equal("after resigning", must(f.Resign(f.Context(), cy, left)).Status, lobby.OthersTurn)
		f.close()
		f.open()
		f.equal("joining after a restart", f.join(cy, gomoku).Status, lobby.Queued)
		next := f.join(player("di"), gomoku).Match.ID

		f.equal("the others' match", f.state(ann, "").Match.ID, left)
		must(f.Resign(f.Context(), ann, left))
		f.equal("the match that was left", f.state(cy, left).Status, lobby.GameOver)
		f.equal("the live match after that", f.state(cy, "").Match.ID, next)

		f.join(ann, table)
		f.join(bo, table)
		f.join(player("ed"), table)
		must(f.Resign(f.Context(), ann, ""))
		f.equal("joining at once", f.join(ann, gomoku).Status, lobby.Queued)
	})
}

func TestNobodyLeavesTablesOfBotsBehind(t *testing.T) {
	inArena(t, func(f *fixture) {
		table := against("random", lobby.Request{Game: "texas_holdem", Seats: 6, Options: map[string]string{"hands": "5"}})
		room := f.join(ann, table).Match.ID
		f.Drain() // the bots stop, so the match stays live
		f.equal("after resigning", must(f.Resign(f.Context(), ann, room)).Status, lobby.OthersTurn)
		f.equal("the match on joining again", f.join(ann, table).Match.ID, room)
	})
}

func TestARenewalWakesAndCountsWhoWaitsAtItsEnd(t *testing.T) {
	inArena(t, func(f *fixture) {
		table := lobby.Request{Game: "doudizhu"}
		renew := func() *lobby.Answer { return must(f.Join(f.Context(), ann, table, time.Hour)) }
		f.equal("at first", renew().Queue.Waiting, 1)
		renewal := background(renew)
		f.join(bo, table)
		f.equal("after a renewal", renewal().Queue.Waiting, 2)

		start := time.Now()
		renewal = background(renew)
		room := f.join(cy, table).Match.ID
		must(f.Resign(f.Context(), cy, room))
		f.equal("the match", renewal().Match.ID, room)
		f.equal("time taken", time.Since(start), time.Duration(0))
	})
}

func TestAWaitThatNoBellEndsStillFindsItsTable(t *testing.T) {
	inArena(t, func(f *fixture) {
		waiting := background(func() *lobby.Answer { return must(f.Join(f.Context(), ann, gomoku, time.Hour)) })
		// This is what a join leaves whose table failed to start.
		ticket := must(f.Store.Ticket(f.Context(), ann.Key()))
		ticket.Player, ticket.ID = bo.Key(), "unheard"
		f.equal("the second ticket", f.Store.PutTicket(store.Ticket{}, ticket), nil)
		f.equal("seated", waiting().Match != nil, true)
	})
}

// Time stands still here while anybody can go on, so a lost wake-up shows as time taken.
func TestNoWakeUpIsLostInACrowd(t *testing.T) {
	inArena(t, func(f *fixture) {
		const pairs = 20
		request := func(i int) lobby.Request { return lobby.Request{Game: "cycles", Seats: 2, Room: fmt.Sprint(i)} }
		for i := range pairs / 2 {
			f.join(player(fmt.Sprint("early", i)), request(i))
		}
		time.Sleep(lobby.MaxWait) // so that these are renewed
		for i := range pairs / 4 {
			f.join(player(fmt.Sprint("early", pairs-1-i)), request(pairs-1-i)) // and these are not
		}
		start := time.Now()
		var joins sync.WaitGroup
		for i := range 2 * pairs {
			who := player(fmt.Sprint([]string{"early", "late"}[i%2], i/2))
			joins.Go(func() { must(f.Join(f.Context(), who, request(i/2), time.Hour)) })
		}
		joins.Wait()
		f.equal("matches", f.Counts().Started, int64(pairs))
		f.equal("time taken", time.Since(start), time.Duration(0))
	})
}

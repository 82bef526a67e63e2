package lobby_test

import (
	"database/sql"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/fairtable/fairtable/examples/lightcycles/cycles"
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

// node opens one more arena on a shared database. It runs in real time.
func node(t *testing.T, url string) *fixture {
	f := &fixture{T: t, path: url, games: must(games.With(cycles.Game))}
	f.open()
	f.Gather = 100 * time.Millisecond
	f.stop = sync.OnceFunc(f.close)
	t.Cleanup(f.stop)
	return f
}

// waiting runs fn, and returns once it waits in the arena.
func (f *fixture) waiting(fn func() *lobby.Answer) (result func() *lobby.Answer) {
	done := make(chan *lobby.Answer, 1)
	go func() { done <- fn() }()
	for f.Counts().Waiting == 0 && len(done) == 0 {
		time.Sleep(time.Millisecond)
	}
	return sync.OnceValue(func() *lobby.Answer { return <-done })
}

func (f *fixture) await(who access.Identity, room string) *lobby.Answer {
	return must(f.State(f.Context(), who, room, time.Hour))
}

// behindItsBack changes the database with no signal, as a node that died just after would.
func (f *fixture) behindItsBack(statement string, args ...any) {
	db := must(sql.Open("pgx", f.path))
	defer db.Close()
	must(db.Exec(statement, args...))
}

func TestOnSeveralNodes(t *testing.T) {
	t.Parallel()
	pg := storetest.StartPostgres(t)
	for name, test := range map[string]func(a, b *fixture){
		"every call sees the other node's": callsAlternate,
		"a join wakes on another node":     joinWakes,
		"a crowd is seated once each":      crowdIsSeated,
		"a retry races its original":       retryRaces,
		"moves at once are all played":     movesAtOnce,
		"illegal moves add up":             illegalMovesAddUp,
		"a lost signal only delays":        signalIsLost,
		"clocks and bots outlive the host": hostGoes,
		"a viewer follows another node":    viewerFollows,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url := pg.Database(t)
			test(node(t, url), node(t, url))
		})
	}
}

func callsAlternate(a, b *fixture) {
	a.join(ann, gomoku)
	b.equal("the queue", must(b.Queues(b.Context()))[0].Waiting, 1)
	a.equal("left", must(b.Leave(b.Context(), ann)), true)
	room, first, second := a.pair(gomoku)
	for column := range 5 {
		deadline := must(a.send(first, fmt.Sprintf("%c1", 'a'+column))).Deadline
		a.equal("the deadline", b.state(second, room).Deadline, deadline)
		if column < 4 {
			must(b.send(second, fmt.Sprintf("%c9", 'a'+column)))
		}
	}
	a.equal("the winner", b.state(second, room).Match.Winner(), first.Name)
	a.equal("joining again", b.join(second, gomoku).Status, lobby.Queued)
	a.equal("rooms in memory", a.Counts().LiveMatches+b.Counts().LiveMatches, 0)
}

func joinWakes(a, b *fixture) {
	table := lobby.Request{Game: "texas_holdem"}
	joined := a.waiting(func() *lobby.Answer { return must(a.Join(a.Context(), ann, table, time.Hour)) })
	for b.Queued(b.Context()) == 0 {
		time.Sleep(time.Millisecond)
	}
	if mine := must(b.Join(b.Context(), bo, table, time.Second)); mine.Status == lobby.YourTurn {
		must(b.send(bo, "call"))
	}
	a.equal("after gathering", joined().Status, lobby.YourTurn)
}

func crowdIsSeated(a, b *fixture) {
	const crowd = 40
	var joins sync.WaitGroup
	for i := range crowd {
		for _, f := range []*fixture{a, b} {
			joins.Go(func() { f.join(player(fmt.Sprint(i)), gomoku) })
		}
	}
	joins.Wait()
	seats := map[string]int{}
	for _, m := range must(a.Matches(a.Context(), lobby.Viewer{}, store.MatchFilter{}, everything)) {
		for _, p := range m.Players {
			seats[p.Name]++
			a.equal("seats of "+p.Name, seats[p.Name], 1)
		}
	}
	a.equal("seated", len(seats), crowd)
}

func retryRaces(a, b *fixture) {
	room, first, second := a.pair(gomoku)
	for number := 1; number <= 4; number++ {
		for row, who := range []access.Identity{first, second} {
			var senders sync.WaitGroup
			var duplicate [2]bool
			for i, f := range []*fixture{a, b} {
				senders.Go(func() {
					duplicate[i] = must(f.Submit(f.Context(), who, lobby.Submission{RoomID: room, Move: fmt.Sprintf("%c%d", 'a'+row, number), Number: number})).Duplicate
				})
			}
			senders.Wait()
			a.equal("one of the two is a duplicate", duplicate[0] != duplicate[1], true)
		}
	}
	a.equal("moves", must(b.Look(b.Context(), lobby.Viewer{}, room)).Moves, 8)
}

func movesAtOnce(a, b *fixture) {
	room, _, _ := a.pair(lobby.Request{Game: "cycles", Seats: 2, Clock: time.Hour})
	var players sync.WaitGroup
	players.Go(func() { a.playOut(ann, a.state(ann, room)) })
	players.Go(func() { b.playOut(bo, b.state(bo, room)) })
	players.Wait()
	must(match.Verify(cycles.Game, must(a.Record(a.Context(), room))))
	a.equal("booked", must(b.Stats(b.Context(), ann, "")).Total.Games, 1)
}

func illegalMovesAddUp(a, b *fixture) {
	_, first, _ := a.pair(gomoku)
	for i := range lobby.MaxIllegal - 1 {
		a.equal("within the limit", code([]*fixture{a, b}[i%2].send(first, "{")), "illegal-move")
	}
	a.equal("at the limit", code(b.send(first, "{")), "too-many-illegal-moves")
}

func signalIsLost(a, b *fixture) {
	room, first, second := a.pair(gomoku)
	woken := b.waiting(func() *lobby.Answer { return b.await(second, room) })
	a.behindItsBack(`insert into moves values ($1, 1, $2, '{"action":"place","amount":0}', '', '', $3)`, room, int(a.state(first, room).Seat), time.Now().UnixMilli())
	a.equal("by a move", woken().Status, lobby.YourTurn)

	a.join(cy, gomoku)
	seated := b.waiting(func() *lobby.Answer { return must(b.Join(b.Context(), cy, gomoku, time.Hour)) })
	a.behindItsBack(`insert into tickets select 'player:di', 'x', queue, kind, needs, terms, match_id, joined_at, expires_at from tickets where player = 'player:cy'`)
	for a.Queued(a.Context()) > 0 {
		time.Sleep(10 * time.Millisecond)
	}
	must(a.Resign(a.Context(), player("di"), ""))
	a.equal("by a table that nobody had started", seated().Status != lobby.Queued, true)
}

func hostGoes(a, b *fixture) {
	timed, _, second := a.pair(lobby.Request{Game: "gomoku", Clock: time.Second})
	turn := must(a.Join(a.Context(), cy, against("random", gomoku), time.Hour))
	a.stop()
	must(b.send(cy, string(game.RandomBot(game.Turn{Legal: *turn.Legal}, game.SeedOf("").Rand()))))
	b.equal("the bot has answered", b.await(cy, turn.Match.ID).Status, lobby.YourTurn)
	b.equal("the clock has run out", b.await(second, timed).Match.Winner(), second.Name)
}

func viewerFollows(a, b *fixture) {
	first := a.join(ann, against("random", gomoku))
	events := must(b.Watch(b.Context(), lobby.Viewer{}, first.Match.ID, -1))
	var playing sync.WaitGroup
	defer playing.Wait()
	playing.Go(func() { a.playOut(ann, first) })
	var last lobby.Event
	seen := 0
	for event, err := range events {
		last = must(event, err)
		b.equal("the event", last.Number, seen)
		seen++
	}
	b.equal("the last has the result", last.End != nil, true)
}

func TestAnOutageOfTheDatabaseCostsNoTime(t *testing.T) {
	t.Parallel()
	pg := storetest.StartPostgres(t)
	f := node(t, pg.Database(t))
	room, first, _ := f.pair(lobby.Request{Game: "gomoku", Clock: time.Hour})
	pg.Crash()
	f.equal("a move with no database", code(f.Submit(f.Context(), first, lobby.Submission{RoomID: room, Move: "h8"})), "store-down")
	back := time.Now().Truncate(time.Millisecond)
	pg.Start()
	for f.Store.UpSince().Before(back) {
		time.Sleep(10 * time.Millisecond)
	}
	answer := f.state(first, room)
	f.equal("the move to make", answer.MoveNumber, 1)
	f.equal("the deadline", answer.Deadline, f.Store.UpSince().Add(time.Hour).UTC())
}

package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/games"
)

var kills = flag.Int("kills", 12, "times that the server is killed")

// A ledger is what the clients were told.
type ledger struct {
	mu         sync.Mutex
	moves      map[place]game.Move
	rooms      map[string]bool
	duplicates int // moves that were stored, but whose first answer was lost
}

type place struct {
	room   string
	seat   game.Seat
	number int
}

func (l *ledger) note(t *testing.T, asked Answer, move game.Move, reply Answer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	at := place{asked.RoomID, asked.Seat, asked.MoveNumber}
	if l.moves[at] != "" {
		t.Errorf("%v was acknowledged, and then asked for again", at)
	}
	if l.moves[at], l.rooms[at.room] = move, true; reply.Duplicate {
		l.duplicates++
	}
}

func (l *ledger) size() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.moves)
}

func TestKilledAtRandomMoments(t *testing.T) {
	s := Serve(t, program, sqliteFile(t))
	ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute)
	defer stop()
	told := &ledger{moves: map[place]game.Move{}, rooms: map[string]bool{}}
	retrying := func(tool string, arguments Args, payload any) error {
		for {
			if err := s.Client(ctx).Call(tool, arguments, payload); !errors.Is(err, errDown) || ctx.Err() != nil {
				return err
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
	var enough atomic.Bool
	var tables sync.WaitGroup
	for table := range 24 {
		tables.Go(func() {
			for round := 0; !enough.Load() && ctx.Err() == nil; round++ {
				var seats sync.WaitGroup
				for seat := range 2 {
					a := Agent{
						Name: fmt.Sprint("agent-", table, "-", seat), Moves: 8, Random: game.SeedOf(fmt.Sprint(table, seat, round)).Rand(), Call: retrying,
						Join:  Args{"game_id": []string{"gomoku", "texas_holdem"}[table%2], "seats": 2, "room": fmt.Sprint(table)},
						Moved: func(asked Answer, move game.Move, reply Answer) { told.note(t, asked, move, reply) },
					}
					seats.Go(func() {
						if err := a.Play(); err != nil {
							t.Error(err)
							stop()
						}
					})
				}
				seats.Wait()
			}
		})
	}
	random := game.SeedOf("kills").Rand()
	for range *kills {
		for next := told.size() + 20 + random.IntN(200); told.size() < next && ctx.Err() == nil; {
			time.Sleep(time.Duration(random.IntN(2000)) * time.Microsecond)
		}
		s.Kill()
		s.Start()
	}
	enough.Store(true)
	tables.Wait()
	s.Kill()
	s.Start()
	told.check(t, s)
}

// check holds the ledger against the records, and the records against the statistics.
func (l *ledger) check(t *testing.T, s *Server) {
	registry, _ := games.With()
	booked, stored := map[string]stats{}, 0
	for room := range l.rooms {
		data, err := s.Client(t.Context()).Get("/api/v1/matches/" + room + "/record")
		record, decodeErr := match.Decode(data)
		g, _ := registry.Find(record.Game)
		if _, verifyErr := match.Verify(g, record); err != nil || decodeErr != nil || verifyErr != nil {
			t.Fatalf("%s: %v", room, errors.Join(err, decodeErr, verifyErr))
		}
		made := map[game.Seat]int{}
		for _, entry := range record.Moves {
			made[entry.Seat]++
			if at := (place{room, entry.Seat, made[entry.Seat]}); l.moves[at] != entry.Move {
				t.Errorf("%v is stored as %s, and was acknowledged as %q", at, entry.Move, l.moves[at])
			}
		}
		stored += len(record.Moves)
		for seat, name := range record.Players {
			booked[name] = stats{booked[name].Games + 1, booked[name].Score + record.Result.Scores[seat]}
		}
	}
	if t.Logf("%d kills, %d matches, %d moves, of which %d were retried after being stored", *kills, len(l.rooms), stored, l.duplicates); stored != len(l.moves) {
		t.Errorf("%d moves were acknowledged", len(l.moves))
	}
	for name, want := range booked {
		var got stats
		if err := s.Client(t.Context()).Call("get_player_stats", Args{"mac_addr": name}, &got); err != nil || got != want {
			t.Errorf("%s is booked as %+v, and the records give %+v: %v", name, got, want, err)
		}
	}
}

package e2e_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http"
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

func (l *ledger) note(t *testing.T, asked answer, move game.Move, reply answer) {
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
	s := serve(t)
	ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute)
	defer stop()
	told := &ledger{moves: map[place]game.Move{}, rooms: map[string]bool{}}
	retrying := func(tool string, arguments args, payload any) error {
		for {
			if err := s.call(ctx, tool, arguments, payload); !errors.Is(err, errDown) || ctx.Err() != nil {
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
					a := agent{
						name: fmt.Sprint("agent-", table, "-", seat), moves: 8, random: game.SeedOf(fmt.Sprint(table, seat, round)).Rand(), call: retrying,
						join:  args{"game_id": []string{"gomoku", "texas_holdem"}[table%2], "seats": 2, "room": fmt.Sprint(table)},
						moved: func(asked answer, move game.Move, reply answer) { told.note(t, asked, move, reply) },
					}
					seats.Go(func() {
						if err := a.playOne(); err != nil {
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
		s.kill()
		s.start()
	}
	enough.Store(true)
	tables.Wait()
	s.kill()
	s.start()
	told.check(t, s)
}

// check holds the ledger against the records, and the records against the statistics.
func (l *ledger) check(t *testing.T, s *server) {
	registry, _ := games.With()
	booked, stored := map[string]stats{}, 0
	for room := range l.rooms {
		data, err := s.fetch(t.Context(), http.MethodGet, "/api/v1/matches/"+room+"/record", nil)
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
		if err := s.call(t.Context(), "get_player_stats", args{"mac_addr": name}, &got); err != nil || got != want {
			t.Errorf("%s is booked as %+v, and the records give %+v: %v", name, got, want, err)
		}
	}
}

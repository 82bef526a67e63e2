package e2e

import (
	"context"
	"flag"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fairtable/fairtable/game"
)

var loadMoves = flag.Int("moves", 1, "moves that each player makes under load before resigning; 113 plays every match out")

// It runs alone, since its 2,000 agents would starve any other test's clients.
func TestAThousandMatchesAtOnce(t *testing.T) {
	const matches = 1000
	s := Serve(t, program, sqliteFile(t), "--clock", "10m")
	ctx, stop := context.WithTimeout(t.Context(), 9*time.Minute)
	defer stop()
	var moves atomic.Int64
	var finished sync.WaitGroup
	started, begin := make(chan struct{}, matches), make(chan struct{})
	for i := range 2 * matches {
		a := Agent{
			Name: fmt.Sprint("agent-", i), Join: Args{"game_id": "gomoku"}, Moves: *loadMoves, Random: game.SeedOf(fmt.Sprint(i)).Rand(),
			Call:  s.Client(ctx).Call,
			Moved: func(Answer, game.Move, Answer) { moves.Add(1) },
		}
		// Nobody moves until every match has started. White's join waits meanwhile.
		finished.Go(func() {
			now, err := a.Seated()
			if now.Status == "your_turn" && now.Seat == 0 {
				started <- struct{}{}
			}
			if err == nil {
				<-begin
				err = a.PlayOut(now)
			}
			if err != nil && ctx.Err() == nil {
				t.Error(err)
				stop()
			}
		})
	}
	for range matches {
		select {
		case <-started:
		case <-ctx.Done():
		}
	}
	metrics, _ := s.Client(ctx).Get("/metrics")
	start := time.Now()
	close(begin)
	finished.Wait()
	if ctx.Err() != nil || !strings.Contains(string(metrics), fmt.Sprintf("live_matches %d\n", matches)) {
		t.Fatalf("not all matches were live at once, and then finished: %v", ctx.Err())
	}
	t.Logf("%d moves, %.0f a second", moves.Load(), float64(moves.Load())/time.Since(start).Seconds())
	for _, i := range []int{0, matches, 2*matches - 1} {
		var booked struct {
			Games int `json:"total_games"`
		}
		if err := s.Client(ctx).Call("get_player_stats", Args{"mac_addr": fmt.Sprint("agent-", i)}, &booked); err != nil || booked.Games != 1 {
			t.Errorf("agent %d has %d games: %v", i, booked.Games, err)
		}
	}
	mb, known := s.PeakMB()
	if t.Logf("peak memory: %d MB (measured: %v)", mb, known); mb >= 300 {
		t.Error("that is over 300 MB")
	}
}

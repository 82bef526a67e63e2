package e2e_test

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fairtable/fairtable/game"
)

var loadMoves = flag.Int("moves", 3, "moves that each player makes under load before resigning; 113 plays every match out")

func TestAThousandMatchesAtOnce(t *testing.T) {
	const matches = 1000
	s := serve(t, "--clock", "10m")
	ctx, stop := context.WithTimeout(t.Context(), 9*time.Minute)
	defer stop()
	var moves atomic.Int64
	var finished sync.WaitGroup
	started, begin := make(chan struct{}, matches), make(chan struct{})
	for i := range 2 * matches {
		a := agent{
			name: fmt.Sprint("agent-", i), join: args{"game_id": "gomoku"}, moves: *loadMoves, random: game.SeedOf(fmt.Sprint(i)).Rand(),
			call:  func(tool string, arguments args, payload any) error { return s.call(ctx, tool, arguments, payload) },
			moved: func(answer, game.Move, answer) { moves.Add(1) },
		}
		// Nobody moves until every match has started. White's join waits meanwhile.
		finished.Go(func() {
			now, err := a.seated()
			if now.Status == "your_turn" && now.Seat == 0 {
				started <- struct{}{}
			}
			if err == nil {
				<-begin
				err = a.playOut(now)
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
	metrics, _ := s.fetch(ctx, http.MethodGet, "/metrics", nil)
	start := time.Now()
	close(begin)
	finished.Wait()
	if ctx.Err() != nil || !strings.Contains(string(metrics), fmt.Sprintf("live_matches %d\n", matches)) {
		t.Fatalf("not all matches were live at once, and then finished: %v", ctx.Err())
	}
	t.Logf("%d moves, %.0f a second", moves.Load(), float64(moves.Load())/time.Since(start).Seconds())
	for _, i := range []int{0, matches, 2*matches - 1} {
		var booked stats
		if err := s.call(ctx, "get_player_stats", args{"mac_addr": fmt.Sprint("agent-", i)}, &booked); err != nil || booked.Games != 1 {
			t.Errorf("agent %d has %d games: %v", i, booked.Games, err)
		}
	}
	mb, known := s.peakMB()
	if t.Logf("peak memory: %d MB (measured: %v)", mb, known); mb >= 300 {
		t.Error("that is over 300 MB")
	}
}

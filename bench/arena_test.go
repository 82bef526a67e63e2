package bench

import (
	"flag"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fairtable/fairtable/internal/e2e"
)

var span = flag.Duration("span", 5*time.Second, "how long each load on a server is measured")

// arena starts the real server on a new SQLite file. Only its rate limit is lifted, which no agent that thinks would reach.
func arena(b *testing.B) *e2e.Server {
	return e2e.Serve(b, program(b), filepath.Join(b.TempDir(), "arena.db"), "--rate", "1000000")
}

// A pace is how fast a server worked, and what it spent on each piece.
type pace struct {
	perSecond float64
	cpu       time.Duration
}

// watch lets a load settle, and then measures it.
func watch(s *e2e.Server, done *atomic.Int64, settled func()) pace {
	time.Sleep(*span / 3)
	settled()
	spent, _ := s.CPU()
	before, start := done.Load(), time.Now()
	time.Sleep(*span)
	n, took := done.Load()-before, time.Since(start)
	total, _ := s.CPU()
	return pace{float64(n) / took.Seconds(), (total - spent) / time.Duration(max(n, 1))}
}

func paceOfNothing(b *testing.B, callers int, flags ...string) pace {
	s := e2e.Serve(b, tool(b, "nothing"), "", flags...)
	defer s.Kill()
	var calls atomic.Int64
	var stop atomic.Bool
	var calling sync.WaitGroup
	defer calling.Wait()
	defer stop.Store(true)
	for range callers {
		c := dial(b, s.URL())
		calling.Go(func() {
			for ; !stop.Load(); calls.Add(1) {
				if _, err := c.call("nothing", ""); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	return watch(s, &calls, func() {})
}

// play measures tables of Gomoku, and returns their wake-ups in order of length.
func play(b *testing.B, s *e2e.Server, tables int, think time.Duration) (pace, []time.Duration) {
	h := &hall{think: think}
	h.open(b, tables, s.URL())
	defer h.close()
	p := watch(s, &h.moves, func() { h.takeWakes() })
	return p, slices.Sorted(slices.Values(h.takeWakes()))
}

func milliseconds(sorted []time.Duration, percentile int) float64 {
	return sorted[len(sorted)*percentile/100].Seconds() * 1e3
}

// BenchmarkArenaMoves sets durable moves at 100 tables beside calls of a tool that
// does nothing: on the SDK as it comes, and with its collector tuned as ours is.
func BenchmarkArenaMoves(b *testing.B) {
	for b.Loop() {
		nothing, tuned := paceOfNothing(b, 200), paceOfNothing(b, 200, "--tuned")
		moves, _ := play(b, arena(b), 100, 0)
		b.ReportMetric(nothing.perSecond, "calls/s")
		b.ReportMetric(float64(nothing.cpu.Microseconds()), "µs/call")
		b.ReportMetric(moves.perSecond, "moves/s")
		b.ReportMetric(float64(moves.cpu.Microseconds()), "µs/move")
		b.ReportMetric(100*moves.perSecond/nothing.perSecond, "%")
		b.ReportMetric(100*moves.perSecond/tuned.perSecond, "%tuned")
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkArenaWake times a move from being sent until the waiting opponent has it.
func BenchmarkArenaWake(b *testing.B) {
	const pause = 2 * time.Millisecond // long enough for the opponent to be waiting
	b.Run("idle", func(b *testing.B) {
		s := arena(b)
		for b.Loop() {
			_, wakes := play(b, s, 1, pause)
			c := dial(b, s.URL())
			calls := make([]time.Duration, len(wakes))
			for i := range calls {
				time.Sleep(pause)
				start := time.Now()
				if _, err := c.call("list_games", ""); err != nil {
					b.Fatal(err)
				}
				calls[i] = time.Since(start)
			}
			slices.Sort(calls)
			b.ReportMetric(milliseconds(calls, 50), "call-ms")
			b.ReportMetric(milliseconds(wakes, 50), "p50-ms")
			b.ReportMetric(milliseconds(wakes, 99), "p99-ms")
			b.ReportMetric(milliseconds(wakes, 50)/milliseconds(calls, 50), "×call")
		}
		b.ReportMetric(0, "ns/op")
	})
	for _, think := range []time.Duration{500 * time.Millisecond, 0} {
		for _, tables := range []int{100, 1000} {
			b.Run(fmt.Sprintf("think=%v/matches=%d", think, tables), func(b *testing.B) {
				for b.Loop() {
					s := arena(b)
					moves, wakes := play(b, s, tables, think)
					peak, _ := s.PeakMB()
					b.ReportMetric(moves.perSecond, "moves/s")
					b.ReportMetric(float64(moves.cpu.Microseconds()), "µs/move")
					b.ReportMetric(float64(peak), "MB")
					b.ReportMetric(milliseconds(wakes, 50), "p50-ms")
					b.ReportMetric(milliseconds(wakes, 99), "p99-ms")
				}
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

// BenchmarkArenaWaiting holds 10,000 agents in waiting calls, which they renew as
// each runs out: in queues of their own, or in matches whose other player is silent.
func BenchmarkArenaWaiting(b *testing.B) {
	const agents = 10_000
	for _, where := range []string{"queue", "match"} {
		b.Run(where, func(b *testing.B) {
			for b.Loop() {
				s := e2e.Serve(b, program(b), filepath.Join(b.TempDir(), "arena.db"), "--clock", "1h")
				waits := make([]func() error, agents)
				var joining errgroup.Group
				joining.SetLimit(200)
				for i := range waits {
					c := dial(b, s.URL())
					joining.Go(func() (err error) {
						waits[i], err = startWaiting(c, i, where == "match")
						return err
					})
				}
				if err := joining.Wait(); err != nil {
					b.Fatal(err)
				}
				start := time.Now()
				for _, wait := range waits {
					go func() {
						for err := error(nil); err == nil; { // until the server is killed
							err = wait()
						}
					}()
				}
				share := func(from, to time.Duration) float64 {
					time.Sleep(time.Until(start.Add(from)))
					before, _ := s.CPU()
					time.Sleep(to - from)
					after, _ := s.CPU()
					return 100 * float64(after-before) / float64(to-from)
				}
				b.ReportMetric(share(7*time.Second, 17*time.Second), "%core-idle")
				b.ReportMetric(share(17*time.Second, 53*time.Second), "%core-renewing") // two rounds of waits
				if waiting := gauge(b, s, "fairtable_waiting_calls"); waiting < agents*99/100 {
					b.Fatalf("only %d agents are waiting", waiting)
				}
				peak, _ := s.PeakMB()
				b.ReportMetric(float64(peak), "MB")
				s.Kill()
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// startWaiting queues an agent, perhaps to be seated, and returns the call with which it waits.
func startWaiting(c *caller, i int, seated bool) (wait func() error, err error) {
	join := func(name string) string {
		return fmt.Sprintf(`"mac_addr":"%s%d","game_id":"gomoku","room":"%d"`, name, i, i)
	}
	answer, err := c.call("join_game", join("a")+`,"wait":false`)
	if seated && err == nil {
		answer, err = c.call("join_game", join("b")+`,"wait":false`)
	}
	tool, arguments := "join_game", join("a")
	if field(answer, "status") == "others_turn" {
		arguments = join("b")
	}
	if seated {
		tool, arguments = "get_game_state", arguments+`,"room_id":"`+field(answer, "room_id")+`"`
	}
	return func() error {
		_, err := c.call(tool, arguments)
		return err
	}, err
}

func gauge(b *testing.B, s *e2e.Server, name string) (value int) {
	response, err := http.Get(s.URL() + "/metrics")
	if err != nil {
		b.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	_, rest, _ := strings.Cut(string(text), "\n"+name+" ")
	if _, err := fmt.Sscan(rest, &value); err != nil {
		b.Fatal(err)
	}
	return value
}

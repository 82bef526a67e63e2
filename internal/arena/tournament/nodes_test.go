package tournament_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/arena/tournament"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/llm/llmtest"
	"github.com/fairtable/fairtable/internal/players"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

// A cluster is a PostgreSQL database, and the model that all its nodes call.
type cluster struct {
	t        *testing.T
	address  string
	endpoint *llmtest.Server
}

// command is a node that plays only what it is asked to run.
func (c cluster) command() *fixture { return fixtureOn(c.t, c.address, c.endpoint) }

func (c cluster) worker(changes ...func(*fixture)) *fixture {
	f := c.command()
	for _, change := range changes {
		change(f)
	}
	if err := f.Work(c.t.Context()); err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(f.Close)
	return f
}

func withArena(f *fixture) {
	f.Arena = must(lobby.Open(f.t.Context(), lobby.Config{Store: f.Store, Find: f.Find}))
	f.t.Cleanup(f.Arena.Close)
}

func (f *fixture) start(r tournament.Request) string {
	return must(f.Start(f.t.Context(), operator, r)).ID
}

func (f *fixture) await(id string, done func(*tournament.Report) bool) *tournament.Report {
	f.t.Helper()
	for until := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if r := must(f.Report(f.t.Context(), operator, id)); done(r) {
			return r
		} else if time.Now().After(until) {
			f.t.Fatalf("still %+v, %v", r.Info, r.Detail)
		}
	}
}

func stopped(r *tournament.Report) bool { return r.State != tournament.Running }

// A snag holds up one call to the model, until it is let go.
type snag struct {
	reached, released chan struct{}
	release           func()
}

func snagAt(number int) (*snag, llmtest.Script) {
	s := &snag{reached: make(chan struct{}), released: make(chan struct{})}
	s.release = sync.OnceFunc(func() { close(s.released) })
	return s, func(r llmtest.Request) llmtest.Answer {
		answer := caller(r)
		if r.Number == number {
			close(s.reached)
			answer.After = s.released
		}
		return answer
	}
}

func TestOnSeveralNodes(t *testing.T) {
	t.Parallel()
	postgres := storetest.StartPostgres(t)
	models := request("texas_holdem", 4, "llm:caller", "bot:random")
	alone := newFixture(t, caller)
	want, calls := results(alone.play(models)), len(alone.endpoint.Requests())
	wantAsAlone := func(t *testing.T, c cluster, r *tournament.Report, extraCalls int) {
		t.Helper()
		if diff := cmp.Diff(want, results(r)); diff != "" || len(c.endpoint.Requests()) != calls+extraCalls {
			t.Errorf("%d calls, want %d; against SQLite:\n%s", len(c.endpoint.Requests()), calls+extraCalls, diff)
		}
	}
	run := func(name string, test func(t *testing.T, on func(llmtest.Script) cluster)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, func(script llmtest.Script) cluster { return cluster{t, postgres.Database(t), llmtest.Start(t, script)} })
		})
	}

	run("workers change no result", func(t *testing.T, on func(llmtest.Script) cluster) {
		c, local := on(nil), newFixture(t, nil)
		r := request("doudizhu", 24, "bot:strong", "bot:random")
		r.StopEarly, r.Parallel = true, 0
		c.worker()
		c.worker(func(f *fixture) { f.Slots = 1 })
		f := c.command()
		if diff := cmp.Diff(everythingIn(local.play(r)), everythingIn(f.play(r))); diff != "" {
			t.Error(diff)
		}
		if diff := cmp.Diff(must(local.Store.RatedStandings(t.Context(), r.Game)), must(f.Store.RatedStandings(t.Context(), r.Game))); diff != "" {
			t.Error(diff)
		}
	})

	run("a worker that stops hands back its game and its run", func(t *testing.T, on func(llmtest.Script) cluster) {
		snag, script := snagAt(2)
		c := on(script)
		first := c.worker()
		id := first.start(models)
		<-snag.reached
		second := c.worker(func(f *fixture) { f.Hire = server.Hire(players.Roster{Getenv: c.endpoint.Getenv}, nil) }) // with no prices
		time.AfterFunc(100*time.Millisecond, snag.release)
		first.Close()
		wantAsAlone(t, c, second.await(id, stopped), 0)
	})

	run("a worker that was taken for dead adds only its call", func(t *testing.T, on func(llmtest.Script) cluster) {
		snag, script := snagAt(2)
		c := on(script)
		first := c.worker()
		id := first.start(models)
		<-snag.reached
		c.worker()
		must(first.Store.Pool().Exec(t.Context(), `delete from river_job`)) // as a sweep would
		first.await(id, func(r *tournament.Report) bool { return r.Played > 0 })
		snag.release()
		r := first.await(id, func(r *tournament.Report) bool { return stopped(r) && r.Usage.Calls == len(c.endpoint.Requests()) })
		inGames := 0
		for _, g := range r.Finished() {
			for _, s := range g.Seats {
				if s.Usage != nil {
					inGames += s.Usage.Calls
				}
			}
		}
		if booked := must(first.Store.RatedStandings(t.Context(), r.Game)); r.Played != 4 || booked[0].Games != 4 || inGames != calls || r.Usage.Calls > calls+1 {
			t.Errorf("%d games, booked as %v; %d calls in them and %d in all, want %d and one more", r.Played, booked, inGames, r.Usage.Calls, calls)
		}
	})

	run("a cap and an outage pause all workers", func(t *testing.T, on func(llmtest.Script) cluster) {
		c := on(func(r llmtest.Request) llmtest.Answer {
			if r.Number == 7 || r.Number == 8 {
				return llmtest.Fail(http.StatusServiceUnavailable)
			}
			return caller(r)
		})
		c.worker()
		c.worker()
		f, r := c.command(), models
		r.MaxCost = 0.09
		for range 2 {
			if report, err := f.try(r, -1); !errors.Is(err, llm.ErrSpent) || report.Stop != "cap" || report.Usage.Calls != 5 {
				t.Fatalf("%v, %+v, %+v", err, report.Info, report.Usage)
			}
		}
		if report, err := f.try(models, -1); !errors.Is(err, llm.ErrOutage) || report.Stop != "outage" || report.Detail.ZH == report.Detail.EN {
			t.Fatalf("%v, %+v", err, report.Info)
		}
		if report := f.play(models); report.Played != 4 || report.Usage.Calls != calls {
			t.Errorf("%+v, %+v; want %d calls", report.Info, report.Usage, calls)
		}
	})

	run("a tournament says why nobody plays it", func(t *testing.T, on func(llmtest.Script) cluster) {
		snag, script := snagAt(2)
		c := on(script)
		unable := c.worker(func(f *fixture) {
			f.Find = func(string) (game.Game, error) { return game.Game{}, errors.New("no such rules here") }
		})
		first := c.worker()
		id := first.start(models)
		<-snag.reached
		time.AfterFunc(100*time.Millisecond, snag.release)
		first.Close()
		if r := unable.await(id, func(r *tournament.Report) bool { return r.Stop != "" }); r.Stop != "no-worker" || stopped(r) || !strings.Contains(r.Detail.EN, "no such rules") {
			t.Errorf("%+v, %v", r.Info, r.Detail)
		}
		wantAsAlone(t, c, c.worker().await(id, stopped), 0)
	})

	run("limits and rights hold on every node", func(t *testing.T, on func(llmtest.Script) cluster) {
		c := on(nil)
		nodes := []*fixture{c.worker(withArena), c.worker(withArena)}
		must(access.NewGate(nodes[0].Store, "", false).Register("ann"))
		together := func(times int, who access.Caller, r tournament.Request) (started []string) {
			var starting sync.WaitGroup
			var mu sync.Mutex
			for i := range times {
				starting.Go(func() {
					report, err := nodes[i%2].Start(t.Context(), who, r)
					mu.Lock()
					defer mu.Unlock()
					if err == nil {
						started = append(started, report.ID)
					} else if fault.Of(err).Code != "too-many-tournaments" {
						t.Error(err)
					}
				})
			}
			starting.Wait()
			return started
		}
		ann, bo := access.Caller{Client: "ann"}, access.Caller{Client: "bo"}
		visitors := together(4, ann, tournament.Request{Game: "gomoku", Players: []string{"bot:strong", "bot:strong"}, Games: 200})
		for _, f := range nodes {
			if _, err := f.Cancel(t.Context(), bo, visitors[0]); fault.Of(err).Code != "not-your-tournament" {
				t.Errorf("another visitor: %v", err)
			}
			if _, err := f.Resume(t.Context(), operator, visitors[0], tournament.Limits{}); fault.Of(err).Code != "tournament-not-stopped" {
				t.Errorf("resuming one that runs: %v", err)
			}
		}
		if r := must(c.command().Cancel(t.Context(), ann, visitors[0])); len(visitors) != 1 || r.State != tournament.Cancelled {
			t.Errorf("%d started, and the first is %s", len(visitors), r.State)
		}
		if waiting := together(store.MaxServed+4, operator, request("gomoku", 2, "agent:ann", "bot:random")); len(waiting) != store.MaxServed {
			t.Errorf("%d are running", len(waiting))
		}
	})

	run("only the jobs that nobody will finish are swept", func(t *testing.T, on func(llmtest.Script) cluster) {
		c := on(nil)
		own, other := c.command().Store, c.command().Store
		if err := own.AddTournament(store.Tournament{ID: "t", Pulse: store.Pulse{Runner: "live"}}); err != nil {
			t.Fatal(err)
		}
		must(own.Pool().Exec(t.Context(), `insert into river_job (id, kind, args, max_attempts, queue, state, attempted_by, attempted_at)
			select id, 'k', '{}', 1, queue, state::river_job_state, array['earlier', node], now() - age::interval from (values
			(1, 'live', 'available', 'dead', '1 hour'), (2, 'live', 'running', $1, '1 hour'), (3, 'live', 'running', $1, '0'), (4, 'live', 'running', $2, '1 hour'),
			(5, 'live', 'running', $1, '1 hour'), (6, 'live', 'running', 'dead', '0'), (7, 'over', 'available', '', '0')) jobs (id, queue, state, node, age)`, own.Node(), other.Node()))
		must(own.SweepJobs("k", []int64{2}))
		for id := int64(1); id <= 7; id++ {
			if kept := must(own.HasJob(t.Context(), id)); kept != (id <= 4) {
				t.Errorf("job %d is kept: %v", id, kept)
			}
		}
	})

	run("a report that waits holds up no other", func(t *testing.T, on func(llmtest.Script) cluster) {
		f := on(nil).command()
		enter := func(games int) string {
			return must(f.Enter(t.Context(), request("gomoku", games, "bot:strong", "bot:random"), nil)).ID
		}
		ready, slow := enter(2), enter(4)
		must(f.Report(t.Context(), operator, ready))
		lock := must(f.Store.Pool().Begin(t.Context()))
		must(lock.Exec(t.Context(), `lock table tournament_games`))
		var waiting sync.WaitGroup
		defer waiting.Wait()
		waiting.Go(func() { must(f.Report(t.Context(), operator, slow)) })
		for must(lock.Exec(t.Context(), `select from pg_locks where relation = 'tournament_games'::regclass and not granted`)).RowsAffected() == 0 {
			time.Sleep(10 * time.Millisecond)
		}
		must(f.Report(t.Context(), operator, ready))
		if err := lock.Commit(t.Context()); err != nil {
			t.Errorf("it came only when the lock was broken: %v", err)
		}
	})

	run("a worker hides no outage of the servers", func(t *testing.T, on func(llmtest.Script) cluster) {
		c := on(nil)
		worker := c.command().Store.UpSince()
		if server := storetest.OpenAt(t, c.address).UpSince(); !server.After(worker) {
			t.Errorf("clocks run from %v, when only a worker was up", server)
		}
	})

	run("an agent's game outlasts the nodes around it", func(t *testing.T, on func(llmtest.Script) cluster) {
		c := on(caller)
		first := c.worker(withArena)
		must(access.NewGate(first.Store, "", false).Register("ann"))
		id := first.start(request("texas_holdem", 1, "agent:ann", "llm:caller"))
		ann := access.Identity{Kind: access.Registered, Name: "ann"}
		answer := must(first.Arena.Join(t.Context(), ann, lobby.Request{Game: "texas_holdem", Room: id}, lobby.MaxWait))
		room, second := answer.Match.ID, c.worker(withArena) // which must not call it off
		for turns := 0; answer.Status != lobby.GameOver; answer = must(second.Arena.State(t.Context(), ann, room, lobby.MaxWait)) {
			if answer.Status != lobby.YourTurn {
				continue
			}
			if turns++; turns == 3 {
				first.Close()
			}
			must(second.Arena.Submit(t.Context(), ann, lobby.Submission{Move: passive(string(must(json.Marshal(answer.Legal))))}))
		}
		if r := second.await(id, stopped); r.Played != 1 || r.Finished()[0].Match != room || line(r, "llm:caller").Usage.Calls != len(c.endpoint.Requests()) {
			t.Errorf("%d calls; %s", len(c.endpoint.Requests()), everythingIn(r))
		}
	})
}

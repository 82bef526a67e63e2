package e2e

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/llm/llmtest"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

func TestAKilledTournamentReplaysNoFinishedGame(t *testing.T) {
	const games, callsEach, killAt = 8, 3, 10 // a model that never moves forfeits after three answers
	reached := make(chan struct{})
	endpoint := llmtest.Start(t, func(r llmtest.Request) llmtest.Answer {
		if r.Number == killAt {
			close(reached)
			return llmtest.Answer{Hang: true}
		}
		return llmtest.Say("hmm")
	})
	home := t.TempDir()
	command := func() *exec.Cmd {
		cmd := exec.Command(program, "tournament", "--game", "gomoku", "--players", "llm:mute,bot:random", "--games", "8", "--parallel", "1",
			"--db", filepath.Join(home, "t.db"), "--json")
		cmd.Env = append(Environment(), modelEnv(t, endpoint)...)
		return cmd
	}
	first, ended := command(), make(chan error)
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { ended <- first.Wait() }()
	select {
	case err := <-ended:
		t.Fatalf("it ended before it was killed: %v", err)
	case <-reached:
	}
	_, _ = first.Process.Kill(), <-ended

	for range 2 { // the second time there is nothing left to play
		var report struct{ Standings []struct{ Games int } }
		out, err := command().Output()
		if err != nil || json.Unmarshal(out, &report) != nil || report.Standings[0].Games != games {
			t.Fatalf("%v: %s", err, out)
		}
		if got, want := len(endpoint.Requests()), games*callsEach+killAt%callsEach+1; got != want {
			t.Errorf("%d requests, want %d: only the game in play is asked for again", got, want)
		}
	}
}

func TestAKilledWorkersGameGoesOnFromItsLastMove(t *testing.T) {
	t.Parallel()
	const killAt = 4
	reached := make(chan struct{})
	endpoint := llmtest.Start(t, func(r llmtest.Request) llmtest.Answer {
		if r.Number == killAt {
			close(reached)
			return llmtest.Answer{Hang: true}
		}
		if strings.Contains(r.Last(), `"check"`) {
			return llmtest.Say(`{"action":"check"}`)
		}
		return llmtest.Say(`{"action":"call"}`)
	})
	db := storetest.StartPostgres(t).Database(t)
	command := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), program, append(args, "--db", db, "--json")...)
		cmd.Env = append(Environment(), modelEnv(t, endpoint)...)
		return cmd
	}
	start := func(args ...string) (kill func()) {
		cmd := command(args...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		kill = func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
		t.Cleanup(kill)
		return kill
	}
	// The first process both conducts the run and plays its game.
	kill := start("tournament", "--game", "texas_holdem", "--option", "hands=5", "--players", "llm:caller,bot:random", "--games", "2")
	select {
	case <-reached:
	case <-time.After(time.Minute):
		t.Fatal("the model was not asked")
	}
	start("worker")
	kill()

	var report struct {
		State     string
		Usage     struct{ Calls int }
		Standings []struct{ Games int }
	}
	for until := time.Now().Add(time.Minute); report.State != "finished"; time.Sleep(time.Second) {
		if out, err := command("tournament", "report").Output(); err != nil || json.Unmarshal(out, &report) != nil || time.Now().After(until) {
			t.Fatalf("%v: %s", err, out)
		}
	}
	asked := endpoint.Requests()
	if report.Standings[0].Games != 2 || report.Usage.Calls != len(asked)-1 || asked[killAt+1].Text() != asked[killAt].Text() {
		t.Errorf("%+v after %d requests, of which only the unanswered one may come twice", report, len(asked))
	}
}

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/fairtable/fairtable/internal/llm/llmtest"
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
		cmd.Env = append(os.Environ(), modelEnv(t, endpoint)...)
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

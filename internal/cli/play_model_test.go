package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/llm/llmtest"
)

// runAgainst runs a command line whose models are the server's script.
func runAgainst(t *testing.T, server *llmtest.Server, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = Run(t.Context(), args, Env{Stdin: strings.NewReader(""), Stdout: &out, Stderr: &errs, Getenv: server.Getenv})
	return code, out.String(), errs.String()
}

func TestPlayWithAModelReportsUsageAndVerifies(t *testing.T) {
	server := llmtest.Start(t, llmtest.InOrder(llmtest.Answer{Status: 429, Content: "slow down, " + llmtest.Key}, llmtest.Say("h8")))
	path := filepath.Join(t.TempDir(), "match.json")
	code, stdout, stderr := runAgainst(t, server, "play", "gomoku", "--players", "llm:m,bot:random", "--seed", "1", "--price", "$1/2", "--tries", "2", "--out", path, "--json")
	var report matchReport
	if err := json.Unmarshal([]byte(stdout), &report); code != exitDone || err != nil {
		t.Fatalf("exit %d, %v: %s", code, err, stderr)
	}
	if u := report.Usage[0]; report.Scores[0] != -10 || u.Illegal != 2 || u.Defaults != 1 || u.Retries != 1 || *u.Cost != 0.00036 {
		t.Errorf("report = %s", stdout)
	}
	record, _ := os.ReadFile(path)
	if !strings.Contains(stderr, "slow down, [key]; retrying") || strings.Contains(stdout+stderr+string(record), llmtest.Key) {
		t.Errorf("stderr = %s", stderr)
	}
	if code, stdout, _ := runAgainst(t, server, "verify", path); code != exitDone || !strings.Contains(stdout, "0.00036") {
		t.Errorf("verify exits %d: %s", code, stdout)
	}
}

func TestPlayStopsWithoutALoser(t *testing.T) {
	for want, c := range map[string]struct {
		then  llmtest.Answer
		flags []string
	}{
		"HTTP 500":             {then: llmtest.Fail(500)},
		"check the key":        {then: llmtest.Fail(401)},
		"cap of 100 tokens":    {flags: []string{"--max-tokens", "0.1k"}},
		"cap of 0.0001 is":     {flags: []string{"--max-cost", "0.0001", "--price", "1/1"}},
		"no reply within 10ms": {llmtest.Answer{Hang: true}, []string{"--model-timeout", "10ms", "--retries", "0"}},
	} {
		first := llmtest.Say("h8")
		if c.then.Hang {
			first = c.then
		}
		path := filepath.Join(t.TempDir(), "match.json")
		server := llmtest.Start(t, llmtest.InOrder(first, c.then))
		code, stdout, stderr := runAgainst(t, server, append([]string{"play", "gomoku", "--players", "bot:random,llm:m", "--seed", "1", "--out", path, "--json"}, c.flags...)...)
		if code != exitFailed || !strings.HasPrefix(stdout, "{\n  \"error\"") || !strings.Contains(stderr, want) || !strings.Contains(stderr, "nobody lost") {
			t.Errorf("%s: exit %d: %s%s", want, code, stdout, stderr)
		}
		if code, stdout, _ := runAgainst(t, server, "verify", path, "--json"); code != exitDone || !strings.Contains(stdout, `"finished": false`) {
			t.Errorf("%s: verify exits %d: %s", want, code, stdout)
		}
	}
}

package mcpserver_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/testtool"
)

const (
	legacy = "2025-11-25"
	modern = "2026-07-28"
)

// clients is where .ci/clients has put the outside clients.
type clients string

func outsideClients(t *testing.T) clients {
	t.Parallel()
	home, _ := os.UserHomeDir()
	dir := cmp.Or(os.Getenv("FAIRTABLE_CLIENTS_DIR"), filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache")), "fairtable-ci", "clients"))
	for _, lock := range []string{"package-lock.json", "requirements.txt"} {
		installed, _ := os.ReadFile(filepath.Join(dir, "installed", lock))
		if !bytes.Equal(installed, clientFile(t, lock)) {
			testtool.Missing(t, "the outside MCP clients in %s are missing or out of date; run .ci/clients", dir)
		}
	}
	return clients(dir)
}

func clientFile(t *testing.T, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", "clients", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// command runs in the clients' folder, where Node finds their modules. It has
// a home of its own, and no proxy or token from the environment.
func (c clients) command(t *testing.T, program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, filepath.Join(string(c), program), args...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = string(c), t.Output(), time.Second
	cmd.Env = []string{"HOME=" + t.TempDir(), "GORACE=atexit_sleep_ms=0", "PATH=" + filepath.Join(string(c), "node", "bin") + ":" + os.Getenv("PATH")}
	return cmd
}

func output(t *testing.T, cmd *exec.Cmd) payload {
	t.Helper()
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return parse(t, string(out))
}

// script runs one of testdata/clients on a list, in one process: loading an SDK costs more than using it.
func (c clients) script(t *testing.T, name string, list [][]string, args ...string) *exec.Cmd {
	text, _ := json.Marshal(list)
	cmd, source := c.command(t, "node/bin/node", "--input-type=module"), append(clientFile(t, "connect.mjs"), clientFile(t, name)...)
	if strings.HasSuffix(name, ".py") {
		cmd, source = c.command(t, "python/bin/python"), clientFile(t, name)
	}
	cmd.Args, cmd.Stdin = append(append(cmd.Args, "-", string(text)), args...), bytes.NewReader(source)
	return cmd
}

// wantOfEach checks what a script saw in each of its ways.
func wantOfEach(t *testing.T, seen payload, ways [][]string, checks ...string) {
	for i, way := range ways {
		t.Run(fmt.Sprint(i, "-", way[0]), func(t *testing.T) {
			text, _ := json.Marshal(seen.at(fmt.Sprint(i)))
			arena{t: t}.want(parse(t, string(text)), checks...)
		})
	}
}

func TestOutsideSDKsPlayAMatch(t *testing.T) {
	c := outsideClients(t)
	for _, script := range []string{"play.mjs", "play.py"} {
		t.Run(script, func(t *testing.T) {
			url := withGuests(t).URL + "/mcp"
			var ways [][]string
			for _, era := range []string{"legacy", "modern"} {
				ways = append(ways, []string{era, url}, []string{era, "fairtable", "mcp"}, []string{era, "fairtable", "mcp", "--url", url})
			}
			wantOfEach(t, output(t, c.script(t, script, ways)), ways, "tools.0.name=list_games", "tools.6.name=get_leaderboard", "role=user",
				"refusal.isError=true", "refusal.code=unknown-game", "answer.isError=false", "answer.status=game_over", "answer.seed")
		})
	}
}

func TestOutsideInspector(t *testing.T) {
	c := outsideClients(t)
	for _, era := range []string{"legacy", "modern"} {
		t.Run(era, func(t *testing.T) {
			a := withGuests(t)
			inspect := func(args ...string) payload {
				return output(t, c.command(t, "node_modules/.bin/mcp-inspector", append([]string{"--cli", a.URL + "/mcp", "--protocol-era", era, "--method"}, args...)...))
			}
			a.want(inspect("tools/list", "--strict"), "tools.1.name=join_game") // strict refuses schemas that some hosts cannot read
			joined := inspect("tools/call", "--tool-name", "join_game", "--tool-arg", "game_id=gomoku", "mac_addr=inspector", "opponent=bot:random", "seats=2")
			a.want(parse(t, joined.get("content.0.text")), "status=your_turn", "player_id=inspector")
		})
	}
}

// scenarios are those of the conformance suite that need no fixtures, with the
// number of checks that pass in each. Those of its client side are left out:
// they listen beyond loopback.
var scenarios = map[string]map[string]int{
	legacy: {"tools-list": 3, "prompts-list": 2, "dns-rebinding-protection": 2, "server-initialize": 2, "ping": 2, "logging-set-level": 2},
	modern: {"tools-list": 4, "prompts-list": 2, "dns-rebinding-protection": 2, "server-sse-multiple-streams": 1,
		"http-header-validation": 14, "caching": 7, "sep-2164-resource-not-found": 4, "server-stateless": 24},
}

func TestOutsideConformance(t *testing.T) {
	c, url, dir := outsideClients(t), start(t, server.Config{Guests: true}).URL+"/mcp", t.TempDir()
	var runs [][]string
	for version, passing := range scenarios {
		for scenario := range passing {
			runs = append(runs, []string{"server", "--url", url, "--spec-version", version, "--scenario", scenario, "--output-dir", filepath.Join(dir, version, scenario)})
		}
	}
	// The checks say more than its exit code, which counts the untestable as failed.
	out, err := c.script(t, "conform.mjs", runs).Output()
	for version, passing := range scenarios {
		for scenario, want := range passing {
			if got := passedChecks(t, filepath.Join(dir, version, scenario)); got != want {
				t.Errorf("%s in %s: %d checks passed, want %d", scenario, version, got, want)
			}
		}
	}
	if err != nil || t.Failed() {
		t.Errorf("%v:\n%s", err, out)
	}
}

func passedChecks(t *testing.T, dir string) (passed int) {
	files, _ := filepath.Glob(filepath.Join(dir, "*", "checks.json"))
	for _, file := range files {
		var checks []struct{ ID, Status, ErrorMessage string }
		data, err := os.ReadFile(file)
		if err = cmp.Or(err, json.Unmarshal(data, &checks)); err != nil {
			t.Fatal(err)
		}
		for _, check := range checks {
			switch {
			case check.Status == "SUCCESS":
				passed++
			case check.Status == "FAILURE" && !strings.Contains(check.ErrorMessage, "does not list the diagnostic tool 'test_"):
				t.Errorf("%s: %s", check.ID, check.ErrorMessage)
			}
		}
	}
	return passed
}

package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/cli"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
	"github.com/fairtable/fairtable/internal/store"
)

const ownStats = `{"id":1,"method":"tools/call","params":{"name":"get_player_stats"}}`

func runMCP(t *testing.T, env map[string]string, args ...string) (code int, stdout, stderr string) {
	var out, log strings.Builder
	code = cli.Run(t.Context(), append([]string{"mcp"}, args...), cli.Env{
		Stdin: strings.NewReader(ownStats), Stdout: &out, Stderr: &log, Getenv: func(name string) string { return env[name] },
	})
	return code, out.String(), log.String()
}

func TestASecondStdioServerGetsATemporaryArena(t *testing.T) {
	data, temporary := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	path := filepath.Join(data, "fairtable", "stdio.db")
	first, err := store.Open(t.Context(), path, store.Options{Host: true})
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	code, stdout, stderr := runMCP(t, map[string]string{"XDG_DATA_HOME": data})
	if left, _ := os.ReadDir(temporary); code != 0 || !strings.Contains(stdout, "Bronze") || !strings.Contains(stderr, "temporary") || len(left) > 0 {
		t.Errorf("exit %d, stdout %q, stderr %q, left behind %v", code, stdout, stderr, left)
	}
	if code, stdout, stderr = runMCP(t, nil, "--db", path); code != 1 || stdout != "" || !strings.Contains(stderr, "--url") {
		t.Errorf("a database that was asked for by name: exit %d, stdout %q, stderr %q", code, stdout, stderr)
	}
}

func TestABridgeTakesItsTokenFromTheEnvironment(t *testing.T) {
	s := servertest.Start(t, server.Config{})
	token, err := s.Gate.Register("ann")
	if err != nil {
		t.Fatal(err)
	}
	for token, want := range map[string]string{token: `\"player_id\":\"ann\"`, "ft_wrong": "bad-token"} {
		code, stdout, stderr := runMCP(t, map[string]string{"FAIRTABLE_TOKEN": token}, "--url", s.URL)
		if code != 0 || !strings.Contains(stdout, want) || strings.Contains(stdout, token) || stderr != "" {
			t.Errorf("exit %d, stdout %q, stderr %q; want %s", code, stdout, stderr, want)
		}
	}
}

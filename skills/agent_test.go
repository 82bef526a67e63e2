package skills_test

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fairtable/fairtable"
	"github.com/fairtable/fairtable/internal/butler/outsidetest"
	"github.com/fairtable/fairtable/internal/mcd/mcdtest"
	"github.com/fairtable/fairtable/internal/testtool"
)

// TestMain puts the real program on PATH.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"fairtable": func() { fairtable.Main() }})
}

// An agent has a shell, an empty home, the files that a user would bring, and fakes of every outside service.
type agent struct {
	*testing.T
	dir string
	env []string

	seen       strings.Builder // every answer so far
	commands   map[string]bool // those that were run, as " shape record"
	catalogues map[string]catalogue
}

// A catalogue has each tool's arguments.
type catalogue map[string]map[string]any

func newAgent(t *testing.T) *agent {
	if _, err := exec.LookPath("sh"); err != nil {
		testtool.Missing(t, "the skills' commands need a POSIX shell")
	}
	mcd := httptest.NewServer(mcdtest.New(mcdtest.Sample()))
	t.Cleanup(mcd.Close)
	overpass := outsidetest.Overpass(t,
		outsidetest.Element{Type: "node", ID: 1, Lat: 23.132, Lon: 113.321, Tags: map[string]string{"amenity": "restaurant", "name": "Corner"}},
		outsidetest.Element{Type: "node", ID: 2, Lat: 23.133, Lon: 113.322, Tags: map[string]string{"tourism": "museum", "name": "Town Museum"}},
		outsidetest.Element{Type: "node", ID: 3, Lat: 23.131, Lon: 113.323, Tags: map[string]string{"leisure": "park", "name": "Town Park"}})
	home := t.TempDir()
	a := &agent{T: t, dir: t.TempDir(), commands: map[string]bool{}, catalogues: map[string]catalogue{}, env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "USERPROFILE=" + home, "XDG_DATA_HOME=" + home,
		"GORACE=atexit_sleep_ms=0", "GOMAXPROCS=1", "GOGC=400", // scores of short runs, which the race detector makes dear
		"MCD_MCP_URL=" + mcd.URL, "MCD_MCP_TOKEN=" + mcdtest.Token, "OVERPASS_URL=" + overpass.URL,
		"OPEN_METEO_URL=" + outsidetest.OpenMeteo(t, outsidetest.Fine).URL,
	}}
	for name, text := range map[string]string{
		"team.csv":   "name,avoid\nAnn,beef\nBo,\n",
		"office.csv": "name,lat,lon,price,cuisine,opening_hours\nCorner,23.132,113.321,40,sichuan,24/7\n",
		"mcp.json":   fmt.Sprintf(`{"mcpServers": {"mcd": {"url": %q, "headers": {"Authorization": "Bearer ${MCD_MCP_TOKEN}"}}}}`, mcd.URL),
	} {
		if err := os.WriteFile(filepath.Join(a.dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return a
}

func (a *agent) run(stdin, program string, args ...string) (stdout, stderr string, code int) {
	var out, log strings.Builder
	cmd := exec.CommandContext(a.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = a.dir, a.env, strings.NewReader(stdin), &out, &log
	if err := cmd.Run(); cmd.ProcessState == nil {
		a.Fatal(err)
	}
	return out.String(), log.String(), cmd.ProcessState.ExitCode()
}

// shell stops at the first command that fails.
func (a *agent) shell(script string) (stdout, stderr string, code int) {
	return a.run("", "sh", "-ec", script)
}

// request starts one of the program's MCP servers for one request.
func (a *agent) request(method string, params any, server ...string) string {
	line, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
	stdout, stderr, code := a.run(string(line)+"\n", "fairtable", server...)
	if code != 0 {
		a.Fatalf("%v: exit %d: %s", server, code, stderr)
	}
	return stdout
}

func (a *agent) tools(server ...string) catalogue {
	key := strings.Join(server, " ")
	if a.catalogues[key] != nil {
		return a.catalogues[key]
	}
	var answer struct {
		Result struct {
			Tools []struct {
				Name        string
				InputSchema struct{ Properties map[string]any }
			}
		}
	}
	if err := json.Unmarshal([]byte(a.request("tools/list", struct{}{}, server...)), &answer); err != nil {
		a.Fatalf("%s: %v", key, err)
	}
	a.catalogues[key] = catalogue{}
	for _, tool := range answer.Result.Tools {
		a.catalogues[key][tool.Name] = tool.InputSchema.Properties
	}
	return a.catalogues[key]
}

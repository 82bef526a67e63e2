package mcpserver_test

import (
	"bytes"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/cli"
	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/replay"
	"github.com/fairtable/fairtable/lang"
)

var update = flag.Bool("update", os.Getenv("FAIRTABLE_UPDATE") != "", "accept additions to the MCP surface")

// runShape runs a shape command, and returns its exit code and all that it printed.
func runShape(t *testing.T, args ...string) (int, string) {
	var out bytes.Buffer
	code := cli.Run(t.Context(), append([]string{"shape"}, args...), cli.Env{Stdout: &out, Stderr: &out, Getenv: func(string) string { return "" }})
	return code, out.String()
}

// Agents are written against these tools, so an addition must be a decision, and a break is refused.
func TestOurSurfaceIsPinned(t *testing.T) {
	const pinned = "testdata/surface.json"
	a, now := withGuests(t), filepath.Join(t.TempDir(), "surface.json")
	args := []string{"check", "testdata/surface.scenario.json", "--baseline", now, "--update", "--url", a.URL + "/mcp"}
	// A scenario cannot know a room's id, or who moves first.
	mover := seat(object{"game_id": "gomoku"}, a.guest("bob"), a.guest("zoe"))[0]
	seated := fmt.Sprintf(`"mac_addr":%q,"room_id":%q`, mover.name, mover.look().get("room_id"))
	for _, call := range []string{
		`get_game_state={%s,"wait":false}`, `submit_action={%s,"wait":false,"action_data":"h8"}`, `resign={%s}`,
	} {
		args = append(args, "--call", fmt.Sprintf(call, seated))
	}
	for _, tool := range []string{"get_player_stats", "get_player_records"} {
		args = append(args, "--call", fmt.Sprintf(`%s={"mac_addr":%q}`, tool, mover.name))
	}
	if code, out := runShape(t, args...); code != 0 || strings.Contains(out, "fails on both sides") {
		t.Fatalf("exit %d:\n%s", code, out)
	}
	const breaking = 2
	switch code, out := runShape(t, "compare", pinned, now, "--fail-on", "info"); {
	case code == 0:
	case code == breaking:
		t.Errorf("this breaks what %s promises, and no update will accept it (see docs/compatibility.md):\n\n%s", pinned, out)
	case !*update:
		t.Errorf("the MCP surface differs from %s:\n\n%s\nIf that is meant, run this and commit the file:\n\n"+
			"\tgo test ./internal/mcpserver -run TestOurSurfaceIsPinned -update", pinned, out)
	default:
		bundle, err := os.ReadFile(now)
		if err == nil {
			err = shape.Replace(pinned, bundle)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestOutsideServerRecordsAndReplays(t *testing.T) {
	c := outsideClients(t)
	scenario, _ := filepath.Abs(filepath.Join("testdata", "everything.scenario.json"))
	bundle := filepath.Join(t.TempDir(), "everything.json")
	everything := []string{"--", filepath.Join(string(c), "node", "bin", "node"),
		filepath.Join(string(c), "node_modules", "@modelcontextprotocol", "server-everything", "dist", "index.js"), "stdio"}
	for _, args := range [][]string{
		append([]string{"record", scenario, "--out", bundle}, everything...),
		append([]string{"check", scenario, "--baseline", bundle, "--fail-on", "info"}, everything...),
		{"compare", bundle, bundle, "--fail-on", "info"},
		{"check", scenario, "--baseline", bundle, "--fail-on", "info", "--", "fairtable", "shape", "replay", bundle},
	} {
		if code, out := runShape(t, args...); code != 0 {
			t.Fatalf("%v exits %d:\n%s", args, code, out)
		}
	}
	file, _ := os.ReadFile(bundle)
	recorded, err := shape.Decode(file)
	if err != nil || bytes.Contains(file, []byte("private word")) {
		t.Fatalf("%v:\n%s", err, file)
	}
	server, err := replay.New(recorded, replay.Options{Warn: func(text lang.Text) { t.Error(text) }})
	if err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(server)
	defer site.Close()
	var ways [][]string
	for _, era := range []string{"legacy", "modern"} {
		ways = append(ways, []string{era, site.URL}, []string{era, "fairtable", "shape", "replay", bundle})
	}
	wantOfEach(t, output(t, c.script(t, "replayed.mjs", ways, scenario)), ways, "errors=0", "tools.0.name=echo", "tools.12.name", "prompts.3.name", "resourceTemplates.1.name",
		"results.0.structuredContent.conditions=[synthetic]", "results.1.content.1.mimeType=image/png", "results.10.contents.0.uri=demo://resource/dynamic/blob/3")
}

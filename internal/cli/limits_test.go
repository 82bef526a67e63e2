package cli_test

import (
	"context"
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

var costly = flag.Bool("costly", false, "also try the limits that take seconds to reach")

// documented returns a figure from a row of docs/limits.md, counting from 0.
func documented(t *testing.T, row string, nth int) int {
	t.Helper()
	manual, err := os.ReadFile("../../docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(manual), "\n| "+row+" | ")
	cell, _, _ := strings.Cut(rest, "|")
	figures := regexp.MustCompile(`\d+(,\d{3})*`).FindAllString(cell, -1)
	if nth >= len(figures) {
		t.Fatal("docs/limits.md has no such row or figure")
	}
	limit, _ := strconv.Atoi(strings.ReplaceAll(figures[nth], ",", "")) // it is digits
	return limit
}

func namesFigure(refusal string, figure int) bool {
	return regexp.MustCompile(`\b` + strconv.Itoa(figure) + `\b`).MatchString(refusal)
}

func TestLimitsAreAsDocumented(t *testing.T) {
	t.Parallel()
	for _, c := range limitCases {
		t.Run(c.row, func(t *testing.T) {
			limit := documented(t, c.row, c.nth)
			if c.cost == bothCostly && !*costly {
				t.Skip("needs -costly")
			}
			if out, code := c.run(t, limit+1); code != 1 || !namesFigure(out, limit) {
				t.Errorf("past the limit of %d: exit code %d, %.300s", limit, code, out)
			}
			if c.cost != cheap && !*costly {
				return
			}
			if out, code := c.run(t, limit); code != c.exit {
				t.Errorf("at the limit of %d: exit code %d, %.300s", limit, code, out)
			}
		})
	}
}

func (c limitCase) run(t *testing.T, n int) (output string, code int) {
	t.Helper()
	dir, text := t.TempDir(), ""
	if c.file != nil {
		text = c.file(n)
		if err := os.WriteFile(filepath.Join(dir, "in"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := strings.Replace(c.command, "N", strconv.Itoa(n), 1)
	return runCapped(t, dir, command, func() io.Reader { return strings.NewReader(text) })
}

// spaces never end.
type spaces struct{}

var manySpaces = strings.Repeat(" ", 64<<10)

func (spaces) Read(p []byte) (int, error) { return copy(p, manySpaces), nil }

func TestEndlessInputIsRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ command, start, want string }{
		{"task -", "", "16 MiB"},
		{"verify -", "x", "16 MiB"},
		{"verify -", "{", "128 MiB"},
		{"places import - --out out.json", "name,", "16 MiB"},
		{"places fetch --near 23,113 --out out.json", "{", "128 MiB"},
		{"shape import - --out out.json", "{", "64 MiB"},
		{"mcp --db mcp.db", "{", "at most 4194304 bytes"},
		{"menu fetch --store 1 --out out.json", "{", "8 MiB"},
		{askModel, "{", "8 MiB"},
		{askAmap, "{", "4 MiB"},
	} {
		dir := t.TempDir()
		out, code := runCapped(t, dir, c.command, func() io.Reader { return io.MultiReader(strings.NewReader(c.start), spaces{}) })
		if _, err := os.Stat(filepath.Join(dir, "out.json")); code != 1 || !strings.Contains(out, c.want) || err == nil {
			t.Errorf("%s: exit code %d, wrote a file: %v, %.400s", c.command, code, err == nil, out)
		}
	}
}

// runCapped runs the program in dir, with input as its standard input and as the reply
// of every outside service. Its memory is capped where the system has prlimit.
func runCapped(t *testing.T, dir, command string, input func() io.Reader) (output string, code int) {
	t.Helper()
	outside := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.Copy(w, input()) }))
	defer outside.Close()
	// With no plainDir, this is the program that testscript has put on the path.
	program, err := exec.LookPath(filepath.Join(plainDir, "fairtable"))
	if err != nil {
		t.Fatal(err)
	}
	args := append([]string{program}, strings.Fields(command)...)
	if prlimit, err := exec.LookPath("prlimit"); err == nil {
		args = append([]string{prlimit, "--data=2147483648", "--core=0"}, args...)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Stdin = dir, input()
	cmd.Env = []string{"HOME=" + dir, "USERPROFILE=" + dir, "AppData=" + dir, "LocalAppData=" + dir, "LANG=en_US.UTF-8", "AMAP_KEY=mock-key", "MCD_MCP_TOKEN=mock-token"}
	for _, service := range []string{"OPENAI_BASE", "OVERPASS", "AMAP", "OPEN_METEO", "MCD_MCP"} {
		cmd.Env = append(cmd.Env, service+"_URL="+outside.URL)
	}
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	if *costly {
		t.Logf("%.80s: %v of CPU", command, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
	}
	return string(out), cmd.ProcessState.ExitCode()
}

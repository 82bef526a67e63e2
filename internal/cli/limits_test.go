package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A limitCase takes its figure from a row of docs/limits.md, and runs the program at that figure and past it.
type limitCase struct {
	row     string
	command string             // N stands for the amount
	file    func(n int) string // the text of the file "in", which is standard input too
	costly  bool               // at the limit, and so is only tried past it
}

func repeated(before, part, after string) func(int) string {
	return func(n int) string { return before + strings.Repeat(part, n) + after }
}

func numbered(before, format string) func(int) string {
	return func(n int) string {
		text := []byte(before)
		for i := range n {
			text = fmt.Appendf(text, format, i)
		}
		return string(text)
	}
}

const (
	importPlaces = "places import in --out out.json"
	twoBots      = " --players bot:random,bot:random"
)

var limitCases = []limitCase{
	{row: "A file, unless listed here", command: "task --task in", file: func(n int) string { return `{"diners":[{"name":"A"}]}` + strings.Repeat(" ", n<<20-25) }},
	{row: "Rows in a table", command: "task --team in", file: func(n int) string { return repeated("name\nAnn\n", "sum\n", "")(n - 2) }},
	{row: "Columns in a CSV file", command: "task --team in", file: func(n int) string { return repeated("name", ",", "\nAnn\n")(n - 1) }},
	{row: "Cells in a table", command: "task --team in", file: func(n int) string { return repeated("name\n", strings.Repeat("a,", 999)+"a\n", "")(n / 1000) }, costly: true},
	{row: "A cell", command: importPlaces, file: repeated("name,lat,lon,other\nA,23,113,", "字", "\n")},
	{row: "A sentence", command: "task -n 1 --json -", file: func(n int) string { return "no beef" + strings.Repeat(".", n-7) }},
	{row: "A cell that is read in a team file", command: "task --team in", file: repeated("name\n", "a", "\n"), costly: true},
	{row: "Diners", command: "task --people N"},
	{row: "Diners", command: "task --team in", file: numbered("name\n", "p%d\n")},
	{row: "Alternatives", command: "order --people 1 --alternatives N"},
	{row: "Hands in a `.phhs` file", command: "verify in", file: numbered("", "[%d]\nvariant='FT'\n"), costly: true},
	{row: "Commas, or dots, in a `.phhs` file", command: "verify in", file: repeated("variant='NT'\nactions=[", "0,", "]"), costly: true},
	{row: "Hands in a hold'em match", command: "play texas_holdem --option hands=N" + twoBots, costly: true},
	{row: "A starting stack", command: "play texas_holdem --option chips=N" + twoBots},
	{row: "Games in a tournament", command: "tournament --game gomoku --players bot:random,bot:strong --games N", costly: true},
	{row: "Games, or a benchmark's attempts, at once", command: "benchmark --tiers easy --tasks 1 --agents beta --parallel N"},
	{row: "Tasks in a tier", command: "benchmark --tasks N", costly: true},
	{row: "Trials of a task; agents in a benchmark", command: "benchmark --tiers easy --tasks 1 --agents beta --trials N"},
	{row: "A model's replies for one task", command: "duel --people 1 --replies N"},
	{row: "A message or a file", command: "shape replay in", file: func(n int) string { return strings.Repeat(" ", n<<20) }, costly: true},
	{row: "A message", command: "meet read -", file: func(n int) string { return "no beef" + strings.Repeat(".", n-7) }},
	{row: "Places in a set", command: importPlaces, file: func(n int) string { return repeated(`{"places":[`, "{},", "{}]}")(n - 1) }, costly: true},
	{row: "Elements in a reply from Overpass", command: importPlaces, file: func(n int) string { return repeated(`{"elements":[`, "{},", "{}]}")(n - 1) }, costly: true},
	{row: "A place's name", command: importPlaces, file: repeated("name,lat,lon\n", "面", ",23,113\n")},
}

func TestLimitsAreAsDocumented(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range limitCases {
		t.Run(c.row, func(t *testing.T) {
			found := regexp.MustCompile(`\n\| ` + regexp.QuoteMeta(c.row) + ` \| ([\d,]+)`).FindSubmatch(manual)
			if found == nil {
				t.Fatal("docs/limits.md has no such row")
			}
			figure := strings.ReplaceAll(string(found[1]), ",", "")
			limit, _ := strconv.Atoi(figure) // it is digits
			if out, code := c.run(t, limit+1); code != 1 || !regexp.MustCompile(`\b`+figure+`\b`).MatchString(out) {
				t.Errorf("past the limit of %d: exit code %d, %.300s", limit, code, out)
			}
			if c.costly {
				return
			}
			if out, code := c.run(t, limit); code != 0 {
				t.Errorf("at the limit of %d: exit code %d, %.300s", limit, code, out)
			}
		})
	}
}

func (c limitCase) run(t *testing.T, n int) (output string, code int) {
	t.Helper()
	dir := t.TempDir()
	// With no plainDir, this is the program that testscript has put on the path.
	cmd := exec.CommandContext(t.Context(), filepath.Join(plainDir, "fairtable"), strings.Fields(strings.Replace(c.command, "N", strconv.Itoa(n), 1))...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "USERPROFILE=" + dir, "AppData=" + dir, "LocalAppData=" + dir, "LANG=en_US.UTF-8"}
	if c.file != nil {
		text := c.file(n)
		if err := os.WriteFile(filepath.Join(dir, "in"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		cmd.Stdin = strings.NewReader(text)
	}
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

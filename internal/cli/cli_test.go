package cli_test

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fairtable/fairtable"
	"github.com/fairtable/fairtable/internal/e2e"
	"github.com/fairtable/fairtable/internal/reference"
)

// plainDir holds the program built without the race detector, if the tests have it.
var plainDir string

type suite struct{ *testing.M }

// Run builds a second program under -race. The detector makes the solver and the
// bots, which run on one goroutine, many times slower, and so is kept for the
// transcripts in which the command line's own goroutines meet.
func (s suite) Run() int {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		dir, err := os.MkdirTemp("", "fairtable-cli")
		if err != nil {
			panic(err)
		}
		defer os.RemoveAll(dir)
		program, err := e2e.Build(dir)
		if err == nil && runtime.GOOS != "windows" {
			err = os.Rename(program, filepath.Join(dir, "fairtable"))
		}
		if plainDir = dir; err != nil {
			panic(err)
		}
	}
	return s.M.Run()
}

func TestMain(m *testing.M) {
	testscript.Main(suite{m}, map[string]func(){"fairtable": func() { fairtable.Main() }})
}

// runScripts runs the transcripts in a folder of testdata against the real program.
//
//   - "exits N ARGS..." runs fairtable and requires that exit code.
//   - "concurrent" has the rest of the script run under the race detector, if the tests are.
//   - "[!reference] skip" starts a script that needs the reference data, which is in $REFERENCE.
func runScripts(t *testing.T, dir string, setUp func(*testscript.Env), commands scriptCommands) {
	all := scriptCommands{
		"exits":      exits,
		"concurrent": func(ts *testscript.TestScript, _ bool, _ []string) { ts.Setenv("PATH", os.Getenv("PATH")) },
	}
	maps.Copy(all, commands)
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join("testdata", dir),
		UpdateScripts: os.Getenv("FAIRTABLE_UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			if plainDir != "" {
				env.Setenv("PATH", plainDir+string(os.PathListSeparator)+env.Getenv("PATH"))
			}
			env.Setenv("REFERENCE", reference.Dir())
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			setUp(env)
			return nil
		},
		Condition: func(cond string) (bool, error) { return cond == "reference" && reference.Dir() != "", nil },
		Cmds:      all,
	})
}

type scriptCommands = map[string]func(*testscript.TestScript, bool, []string)

func TestScripts(t *testing.T) { runScripts(t, "script", func(*testscript.Env) {}, nil) }

func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec("fairtable", args[1:]...); err != nil {
		failure, ok := err.(interface{ ExitCode() int })
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = failure.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit code %d, want %s", got, args[0])
	}
}

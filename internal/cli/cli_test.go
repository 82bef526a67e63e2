package cli_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fairtable/fairtable"
	"github.com/fairtable/fairtable/internal/reference"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"fairtable": func() { fairtable.Main() }})
}

// TestScripts runs the transcripts in testdata/script against the real program.
// "exits N ARGS..." runs fairtable and requires that exit code. Scripts that need
// the reference data start with "[!reference] skip" and find it in $REFERENCE.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join("testdata", "script"),
		UpdateScripts: os.Getenv("FAIRTABLE_UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REFERENCE", reference.Dir())
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Condition: func(cond string) (bool, error) { return cond == "reference" && reference.Dir() != "", nil },
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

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

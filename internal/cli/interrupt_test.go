package cli

import (
	"context"
	"io"
	"os"
	"strings"
	"testing"
)

// A stalledInput is a keyboard at which somebody presses Ctrl-C, and types nothing.
type stalledInput struct {
	interrupt func()
	released  <-chan struct{}
}

func (s stalledInput) Read([]byte) (int, error) {
	s.interrupt()
	<-s.released
	return 0, io.EOF
}

func TestCtrlCEndsAWaitForInputAndWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{
		"order - --out a.json", "duel - --html a.html", "verify -", "menu import - --out a.json", "places import - --out a.json",
		"shape import - --out a.json", "benchmark score - --csv a.csv", "eat --ask --confirm 1 --calendar a.ics", "weekend - --no-weather --confirm 1 --calendar a.ics",
		"play gomoku --out a.json", "memory add - --memory a.json",
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		var errs strings.Builder
		code := Run(ctx, strings.Fields(line), Env{Stdin: stalledInput{interrupt, t.Context().Done()}, Stdout: io.Discard, Stderr: &errs, Getenv: func(string) string { return "" }})
		if left, _ := os.ReadDir("."); code != 1 || !strings.HasSuffix(errs.String(), "cancelled\n") || len(left) > 0 {
			t.Fatalf("%s: exit %d, leaving %v\n%s", line, code, left, &errs)
		}
	}
}

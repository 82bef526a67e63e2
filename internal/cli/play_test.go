package cli

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/games/holdem"
	"github.com/fairtable/fairtable/lang"
)

func TestTwoHumansNeverShareAScreen(t *testing.T) {
	seats := []sitter{{name: "Ann"}, {name: "Bo"}}
	m, err := match.New(holdem.Game, sitterNames(seats), nil, game.SeedOf("3"))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	screen := newConsole(strings.NewReader("\nraise 60\nlate\n\nraise 200\n\nfold\n"), &out, lang.EN, m, 0)
	defer screen.close()
	screen.keys.live = true
	if err := (match.Table{Players: screen.seat(seats), Moved: screen.moved}).Run(t.Context(), m); err != nil {
		t.Fatal(err)
	}
	screens := strings.Split(out.String(), scrollAway)
	if len(screens) != 3 || strings.Count(screens[1], "Pass the keyboard to Bo") != 2 {
		t.Fatalf("the screens are %q", screens)
	}
	for i, shown := range screens {
		own, other := seats[i%2].name, seats[1-i%2].name
		if !strings.Contains(shown, own+" (you)") || strings.Contains(shown, other+" (you)") {
			t.Errorf("screen %d should be %s's alone:\n%s", i, own, shown)
		}
	}
}

func TestTheClockRunsForAHuman(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, typist := io.Pipe()
		defer typist.Close()
		go func() {
			for _, line := range []string{"h8\n", "h8\n"} {
				time.Sleep(20 * time.Second)
				_, _ = io.WriteString(typist, line)
			}
		}()
		var out strings.Builder
		code := Run(t.Context(), []string{"play", "gomoku", "--clock", "30s"}, Env{Stdin: in, Stdout: &out, Stderr: &out, Getenv: func(string) string { return "" }})
		if want := "human (10s left)>"; code != exitDone || !strings.Contains(out.String(), want+" \nhuman ran out of time") {
			t.Errorf("exit %d; an illegal move must not restart the clock:\n%s", code, &out)
		}
	})
}

func TestTypedLinesInAnyEncoding(t *testing.T) {
	const typed = "认输\r\n"
	gbk, err1 := simplifiedchinese.GBK.NewEncoder().String(typed)
	wide, err2 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(typed)
	if err := errors.Join(err1, err2); err != nil {
		t.Fatal(err)
	}
	for _, input := range []string{typed, "\uFEFF" + typed, gbk, wide} {
		keys := newKeyboard(strings.NewReader(input))
		if line, err := keys.line(t.Context()); line != "认输" {
			t.Errorf("%q reads as %q, %v", input, line, err)
		}
		keys.close()
	}
}

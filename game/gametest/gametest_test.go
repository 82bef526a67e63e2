package gametest_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/game/gametest"
	"github.com/fairtable/fairtable/lang"
)

// witness stands in for a test, to hear how it fails.
type witness struct {
	testing.TB
	failure string
}

func (w *witness) Fatalf(format string, args ...any) {
	w.failure = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func wantFailure(t *testing.T, g game.Game, want string) {
	t.Helper()
	w, done := &witness{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		gametest.Run(w, g)
	}()
	if <-done; !strings.Contains(w.failure, want) {
		t.Errorf("Run failed with %q, want %q", w.failure, want)
	}
}

func TestSoundGamePasses(t *testing.T) { gametest.Run(t, bidsGame("")) }

func TestBrokenGamesAreCaught(t *testing.T) {
	for flaw, want := range map[string]string{
		"leak in view":            "a leak: what",
		"leak to spectator":       "a leak: what the spectator is shown",
		"leak of sealed move":     "a leak: what",
		"leak in Chinese text":    "a leak: what",
		"leak in legal":           "a leak: what seat",
		"leak in error":           "a leak: the answer to",
		"leak in history":         "the history tells a sealed move",
		"shows the seed":          "is shown the seed",
		"lazy redeal":             "redealing never changed",
		"cannot redeal":           "must be a Redealer",
		"peeking bot":             "depends on more than its seat sees",
		"illegal bot":             "bot strong plays",
		"mutates on error":        "an illegal move changed the match:",
		"mutates unseen on error": "an illegal move changed the match's end",
		"accepts junk":            "{} is accepted",
		"panics":                  "panic: runtime error",
		"English only":            "in both languages",
		"nondeterministic":        "the log does not replay",
		"deals by name":           "depends on who sits",
		"logs thoughts":           "the canonical form",
		"rewrites history":        "rewrote the history",
		"shares its view":         "changed a view",
		"no end":                  "no end after",
		"lists an illegal move":   "is refused",
		"illegal default":         "the default move",
		"ignores resignation":     "is to act again",
		"short result":            "one entry for each seat",
	} {
		t.Run(flaw, func(t *testing.T) { wantFailure(t, bidsGame(flaw), want) })
	}
}

func TestBrokenDescriptorsAreCaught(t *testing.T) {
	for want, spoil := range map[string]func(*game.Game){
		"the ID":       func(g *game.Game) { g.ID = "Two Words" },
		"Version":      func(g *game.Game) { g.Version = 0 },
		"out of order": func(g *game.Game) { g.Seats.Default = 3 },
		"random":       func(g *game.Game) { g.Bots = nil },
		"the title":    func(g *game.Game) { g.Title.ZH = "" },
		"the Picture":  func(g *game.Game) { g.Picture = func(any) string { return "<svg></svg>" } },
		"default options": func(g *game.Game) {
			g.Options = []game.Option{{Name: "n", About: lang.T("size", "大小"), Default: "9", Max: 5}}
		},
	} {
		g := bidsGame("")
		spoil(&g)
		wantFailure(t, g, want)
	}
}

// A random bid averages 1.75, so bidding 3 for four rounds is 5 ahead of the
// rival, and 2.5 above the table's mean.
func TestMeasure(t *testing.T) {
	got := gametest.Measure(t, bidsGame(""), gametest.Case{Matches: 400}, "strong", "random")
	if got.Matches != 400 || got.Wins < 390 || got.Low > 2.5 || got.High < 2.5 || got.High-got.Low > 0.2 {
		t.Errorf("strong against random: %v", got)
	}
	if even := gametest.Measure(t, bidsGame(""), gametest.Case{}, "random", "random"); even.Low > 0 || even.High < 0 {
		t.Errorf("random against itself: %v", even)
	}
}

package phh

import (
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/fairtable/fairtable/internal/games/holdem/engine"
	"github.com/fairtable/fairtable/internal/reference"
)

const generated = "games/data/generated-sidepots.phhs"

func parseAll(t testing.TB, text []byte) []Hand {
	t.Helper()
	hands, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return hands
}

func TestRecordedHands(t *testing.T) {
	for _, c := range []struct {
		file     string
		hands    int
		oddChips string // the hands that split them another way
	}{
		{"games/data/pluribus.phhs", 1985, "51 639 793 1139 1437 1668 1749 1750"},
		{"games/data/wsop-2023-nt.phhs", 11, ""},
		{generated, 500, "19 40 118 124 214 430 490"},
	} {
		hands := parseAll(t, reference.Read(t, c.file))
		var differing []string
		for _, hand := range hands {
			outcome := hand.Replay()
			if outcome.Err != nil {
				t.Errorf("%s: %v", c.file, outcome.Err)
			} else if !slices.Equal(outcome.Stacks, hand.Finishing) {
				differing = append(differing, hand.ID)
			}
		}
		if got := strings.Join(differing, " "); len(hands) != c.hands || got != c.oddChips {
			t.Errorf("%s: %d hands of which %q differ, want %d and %q", c.file, len(hands), got, c.hands, c.oddChips)
		}
	}
}

// TestRecordedTheftsAreCaught moves one chip between each two players of each hand.
func TestRecordedTheftsAreCaught(t *testing.T) {
	for _, hand := range parseAll(t, reference.Read(t, generated)) {
		recorded, ours := hand.Finishing, hand.Replay().Stacks
		for pair := range len(recorded) * len(recorded) {
			hand.Finishing = slices.Clone(recorded)
			hand.Finishing[pair/len(recorded)] += Chip
			hand.Finishing[pair%len(recorded)] -= Chip
			honest := slices.Equal(hand.Finishing, recorded) || slices.Equal(hand.Finishing, ours)
			if hand.Replay().Err == nil && !honest {
				t.Errorf("hand %s passes with %v for %v", hand.ID, hand.Finishing, recorded)
			}
		}
	}
}

func TestGeneratedChoicesAndOddChips(t *testing.T) {
	text := reference.Read(t, generated)
	var notes map[string]struct {
		Legal   [][4]engine.Chips `toml:"_legal"`
		OneEach []engine.Chips    `toml:"_finishing_stacks_one_chip_each"`
	}
	if err := toml.Unmarshal(text, &notes); err != nil {
		t.Fatal(err)
	}
	const chip = engine.Chips(Chip)
	decisions := 0
	for _, hand := range parseAll(t, text) {
		var legal [][4]engine.Chips
		r, want := hand.start(), notes[hand.ID]
		for _, action := range hand.Actions {
			if r.Actor != engine.Nobody {
				c := r.Choices()
				legal = append(legal, [4]engine.Chips{engine.Chips(r.Actor + 1), c.Call / chip, c.MinRaise / chip, c.MaxRaise / chip})
			}
			if err := r.apply(action); err != nil {
				t.Fatal(err)
			}
		}
		if decisions += len(legal); !slices.Equal(legal, want.Legal) {
			t.Errorf("hand %s: choices %v, want %v", hand.ID, legal, want.Legal)
		}
		if got := hand.Replay().Stacks; want.OneEach != nil && !slices.Equal(got, amounts(want.OneEach, Chip)) {
			t.Errorf("hand %s: stacks %v, want %v", hand.ID, got, want.OneEach)
		}
	}
	if decisions != 4188 {
		t.Errorf("%d decisions, want 4188", decisions)
	}
}

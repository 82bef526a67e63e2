package cards

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/reference"
)

// rlcard gives a play's category and strength as RLCard's catalogue does.
func rlcard(p Play) string {
	category := map[Kind]string{
		Single: "solo", Pair: "pair", Trio: "trio", TrioWithSingle: "trio_solo", TrioWithPair: "trio_pair",
		Straight: "solo_chain", PairChain: "pair_chain", Airplane: "trio_chain",
		AirplaneWithSingles: "trio_solo_chain", AirplaneWithPairs: "trio_pair_chain",
		FourWithSingles: "four_two_solo", FourWithPairs: "four_two_pair", Bomb: "bomb", Rocket: "rocket",
	}[p.Kind]
	if strings.HasSuffix(category, "chain") {
		category += fmt.Sprint("_", p.Length)
	}
	strength := p.Rank
	switch {
	case p.Kind == Rocket:
		strength = 0
	case patterns[p.Kind].kickers > 0: // RLCard counts these from 1
		strength++
	}
	return fmt.Sprintf("%s\t%d", category, strength)
}

// TestClassifierAcceptsNothingBeyondTheCatalogue ties the classifier to the
// generator; this ties both to RLCard.
func TestPlaysAreExactlyRLCards(t *testing.T) {
	theirs := map[Set]string{}
	for line := range strings.Lines(string(reference.Read(t, "games/data/doudizhu-rlcard-actions.tsv"))) {
		text, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
		p := play(t, text)
		if got := rlcard(p); got != want || p.Cards.Len() != len(text) {
			t.Fatalf("%s is read as %v, %q; want %q", text, p, got, want)
		}
		theirs[p.Cards] = want
	}
	ours := catalogue()
	for _, p := range ours {
		if theirs[p.Cards] != rlcard(p) {
			t.Fatalf("generated %v, which RLCard has as %q", p.Text(), theirs[p.Cards])
		}
	}
	if len(ours) != len(theirs) {
		t.Errorf("generated %d plays, RLCard has %d", len(ours), len(theirs))
	}
}

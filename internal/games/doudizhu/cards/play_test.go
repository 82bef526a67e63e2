package cards

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func set(t testing.TB, text string) Set {
	t.Helper()
	s, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func play(t testing.TB, text string) Play {
	t.Helper()
	p, ok := Classify(set(t, text))
	if !ok && text != "" {
		t.Fatalf("%s is not a play", text)
	}
	return p
}

func catalogue() []Play { return slices.Collect(Plays(Deck(), Play{})) }

// subsets visits every set of cards within hand.
func subsets(hand Set, visit func(Set)) {
	for s := (Set{}); ; {
		visit(s)
		r := Three
		for ; r < Ranks && s[r] == hand[r]; r++ {
			s[r] = 0
		}
		if r == Ranks {
			return
		}
		s[r]++
	}
}

func TestCatalogueHasThePublishedCounts(t *testing.T) {
	want := map[Kind]int{
		Single: 15, Pair: 13, Trio: 13, TrioWithSingle: 182, TrioWithPair: 156,
		Straight: 36, PairChain: 52, Airplane: 45, AirplaneWithSingles: 21822, AirplaneWithPairs: 2939,
		FourWithSingles: 1326, FourWithPairs: 858, Bomb: 13, Rocket: 1,
	}
	got, distinct := map[Kind]int{}, map[Set]bool{}
	for _, p := range catalogue() {
		got[p.Kind]++
		distinct[p.Cards] = true
		if read, _ := Classify(p.Cards); read != p {
			t.Fatalf("generated %v, classified as %v", p.Text(), read.Text())
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if len(distinct) != 27471 {
		t.Errorf("%d different sets of cards, want 27471", len(distinct))
	}
}

// The classifier accepts a body that the set holds plus whatever else is in the
// set, so this tries each body with every choice of extra cards.
func TestClassifierAcceptsNothingBeyondTheCatalogue(t *testing.T) {
	known := map[Set]bool{}
	for _, p := range catalogue() {
		known[p.Cards] = true
	}
	var extend func(s Set, from Rank, more uint8)
	extend = func(s Set, from Rank, more uint8) {
		if _, ok := Classify(s); ok != known[s] {
			t.Fatalf("Classify(%v) = %v, but the generator disagrees", s, ok)
		}
		for r := from; r < Ranks && more > 0 && s.Len() < MaxHand; r++ {
			if next := s; s[r] < Deck()[r] {
				next[r]++
				extend(next, r, more-1)
			}
		}
	}
	for kind := Single; kind < Rocket; kind++ {
		pat := patterns[kind]
		for length := pat.shortest; length <= pat.longest; length++ {
			// Bodies run one rank past the ceiling, into what must be refused.
			for from := Three; from+Rank(length)-1 <= min(pat.ceiling()+1, BigJoker); from++ {
				kickers := pat.kickers * pat.kickerWidth * length
				if kickers <= 6 || from == Four { // eight kickers fall in too many ways to repeat at each rank
					extend(Run(kind, from, length).Cards, Three, max(kickers, 1))
				}
			}
		}
	}
}

func TestPlaysOfAHandAreItsSubsetsThatBeatTheTable(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 12 {
		deck := Deck().Row()[round%2*28:] // half the hands are thick with trios and bombs
		rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		hand := deck[:14+round%2*6].Set()
		var all []Play
		subsets(hand, func(s Set) {
			if p, ok := Classify(s); ok {
				all = append(all, p)
			}
		})
		for _, table := range []Play{{}, all[rng.IntN(len(all))], all[rng.IntN(len(all))]} {
			want := slices.DeleteFunc(slices.Clone(all), func(p Play) bool { return !p.Beats(table) })
			got := slices.Collect(Plays(hand, table))
			if len(got) != len(want) || slices.ContainsFunc(want, func(p Play) bool { return !slices.Contains(got, p) }) {
				t.Fatalf("%v on %v:\n got %v\nwant %v", hand, table, got, want)
			}
		}
	}
}

func TestPublicBugReports(t *testing.T) {
	for _, c := range []struct {
		report, cards string
		kind          Kind
		length        uint8
	}{
		{"datamllab/rlcard#27", "33334444", Pass, 0},
		{"datamllab/rlcard#27", "34445555", Pass, 0},
		{"datamllab/rlcard#27", "555666777888", Airplane, 4},
		{"datamllab/rlcard#300", "33344455", AirplaneWithSingles, 2},
		{"datamllab/rlcard#300", "333344", FourWithSingles, 1},
		{"ljheee/PlayCard#2", "99923", Pass, 0},
		{"kono-dada/doudizhu#8", "KKKAAA69", AirplaneWithSingles, 2},
	} {
		if p, _ := Classify(set(t, c.cards)); p.Kind != c.kind || p.Length != c.length {
			t.Errorf("%s: %s is %v of length %d, want %v of length %d", c.report, c.cards, p.Kind, p.Length, c.kind, c.length)
		}
	}
}

func TestBeats(t *testing.T) {
	for _, c := range []struct {
		play, table string
		want        bool
	}{
		{"3", "", true}, {"", "", false}, {"", "3", false},
		{"2", "A", true}, {"A", "2", false}, {"R", "B", true}, {"7", "7", false}, {"44", "3", false},
		{"4443", "333R", true}, {"333R", "4445", false}, {"44455", "3335", false},
		{"45678", "34567", true}, {"456789", "34567", false},
		{"44455566", "333444AA", true}, {"555666777888", "333444555789", false},
		{"3333", "R", true}, {"3333", "2222AK", true}, {"444456", "3333", false},
		{"4444", "3333", true}, {"3333", "4444", false}, {"BR", "2222", true}, {"2222", "BR", false},
	} {
		if got := play(t, c.play).Beats(play(t, c.table)); got != c.want {
			t.Errorf("%q beats %q = %v", c.play, c.table, got)
		}
	}
}

func TestWhyNot(t *testing.T) {
	for text, want := range map[string]string{
		"3333BR": "jokers cannot both", "333444BR": "jokers cannot both",
		"3334445555": "four of a kind cannot", "34445555": "rank of a trio",
		"3334445556667779": "cannot adjoin", "99923": "must be pairs",
		"333555": "consecutive trios", "AAA222": "from 3 to A", "33335": "four of a kind goes", "333456": "a trio goes",
		"334": "do not mix", "34": "must be a pair", "JQKA2": "without 2", "3344": "three or more", "3456": "five or more",
		"34568": "consecutive cards", "": "no cards",
	} {
		s := set(t, text)
		if _, ok := Classify(s); ok {
			t.Errorf("%s is accepted", text)
		}
		if got := WhyNot(s); !strings.Contains(got.EN, want) {
			t.Errorf("WhyNot(%s) = %q, want %q in it", text, got, want)
		}
	}
}

func BenchmarkPlays(b *testing.B) {
	hand := set(b, "3334445556789TJQQKA2")
	for b.Loop() {
		for p := range Plays(hand, Play{}) {
			_ = p
		}
	}
}

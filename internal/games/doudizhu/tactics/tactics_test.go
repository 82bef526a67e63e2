package tactics

import (
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/doudizhu/cards"
)

func set(t *testing.T, text string) cards.Set {
	t.Helper()
	s, err := cards.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// at is what a seat knows of these hands. The first is the landlord's.
func at(t *testing.T, hands string, seat, holder int, table string) Position {
	t.Helper()
	pos := Position{Seat: seat, Holder: holder}
	pos.Table, _ = cards.Classify(set(t, table))
	for i, text := range strings.Split(hands, "/") {
		hand := set(t, text)
		pos.Left[i] = hand.Len()
		if i == seat {
			pos.Hand = hand
		} else {
			pos.Unseen = pos.Unseen.Plus(hand)
		}
	}
	return pos
}

func TestChoose(t *testing.T) {
	for _, c := range []struct {
		habit, hands string
		seat, holder int
		table, want  string
	}{
		{"leads a straight whole", "34567JJ2/3588899TQKA/44669TQKA2R", 0, 0, "", "34567"},
		{"gives a trio its worst card", "3555KK2/4688899TQKA/44669TJQA2R", 0, 0, "", "5553"},
		{"follows without breaking a straight", "356TTJJQKA2/45678TAA/3447899K2R", 1, 0, "3", "T"},
		{"leaves a partner's high card", "3456688TJQQ/3579TJKK/4479JA22R", 2, 1, "A", ""},
		{"does not bomb a partner", "3456688TJQQ/3579TJKK/4479JAAAA", 2, 1, "55", ""},
		{"feeds a partner's last card", "3456688TJQQKKA/3779TJJAA/K", 1, 1, "", "3"},
		{"blocks a last card from the top", "K/3456688TJQQ/3579TJJ2", 2, 1, "4", "2"},
		{"leads pairs against a last card", "K/3456688TJQQ/3599JQA2", 2, 2, "", "99"},
		{"keeps a bomb with a bad hand", "3456TTJQQKA2/3468J9999/557TJKA2R", 1, 0, "KK", ""},
		{"bombs to go out", "3456TTJQQKA2/39999/557TJKA2R", 1, 0, "KK", "9999"},
		{"counts that the ace is top", "3A/4456688TJQQ/5579TJKK", 0, 0, "", "A"},
	} {
		if got := Choose(at(t, c.hands, c.seat, c.holder, c.table), game.Seed{}.Rand()); got.Cards != set(t, c.want) {
			t.Errorf("%s: played %q, want %q", c.habit, got, c.want)
		}
	}
}

func TestBidsByStrength(t *testing.T) {
	for hand, want := range map[string]int{"334467799TJJQKK5A": 0, "33446688TTJQQKKA9": 0, "345678TTTKKA222BR": 3} {
		if got := Bid(set(t, hand)); got != want {
			t.Errorf("Bid(%s) = %d, want %d", hand, got, want)
		}
	}
}

// minimax solves a layout with no table of known positions and no short cuts.
func minimax(hands [seats]cards.Set, seat, holder int, table cards.Play) (landlordWins bool) {
	if seat == holder {
		table = cards.Play{}
	}
	var outcomes []bool
	for p := range cards.Plays(hands[seat], table) {
		after := hands
		if after[seat] = hands[seat].Minus(p.Cards); after[seat].Len() == 0 {
			return seat == 0
		}
		outcomes = append(outcomes, minimax(after, next(seat), seat, p))
	}
	if seat != holder {
		outcomes = append(outcomes, minimax(hands, next(seat), holder, table))
	}
	return slices.Contains(outcomes, seat == 0) == (seat == 0)
}

func TestSolverAgreesWithPlainMinimax(t *testing.T) {
	r := game.Seed{}.Rand()
	for range 100 {
		deck := cards.Deck().Row()[30:]
		game.Shuffle(r, deck)
		hands := [seats]cards.Set{deck[:4].Set(), deck[4:7].Set(), deck[7:10].Set()}
		s := solver{budget: nodeBudget, known: map[layout]bool{}}
		if got := s.landlordWins(layout{hands: hands}); got != minimax(hands, 0, 0, cards.Play{}) {
			t.Fatalf("%v: the solver says landlord wins = %v", hands, got)
		}
	}
}

func TestGuessesFitWhatIsKnown(t *testing.T) {
	pos, r := at(t, "349R/56/78J", 1, 1, ""), game.Seed{}.Rand()
	pos.Kitty = set(t, "9R")
	for range 20 {
		h := guess(pos, r).hands
		if !h[0].Holds(pos.Kitty) || h[0].Len() != 4 || h[1] != pos.Hand || h[0].Plus(h[2]) != pos.Unseen {
			t.Fatalf("guessed %v", h)
		}
	}
}

package tactics

import (
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/doudizhu/cards"
)

const (
	// endgameCards is the most cards in all hands at which the search starts.
	endgameCards = 16
	// guesses is how many ways of sharing the unseen cards are solved.
	guesses = 16
	// nodeBudget is the most positions opened for one move.
	nodeBudget = 4000
)

// searchEndgame guesses at the hidden hands, solves each guess with the cards
// face up, and returns the choice that scores best. Ties go to the earlier
// choice, so the rules of thumb decide where the search sees no difference.
func searchEndgame(pos Position, choices []choice, r *game.Rand) cards.Play {
	s := solver{landlord: pos.Landlord, budget: nodeBudget, known: map[layout]bool{}}
	scores := make([]int, len(choices))
	for range guesses {
		start, updated := guess(pos, r), slices.Clone(scores)
		for i, c := range choices {
			stake := 1
			if c.play.Explosive() {
				stake = 2
			}
			if s.landlordWins(start.after(c.play)) != (pos.Seat == pos.Landlord) {
				stake = -stake
			}
			updated[i] += stake
		}
		if s.budget < 0 { // this guess was cut short, so it has no vote
			break
		}
		scores = updated
	}
	return choices[slices.Index(scores, slices.Max(scores))].play
}

// guess shares out the unseen cards in a way that fits what the seat knows.
func guess(pos Position, r *game.Rand) layout {
	l := layout{turn: uint8(pos.Seat), holder: uint8(pos.Holder), table: pos.Table}
	if pos.Seat != pos.Landlord {
		l.hands[pos.Landlord] = pos.Kitty
	}
	pool := pos.Unseen.Minus(l.hands[pos.Landlord]).Row()
	game.Shuffle(r, pool)
	l.hands[pos.Seat] = pos.Hand
	for seat, hand := range l.hands {
		missing := pos.Left[seat] - hand.Len()
		l.hands[seat], pool = hand.Plus(pool[:missing].Set()), pool[missing:]
	}
	return l
}

// A layout is a position with every card known.
type layout struct {
	hands        [seats]cards.Set
	table        cards.Play
	turn, holder uint8
}

// after returns the layout once the seat to move has played or passed. What
// cannot matter any more is cleared, so that equal positions compare equal.
func (l layout) after(p cards.Play) layout {
	if p.Kind != cards.Pass {
		l.hands[l.turn] = l.hands[l.turn].Minus(p.Cards)
		l.table, l.holder = cards.Play{Kind: p.Kind, Rank: p.Rank, Length: p.Length}, l.turn
	}
	if l.turn = (l.turn + 1) % seats; l.turn == l.holder {
		l.table = cards.Play{}
	}
	return l
}

type solver struct {
	landlord int
	budget   int
	known    map[layout]bool
}

// landlordWins solves l. Once the budget is spent its answers mean nothing.
func (s *solver) landlordWins(l layout) bool {
	if l.hands[l.holder] == (cards.Set{}) {
		return int(l.holder) == s.landlord
	}
	wins, ok := s.known[l]
	if ok {
		return wins
	}
	if s.budget--; s.budget < 0 {
		return false
	}
	wins = s.moverWins(l) == (int(l.turn) == s.landlord)
	s.known[l] = wins
	return wins
}

func (s *solver) moverWins(l layout) bool {
	isLandlord := int(l.turn) == s.landlord
	if whole, ok := cards.Classify(l.hands[l.turn]); ok && whole.Beats(l.table) {
		return true
	}
	for p := range cards.Plays(l.hands[l.turn], l.table) {
		if s.landlordWins(l.after(p)) == isLandlord || s.budget < 0 {
			return true
		}
	}
	return l.table.Kind != cards.Pass && s.landlordWins(l.after(cards.Play{})) == isLandlord
}

package tactics

import "github.com/fairtable/fairtable/internal/games/doudizhu/cards"

// Costs are in hundredths of a turn. A low card costs about one turn to be rid
// of; a card that nothing outranks wins a turn, and so has a negative cost.
const (
	turn       = 100
	bombCost   = -130
	rocketCost = -230
)

// A planner splits hands into the plays that cost least, given the cards that
// the others still hold.
type planner struct {
	group [5][cards.Ranks]int // the cost of so many cards of a rank, played together
	known map[cards.Set]int
}

func newPlanner(unseen cards.Set) *planner {
	pl := &planner{known: map[cards.Set]int{}}
	half := 1 + unseen.Len()/5 // with so many cards above it, a single is middling
	var singles, pairs, trios int
	for r := int(cards.BigJoker); r >= 0; r-- {
		pl.group[1][r] = -100 + 250*singles/(singles+half)
		pl.group[2][r] = -70 + 200*pairs/(pairs+half)
		pl.group[3][r] = -30 + 140*trios/(trios+half)
		pl.group[4][r] = bombCost - r
		// Unseen cards are shared by two hands, so a pair or trio of them is only
		// likely to be together, and likelier the more there are.
		singles += int(unseen[r])
		pairs += [...]int{0, 0, 2, 4, 4}[unseen[r]]
		trios += [...]int{0, 0, 0, 1, 3}[unseen[r]]
	}
	return pl
}

// runCost is lower for runs that are high or long, as those are seldom beaten.
func runCost(p cards.Play) int {
	return max(0, 75-4*int(p.Top())-2*(int(p.Length*p.Kind.Width())-5))
}

// playCost is the cost of one play of a plan. Kickers ride free.
func (pl *planner) playCost(p cards.Play) int {
	switch {
	case p.Kind == cards.Rocket:
		return rocketCost
	case p.Length > 1:
		return runCost(p)
	case p.Kind == cards.FourWithSingles || p.Kind == cards.FourWithPairs:
		return 0
	}
	return pl.group[p.Kind.Width()][p.Rank]
}

// cost is the least total over the ways to split hand into plays.
func (pl *planner) cost(hand cards.Set) int {
	cost, ok := pl.known[hand]
	if !ok {
		cost = pl.split(hand, cards.Three, 0)
		pl.known[hand] = cost
	}
	return cost
}

var runs = [...]struct {
	kind     cards.Kind
	shortest uint8
}{{cards.Straight, 5}, {cards.PairChain, 3}, {cards.Airplane, 2}}

// split tries taking out each run that starts at from or above. carriers counts
// the trios in airplanes taken out so far, each of which can carry a kicker.
func (pl *planner) split(hand cards.Set, from cards.Rank, carriers int) int {
	best := pl.groupsCost(hand, carriers)
	for low := from; low < cards.Ace; low++ {
		for _, run := range runs {
			for top := low; top <= cards.Ace && hand[top] >= run.kind.Width(); top++ {
				length := uint8(top-low) + 1
				if length < run.shortest {
					continue
				}
				p, carrying := cards.Run(run.kind, low, length), carriers
				if run.kind == cards.Airplane {
					carrying += int(length)
				}
				best = min(best, runCost(p)+pl.split(hand.Minus(p.Cards), low, carrying))
			}
		}
	}
	return best
}

// groupsCost plays each rank by itself, with the lowest singles and pairs as
// kickers of the trios.
func (pl *planner) groupsCost(hand cards.Set, carriers int) int {
	total := 0
	if hand.HasRocket() {
		total, hand[cards.SmallJoker], hand[cards.BigJoker] = rocketCost, 0, 0
	}
	for _, n := range hand {
		if n == 3 {
			carriers++
		}
	}
	for r, n := range hand {
		cost := pl.group[n][r]
		switch {
		case r == int(cards.Two) && (n == 2 || n == 3): // twos are worth more one at a time
			cost = min(cost, int(n)*pl.group[1][r], pl.group[2][r]+int(n-2)*pl.group[1][r])
		case (n == 1 || n == 2) && cost > 0 && carriers > 0:
			carriers--
			cost = 0
		}
		total += cost
	}
	return total
}

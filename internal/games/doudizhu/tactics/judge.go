package tactics

import "github.com/fairtable/fairtable/internal/games/doudizhu/cards"

// Merits that outweigh any saving in turns.
const (
	goesOut  = 100 * turn
	runsOut  = 50 * turn
	decisive = 10 * turn
)

// runOutBudget is the most plays tried in looking for a sure way out.
const runOutBudget = 2000

// A judge rates the plays of one position by rules of thumb.
type judge struct {
	Position
	*planner
	budget int
}

func newJudge(pos Position) *judge {
	return &judge{Position: pos, planner: newPlanner(pos.Unseen), budget: runOutBudget}
}

func (j *judge) merit(p cards.Play) int {
	rest := j.Hand.Minus(p.Cards)
	if rest.Len() == 0 {
		return goesOut
	}
	merit := 0
	if j.holds(p) && j.canRunOut(rest) {
		merit = runsOut
	}
	switch {
	case j.leading():
		return merit + j.leadMerit(p, rest)
	case j.opposes(j.Holder):
		return merit + j.beatMerit(p, rest)
	}
	return merit + j.overtakeMerit(p, rest)
}

// holds reports whether, by the count of cards, no opponent can answer p in kind.
func (j *judge) holds(p cards.Play) bool {
	_, most := j.opponents()
	if p.Cards.Len() > most {
		return true
	}
	answer := cards.Lowest(j.Unseen, p)
	return answer.Kind != p.Kind
}

// canRunOut reports whether hand can be led out without losing the lead.
func (j *judge) canRunOut(hand cards.Set) bool {
	if _, ok := cards.Classify(hand); ok {
		return true
	}
	for p := range cards.Plays(hand, cards.Play{}) {
		if j.budget--; j.budget < 0 {
			return false
		}
		if j.holds(p) && j.canRunOut(hand.Minus(p.Cards)) {
			return true
		}
	}
	return false
}

// letsOut reports whether an opponent might answer p with a last play.
func (j *judge) letsOut(p cards.Play) bool {
	for seat, n := range j.Left {
		if j.opposes(seat) && n == p.Cards.Len() && !j.holds(p) {
			return true
		}
	}
	return false
}

// leadMerit likes the weakest play of the best plan, and saves the strong ones
// for winning the lead back.
func (j *judge) leadMerit(p cards.Play, rest cards.Set) int {
	waste := j.playCost(p) + j.cost(rest) - j.cost(j.Hand)
	merit := -2*waste + j.playCost(p) - 6*int(p.Rank)
	if p.Explosive() {
		merit -= 3 * turn
	}
	partnerNext := !j.opposes(next(j.Seat))
	switch {
	case partnerNext && j.Left[next(j.Seat)] == 1 && p.Kind == cards.Single && !j.holds(p):
		merit += decisive - turn*int(p.Rank)/2
	case j.letsOut(p) && p.Kind == cards.Single: // if it must be singles, from the top
		merit = -decisive + 20*int(p.Rank)
	case j.letsOut(p) && p.Kind == cards.Pair:
		merit -= 3 * turn / 2
	}
	return merit
}

// beatMerit weighs what p does to the hand against the need to stop an opponent.
func (j *judge) beatMerit(p cards.Play, rest cards.Set) int {
	gain := j.cost(j.Hand) - j.cost(rest)
	left := j.Left[j.Holder]
	if p.Explosive() { // it doubles the stake, so it is for a hand that can then win
		if j.cost(rest) <= 0 || left <= 2 && j.cost(rest) <= 2*turn {
			return 1 + max(0, turn+gain)
		}
		return -decisive
	}
	if j.opposes(next(j.Seat)) && j.Left[next(j.Seat)] == p.Cards.Len() && p.Cards.Len() <= 2 {
		if j.holds(p) {
			return 2*decisive + gain
		}
		return decisive + turn*int(p.Rank)/2 + gain
	}
	urgency := 70 + 4*p.Cards.Len() + 3*turn/left // the weights were tuned in self-play
	return gain + urgency
}

// overtakeMerit leaves a partner's play alone, except to shed low cards on it
// or to keep the landlord from going out on it.
func (j *judge) overtakeMerit(p cards.Play, rest cards.Set) int {
	landlordNext := next(j.Seat) == j.Landlord
	switch {
	case p.Explosive():
		return -decisive
	case landlordNext && p.Cards.Len() <= 2 && j.letsOut(j.Table) && (j.holds(p) || p.Rank > j.Table.Rank+1):
		return decisive + turn*int(p.Rank)/2
	case p.Cards.Len() > 2 || j.holds(j.Table) || j.Left[j.Holder] <= 2 && !landlordNext:
		return -turn
	}
	return j.cost(j.Hand) - j.cost(rest) + turn/10
}

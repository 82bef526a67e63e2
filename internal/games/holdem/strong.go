package holdem

import (
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/holdem/cards"
	"github.com/fairtable/fairtable/internal/games/holdem/engine"
)

// strongBot plays tight and aggressive. It opens by position, and otherwise
// weighs its equity against the hands that the betting suggests and the price of
// a call. It is a sound baseline, not an equilibrium strategy.
func strongBot(t game.Turn, r *game.Rand) game.Move {
	s := spot{view: t.View.(view), seat: t.Seat}
	if s.preflop() && s.CurrentBet <= s.Blinds.Big {
		return s.open()
	}
	opponents := s.reads()
	share := equity(setOf(s.YourHand), setOf(s.CommunityCards), opponents, r)
	fair := 1000 / (len(opponents) + 1)
	if s.ToCall == 0 {
		return s.lead(share, fair, r)
	}
	return s.respond(share, fair)
}

// A spot is one decision. Shares of the pot are in thousandths.
type spot struct {
	view
	seat game.Seat
}

func setOf(list []wireCard) cards.Set {
	var set cards.Set
	for _, c := range list {
		set |= cards.Of(c.Card)
	}
	return set
}

func (s spot) preflop() bool { return len(s.CommunityCards) == 0 }

// openingScore is the least [startingScore] worth a raise, by the number of
// opponents still in: from about three hands in four down to one in six.
var openingScore = [maxSeats]int{1: 23, 2: 34, 3: 39, 4: 42, 5: 44}

// open decides before the flop when nobody has raised.
func (s spot) open() game.Move {
	score := startingScore(s.YourHand[0].Card, s.YourHand[1].Card)
	need := openingScore[len(s.opponents())]
	limpers := engine.Chips(0)
	for _, a := range s.Actions {
		if a.Action == "call" {
			limpers++
		}
	}
	if limpers > 0 {
		need = max(need, openingScore[3]) // whoever has limped rarely folds to a raise
	}
	switch {
	case score >= need:
		return s.raise(s.Blinds.Big*5/2 + limpers*s.Blinds.Big*3/2)
	case s.ToCall == 0:
		return check
	case s.ToCall*4 <= s.Pot && score >= need-12, s.ToCall*10 <= s.Pot:
		return call
	}
	return fold
}

// lead decides when checking is free.
func (s spot) lead(share, fair int, r *game.Rand) game.Move {
	strong := share > fair+120
	// A few bluffs against one opponent, more of them when last to act.
	bluffs := 1
	if s.lastToAct() {
		bluffs = 3
	}
	if strong || len(s.opponents()) == 1 && share < 400 && r.IntN(10) < bluffs {
		return s.raise(s.Pot * 2 / 3)
	}
	return check
}

// respond decides against a bet.
func (s spot) respond(share, fair int) game.Move {
	pot := s.winnable() + s.ToCall
	price := int(s.ToCall * 1000 / pot)
	// With cards and bets to come, a hand does not get all of its equity.
	if len(s.CommunityCards) < 5 && s.ToCall < s.Players[s.seat].Chips && s.MaxRaise > 0 {
		price += 40
		if !s.lastToAct() {
			price += 40
		}
	}
	switch {
	case share > fair+(1000-fair)/3:
		return s.raise(s.CurrentBet + pot*3/4)
	case share >= price:
		return call
	}
	return fold
}

// raise comes as near to a total as the rules allow. It goes all in rather than
// leave too little behind to fold.
func (s spot) raise(total engine.Chips) game.Move {
	if s.MaxRaise == 0 {
		return stay(engine.Choices{Call: s.ToCall})
	}
	if total = max(total, s.MinRaise); total*2 >= s.MaxRaise {
		total = s.MaxRaise
	}
	return raiseTo(total)
}

// winnable is the pot less those parts of bets that this seat cannot match.
func (s spot) winnable() engine.Chips {
	pot, reach := s.Pot, s.Players[s.seat].CurrentBet+s.ToCall
	for _, p := range s.Players {
		pot -= max(p.CurrentBet-reach, 0)
	}
	return pot
}

func (s spot) opponents() []game.Seat {
	var seats []game.Seat
	for i, p := range s.Players {
		if game.Seat(i) != s.seat && p.Status == active {
			seats = append(seats, game.Seat(i))
		}
	}
	return seats
}

// lastToAct reports whether this seat has position after the flop.
func (s spot) lastToAct() bool {
	for seat := s.seat; seat != s.DealerPosition; {
		seat = (seat + 1) % game.Seat(len(s.Players))
		if p := s.Players[seat]; p.Status == active && !p.AllIn {
			return false
		}
	}
	return true
}

// reads guesses at each opponent likely to see a showdown. Before the flop
// those who have yet to act are left out, since most of them will fold.
func (s spot) reads() []read {
	var reads []read
	for _, seat := range s.opponents() {
		if guess, acted := s.read(seat); acted || !s.preflop() {
			reads = append(reads, guess)
		}
	}
	return reads
}

func (s spot) read(seat game.Seat) (guess read, acted bool) {
	const mostPreflop, mostPostflop = 12, 4
	guess = read{preflop: 1, postflop: 1}
	raises, bet := 0, s.Blinds.Big // before the flop
	for _, a := range s.Actions {
		early, raise := a.Round == engine.Preflop.Text().EN, a.Action == "raise"
		// A raise out of all proportion says less about a hand than a measured one.
		wild := a.Amount > 6*bet
		if early && raise {
			raises, bet = raises+1, a.Amount
		}
		switch {
		case a.Seat != seat:
			continue
		case early && raise && !wild:
			guess.preflop = 3 * raises * raises
		case early && a.Action != "check":
			guess.preflop = max(guess.preflop, 1+raises)
		case raise:
			guess.postflop++
		}
		acted = true
	}
	return read{min(guess.preflop, mostPreflop), min(guess.postflop, mostPostflop)}, acted
}

package engine

import (
	"slices"

	"github.com/fairtable/fairtable/internal/games/holdem/cards"
	"github.com/fairtable/fairtable/lang"
)

// A Pot is the main pot or a side pot.
type Pot struct {
	Amount Chips
	// Contenders are the positions that paid into all of it and did not fold.
	Contenders []int
	// Winners share it. They are in order from the button's left.
	Winners []int
}

// Over reports whether the hand is ready for [Hand.Award].
func (h *Hand) Over() bool {
	return h.BettingOver() && (h.Street == River || h.live-h.mucks < 2)
}

// Award divides the chips of a hand that is over into pots, the main pot first,
// and finds their winners. Cards speak: a known hand that was not mucked counts
// whether or not it was shown. It fails if unknown cards leave a pot undecided.
func (h *Hand) Award() ([]Pot, error) {
	pots := h.pots()
	for i := range pots {
		winners, err := h.winners(pots[i].Contenders)
		if err != nil {
			return nil, err
		}
		pots[i].Winners = winners
	}
	return pots, nil
}

// pots cuts the chips at each total that a player still in has staked.
func (h *Hand) pots() []Pot {
	var levels []Chips
	for i := range h.Players {
		if p := &h.Players[i]; !p.Folded {
			levels = append(levels, p.staked)
		}
	}
	slices.Sort(levels)
	levels = slices.Compact(levels)
	pots, below := make([]Pot, len(levels)), Chips(0)
	pots[0].Amount = h.dead
	for n, level := range levels {
		for i := range h.Players {
			p := &h.Players[i]
			if n == len(levels)-1 {
				pots[n].Amount += max(p.staked-below, 0) // with any folded blind above every live stake
			} else {
				pots[n].Amount += max(min(p.staked, level)-below, 0)
			}
			if !p.Folded && p.staked >= level {
				pots[n].Contenders = append(pots[n].Contenders, i)
			}
		}
		below = level
	}
	return pots
}

func (h *Hand) winners(contenders []int) ([]int, error) {
	claims := slices.DeleteFunc(slices.Clone(contenders), func(i int) bool { return h.Players[i].mucked > 0 })
	switch len(claims) {
	case 0: // the last to muck already had the pot to themselves
		return []int{slices.MaxFunc(contenders, func(i, j int) int { return h.Players[i].mucked - h.Players[j].mucked })}, nil
	case 1:
		return claims, nil
	}
	if slices.Contains(h.Board, cards.Unknown) {
		return nil, lang.Errorf("the showdown cannot be decided: a board card is unknown", "无法判定摊牌结果：有公共牌未知")
	}
	var winners []int
	var best cards.Value
	for _, i := range claims {
		switch p, v := &h.Players[i], h.Value(i); {
		case !p.known() && !p.Shown:
			return nil, undecided(i)
		case !p.known(): // had the chance to show, and kept a card back
		case v > best:
			winners, best = append(winners[:0], i), v
		case v == best:
			winners = append(winners, i)
		}
	}
	if winners == nil {
		return nil, undecided(claims[0])
	}
	return winners, nil
}

func undecided(i int) error {
	return lang.Errorf("the showdown cannot be decided: p%d has unknown cards, and neither shows nor mucks them",
		"无法判定摊牌结果：p%d 的底牌未知，且既没有亮牌也没有盖牌", i+1)
}

// Share is what the pot's nth winner gets, where chip is the smallest amount
// that cannot be broken. Odd chips go one each to the first winners.
func (p Pot) Share(n int, chip Chips) Chips {
	chips, winners := p.Amount/chip, Chips(len(p.Winners))
	if Chips(n) < chips%winners {
		return (chips/winners + 1) * chip
	}
	return chips / winners * chip
}

// Stacks returns each position's chips once pots are paid out by [Pot.Share].
func (h *Hand) Stacks(pots []Pot, chip Chips) []Chips {
	stacks := make([]Chips, len(h.Players))
	for i := range h.Players {
		stacks[i] = h.Players[i].Stack
	}
	for _, pot := range pots {
		for n, i := range pot.Winners {
			stacks[i] += pot.Share(n, chip)
		}
	}
	return stacks
}

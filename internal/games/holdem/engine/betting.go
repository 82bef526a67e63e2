package engine

import "github.com/fairtable/fairtable/lang"

// Choices is what the actor may do besides folding, which is always allowed.
type Choices struct {
	// Call is the chips that staying in costs. At 0, staying in is a check.
	Call Chips
	// MinRaise and MaxRaise bound the total that the actor may bet or raise to.
	// Both are 0 when raising is not allowed.
	MinRaise, MaxRaise Chips
}

// Choices returns the actor's choices. There must be an actor.
func (h *Hand) Choices() Choices {
	p := &h.Players[h.Actor]
	c := Choices{Call: min(h.price(h.Actor)-p.Bet, p.Stack)}
	if h.raiseBar() == noBar {
		c.MaxRaise = p.Bet + p.Stack
		c.MinRaise = min(h.Bet+h.minRaise, c.MaxRaise)
	}
	return c
}

// Summary says the actor's choices in a line. There must be an actor.
func (h *Hand) Summary() lang.Text {
	c := h.Choices()
	stay := lang.T("check", "过牌（check）")
	if c.Call > 0 {
		stay = lang.T("call %s", "跟注（call）%s", h.format(c.Call))
	}
	if c.MaxRaise == 0 {
		return lang.T("fold or %s", "弃牌（fold）或%s", stay)
	}
	totals := h.format(c.MaxRaise)
	if c.MinRaise < c.MaxRaise {
		totals = h.format(c.MinRaise) + ".." + totals
	}
	return lang.T("fold, %s, or raise to %s", "弃牌（fold）、%s，或加注（raise）到 %s", stay, totals)
}

// price is the total that player i must have in. It is h.Bet, except against
// opponents who are all in for less than a blind: they need only be matched.
func (h *Hand) price(i int) Chips {
	highest := h.Players[i].Bet
	for j := range h.Players {
		if p := &h.Players[j]; j != i && !p.Folded {
			if p.Stack > 0 {
				return h.Bet
			}
			highest = max(highest, p.Bet)
		}
	}
	return highest
}

// A bar is a reason why the actor may not raise.
type bar int

const (
	noBar bar = iota
	tooFewChips
	nobodyToRaise
	notReopened
)

func (h *Hand) raiseBar() bar {
	p := &h.Players[h.Actor]
	switch {
	case p.Bet+p.Stack <= h.Bet:
		return tooFewChips
	case !h.OpponentCanExceed(h.Actor, h.Bet):
		return nobodyToRaise
	case p.acted && h.Bet-p.Bet < h.minRaise:
		// Measuring from the player's own bet lets several short all-ins add up.
		return notReopened
	}
	return noBar
}

// OpponentCanExceed reports whether anyone still in against player i could have
// more than total in on this street.
func (h *Hand) OpponentCanExceed(i int, total Chips) bool {
	for j := range h.Players {
		if p := &h.Players[j]; j != i && !p.Folded && p.Bet+p.Stack > total {
			return true
		}
	}
	return false
}

// Fold gives up the actor's hand. There must be an actor.
func (h *Hand) Fold() {
	h.Players[h.Actor].Folded = true
	h.live--
	h.finishAction(Fold, 0)
}

// Call checks, or calls with as many chips as the actor has. There must be an actor.
func (h *Hand) Call() {
	if paid := h.stake(h.Actor, h.price(h.Actor)-h.Players[h.Actor].Bet); paid > 0 {
		h.finishAction(Call, paid)
	} else {
		h.finishAction(Check, 0)
	}
}

// Raise bets or raises to a total on this street. There must be an actor.
func (h *Hand) Raise(total Chips) error {
	if err := h.checkRaise(total); err != nil {
		return err
	}
	h.stake(h.Actor, total-h.Players[h.Actor].Bet)
	h.minRaise = max(h.minRaise, total-h.Bet)
	h.Bet = total
	h.finishAction(Raise, total)
	return nil
}

func (h *Hand) checkRaise(total Chips) error {
	switch h.raiseBar() {
	case tooFewChips:
		return lang.Errorf("raising is not possible: a call takes all the remaining chips", "无法加注：跟注就会用完剩余的全部筹码")
	case nobodyToRaise:
		return lang.Errorf("raising is not allowed: no opponent has the chips to call a raise", "不能加注：没有对手还有筹码跟得起加注")
	case notReopened:
		return lang.Errorf("raising is not allowed: an all-in of less than a full raise (%s) does not reopen the betting for a player who has acted",
			"不能加注：不足一次完整加注（%s）的全下，不会让已行动过的玩家重新获得加注权", h.format(h.minRaise))
	}
	switch c := h.Choices(); {
	case total < c.MinRaise:
		return lang.Errorf("%s is too little: the least total to bet or raise to is %s", "%s 太少：至少要下注或加注到 %s",
			h.format(total), h.format(c.MinRaise))
	case total > c.MaxRaise:
		return lang.Errorf("%s is too much: all in is a total of %s", "%s 太多：全下也只能到 %s", h.format(total), h.format(c.MaxRaise))
	}
	return nil
}

func (h *Hand) finishAction(kind Kind, amount Chips) {
	h.Players[h.Actor].acted = true
	h.record(kind, h.Actor, amount)
	h.passTurn(h.Actor)
}

// passTurn finds the next player after from with a decision to make, or ends the round.
func (h *Hand) passTurn(from int) {
	for step := 1; step <= len(h.Players) && h.Contested(); step++ {
		if i := (from + step) % len(h.Players); h.mustAct(i) {
			h.Actor = i
			return
		}
	}
	h.Actor = Nobody
	h.collectBets()
}

func (h *Hand) mustAct(i int) bool {
	p := &h.Players[i]
	if !p.canBet() {
		return false
	}
	// A player who has matched the bet acts only if somebody could bet more.
	return p.Bet < h.price(i) || !p.acted && h.OpponentCanExceed(i, p.Bet)
}

// collectBets ends a round: the part of the top bet that nobody matched goes back.
func (h *Hand) collectBets() {
	top, second := 0, Chips(0)
	for i := 1; i < len(h.Players); i++ {
		second = max(second, min(h.Players[i].Bet, h.Players[top].Bet))
		if h.Players[i].Bet > h.Players[top].Bet {
			top = i
		}
	}
	if uncalled := h.Players[top].Bet - second; uncalled > 0 {
		h.Players[top].Stack += uncalled
		h.Players[top].staked -= uncalled
		h.record(Return, top, uncalled)
	}
	for i := range h.Players {
		h.Players[i].Bet, h.Players[i].acted = 0, false
	}
	h.Bet, h.minRaise = 0, h.Setup.MinBet
}

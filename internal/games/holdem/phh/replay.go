package phh

import (
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/games/holdem/engine"
	"github.com/fairtable/fairtable/lang"
)

// An Outcome is the verdict on one hand.
type Outcome struct {
	// Stacks are the finishing stacks by our rules, whatever the file records.
	// They are nil if the hand could not be played to its end.
	Stacks []Amount
	// Custom names the other way of splitting odd chips that the recorded stacks
	// follow. It is empty if they equal Stacks, or if there are none.
	Custom lang.Text
	// Err says why the hand is invalid, naming it and the action at fault.
	Err error
	// Unchecked marks a hand of another variant, which Err names. It is neither
	// valid nor invalid.
	Unchecked bool
}

// Replay plays the hand's actions through the engine, settles the pots and
// checks any recorded stacks. The hand must come from [Parse] or [Record].
func (h *Hand) Replay() Outcome {
	if h.fault != nil {
		return Outcome{Err: h.fault, Unchecked: h.otherVariant}
	}
	r := h.start()
	for n, action := range h.Actions {
		if err := r.apply(action); err != nil {
			return Outcome{Err: lang.Errorf("hand %.40s, action %d %.60q: %v", "第 %.40s 手，第 %d 个动作 %.60q：%v", h.ID, n+1, action, err)}
		}
	}
	outcome := r.settle(h.Finishing)
	switch last := len(h.Actions); {
	case outcome.Err != nil && last == 0:
		outcome.Err = lang.Errorf("hand %.40s, which has no actions: %v", "第 %.40s 手没有任何动作：%v", h.ID, outcome.Err)
	case outcome.Err != nil:
		outcome.Err = lang.Errorf("hand %.40s, after the last action, %d %.60q: %v", "第 %.40s 手，最后的第 %d 个动作 %.60q 之后：%v",
			h.ID, last, h.Actions[last-1], outcome.Err)
	}
	return outcome
}

func (r *replay) settle(recorded []Amount) Outcome {
	if !r.Over() {
		return Outcome{Err: lang.Errorf("the hand is unfinished: %s", "这手牌没有打完：%s", r.awaited())}
	}
	pots, err := r.Award()
	if err != nil {
		return Outcome{Err: err}
	}
	outcome := Outcome{Stacks: r.oneEach(pots, r.chip)}
	if recorded == nil || agree(recorded, outcome.Stacks, 0) {
		return outcome
	}
	var found bool
	if outcome.Custom, found = r.custom(pots, recorded); !found {
		outcome.Err = mismatch(recorded, outcome.Stacks)
	}
	return outcome
}

// custom looks for a known way of splitting pots that gives the recorded stacks.
// Each is a whole settlement, not a margin of error: where no pot is split they
// all equal ours, and none lets a chip move that is not an odd one.
func (r *replay) custom(pots []engine.Pot, recorded []Amount) (name lang.Text, found bool) {
	fine := min(r.chip, cent)
	switch {
	case !slices.ContainsFunc(pots, func(p engine.Pot) bool { return len(p.Winners) > 1 }):
		return lang.Text{}, false
	case agree(recorded, r.allToFirst(pots, r.chip), 0):
		return lang.T("all of a pot's odd chips go to its first winner", "底池的零头全部给第一位赢家"), true
	case agree(recorded, r.oneEach(pots, fine), 0), agree(recorded, r.allToFirst(pots, fine), 0),
		agree(recorded, r.oneEach(pots, 1), Amount(len(pots))): // thirds are rounded in the sixth place
		return lang.T("odd chips are divided into fractions", "零头按小数平分"), true
	}
	return lang.Text{}, false
}

func (r *replay) oneEach(pots []engine.Pot, chip Amount) []Amount {
	return amounts(r.Stacks(pots, engine.Chips(chip)), 1)
}

// allToFirst settles as PokerKit does. Hands that win nothing are set aside,
// pots left with the same contenders are joined, and each pot's whole remainder
// goes to its first winner.
func (r *replay) allToFirst(pots []engine.Pot, chip Amount) []Amount {
	winsNothing := func(i int) bool {
		return !slices.ContainsFunc(pots, func(p engine.Pot) bool { return slices.Contains(p.Winners, i) })
	}
	var joined []engine.Pot
	for _, pot := range pots {
		pot.Contenders = slices.DeleteFunc(slices.Clone(pot.Contenders), winsNothing)
		if last := len(joined) - 1; last >= 0 && slices.Equal(joined[last].Contenders, pot.Contenders) {
			joined[last].Amount += pot.Amount
		} else {
			joined = append(joined, pot)
		}
	}
	var shares []engine.Pot
	for _, pot := range joined {
		odd := pot.Amount % (engine.Chips(chip) * engine.Chips(len(pot.Winners)))
		shares = append(shares, engine.Pot{Amount: pot.Amount - odd, Winners: pot.Winners}, engine.Pot{Amount: odd, Winners: pot.Winners[:1]})
	}
	return r.oneEach(shares, chip)
}

func amounts(chips []engine.Chips, unit Amount) []Amount {
	list := make([]Amount, len(chips))
	for i, c := range chips {
		list[i] = Amount(c) * unit
	}
	return list
}

func agree(recorded, computed []Amount, margin Amount) bool {
	return slices.EqualFunc(recorded, computed, func(a, b Amount) bool {
		return !a.known() && !b.known() || max(a-b, b-a) <= margin
	})
}

func mismatch(recorded, computed []Amount) error {
	return lang.Errorf("finishing_stacks records %s, but the actions give %s", "finishing_stacks 记录的是 %s，但按动作算出的是 %s",
		Join(recorded), Join(computed))
}

// Join writes amounts as a TOML list.
func Join(list []Amount) string {
	items := make([]string, len(list))
	for i, a := range list {
		items[i] = a.String()
	}
	return "[" + strings.Join(items, ", ") + "]"
}

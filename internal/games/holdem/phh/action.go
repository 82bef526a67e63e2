package phh

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/games/holdem/cards"
	"github.com/fairtable/fairtable/internal/games/holdem/engine"
	"github.com/fairtable/fairtable/lang"
)

// A replay is a hand being played from its actions.
type replay struct {
	*engine.Hand
	chip      Amount // the smallest chip that the amounts so far imply
	idleCheck bool   // one has been let through
}

func (h *Hand) start() *replay {
	r := &replay{Hand: engine.New(h.setup()), chip: chipFor(h.MinBet, Chip)}
	for i := range h.Stacks {
		r.chip = chipFor(h.Stacks[i], chipFor(h.Antes[i], chipFor(h.Blinds[i], r.chip)))
	}
	return r
}

// apply plays one action, such as "p2 cbr 60 # a comment".
func (r *replay) apply(action string) error {
	action, _, _ = strings.Cut(action, "#")
	words := make([]string, 0, 4) // on the stack
	for word := range strings.FieldsSeq(strings.ToLower(action)) {
		words = append(words, word)
	}
	switch {
	case len(words) == 0:
		return nil
	case len(words) == 4 && words[0] == "d" && words[1] == "dh":
		return r.withCards(words[2], words[3], r.DealHole)
	case len(words) == 3 && words[0] == "d" && words[1] == "db":
		return r.dealBoard(words[2])
	case len(words) == 2 && words[1] == "sm":
		return r.withCards(words[0], "", func(i int, _ ...cards.Card) error { return r.Muck(i) })
	case len(words) == 3 && words[1] == "sm": // "-" shows the cards that were dealt
		return r.withCards(words[0], strings.TrimPrefix(words[2], "-"), r.Show)
	case len(words) == 2 && (words[1] == "f" || words[1] == "cc"), len(words) == 3 && words[1] == "cbr":
		return r.bet(words)
	}
	return lang.Errorf("this is no hold'em action; those are d dh pN CARDS, d db CARDS, pN f, pN cc, pN cbr AMOUNT and pN sm [CARDS]",
		"这不是德州扑克的动作；可用的有 d dh pN 牌、d db 牌、pN f、pN cc、pN cbr 金额、pN sm [牌]")
}

func (r *replay) position(word string) (int, error) {
	digits, found := strings.CutPrefix(word, "p")
	n, err := strconv.Atoi(digits)
	if !found || err != nil || n < 1 || n > len(r.Players) {
		return 0, lang.Errorf("there is no player %.40q; the players are p1 to p%d", "没有玩家 %.40q；玩家是 p1 到 p%d", word, len(r.Players))
	}
	return n - 1, nil
}

func (r *replay) withCards(player, run string, do func(int, ...cards.Card) error) error {
	i, err := r.position(player)
	if err != nil {
		return err
	}
	list, err := cards.Parse(run)
	if err != nil {
		return err
	}
	return do(i, list...)
}

func (r *replay) dealBoard(run string) error {
	list, err := cards.Parse(run)
	switch {
	case err != nil:
		return err
	case r.BoardDue() == 0:
		return lang.Errorf("no board card is due: %s", "此时不该发公共牌：%s", r.awaited())
	}
	return r.DealBoard(list...)
}

func (r *replay) bet(words []string) error {
	i, err := r.position(words[0])
	switch {
	case err != nil:
		return err
	case words[1] == "cc" && r.mayCheckIdly(i):
		r.idleCheck = true
	case i != r.Actor:
		return lang.Errorf("p%d acts out of turn: %s", "还没轮到 p%d：%s", i+1, r.awaited())
	case words[1] == "f":
		r.Fold()
	case words[1] == "cc":
		r.Call()
	default:
		return r.raise(words[2])
	}
	return nil
}

// mayCheckIdly reports whether the round ended before player i's turn because
// nobody was left to bet against. Some programs record a check there.
func (r *replay) mayCheckIdly(i int) bool {
	if p := r.Players[i]; r.idleCheck || !r.BettingOver() || !r.Contested() || p.Folded || p.AllIn() {
		return false
	}
	decision := func(e engine.Event) bool { return e.Street == r.Street && e.Kind.Decision() }
	return slices.ContainsFunc(r.Log, decision) &&
		!slices.ContainsFunc(r.Log, func(e engine.Event) bool { return decision(e) && e.Player == i })
}

func (r *replay) raise(word string) error {
	total, err := parseAmount(word)
	if err == nil && !total.known() {
		err = lang.Errorf("only a stack can be inf", "只有筹码量可以是 inf")
	}
	if err == nil {
		err = r.Raise(engine.Chips(total))
	}
	if err != nil {
		return lang.Errorf("%v; legal: %s", "%v；合法动作：%s", err, r.Summary())
	}
	r.chip = chipFor(total, r.chip)
	return nil
}

// awaited says what should happen next.
func (r *replay) awaited() lang.Text {
	switch {
	case !r.Dealt():
		return lang.T("not all hole cards have been dealt", "底牌还没有发完")
	case r.Actor != engine.Nobody:
		return lang.T("p%d is to act", "应由 p%d 行动", r.Actor+1)
	case r.BoardDue() > 0:
		return lang.T("the %s is to be dealt", "应发%s", (r.Street + 1).Text())
	}
	return lang.T("the betting is over", "下注已经结束")
}

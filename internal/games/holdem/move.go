package holdem

import (
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/holdem/engine"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

const (
	fold  game.Move = `{"action":"fold"}`
	check game.Move = `{"action":"check"}`
	call  game.Move = `{"action":"call"}`
	allIn game.Move = `{"action":"all_in"}` // logged as the raise or call that it comes to
)

func raiseTo(total engine.Chips) game.Move { return game.Range{Action: "raise"}.At(int(total)) }

func (m *match) Legal(game.Seat) game.Legal {
	d := m.current()
	c := d.Choices()
	legal := game.Legal{Summary: d.Summary(), Moves: []game.Move{fold, stay(c)}}
	if c.MaxRaise > 0 {
		legal.Ranges = []game.Range{{Action: "raise", Min: int(c.MinRaise), Max: int(c.MaxRaise)}}
	}
	return legal
}

// stay is the move that stays in without raising.
func stay(c engine.Choices) game.Move {
	if c.Call > 0 {
		return call
	}
	return check
}

func (m *match) Default(game.Seat) game.Move {
	if m.current().Choices().Call > 0 {
		return fold
	}
	return check
}

func (m *match) Apply(_ game.Seat, move game.Move) (game.Move, error) {
	made, err := m.current().play(move)
	if err != nil {
		return "", err
	}
	m.advance()
	return made, nil
}

// play makes the actor's move, and returns its canonical form.
func (d *deal) play(move game.Move) (game.Move, error) {
	c := d.Choices()
	switch verb := move.Action(); verb {
	case "fold":
		d.Fold()
		return fold, nil
	case "check":
		if c.Call > 0 {
			return "", lang.Errorf("you cannot check: the bet is %d, and you have %d in", "不能过牌：当前下注额为 %d，你只下了 %d", d.Bet, d.Players[d.Actor].Bet)
		}
	case "call":
		if c.Call == 0 {
			return "", lang.Errorf("there is nothing to call", "没有需要跟的注")
		}
	case "raise", "bet":
		return d.raise(move)
	case "all_in", "allin", "all-in", "all in":
		// Going all in is a call when the call is as much as can be at stake.
		if total := d.Players[d.Actor].Bet + d.Players[d.Actor].Stack; total > d.Bet && d.OpponentCanExceed(d.Actor, d.Bet) {
			return raiseTo(total), d.Raise(total)
		}
	case "":
		return "", lang.Errorf(`the move has no "action"`, `动作里缺少 "action"`)
	default:
		return "", lang.Errorf("there is no action %.40q%s", "没有 %.40q 这个动作%s", verb, spell.Hint(verb, []string{"fold", "check", "call", "raise", "all_in"}))
	}
	d.Call()
	return stay(c), nil
}

func (d *deal) raise(move game.Move) (game.Move, error) {
	var raise struct{ Amount *game.Int }
	if err := move.Decode(&raise); err != nil {
		return "", err
	}
	if raise.Amount == nil {
		return "", lang.Errorf(`a raise needs an "amount": your total for this betting round`, `加注需要 "amount"，即你本轮的下注总额`)
	}
	total := engine.Chips(*raise.Amount)
	return raiseTo(total), d.Raise(total)
}

func (m *match) Parse(_ game.Seat, typed string) (game.Move, error) {
	// Chinese keyboards type wide digits and spaces.
	typed = strings.ToLower(strings.TrimSpace(width.Narrow.String(typed)))
	lead := strings.TrimRight(typed, "0123456789")
	verb, digits := strings.Join(strings.Fields(lead), ""), typed[len(lead):]
	switch verb + digits {
	case "f", "fold", "弃", "弃牌":
		return fold, nil
	case "k", "x", "check", "过", "过牌", "让牌":
		return check, nil
	case "c":
		return stay(m.current().Choices()), nil
	case "a", "allin", "all-in", "all_in", "shove", "全下", "全押", "梭哈":
		return allIn, nil
	}
	amount, err := strconv.ParseInt(digits, 10, 32)
	switch strings.TrimSuffix(strings.TrimSuffix(verb, "to"), "到") {
	case "call", "跟", "跟注":
		// "call 10" is how the list of legal moves puts it.
		if digits == "" || engine.Chips(amount) == m.current().Choices().Call {
			return call, nil
		}
	case "", "r", "raise", "b", "bet", "加", "加注", "下注":
		if err == nil {
			return raiseTo(engine.Chips(amount)), nil
		}
	}
	return "", lang.Errorf("type fold (f), check or call (c), raise 60 (r 60) to make your total 60, or all in (a)",
		"请输入：弃牌（f）、过牌或跟注（c）、加注 60（r 60，即加到 60）、全下（a）")
}

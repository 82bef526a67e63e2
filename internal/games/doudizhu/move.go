package doudizhu

import (
	"encoding/json"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/doudizhu/cards"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/lang"
)

const passMove game.Move = `{"action":"pass"}`

// bidMove is a pass for an amount of 0.
func bidMove(amount int) game.Move {
	if amount == 0 {
		return passMove
	}
	return game.Move(`{"action":"bid","amount":` + strconv.Itoa(amount) + `}`)
}

func playMove(p cards.Play) game.Move {
	if p.Kind == cards.Pass {
		return passMove
	}
	return rowMove(p.Row())
}

func rowMove(row cards.Row) game.Move {
	return game.Move(`{"action":"play","cards":["` + strings.Join(row.Names(), `","`) + `"]}`)
}

func (s *state) Apply(_ game.Seat, move game.Move) (game.Move, error) {
	switch verb := move.Action(); {
	case verb == "pass":
		return passMove, s.pass()
	case verb == "bid" && s.bidding():
		return s.applyBid(move)
	case verb == "play" && !s.bidding():
		return s.applyPlay(move)
	case verb == "bid":
		return "", lang.Errorf("the bidding is over", "叫分已经结束")
	case verb == "play":
		return "", lang.Errorf("no cards are played until the bidding is over", "叫分结束后才能出牌")
	default:
		return "", lang.Errorf(`"action" must be "bid", "play" or "pass", not %.40q`,
			`"action" 必须是 "bid"、"play" 或 "pass"，不能是 %.40q`, verb)
	}
}

func (s *state) applyBid(move game.Move) (game.Move, error) {
	var fields struct{ Amount *game.Int }
	if err := move.Decode(&fields); err != nil {
		return "", err
	}
	if fields.Amount == nil {
		return "", lang.Errorf(`a bid needs "amount", as in %s`, `叫分要写 "amount"，例如 %s`, bidMove(maxBid))
	}
	return bidMove(int(*fields.Amount)), s.makeBid(int(*fields.Amount))
}

func (s *state) applyPlay(move game.Move) (game.Move, error) {
	var fields struct{ Cards json.RawMessage }
	if err := move.Decode(&fields); err != nil {
		return "", err
	}
	chosen, err := readCards(fields.Cards)
	if err != nil {
		return "", err
	}
	play, err := s.check(chosen)
	if err != nil {
		return "", err
	}
	s.lay(play)
	return playMove(play), nil
}

// readCards takes a string, a number, or a list of those.
func readCards(raw json.RawMessage) (cards.Set, error) {
	var items []json.RawMessage
	if json.Unmarshal(raw, &items) != nil {
		items = []json.RawMessage{raw}
	}
	malformed := lang.Errorf(`a play needs "cards": a list such as ["9","9"] or a string such as "9 9"`,
		`出牌要写 "cards"：可以是列表，如 ["9","9"]，也可以是字符串，如 "9 9"`)
	words := make([]string, len(items))
	for i, item := range items {
		var number json.Number
		if json.Unmarshal(item, &words[i]) == nil {
			continue
		}
		if json.Unmarshal(item, &number) != nil {
			return cards.Set{}, malformed
		}
		words[i] = number.String()
	}
	chosen, err := cards.Parse(strings.Join(words, " "))
	if err == nil && chosen.Len() == 0 {
		err = malformed
	}
	return chosen, err
}

var (
	typedPass = lazy.Regexp(`^(p|pass|no|no bid|过|不出|不要|要不起|不叫)$`)
	typedBid  = lazy.Regexp(`^(bid|叫分|叫)? *(\d{1,9}) *(分)?$`)
	typedPlay = lazy.Regexp(`^(play|出牌|出)`)
	numerals  = strings.NewReplacer("一", "1", "二", "2", "两", "2", "三", "3")
)

// Parse takes a bare number for a bid during the bidding, and for cards after it.
func (s *state) Parse(_ game.Seat, typed string) (game.Move, error) {
	typed = strings.ToLower(strings.TrimSpace(width.Fold.String(typed)))
	if typedPass.MatchString(typed) {
		return passMove, nil
	}
	if m := typedBid.FindStringSubmatch(numerals.Replace(typed)); m != nil && (s.bidding() || m[1]+m[3] != "") {
		amount, _ := strconv.Atoi(m[2]) // nine digits at most
		return bidMove(amount), nil
	}
	if s.bidding() {
		return "", lang.Errorf(`type a bid, such as "3", or "pass"`, "请输入要叫的分数（如“3”）或“不叫”")
	}
	chosen, err := cards.Parse(typedPlay.ReplaceAllString(typed, ""))
	hint := lang.T(`type cards, such as "999 4" or "10JQKA", or "pass"`, "请输入要出的牌（如“999 4”“10JQKA”）或“不出”")
	switch {
	case err != nil:
		return "", lang.Errorf("%v; %v", "%v；%v", err, hint)
	case chosen.Len() == 0:
		return "", lang.Errorf("%v", "%v", hint)
	}
	return rowMove(chosen.Row()), nil
}

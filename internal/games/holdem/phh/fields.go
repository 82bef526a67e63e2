package phh

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/fairtable/fairtable/internal/games/holdem/engine"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// The fields that bear on a replay. Those before fieldFinishing are required.
const (
	fieldVariant = iota
	fieldStacks
	fieldAntes
	fieldBlinds
	fieldMinBet
	fieldActions
	fieldFinishing
	fieldTrim
	fieldCount
)

var fieldNames = [fieldCount]string{
	"variant", "starting_stacks", "antes", "blinds_or_straddles", "min_bet", "actions", "finishing_stacks", "ante_trimming_status",
}

// A table is a hand being read.
type table struct {
	Hand
	start   int             // where its header is
	offsets [fieldCount]int // where each field is, plus one; 0 if it is missing
}

func (t *table) empty() bool { return t.offsets == [fieldCount]int{} && t.fault == nil }

func (t *table) set(name string, value *unstable.Node, offset int) error {
	field := slices.Index(fieldNames[:], name)
	switch {
	case field < 0:
		return checkSpelling(name)
	case t.offsets[field] > 0:
		return lang.Errorf("%s is given twice", "%s 重复了", name)
	}
	t.offsets[field] = offset + 1
	if err := t.decode(field, value); err != nil {
		return lang.Errorf("%s: %v", "%s：%v", name, err)
	}
	return nil
}

// checkSpelling catches a slip in an optional field, which would silently turn
// a check off. A slip in a required field is found when that field is missed.
func checkSpelling(name string) error {
	if len(name) < len(fieldNames[fieldFinishing])-1 {
		return nil
	}
	if meant, slip := spell.Slip(name, fieldNames[fieldFinishing:]); slip {
		return lang.Errorf("there is no field %q; did you mean %q?", "没有 %q 这个字段，是不是想写 %q？", name, meant)
	}
	return nil
}

func (t *table) decode(field int, value *unstable.Node) (err error) {
	switch field {
	case fieldVariant:
		err = t.checkVariant(value)
	case fieldStacks:
		t.Stacks, err = list(value, amount)
	case fieldAntes:
		t.Antes, err = list(value, amount)
	case fieldBlinds:
		t.Blinds, err = list(value, amount)
	case fieldMinBet:
		t.MinBet, err = amount(value)
	case fieldActions:
		t.Actions, err = list(value, text)
	case fieldFinishing:
		t.Finishing, err = list(value, amount)
	case fieldTrim:
		if t.TrimAntes = string(value.Data) == "true"; value.Kind != unstable.Bool {
			err = lang.Errorf("expected true or false", "应为 true 或 false")
		}
	}
	return err
}

func (t *table) checkVariant(value *unstable.Node) error {
	code, err := text(value)
	if err == nil && !strings.EqualFold(strings.TrimSpace(code), variant) {
		t.otherVariant = true
		return lang.Errorf("%.40q is not supported; only %q, no-limit Texas hold'em, is", "不支持 %.40q，只支持 %q（无限注德州扑克）", code, variant)
	}
	return err
}

func text(value *unstable.Node) (string, error) {
	if value.Kind != unstable.String {
		return "", lang.Errorf("expected text in quotes", "应为带引号的文本")
	}
	return string(value.Data), nil
}

func amount(value *unstable.Node) (Amount, error) {
	if value.Kind != unstable.Integer && value.Kind != unstable.Float {
		return 0, lang.Errorf("expected a number, without quotes", "应为数字（不带引号）")
	}
	return parseAmount(string(value.Data))
}

func list[T any](value *unstable.Node, read func(*unstable.Node) (T, error)) ([]T, error) {
	if value.Kind != unstable.Array {
		return nil, lang.Errorf("expected a list in square brackets", "应为方括号括起的列表")
	}
	count := 0
	for items := value.Children(); items.Next(); {
		count++
	}
	all := make([]T, 0, count)
	for items := value.Children(); items.Next(); {
		item, err := read(items.Node())
		if err != nil {
			return nil, lang.Errorf("item %d: %v", "第 %d 项：%v", len(all)+1, err)
		}
		all = append(all, item)
	}
	return all, nil
}

// check refuses fields that make no game, and says where the fault is.
func (t *table) check() (offset int, err error) {
	for field := range fieldFinishing {
		if t.offsets[field] == 0 {
			return t.start, lang.Errorf("%s is missing", "缺少 %s", fieldNames[field])
		}
		if err := t.checkField(field); err != nil {
			return t.offsets[field], lang.Errorf("%s: %v", "%s：%v", fieldNames[field], err)
		}
	}
	return 0, nil
}

func (t *table) checkField(field int) error {
	players := len(t.Stacks)
	switch {
	case field == fieldStacks && (players < 2 || players > engine.MaxPlayers):
		return lang.Errorf("a hand has 2 to %d players, not %d", "一手牌应有 2 到 %d 位玩家，而不是 %d 位", engine.MaxPlayers, players)
	case field == fieldStacks && slices.Min(t.Stacks) <= 0:
		return lang.Errorf("every stack must be above 0", "每位玩家的筹码都必须大于 0")
	case field == fieldAntes && slices.ContainsFunc(t.Antes, func(a Amount) bool { return a < 0 }):
		return lang.Errorf("an ante cannot be negative", "前注不能为负数")
	case field == fieldAntes:
		return checkForced(t.Antes, players)
	case field == fieldBlinds:
		return checkForced(t.Blinds, players)
	case field == fieldMinBet && (t.MinBet <= 0 || !t.MinBet.known()):
		return lang.Errorf("it must be a number above 0", "必须是大于 0 的数字")
	}
	return nil
}

func checkForced(bets []Amount, players int) error {
	switch {
	case len(bets) != players:
		return lang.Errorf("there are %d amounts for %d players", "有 %d 个金额，但玩家有 %d 位", len(bets), players)
	case !slices.Max(bets).known():
		return lang.Errorf("only a stack can be inf", "只有筹码量可以是 inf")
	}
	return nil
}

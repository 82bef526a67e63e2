package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/lang"
)

// A Move is the text of a JSON object with a verb under "action", such as
// {"action":"raise","amount":60}. Keys that a game does not know are ignored.
// In JSON a Move is that object, not a string.
type Move string

// Resignation gives up the match, in any game and at any time.
const Resignation Move = `{"action":"resign"}`

// NewMove encodes a struct or map as a Move. It panics if v has no JSON form.
func NewMove(v any) Move {
	data, err := json.Marshal(v)
	if err != nil {
		panic("game.NewMove: " + err.Error())
	}
	return Move(data)
}

// At returns the move in the range that has this amount.
func (r Range) At(amount int) Move {
	return NewMove(map[string]any{"action": r.Action, "amount": amount})
}

// Action returns the move's verb in lower case, or "" if it has none.
func (m Move) Action() string {
	verb, _ := m.verb()
	return verb
}

func (m Move) verb() (string, error) {
	var head struct{ Action string }
	err := m.Decode(&head)
	return strings.ToLower(strings.TrimSpace(head.Action)), err
}

// Decode reads the move into a struct, as encoding/json does, with errors fit
// to show to the player.
func (m Move) Decode(v any) error {
	err := json.Unmarshal([]byte(m), v)
	wrong, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case mistyped && wrong.Field != "":
		return lang.Errorf("%.60q must be %s", "%.60q 必须是%s", strings.ToLower(wrong.Field), kindName(wrong.Type))
	case err != nil || !strings.HasPrefix(strings.TrimSpace(string(m)), "{"):
		return lang.Errorf(`a move must be one JSON object, such as {"action":"..."}`, `动作必须是一个 JSON 对象，例如 {"action":"..."}`)
	}
	return nil
}

func kindName(t reflect.Type) lang.Text {
	switch t.Kind() {
	case reflect.String:
		return lang.T("a string", "字符串")
	case reflect.Bool:
		return lang.T("true or false", "布尔值")
	case reflect.Slice, reflect.Array:
		return lang.T("a list", "列表")
	case reflect.Struct, reflect.Map:
		return lang.T("an object", "对象")
	case reflect.Float32, reflect.Float64:
		return lang.T("a number", "数字")
	}
	return lang.T("a whole number", "整数")
}

// MarshalJSON returns the move as it is.
func (m Move) MarshalJSON() ([]byte, error) { return []byte(m), nil }

// UnmarshalJSON keeps a JSON value, less its white space.
func (m *Move) UnmarshalJSON(data []byte) error {
	var compact bytes.Buffer
	err := json.Compact(&compact, data)
	*m = Move(compact.String())
	return err
}

// Int is a whole number in a move, however an agent writes it: 60, 60.0 or "60".
type Int int

// UnmarshalJSON refuses fractions, and numbers beyond 32 bits.
func (n *Int) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	var number json.Number
	if json.Unmarshal(data, &number) == nil {
		if f, err := strconv.ParseFloat(string(number), 64); err == nil && f == math.Trunc(f) && math.Abs(f) <= math.MaxInt32 {
			*n = Int(f)
			return nil
		}
	}
	return &json.UnmarshalTypeError{Value: "value", Type: reflect.TypeFor[Int]()}
}

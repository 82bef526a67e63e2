package mcpserver

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/lang"
)

// arguments reads a call's arguments as leniently as Nash Arena's agents need:
// unknown ones are ignored, null is absent, and 60 and "60" are the same. What
// cannot be read leaves its fault in err, which a handler checks before it acts.
type arguments struct {
	given map[string]json.RawMessage
	err   error
}

// readArguments also takes the object inside a string, as some models send it.
func readArguments(raw json.RawMessage) (a arguments) {
	if text := unquote(raw); text != "" && json.Unmarshal([]byte(text), &a.given) != nil {
		a.refuse("arguments", lang.T("an object", "对象"))
	}
	return a
}

// unquote returns a string's content, nothing for null, or any other value's JSON.
func unquote(raw json.RawMessage) (text string) {
	if len(raw) >= 2 && raw[0] == '"' && !bytes.Contains(raw, []byte(`\`)) && utf8.Valid(raw) {
		return string(raw[1 : len(raw)-1])
	}
	if len(raw) == 0 || (raw[0] == '"' || raw[0] == 'n') && json.Unmarshal(raw, &text) == nil {
		return text
	}
	return string(raw)
}

func (a *arguments) refuse(name string, want lang.Text) {
	if a.err == nil {
		a.err = fault.New(fault.Invalid, "bad-argument", "%s must be %s", "%s 必须是%s", name, want)
	}
}

// document returns a string's content, or any other value's JSON, so that an
// object may come as itself or inside a string. It is empty if there is none.
func (a *arguments) document(name string) string { return unquote(a.given[name]) }

// text returns a string, or a number as it was written.
func (a *arguments) text(name string) string {
	if raw := a.given[name]; len(raw) > 0 && (raw[0] == '{' || raw[0] == '[') {
		a.refuse(name, lang.T("a string", "字符串"))
		return ""
	}
	return a.document(name)
}

// word returns a string in lower case, without the space around it.
func (a *arguments) word(name string) string {
	return strings.ToLower(strings.TrimSpace(a.text(name)))
}

func (a *arguments) number(name string, absent float64) float64 {
	text := strings.TrimSpace(a.document(name))
	if text == "" {
		return absent
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(n) || math.Abs(n) > math.MaxInt32 {
		a.refuse(name, lang.T("a number, of at most %d", "数字，且不超过 %d", math.MaxInt32))
		return absent
	}
	return n
}

func (a *arguments) integer(name string, absent int) int {
	n := a.number(name, float64(absent))
	if n != math.Trunc(n) {
		a.refuse(name, lang.T("a whole number", "整数"))
	}
	return int(n)
}

func (a *arguments) flag(name string, absent bool) bool {
	text := strings.TrimSpace(a.document(name))
	if text == "" {
		return absent
	}
	set, err := strconv.ParseBool(text)
	if err != nil {
		a.refuse(name, lang.T("true or false", "布尔值（true 或 false）"))
	}
	return set
}

// settings returns an object of plain values, each as text.
func (a *arguments) settings(name string) map[string]string {
	var given map[string]json.RawMessage
	if text := a.document(name); text != "" && json.Unmarshal([]byte(text), &given) != nil {
		a.refuse(name, lang.T(`an object, such as {"hands":10}`, `对象，例如 {"hands":10}`))
	}
	settings := map[string]string{}
	for key, raw := range given {
		if string(raw) != "null" {
			settings[key] = unquote(raw)
		}
	}
	return settings
}

func (a *arguments) seconds(name string) time.Duration {
	return time.Duration(a.number(name, 0) * float64(time.Second))
}

// wait is how long a call may wait: true for the longest, false, or seconds.
func (a *arguments) wait(absent bool) time.Duration {
	if _, err := strconv.ParseFloat(a.word("wait"), 64); err == nil {
		return a.seconds("wait")
	}
	if a.flag("wait", absent) {
		return lobby.MaxWait
	}
	return 0
}

// decode reads the arguments into a service's request, as the HTTP API reads a body.
// Unlike in the arena, an unknown one is refused: a budget or an allergy that was
// silently dropped would do harm. Structured names those that are not text, which
// models often put inside a string, and own those that the tool reads itself.
func (a *arguments) decode(into any, structured []string, own ...string) error {
	if a.err != nil {
		return a.err
	}
	fields := map[string]json.RawMessage{}
	for name, value := range a.given {
		switch text := a.document(name); {
		case text == "", name == replyLang.name, name == playerName.name, slices.Contains(own, name):
		case slices.Contains(structured, name) && json.Valid([]byte(text)):
			fields[name] = json.RawMessage(text)
		default:
			fields[name] = value
		}
	}
	data, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	return counter.Decode(data, into)
}

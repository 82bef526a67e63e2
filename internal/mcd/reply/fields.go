package reply

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// An object is a JSON object's fields that are not null, by lower-case name.
type object map[string]json.RawMessage

// objectOf returns no fields for any other kind of value.
func objectOf(value json.RawMessage) object {
	var fields object
	_ = json.Unmarshal(value, &fields)
	o := object{}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if string(fields[name]) != "null" {
			o[strings.ToLower(name)] = fields[name]
		}
	}
	return o
}

// arrayOf returns nil for any other kind of value.
func arrayOf(value json.RawMessage) (items []json.RawMessage) {
	_ = json.Unmarshal(value, &items)
	return items
}

func (o object) has(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return o[name] == nil })
}

func (o object) hasAny(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return o[name] != nil })
}

func (o object) text(name string) string {
	var s scalar
	_ = json.Unmarshal(o[name], &s)
	return string(s)
}

// A scalar is a string, number or boolean as text, since the server is not
// consistent about which it sends. It is empty for null.
type scalar string

func (s *scalar) UnmarshalJSON(value []byte) error {
	text := string(value)
	switch value[0] {
	case '{', '[':
		return &json.UnmarshalTypeError{Type: reflect.TypeFor[string]()}
	case '"', 'n':
		text = ""
		if err := json.Unmarshal(value, &text); err != nil {
			return err
		}
	}
	*s = scalar(strings.TrimSpace(text))
	return nil
}

// oneLine is a name without the line breaks that lay it out in the app.
func (s scalar) oneLine() string { return strings.Join(strings.Fields(string(s)), " ") }

// fields converts the values of one reply and keeps the first fault.
type fields struct{ err error }

func inField(path string, err error) error { return lang.Errorf("%s: %v", "%s：%v", path, err) }

func (f *fields) fail(path string, err error) {
	if f.err == nil && err != nil {
		f.err = inField(path, err)
	}
}

func (f *fields) decode(path string, value json.RawMessage, into any) {
	err := json.Unmarshal(value, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		path, err = strings.TrimSuffix(path+"."+wrong.Field, "."), lang.Errorf("has the wrong type", "类型不对")
	}
	f.fail(path, err)
}

func (f *fields) required(path string, s scalar) string {
	if s == "" {
		f.fail(path, lang.Errorf("is missing", "缺少此字段"))
	}
	return s.oneLine()
}

// yuan returns nil if the field is empty.
func (f *fields) yuan(path string, s scalar) *order.Fen {
	if s == "" {
		return nil
	}
	amount, err := order.ParseYuan(strings.NewReplacer(" ", "", "\u00a0", "", "−", "-", "¥-", "-", "¥+", "+").Replace(scrub(string(s))))
	f.fail(path, err)
	return &amount
}

func (f *fields) integer(path string, s scalar, absent int) int {
	if s == "" {
		return absent
	}
	n, err := strconv.Atoi(strings.TrimSuffix(string(s), ".0"))
	if err != nil {
		f.fail(path, lang.Errorf("%.40q is not a whole number", "%.40q 不是整数", scrub(string(s))))
	}
	return n
}

func (f *fields) boolean(path string, s scalar, absent bool) bool {
	if s == "" {
		return absent
	}
	b, err := strconv.ParseBool(string(s))
	if err != nil {
		f.fail(path, lang.Errorf("%.40q is neither true nor false", "%.40q 不是 true 或 false", scrub(string(s))))
	}
	return b
}

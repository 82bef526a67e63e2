package scan

import (
	"bytes"
	"encoding/json"

	"github.com/fairtable/fairtable/lang"
)

// A Value is JSON as it was written. It is nil for a member that is absent.
type Value []byte

// Is reports whether the value starts with c: '{', '[' or '"'.
func (v Value) Is(c byte) bool { return len(v) > 0 && v[0] == c }

// Absent reports whether the value is missing or null.
func (v Value) Absent() bool { return len(v) == 0 || string(v) == "null" }

// Text returns the value if it is a string, and otherwise "".
func (v Value) Text() string {
	s := New(v)
	return string(s.Text())
}

// Get follows names down through objects, and returns nil if one is missing.
func (v Value) Get(names ...string) Value { return Index(nil).Get(v, names...) }

// Members splits an object. A repeated name is an error.
func (v Value) Members() (map[string]Value, error) { return Index(nil).Members(v) }

// Elements splits an array.
func (v Value) Elements() ([]Value, error) { return Index(nil).Elements(v) }

// mismatch returns wrongType, unless the text is not JSON at all.
func (s *Scanner) mismatch(wrongType error) error {
	if len(s.data) == 0 {
		return lang.Errorf("%v, but is missing or empty", "%v，但缺失或为空", wrongType)
	}
	if s.Skip(); !s.Done() {
		return s.End()
	}
	return wrongType
}

// Decode builds the value, with each number as the json.Number it was written as.
func (v Value) Decode() (decoded any) {
	decoder := json.NewDecoder(bytes.NewReader(v))
	decoder.UseNumber()
	_ = decoder.Decode(&decoded) // what is not JSON is nil
	return decoded
}

// MarshalJSON returns the value itself.
func (v Value) MarshalJSON() ([]byte, error) { return json.RawMessage(v).MarshalJSON() }

// Encode writes compact JSON with <, > and & left alone. It panics on what JSON
// cannot hold, such as a channel or an invalid Value.
func Encode(v any) Value {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

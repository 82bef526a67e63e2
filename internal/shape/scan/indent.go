package scan

import "bytes"

// shortList is the most bytes of a list that stays on one line.
const shortList = 80

// Indent lays out valid, compact JSON for reading in a diff: a member to a line,
// with no lines spent on short lists or on the brackets around a lone element.
func Indent(v Value) []byte { return append(AppendIndented(nil, v, 0), '\n') }

// AppendIndented is [Indent] for a value that stands so many levels deep, with no final line break.
func AppendIndented(out []byte, v Value, depth int) []byte {
	if !v.Is('{') && !v.Is('[') {
		return append(out, v...)
	}
	var keys, values []Value
	s, closing, flat := New(v), v[len(v)-1], true
	for s.Enter(); s.More(closing); {
		var key Value
		if v.Is('{') {
			key = append(append(key, s.Skip()...), ": "...)
			s.colon()
		}
		value := Value(s.Skip())
		keys, values, flat = append(keys, key), append(values, value), flat && !value.Is('{') && !value.Is('[')
	}
	inline := flat && len(values) <= 1 || v.Is('[') && (len(values) == 1 || flat && len(v) <= shortList)
	out = append(out, v[0])
	for i, value := range values {
		if i > 0 {
			out = append(out, ',')
		}
		if !inline {
			out = AppendIndented(append(newline(out, depth+1), keys[i]...), value, depth+1)
			continue
		}
		if i > 0 {
			out = append(out, ' ')
		}
		out = AppendIndented(append(out, keys[i]...), value, depth)
	}
	if !inline {
		out = newline(out, depth)
	}
	return append(out, closing)
}

func newline(out []byte, depth int) []byte {
	return append(append(out, '\n'), bytes.Repeat([]byte("  "), depth)...)
}

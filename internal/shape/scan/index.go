package scan

import (
	"cmp"

	"github.com/fairtable/fairtable/lang"
)

// An Index holds the lengths of long values that have been checked, by where they
// start. A reply is taken out of some six wrappings, one at a time; split through
// one index, it is read once for them all. The bytes must not change meanwhile.
// A nil Index remembers nothing. It is not safe for concurrent use.
type Index map[*byte]int

const (
	longValue    = 4096
	indexedDepth = 8 // of wrappings, and not of a payload
)

// length returns 0 unless text starts with a value that is known.
func (x Index) length(text []byte) int {
	if len(x) == 0 || len(text) < longValue {
		return 0
	}
	if length := x[&text[0]]; length <= len(text) {
		return length
	}
	return 0
}

func (s *Scanner) note(start, end, depth int) {
	if end-start >= longValue && s.index != nil && depth <= indexedDepth {
		s.index[&s.data[start]] = end - start
	}
}

// Scan is [New] through the index.
func (x Index) Scan(data []byte) Scanner { return Scanner{data: data, index: x} }

// Get is [Value.Get] through the index.
func (x Index) Get(v Value, names ...string) Value {
	for _, name := range names {
		if v == nil {
			break
		}
		members, _ := x.Members(v) // what is no object has no members
		v = members[name]
	}
	return v
}

// Members is [Value.Members] through the index.
func (x Index) Members(v Value) (map[string]Value, error) {
	s := x.Scan(v)
	if s.Peek() != '{' {
		return nil, s.mismatch(lang.Errorf("must be a JSON object", "必须是 JSON 对象"))
	}
	members := map[string]Value{}
	if err := cmp.Or(s.Members(members), s.End()); err != nil {
		return nil, err
	}
	return members, nil
}

// Members adds to a map the members of the object that Peek has seen.
func (s *Scanner) Members(into map[string]Value) error {
	for s.Enter(); s.More('}'); {
		key, before := string(s.Key()), len(into)
		named := !s.failed
		if into[key] = s.Skip(); len(into) == before && named {
			return lang.Errorf("has the same key twice", "有重复的键")
		}
	}
	return nil
}

// Elements is [Value.Elements] through the index.
func (x Index) Elements(v Value) (elements []Value, err error) {
	s := x.Scan(v)
	if s.Peek() != '[' {
		return nil, s.mismatch(lang.Errorf("must be a JSON array", "必须是 JSON 数组"))
	}
	for s.Enter(); s.More(']'); {
		elements = append(elements, s.Skip())
	}
	return elements, s.End()
}

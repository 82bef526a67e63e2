package shape

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/lang"
)

// A shape is written to look like its values:
//
//	"integer|null"      scalars; "boolean = true" if the value is kept
//	[S], []             an array, and one that was always empty
//	{"a": S, "b?": S}   an object, whose b is optional
//	{"<digits>": S}     entries under erased keys
//	{"(json)": S}       a string that holds a structure
//	{"|": [S, S]}       any of these
const (
	unionKey = "|"
	keptSign = " = "
)

var errNotation = lang.Errorf("a shape is not in the notation of %s, or names more than %d fields in an object", "有结构不符合 %s 的写法，或某个对象的字段超过 %d 个", Version, MaxFields)

// CanName reports whether the notation could tell a field of that name from its own signs.
func CanName(key string) bool {
	return key != "" && !strings.ContainsAny(key[:1], "(<|") && !strings.HasSuffix(key, "?") && utf8.ValidString(key)
}

// Notation returns the shape as compact JSON. Equal shapes give equal text.
func (s *Shape) Notation() string {
	if s == nil {
		return "null"
	}
	return s.notation(false)
}

// notation sorts fields, except the columns of a table, whose order means something.
func (s *Shape) notation(table bool) string {
	var variants []string
	if s.Object != nil {
		variants = append(variants, s.Object.notation(table))
	}
	if s.Items != nil && s.Items.Unseen() {
		variants = append(variants, "[]")
	} else if s.Items != nil {
		variants = append(variants, "["+s.Items.notation(table)+"]")
	}
	for _, e := range s.Envelopes() {
		variants = append(variants, `{"(`+string(e)+`)":`+s.Held[e].notation(e.IsTable())+"}")
	}
	if scalars := s.scalars(); scalars != "" || len(variants) == 0 {
		variants = append(variants, quote(scalars))
	}
	if len(variants) == 1 {
		return variants[0]
	}
	return `{"` + unionKey + `":[` + strings.Join(variants, ",") + "]}"
}

func (s *Shape) scalars() string {
	words := []string{string(s.String), string(s.Number)}
	if s.Boolean {
		words = append(words, "boolean")
	}
	if s.Null {
		words = append(words, "null")
	}
	text := strings.Join(slices.DeleteFunc(words, func(w string) bool { return w == "" }), "|")
	if s.Kept != "" {
		text += keptSign + s.Kept
	}
	return text
}

func (o *Object) notation(table bool) string {
	fields := o.Fields
	if !table {
		fields = slices.SortedFunc(slices.Values(fields), func(a, b Field) int { return cmp.Compare(a.Name, b.Name) })
	}
	var members []string
	for _, f := range fields {
		if f.Optional {
			f.Name += "?"
		}
		members = append(members, quote(f.Name)+":"+f.Shape.notation(false))
	}
	if o.Values != nil {
		members = append(members, `"<`+string(o.Keys)+`>":`+o.Values.notation(false))
	}
	return "{" + strings.Join(members, ",") + "}"
}

func quote(s string) string { return string(scan.Encode(s)) }

// MarshalJSON writes the notation.
func (s *Shape) MarshalJSON() ([]byte, error) { return []byte(s.Notation()), nil }

// UnmarshalJSON reads the notation. Any other word is an error, so a bundle with
// data in place of a shape does not load.
func (s *Shape) UnmarshalJSON(data []byte) error {
	scanner := scan.New(data)
	if !s.read(&scanner) || !scanner.Done() {
		return errNotation
	}
	return nil
}

func (s *Shape) read(in *scan.Scanner) bool {
	switch in.Peek() {
	case '"':
		return s.readScalars(string(in.Text()))
	case '[':
		s.Items = &Shape{}
		in.Enter()
		return !in.More(']') || s.Items.read(in) && !in.More(']')
	case '{':
		return s.readBraces(in)
	}
	return false
}

func (s *Shape) readScalars(text string) bool {
	text, kept, keeps := strings.Cut(text, keptSign)
	if s.Kept = kept; keeps && (!json.Valid([]byte(kept)) || strings.ContainsAny(kept[:1], "{[ \t\r\n")) {
		return false
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '|' }) {
		switch {
		case word == "null":
			s.Null = true
		case word == "boolean":
			s.Boolean = true
		case Number(word) == Integer, Number(word) == Fraction:
			s.Number = s.Number.With(Number(word))
		case slices.Contains(formats, Format(word)):
			s.String = s.String.With(Format(word))
		default:
			return false
		}
	}
	return true
}

func (s *Shape) readBraces(in *scan.Scanner) bool {
	object := &Object{}
	in.Enter()
	for first := true; in.More('}'); first = false {
		key, inner := in.Key(), &Shape{}
		if string(key) == unionKey {
			return first && s.readUnion(in) && !in.More('}')
		}
		if !inner.read(in) {
			return false
		}
		name, optional := strings.CutSuffix(string(key), "?")
		switch word := string(bytes.Trim(key, "(<>)")); {
		case name == "("+word+")" && slices.Contains(envelopes, Envelope(word)):
			*s = *Merge(s, &Shape{Held: map[Envelope]*Shape{Envelope(word): inner}})
			return first && !in.More('}') && (!Envelope(word).IsTable() || inner.Items != nil && inner.Items.Object != nil)
		case name == "<"+word+">" && slices.Contains(formats, Format(word)) && object.Values == nil:
			object.Keys, object.Values = Format(word), inner
		case !CanName(name) || len(object.Fields) == MaxFields || object.Field(name) != nil:
			return false
		default:
			object.Fields = append(object.Fields, Field{name, optional, inner})
		}
	}
	s.Object = object
	return true
}

func (s *Shape) readUnion(in *scan.Scanner) bool {
	if in.Peek() != '[' {
		return false
	}
	for in.Enter(); in.More(']'); {
		if !s.read(in) {
			return false
		}
	}
	return true
}

// Package shape is what Fairtable keeps of an MCP server: its catalogue, and the
// structure of its replies with the values left out. The packages below it make,
// compare and replay that record.
//
// Start at [Bundle] and [Shape]. Then follow a reply: wire brings it, scan walks its
// bytes, infer erases its values, and record keeps what is left. compare (with schema)
// and report say what changed between two bundles, and replay serves one.
package shape

import (
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/shape/scan"
)

// Limits. Past one, the work is refused; nothing is dropped in silence.
const (
	MaxBytes = 64 << 20      // of a message or a file
	MaxDepth = scan.MaxDepth // of a payload, JSON inside its strings included
)

// MaxFields is the most that an object may name. One with more is a map.
const MaxFields = 500

// A Shape is every kind of value that was seen in one place. The zero Shape has
// seen nothing, as the elements of an empty array have. Shapes are shared, so
// none is changed once it is built.
type Shape struct {
	Null, Boolean bool
	Number        Number
	String        Format              // of the strings that hold no structure
	Held          map[Envelope]*Shape // what the other strings hold
	Items         *Shape              // nil unless an array was seen
	Object        *Object
	Kept          string // the first value as JSON, if the keep-list names this place
}

// An Object has named fields, entries under keys that are data, or both.
type Object struct {
	Fields []Field
	Keys   Format // of the erased keys
	Values *Shape // under those keys, or nil
}

// A Field is a member of an object, or a column of a table.
type Field struct {
	Name     string
	Optional bool // some objects lacked it
	Shape    *Shape
}

// A Number says how numbers were written. It is empty if none was seen.
type Number string

// The kinds of number. The second includes the first.
const (
	Integer  Number = "integer"
	Fraction Number = "number"
)

// A Format is what strings looked like. It is empty if none was seen.
type Format string

// The formats.
const (
	Plain         Format = "string"
	Empty         Format = "empty"
	Digits        Format = "digits"
	Decimal       Format = "decimal"
	Date          Format = "date"
	Time          Format = "time"
	DateTime      Format = "date-time"       // with a zone
	LocalDateTime Format = "local-date-time" // with none
	DateAndTime   Format = "date-and-time"   // with a space between
	URI           Format = "uri"
	Email         Format = "email"
	UUID          Format = "uuid"
	Opaque        Format = "opaque"       // erased by McReplay, so it may have been anything
	OpaqueProse   Format = "opaque-prose" // a block in which McReplay found no JSON
)

var formats = []Format{Plain, Empty, Digits, Decimal, Date, Time, DateTime, LocalDateTime, DateAndTime, URI, Email, UUID, Opaque, OpaqueProse}

// An Envelope is the way that a text holds a structure.
type Envelope string

// The envelopes. A table holds an array of objects.
const (
	JSON          Envelope = "json"
	JSONLines     Envelope = "json-lines"
	FencedJSON    Envelope = "fenced-json"
	MarkdownJSON  Envelope = "markdown-json" // after "## Original Response"
	JSONInProse   Envelope = "json-in-prose"
	FenceInProse  Envelope = "fenced-json-in-prose"
	TOONTable     Envelope = "toon-table"
	MarkdownTable Envelope = "markdown-table"
	CSVTable      Envelope = "csv-table"
	TSVTable      Envelope = "tsv-table"
)

var envelopes = []Envelope{JSON, JSONLines, FencedJSON, MarkdownJSON, JSONInProse, FenceInProse, TOONTable, MarkdownTable, CSVTable, TSVTable}

// IsTable reports whether the envelope has rows and columns.
func (e Envelope) IsTable() bool { return strings.HasSuffix(string(e), "-table") }

// Envelopes lists the keys of Held in a fixed order.
func (s *Shape) Envelopes() []Envelope {
	return slices.DeleteFunc(slices.Clone(envelopes), func(e Envelope) bool { return s.Held[e] == nil })
}

// Types lists the JSON types seen, null last. An integer is a "number" here.
func (s *Shape) Types() (types []string) {
	seen := []bool{s.Object != nil, s.Items != nil, s.String != "" || len(s.Held) > 0, s.Number != "", s.Boolean, s.Null}
	for i, name := range []string{"object", "array", "string", "number", "boolean", "null"} {
		if seen[i] {
			types = append(types, name)
		}
	}
	return types
}

// Unseen reports whether no value was ever seen here.
func (s *Shape) Unseen() bool { return len(s.Types()) == 0 }

// Summary names the types for a message, such as "integer|null".
func (s *Shape) Summary() string {
	types := s.Types()
	if i := slices.Index(types, "number"); i >= 0 {
		types[i] = string(s.Number)
	}
	return strings.Join(types, "|")
}

// Field returns the field of that name, or nil. The object may be nil.
func (o *Object) Field(name string) *Field {
	for i := 0; o != nil && i < len(o.Fields); i++ {
		if o.Fields[i].Name == name {
			return &o.Fields[i]
		}
	}
	return nil
}

// Matches reports whether a pattern such as "data.*.status" names a place in a
// payload. Arrays and envelopes add nothing to a path; "." is the payload itself.
func Matches(pattern string, path []string) bool {
	parts := strings.FieldsFunc(pattern, func(r rune) bool { return r == '.' })
	return slices.EqualFunc(parts, path, func(part, name string) bool { return part == "*" || part == name })
}

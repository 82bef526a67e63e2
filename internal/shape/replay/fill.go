package replay

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/internal/shape/schema"
)

// Bounds on a placeholder, whatever a schema asks for.
const (
	maxLength = 10_000
	maxValues = 200_000
)

// A filler makes up values of a shape. Where a schema is given, they fit it too.
type filler struct {
	settings  []Setting // win over kept values
	fallbacks []Setting // yield to them
	noRows    bool
	attempt   int // chooses among a schema's alternatives

	// A text that holds the shape repeats is given the value repeated.
	repeats  *shape.Shape
	repeated scan.Value

	made int
}

// A place is where a value goes, and which of its looks it should have.
type place struct {
	path []string
	// Look 0 has every field. The later ones leave out what is optional, and go
	// through the other types seen, so that a reader meets all that was recorded.
	look   int
	serial int // tells apart values that must differ
	depth  int
}

func (p place) below(name string) place {
	p.path, p.depth = append(slices.Clip(p.path), name), p.depth+1
	return p
}

func lookUp(settings []Setting, path []string) scan.Value {
	for _, s := range slices.Backward(settings) {
		if shape.Matches(s.pattern, path) {
			return s.value
		}
	}
	return nil
}

// value returns a placeholder. With a nil shape, it goes by the schema alone.
func (f *filler) value(s *shape.Shape, node schema.Node, at place) scan.Value {
	if f.made++; f.made > maxValues || at.depth > shape.MaxDepth {
		return scan.Value("null")
	}
	s = cmp.Or(s, &shape.Shape{})
	if value := lookUp(f.settings, at.path); value != nil {
		return value
	}
	if s.Kept != "" && (at.look == 0 || !s.Null) {
		return scan.Value(s.Kept)
	}
	if value := lookUp(f.fallbacks, at.path); value != nil {
		return value
	}
	a := f.choose(s, node, at)
	if len(a.Enum) > 0 {
		return scan.Value(a.Enum[(at.serial+f.attempt)%len(a.Enum)])
	}
	switch a.Type {
	case "object":
		return f.object(cmp.Or(s.Object, &shape.Object{}), a, at)
	case "array":
		return f.array(s.Items, a, at)
	case "string":
		return scan.Encode(f.text(s, a, at))
	case "number", "integer":
		return number(s.Number, a, at.serial+f.attempt)
	case "boolean":
		return scan.Encode(at.serial%2 == 1)
	}
	return scan.Value("null")
}

// choose picks the type for this look, and the schema's alternative that is most like the shape.
func (f *filler) choose(s *shape.Shape, node schema.Node, at place) schema.Alternative {
	wanted := "string"
	if types := s.Types(); len(types) > 0 {
		wanted = types[min(at.look, len(types)-1)]
	}
	if node.IsAny() {
		return schema.Alternative{Type: wanted}
	}
	misfit := func(a schema.Alternative) (n int) {
		switch {
		case !schema.Covers(wanted, a.Type) && s.Unseen(): // the simplest will do, and ends recursion
			return 1000 + slices.Index([]string{"integer", "number", "boolean", "null", "array", "object"}, a.Type)
		case !schema.Covers(wanted, a.Type):
			return 1000
		case a.Type != "object" || s.Object == nil:
			return 0
		}
		for _, field := range s.Object.Fields {
			if _, declared := a.Properties[field.Name]; !declared && (at.look == 0 || !field.Optional) {
				n++
			}
		}
		return n + len(slices.DeleteFunc(slices.Clone(a.Required), func(name string) bool { return s.Object.Field(name) != nil }))
	}
	alternatives := node.Meaning().Alternatives
	if len(alternatives) == 0 {
		return schema.Alternative{Type: wanted}
	}
	slices.SortStableFunc(alternatives, func(a, b schema.Alternative) int { return cmp.Compare(misfit(a), misfit(b)) })
	ofType := slices.DeleteFunc(slices.Clone(alternatives), func(a schema.Alternative) bool { return a.Type != alternatives[0].Type })
	return ofType[f.attempt%len(ofType)]
}

func (f *filler) object(o *shape.Object, a schema.Alternative, at place) scan.Value {
	members := map[string]scan.Value{}
	add := func(name, step string, s *shape.Shape) {
		node, allowed := memberSchema(a, name)
		if allowed && members[name] == nil && (len(members) < bound(a, "maxProperties", maxLength) || a.Requires(name)) {
			members[name] = f.value(s, node, at.below(step))
		}
	}
	for _, name := range a.Required {
		add(name, name, cmp.Or(o.Field(name), &shape.Field{Shape: o.Values}).Shape)
	}
	for _, field := range o.Fields {
		if !field.Optional || at.look == 0 {
			add(field.Name, field.Name, field.Shape)
		}
	}
	entries := 0
	if o.Values != nil && !f.noRows {
		entries = looks(o.Values, at)
	}
	for _, name := range slices.Sorted(maps.Keys(a.Properties)) {
		if len(members)+entries < bound(a, "minProperties", 0) {
			add(name, name, nil)
		}
	}
	for i, look := 0, at.look; i < entries || len(members) < bound(a, "minProperties", 0) && i < maxLength; i++ {
		at.look = look + i%max(entries, 1)
		add(key(o.Keys, a, i), "*", o.Values)
	}
	return scan.Encode(members)
}

func memberSchema(a schema.Alternative, name string) (node schema.Node, allowed bool) {
	if node, declared := a.Properties[name]; declared {
		return node, true
	}
	for _, pattern := range slices.Sorted(maps.Keys(a.Patterned)) {
		if matched, _ := regexp.MatchString(pattern, name); matched {
			return a.Patterned[pattern], true
		}
	}
	return a.Extra, !a.Closed
}

// key returns the i-th key of a map.
func key(format shape.Format, a schema.Alternative, i int) string {
	switch patterns := slices.Sorted(maps.Keys(a.Patterned)); {
	case len(patterns) > 0:
		return matching(patterns[0], i)
	case !a.Names.IsAny():
		return new(filler).value(&shape.Shape{String: shape.Plain}, a.Names, place{serial: i}).Text()
	case samplesOf[format] == nil || format == shape.Empty:
		return "key-" + strconv.Itoa(1001+i)
	}
	return sampleOf(format, i)
}

// looks says how many elements it takes to show a shape. Only the first look has more than one.
func looks(s *shape.Shape, at place) int {
	if at.look > 0 {
		return 1
	}
	return max(1, variety(s))
}

// variety is the most looks that any place in a shape has.
func variety(s *shape.Shape) int {
	if s == nil {
		return 0
	}
	n := len(s.Types())
	if s.Object != nil {
		for _, field := range s.Object.Fields {
			if n = max(n, variety(field.Shape)); field.Optional {
				n = max(n, 2)
			}
		}
	}
	return n
}

func (f *filler) array(items *shape.Shape, a schema.Alternative, at place) scan.Value {
	shown := 0
	if items != nil && !items.Unseen() && !f.noRows {
		shown = looks(items, at)
	}
	length := min(max(shown, bound(a, "minItems", 0), len(a.Prefix)), bound(a, "maxItems", maxLength))
	if len(a.Prefix) > 0 {
		length = min(length, max(len(a.Prefix), bound(a, "minItems", 0)))
	}
	elements := make([][]byte, length)
	for i := range elements {
		element := place{at.path, at.look + i%max(shown, 1), at.serial, at.depth + 1}
		if a.Rules["uniqueItems"] != nil {
			element.serial += i
		}
		elements[i] = f.value(items, a.Item(i), element)
	}
	return slices.Concat([]byte("["), bytes.Join(elements, []byte(",")), []byte("]"))
}

// bound returns a limit on a length, or otherwise if there is none.
func bound(a schema.Alternative, keyword string, otherwise int) int {
	if a.Limits[keyword].Value == nil {
		return otherwise
	}
	n, _ := a.Limits[keyword].Value.Float64()
	return int(max(0, min(n, maxLength)))
}

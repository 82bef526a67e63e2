package schema

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/fairtable/fairtable/internal/shape/scan"
)

// An Alternative is the values of one type that a schema allows.
type Alternative struct {
	Type   string
	Enum   []string            // as canonical JSON; nil allows any
	Limits map[string]Limit    // by keyword, such as "minimum"
	Rules  map[string][]string // pattern, format, multipleOf and uniqueItems, as JSON
	Unread map[string][]string // keywords that are not worked out, as JSON

	Properties map[string]Node
	Patterned  map[string]Node
	Required   []string // sorted
	Names      Node     // propertyNames
	Extra      Node     // additionalProperties
	Closed     bool

	Prefix []Node
	Items  Node

	listed map[string]bool // what Enum holds
}

var (
	everyType = []string{"object", "array", "string", "number", "boolean", "null"}
	rulesOf   = map[string][]string{"string": {"pattern", "format"}, "number": {"multipleOf"}, "integer": {"multipleOf"}, "array": {"uniqueItems"}}
	unread    = []string{"not", "if", "then", "else", "contains", "minContains", "maxContains", "dependencies", "dependentRequired",
		"dependentSchemas", "unevaluatedItems", unresolved, Limited}
)

// unresolved holds a reference that leads nowhere in the document.
const unresolved = "$ref (outside)"

// Limited marks a node from which McReplay dropped keywords.
const Limited = "x-mcreplay-limited"

// Covers reports whether a value of type narrow is also of type wide.
func Covers(wide, narrow string) bool {
	return wide == narrow || wide == "number" && narrow == "integer"
}

func (b branch) alternatives(root any) (alternatives []Alternative) {
	for _, t := range b.types() {
		blank := Node{root: root}
		a := Alternative{Type: t, Limits: map[string]Limit{}, Rules: map[string][]string{}, Unread: map[string][]string{},
			Properties: map[string]Node{}, Patterned: map[string]Node{}, Names: blank, Extra: blank, Items: blank}
		for _, part := range b {
			a.narrow(part, root)
		}
		maps.DeleteFunc(a.listed, func(value string, _ bool) bool { return !a.bounds(value) })
		a.Enum = slices.DeleteFunc(a.Enum, func(value string) bool { return !a.listed[value] })
		slices.Sort(a.Required)
		a.Required = slices.Compact(a.Required)
		switch {
		case a.Enum != nil && len(a.Enum) == 0:
			continue
		case t == "null", t == "boolean" && len(a.Enum) == 2:
			a.Enum = nil
		case t == "number" && a.Enum != nil && !slices.ContainsFunc(a.Enum, func(v string) bool { return TypeOf(v) != "integer" }):
			a.Type = "integer"
		}
		alternatives = append(alternatives, a)
	}
	return alternatives
}

// types are those that every part allows. Authors who give properties and no type mean an object.
func (b branch) types() []string {
	allowed, stated, implied := append(slices.Clone(everyType), "integer"), false, ""
	for _, part := range b {
		names := list(part["type"])
		if name, single := part["type"].(string); single {
			names = []any{name}
		}
		if names != nil {
			stated = true
			allowed = slices.DeleteFunc(allowed, func(t string) bool {
				return !slices.Contains(names, any(t)) && (t != "integer" || !slices.Contains(names, any("number")))
			})
		}
		if part["properties"] != nil {
			implied = "object"
		}
	}
	if !stated && implied != "" {
		return []string{implied}
	}
	if slices.Contains(allowed, "number") {
		return slices.DeleteFunc(allowed, func(t string) bool { return t == "integer" })
	}
	return allowed
}

func (a *Alternative) narrow(part map[string]any, root any) {
	if value, found := part["const"]; found {
		a.restrict([]any{value})
	}
	if values := list(part["enum"]); values != nil {
		a.restrict(values)
	}
	a.limit(part)
	for _, keyword := range rulesOf[a.Type] {
		if value := part[keyword]; value != nil && value != false {
			a.Rules[keyword] = with(a.Rules[keyword], Canonical(value))
		}
	}
	for _, keyword := range unread {
		if value, found := part[keyword]; found {
			a.Unread[keyword] = with(a.Unread[keyword], Canonical(withTargets(value, root)))
		}
	}
	switch a.Type {
	case "object":
		a.narrowObject(part, root)
	case "array":
		a.narrowArray(part, root)
	}
}

func (a *Alternative) restrict(values []any) {
	kept, seen := []string{}, map[string]bool{}
	for _, value := range values {
		text := Canonical(value)
		if Covers(a.Type, TypeOf(text)) && !seen[text] && (a.Enum == nil || a.listed[text]) {
			kept, seen[text] = append(kept, text), true
		}
	}
	a.Enum, a.listed = kept, seen
}

func (a *Alternative) narrowObject(part map[string]any, root any) {
	for keyword, nodes := range map[string]map[string]Node{"properties": a.Properties, "patternProperties": a.Patterned} {
		members, _ := part[keyword].(map[string]any)
		for name, member := range members {
			nodes[name] = Node{root, nodes[name].all}.and(member)
		}
	}
	for _, name := range list(part["required"]) {
		if name, ok := name.(string); ok {
			a.Required = append(a.Required, name)
		}
	}
	a.Names = a.Names.and(part["propertyNames"])
	for _, extra := range []any{part["additionalProperties"], part["unevaluatedProperties"]} {
		a.Extra, a.Closed = a.Extra.and(extra), a.Closed || extra == false
	}
}

func (a *Alternative) narrowArray(part map[string]any, root any) {
	prefix, rest := list(part["prefixItems"]), part["items"]
	if tuple := list(rest); tuple != nil { // as the older drafts write it
		prefix, rest = tuple, part["additionalItems"]
	}
	for i, item := range prefix {
		if i == len(a.Prefix) {
			a.Prefix = append(a.Prefix, Node{root: root})
		}
		a.Prefix[i] = a.Prefix[i].and(item)
	}
	a.Items = a.Items.and(rest)
}

// Requires reports whether an object must have a property.
func (a Alternative) Requires(name string) bool {
	_, found := slices.BinarySearch(a.Required, name)
	return found
}

// Item returns the schema of an array's i-th element.
func (a Alternative) Item(i int) Node {
	if i < len(a.Prefix) {
		return a.Prefix[i]
	}
	return a.Items
}

// withTargets pairs a schema with all that it refers to, so that a change in either shows.
func withTargets(value, root any) any {
	targets := map[string]any{}
	var visit func(any)
	visit = func(v any) {
		object, _ := v.(map[string]any)
		if ref, ok := reference(object); ok && targets[ref] == nil {
			targets[ref] = resolve(root, ref)
			visit(targets[ref])
		}
		for _, child := range slices.AppendSeq(slices.Clip(list(v)), maps.Values(object)) {
			visit(child)
		}
	}
	visit(value)
	return []any{value, targets}
}

// with adds a word to a sorted set.
func with(set []string, word string) []string {
	if i, found := slices.BinarySearch(set, word); !found {
		return slices.Insert(set, i, word)
	}
	return set
}

// Canonical writes a value as JSON, with 1.0 as 1.
func Canonical(value any) string {
	if number, ok := value.(json.Number); ok {
		if exact := Exact(string(number)); exact != nil {
			return Literal(exact)
		}
	}
	return string(scan.Encode(value))
}

// TypeOf returns the type of a value that is written as JSON.
func TypeOf(value string) string {
	if t, found := map[byte]string{'{': "object", '[': "array", '"': "string", 't': "boolean", 'f': "boolean", 'n': "null"}[value[0]]; found {
		return t
	}
	if exact := Exact(value); exact != nil && exact.IsInt() {
		return "integer"
	}
	return "number"
}

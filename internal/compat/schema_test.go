package compat_test

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
)

// An object is decoded JSON: here a schema, or a part of an OpenAPI document.
type object = map[string]any

// at follows a path of keys, and gives nil if the path leads nowhere.
func at(v any, keys ...string) any {
	for _, key := range keys {
		o, _ := v.(object)
		v = o[key]
	}
	return v
}

func objectAt(v any, keys ...string) object {
	o, _ := at(v, keys...).(object)
	return o
}

func listAt(v any, keys ...string) []any {
	items, _ := at(v, keys...).([]any)
	return items
}

func encode(v any) string {
	text, _ := json.Marshal(v) // it came from JSON
	return string(text)
}

// A direction says who writes a value. What the program accepts may only widen,
// and what it sends may only be added to.
type direction string

const (
	accepted direction = "request"
	sent     direction = "reply"
)

// schemas lists JSON Schemas. A named one is listed once for each direction.
type schemas struct {
	listing
	named  object
	listed map[string]bool
}

// limits are the keywords that narrow what is accepted.
var limits = []string{"minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern", "format"}

func (s *schemas) addSchema(subject string, schema any, d direction) {
	if ref, isRef := at(schema, "$ref").(string); isRef {
		name := path.Base(ref)
		s.add("%s is %s", subject, name)
		if subject = string(d) + " " + name; s.listed[subject] {
			return
		}
		s.listed[subject], schema = true, s.named[name]
	}
	s.addTypes(subject, schema, d)
	s.addValues(subject, schema, d)
	for name, property := range objectAt(schema, "properties") {
		s.addSchema(subject+"."+name, property, d)
	}
	for _, name := range listAt(schema, "required") {
		s.add(map[direction]string{accepted: "%s requires the field %s", sent: "%s.%s is always there"}[d], subject, name)
	}
	for keyword, mark := range map[string]string{"items": "[]", "additionalProperties": ".*"} {
		if inner := objectAt(schema, keyword); inner != nil {
			s.addSchema(subject+mark, inner, d)
		}
	}
	for _, choice := range slices.Concat(listAt(schema, "oneOf"), listAt(schema, "anyOf"), listAt(schema, "allOf")) {
		s.addSchema(subject, choice, d)
	}
}

func (s *schemas) addTypes(subject string, schema any, d direction) {
	var names []string
	for _, t := range append(listAt(schema, "type"), at(schema, "type")) {
		if name, ok := t.(string); ok {
			names = append(names, name)
		}
	}
	switch {
	case len(names) == 0 && at(schema, "oneOf") == nil && at(schema, "anyOf") == nil:
		s.add("%s is anything", subject)
	case d == accepted:
		for _, name := range names {
			s.add("%s may be %s", subject, name)
		}
	case len(names) > 0:
		s.add("%s is %s", subject, strings.Join(slices.Sorted(slices.Values(names)), " or "))
	}
}

func (s *schemas) addValues(subject string, schema any, d direction) {
	for _, value := range listAt(schema, "enum") {
		s.add("%s may be %s", subject, encode(value))
	}
	if d == sent {
		return
	}
	if at(schema, "enum") != nil {
		s.add("%s requires a listed value", subject)
	}
	if at(schema, "additionalProperties") == false {
		s.add("%s requires known fields", subject)
	}
	if value := at(schema, "default"); value != nil {
		s.add("%s defaults to %s", subject, encode(value))
	}
	for _, keyword := range limits {
		if value := at(schema, keyword); value != nil {
			s.add("%s requires %s %s", subject, keyword, encode(value))
		}
	}
}

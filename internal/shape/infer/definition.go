package infer

import (
	"maps"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/lang"
)

// maxDefinitionDepth leaves a schema two levels for each of its payload's.
const maxDefinitionDepth = 2 * shape.MaxDepth

var (
	// published is what a definition says of an interface. Icons, sizes and cache hints are not.
	published = set("name title description inputSchema outputSchema annotations execution arguments uri uriTemplate mimeType _meta")
	// These keywords hold schemas under names that are not keywords.
	namedSchemas = set("properties patternProperties $defs definitions dependentSchemas dependentRequired dependencies")
	uriPart      = lazy.Regexp(`[^/?&#]+`)
	homeFolder   = lazy.Regexp(`/(home|Users)/[^/]+`)
)

// definitionOf returns what is stored of a tool, prompt, resource or template.
func definitionOf(list shape.List, raw scan.Value) (shape.Definition, error) {
	if _, err := raw.Members(); err != nil {
		return nil, err
	}
	d, _ := raw.Decode().(map[string]any)
	maps.DeleteFunc(d, func(key string, value any) bool { return !published()[key] || value == nil })
	switch id := shape.Definition(d).Text(list.ID); {
	case id == "":
		return nil, lang.Errorf("%s must be a string that is not empty", "%s 必须是非空字符串", list.ID)
	case depthOf(d) > maxDefinitionDepth:
		return nil, scan.ErrTooDeep
	case list == shape.Resources && MaskURI(id) != id: // one of many, whose name and description are data too
		maps.DeleteFunc(d, func(key string, _ any) bool { return key != "mimeType" })
		d["uri"], d["name"] = MaskURI(id), shape.Mask
	}
	for _, key := range []string{"inputSchema", "outputSchema"} {
		switch d[key].(type) {
		case nil, bool, map[string]any:
			dropExamples(d[key])
		default:
			return nil, lang.Errorf("%s must be an object or a boolean", "%s 必须是对象或布尔值", key)
		}
	}
	for key, noise := range map[string]func(string) bool{"_meta": isPlumbing, "annotations": func(key string) bool { return key == "lastModified" }} {
		members, _ := d[key].(map[string]any)
		if maps.DeleteFunc(members, func(key string, _ any) bool { return noise(key) }); len(members) == 0 {
			delete(d, key)
		}
	}
	if d["_meta"] != nil {
		d["_meta"] = masked(d["_meta"])
	}
	return d, nil
}

func depthOf(value any) (depth int) {
	members, _ := value.(map[string]any)
	elements, _ := value.([]any)
	for _, child := range slices.AppendSeq(slices.Clip(elements), maps.Values(members)) {
		depth = max(depth, 1+depthOf(child))
	}
	return depth
}

// dropExamples removes from a schema the values that are no part of its contract.
func dropExamples(node any) {
	switch node := node.(type) {
	case []any:
		for _, child := range node {
			dropExamples(child)
		}
	case map[string]any:
		for keyword, child := range node {
			named, _ := child.(map[string]any)
			switch {
			case keyword == "examples", keyword == "example", keyword == "$comment":
				delete(node, keyword)
			case keyword == "default" && node["enum"] == nil && string(scan.Encode(child)) != string(scan.Encode(masked(child))):
				delete(node, keyword)
			case namedSchemas()[keyword]:
				dropExamples(slices.Collect(maps.Values(named)))
			case keyword != "enum" && keyword != "const" && keyword != "default":
				dropExamples(child)
			}
		}
	}
}

// masked returns a copy of a value, with [MaskURI] applied to its strings and keys.
func masked(value any) any {
	switch value := value.(type) {
	case string:
		return MaskURI(value)
	case []any:
		elements := make([]any, len(value))
		for i, element := range value {
			elements[i] = masked(element)
		}
		return elements
	case map[string]any:
		members := map[string]any{}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			members[MaskURI(key)] = masked(value[key])
		}
		return members
	}
	return value
}

// MaskURI puts [shape.Mask] in place of the ids, e-mails, dates, query values and
// user names in a URI or a path.
func MaskURI(uri string) string {
	return uriPart.ReplaceAllStringFunc(homeFolder.ReplaceAllString(uri, "/$1/"+shape.Mask), func(part string) string {
		if name, _, query := strings.Cut(part, "="); query && isName([]byte(name)) {
			return name + "=" + shape.Mask
		}
		scheme, rest, opaque := strings.Cut(part, ":")
		switch {
		case !strings.ContainsAny(part, "@=") && !isData(part):
			return part
		case opaque && rest != "" && strings.HasPrefix(uri, part) && isName([]byte(scheme)): // as in mailto:
			return scheme + ":" + shape.Mask
		}
		return shape.Mask
	})
}

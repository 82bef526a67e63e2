package infer

import (
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/schema"
)

// manyAlike is how many like records make a map, whatever their keys. The days of a week do not.
const manyAlike = 8

var (
	namesAnIndex = lazy.Regexp(`(^|_|-)by[_A-Z-]|[a-z]By[A-Z]|[a-z](Map|_map)$|(^p|[_-]p|P)er[_-]?(?i:user|person|member|player|customer)$`)
	// Parents whose keys are people.
	people = set(`users members accounts customers people persons players contacts friends owners authors employees students patients profiles
		guests attendees participants diners payers recipients followers owes owed debts 用户 会员 成员`)
	// Parents whose keys are data, unless they are spelt as a programmer would.
	collections = set("prices rates scores balances votes shares coupons vouchers codes stores products dishes meals cities countries stock inventory")
)

// withoutDataNames erases the keys that look like names, but which their
// company gives away as data.
func (w *walker) withoutDataNames(n *node, o *shape.Object) *shape.Object {
	if len(o.Fields) == 0 || n.object.isNamed && !n.object.isMap {
		return o
	}
	parent, first := n.name(), o.Fields[0]
	every := func(holds func(shape.Field) bool) bool {
		return !slices.ContainsFunc(o.Fields, func(f shape.Field) bool { return !holds(f) })
	}
	records := every(func(f shape.Field) bool { return alike(f.Shape, first.Shape) })
	sameType := every(func(f shape.Field) bool { return slices.Equal(f.Shape.Types(), first.Shape.Types()) })
	numbered := every(func(f shape.Field) bool { return stemOf(f.Name) != f.Name && stemOf(f.Name) == stemOf(first.Name) })
	// Such as Alice or 张三, over records whose own fields are in small letters.
	noneSmall := every(func(f shape.Field) bool { return !startsSmall(f.Name) })
	proper := records && noneSmall && startsSmall(first.Shape.Object.Fields[0].Name)
	// The keys of a row repeat the values that name its columns.
	echoes := func(f shape.Field) bool { return !n.isElement && w.said[f.Name] && !endsInFieldWord(f.Name) }
	indexed := people()[strings.ToLower(parent)] || namesAnIndex.MatchString(parent) || collections()[parent] && noneSmall
	if n.object.isMap ||
		records && (len(o.Fields) >= manyAlike || len(o.Fields) > 1 && (numbered || proper)) ||
		sameType && (every(echoes) || indexed && every(func(f shape.Field) bool { return !endsInFieldWord(f.Name) })) ||
		!slices.ContainsFunc(n.object.fields, func(f *field) bool { return !f.namesItself }) {
		return o.Erase(func(shape.Field) bool { return true })
	}
	if o = o.Erase(func(f shape.Field) bool { return echoes(f) && !startsSmall(f.Name) }); o.Values == nil {
		return o
	}
	// Among ids, a key with the same sort of value is one more id.
	outnumbered := n.object.hasPerson || n.object.erased >= max(2, len(o.Fields)*n.object.seen)
	return o.Erase(func(f shape.Field) bool {
		return !endsInFieldWord(f.Name) && (alike(f.Shape, o.Values) || outnumbered && sameType && slices.Equal(f.Shape.Types(), o.Values.Types()))
	})
}

func startsSmall(name string) bool {
	return name[0] >= 'a' && name[0] <= 'z' || name[0] == '_' || name[0] == '$'
}

func stemOf(name string) string { return strings.TrimRight(name, "0123456789") }

// alike reports whether both are objects that share most of their fields.
func alike(a, b *shape.Shape) bool {
	if a.Object == nil || b.Object == nil {
		return false
	}
	shared := 0
	for _, f := range a.Object.Fields {
		if b.Object.Field(f.Name) != nil {
			shared++
		}
	}
	return shared > 0 && 2*shared >= max(len(a.Object.Fields), len(b.Object.Fields))
}

// withDeclaredMaps erases the keys that a schema declares to be open-ended.
func withDeclaredMaps(s *shape.Shape, node schema.Node) *shape.Shape {
	if s == nil || node.IsAny() || s.Object == nil && s.Items == nil {
		return s
	}
	result := *s
	if array, found := only(node, "array"); found && array.Prefix == nil {
		result.Items = withDeclaredMaps(s.Items, array.Items)
	}
	object, found := only(node, "object")
	if !found || s.Object == nil {
		return &result
	}
	open := !object.Closed && !object.Extra.IsAny() || len(object.Patterned) > 0
	result.Object = s.Object.Erase(func(f shape.Field) bool {
		_, declared := object.Properties[f.Name]
		return open && !declared
	})
	for i, f := range result.Object.Fields {
		result.Object.Fields[i].Shape = withDeclaredMaps(f.Shape, object.Properties[f.Name])
	}
	result.Object.Values = withDeclaredMaps(result.Object.Values, object.Extra)
	return &result
}

// only returns the alternative of a type, if there is just one.
func only(node schema.Node, typeName string) (schema.Alternative, bool) {
	ofType := slices.DeleteFunc(node.Meaning().Alternatives, func(a schema.Alternative) bool { return a.Type != typeName })
	if len(ofType) != 1 {
		return schema.Alternative{}, false
	}
	return ofType[0], true
}

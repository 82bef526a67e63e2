package infer

import (
	"maps"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
)

type object struct {
	seen      int
	fields    []*field
	ranked    int
	byName    map[string]*field
	isMap     bool
	isNamed   bool // by the user's word
	keys      shape.Format
	values    *node
	erased    int  // keys that went to values
	hasPerson bool // among the first of those
}

type field struct {
	*node
	name        string
	plain       bool // the name needs no escapes
	index       int
	rank        int  // among the fields by first sight, which is index unless nodes are used again
	seen, last  int  // objects that had it, and the latest of them
	namesItself bool // its value was an object with this name as its id
}

// open starts one more object at n.
func (w *walker) open(n *node) {
	if n.object == nil {
		w.addObject(n)
	}
	n.object.seen++
}

func (w *walker) addObject(n *node) {
	n.object = &object{byName: map[string]*field{}, isMap: listed(w.policy.Maps, n.path), isNamed: listed(w.policy.Names, n.path)}
}

func (w *walker) members(n *node, s *scan.Scanner, depth int, owner string) (hasOwnerAsID bool) {
	w.open(n)
	o, next := n.object, 0 // the field that came next last time, which saves most look-ups
	for s.Enter(); w.err == nil && s.More('}'); {
		var f *field
		if next < len(o.fields) && o.fields[next].plain && s.SkipKey(o.fields[next].name) {
			f = o.count(o.fields[next])
		} else {
			key := s.Key()
			if f = w.field(n, key, w.isName); f == nil {
				w.value(w.entry(n, key), s, depth+1, "")
				continue
			}
		}
		next = f.index + 1
		switch c := s.Peek(); {
		case c == '{':
			f.namesItself = w.value(f.node, s, depth+1, f.name) || f.namesItself
		case isDigit(c) && depth < shape.MaxDepth:
			f.scalar(s.Literal())
		case w.value(f.node, s, depth+1, owner):
			hasOwnerAsID = hasOwnerAsID || idFields()[f.name]
		}
	}
	return hasOwnerAsID
}

// ofMembers is [walker.payload] for an object that has been split.
func (w walker) ofMembers(members map[string]scan.Value) (*shape.Shape, error) {
	root := w.newNode(nil)
	w.open(root)
	for _, key := range slices.Sorted(maps.Keys(members)) {
		s := w.index.Scan(members[key])
		switch f := w.field(root, []byte(key), w.isName); {
		case f == nil:
			w.value(w.entry(root, []byte(key)), &s, 1, "")
		case s.Peek() == '{':
			f.namesItself = w.value(f.node, &s, 1, key)
		default:
			w.value(f.node, &s, 1, "")
		}
	}
	if w.err != nil {
		return nil, w.err
	}
	return w.finish(root), nil
}

// isName remembers its verdicts, which take microseconds each.
func (w *walker) isName(key []byte) bool {
	verdict, known := w.judged[string(key)]
	if !known {
		if verdict = isName(key); w.judged != nil && len(w.judged) < maxJudged && len(key) <= maxName {
			w.judged[string(key)] = verdict
		}
	}
	return verdict
}

// field counts a key of the object in hand. It returns nil if the key is data.
func (w *walker) field(n *node, key []byte, isName func([]byte) bool) *field {
	o := n.object
	f := o.byName[string(key)]
	if f == nil {
		if o.isMap || !isName(key) && (!w.namespaced || !isNamespaced(key)) && (!o.isNamed || !shape.CanName(string(key))) {
			return nil
		}
		name := string(key)
		f = &field{node: w.newNode(append(slices.Clip(n.path), name)), name: name, plain: !strings.ContainsFunc(name, needsEscape), index: len(o.fields)}
		o.fields, o.byName[name] = append(o.fields, f), f
		o.isMap = len(o.fields) > shape.MaxFields
	}
	return o.count(f)
}

func needsEscape(r rune) bool { return r < ' ' || r == '"' || r == '\\' }

func (o *object) count(f *field) *field {
	if f.seen == 0 {
		f.rank, o.ranked = o.ranked, o.ranked+1
	}
	if f.last != o.seen { // a repeated key counts once
		f.seen, f.last, f.visited = f.seen+1, o.seen, true
	}
	return f
}

// entry returns the node for the value of a key that is data.
func (w *walker) entry(n *node, key []byte) *node {
	o := n.object
	if o.values == nil {
		o.values = w.newNode(append(slices.Clip(n.path), "*"))
	}
	o.erased, o.values.visited = o.erased+1, true
	o.hasPerson = o.hasPerson || o.erased <= manyAlike && len(key) <= maxName && isPerson(string(key))
	o.keys = withFormat(o.keys, key)
	return o.values
}

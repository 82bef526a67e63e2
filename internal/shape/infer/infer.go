// Package infer turns replies into shapes. It walks over the bytes and puts no
// value in a shape, so there is none that could be written by mistake.
package infer

import (
	"maps"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/lang"
)

const (
	maxPlaces = 200_000 // distinct places in one payload; array elements share theirs
	maxSaid   = 1000    // values that are remembered, in case a key repeats one
	maxJudged = 1000    // keys whose verdict is remembered
	maxKept   = 64      // bytes of a kept value
)

var errTooWide = lang.Errorf("has more than the limit of %d distinct fields", "不同的字段超过 %d 个的上限", maxPlaces)

// Value returns the shape of one JSON value.
func Value(data []byte, policy shape.Policy) (*shape.Shape, error) {
	return walker{policy: policy, judged: map[string]bool{}}.payload(data)
}

// A walker folds values into nodes.
type walker struct {
	policy     shape.Policy
	block      bool // the payload is a text block, where a bare 42 is JSON
	namespaced bool // the payload is a _meta, whose keys are names such as "io.example/ui"
	// said has the short strings that named someone or something, and those of the
	// call's arguments. A key that repeats one is data. While the arguments are
	// being read, it has their other strings too, as false.
	said      map[string]bool
	arguments bool
	judged    map[string]bool // whether keys are names; may be nil
	index     scan.Index
	places    int
	err       error
}

// A node gathers the values seen in one place.
type node struct {
	scalars    shape.Shape
	path       []string
	keep       bool
	identifies bool // its strings name someone or something
	isElement  bool // of an array
	visited    bool
	held       []held
	items      *node
	object     *object
}

// A held gathers what the strings in one place hold in one envelope.
type held struct {
	*node
	envelope shape.Envelope
}

type object struct {
	seen      int
	fields    []*field
	ranked    int
	byName    map[string]*field
	next      int // the field that came next last time, which saves most look-ups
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

// payload leaves w as it was, but for what has been said.
func (w walker) payload(data []byte) (*shape.Shape, error) {
	root, s := w.newNode(nil), w.index.Scan(data)
	w.value(root, &s, 0, "")
	if w.err != nil {
		return nil, w.err
	}
	if err := s.End(); err != nil {
		return nil, err
	}
	return w.finish(root), nil
}

func (w *walker) newNode(path []string) *node {
	if w.places++; w.places > maxPlaces {
		w.err = errTooWide
	}
	n := &node{path: path, keep: listed(w.policy.Keep, path)}
	n.identifies = idFields()[n.name()] || people()[n.name()] || people()[n.name()+"s"]
	return n
}

// name is that of the field which n is, or is an element of.
func (n *node) name() string {
	if len(n.path) == 0 {
		return ""
	}
	return n.path[len(n.path)-1]
}

func listed(patterns, path []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return shape.Matches(pattern, path) })
}

// value reads one value into n. It reports whether that is the string owner, or
// an object with owner as its id.
func (w *walker) value(n *node, s *scan.Scanner, depth int, owner string) bool {
	if depth > shape.MaxDepth {
		w.err = scan.ErrTooDeep
		return false
	}
	switch n.visited = true; s.Peek() {
	case '{':
		return w.members(n, s, depth, owner)
	case '[':
		items := w.itemsOf(n)
		for s.Enter(); w.err == nil && s.More(']'); {
			w.value(items, s, depth+1, "")
		}
	case '"':
		text := s.Text()
		if (n.identifies || w.arguments) && w.said != nil && len(w.said) < maxSaid && len(text) > 2 && len(text) <= maxName && !w.said[string(text)] {
			w.said[string(text)] = n.identifies
		}
		w.text(n, text, depth)
		return owner != "" && string(text) == owner
	default:
		n.scalar(s.Literal())
	}
	return false
}

func (n *node) scalar(literal []byte, whole bool) {
	switch {
	case len(literal) == 0:
		return
	case literal[0] == 'n':
		n.scalars.Null = true
		return
	case literal[0] == 't' || literal[0] == 'f':
		n.scalars.Boolean = true
	case whole && n.scalars.Number != shape.Fraction:
		n.scalars.Number = shape.Integer
	default:
		n.scalars.Number = shape.Fraction
	}
	if n.wants(literal) {
		n.scalars.Kept = string(literal)
	}
}

func (n *node) wants(value []byte) bool {
	return n.keep && n.scalars.Kept == "" && len(value) <= maxKept
}

func (w *walker) itemsOf(n *node) *node {
	if n.items == nil {
		n.items = w.newNode(n.path)
		n.items.isElement = true
	}
	n.items.visited = true
	return n.items
}

// open starts one more object at n.
func (w *walker) open(n *node) {
	if n.object == nil {
		n.object = &object{byName: map[string]*field{}, isMap: listed(w.policy.Maps, n.path), isNamed: listed(w.policy.Names, n.path)}
	}
	n.object.seen++
	n.object.next = 0
}

func (w *walker) members(n *node, s *scan.Scanner, depth int, owner string) (hasOwnerAsID bool) {
	w.open(n)
	o := n.object
	for s.Enter(); w.err == nil && s.More('}'); {
		var f *field
		if o.next < len(o.fields) && o.fields[o.next].plain && s.SkipKey(o.fields[o.next].name) {
			f = o.count(o.fields[o.next])
		} else {
			key := s.Key()
			if f = w.field(n, key, w.isName); f == nil {
				w.value(w.entry(n, key), s, depth+1, "")
				continue
			}
		}
		if s.Peek() == '{' {
			f.namesItself = w.value(f.node, s, depth+1, f.name) || f.namesItself
		} else {
			hasOwnerAsID = w.value(f.node, s, depth+1, owner) && idFields()[f.name] || hasOwnerAsID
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
	if o.next = f.index + 1; f.last != o.seen { // a repeated key counts once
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

func (w *walker) finish(n *node) *shape.Shape {
	if n == nil {
		return nil
	}
	s := n.scalars
	s.Items = w.finish(n.items)
	for _, h := range n.held {
		if s.Held == nil {
			s.Held = map[shape.Envelope]*shape.Shape{}
		}
		s.Held[h.envelope] = w.finish(h.node)
	}
	if o := n.object; o != nil {
		s.Object = &shape.Object{Keys: o.keys, Values: w.finish(o.values)}
		for _, f := range o.fields {
			s.Object.Fields = append(s.Object.Fields, shape.Field{Name: f.name, Optional: f.seen < o.seen, Shape: w.finish(f.node)})
		}
		s.Object = w.withoutDataNames(n, s.Object)
	}
	return &s
}

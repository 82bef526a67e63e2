// Package infer turns replies into shapes. It walks over the bytes and puts no
// value in a shape, so there is none that could be written by mistake.
//
// Start at [Learner] and [SampleOf]. The walk is in infer.go and object.go; text.go and
// table.go find the structure inside a string; name.go and maps.go tell the name of a
// field from a key that is data. ahead.go and repeat.go only save time.
package infer

import (
	"slices"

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
			if s.Peek() == '{' && depth < shape.MaxDepth { // the commonest case, with one call less
				w.members(items, s, depth+1, "")
			} else {
				w.value(items, s, depth+1, "")
			}
		}
	case '"':
		return w.quoted(n, s.Text(), depth, owner)
	default:
		n.scalar(s.Literal())
	}
	return false
}

func (w *walker) quoted(n *node, text []byte, depth int, owner string) (isOwner bool) {
	if (n.identifies || w.arguments) && w.said != nil && len(w.said) < maxSaid && len(text) > 2 && len(text) <= maxName && !w.said[string(text)] {
		w.said[string(text)] = n.identifies
	}
	w.text(n, text, depth)
	return owner != "" && string(text) == owner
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
		w.addItems(n)
	}
	n.items.visited = true
	return n.items
}

func (w *walker) addItems(n *node) {
	n.items = w.newNode(n.path)
	n.items.isElement = true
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

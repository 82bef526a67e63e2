package infer

import (
	"encoding/binary"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
)

// maxTraces bounds the kinds of block that a rehearsal remembers.
const maxTraces = 1000

// A rehearsal tells the text blocks whose shape an earlier one had, for some servers
// send a block for each row. It walks them all into the same nodes, which is far
// cheaper than making, judging and merging new ones.
type rehearsal struct {
	walker
	root   *node
	trace  []byte
	traces map[string]bool
}

func (r *rehearsal) repeats(w walker, block map[string]scan.Value) bool {
	text := block["text"]
	if string(block["type"]) != `"text"` || !text.Is('"') {
		return false
	}
	if r.root == nil {
		r.walker, r.traces = w, map[string]bool{}
		r.block, r.root = true, r.newNode(nil)
	}
	s := scan.New(text)
	r.value(r.root, &s, 0, "")
	r.trace = r.trace[:0]
	if r.drain(r.root); r.err != nil || len(r.traces) > maxTraces {
		r.root = nil
		return false
	}
	if r.traces[string(r.trace)] {
		return true
	}
	r.traces[string(r.trace)] = true
	return false
}

// drain traces all that [walker.finish] would read of n, and leaves n as if it had seen nothing.
func (r *rehearsal) drain(n *node) {
	if n == nil || !n.visited {
		r.put(0)
		return
	}
	o, seen := n.object, &n.scalars
	isObject := o != nil && o.seen > 0
	r.put(1 | bit(seen.Null)<<1 | bit(seen.Boolean)<<2 | bit(isObject)<<3 | len(n.held)<<4)
	r.putText(string(seen.Number))
	r.putText(string(seen.String))
	r.putText(seen.Kept)
	seen.Null, seen.Boolean, seen.Number, seen.String, seen.Kept, n.visited = false, false, "", "", "", false
	r.drain(n.items)
	for _, h := range n.held {
		r.drain(h.node)
	}
	if isObject {
		r.drainObject(o)
	}
}

func (r *rehearsal) drainObject(o *object) {
	for _, f := range o.fields {
		if f.seen > 0 {
			r.put(f.index + 1)
			r.put(bit(f.seen < o.seen) | bit(f.namesItself)<<1 | bit(r.said[f.name])<<2 | f.rank<<3)
			r.drain(f.node)
			f.seen, f.last, f.namesItself = 0, 0, false
		}
	}
	r.put(0)
	if r.put(o.erased); o.erased > 0 {
		r.put(o.seen<<1 | bit(o.hasPerson))
		r.putText(string(o.keys))
		r.drain(o.values)
	}
	if len(o.fields) > shape.MaxFields { // it would take for data what a block alone may name
		r.err = errTooWide
	}
	o.seen, o.ranked, o.erased, o.keys, o.hasPerson = 0, 0, 0, "", false
}

func (r *rehearsal) put(n int) { r.trace = binary.AppendUvarint(r.trace, uint64(n)) }

func (r *rehearsal) putText(text string) {
	if r.put(len(text)); text != "" {
		r.trace = append(r.trace, text...)
	}
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

package infer

import (
	"maps"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
)

const (
	// longJSON is the bytes past which a value is walked ahead.
	longJSON = 1 << 15
	// outerDepth bounds reading ahead, since failed attempts inside attempts multiply.
	outerDepth = 2
)

// A search looks for JSON in one text of a node. A long value is nearly always the one
// that is chosen, so it is walked as it is checked, on the side, and not read twice.
type search struct {
	*walker
	in    *node
	depth int

	ahead []byte  // the value that was walked so
	root  *node   // what that walk gathered
	after *walker // as that walk left it
}

// leading returns the JSON value that text starts with, or nil and how far it was read.
func (q *search) leading(text []byte) (value []byte, end int) {
	s := scan.New(text[:min(len(text), 2*longJSON)])
	if value = s.Skip(); len(text) > 2*longJSON && s.Offset() > longJSON {
		if q.walksAhead(text) {
			return q.ahead, len(q.ahead)
		}
		s = scan.New(text)
		value = s.Skip()
	}
	if s.TooDeep() {
		q.err = scan.ErrTooDeep
	}
	return value, s.Offset()
}

func (q *search) walksAhead(text []byte) bool {
	if q.depth > outerDepth || len(q.in.held) > 0 || !isContainer(text) {
		return false
	}
	trial, s := *q.walker, scan.New(text)
	trial.said = maps.Clone(q.said)
	root := trial.newNode(q.in.path)
	if trial.value(root, &s, q.depth+1, ""); trial.err != nil || s.Failed() {
		return false
	}
	q.ahead, q.root, q.after = text[:s.Offset()], root, &trial
	return true
}

// adopt reports whether body is the value that was walked ahead, and if so keeps that work.
func (q *search) adopt(envelope shape.Envelope, body []byte) bool {
	if len(body) != len(q.ahead) || &body[0] != &q.ahead[0] {
		return false
	}
	q.in.held, q.places = []held{{q.root, envelope}}, q.after.places
	maps.Copy(q.said, q.after.said)
	return true
}

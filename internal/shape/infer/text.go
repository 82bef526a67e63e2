package infer

import (
	"bytes"
	"slices"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
)

var (
	marker = []byte("## Original Response")
	fence  = []byte("```")
)

// text reads a string into n, with any structure that it holds.
func (w *walker) text(n *node, text []byte, depth int) {
	mayHold := w.block && depth == 0 || bytes.IndexByte(text, '{') >= 0 || bytes.IndexByte(text, '[') >= 0 || bytes.IndexByte(text, '\n') >= 0
	if mayHold && w.structure(n, trim(bytes.TrimPrefix(text, []byte("\uFEFF"))), depth) {
		return
	}
	if n.scalars.String = withFormat(n.scalars.String, text); n.wants(text) {
		n.scalars.Kept = string(scan.Encode(string(text)))
	}
}

func (w *walker) structure(n *node, text []byte, depth int) bool {
	q := search{walker: w, in: n, depth: depth}
	envelope, body := q.declaredJSON(text, w.block && depth == 0)
	if body == nil {
		if w.tables(n, text, toonTable) {
			return true
		}
		envelope, body = q.jsonInProse(text)
	}
	if body == nil {
		return w.tables(n, text, markdownTable) || w.tables(n, text, separatedTable)
	}
	if q.adopt(envelope, body) {
		return true
	}
	inner := w.heldBy(n, envelope)
	for s := scan.New(body); w.err == nil && s.Peek() != 0; {
		w.value(inner, &s, depth+1, "")
	}
	return true
}

func (w *walker) heldBy(n *node, envelope shape.Envelope) *node {
	i := slices.IndexFunc(n.held, func(h held) bool { return h.envelope == envelope })
	if i < 0 {
		i, n.held = len(n.held), append(n.held, held{w.newNode(n.path), envelope})
	}
	n.held[i].visited = true
	return n.held[i].node
}

// declaredJSON finds JSON that is the whole text, or that a heading or a fence announces.
func (q *search) declaredJSON(text []byte, scalarsCount bool) (shape.Envelope, []byte) {
	whole := func(text []byte) bool {
		value, _ := q.leading(text)
		return value != nil && len(value) == len(text) && (scalarsCount || isContainer(value))
	}
	if whole(text) {
		return shape.JSON, text
	}
	if at := lastMarker(text); at == 0 || at > 0 && text[at-1] == '\n' {
		rest := bytes.TrimSpace(text[at+len(marker):])
		rest, _ = afterFence(rest)
		if value, _ := q.leading(rest); isContainer(value) || whole(bytes.TrimSpace(bytes.TrimSuffix(rest, fence))) {
			return shape.MarkdownJSON, value
		}
	}
	if rest, fenced := afterFence(text); fenced && bytes.HasSuffix(rest, fence) {
		if body := bytes.TrimSpace(bytes.TrimSuffix(rest, fence)); whole(body) {
			return shape.FencedJSON, body
		}
	}
	for line := range bytes.Lines(text) {
		if line = trim(line); len(line) > 0 && (line[0] != '{' || !whole(line)) {
			return "", nil
		}
	}
	if len(text) == 0 {
		return "", nil
	}
	return shape.JSONLines, text
}

// lastMarker is bytes.LastIndex, which takes far longer over a large reply.
func lastMarker(text []byte) int {
	last := -1
	for {
		next := bytes.Index(text[last+1:], marker)
		if next < 0 {
			return last
		}
		last += 1 + next
	}
}

// afterFence drops a first line that opens a code fence.
func afterFence(text []byte) (rest []byte, fenced bool) {
	if _, rest, _ = bytes.Cut(text, []byte("\n")); bytes.HasPrefix(text, fence) {
		return bytes.TrimSpace(rest), true
	}
	return text, false
}

func isContainer(value scan.Value) bool { return value.Is('{') || value.Is('[') }

// jsonInProse returns the longest JSON in text. Unlike jsontext.Find, it does not
// salvage the parts of a broken value, and it refuses one that nests too deeply.
func (q *search) jsonInProse(text []byte) (envelope shape.Envelope, longest []byte) {
	var lead []byte
	braces, brackets := finder{text: text, wanted: '{'}, finder{text: text, wanted: '['}
	for at := 0; q.err == nil; {
		before := text[:min(braces.from(at), brackets.from(at))]
		if len(before) == len(text) {
			break
		}
		value, end := q.leading(text[len(before):])
		at = len(before) + max(end, 1)
		if len(value) > len(longest) && isPayload(before, value, text[at:]) {
			lead, longest = before, value
		}
	}
	lead = bytes.TrimSpace(lead)
	if bytes.HasPrefix(bytes.TrimSpace(lead[bytes.LastIndexByte(lead, '\n')+1:]), fence) {
		return shape.FenceInProse, longest
	}
	return shape.JSONInProse, longest
}

// A finder seeks one byte from places that never go back, and so reads its text once.
type finder struct {
	text   []byte
	wanted byte
	past   int // the place after the last find
}

// from returns the next place of the byte, or the end.
func (f *finder) from(at int) int {
	if f.past <= at {
		before, _, _ := bytes.Cut(f.text[at:], []byte{f.wanted})
		f.past = at + len(before) + 1
	}
	return f.past - 1
}

// isPayload tells data from a citation such as [1], a path such as data[].name, and a table's cell.
func isPayload(before, value, after []byte) bool {
	const longestRow = 512
	if rest, _, _ := bytes.Cut(after[:min(len(after), longestRow)], []byte("\n")); bytes.HasSuffix(bytes.TrimSpace(rest), []byte("|")) {
		return false
	}
	if string(value) == "[]" && bytes.HasSuffix(before, []byte(" ")) {
		return true
	}
	before, after = bytes.TrimRight(before, " "), bytes.TrimLeft(after, " \r")
	if bytes.HasPrefix(after, []byte("|")) {
		return false
	}
	introduced := bytes.HasSuffix(before, []byte(":")) || bytes.HasSuffix(before, []byte("：")) || bytes.HasSuffix(before, []byte("\n"))
	return bytes.IndexByte(value, '"') >= 0 || introduced && (len(after) == 0 || after[0] == '\n')
}

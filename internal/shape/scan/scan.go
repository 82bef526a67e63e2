// Package scan walks over JSON bytes without copying them or building values.
// Its errors give a place and never any of the text, which may be private.
package scan

import (
	"bytes"
	"unicode/utf8"

	"github.com/fairtable/fairtable/lang"
)

const (
	// MaxDepth is how deeply a payload may nest.
	MaxDepth = 100
	// maxNesting bounds any text. A payload's schema or shape is deeper than the payload.
	maxNesting = 4 * MaxDepth
)

// ErrTooDeep is the error of JSON that may be valid, but nests too deeply.
var ErrTooDeep = lang.Errorf("nests deeper than the limit of %d levels", "嵌套超过 %d 层的上限", MaxDepth)

// A Scanner is a place in a text. After a failure it stays there, and every
// method returns nothing.
type Scanner struct {
	data            []byte
	index           Index
	pos, depth      int
	first           bool // nothing has been read since Enter
	failed, tooDeep bool
}

// New returns a scanner at the start of data.
func New(data []byte) Scanner { return Scanner{data: data} }

// Offset is the number of bytes read.
func (s *Scanner) Offset() int { return s.pos }

// Failed reports whether the text has proved unreadable.
func (s *Scanner) Failed() bool { return s.failed }

// TooDeep reports whether nesting was the cause of the failure.
func (s *Scanner) TooDeep() bool { return s.tooDeep }

// Done reports whether all of the text was read, and was valid.
func (s *Scanner) Done() bool { return s.Peek() == 0 && !s.failed && s.pos == len(s.data) }

// End returns nil if the scanner is [Scanner.Done].
func (s *Scanner) End() error {
	switch {
	case s.Done():
		return nil
	case s.tooDeep:
		return ErrTooDeep
	case s.pos >= len(s.data):
		return lang.Errorf("not valid JSON: it is empty or cut short", "不是有效的 JSON：内容为空或不完整")
	}
	before := s.data[:s.pos]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return lang.Errorf("line %d, column %d: not valid JSON", "第 %d 行第 %d 列：不是有效的 JSON",
		bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(line)+1)
}

// Peek returns the first byte of what comes next, or 0.
func (s *Scanner) Peek() byte {
	if s.failed {
		return 0
	}
	s.pos = pastSpace(s.data, s.pos)
	return at(s.data, s.pos)
}

// Enter steps into the object or array that Peek has seen.
func (s *Scanner) Enter() {
	if s.depth++; s.depth > maxNesting {
		s.failed, s.tooDeep = true, true
	}
	s.pos++
	s.first = true
}

// More reports whether a member or element comes before the closing bracket.
func (s *Scanner) More(closing byte) bool {
	if s.failed {
		return false
	}
	first, i := s.first, pastSpace(s.data, s.pos)
	switch c := at(s.data, i); {
	case c == closing:
		s.pos, s.depth, s.first = i+1, s.depth-1, false
		return false
	case first:
		s.pos, s.first = i, false
	case c == ',':
		s.pos = i + 1
	default:
		s.pos, s.failed = i, true
		return false
	}
	return true
}

// Key reads a member's name and its colon.
func (s *Scanner) Key() []byte {
	key := s.Text()
	s.colon()
	return key
}

// SkipKey reads a member's name and its colon if they are written as name is, with no
// space. That is quicker than [Scanner.Key]. The name must need no escapes.
func (s *Scanner) SkipKey(name string) bool {
	quote := pastSpace(s.data, s.pos)
	end := quote + len(name) + 3
	if s.failed || end > len(s.data) {
		return false
	}
	if written := s.data[quote:end]; written[0] != '"' || string(written[len(name)+1:]) != `":` || string(written[1:len(name)+1]) != name {
		return false
	}
	s.pos = end
	return true
}

func (s *Scanner) colon() {
	if s.Peek() == ':' {
		s.pos++
	} else {
		s.failed = true
	}
}

// Literal reads what must be a number, true, false or null, and returns it as it is
// written. Whole is true of a number with neither a fraction nor an exponent.
func (s *Scanner) Literal() (literal []byte, whole bool) {
	c := s.Peek()
	start, end, ok := s.pos, s.pos, false
	switch {
	case c-'0' <= 9 || c == '-':
		end, whole, ok = pastNumber(s.data, start)
	case c > '"':
		end, ok = pastScalar(s.data, start)
	}
	if s.pos, s.failed = end, !ok; !ok {
		return nil, false
	}
	return s.data[start:end], whole
}

package infer

import (
	"bytes"

	"github.com/fairtable/fairtable/internal/shape"
)

var minus = []byte("-")

// withFormat returns the format that covers f and text.
func withFormat(f shape.Format, text []byte) shape.Format {
	if f == shape.Plain {
		return f
	}
	return f.With(formatOf(text))
}

// formatOf says what a string looks like. It runs on every string, so it uses no regular expression.
func formatOf(text []byte) shape.Format {
	unsigned := bytes.TrimPrefix(text, minus)
	whole := countDigits(unsigned)
	switch rest := unsigned[whole:]; {
	case len(text) == 0 || !isVisible(text[0]) && len(trim(text)) == 0:
		return shape.Empty
	case whole > 0 && len(rest) == 0:
		return shape.Digits
	case whole > 0 && len(rest) > 1 && rest[0] == '.' && countDigits(rest[1:]) == len(rest)-1:
		return shape.Decimal
	case fits(text, "9999-99-99"):
		return dateFormat(text[10:])
	case len(text) == 5 && fits(text, "99:99"), len(text) == 8 && fits(text, "99:99:99"):
		return shape.Time
	case len(text) == 36 && fits(text, "ffffffff-ffff-ffff-ffff-ffffffffffff"):
		return shape.UUID
	case len(text) > 2048 || bytes.IndexByte(text, ' ') >= 0 || bytes.IndexByte(text, '\n') >= 0:
		return shape.Plain
	}
	if colon := bytes.IndexByte(text, ':'); colon > 0 && isLetter(text[0]) && fits(text[colon:], "://") {
		return shape.URI
	}
	if at := bytes.IndexByte(text, '@'); at > 0 && bytes.IndexByte(text[at:], '.') > 1 {
		return shape.Email
	}
	return shape.Plain
}

// dateFormat is given what follows a date.
func dateFormat(rest []byte) shape.Format {
	if len(rest) == 0 {
		return shape.Date
	}
	zone := rest[1:]
	for len(zone) > 0 && (isDigit(zone[0]) || zone[0] == ':' || zone[0] == '.') {
		zone = zone[1:]
	}
	switch {
	case !fits(rest[1:], "99:99"):
	case rest[0] == ' ' && len(zone) == 0:
		return shape.DateAndTime
	case rest[0] == 'T' && len(zone) == 0:
		return shape.LocalDateTime
	case rest[0] == 'T' && len(zone) <= 6 && (zone[0] == 'Z' || zone[0] == '+' || zone[0] == '-'):
		return shape.DateTime
	}
	return shape.Plain
}

// fits reports whether text starts as the layout does, where 9 is any digit and f any hexadecimal one.
func fits(text []byte, layout string) bool {
	if len(text) < len(layout) {
		return false
	}
	for i, c := range text[:len(layout)] {
		if want := layout[i]; c != want && (want != '9' || !isDigit(c)) && (want != 'f' || !isHex(c)) {
			return false
		}
	}
	return true
}

func countDigits(text []byte) (n int) {
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool  { return c-'0' <= 9 }
func isHex(c byte) bool    { return isDigit(c) || (c|0x20)-'a' < 6 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

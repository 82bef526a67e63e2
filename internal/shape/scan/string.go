package scan

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"
)

// escapes gives what the letter after a backslash stands for.
var escapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// Text reads a string. The result is part of the input unless it had escapes.
func (s *Scanner) Text() []byte {
	if s.Peek() != '"' {
		s.failed = true
		return nil
	}
	start := s.pos + 1
	i := nextSpecial(s.data, start)
	if at(s.data, i) == '"' {
		s.pos = i + 1
		return s.data[start:i]
	}
	end, ok := s.pos+s.index.length(s.data[s.pos:]), true
	if end == s.pos {
		end, ok = pastEscapes(s.data, i)
	}
	if s.pos, s.failed = end, !ok; !ok {
		return nil
	}
	return unescape(s.data[start : end-1])
}

// pastString is given the place of an opening quote.
func pastString(data []byte, i int) (end int, ok bool) {
	if i = nextSpecial(data, i+1); at(data, i) == '"' {
		return i + 1, true
	}
	return pastEscapes(data, i)
}

const ones, highs = 0x0101010101010101, 0x8080808080808080

// nextSpecial returns the place of the first quote, backslash or control
// character from i on, or the end. It tests eight bytes at a time.
func nextSpecial(data []byte, i int) int {
	for ; i+8 <= len(data); i += 8 {
		word := binary.LittleEndian.Uint64(data[i:])
		// Each subtraction sets the high bit of the first byte that is below its bound.
		if found := ((word - ' '*ones) | ((word ^ '"'*ones) - ones) | ((word ^ '\\'*ones) - ones)) &^ word & highs; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(data) && data[i] >= ' ' && data[i] != '"' && data[i] != '\\' {
		i++
	}
	return i
}

// JSON inside a string has an escape every few bytes, and a branch on each would cost
// more than all else. So an automaton reads it. A state is the bytes read of an escape,
// times stateBits, and a shift of a byte's transitions by one state gives the next.
const (
	stateBits = 6
	stateMask = 1<<stateBits - 1
	stopped   = len(`\u0000`) // at the closing quote, or at a fault
)

var transitions = func() (rows [256]uint64) {
	for c := range rows {
		for read := range stopped + 1 {
			rows[c] |= uint64(transition(read, byte(c))*stateBits) << (read * stateBits)
		}
	}
	return rows
}()

func transition(read int, c byte) int {
	switch {
	case read == 0 && c == '\\', read == 1 && c == 'u':
		return read + 1
	case read == 0 && c >= ' ' && c != '"', read == 1 && escapes[c] != 0:
		return 0
	case read > 1 && read < stopped && (c-'0' <= 9 || (c|0x20)-'a' < 6):
		return (read + 1) % stopped
	}
	return stopped
}

// pastEscapes reads the rest of a string. A fault is placed at the start of its escape.
func pastEscapes(data []byte, i int) (end int, ok bool) {
	step := func(state uint64, c byte) uint64 { return transitions[c] >> (state & stateMask) }
	var state uint64
	for ; i+8 <= len(data); i += 8 {
		c := (*[8]byte)(data[i:])
		next := step(step(step(step(step(step(step(step(state, c[0]), c[1]), c[2]), c[3]), c[4]), c[5]), c[6]), c[7])
		if int(next&stateMask) == stopped*stateBits {
			break
		}
		state = next
	}
	for ; i < len(data) && int(step(state, data[i])&stateMask) != stopped*stateBits; i++ {
		state = step(state, data[i])
	}
	if i -= int(state&stateMask) / stateBits; at(data, i) == '"' {
		return i + 1, true
	}
	return i, false
}

// unescape is given what stands between the quotes of a valid string.
func unescape(body []byte) []byte {
	out, n := make([]byte, len(body)), 0
	for i := 0; i < len(body); {
		switch {
		case body[i] != '\\' && i+8 <= len(body): // copy eight, and count those before a backslash
			word := binary.LittleEndian.Uint64(body[i:])
			binary.LittleEndian.PutUint64(out[n:], word)
			found := ((word ^ '\\'*ones) - ones) &^ word & highs
			if found == 0 {
				i, n = i+8, n+8
				continue
			}
			plain := bits.TrailingZeros64(found) / 8
			i, n = i+plain, n+plain
		case body[i] != '\\':
			out[n] = body[i]
			i, n = i+1, n+1
			continue
		}
		if letter := body[i+1]; letter != 'u' {
			out[n] = escapes[letter]
			i, n = i+2, n+1
			continue
		}
		r := codeUnit(body[i:])
		if i += 6; utf16.IsSurrogate(r) && at(body, i) == '\\' && body[i+1] == 'u' {
			if pair := utf16.DecodeRune(r, codeUnit(body[i:])); pair != utf8.RuneError {
				r, i = pair, i+6
			}
		}
		n += utf8.EncodeRune(out[n:], r)
	}
	return out[:n]
}

// codeUnit reads a leading \uXXXX.
func codeUnit(escape []byte) rune {
	four := binary.BigEndian.Uint32(escape[2:])
	digits := four&0x0F0F0F0F + four>>6&0x01010101*9 // a letter has bit 6, and is nine more than its low bits
	pairs := digits | digits>>4
	return rune(pairs>>8&0xFF00 | pairs&0xFF)
}

package scan

// Each function here is given the place where something starts. It returns the
// place after it or, if that is not valid, the place of the fault.

// Skip reads any value, and returns it as it is written.
func (s *Scanner) Skip() []byte {
	c := s.Peek()
	if s.failed {
		return nil
	}
	start, ok := s.pos, true
	if length := s.index.length(s.data[start:]); length > 0 {
		s.pos += length
	} else if c == '{' || c == '[' {
		s.pos, ok = s.pastContainer(start, s.depth+1)
	} else {
		s.pos, ok = pastScalar(s.data, start)
	}
	if s.failed = !ok; !ok {
		return nil
	}
	s.note(start, s.pos, s.depth)
	return s.data[start:s.pos]
}

func (s *Scanner) pastContainer(i, depth int) (end int, ok bool) {
	data := s.data
	if s.tooDeep = depth > maxNesting; s.tooDeep {
		return i + 1, false
	}
	closing := data[i] + 2 // as ASCII has them
	if i = pastSpace(data, i+1); at(data, i) == closing {
		return i + 1, true
	}
	for ; ; i = pastSpace(data, i+1) {
		if closing == '}' {
			if at(data, i) != '"' {
				return i, false
			}
			if i, ok = pastString(data, i); !ok {
				return i, false
			}
			if i = pastSpace(data, i); at(data, i) != ':' {
				return i, false
			}
			i = pastSpace(data, i+1)
		}
		start := i
		switch at(data, i) {
		case '{', '[':
			i, ok = s.pastContainer(i, depth+1)
		case '"':
			i, ok = pastString(data, i)
		case 't', 'f', 'n':
			i, ok = pastScalar(data, i)
		default:
			i, _, ok = pastNumber(data, i)
		}
		if !ok {
			return i, false
		}
		s.note(start, i, depth)
		if i = pastSpace(data, i); at(data, i) == closing {
			return i + 1, true
		} else if at(data, i) != ',' {
			return i, false
		}
	}
}

func pastScalar(data []byte, i int) (end int, ok bool) {
	switch at(data, i) {
	case '"':
		return pastString(data, i)
	case 't':
		return pastWord(data, i, "true")
	case 'f':
		return pastWord(data, i, "false")
	case 'n':
		return pastWord(data, i, "null")
	}
	end, _, ok = pastNumber(data, i)
	return end, ok
}

func pastWord(data []byte, i int, word string) (end int, ok bool) {
	if end = i + len(word); end <= len(data) && string(data[i:end]) == word {
		return end, true
	}
	return i, false
}

// pastNumber also reports whether the number has neither a fraction nor an exponent.
func pastNumber(data []byte, i int) (end int, whole, ok bool) {
	if at(data, i) == '-' {
		i++
	}
	if at(data, i) == '0' {
		i, ok = i+1, true
	} else {
		i, ok = pastDigits(data, i)
	}
	point := i
	if ok && at(data, i) == '.' {
		i, ok = pastDigits(data, i+1)
	}
	if ok && at(data, i)|0x20 == 'e' {
		if i++; at(data, i) == '+' || at(data, i) == '-' {
			i++
		}
		i, ok = pastDigits(data, i)
	}
	return i, i == point, ok
}

func pastDigits(data []byte, i int) (end int, ok bool) {
	for end = i; uint(end) < uint(len(data)) && data[end]-'0' <= 9; {
		end++
	}
	return end, end > i
}

func pastSpace(data []byte, i int) int {
	for uint(i) < uint(len(data)) && data[i] <= ' ' && isSpace[data[i]] {
		i++
	}
	return i
}

var isSpace = [256]bool{' ': true, '\t': true, '\n': true, '\r': true}

// at returns 0 past the end.
func at(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

package request

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/numeral"
)

type lexer struct {
	text
	words    *lexicon
	menu     *lexicon // the names of its foods, and parts of them
	names    []string // of the people known so far, folded
	nameless bool     // the text is known to name nobody
	items    int      // of a numbered list, so far
	at       int
	tokens   []*token
}

// run returns the text's tokens, without fillers and with unknown words joined.
func (l *lexer) run() []*token {
	for l.at < len(l.folded) {
		meaning, size := l.next(l.folded[l.at:])
		for _, t := range meaning {
			t.from, t.to = l.at, l.at+size
			l.emit(&t)
		}
		l.at += size
	}
	return l.tokens
}

func (l *lexer) last() *token { return at(l.tokens, len(l.tokens)-1) }

func (l *lexer) emit(t *token) {
	last := l.last()
	switch {
	case t.is(kFiller):
		if who := latest(l.tokens, func(u *token) bool { return !u.isStance() && !u.is(kAnd, kBoth) }); who != nil && t.value == easy {
			who.easy = true
		}
	case t.is(kUnknown) && last.is(kUnknown):
		last.to = t.to
	// The 鱼 of 鱼香肉丝 is no fish.
	case last.to == t.from && (t.is(kUnknown) && l.isFragment(last) || last.is(kUnknown) && l.isFragment(t)):
		*last = *span(kUnknown, last, t)
	default:
		l.tokens = append(l.tokens, t)
	}
}

func (l *lexer) isFragment(t *token) bool {
	return t.is(kFood, kKin) && t.value != "spicy" && utf8.RuneCountInString(l.folded[t.from:t.to]) == 1
}

// next reads whatever takes the most of s. The lexicon wins a tie.
func (l *lexer) next(s string) (meaning []token, size int) {
	if size = l.itemNumber(s); size > 0 {
		return []token{{kind: kStop, value: nextItem}}, size
	}
	meaning, size = l.words.match(s)
	longer := func(t token, n int) {
		if n > size {
			meaning, size = []token{t}, n
		}
	}
	if n := len(clockTime.FindString(s)); n > 0 {
		longer(token{kind: kUnknown}, n)
	} else if value, n := numeral.Scan(s); n > 0 {
		if value <= 24 && strings.HasPrefix(s[n:], "点") {
			longer(token{kind: kUnknown}, n+len("点"))
		}
		longer(token{kind: kNumber, number: value}, n)
	}
	fen, n := numeral.Yuan(s)
	longer(token{kind: kMoney, number: float64(fen) / 100}, n)
	if dish, n := l.menu.match(s); n > size && (dish[0].value == wholeName || !l.isKnownPair(s[:n], size)) {
		meaning, size = dish, n
	}
	if name, n := l.name(s, meaning, size); n > 0 {
		return []token{{kind: kName, value: name}}, n
	}
	if size > 0 {
		return meaning, size
	}
	r, size := utf8.DecodeRuneInString(s)
	if digits := len(s) - len(strings.TrimLeft(s, "0123456789")); unicode.IsLetter(r) || digits > 0 || r == '%' {
		return []token{{kind: kUnknown}}, max(size, digits, latinWord(s))
	}
	return nil, size
}

// itemNumber reads the "2." of a list that a group chat has signed up to.
func (l *lexer) itemNumber(s string) int {
	rest, numbered := strings.CutPrefix(s, strconv.Itoa(l.items+1))
	mark, size := utf8.DecodeRuneInString(rest)
	if !numbered || !strings.ContainsRune(".、)", mark) || !unicode.IsLetter(firstRune(strings.TrimLeft(rest[size:], " "))) || l.items == 0 && !l.last().is(kStop, kUnknown) {
		return 0
	}
	l.items++
	return len(s) - len(rest) + size
}

var clockTime = lazy.Regexp(`^(\d\d?:\d\d|\d{4}[-/]\d\d?[-/]\d\d?)`)

// isKnownPair is true of "chicken burger", which means more than the foods with that in their name.
func (l *lexer) isKnownPair(phrase string, first int) bool {
	rest := strings.TrimSpace(phrase[first:])
	_, second := l.words.match(rest)
	return first > 0 && second == len(rest)
}

// gap returns the text between two tokens, without spaces.
func (t text) gap(a, b *token) string {
	return strings.TrimSpace(t.folded[min(a.to, b.from):b.from])
}

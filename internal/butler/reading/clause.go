package reading

import (
	"slices"

	"github.com/fairtable/fairtable/internal/butler/constraint"
)

// A clause is the words that share a speaker and a strength.
type clause struct {
	tokens []token
	opener class // what parted it from the clause before; unknown for nothing
}

func (c clause) has(name string) bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool { return t.is(name) })
}

func (c clause) find(of class) (token, bool) {
	if i := slices.IndexFunc(c.tokens, func(t token) bool { return t.class == of }); i >= 0 {
		return c.tokens[i], true
	}
	return token{}, false
}

func (c clause) holds(of class) bool {
	_, found := c.find(of)
	return found
}

func (c clause) says(s stance) bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool { return t.class == marker && t.stance == s })
}

// prefers reports whether the strength is a verb whose subject was left out.
func (c clause) prefers() bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool {
		return slices.Contains([]string{"prefers", "needs", "needs to", "has to", "requires", "希望", "倾向", "偏向", "非要"}, t.text)
	})
}

func (c clause) supposes() bool {
	return slices.Contains([]string{"if", "如果", "要是", "假如"}, c.tokens[0].text)
}

func (c clause) hasContent() bool { return slices.ContainsFunc(c.tokens, token.isContent) }

// beside is the nearest token to i, in the direction of step, that is no filler.
func (c clause) beside(i, step int) token {
	for i += step; i >= 0 && i < len(c.tokens); i += step {
		if t := c.tokens[i]; t.class != filler && t.class != hedge {
			return t
		}
	}
	return token{word: word{class: stop}}
}

func split(tokens []token) (all []clause) {
	current := clause{opener: stop}
	finish := func(next class) {
		if len(current.tokens) > 0 {
			all = append(all, current.divide()...)
		} else if current.opener == correction || current.opener != comma && next == comma {
			next = current.opener
		}
		current = clause{opener: next}
	}
	for i, t := range tokens {
		// 不对 corrects, but 不对花生过敏 denies; and "no," alone corrects.
		alone := len(current.tokens) == 0 && len(all) > 0 && (i+1 < len(tokens) && tokens[i+1].class == comma)
		switch {
		case t.text == "不对" && i+2 < len(tokens) && tokens[i+2].stance == allergic:
			t.word = lexicon()["不"]
		case alone && slices.Contains([]string{"no", "不", "不是", "wait", "sorry"}, t.text):
			t.class = correction
		case t.text == "算了" && current.hasContent():
			t.word = lexicon()["就算了"]
		case t.is(upTo) && !t.han() && !isLatin(firstRune(t.text)) && (i == 0 || !tokens[i-1].isFigure() && tokens[i-1].class != day):
			t.class = comma // a dash
		case t.text == "等等" && current.hasContent():
			t.class = filler
		}
		if t.class >= stop && t.class <= correction && t.class != and {
			finish(t.class)
		} else {
			current.tokens = append(current.tokens, t)
		}
	}
	finish(stop)
	return all
}

// divide parts a clause that runs on, where a new speaker, strength or subject starts.
func (c clause) divide() (parts []clause) {
	from, opener := 0, c.opener
	for i, t := range c.tokens {
		head, tail := clause{tokens: c.tokens[from:i]}, clause{tokens: c.tokens[i:]}
		if head.has(meddling) && t.class == person && t.value == constraint.Self {
			parts = append(parts, clause{head.tokens, opener})
			from, opener = i, and
			continue
		}
		if t.class != and && t.class != person && t.class != force && t.class != weather && !t.is(otherwise) && !t.is(perHead) && !t.is(budget) && !t.is(fallback) || !head.hasContent() {
			continue
		}
		left, right := c.beside(i, -1), c.beside(i, 1)
		var starts bool
		switch t.class {
		case and:
			listed := left.isFood() && (right.isFood() || right.is(very)) || left.class == right.class || right.class == unknown && !right.han() && left.isFood() ||
				left.class == unknown || left.isFigure() && right.isFigure() || left.bad && right.is(very) || right.class == unknown && right.han()
			// "peanuts are fine and shrimp is not" has been judged already.
			starts = !listed || left.class == marker
		case person:
			starts = left.class != and && !left.is(alongWith) && (tail.hasContent() && !left.is(onBehalf) || head.holds(marker) && tail.holds(marker))
			if at := slices.IndexFunc(head.tokens, func(t token) bool { return t.class == marker }); at >= 0 && head.lacks(at) && !tail.hasContent() && tail.says(avoid) {
				starts = false // 不是川菜我不去
			}
		case force:
			starts = t.side == ahead && tail.hasContent() && left.class != marker && (left.class != queue && !left.is(walking) || head.holds(minutes))
		case weather:
			starts = tail.hasContent()
		default:
			starts = tail.hasContent() && (t.han() && !left.isFigure() || left.class == people || !t.is(perHead) && !t.is(budget))
		}
		if starts {
			parts = append(parts, clause{head.tokens, opener})
			from, opener = i, and
		}
	}
	return append(parts, clause{c.tokens[from:], opener})
}

package reading

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/butler/constraint"
)

// compose makes one marker of two that belong together: "don't" and "like".
func (c clause) compose() {
	for i := range slices.Backward(c.tokens) {
		first := &c.tokens[i]
		if c.disambiguate(i); first.class != marker {
			continue
		}
		j, softened := i+1, false
		for ; j < len(c.tokens) && (c.tokens[j].class == filler || c.tokens[j].is(very) || c.tokens[j].is(changed) || first.text == "不是" && c.tokens[j].is(atAll)); j++ {
			softened = softened || c.tokens[j].is(very)
		}
		if j == len(c.tokens) {
			continue
		}
		second := &c.tokens[j]
		if joined, ok := join(*first, *second, softened); ok {
			first.word, second.word = joined, word{class: filler}
		}
	}
}

// disambiguate settles a word that means one thing or another by its neighbours.
func (c clause) disambiguate(i int) {
	t, head := &c.tokens[i], clause{tokens: c.tokens[:i]}
	left, right := c.beside(i, -1), c.beside(i, 1)
	switch {
	case t.is(free) && i > 0 && c.tokens[i-1].class == ingredient:
		t.word = word{class: marker, stance: avoid, side: behind}
	case t.is(free):
		t.word = lexicon()["available"]
	case (t.text == "以前" || t.text == "之前") && !slices.ContainsFunc(head.tokens, func(t token) bool { return t.class != person && t.class != filler }):
		t.value = earlier // with no time before it, it is the past
	case t.text == "only" && right.class == stop:
		t.side = behind // indoors only
	case t.is(released) && strings.HasSuffix(t.text, "off") && right.isFood():
		t.word = lexicon()["gave up"] // I'm off dairy
	case t.text == "allergic to" && right.class == stop && head.holds(ingredient) && !head.holds(marker) && !head.holds(unknown):
		t.side = behind // it's shellfish I'm allergic to
	case t.text == "不" && i > 0 && c.lacks(i) && c.tokens[i-1].text == c.tokens[i+1].text && c.says(okay):
		t.word, c.tokens[i-1].word = word{class: filler}, word{class: filler} // 安静不安静都行
	case (t.text == "over" || t.text == "to" && head.spells("prefer")) && left.isPastime() && right.isPastime():
		t.word = lexicon()["rather than"] // noodles over steak
	case t.text == "to" && left.isPastime() && right.isPastime() && head.spells("change", "switch"):
		c.tokens[i-1].word = word{class: filler} // change hotpot to sushi
	case slices.Contains([]string{"不要", "不吃", "别点"}, t.text) && !head.hasContent() && right.text == "不" && c.lacks(i+1):
		t.strength = must // so that the two join as in 不能没有辣
	}
}

// spells reports whether the clause has a word with one of these in it.
func (c clause) spells(stems ...string) bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool {
		return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(t.text, stem) })
	})
}

func join(first, second token, softened bool) (word, bool) {
	w := word{class: marker, stance: avoid, side: second.side, softened: softened || second.softened, value: cmp.Or(first.value, second.value)}
	lacking := second.negator || second.text == "without"
	switch {
	case first.negator && second.class == force && second.strength == must:
		w.stance, w.side, w.value = okay, either, cmp.Or(w.value, needless)
	case second.class != marker:
		return w, false
	case first.stance == want && second.stance == avoid && first.side != behind:
		w = second.word
		w.strength = cmp.Or(first.strength, second.strength)
	case first.stance == except && first.side == ahead && second.stance != okay, first.stance == only && second.stance == avoid:
		w = second.word
	case first.stance == only && second.stance != allergic:
		w = first.word
	case first.stance != avoid:
		return w, false
	case second.stance == allergic && (first.negator || first.text == "no" || first.text == "无"):
		w.stance = notAllergic
	case !first.negator && lacking && first.strength != "":
		w.stance, w.strength, w.stated = want, first.strength, first.stated
	case !first.negator:
		return w, false
	case second.stance == want:
		w.strength, w.stated = second.strength, second.stated
		if w.side == ahead {
			w.side = either
		}
	case second.stance == okay:
		w.strength, w.stated, w.side = must, !softened, either
	case second.negator && second.strength == wish: // don't want anything that isn't halal
		w.stance = want
	default: // not dislike, not only
		w.stance = okay
	}
	return w, true
}

// A run is topics in a list, which share one marker.
type run struct {
	topics []int // places in the clause
	marker int   // or -1
}

func (r run) last() int { return r.topics[len(r.topics)-1] }

func (c clause) runs() (all []run) {
	for i, t := range c.tokens {
		if !t.isTopic() {
			continue
		}
		if n := len(all) - 1; n >= 0 && c.listed(all[n].last(), i) {
			all[n].topics = append(all[n].topics, i)
		} else {
			all = append(all, run{[]int{i}, -1})
		}
	}
	return all
}

// listed reports whether two neighbouring topics are items of one list.
func (c clause) listed(i, j int) bool {
	a, b, between := c.tokens[i], c.tokens[j], clause{tokens: c.tokens[i+1 : j]}
	switch {
	case between.holds(marker), between.has(instead), a.class == idiom, b.class == idiom:
		return false
	case (a.class == spice || a.class == style || a.bad) && b.class == cuisine:
		return between.holds(and) // or the first describes the second
	case a.class == cuisine && b.class != cuisine && c.complains(i):
		return false
	case a.isFood() || a.bad || a.class == queue:
		return b.isFood() || b.bad || b.class == queue && between.holds(and)
	}
	return a.class == b.class && (a.class != quality || between.holds(and) && !b.bad)
}

// bind gives each marker to the list that it speaks of, and returns the markers
// that speak of none.
func (c clause) bind(runs []run) (_ []run, loose []token) {
	for i, m := range c.tokens {
		if m.class != marker {
			continue
		}
		at, _ := slices.BinarySearchFunc(runs, i, func(r run, i int) int { return r.topics[0] - i })
		back := at > 0 && m.side != ahead && c.reaches(runs[at-1].last(), i)
		forth := at < len(runs) && m.side != behind && c.reaches(i, runs[at].topics[0])
		open := back && runs[at-1].marker < 0
		switch {
		case open && (!forth || m.stance == allergic && m.han() || c.judgedAfter(runs, at) && !c.describes(i)):
			runs[at-1].marker = i
		case forth:
			runs[at].marker = i
		case at > 0 && runs[at-1].marker >= 0 && m.side != ahead:
			runs = c.rejudge(runs, at-1, i)
		default:
			loose = append(loose, m)
		}
	}
	return runs, loose
}

// describes reports whether the marker at i is the 不 of 不辣.
func (c clause) describes(i int) bool {
	next := c.beside(i, 1)
	return c.tokens[i].negator && (next.class == spice || next.class == style || next.bad || next.is(very))
}

// lacks reports whether the marker at i is a bare negation of the topic after it, as in
// 不是川菜 and "if it's not Sichuan", which a refusal behind the topic turns round.
func (c clause) lacks(i int) bool {
	t := c.tokens[i]
	return t.negator && (t.han() || c.supposes()) && t.side != ahead && i+1 < len(c.tokens) && c.tokens[i+1].isTopic()
}

// shrugs reports whether the marker at i says that either way will do.
func (c clause) shrugs(i int) bool {
	t := c.tokens[i]
	return t.stance == okay && (t.value == needless || firstRune(t.text) == '也' || c.tokens[i-1].text == "也")
}

// reaches reports whether nothing between two places takes a marker for itself.
func (c clause) reaches(from, to int) bool {
	strange := 0
	for _, t := range c.tokens[from+1 : to] {
		if t.class == marker || t.class == occasion && t.kind == ofTaste && !c.holds(and) || t.class == clock {
			return false
		}
		if t.class == unknown {
			strange++
		}
	}
	return strange <= 3
}

// judgedAfter reports whether a run has a marker of its own behind it.
func (c clause) judgedAfter(runs []run, at int) bool {
	for i := runs[at].last() + 1; i < len(c.tokens) && !c.tokens[i].isTopic(); i++ {
		if t := c.tokens[i]; t.class == marker {
			return t.side == behind || t.side == either && (at+1 == len(runs) || c.judgedAfter(runs, at+1))
		}
	}
	return false
}

// rejudge handles a second marker, at i, behind a list that has one already.
func (c clause) rejudge(runs []run, at, i int) []run {
	r, first, second := runs[at], &c.tokens[runs[at].marker], c.tokens[i]
	n := len(r.topics)
	switch {
	case first.stance == only:
	case first.stance == avoid && second.value == instead: // 不吃辣是不可能的
		first.stance, first.strength = want, wish
	case first.stance == except && second.stance == avoid:
		first.stance, first.strength = only, cmp.Or(second.strength, must)
	case first.stance == except && second.stance == notAllergic:
		first.stance = allergic
	case first.stance == except && second.stance != allergic:
	case first.stance == avoid && second.stance == allergic && first.text == "no", first.negator && second.stance == allergic && r.marker < r.topics[0]:
		first.stance = notAllergic // no nut allergy
	case n > 1 && r.marker < r.topics[0] && r.last()-r.topics[n-2] == 1 && second.stance != first.stance && second.side != behind: // 不吃辣海鲜过敏
		runs[at].topics = r.topics[:n-1]
		return slices.Insert(runs, at+1, run{r.topics[n-1:], i})
	case second.stance == allergic, first.stance == want && second.stance == avoid, first.stance == okay && second.stance == avoid:
		runs[at].marker = i
	case c.describes(r.marker) && second.stance == avoid: // 不辣的不吃
		first.stance = want
	case (c.lacks(r.marker) || first.text == "有没有") && c.shrugs(i): // 没有包间也行
		first.word = word{class: marker, stance: okay, value: needless}
	case c.lacks(r.marker) && second.stance == avoid: // 不是清真的不吃
		first.stance, first.strength, first.stated = only, cmp.Or(second.strength, must), true
	case first.stance == avoid && second.stance == okay && second.text == "就行":
		first.strength, first.stated = cmp.Or(first.strength, must), true
	}
	return runs
}

// adoptFoods takes an unknown word for a food where only a food can stand, so
// that a rare allergy is not lost.
func (c clause) adoptFoods() {
	for i, m := range c.tokens {
		eats := m.stance == avoid && (m.text == "不吃" || i+1 < len(c.tokens) && slices.Contains([]string{"吃", "eat"}, c.tokens[i+1].text))
		switch {
		case m.class != marker:
		case m.stance == allergic && m.side != ahead && m.text != "allergic":
			c.adoptList(i, -1)
		case m.stance == allergic && m.side == ahead, eats:
			c.adoptList(i, 1)
		}
	}
}

func (c clause) adoptList(from, step int) {
	for i := from + step; i >= 0 && i < len(c.tokens); i += step {
		t := &c.tokens[i]
		switch {
		case t.class == unknown:
			limit, far := 20, c.beside(i, step)
			if t.han() {
				limit = 4
			}
			ends := far.class == stop || far.class == and || far.class == person || far.is(changed) || far.class == ingredient && t.han()
			if _, err := constraint.New(constraint.Allergy, t.text); err != nil || !ends || utf8.RuneCountInString(t.text) > limit || firstRune(t.text) == '不' {
				return
			}
			t.word = word{class: ingredient}
		case t.class != filler && t.class != and && t.class != ingredient && !t.is(very):
			return
		}
	}
}

// complains reports whether the token at i is called too spicy, too dear or too much.
func (c clause) complains(i int) bool {
	rest := clause{tokens: c.tokens[i+1:]}
	at := slices.IndexFunc(rest.tokens, func(t token) bool { return t.bad || t.class == spice || t.class == style || t.text == "much" })
	return at > 0 && !c.holds(marker) && slices.Contains([]string{"太", "too", "有点"}, rest.tokens[at-1].text)
}

// degree is how much of the topic at i is meant: very, aLittle, atAll or nothing.
func (c clause) degree(i, marker int) string {
	if c.has(atAll) || i+1 < len(c.tokens) && c.tokens[i+1].text == "都" && c.beside(i, -1).is(aLittle) {
		return atAll
	}
	if marker >= 0 && c.tokens[marker].softened {
		return very
	}
	for _, t := range []token{c.beside(i, -1), c.beside(i, 1)} {
		if t.is(aLittle) || t.is(very) && t.start < c.tokens[i].start {
			return t.value
		}
	}
	// 辣的不能吃太多
	if marker > i && c.beside(marker, 1).is(very) {
		return very
	}
	return ""
}

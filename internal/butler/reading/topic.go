package reading

import (
	"slices"

	"github.com/fairtable/fairtable/internal/butler/constraint"
)

func (r *reader) readRun(c clause, list run) {
	var marked word
	if list.marker >= 0 {
		marked = c.tokens[list.marker].word
		if left := c.beside(list.marker, -1); marked.stance == okay && marked.side == behind && left.class != spice && slices.Contains([]string{"就行", "就好", "就可以"}, c.tokens[list.marker].text) {
			marked = word{class: marker, stance: want}
		}
	}
	first := c.tokens[list.topics[0]]
	switch previous, found := r.previous(); {
	case marked.stance == except && r.refused:
		marked.stance = only
	case marked.stance == except && c.tokens[list.marker].text[0] == 'e' && found && previous.marked.stance == avoid && previous.class == ingredient:
		marked.stance = okay // no seafood except fish
	case marked.stance == okay && r.hopesFor(c, list):
		marked = word{class: marker, stance: want}
	case marked.negator && first.class == ingredient && found && previous.marked.stance == allergic && previous.clause == r.now.clause-1 &&
		list.marker == 0 && list.topics[0] == 1 && !c.spells("either") && c.opener != stop && (c.tokens[0].text == "not" || c.tokens[0].text == "不是"):
		marked.stance = notAllergic // allergic to shellfish, not fish
	case c.beside(list.topics[0], -1).is(instead):
		return
	case marked.stance != bare:
	case c.beside(list.last(), 1).text == "不如": // 川菜不如粤菜
		return
	case first.class == cuisine && c.complains(list.last()):
		marked = word{class: marker, stance: avoid, strength: wish}
	case first.isPastime() && slices.ContainsFunc(c.tokens, token.mayDeny):
		r.puzzling[r.now.clause] = true // better unread than read the wrong way round
		return
	case first.class == ingredient && c.isBareList() && r.unnamed.who != nil && r.unnamed.clause == r.now.clause-1:
		marked = word{class: marker, stance: allergic} // allergies: eggs
	case c.has(lately) && first.isPastime():
		marked = word{class: marker, stance: avoid, strength: wish, value: sated}
	case found && c.opener != stop && c.opener != but && c.isBareList() && previous.clause == r.now.clause-1 && previous.isFood() && first.isFood() &&
		(previous.marked.stance != okay || !c.holds(unknown)) && (previous.class == cuisine) == (first.class == cuisine) && (first.class != spice || first.value == ""):
		marked = previous.marked // no pork, beef or lamb
	}
	for _, i := range list.topics {
		m := mention{token: c.tokens[i], setting: r.now, marked: marked, degree: c.degree(i, list.marker), listed: len(list.topics) > 1}
		m.changed = m.changed || m.corrects && marked.stance == notAllergic || c.has(changed) && (m.class == diet || m.class == quality || marked.stance == notAllergic)
		switch {
		case c.has(atLeast):
			m.limit = atLeast
		case c.has(ceiling), c.has(atMost), c.has(over) && marked.stance == avoid && c.beside(i, -1).is(over):
			m.limit = atMost
		}
		switch {
		case m.class == queue && (c.holds(minutes) || m.text == "等" && marked.stance != avoid):
			continue
		case m.class == queue && c.has(long):
			m.degree = very
		case m.class == day && c.beside(i, -1).is(upTo) && len(r.mentions) > 0 && r.mentions[len(r.mentions)-1].class == day:
			m.value = daysThrough(r.mentions[len(r.mentions)-1].value, m.value)
		case m.class == day && c.has(busy) && !c.holds(clock) && marked.stance == bare:
			m.marked.stance = avoid
		case m.class == day && slices.ContainsFunc(c.tokens, token.isFigure) && c.beside(i, 1).class != marker:
			m.marked = word{}
		}
		r.mentions = append(r.mentions, m)
	}
	r.shareBackwards(c, list, marked)
}

// hopesFor reports whether a "can" asks for its list, as in 最好能坐户外, and does not just put up with it.
func (r *reader) hopesFor(c clause, list run) bool {
	first := c.tokens[list.topics[0]]
	if list.marker > list.topics[0] || !slices.Contains([]string{"能", "可以", "can"}, c.tokens[list.marker].text) {
		return false
	}
	if first.isPastime() {
		return r.now.force == wish
	}
	return (first.class == diet || first.class == quality && first.kind != constraint.Facility && !first.bad) && (r.now.force == wish || r.now.force == must && first.han())
}

// shareBackwards gives a marker behind a list to its items before commas: 虾，蟹，花生都过敏.
func (r *reader) shareBackwards(c clause, list run, marked word) {
	if list.marker < list.last() || c.opener == stop || c.opener == but {
		return
	}
	for j, at := len(r.mentions)-len(list.topics)-1, r.now.clause; j >= 0; j-- {
		m := &r.mentions[j]
		if m.class != ingredient || m.marked.stance != bare || m.clause < at-1 {
			return
		}
		m.marked, at = marked, m.clause
	}
}

// mayDeny reports whether t is an unknown word that starts as a denial does.
func (t token) mayDeny() bool {
	return t.class == unknown && (firstRune(t.text) == '不' || firstRune(t.text) == '没')
}

func (c clause) isBareList() bool {
	return !slices.ContainsFunc(c.tokens, func(t token) bool {
		return !t.isTopic() && t.class != and && t.class != filler && t.class != unknown && t.text != "too"
	})
}

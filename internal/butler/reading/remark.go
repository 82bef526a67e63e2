package reading

import (
	"slices"

	"github.com/fairtable/fairtable/internal/butler/constraint"
)

// readRemark takes a clause with no topic of its own as a remark on the clause
// before ("I'm allergic") or the one after ("if it rains").
func (r *reader) readRemark(c clause, loose []token) bool {
	last, found := r.previous()
	recent := found && last.clause >= r.now.clause-2
	var about []*mention
	for j := len(r.mentions) - 1; recent && j >= 0 && r.mentions[j].clause == last.clause; j-- {
		about = append(about, &r.mentions[j])
	}
	r.pending.when, r.pending.corrects = r.now.when, r.now.corrects && !c.holds(unknown)
	plain := !c.holds(unknown) && !c.holds(occasion) && !c.holds(vague)
	if t, found := c.find(force); found && plain && len(loose) == 0 {
		if t.side == ahead && (c.opener == stop || r.now.clause+1 < len(r.clauses) && r.clauses[r.now.clause+1].opener == comma && t.han()) {
			r.pending.force = r.now.force
			return true
		}
		for _, m := range about {
			m.force = r.now.force
		}
	}
	for _, m := range about {
		m.retracts = m.retracts || c.has(cancelled) && plain
		if c.has(nothingElse) && m.class == cuisine && m.marked.stance != avoid {
			m.marked = word{class: marker, stance: only}
		}
	}
	// allergic to eggs, papaya
	if recent && last.marked.stance == allergic && c.opener == comma && len(c.tokens) <= 3 && c.holds(unknown) && c.isBareList() && last.clause == r.now.clause-1 {
		r.asks, r.unnamed = append(r.asks, constraint.Allergy), r.now
	}
	used := c.holds(weather) || c.holds(occasion) || c.holds(vague) || c.holds(person) && len(loose) == 0 || c.has(notFood)
	for _, t := range loose {
		if t.stance == allergic && !c.has(notFood) {
			return r.upgrade(c, about)
		}
		if plain {
			r.rejudge(c, t, about)
		}
	}
	return used
}

// upgrade makes allergies of the foods just named. "I also have an allergy" is
// about something else.
func (r *reader) upgrade(c clause, about []*mention) (done bool) {
	if slices.ContainsFunc(c.tokens, func(t token) bool {
		return t.class == and || t.is(theRest) || slices.Contains([]string{"有", "还", "也", "also", "have", "has", "some", "allergies"}, t.text)
	}) {
		return false
	}
	for _, m := range about {
		switch allergy := (word{class: marker, stance: allergic}); {
		case m.class != ingredient, c.holds(unknown) && c.beside(len(c.tokens), -1).class == unknown && !c.tokens[len(c.tokens)-1].han():
		case r.now.named && !slices.Equal(m.who, r.now.who):
			again := *m
			again.setting, again.marked = r.now, allergy
			r.mentions, done = append(r.mentions, again), true
		case m.marked.stance != notAllergic && (m.marked.stance != okay || c.opener == but || c.tokens[0].text == "是" || c.tokens[0].text == "而是"):
			m.marked, done = allergy, true
		}
	}
	return done
}

func (r *reader) rejudge(c clause, t token, about []*mention) {
	if c.has(theRest) {
		r.refused = t.stance == avoid
		for _, m := range about {
			if r.refused && m.class == cuisine && m.marked.stance != avoid {
				m.marked.stance = only
			}
		}
		return
	}
	for _, m := range about {
		was := m.marked.stance
		switch {
		case !m.isTopic(), m.class == idiom, m.clause != r.now.clause-1, t.stance != avoid && t.stance != want && t.stance != okay:
		case !slices.Equal(m.who, r.now.who) && r.now.named:
			if t.stance != okay && (t.text != "不是" || was != avoid && was != allergic) { // 是我儿子，不是我
				again := *m
				again.setting, again.marked = r.now, t.word
				r.mentions = append(r.mentions, again)
			}
		case t.stance == okay, m.retracts:
		case m.marked.negator && was == avoid && t.stance == avoid && c.opener == comma && r.clauses[m.clause].supposes(): // if it's not halal, I can't come
			m.marked = word{class: marker, stance: only, strength: must, stated: true}
		case was == bare && m.isFood() && (m.class != cuisine || t.stance == avoid), was == okay, was == notAllergic, m.marked.value == sated && t.stance == want,
			was == want && t.stance == avoid && (c.opener == but || c.opener == correction):
			m.marked = t.word
		}
	}
}

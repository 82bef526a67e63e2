package reading

import (
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/internal/butler/constraint"
)

// A setting is what all of a clause's mentions share.
type setting struct {
	clause   int
	who      []string
	named    bool // the clause itself says who
	force    constraint.Strength
	hedged   bool
	scope    string
	when     string
	corrects bool
	changed  bool // "not anymore"
}

// enter works out the setting of a clause.
func (r *reader) enter(i int, c clause) {
	before := r.now
	r.now = setting{clause: i, who: before.who, scope: before.scope, force: r.pending.force, when: r.pending.when, corrects: c.opener == correction || r.pending.corrects}
	r.pending = setting{}
	if c.opener == stop {
		r.now.who, r.now.scope = r.proxy, ""
	}
	if c.opener == and && !c.holds(marker) && !c.holds(person) && !c.holds(force) && c.tokens[0].class == and && !slices.ContainsFunc(c.tokens, token.isFigure) {
		r.now.force = before.force
	}
	// A budget with no name to it was the speaker's, and so is what follows.
	if last, _ := r.previous(); last.kind == constraint.BudgetMax && !last.named {
		r.now.who = r.proxy
	}
	r.findSpeaker(c)
	for _, t := range c.tokens {
		switch {
		case t.class == force && (r.now.force != wish || t.strength == wish):
			r.now.force = t.strength
		case t.class == hedge, t.is(leeway):
			r.now.hedged = true
		case t.class == weather && (i+1 < len(r.clauses) || c.hasContent()) && (t.value == constraint.Rain || t.value == constraint.Fine || !c.has(changed)):
			r.now.when = t.value
		case t.is(otherwise) && before.when != "":
			if r.now.when = constraint.Fine; before.when == constraint.Fine {
				r.now.when = constraint.Rain
			}
		case t.is(forNow), t.text == "tonight", t.text == "今晚":
			r.now.scope = constraint.ThisTime
		case t.value == anymore:
			r.now.changed = true
		}
	}
}

func (r *reader) findSpeaker(c clause) {
	var who []string
	for i, t := range c.tokens {
		if t.class != person {
			continue
		}
		name, left := t.value, c.beside(i, -1)
		switch name {
		case pronoun:
			name = cmp.Or(r.lastName, r.quote(t, t))
		case constraint.Self, constraint.Group:
		default:
			r.lastName = name
		}
		switch {
		case left.is(onBehalf), left.text == "" && i > 0 && c.tokens[i-1].text == "for" && !c.hasContent() && name != constraint.Self:
			r.proxy, who = []string{name}, []string{name}
		case left.is(alongWith), left.text == "pick up", left.class == and && left.han() && (len(who) == 0 || !c.hasContent()): // 和朋友去
		case left.class == and && !slices.Contains(who, name):
			who = append(who, name)
		case len(who) == 0 || name != constraint.Self && name != constraint.Group:
			who = []string{name}
		}
	}
	if len(who) > 0 {
		r.now.who, r.now.named = who, true
	}
	if len(r.now.who) == 0 {
		r.now.who = []string{constraint.Self}
	}
}

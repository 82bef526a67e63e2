package reading

import (
	"math"
	"slices"
	"strconv"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/lang"
)

// metresAMinute is an easy walk.
const metresAMinute = 80

func (r *reader) readFigures(c clause) {
	for i := range c.tokens {
		if t := &c.tokens[i]; t.class == number {
			t.class = r.classify(c, i)
			if t.class == clock {
				t.amount, t.low = t.amount*60, t.low*60
			}
		}
	}
	for i, t := range c.tokens {
		// 不是七点，是八点
		if left := c.beside(i, -1); !t.isFigure() || (left.text == "不是" || left.text == "not") && !c.has(before) && !c.has(after) || left.is(instead) {
			continue
		}
		if c.beside(i, -1).is(leeway) && slices.ContainsFunc(r.mentions, func(m mention) bool { return m.isFigure() }) {
			continue // how far that figure may be off
		}
		m := mention{token: t, setting: r.now}
		if c.has(ceiling) || c.has(fallback) || c.has(earliest) || c.says(only) || slices.ContainsFunc(c.tokens, func(t token) bool { return t.stance == avoid && t.strength == must }) {
			m.marked = word{strength: must, stated: true}
		}
		if slices.ContainsFunc(c.tokens, func(t token) bool { return t.class == marker && t.strength == wish }) && t.class != clock && !slices.ContainsFunc(c.tokens, token.isFood) {
			m.hedged = true
		}
		if c.has(over) && slices.ContainsFunc(c.tokens, func(t token) bool { return t.stance == avoid && t.side == behind }) { // 超过一百就算了
			m.marked, m.hedged = word{strength: must, stated: true}, false
		}
		switch t.class {
		case money:
			r.readBudget(c, i, m)
		case clock:
			r.readClock(c, i, m)
		case minutes, metres:
			r.readLength(c, i, m)
		case people:
			if !r.isPerHead(c, i) && !c.holds(marker) || t.amount > 1 && !slices.ContainsFunc(c.tokens, func(t token) bool { return t.text == "有" && c.holds(marker) }) {
				m.who, m.named, m.force, m.hedged = []string{constraint.Group}, true, "", false
				r.note(m, constraint.PartySize, t.amount)
			}
		default:
			r.puzzling[r.now.clause] = r.puzzling[r.now.clause] || t.amount > 2
		}
	}
}

func (r *reader) note(m mention, kind constraint.Kind, amount float64) {
	m.kind, m.amount, m.value = kind, amount, strconv.FormatFloat(amount, 'f', -1, 64)
	r.mentions = append(r.mentions, m)
}

// classify decides what a number with no unit counts.
func (r *reader) classify(c clause, i int) class {
	t, left, right := c.tokens[i], c.beside(i, -1), c.beside(i, 1)
	hour := t.amount <= 24 && t.amount == math.Trunc(t.amount) && (!t.han() || right.is(upTo))
	priced := c.has(perHead) || c.has(budget) || c.has(total)
	timed := left.is(atTime) || left.is(before) || left.is(after) || right.is(after) || left.class == period || left.class == day || left.class == clock || right.class == period
	ranged := (right.is(upTo) || right.class == and) && i+2 < len(c.tokens) && c.tokens[i+2].class == clock ||
		(left.is(upTo) || left.class == and) && i >= 2 && c.tokens[i-2].class == clock
	moving := c.has(arriving) || c.has(leaving) || c.has(released) || c.has(earliest) || t.low > 0 && c.says(okay)
	var last mention
	for _, m := range r.mentions {
		if m.isFigure() {
			last = m
		}
	}
	switch {
	case t.text == "one" && !timed, t.text == "一":
		return number
	case left.is(party) && !right.is(perHead), left.value == constraint.Group && t.amount < 20, i > 0 && c.tokens[i-1].text == "for" && t.amount <= 20:
		return people
	case hour && (ranged || timed && !right.is(perHead) || moving && !priced):
		return clock
	case priced && t.amount >= 5:
		return money
	case right.class == unknown && !c.has(ceiling):
		return number
	case c.holds(queue) || c.has(walking):
		return minutes
	case last.class != unknown && (r.now.corrects || c.has(fallback) || last.class != people && last.class != clock) && (hour || last.class != clock) && (last.class != people || t.amount < 30):
		return last.class
	case t.amount >= 10 && t.amount <= 5000 && (c.has(atMost) || c.has(ceiling) || c.has(over) || c.holds(hedge) || c.holds(people) || c.says(okay) || c.says(want) && t.amount > 24 || r.now.corrects || c.has(earlier) || c.has(cancelled) || c.has(instead) || c.holds(force)):
		return money
	}
	return number
}

// isPerHead reports whether the count at i is the "one person" of 一个人五十.
func (r *reader) isPerHead(c clause, i int) bool {
	return c.tokens[i].class == people && c.tokens[i].amount == 1 && c.holds(money)
}

func (r *reader) readBudget(c clause, i int, m mention) {
	right := c.beside(i, 1)
	switch {
	case m.value == foreign:
		r.puzzling[m.clause], r.asks = true, append(r.asks, constraint.BudgetMax)
		r.notes = append(r.notes, lang.T("Budgets are in yuan, and no other currency is converted", "预算以人民币计，不换算其他货币"))
		return
	case m.value == orMore && !c.says(avoid), c.isFloor(i), (c.has(atLeast) || c.has(over)) && !c.says(avoid) && !c.complains(i), c.has(lately) && !c.has(earlier) && !c.has(atMost) && !c.has(ceiling):
		r.puzzling[m.clause] = true // a floor or a past bill is no budget
		return
	case c.complains(i) && !c.has(over):
		return // 200 is too dear, which sets no limit
	case (right.class == and || right.is(upTo)) && i+2 < len(c.tokens) && c.tokens[i+2].class == money:
		return // the lower end of a range
	}
	each := c.has(perHead) || slices.ContainsFunc(c.tokens, func(t token) bool { return t.class == people && t.amount == 1 })
	m.shared = !each && (c.has(total) || c.holds(people))
	m.unsure = !each && !m.shared
	if last, found := r.previous(); found && last.kind == constraint.BudgetMax && !each {
		m.shared = m.shared || last.shared
	}
	if c.says(okay) && m.marked.strength == "" {
		m.limit = atMost
	}
	r.note(m, constraint.BudgetMax, m.amount)
}

// isFloor reports whether the amount at i is the least that somebody would spend:
// "nothing under 60", 低于60的不考虑.
func (c clause) isFloor(i int) bool {
	under := slices.IndexFunc(c.tokens, func(t token) bool { return t.is(atMost) })
	if under < 0 || under < i-1 || under > i+1 || slices.ContainsFunc(c.tokens, token.isTopic) {
		return false
	}
	last := c.beside(len(c.tokens), -1) // in 80以内别超了 the refusal is of something else
	return c.beside(min(i, under), -1).stance == avoid || last.stance == avoid && last == c.beside(max(i, under), 1)
}

func (r *reader) readLength(c clause, i int, m mention) {
	// Off work at six, and the way takes half an hour.
	if last, _ := r.previous(); last.weak && last.kind == constraint.ArriveFrom && m.class == minutes && last.clause >= m.clause-1 && !c.holds(queue) && !c.has(atMost) && !c.has(ceiling) && !c.has(over) {
		last.amount += min(m.amount, noon)
		last.value = string(constraint.ClockValue(int(last.amount)))
		r.mentions[len(r.mentions)-1] = last
		return
	}
	var kind constraint.Kind
	switch near, found := c.nearest(i, func(t token) bool {
		return t.class == queue || t.is(walking) || t.is(riding) || t.kind == constraint.DistanceLevel ||
			slices.Contains([]string{"走", "走不了", "等不了", "排不了"}, t.text)
	}); {
	case found && near.is(riding), c.has(riding) && near.text == "away":
		r.puzzling[m.clause] = true
		return
	case found && (near.class == queue || near.text == "等不了" || near.text == "排不了") && m.class == minutes:
		kind = constraint.QueueMax
	case found, m.class == metres:
		kind = constraint.WalkMax
	default:
		kind = r.lengthKind()
	}
	switch {
	case kind == "" && (c.has(arriving) || c.has(upTo) || c.has(after)):
		r.puzzling[m.clause] = true
	case kind == "":
		r.occasion.Minutes = int(min(m.amount, 24*60))
	case m.class == metres:
		r.notes = append(r.notes, lang.T("A distance is taken as a walk at %d metres a minute", "距离按每分钟步行 %d 米折算", metresAMinute))
		r.note(m, kind, math.Ceil(m.amount/metresAMinute))
	default:
		r.note(m, kind, math.Round(m.amount))
	}
}

// lengthKind is what minutes are of, if the clause before spoke of it.
func (r *reader) lengthKind() constraint.Kind {
	switch last, _ := r.previous(); {
	case last.clause < r.now.clause-2:
	case last.class == queue, last.kind == constraint.QueueMax:
		return constraint.QueueMax
	case last.kind == constraint.WalkMax, last.kind == constraint.DistanceLevel:
		return constraint.WalkMax
	}
	if r.now.clause > 0 && r.clauses[r.now.clause-1].has(walking) {
		return constraint.WalkMax
	}
	return ""
}

// nearest finds the closest token to i that fits. Of two as close, it is the
// later in Chinese, where the verb follows a time, and otherwise the earlier.
func (c clause) nearest(i int, fits func(token) bool) (token, bool) {
	step := -1
	if c.tokens[i].class == clock && slices.ContainsFunc(c.tokens, token.han) {
		step = 1
	}
	for gap := 1; gap < len(c.tokens); gap++ {
		for _, j := range []int{i + gap*step, i - gap*step} {
			if j >= 0 && j < len(c.tokens) && fits(c.tokens[j]) {
				return c.tokens[j], true
			}
		}
	}
	return token{}, false
}

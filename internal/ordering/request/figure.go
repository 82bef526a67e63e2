package request

import (
	"cmp"
	"strings"
)

// A quantity is what a number measures.
type quantity int

const (
	qUnknown quantity = iota
	qMoney
	qNutrient
	qPeople
	qPortions // of no food in particular, which may stand for people
	qCount    // of the food beside it
	qPieces   // in a portion of the food beside it
	qCap
	qSeed
)

// A figure is a number with the words around it.
type figure struct {
	what        quantity
	of          string // the nutrient, the cap, or the kind of people
	amount      float64
	low         float64 // where a range starts, or 0
	bound       string
	each, total bool
	foreign     bool // money in another currency
	vague       bool // it has no unit, so what it measures is a guess
}

// crowd is the most people that a number with no unit is taken for.
const crowd = 20

// A numberAt is a number in a sentence, while the words around it are tried.
type numberAt struct {
	figure
	*reader
	number      *token
	before      []*token // those that belong to it are taken off the end
	after       []*token // and these off the start
	first, last *token
	weight      string
}

// figures turns each number, with the words that say what it measures, into one token.
func (r *reader) figures(tokens []*token) (out []*token) {
	for len(tokens) > 0 {
		t := tokens[0]
		if tokens = tokens[1:]; t.is(kArticle) && at(tokens, 0).is(kFood, kMeasure) {
			t.kind, t.number = kNumber, 1
		}
		if t.is(kNumber, kMoney) {
			n := &numberAt{figure: figure{amount: t.number}, reader: r, number: t, before: out, after: tokens, first: t, last: t}
			n.read()
			t, out, tokens = span(kFigure, n.first, n.last), n.before, n.after
			t.figure = &n.figure
		}
		// An "a" or a 一个 that counts nothing says nothing.
		if idle := t.measures(qUnknown) && t.figure.amount == 1 && t.figure.bound == "" && !at(tokens, 0).is(kUnknown); !idle && !t.is(kArticle) {
			out = append(out, t)
		}
	}
	return out
}

func (n *numberAt) next(i int) *token { return at(n.after, i) }

func (n *numberAt) previous(i int) *token { return at(n.before, len(n.before)-1-i) }

func (n *numberAt) take() *token {
	n.last, n.after = n.after[0], n.after[1:]
	return n.last
}

func (n *numberAt) takeBack(count int) {
	if count > 0 {
		n.first, n.before = n.previous(count-1), n.before[:len(n.before)-count]
	}
}

func (n *numberAt) read() {
	if p := n.previous(0); p.is(kDash) && p.to == n.first.from && n.folded[p.from] == '-' && (n.previous(1).is(kStop, kBudget, kNutrient) || n.previous(1).to < p.from) {
		n.takeBack(1) // nothing here can be negative
		return
	}
	n.readRange()
	if n.readPieces() || n.readCount() {
		return
	}
	n.readUnit()
	n.readLead()
	n.readTrail()
	n.inherit()
	if n.what == qUnknown {
		n.guess()
	}
	n.convert()
}

// readRange reads 500-800, "between 50 and 60", 500卡到800卡 and 五六十.
func (n *numberAt) readRange() {
	skip := 0
	if unit := n.next(0); unit.is(kNutrient, kWeight) && n.next(3).kind == unit.kind {
		skip = 1
	}
	link, upper := n.next(skip), n.next(skip+1)
	switch linked := link.is(kDash, kOr) || link.is(kAnd) && n.previous(0).value == between; {
	case linked && upper.is(kNumber, kMoney) && upper.number > n.amount:
		n.low, n.after = n.amount, n.after[skip+1:]
	case link.is(kNumber, kMoney) && link.from == n.last.to && n.number.is(kNumber) && isNextUp(n.amount, link.number):
	default:
		return
	}
	if n.amount = n.take().number; n.last.is(kMoney) {
		n.number = n.last
	}
}

// isNextUp is true of the numbers in 两三个 and 五六十, which give a rough figure.
func isNextUp(digit, next float64) bool {
	return digit < 9 && (next == digit+1 || next == 10*(digit+1) || next == 100*(digit+1))
}

// negate reports whether a "not" can belong to the bound.
func (n *numberAt) negate() bool {
	opposite, can := map[string]string{over: atMost, under: atLeast}[n.bound]
	n.bound = cmp.Or(opposite, n.bound)
	return can
}

func (n *numberAt) readUnit() {
	if n.next(0).is(kMore) && n.next(0).from == n.last.to && n.next(1).is(kStop) { // 一百多
		n.take()
	}
	if n.next(0).is(kBoundAfter) && (n.next(1).is(kWeight) || n.next(1).value == "kcal" && n.folded[n.next(0).from] == '+') { // 30+ g
		n.bound = n.take().value
	}
	if n.next(0).is(kMeasure) && n.next(1).is(kCap) {
		n.take()
	}
	switch unit := n.next(0); {
	case n.number.is(kMoney):
		n.what = qMoney
	case n.previous(0).is(kDollars):
		n.what, n.foreign = qMoney, true
		n.takeBack(1)
	case n.previous(0).is(kSeed), n.previous(0).is(kVerb, kWant) && n.previous(1).is(kSeed):
		n.what = qSeed
	case unit.is(kDollars):
		n.what, n.foreign = qMoney, true
		n.take()
	case unit.is(kWeight):
		n.what, n.weight = qNutrient, n.take().value
	case unit.is(kNutrient) && (unit.value == "kcal" || unit.value == "kj") && !n.leadsToBareNumber():
		n.what, n.of = qNutrient, n.take().value
	case unit.is(kCap) && !n.previous(0).is(kBudget):
		n.what, n.of = qCap, n.take().value
	}
}

// leadsToBareNumber is true in 预算60热量500以内, where 热量 is not the unit of 60.
func (n *numberAt) leadsToBareNumber() bool {
	word := n.folded[n.next(0).from:n.next(0).to]
	return word == "热量" || word == "能量" || n.previous(0).is(kBudget)
}

// cue takes in a word that says what the number measures, or reports that it cannot be about this one.
func (n *numberAt) cue(t *token) bool {
	may := func(q quantity) bool { return n.what == q || n.what == qUnknown }
	switch {
	case t.is(kBound, kBoundAfter):
		if n.bound == "" || n.bound == about {
			n.bound = t.value
		}
	case t.is(kEach):
		n.each = true
	case t.is(kTotal):
		n.total = true
	case t.is(kBudget) && may(qMoney):
		n.what = qMoney
	case t.is(kSeed) && may(qSeed):
		n.what = qSeed
	case t.is(kNutrient) && may(qNutrient) && (n.of == "" && (n.weight == "" || t.value != "kcal") || t.value == "kcal" && (n.of == "kcal" || n.of == "kj")):
		n.what, n.of = qNutrient, cmp.Or(n.of, t.value)
	case t.is(kCap) && (n.what == qCap && n.of == t.value || n.what == qUnknown && n.bound != "" && n.amount < 10):
		n.what, n.of = qCap, t.value
	default:
		return false
	}
	return true
}

// readLead takes the cues before the number, and the verbs between them.
func (n *numberAt) readLead() {
	taken := 0
	for back := 0; ; back++ {
		t := n.previous(back)
		if t.is(kWant, kAllow, kVerb, kOnly, kLike, kDash) || t.is(kBoth) && taken > 0 {
			continue
		} else if t.is(kNot) && !n.negate() || !t.is(kNot) && !n.cue(t) {
			break
		}
		taken = back + 1
	}
	n.takeBack(taken)
}

// readTrail takes the cues after the number, but for those that lead to the next one.
func (n *numberAt) readTrail() {
	for {
		t, end := n.next(0), 0
		for n.next(end).is(kBound, kEach, kTotal, kBudget, kNutrient, kNot, kWant) {
			end++
		}
		leads := n.next(end).is(kNumber, kMoney, kDollars, kArticle) || t.is(kEach) && n.next(end).is(kFood)
		switch {
		case t.is(kFor) && n.next(1).is(kEach), t.is(kFor) && n.next(1).is(kAll, kBoth) && n.what == qMoney:
			n.take()
			n.each = n.each || n.take().is(kEach)
		case t.is(kBoundAfter), t.is(kEach) && t.value == trailing, t.is(kNutrient) && n.weight != "" && n.of == "", !leads && !t.is(kCap, kSeed),
			t.is(kTotal) && !n.each && isLatin(firstRune(n.folded[t.from:])):
			if !n.cue(t) {
				return
			}
			n.take()
		default:
			return
		}
	}
}

// inherit finds the nutrient of a figure that names none: in the goal before it, as in
// "high protein (40 g)", or in the other end of its range, as in 热量不低于500不超过800.
func (n *numberAt) inherit() {
	earlier := n.previous(0)
	if earlier.is(kStop, kAnd) {
		earlier = n.previous(1)
	}
	if earlier.is(kGoal) && n.weight != "" && n.of == "" {
		n.of = map[string]string{"protein": "protein", "low-sodium": "sodium", "low-fat": "fat", "low-carb": "carbs"}[earlier.value]
	}
	if !earlier.is(kFigure) || !earlier.figure.isFloor() || n.bound != atMost && n.bound != under || n.amount <= earlier.figure.amount {
		return
	}
	switch low := earlier.figure; {
	case low.what == qNutrient && n.of == "" && (n.weight != "" || n.what == qUnknown && low.of == "kcal"):
		n.what, n.of = qNutrient, low.of
	case low.vague && n.of == "kcal":
		low.what, low.of = qNutrient, n.of
	}
}

func (f figure) isFloor() bool { return f.bound == atLeast || f.bound == over }

// guess takes a number with no unit for a budget, unless an unknown word may be its unit.
func (n *numberAt) guess() {
	bare := n.first == n.number && n.last == n.number
	switch {
	case n.last == n.number && n.next(0).is(kUnknown) && n.gap(n.last, n.next(0)) == "" && !n.each && !n.total:
	case bare && (n.previous(0).is(kUnknown) || strings.HasSuffix(n.folded[:n.first.from], "at ")):
	case n.amount >= 10 || n.each:
		n.what, n.vague = qMoney, true
	}
}

// convert puts a nutrient in the unit that tasks use.
func (n *numberAt) convert() {
	if n.what != qNutrient {
		return
	}
	const kilojoules, sodiumInSalt = 4.184, 0.393
	scale := 1.0
	switch milligrams := n.weight == "mg" || n.weight == "" && n.amount >= 50; n.of {
	case "":
		n.what = qUnknown
	case "kj":
		n.of, scale = "kcal", 1/kilojoules
	case "salt", "sodium":
		if n.of == "salt" {
			n.of, scale = "sodium", sodiumInSalt
		}
		if !milligrams {
			scale *= 1000
		}
	default:
		if n.weight == "mg" {
			scale = 0.001
		}
	}
	n.amount, n.low = n.amount*scale, n.low*scale
}

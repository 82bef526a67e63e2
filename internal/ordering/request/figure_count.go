package request

import (
	"cmp"
	"slices"
	"strings"
)

// readPieces reads 麦乐鸡5块 and "10 nuggets", which are neither money nor ten portions.
func (n *numberAt) readPieces() bool {
	inPieces := func(t *token) bool {
		return t.is(kFood) && (strings.Contains(t.value, "nuggets") || strings.Contains(t.value, "wings") || len(t.food.dishes) > 0 && t.value != wholeName && n.pantry.pieces(t.food.dishes[0]) > 0)
	}
	kuai := strings.HasSuffix(n.folded[:n.number.to], "块") && !n.previous(0).is(kBudget, kTotal, kBound) && n.amount <= 40
	switch {
	case kuai && inPieces(n.next(0)) && (n.gap(n.last, n.next(0)) == "" || n.gap(n.last, n.next(0)) == "的") && (n.amount <= 20 || n.next(0).from == n.last.to):
	case kuai && inPieces(n.previous(0)) && !n.next(0).is(kBoundAfter) && (n.amount <= 10 || n.amount <= 20 && n.previous(0).to == n.first.from):
	case n.number.is(kMoney):
		return false
	case n.next(0).value == "pieces" && inPieces(n.next(1)), n.next(0).value == "个" && inPieces(n.next(1)) && n.amount > 3:
		n.take()
	case inPieces(n.next(0)) && n.amount > 3:
	default:
		return false
	}
	if n.what = qPieces; n.previous(0).measures(qCount) {
		n.amount *= n.previous(0).figure.amount
		n.takeBack(1)
	}
	return true
}

// readCount reads a number of people, or of a food.
func (n *numberAt) readCount() bool {
	if n.number.is(kMoney) || n.previous(0).is(kSeed, kDollars) {
		return false
	}
	measure, skip := n.next(0), 0
	if measure.is(kMeasure) {
		skip = 1
	}
	head, lead := n.next(skip), n.previous(0)
	if lead.is(kVerb) && n.previous(1).is(kAll, kHeadcount) || lead.is(kTotal) && n.previous(1).is(kAll) {
		lead = n.previous(1)
	}
	few := n.amount <= crowd
	hasUnit := head.is(kNutrient, kWeight, kCap, kDollars, kBoundAfter) || head.value == trailing && head.is(kEach) && !lead.is(kFor)
	cued := lead.is(kBudget, kNutrient) || lead.is(kEach, kTotal, kBound) && skip == 0 && (!head.is(kFood) || n.amount > 9)
	couple := strings.ContainsAny(n.folded[n.number.from:n.number.to], "俩仨")
	if head.is(kPeople) && n.next(skip+1).is(kKin) && n.next(skip+1).from == head.to { // 六位同事
		head, skip = n.next(skip+1), skip+1
	}
	switch {
	case head.is(kPeople, kKin):
		n.what, skip = qPeople, skip+1
		if head.is(kKin) {
			n.of = cmp.Or(head.value, n.folded[head.from:head.to])
		}
	case lead.is(kHeadcount) && !hasUnit, lead.is(kPeople) && n.gap(lead, n.first) != "" && !hasUnit:
		n.what = qPeople
		n.takeBack(len(n.before) - slices.Index(n.before, lead))
	case lead.is(kEach) && n.previous(1).is(kFood) && n.amount < 5 && !hasUnit: // 薯条各一
		n.what = qCount
	case hasUnit || cued && skip == 0:
		return false
	case skip > 0 && head.is(kMoney, kNumber) && n.next(skip+1).is(kFood): // 两份5块麦乐鸡
		n.what = qCount
	case lead.is(kFor) && few && skip == 0:
		n.what = qPeople
	case head.is(kFood) && (few || skip > 0), head.value == "set" && n.previous(0).is(kEach):
		n.what = qCount
	case lead.is(kMeasure) && n.previous(1).is(kFood):
		n.what = qCount
		n.takeBack(1)
	case skip > 0 && (lead.is(kFood) || lead.is(kWant, kEach, kBound) && n.previous(1).is(kFood) && !head.is(kUnknown)) && !head.isStance():
		n.what = qCount
	case head.is(kMeal) || measure.value == "份" && !head.is(kUnknown):
		n.what = qPortions
	case couple, few && lead.is(kAll, kOthers) && !head.is(kUnknown), few && lead.is(kAnd) && n.previous(1).is(kMe):
		n.what = qPeople
	case few && measure.value == "个" && head.is(kStop) && n.countsHeads():
		n.what = qPeople
	case few && (skip == 0 || measure.value == "个") && (head.isStance() || head.is(kDiet, kGoal, kBoth)):
		n.what, n.vague = qPeople, true
	case skip == 0:
		return false
	}
	for range skip {
		n.take()
	}
	if n.what == qCount && n.previous(0).is(kBound) {
		n.readBound()
	}
	return true
}

// countsHeads reports whether a bare 六个 is of people: it is in 一共六个 and 五个人，再加两个,
// while no food has been named that it could count.
func (n *numberAt) countsHeads() bool {
	follows := n.previous(0).is(kTotal) || n.previous(0).is(kAnd) && n.previous(1).is(kStop) && n.previous(2).measures(qPeople)
	return follows && !slices.ContainsFunc(n.before, func(t *token) bool { return t.is(kFood, kMeal, kUnknown) })
}

func (n *numberAt) readBound() {
	n.bound = n.previous(0).value
	back := 1
	for n.previous(back).is(kWant, kAllow) {
		back++
	}
	if n.previous(back).is(kNot) && n.negate() {
		n.takeBack(back + 1)
	} else {
		n.takeBack(1)
	}
}

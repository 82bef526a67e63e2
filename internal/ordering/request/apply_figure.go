package request

import (
	"cmp"
	"fmt"
	"math"

	"github.com/fairtable/fairtable/internal/numeral"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

func (r *reader) applyFigure(c *clause, w *wish) {
	f := w.figure
	n, whole := numeral.Whole(f.amount)
	floor := f.isFloor()
	if f.each && !c.stated && r.only == nil || f.total && r.only == nil {
		c = &clause{}
	}
	switch {
	case f.what == qNutrient:
		r.nutrient(c, w)
	case f.what == qMoney && f.vague && r.only != nil: // a stray number in a cell
	case f.what == qMoney && floor:
		w.reason = because(lang.T("a budget is the most to pay, not the least", "预算只能是上限，不能是下限"))
	case f.what == qMoney && !r.isPrice(c, w):
		r.money(c, w)
	case f.what == qPortions && (n == 1 || n == r.People):
		w.used = true
	case f.what == qCap && whole && !floor && n > 0 && (f.of == "pieces" || f.of == "items" && (f.each || r.only != nil || c.subject != nil && !c.subject.isMe())):
		r.change(c, w, lang.T("pieces: at most %d", "最多 %d 份", n), func(p *generate.PlateWishes) { p.MaxPieces = &n })
	case r.only != nil:
	case f.what == qSeed && f.amount == math.Trunc(f.amount) && r.claim(w, "seed", f.amount):
		r.Seed = new(uint64(f.amount))
		r.echoOrder(w, lang.T("seed %d", "种子 %d", *r.Seed))
	case f.what != qCap || !whole || floor || n < 1 || !r.claim(w, f.of, n):
	case f.of == "orders":
		r.MaxOrders = &n
		r.echoOrder(w, lang.T("orders: at most %d", "最多 %d 单", n))
	default:
		r.MaxItems = &n
		r.echoOrder(w, lang.T("different items: at most %d", "最多 %d 种商品", n))
	}
}

// claim reports whether a setting is free to take a value. The first to give one keeps it.
func (r *reader) claim(w *wish, setting string, value any) bool {
	if held, taken := r.claimed[setting]; taken && held != value {
		w.reason = because(lang.T("an earlier part says otherwise", "与前面说的不一致"))
		return false
	}
	r.claimed[setting] = value
	return true
}

// isPrice is true of the money in 9块9的咖啡.
func (r *reader) isPrice(c *clause, w *wish) bool {
	for i, t := range c.tokens {
		if next := at(c.tokens, i+1); t == w.token && next.is(kFood) && r.gap(t, next) == "的" && w.figure.bound == "" && !w.figure.total && !w.figure.each {
			w.reason = because(lang.T("prices come from the menu", "价格以菜单为准"))
			return true
		}
	}
	return false
}

func (r *reader) money(c *clause, w *wish) {
	f := w.figure
	amount := order.Fen(math.Round(f.amount * 100))
	if f.foreign {
		r.caution(lang.T("%q is read as yuan", "“%s”按人民币元处理", r.quote(w.from, w.to)))
	}
	switch {
	case r.only != nil || r.sharing && c.stated && c.subject != nil:
		seats, ok := r.plates(c)
		if !ok {
			return
		}
		for _, seat := range seats {
			r.purse.shares[seat] = amount
			if !f.each { // what they have between them
				r.purse.shares[seat] = amount / order.Fen(len(seats))
			}
		}
		r.echoWish(c, w, seats, lang.T("%v toward the budget", "出 %v", amount))
	case f.each && r.claim(w, "each", amount):
		r.purse.each = &amount
		r.echoOrder(w, lang.T("budget %v a head", "人均预算 %v", amount))
	case !f.each && r.claim(w, "total", amount):
		r.Budget = &amount
		r.echoOrder(w, lang.T("budget %v in all", "总预算 %v", amount))
	}
}

// A purse gathers budgets that depend on who the diners are.
type purse struct {
	each   *order.Fen
	shares map[int]order.Fen // by diner
}

// settle makes one budget of all that were given: the lowest. Where somebody
// has a share of their own, the budget a head is each other diner's.
func (r *reading) settle() {
	if r.purse.each == nil && len(r.purse.shares) == 0 {
		return
	}
	personal := len(r.purse.shares) > 0 && r.People > 1
	if personal {
		r.Diners = append(r.Diners, make([]generate.DinerWishes, r.People-len(r.Diners))...)
	}
	var sum order.Fen
	without := ""
	for i, name := range r.Names() {
		share, own := r.purse.shares[i]
		if !own && r.purse.each == nil {
			without = cmp.Or(without, name)
			continue
		} else if !own {
			share = *r.purse.each
		}
		if sum += share; personal {
			r.Diners[i].Budget = cmp.Or(r.Diners[i].Budget, new(generate.Yuan(share)))
		}
	}
	if without != "" {
		r.caution(lang.T("%s has no budget, so the others' do not limit the order, only what they pay when the bill is split",
			"%s没有预算，所以其他人的预算不限制整单，只限制他们分账时各付多少", without))
	} else if r.Budget = new(min(sum, *cmp.Or(r.Budget, &sum))); personal {
		r.caution(lang.T("The diners' budgets come to %v for the order; when the bill is split, nobody pays more than their own",
			"各人的预算合计 %v，用于整单；分账时每个人都不会超出自己的预算", sum))
	}
}

// nutrient takes a figure with no bound for a floor on protein and a ceiling on the rest.
func (r *reader) nutrient(c *clause, w *wish) {
	const leeway, largest = 0.15, 1_000_000
	f, n := *w.figure, order.Nutrient(w.figure.of)
	if f.total && r.only == nil && r.People > 1 {
		f.amount, f.low = f.amount/float64(r.People), f.low/float64(r.People)
	}
	var floor, ceiling *int
	up := func(x float64) *int { return new(int(math.Ceil(x - 1e-9))) }
	down := func(x float64) *int { return new(int(math.Floor(x + 1e-9))) }
	var limit lang.Text
	switch {
	case f.amount > largest:
		return
	case f.low > 0:
		floor, ceiling = up(f.low), down(f.amount)
	case f.bound == about && n == order.Kcal:
		floor, ceiling = up(f.amount*(1-leeway)), down(f.amount*(1+leeway))
	case f.isFloor(), n == order.Protein && f.bound != atMost && f.bound != under:
		floor = up(f.amount)
		limit = lang.T("at least %d", "至少 %d", *floor)
	default:
		ceiling = down(f.amount)
		limit = lang.T("at most %d", "至多 %d", *ceiling)
	}
	if floor != nil && ceiling != nil {
		limit = lang.Same(fmt.Sprintf("%d-%d", *floor, *ceiling))
	}
	r.change(c, w, lang.T("%s %s %s", "%s%s %s", n.Label(), limit, n.Unit()), func(p *generate.PlateWishes) {
		least, most := p.Limits(n)
		*least, *most = cmp.Or(floor, *least), cmp.Or(ceiling, *most)
	})
}

package solver

import (
	"math"
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/diet"
)

// A finder searches one diet for its cheapest plate at given food prices.
//
// It looks only at plates where each piece helps toward a minimum that was
// still open. That loses nothing while spare food is allowed, since any other
// piece could be left off. Where it is not, it looks at padded plates too.
type finder struct {
	all             []item
	floors, ceiling []int // the diet's minimums, counts first; and its maximums, pieces first
	counts          int   // how many floors are counts
	disjoint        bool  // no food helps toward two of those
	repeats         int
	padded          bool
	liking          *diet.Diet // if set, the last floor is on its likes
	yields          []yield

	// For the search in hand.
	query
	items          []*item // those that may be in an answer
	guide          *guide
	rest           []outlook // by item
	lack, room     [][]int   // by depth: what is left of floors and ceiling
	plate          []int
	found          [][]int
	meter          *meter
	steps, allowed int
	cutShort       bool
}

// An item is a food as one diet sees it.
type item struct {
	food         int
	gives, uses  []int     // toward floors; of ceiling
	share        []float64 // by floor: one over what it gives, or 0
	class        int       // the first count that it helps toward
	price, waste float64   // without a guide, all of the price is waste
	rank         int       // items are tried by rank, and within one by waste
}

// A yield is the most that a food gives toward a floor for each unit of a ceiling.
type yield struct {
	floor, ceiling int
	most           float64
}

// An outlook is the best that an item and those after it can do.
type outlook struct {
	rate     []float64 // by floor: least price for each unit of it
	most     []int     // by floor: largest amount in one piece
	discount float64   // lowest price, if that is negative
	windfall float64   // all the negative waste that there is
	nextRank int       // index of the next item of another rank
}

func newFinder(d diet.Diet, onSale func(food int) bool, padded bool, likes int) *finder {
	f := &finder{ceiling: []int{d.Pieces}, repeats: d.Repeats, disjoint: true, padded: padded}
	limits, counted := limitsWithLikes(d, likes)
	if counted {
		f.liking = &d
	}
	var floors, ceilings []diet.Limit
	for _, l := range limits {
		if l.Min > 0 {
			floors, f.floors = append(floors, l), append(f.floors, l.Min)
			if l.Counts {
				f.counts++
			}
		}
		if l.Max < diet.Unlimited {
			ceilings, f.ceiling = append(ceilings, l), append(f.ceiling, l.Max)
		}
	}
	if len(floors) == 0 {
		f.floors = []int{1} // the plate may not be empty
	}
	n, k, c := len(d.Foods), len(f.floors), len(f.ceiling)
	ints, floats := make([]int, (n+1)*(2*k+c)+(d.Pieces+1)*(k+c)), make([]float64, (n+1)*2*k)
	f.all = make([]item, 0, n)
	for _, food := range d.Foods {
		if onSale(food) {
			f.addItem(item{food: food, gives: carve(&ints, k), uses: carve(&ints, c), share: carve(&floats, k)}, floors, ceilings)
		}
	}
	f.measureYields()
	f.rest = make([]outlook, len(f.all)+1)
	for i := range f.rest {
		f.rest[i] = outlook{rate: carve(&floats, k), most: carve(&ints, k)}
	}
	f.lack, f.room = make([][]int, d.Pieces+1), make([][]int, d.Pieces+1)
	for depth := range f.lack {
		f.lack[depth], f.room[depth] = carve(&ints, k), carve(&ints, c)
	}
	copy(f.lack[0], f.floors)
	copy(f.room[0], f.ceiling)
	return f
}

// carve takes n elements off the front of a slab.
func carve[T any](slab *[]T, n int) []T {
	part := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return part
}

func (f *finder) addItem(it item, floors, ceilings []diet.Limit) {
	it.class, it.gives[0], it.uses[0] = f.counts, 1, 1
	for k, l := range floors {
		if it.gives[k] = l.Amounts[it.food]; k < f.counts && it.gives[k] > 0 {
			f.disjoint = f.disjoint && it.class == f.counts
			it.class = min(it.class, k)
		}
	}
	for k, gives := range it.gives {
		if gives > 0 {
			it.share[k] = 1 / float64(gives)
		}
	}
	for c, l := range ceilings {
		it.uses[c+1] = l.Amounts[it.food]
	}
	if f.padded || slices.Max(it.gives) > 0 {
		f.all = append(f.all, it)
	}
}

// measureYields leaves out the ceiling on pieces, which the outlooks see to.
func (f *finder) measureYields() {
	for k := range f.floors {
		for c := 1; c < len(f.ceiling); c++ {
			y := yield{k, c, 0}
			for i := range f.all {
				if it := &f.all[i]; it.gives[k] > 0 {
					y.most = max(y.most, float64(it.gives[k])/float64(it.uses[c])) // +Inf if it uses none
				}
			}
			if !math.IsInf(y.most, 1) {
				f.yields = append(f.yields, y)
			}
		}
	}
}

// Steps that a search may take: before it calls for a guide, and then between
// looks at the meter.
const (
	unguidedSteps = 4_000
	guidedSteps   = 40_000
)

// A query asks for plates priced under limit, other than those already known.
type query struct {
	prices []float64 // by food
	limit  float64
	known  func(plate []int) bool
	until  int64 // the meter's reading up to which it goes on while it has found none
}

// cheapest returns plates that answer q, each cheaper than the one before. No
// other answer is priced under floor. If the search was complete, floor is the
// last plate's price, or the limit.
func (f *finder) cheapest(q query, m *meter) (plates [][]int, floor float64, complete bool) {
	f.query, f.found, f.guide, f.meter = q, nil, nil, m
	f.shortlist()
	if f.attempt(unguidedSteps) {
		return f.found, f.limit, true
	}
	if f.guide = f.newGuide(); f.attempt(guidedSteps) {
		return f.found, f.limit, true
	}
	return f.found, min(f.limit, f.guide.least(f.floors, f.ceiling)+f.rest[0].windfall), false
}

// shortlist prices the items, and keeps those that could be in an answer if
// the best of the others went with them.
func (f *finder) shortlist() {
	f.items = f.items[:0]
	for i := range f.all {
		f.all[i].price, f.items = f.prices[f.all[i].food], append(f.items, &f.all[i])
	}
	best := &f.rest[0]
	best.reset()
	for _, it := range f.items {
		best.admit(best, it)
	}
	lack := f.lack[1]
	f.items = slices.DeleteFunc(f.items, func(it *item) bool {
		for k, gives := range it.gives {
			lack[k] = f.floors[k] - gives
		}
		return it.price+f.leastToFinish(best, lack, f.ceiling[0]-1) >= f.limit
	})
	f.meter.add(5 * len(f.all) * (2 + len(f.floors)))
}

// reset makes it the outlook of no items.
func (o *outlook) reset() {
	o.discount, o.windfall = 0, 0
	for k := range o.rate {
		o.rate[k], o.most[k] = math.Inf(1), 0
	}
}

// admit makes it the outlook of an item and those that another outlook has.
func (o *outlook) admit(others *outlook, it *item) {
	price := it.price
	if o.discount = others.discount; price < 0 {
		o.discount, price = min(o.discount, price), 0
	}
	for k, gives := range it.gives {
		rate := others.rate[k]
		if own := price * it.share[k]; own < rate && gives > 0 {
			rate = own
		}
		o.rate[k], o.most[k] = rate, max(others.most[k], gives)
	}
}

// attempt searches afresh, and looks up from its work every so many steps.
func (f *finder) attempt(steps int) (complete bool) {
	f.arrange()
	f.steps, f.allowed, f.cutShort = 0, steps, false
	f.extend(0, 0, 0)
	f.charge()
	return !f.cutShort
}

// arrange sorts the items and works out their outlooks. With a guide, the least
// wasteful come first; without, each count is settled in turn, cheapest first.
func (f *finder) arrange() {
	for _, it := range f.items {
		switch {
		case f.guide != nil:
			it.rank = 0
		case it.price < -1e-6:
			it.rank, it.waste = -1, it.price // bargains go first, so that they stop clouding the outlook
		default:
			it.rank, it.waste = it.class, it.price
		}
	}
	slices.SortFunc(f.items, func(a, b *item) int {
		switch {
		case a.rank != b.rank:
			return a.rank - b.rank
		case a.waste < b.waste:
			return -1
		case a.waste > b.waste:
			return 1
		}
		return a.food - b.food
	})
	last := len(f.items)
	f.rest[last].reset()
	for i := last - 1; i >= 0; i-- {
		it, here, next := f.items[i], &f.rest[i], &f.rest[i+1]
		here.admit(next, it)
		here.windfall, here.nextRank = next.windfall+float64(min(it.waste, 0)*float64(f.repeats)), i+1
		if i+1 < last && f.items[i+1].rank == it.rank {
			here.nextRank = next.nextRank
		}
	}
	f.meter.add(60 * last)
}

// extend tries every way to go on from the current plate, whose last piece is
// the item from, taken so many times.
func (f *finder) extend(from, taken int, price float64) {
	depth := len(f.plate)
	lack, room := f.lack[depth], f.room[depth]
	if slices.Max(lack) <= 0 {
		if f.offer(price); !f.padded || room[0] == 0 {
			return
		}
	}
	if room[0] == 0 || !f.withinYield(lack, room) {
		return
	}
	sure := price
	if f.guide != nil {
		sure += f.guide.least(lack, room)
	}
	for i := from; i < len(f.items) && !f.tired(); i++ {
		it, rest := f.items[i], &f.rest[i]
		if sure+max(it.waste, 0)+rest.windfall >= f.limit {
			i = rest.nextRank - 1 // the others of this rank are worse still
			continue
		}
		if price+f.leastToFinish(rest, lack, room[0]) >= f.limit {
			return
		}
		times := 1
		if i == from {
			times += taken
		}
		if times <= f.repeats && f.take(it, lack, room, f.lack[depth+1], f.room[depth+1]) {
			f.plate = append(f.plate, it.food)
			f.extend(i, times, price+it.price)
			f.plate = f.plate[:depth]
		}
	}
}

// take works out what is left after adding the item, and reports whether it
// both fits and is worth trying.
func (f *finder) take(it *item, lack, room, nextLack, nextRoom []int) bool {
	for c, uses := range it.uses {
		if nextRoom[c] = room[c] - uses; nextRoom[c] < 0 {
			return false
		}
	}
	helps := f.padded
	for k, gives := range it.gives {
		nextLack[k] = lack[k] - gives
		helps = helps || gives > 0 && lack[k] > 0
	}
	if last := len(lack) - 1; f.liking != nil && it.gives[last] > 0 && lack[last] > 0 {
		f.meter.add(2 * len(f.liking.Likes) * len(f.plate))
		nextLack[last] = f.floors[last] - f.liking.Liked(append(f.plate, it.food))
		helps = f.padded
		for k, n := range lack {
			helps = helps || n > 0 && nextLack[k] < n
		}
	}
	return helps
}

// leastToFinish bounds the price of making up what is lacking; +Inf if it
// cannot be done with so few pieces.
func (f *finder) leastToFinish(rest *outlook, lack []int, pieces int) float64 {
	least, counted, needed := 0.0, 0.0, 0
	for k, n := range lack {
		if n <= 0 {
			continue
		}
		if n > pieces*rest.most[k] {
			return math.Inf(1)
		}
		if price := float64(float64(n) * rest.rate[k]); k < f.counts && f.disjoint {
			counted, needed = counted+price, needed+n
		} else if price > least {
			least = price
		}
	}
	if needed > pieces {
		return math.Inf(1)
	}
	if counted > least {
		least = counted
	}
	return least + float64(float64(pieces)*rest.discount)
}

// withinYield rules out a plate that has too little of some maximum left to
// reach some minimum, such as calories for protein.
func (f *finder) withinYield(lack, room []int) bool {
	for _, y := range f.yields {
		if float64(lack[y.floor]) > float64(float64(room[y.ceiling])*y.most)+1e-6 {
			return false
		}
	}
	return true
}

// offer keeps the current plate if it is new, and the cheapest so far.
func (f *finder) offer(price float64) {
	if price >= f.limit {
		return
	}
	plate := slices.Clone(f.plate)
	if slices.Sort(plate); !f.known(plate) {
		f.found, f.limit = append(f.found, plate), price
	}
}

// tired counts a step, and reports whether the attempt must stop.
func (f *finder) tired() bool {
	if f.steps++; f.steps == f.allowed {
		f.charge()
		f.cutShort = f.guide == nil || f.meter.used() >= f.until || len(f.found) > 0 || f.meter.spent()
	}
	return f.cutShort
}

func (f *finder) charge() {
	f.meter.add(f.steps * 5 * (len(f.floors) + len(f.ceiling)))
	f.steps = 0
}

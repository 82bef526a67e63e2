package solver

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/till"
	"github.com/fairtable/fairtable/order"
)

// scale is what can be said of a cheapest plan before searching for it.
type scale struct {
	priceStep order.Fen // every price, fee and fixed saving is a multiple of it
	step      order.Fen // and every total of this
	dearest   order.Fen // if any plan exists, one costs no more
	units     int       // some cheapest plan buys no more units
	pieces    int       // nor more units and picks together
	goods     order.Fen // nor goods that come to more

	// Equal prices make a simplex stall, so each cost gets a random speck of
	// up to noise. Over a whole plan the specks come to less than blur.
	noise, blur float64
	random      *rand.PCG
}

func scaleOf(menu *order.Menu, task *order.Task, t *till.Till) scale {
	s := scale{priceStep: priceStep(menu, t), random: rand.NewPCG(1, 2)}
	s.step = totalStep(s.priceStep, t)
	lowest, highest, picks := order.Fen(1<<40), order.Fen(0), 0
	for _, o := range menu.Offers {
		low, high, n := priceRange(o)
		lowest, highest, picks = min(lowest, low), max(highest, high), max(picks, n)
	}
	// A unit is worth buying to be eaten, to carry a coupon, or to reach a threshold.
	// Any other can be left out, since a valid menu prices none below zero.
	s.units = task.OrderLimit()
	for _, d := range task.Diners {
		s.units += d.PieceLimit()
	}
	var couponPrices, fees order.Fen
	eaten := s.units
	for _, c := range t.Coupons {
		if c.Kind != order.PriceCoupon {
			s.units += int(*c.Min/max(lowest, s.priceStep)) + 1
		} else {
			couponPrices += *c.Price
		}
	}
	for _, fee := range t.CardFees {
		fees = max(fees, fee)
	}
	s.dearest = order.Fen(eaten)*highest + couponPrices + order.Fen(task.OrderLimit())*(t.OrderFee+fees)
	s.pieces, s.goods = s.units*(1+picks), order.Fen(s.units)*highest
	s.blur = float64(s.step) / 16
	s.noise = s.blur / float64(s.pieces+3*len(task.Diners)+4*task.OrderLimit())
	return s
}

func (s *scale) nextNoise() float64 {
	return s.noise * float64(512+s.random.Uint64()%512) / 1024
}

// priceRange brackets what one unit of an offer can cost without a coupon, and
// gives the most foods that it can hold.
func priceRange(o order.Offer) (low, high order.Fen, picks int) {
	low, high = *cmp.Or(o.CardPrice, &o.Price), o.Price
	byExtra := func(a, b order.Choice) int { return cmp.Compare(a.Extra, b.Extra) }
	for _, r := range o.Rounds {
		low += order.Fen(r.Pick) * min(slices.MinFunc(r.Choices, byExtra).Extra, 0)
		high += order.Fen(r.Pick) * max(slices.MaxFunc(r.Choices, byExtra).Extra, 0)
		picks += r.Pick
	}
	return low, high, picks
}

// priceStep is the greatest common divisor of every amount that can be paid or saved.
func priceStep(menu *order.Menu, t *till.Till) order.Fen {
	var step order.Fen
	divide := func(amounts ...*order.Fen) {
		for _, amount := range amounts {
			if amount != nil {
				step = gcd(step, *amount)
			}
		}
	}
	divide(&t.OrderFee)
	for _, fee := range t.CardFees {
		divide(&fee)
	}
	for _, c := range t.Coupons {
		divide(c.Price, c.Off, c.MaxOff)
	}
	for _, o := range menu.Offers {
		divide(&o.Price, o.CardPrice)
		for _, r := range o.Rounds {
			for _, choice := range r.Choices {
				divide(&choice.Extra)
			}
		}
	}
	return max(step, 1)
}

// totalStep allows for percentages, which can split a step of the prices.
func totalStep(prices order.Fen, t *till.Till) order.Fen {
	step := prices
	for _, c := range t.Coupons {
		if c.Kind != order.PercentCoupon {
			continue
		}
		hundredths := prices * order.Fen(*c.Percent)
		if hundredths%100 != 0 {
			return 1
		}
		step = gcd(step, hundredths/100)
	}
	return step
}

func gcd(a, b order.Fen) order.Fen {
	for b = max(b, -b); b != 0; {
		a, b = b, a%b
	}
	return a
}

// roundUp is the lowest total that a plan can have, given a bound on its cost
// with the noise in it.
func (s *scale) roundUp(bound float64) order.Fen {
	return order.Fen(math.Ceil((bound-2*s.blur)/float64(s.step))) * s.step
}

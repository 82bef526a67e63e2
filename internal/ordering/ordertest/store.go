package ordertest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/fairtable/fairtable/order"
)

// A course is a kind of food, with its share of a menu and its usual figures.
type course struct {
	tag           string
	percent       int
	kcal, price   [2]int // least and most; the price in yuan
	protein, salt [2]int // g and mg for 1,000 kcal
	flavours      [][]string
}

var courses = []course{
	{"main", 30, [2]int{240, 720}, [2]int{10, 32}, [2]int{40, 62}, [2]int{1400, 2900}, [][]string{
		{"burger", "beef"}, {"burger", "beef"}, {"burger", "beef", "pork"}, {"burger", "chicken"}, {"burger", "chicken", "spicy"}, {"burger", "fish"}, {"wrap", "chicken"},
	}},
	{"side", 26, [2]int{30, 390}, [2]int{7, 16}, [2]int{10, 90}, [2]int{100, 3000}, [][]string{{"fried"}, {"vegetable"}, {"chicken", "fried"}, {"chicken", "spicy"}}},
	{"dessert", 14, [2]int{90, 290}, [2]int{5, 15}, [2]int{8, 25}, [2]int{300, 700}, [][]string{{"dairy"}, {"dairy"}, {"fried"}}},
	{"drink", 30, [2]int{0, 220}, [2]int{7, 13}, [2]int{0, 12}, [2]int{0, 400}, [][]string{{"sugary"}, {"sugary"}, nil, {"coffee"}, {"dairy"}}},
}

// A store is a menu in the making.
type store struct {
	dice
	*order.Menu
	codes map[string][]string  // by course
	worth map[string]order.Fen // by food: its price alone
}

// Store makes a mock menu like a real store's: single items, sets that share
// their sides and drinks, card prices, bundles, ten price coupons and, for an
// odd seed, two threshold coupons. A usual one has 60 foods and 90 offers.
// There must be at least 30 foods and 30 offers.
func Store(seed uint64, foods, offers int) *order.Menu {
	d := dice{rand.New(rand.NewPCG(seed, 3))}
	s := &store{d, &order.Menu{
		Format: order.MenuFormat, Name: fmt.Sprint("mock store ", seed), Origin: order.Mock, Terms: order.Terms{OrderFee: 900 * d.price(0, 1), CardFee: 990},
	}, map[string][]string{}, map[string]order.Fen{}}
	for i := range foods {
		at, share := 0, 100*i/foods
		for ; share >= courses[at].percent; at++ {
			share -= courses[at].percent
		}
		s.addFood(courses[at])
	}
	for _, i := range d.Perm(foods)[:min(foods, offers*3/5)] {
		s.addOffer(s.worth[s.Foods[i].Code], fixed(s.Foods[i].Code, 1))
	}
	s.addSets(offers - 3)
	s.addCoupons(seed%2 == 1)
	return s.Menu
}

func (d dice) within(r [2]int) int { return r[0] + d.IntN(r[1]-r[0]+1) }

func oneOf[T any](d dice, list ...T) T { return list[d.IntN(len(list))] }

func fixed(food string, n int) order.Round {
	return order.Round{Pick: n, Choices: []order.Choice{{Food: food}}}
}

func (s *store) addFood(c course) {
	code, kcal := fmt.Sprint("f", len(s.Foods)+1), s.within(c.kcal)
	f := order.Food{Code: code, Name: code, Tags: append([]string{c.tag}, oneOf(s.dice, c.flavours...)...)}
	if !s.oneIn(15) {
		f.Nutrition = &order.Nutrition{Kcal: &kcal, Protein: new(kcal * s.within(c.protein) / 1000), Sodium: new(kcal * s.within(c.salt) / 1000)}
	}
	// A larger piece tends to cost more.
	yuan := (s.within(c.price) + 2*(c.price[0]+(c.price[1]-c.price[0])*(kcal-c.kcal[0])/(c.kcal[1]-c.kcal[0]))) / 3
	s.Foods, s.codes[c.tag] = append(s.Foods, f), append(s.codes[c.tag], code)
	s.worth[code] = order.Fen(100*yuan) + oneOf[order.Fen](s.dice, 0, 40, 50, 50, 90)
}

func (s *store) addOffer(price order.Fen, rounds ...order.Round) *order.Offer {
	code := fmt.Sprint("o", len(s.Offers)+1)
	s.Offers = append(s.Offers, order.Offer{Code: code, Name: code, Price: price, Rounds: rounds})
	return &s.Offers[len(s.Offers)-1]
}

// round offers n of some foods, at extras drawn from a list.
func (s *store) round(pick, n int, foods []string, extras ...order.Fen) order.Round {
	r := order.Round{Pick: pick}
	for _, i := range s.Perm(len(foods))[:min(n, len(foods))] {
		r.Choices = append(r.Choices, order.Choice{Food: foods[i], Extra: oneOf(s.dice, extras...)})
	}
	return r
}

// addSets fills the menu up to so many offers.
func (s *store) addSets(offers int) {
	mains, sides, drinks := s.codes["main"], s.codes["side"], s.codes["drink"]
	snacks := slices.Concat(sides, s.codes["dessert"])
	side, snack := s.round(1, len(sides)/4+1, sides, 0, 0, 100, 250), s.round(1, len(snacks)/4, snacks, 0, 0, -100, 150)
	drink := s.round(1, len(drinks)*5/6, drinks, 0, 0, 50, 150, 150, 200, 300, 900)
	twice := func(r order.Round) order.Round { return order.Round{Pick: 2, Choices: r.Choices} }
	for range max(offers/80, 1) {
		s.addOffer(1390+50*s.price(0, 4), s.round(1, 6, mains, 0, -100), s.round(1, 9, slices.Concat(snacks, drinks), 0))
		s.addOffer(2200+100*s.price(0, 4), s.round(1, 3, mains, 0), s.round(1, 2, sides, 0), drink)
		s.addOffer(7000+100*s.price(0, 12), s.round(2, 5, mains, 0), s.round(3, 8, sides, 0), s.round(2, 8, drinks, 0))
		s.addOffer(11700, s.round(2, 4, mains, 0), twice(side), twice(snack), twice(drink)).CardPrice = new(5290 + 100*s.price(0, 6))
	}
	for i := 0; len(s.Offers) < offers; i++ {
		main := mains[i%len(mains)]
		s.addOffer(s.worth[main]+1050+50*s.price(0, 4), fixed(main, 1), side, drink)
		if len(s.Offers) < offers && !s.oneIn(3) {
			s.addOffer(s.worth[main]+3200, fixed(main, 1), side, snack, drink).CardPrice = new(s.worth[main] + 500 + 50*s.price(0, 2))
		}
	}
}

// addCoupons also adds the three offers that only a coupon buys.
func (s *store) addCoupons(thresholds bool) {
	add := func(c order.Coupon) {
		c.ID = fmt.Sprint("c", len(s.Coupons)+1)
		s.Coupons = append(s.Coupons, c)
	}
	for _, i := range s.Perm(len(s.Offers))[:7] {
		add(order.Coupon{Kind: order.PriceCoupon, Offer: s.Offers[i].Code, Price: new(s.Offers[i].Price*s.price(50, 70)/10000*100 + 90)})
	}
	for range 3 {
		food := oneOf(s.dice, s.Foods...).Code
		pair := s.addOffer(2*s.worth[food], fixed(food, 2))
		pair.CouponOnly = true
		add(order.Coupon{Kind: order.PriceCoupon, Offer: pair.Code, Price: new(s.worth[food])})
	}
	if thresholds {
		add(order.Coupon{Kind: order.ThresholdCoupon, Min: new(2900 + 1000*s.price(0, 2)), Off: new(100 * s.price(5, 8))})
		add(order.Coupon{Kind: order.ThresholdCoupon, Min: new(oneOf[order.Fen](s.dice, 7900, 9900, 9900)), Off: new(500 * s.price(3, 5))})
	}
}

package generate

import (
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/demo"
	"github.com/fairtable/fairtable/order"
)

// The places on a small menu. One dish is drawn for each.
const (
	beefMain = iota
	chickenMain
	otherMain
	cheapMain
	potatoSide
	lightSide
	meatSide
	sweetDrink
	plainDrink
	richDrink
	dessert
	places
)

// candidates names the demo menu's dishes for each place, so that a dish added
// there changes no seed's menu. All have known nutrition and tags.
var candidates = [places]string{
	beefMain:    "big-mac double-cheese bacon-double angus",
	chickenMain: "spicy-chicken grilled-chicken chicken-wrap",
	otherMain:   "filet-o-fish double-cod pork-egg",
	cheapMain:   "cheeseburger hamburger mcchicken garden-wrap",
	potatoSide:  "fries-s fries-m hash-brown",
	lightSide:   "corn-s apple-slices salad corn-soup",
	meatSide:    "nuggets wings cutlet drumstick roast-wings",
	sweetDrink:  "cola-m sprite lemon-tea orange",
	plainDrink:  "zero-cola water black-tea",
	richDrink:   "milk soy-milk latte",
	dessert:     "cone taro-pie pineapple-pie mcflurry",
}

// A shelf is a small menu being stocked. Its foods, and its first offers, are
// in the order of the places.
type shelf struct {
	dice
	*order.Menu
}

// smallMenu draws a mock menu that a model can read whole: eleven dishes, three
// sets and three coupons.
func smallMenu(d dice) *order.Menu {
	s := shelf{d, &order.Menu{
		Format: order.MenuFormat, Name: "随机模拟菜单", NameEN: "Seeded mock menu", Origin: order.Mock,
		Terms: order.Terms{OrderFee: oneOf[order.Fen](d, 0, 100, 150, 200), CardFee: oneOf[order.Fen](d, 590, 790, 990)},
	}}
	source := demo.Menu()
	for _, codes := range candidates {
		code := oneOf(d, strings.Fields(codes)...)
		single, _ := source.Offer(code)
		food, _ := source.Food(code)
		single.Price = s.percent(single.Price, 85, 115)
		s.Offers = append(s.Offers, single)
		s.Foods = append(s.Foods, food)
	}
	meal := s.meal()
	s.Offers = append(s.Offers, meal, s.feast(), s.onePlusOne())
	s.Coupons = s.coupons(meal)
	return s.Menu
}

// between draws from least to most, both included.
func (d dice) between(least, most int) int { return least + d.below(most-least+1) }

// percent draws a share of a price, in whole jiao.
func (d dice) percent(price order.Fen, least, most int) order.Fen {
	return price * order.Fen(d.between(least, most)) / 1000 * 10
}

// set makes an offer with a round for each list of places. It costs from least
// to most percent of its first choices bought singly.
func (s shelf) set(code, zh, en string, least, most int, rounds ...[]int) order.Offer {
	o := order.Offer{Code: code, Name: zh, NameEN: en}
	for _, choices := range rounds {
		round, usual := order.Round{Pick: 1}, s.Offers[choices[0]].Price
		for _, place := range choices {
			extra := s.percent(s.Offers[place].Price-usual, 20, 90) / 50 * 50
			round.Choices = append(round.Choices, order.Choice{Food: s.Foods[place].Code, Extra: extra})
		}
		o.Price, o.Rounds = o.Price+usual, append(o.Rounds, round)
	}
	o.Price = s.percent(o.Price, least, most)
	return o
}

func (s shelf) meal() order.Offer {
	return s.set("meal", "三件套", "Meal", 68, 85,
		[]int{chickenMain, oneOf(s.dice, beefMain, otherMain)}, []int{potatoSide, lightSide}, []int{sweetDrink, plainDrink, richDrink})
}

// feast is worth buying only with the card, and then not always.
func (s shelf) feast() order.Offer {
	o := s.set("feast", "四件套", "Feast", 88, 98,
		[]int{oneOf(s.dice, beefMain, chickenMain, otherMain)}, []int{potatoSide, meatSide}, []int{dessert}, []int{sweetDrink, plainDrink})
	o.CardPrice = new(s.percent(o.Price, 45, 62))
	return o
}

// onePlusOne can cost less than its first half alone.
func (s shelf) onePlusOne() order.Offer {
	return s.set("mix", "随心配1+1", "Mix and Match 1+1", 55, 80,
		[]int{cheapMain, oneOf(s.dice, otherMain, meatSide)}, []int{oneOf(s.dice, sweetDrink, plainDrink), oneOf(s.dice, lightSide, dessert)})
}

func (s shelf) coupons(meal order.Offer) []order.Coupon {
	single := s.Offers[oneOf(s.dice, beefMain, chickenMain, otherMain, meatSide)]
	least := order.Fen(100 * s.between(30, 70))
	return []order.Coupon{
		{ID: "c1", Kind: order.PriceCoupon, Offer: single.Code, Price: new(s.percent(single.Price, 50, 75))},
		{ID: "c2", Kind: order.PriceCoupon, Offer: meal.Code, Price: new(s.percent(meal.Price, 72, 90))},
		{ID: "c3", Kind: order.ThresholdCoupon, Min: &least, Off: new(s.percent(least, 10, 20) / 100 * 100)},
	}
}

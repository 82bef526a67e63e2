package demo

import (
	"slices"

	"github.com/fairtable/fairtable/order"
)

func offer(code, zh, en string, price order.Fen, rounds ...order.Round) order.Offer {
	return order.Offer{Code: code, Name: zh, NameEN: en, Price: price, Rounds: rounds}
}

func withCard(price order.Fen, o order.Offer) order.Offer {
	o.CardPrice = &price
	return o
}

func couponOnly(o order.Offer) order.Offer {
	o.CouponOnly = true
	return o
}

// at is some choices that share a surcharge.
func at(extra order.Fen, foods ...string) []order.Choice {
	var choices []order.Choice
	for _, food := range foods {
		choices = append(choices, order.Choice{Food: food, Extra: extra})
	}
	return choices
}

func pick(n int, choices ...[]order.Choice) order.Round {
	return order.Round{Pick: n, Choices: slices.Concat(choices...)}
}

func only(food string) order.Round { return pick(1, at(0, food)) }

func sides(n int) order.Round {
	return pick(n, at(0, "fries-m", "corn-s"), at(100, "salad"), at(150, "corn-l", "cheese-sticks"), at(250, "fries-l"))
}

func snacks(n int) order.Round {
	return pick(n, at(0, "nuggets", "strawberry-sundae"), at(-100, "taro-pie", "pineapple-pie"), at(200, "wings", "drumstick"))
}

func drinks(n int) order.Round {
	return pick(n, at(0, "cola-m", "zero-cola", "sprite", "lemon-tea"), at(-150, "water"), at(100, "milk", "black-tea"),
		at(200, "cola-l", "apple-juice"), at(300, "orange"), at(700, "americano"), at(1000, "latte"))
}

// meals gives every main a three-piece set, and the dearer ones a four-piece
// set that is only worth buying with the card.
func meals(singles *order.Menu) []order.Offer {
	var sets []order.Offer
	for i, f := range singles.Offers {
		if !slices.Contains(singles.Foods[i].Tags, "main") {
			break
		}
		sets = append(sets, offer(f.Code+"-meal", f.Name+"三件套", f.NameEN+" Meal", f.Price+1100, only(f.Code), sides(1), drinks(1)))
		if f.Price >= 2300 {
			feast := offer(f.Code+"-feast", f.Name+"四件套", f.NameEN+" Feast", f.Price+3200, only(f.Code), sides(1), snacks(1), drinks(1))
			sets = append(sets, withCard(f.Price+490, feast))
		}
	}
	return sets
}

func deals() []order.Offer {
	treat := pick(1, at(0, "cola-m", "zero-cola", "lemon-tea", "cola-float", "corn-s", "taro-pie", "mini-sundae"))
	extraPie := order.Round{Pick: 1, MinPick: new(0), Choices: at(600, "taro-pie", "pineapple-pie")}
	platter := pick(3, at(0, "nuggets", "wings", "fries-m", "hash-brown"), []order.Choice{{Food: "cutlet", Extra: 100, Max: 1}})
	return []order.Offer{
		offer("one-plus-one", "随心配1+1", "Mix and Match 1+1", 1490,
			pick(1, at(0, "double-cheese", "filet-o-fish"), at(-100, "mcchicken", "chicken-wrap", "nuggets", "fries-s")), treat),
		offer("snack-one-plus-one", "小食1+1", "Snack 1+1", 1690,
			pick(1, at(0, "cutlet", "wings", "roast-wings")), pick(1, at(0, "sprite", "soy-milk", "cone", "apple-slices"))),
		offer("value-meal", "超值三件套", "Value Meal", 2390,
			pick(1, at(0, "big-mac", "bacon-double", "pork-egg"), at(100, "spicy-chicken")), pick(1, at(0, "fries-s", "corn-s")), drinks(1), extraPie),
		offer("light-meal", "轻盈套餐", "Light Meal", 2450,
			pick(1, at(0, "garden-wrap", "hamburger"), at(600, "grilled-chicken")), pick(1, at(0, "apple-slices"), at(200, "salad")),
			pick(1, at(0, "water", "black-tea", "zero-cola"))),
		offer("platter", "小食拼盘", "Snack Platter", 3290, platter),
		offer("party-seven", "七件任选", "Pick Any Seven", 7190,
			pick(2, at(0, "big-mac", "spicy-chicken", "grilled-chicken", "double-cod")), platter, drinks(2)),
		withCard(5290, offer("pair-feast", "双人八件套", "Feast for Two", 11500,
			pick(2, at(0, "spicy-chicken", "grilled-chicken", "filet-o-fish", "chicken-wrap")), sides(2), snacks(2), drinks(2))),
		withCard(990, offer("cafe-coffee", "咖啡任选", "Any Coffee", 2000, pick(1, at(0, "americano", "latte")))),
		couponOnly(offer("two-fries", "两份中薯条", "Two Medium Fries", 2800, pick(2, at(0, "fries-m")))),
		couponOnly(offer("two-burgers", "鸡腿堡任选两个", "Any Two Chicken Burgers", 4700, pick(2, at(0, "spicy-chicken", "grilled-chicken")))),
	}
}

func coupons() []order.Coupon {
	priced := func(id, zh, en, offer string, price order.Fen) order.Coupon {
		return order.Coupon{ID: id, Name: zh, NameEN: en, Kind: order.PriceCoupon, Offer: offer, Price: &price}
	}
	threshold := func(id, zh, en string, least, off order.Fen, scenes ...order.Scene) order.Coupon {
		return order.Coupon{ID: id, Name: zh, NameEN: en, Kind: order.ThresholdCoupon, Min: &least, Off: &off, Scenes: scenes}
	}
	return []order.Coupon{
		priced("c-spicy", "12.9元麦辣鸡腿汉堡", "Spicy Chicken Burger for ¥12.90", "spicy-chicken", 1290),
		priced("c-mac-meal", "25.9元巨无霸三件套", "Big Mac Meal for ¥25.90", "big-mac-meal", 2590),
		priced("c-fish-meal", "21.9元麦香鱼三件套", "Filet-O-Fish Meal for ¥21.90", "filet-o-fish-meal", 2190),
		priced("c-cutlet", "7.9元那么大鸡排", "Big Chicken Cutlet for ¥7.90", "cutlet", 790),
		priced("c-coffee", "8.8元美式咖啡", "Americano for ¥8.80", "americano", 880),
		priced("c-fries", "中薯条买一送一", "Two Medium Fries for ¥14", "two-fries", 1400),
		priced("c-burgers", "27.9元鸡腿堡任选两个", "Two Chicken Burgers for ¥27.90", "two-burgers", 2790),
		threshold("c-45-6", "满45减6", "¥6 off ¥45", 4500, 600),
		threshold("c-99-18", "满99减18", "¥18 off ¥99", 9900, 1800),
		threshold("c-delivery", "外送满59减10", "¥10 off ¥59 on delivery", 5900, 1000, order.Delivery),
	}
}

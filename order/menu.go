package order

import (
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/lang"
)

// MenuFormat is the version of the menu format that this package reads and writes.
const MenuFormat = "menu/1"

// Origin says where a menu's figures came from.
type Origin string

// The origins of a menu.
const (
	Mock             Origin = "mock"              // invented
	Imported         Origin = "imported"          // files that a user supplied
	OfficialSnapshot Origin = "official-snapshot" // Fairtable's own fetch, with its hash intact
	OfficialLive     Origin = "official-live"     // fetched for this very result
)

// A Menu is what one store sells at one time. One that is built by hand needs
// a Format of [MenuFormat] and an Origin.
type Menu struct {
	Format string `json:"format" required:"true"`
	Name   string `json:"name"`
	NameEN string `json:"name_en,omitempty"`
	Origin Origin `json:"origin" required:"true"`
	// Unofficial marks a menu that was fetched from some other server than McDonald's own.
	Unofficial bool `json:"unofficial,omitempty"`
	// AsOf is when the menu was on sale. It decides which coupons are valid
	// for a task that has no time of its own.
	AsOf    Moment   `json:"as_of,omitzero"`
	Terms   Terms    `json:"terms"`
	Foods   []Food   `json:"foods" required:"true"`
	Offers  []Offer  `json:"offers" required:"true"`
	Coupons []Coupon `json:"coupons"`
	// CustomTags declares tags that would otherwise be refused as misspellings
	// of a standard one, such as "beer".
	CustomTags []string `json:"custom_tags,omitempty"`
	// LeftOut lists what the store has but this menu lacks.
	LeftOut []Omission `json:"left_out,omitempty"`
}

// Terms are the fees of a store.
type Terms struct {
	OrderFee Fen `json:"order_fee"` // paid by every order
	CardFee  Fen `json:"card_fee"`  // the price of the default card
	// SceneFees are added to OrderFee, such as packing and delivery.
	SceneFees map[Scene]Fen `json:"scene_fees,omitempty"`
	// Cards are on sale beside the default card. An order buys at most one card.
	Cards []Card `json:"cards,omitempty"`
}

// A Card is bought with an order, and unlocks card prices in that order only.
type Card struct {
	ID     string `json:"id" required:"true"`
	Name   string `json:"name,omitempty"`
	NameEN string `json:"name_en,omitempty"`
	Fee    Fen    `json:"fee" required:"true"`
}

// A Food is something that is eaten.
type Food struct {
	Code   string `json:"code" required:"true"`
	Name   string `json:"name"`
	NameEN string `json:"name_en,omitempty"`
	// Tags are [StandardTags], spelt as that lists them, or the menu's own.
	Tags []string `json:"tags"`
	// MayContain lists tags that can be neither confirmed nor ruled out. They
	// count against avoid and at_most, and never toward needs.
	MayContain []string `json:"may_contain,omitempty"`
	// NotMeal marks a sauce or a toy: it can come in a set, but not go on a plate.
	NotMeal bool `json:"not_meal,omitempty"`
	// Nutrition is nil when unknown. The food then counts as 0 toward a
	// minimum and may not go on a plate that has any nutrient maximum.
	Nutrition *Nutrition `json:"nutrition,omitempty"`
}

// An Offer is something that is bought. A single item is an offer with one
// round of one choice.
type Offer struct {
	Code   string `json:"code" required:"true"`
	Name   string `json:"name"`
	NameEN string `json:"name_en,omitempty"`
	Price  Fen    `json:"price" required:"true"`
	// CardPrice replaces Price in an order that buys the card CardID, which is
	// empty for the default card.
	CardPrice  *Fen    `json:"card_price,omitempty"`
	CardID     string  `json:"card_id,omitempty"`
	CouponOnly bool    `json:"coupon_only,omitempty"` // sold only through a price coupon
	Rounds     []Round `json:"rounds" required:"true"`
}

// A Round is one decision in an offer. Each unit fills it with Pick choices,
// repeats allowed.
type Round struct {
	Pick int `json:"pick" required:"true"`
	// MinPick makes the round optional: from MinPick to Pick choices are taken.
	MinPick *int     `json:"min_pick,omitempty"`
	Choices []Choice `json:"choices" required:"true"`
}

// Fewest is the least number of choices that fills the round.
func (r Round) Fewest() int {
	if r.MinPick != nil {
		return *r.MinPick
	}
	return r.Pick
}

// Fixed reports whether the round leaves nothing to choose.
func (r Round) Fixed() bool { return len(r.Choices) == 1 && r.Fewest() == r.Pick }

// A Choice is a food that a round can be filled with.
type Choice struct {
	Food  string `json:"food" required:"true"`
	Extra Fen    `json:"extra"`         // added to the price for each pick; may be negative
	Max   int    `json:"max,omitempty"` // most picks in one unit; 0 for no limit
}

// CouponKind says how a coupon lowers a price.
type CouponKind string

// The kinds of coupon.
const (
	// PriceCoupon sets the price of one unit of Offer. Extras still count.
	PriceCoupon CouponKind = "price"
	// ThresholdCoupon takes Off from an order whose goods come to Min or more.
	ThresholdCoupon CouponKind = "threshold"
	// PercentCoupon takes Percent of an order's goods off, rounded down to the
	// fen and at most MaxOff, if they come to Min or more. Those two are optional.
	PercentCoupon CouponKind = "percent"
	// DeliveryFeeCoupon takes the delivery scene's fee off an order, or at most
	// MaxOff of it, if its goods come to Min or more. Both are optional.
	DeliveryFeeCoupon CouponKind = "delivery-fee"
)

// A Coupon is used at most once, and an order takes at most one. Its [CouponKind]
// says which of the fields from Offer to MaxOff it has; the others must be unset.
type Coupon struct {
	ID     string     `json:"id" required:"true"`
	Name   string     `json:"name,omitempty"`
	NameEN string     `json:"name_en,omitempty"`
	Kind   CouponKind `json:"kind" required:"true"`
	Offer  string     `json:"offer,omitempty"`
	Price  *Fen       `json:"price,omitempty"`
	Min    *Fen       `json:"min,omitempty"`
	Off    *Fen       `json:"off,omitempty"`
	// Percent is what is taken off, not what is paid: 八折 is 20.
	Percent *int `json:"percent,omitempty"`
	MaxOff  *Fen `json:"max_off,omitempty"`
	// Group joins coupons that are really one, such as a coupon for any of
	// three burgers. A plan uses at most one coupon of a group.
	Group string `json:"group,omitempty"`
	// Scenes are where the coupon works; empty for everywhere.
	Scenes []Scene `json:"scenes,omitempty"`
	// Window is when the coupon works; nil for always. With a window, it is
	// unusable if neither the task nor the menu gives a time.
	Window *Window `json:"window,omitempty"`
}

// An Omission is an offer or a coupon that was left out rather than guessed at.
type Omission struct {
	Coupon bool   `json:"coupon,omitempty"` // otherwise it is an offer
	Code   string `json:"code"`
	Name   string `json:"name"`
	Reason string `json:"reason"` // a stable code, such as "no-detail"
}

// Food returns the food that has exactly this code, if there is one.
func (m *Menu) Food(code string) (Food, bool) {
	return find(m.Foods, func(f Food) bool { return f.Code == code })
}

// Offer returns the offer that has exactly this code, if there is one.
func (m *Menu) Offer(code string) (Offer, bool) {
	return find(m.Offers, func(o Offer) bool { return o.Code == code })
}

// Coupon returns the coupon that has exactly this id, if there is one.
func (m *Menu) Coupon(id string) (Coupon, bool) {
	return find(m.Coupons, func(c Coupon) bool { return c.ID == id })
}

func find[T any](items []T, matches func(T) bool) (item T, found bool) {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i], true
	}
	return item, false
}

// Label is the menu's name for a reader.
func (m *Menu) Label() lang.Text { return label(m.Name, m.NameEN, "-") }

// Label is the food's name for a reader.
func (f Food) Label() lang.Text { return label(f.Name, f.NameEN, f.Code) }

// Label is the offer's name for a reader.
func (o Offer) Label() lang.Text { return label(o.Name, o.NameEN, o.Code) }

// Label is the coupon's name for a reader.
func (c Coupon) Label() lang.Text { return label(c.Name, c.NameEN, c.ID) }

// Label is the card's name for a reader.
func (c Card) Label() lang.Text { return label(c.Name, c.NameEN, c.ID) }

func label(name, english, code string) lang.Text {
	return lang.Text{EN: cmp.Or(english, name, code), ZH: cmp.Or(name, english, code)}
}

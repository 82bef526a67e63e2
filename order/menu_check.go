package order

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
)

// ParseMenu reads and validates a menu's JSON, in any usual encoding. Tags
// may be in any case, or in Chinese. An error names the field at fault.
func ParseMenu(data []byte) (*Menu, error) {
	var file struct {
		Menu
		Coverage any `json:"coverage"` // passed over, so that what menu show prints is a menu
	}
	if err := strictjson.Decode(strictjson.Tidy(data), &file); err != nil {
		return nil, blameVersion(err, file.Format, MenuFormat)
	}
	m := file.Menu
	m.tidy()
	if err := m.Validate(); err != nil {
		return nil, err
	}
	return &m, nil
}

// tidy gives equal menus equal JSON, however they were typed.
func (m *Menu) tidy() {
	canonical := func(words []string) []string {
		tags := []string{}
		for _, word := range words {
			tags = append(tags, canonicalTag(word))
		}
		return tags
	}
	m.Format, m.Origin, m.CustomTags = fold(m.Format), fold(m.Origin), canonical(m.CustomTags)
	for i, f := range m.Foods {
		m.Foods[i].Tags, m.Foods[i].MayContain = canonical(f.Tags), canonical(f.MayContain)
	}
	for _, written := range slices.Sorted(maps.Keys(m.Terms.SceneFees)) {
		// A scene that is given twice keeps its odd spelling, and so is refused.
		if _, taken := m.Terms.SceneFees[fold(written)]; !taken {
			m.Terms.SceneFees[fold(written)] = m.Terms.SceneFees[written]
			delete(m.Terms.SceneFees, written)
		}
	}
	m.Coupons = append([]Coupon{}, m.Coupons...) // none is [], never null
	for i, coupon := range m.Coupons {
		m.Coupons[i].Kind = fold(coupon.Kind)
		for j, scene := range coupon.Scenes {
			coupon.Scenes[j] = fold(scene)
		}
	}
}

// Validate returns the first fault in the menu, naming its field. It changes
// nothing. A nil menu is a fault.
func (m *Menu) Validate() error {
	if m == nil {
		return errNil(lang.T("menu", "菜单"))
	}
	// Spelling out every field's path is most of the work, so it waits for a fault.
	if m.check(func(string, int) string { return "" }) == nil {
		return nil
	}
	return m.check(item)
}

// check is given the function that adds an index to a path.
func (m *Menu) check(item func(path string, i int) string) error {
	c := menuChecker{
		menu: m, item: item, standard: StandardTags(),
		foods:  make(map[string]bool, min(len(m.Foods), maxFoods)),
		offers: make(map[string]bool, min(len(m.Offers), maxOffers)),
		cards:  map[string]bool{}, choices: map[string]bool{}, rounds: map[Choice]checkedRound{},
	}
	c.format(m.Format, MenuFormat)
	c.name("name", m.Name)
	c.name("name_en", m.NameEN)
	oneOf(&c.checker, "origin", m.Origin, Mock, Imported, OfficialSnapshot, OfficialLive)
	c.count("foods", len(m.Foods), 0, maxFoods)
	c.count("offers", len(m.Offers), 0, maxOffers)
	c.count("coupons", len(m.Coupons), 0, maxCoupons)
	c.count("custom_tags", len(m.CustomTags), 0, maxWords)
	c.terms()
	for i := 0; i < len(m.Foods) && c.err == nil; i++ {
		c.food(item("foods", i), m.Foods[i])
	}
	for i := 0; i < len(m.Offers) && c.err == nil; i++ {
		c.offer(item("offers", i), m.Offers[i])
	}
	c.coupons()
	return c.err
}

// A menuChecker remembers the codes that it has passed, so that it can check
// what refers to them.
type menuChecker struct {
	checker
	menu                 *Menu
	item                 func(path string, i int) string
	standard             []string
	foods, offers, cards map[string]bool
	choices              map[string]bool         // of the round in hand
	rounds               map[Choice]checkedRound // the last that began with each choice
}

type checkedRound struct {
	Round
	least Fen // that its extras can come to
}

func (c *menuChecker) price(path string, price *Fen) { within(&c.checker, path, price, 0, maxPrice) }

func (c *menuChecker) terms() {
	t := c.menu.Terms
	c.price("terms.order_fee", &t.OrderFee)
	c.price("terms.card_fee", &t.CardFee)
	for _, scene := range slices.Sorted(maps.Keys(t.SceneFees)) {
		c.scene("terms.scene_fees", scene)
		c.price("terms.scene_fees."+string(scene), new(t.SceneFees[scene]))
	}
	c.count("terms.cards", len(t.Cards), 0, maxCards)
	for i, card := range t.Cards {
		path := c.item("terms.cards", i)
		c.unique(path+".id", card.ID, c.cards)
		c.names(path, card.Name, card.NameEN)
		c.price(path+".fee", &card.Fee)
	}
}

func (c *menuChecker) names(path, name, english string) {
	c.name(path+".name", name)
	c.name(path+".name_en", english)
}

func (c *menuChecker) food(path string, f Food) {
	c.unique(path+".code", f.Code, c.foods)
	c.names(path, f.Name, f.NameEN)
	c.tags(path+".tags", f.Tags)
	c.tags(path+".may_contain", f.MayContain)
	for _, n := range Nutrients() {
		if amount, _ := f.Amount(n); amount < 0 || amount > maxAmount {
			within(&c.checker, path+".nutrition."+string(n), &amount, 0, maxAmount)
		}
	}
}

// tags refuses near misses, since "beeef" would hide a burger from somebody
// who avoids beef. Beside the tag that it resembles, as "fries" is beside
// "fried", one hides nothing. "牛肉" would hide it too, in a menu that was built
// by hand and so was never tidied.
func (c *menuChecker) tags(path string, tags []string) {
	c.count(path, len(tags), 0, maxWords)
	for i, tag := range tags {
		if c.err != nil || slices.Contains(c.standard, tag) {
			continue
		}
		if meant := canonicalTag(tag); slices.Contains(c.standard, meant) {
			c.fail(c.item(path, i), writeInstead(meant, tag))
		}
		if slices.Contains(c.menu.CustomTags, tag) {
			continue
		}
		c.unique(c.item(path, i), tag, map[string]bool{})
		if meant, ok := spell.Slip(tag, c.standard); ok && !slices.Contains(tags, meant) {
			c.fail(c.item(path, i), lang.T("%q looks like a misspelling of %q; if it is meant, list it in custom_tags",
				"%q 像是 %q 的笔误；如果确实是另一个标签，请列入 custom_tags", tag, meant))
		}
	}
}

func (c *menuChecker) offer(path string, o Offer) {
	c.unique(path+".code", o.Code, c.offers)
	c.names(path, o.Name, o.NameEN)
	c.price(path+".price", &o.Price)
	within(&c.checker, path+".card_price", o.CardPrice, 0, o.Price)
	switch {
	case o.CardID == "":
	case !c.cards[o.CardID]:
		c.fail(path+".card_id", lang.T("%.40q is not in terms.cards", "%.40q 不在 terms.cards 中", o.CardID))
	case o.CardPrice == nil:
		c.fail(path+".card_price", lang.T("is missing, though card_id is set", "缺少此字段（已设置 card_id）"))
	}
	c.count(path+".rounds", len(o.Rounds), 1, maxRounds)
	lowest := *cmp.Or(o.CardPrice, &o.Price)
	for i := 0; i < len(o.Rounds) && c.err == nil; i++ {
		lowest += c.roundOnce(c.item(path+".rounds", i), o.Rounds[i])
	}
	if lowest < 0 && !o.CouponOnly {
		// Buying more would then always be cheaper, and no plan the cheapest.
		field := ".price"
		if o.CardPrice != nil {
			field = ".card_price"
		}
		c.fail(path+field, lang.T("its extras can bring it to %v, below zero", "加上各选项的差价后可低至 %v，不能为负", lowest))
	}
}

// roundOnce is round, unless r repeats an earlier one, as the sides and drinks of sets mostly do.
func (c *menuChecker) roundOnce(path string, r Round) Fen {
	if len(r.Choices) < 2 {
		return c.round(path, r)
	}
	last := c.rounds[r.Choices[0]]
	if last.Pick != r.Pick || last.Fewest() != r.Fewest() || !slices.Equal(last.Choices, r.Choices) {
		last = checkedRound{r, c.round(path, r)}
		c.rounds[r.Choices[0]] = last
	}
	return last.least
}

// round checks r, and returns the least that its extras can come to.
func (c *menuChecker) round(path string, r Round) Fen {
	within(&c.checker, path+".pick", &r.Pick, 1, maxPick)
	within(&c.checker, path+".min_pick", r.MinPick, 0, r.Pick)
	c.count(path+".choices", len(r.Choices), 1, maxFoods)
	extras := make([]Fen, 0, 32)
	clear(c.choices)
	for i := 0; i < len(r.Choices) && c.err == nil; i++ {
		choice, path := r.Choices[i], c.item(path+".choices", i)
		c.unique(path+".food", choice.Food, c.choices)
		if !c.foods[choice.Food] {
			c.fail(path+".food", lang.T("no food has the code %q", "没有编码为 %q 的食物", choice.Food))
		}
		within(&c.checker, path+".extra", &choice.Extra, -maxPrice, maxPrice)
		within(&c.checker, path+".max", &choice.Max, 0, maxAmount)
		for range min(cmp.Or(choice.Max, r.Pick), r.Pick) {
			extras = append(extras, choice.Extra)
		}
	}
	if len(extras) < r.Fewest() {
		c.fail(path+".choices", lang.T("their limits allow %d picks, but the round needs %d", "各选项最多共选 %d 份，而本轮需要 %d 份", len(extras), r.Fewest()))
	}
	slices.Sort(extras)
	var least Fen
	for i, extra := range extras {
		if i < r.Fewest() || i < r.Pick && extra < 0 {
			least += extra
		}
	}
	return least
}

func (c *menuChecker) coupons() {
	seen, thresholds := map[string]bool{}, 0
	for i := 0; i < len(c.menu.Coupons) && c.err == nil; i++ {
		coupon, path := c.menu.Coupons[i], c.item("coupons", i)
		c.unique(path+".id", coupon.ID, seen)
		c.names(path, coupon.Name, coupon.NameEN)
		c.name(path+".group", coupon.Group)
		c.couponFigures(path, coupon)
		for j, scene := range coupon.Scenes {
			c.scene(c.item(path+".scenes", j), scene)
		}
		if coupon.Window != nil {
			c.window(path+".window", *coupon.Window)
		}
		if coupon.Kind != PriceCoupon {
			thresholds++
		}
	}
	if thresholds > maxThresholds {
		c.fail("coupons", lang.T("%d are threshold, percent or delivery-fee coupons, but the limit is %d", "有 %d 张满减券、折扣券和配送费券，上限是 %d 张", thresholds, maxThresholds))
	}
}

func (c *menuChecker) window(path string, w Window) {
	if !w.Until.IsZero() && w.Until.Time().Before(w.From.Time()) {
		c.fail(path+".until", lang.T("is before from", "早于 from"))
	}
	for i, day := range w.Weekdays {
		within(&c.checker, c.item(path+".weekdays", i), new(int(day)), int(time.Sunday), int(time.Saturday))
	}
	const lastMinute = 24*60 - 1
	for i, span := range w.Hours {
		path := c.item(path+".hours", i)
		within(&c.checker, path+".from", &span.From, 0, lastMinute)
		within(&c.checker, path+".until", &span.Until, 0, lastMinute)
	}
}

// couponFigures checks that a coupon has the fields of its kind, and no others.
func (c *menuChecker) couponFigures(path string, coupon Coupon) {
	oneOf(&c.checker, path+".kind", coupon.Kind, PriceCoupon, ThresholdCoupon, PercentCoupon, DeliveryFeeCoupon)
	rebate := coupon.Kind == PercentCoupon || coupon.Kind == DeliveryFeeCoupon
	for _, field := range []struct {
		name     string
		neededBy CouponKind
		optional bool
		given    bool
		figure   *Fen
	}{
		{"offer", PriceCoupon, false, coupon.Offer != "", nil},
		{"price", PriceCoupon, false, coupon.Price != nil, coupon.Price},
		{"min", ThresholdCoupon, rebate, coupon.Min != nil, coupon.Min},
		{"off", ThresholdCoupon, false, coupon.Off != nil, coupon.Off},
		{"percent", PercentCoupon, false, coupon.Percent != nil, nil},
		{"max_off", "", rebate, coupon.MaxOff != nil, coupon.MaxOff},
	} {
		switch needed := field.neededBy == coupon.Kind; {
		case needed && !field.given:
			c.fail(path+"."+field.name, lang.T("is missing", "缺少此字段"))
		case field.given && !needed && !field.optional:
			c.fail(path+"."+field.name, lang.T("does not belong in a %s coupon", "不属于 %s 类型的优惠券", coupon.Kind))
		}
		c.price(path+"."+field.name, field.figure)
	}
	within(&c.checker, path+".percent", coupon.Percent, 1, 99)
	if coupon.Kind == PriceCoupon && !c.offers[coupon.Offer] {
		c.fail(path+".offer", lang.T("no offer has the code %.40q", "没有编码为 %.40q 的商品", coupon.Offer))
	}
}

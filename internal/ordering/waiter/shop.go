package waiter

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/draft"
	"github.com/fairtable/fairtable/internal/ordering/till"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// pageSize holds the whole of any benchmark menu's foods or offers.
const pageSize = 50

// A shop answers the tools. Its lists have a JSON object on each line.
type shop struct {
	draft.Glossary
	task *order.Task
	till *till.Till
}

func newShop(d *agents.Desk) *shop {
	return &shop{draft.GlossaryOf(d.Menu(), d.Task), d.Task, till.New(d.Menu(), d.Task)}
}

func compact(v any) string {
	text, _ := json.Marshal(v) // parts of a menu or task always encode
	return string(text)
}

// nameOf leaves out a name that says no more than its code.
func nameOf(code string, label lang.Text) string {
	if strings.EqualFold(strings.ReplaceAll(label.EN, " ", "-"), code) {
		return ""
	}
	return label.EN
}

// A row is a line of a list, and the words that find it.
type row struct {
	shown any
	words []string
}

func foodWords(f order.Food) []string { return append([]string{f.Code, f.Name, f.NameEN}, f.Tags...) }

func (s *shop) listFoods(arguments []byte) (string, error) {
	var rows []row
	footnote := ""
	for _, f := range s.Menu.Foods {
		rows = append(rows, row{struct {
			Food       string   `json:"food"`
			Name       string   `json:"name,omitempty"`
			Tags       []string `json:"tags"`
			MayContain []string `json:"may_contain,omitempty"`
			NotMeal    bool     `json:"not_meal,omitempty"`
			*order.Nutrition
		}{f.Code, nameOf(f.Code, f.Label()), f.Tags, f.MayContain, f.NotMeal, f.Nutrition}, foodWords(f)})
		unknown := slices.ContainsFunc(order.Nutrients(), func(n order.Nutrient) bool { _, known := f.Amount(n); return !known })
		if unknown || f.NotMeal || len(f.MayContain) > 0 {
			footnote = "\n" + `A missing figure counts as 0 toward a minimum, and breaks a maximum. "may_contain" counts against "avoid". "not_meal" cannot go on a plate.`
		}
	}
	text, err := page(rows, arguments)
	return text + footnote, err
}

// A listing is an offer as the list shows it: one food, or a set to be opened.
type listing struct {
	Offer      string     `json:"offer"`
	Name       string     `json:"name,omitempty"`
	Price      order.Fen  `json:"price"`
	CardPrice  *order.Fen `json:"card_price,omitempty"`
	CardID     string     `json:"card_id,omitempty"`
	CouponOnly bool       `json:"coupon_only,omitempty"`
	Food       string     `json:"food,omitempty"`
	Set        bool       `json:"set,omitempty"`
}

func listingOf(o order.Offer) listing {
	l := listing{o.Code, nameOf(o.Code, o.Label()), o.Price, o.CardPrice, o.CardID, o.CouponOnly, "", true}
	if r := o.Rounds[0]; len(o.Rounds) == 1 && r.Fewest() == 1 && r.Pick == 1 && len(r.Choices) == 1 && r.Choices[0].Extra == 0 {
		l.Food, l.Set = r.Choices[0].Food, false
	}
	return l
}

// listOffers finds an offer by any food that it can hold, too.
func (s *shop) listOffers(arguments []byte) (string, error) {
	wordsOf := map[string][]string{}
	for _, f := range s.Menu.Foods {
		wordsOf[f.Code] = foodWords(f)
	}
	var rows []row
	for _, o := range s.Menu.Offers {
		words := []string{o.Code, o.Name, o.NameEN}
		for _, round := range o.Rounds {
			for _, choice := range round.Choices {
				words = append(words, wordsOf[choice.Food]...)
			}
		}
		rows = append(rows, row{listingOf(o), words})
	}
	return page(rows, arguments)
}

func page(rows []row, arguments []byte) (string, error) {
	var asked struct {
		Search string      `json:"search"`
		Page   json.Number `json:"page"`
	}
	if json.Unmarshal(arguments, &asked) != nil {
		return "", lang.Errorf(`"search" must be a word, and "page" a number`, `"search" 应为一个词，"page" 应为数字`)
	}
	search := strings.ToLower(strings.TrimSpace(asked.Search))
	rows = slices.DeleteFunc(rows, func(r row) bool {
		return !slices.ContainsFunc(r.words, func(word string) bool { return strings.Contains(strings.ToLower(word), search) })
	})
	number, _ := cmp.Or(asked.Page, "1").Int64()
	number, pages := max(number, 1), (len(rows)+pageSize-1)/pageSize
	switch {
	case pages == 0:
		return "", lang.Errorf(`nothing matches %.40q; leave "search" out to list everything`, `没有与 %.40q 相符的；不写 "search" 可列出全部`, asked.Search)
	case number > int64(pages):
		return "", lang.Errorf("the last page is %d", "最后一页是第 %d 页", pages)
	}
	var lines []string
	for _, r := range rows[(number-1)*pageSize : min(int(number)*pageSize, len(rows))] {
		lines = append(lines, compact(r.shown))
	}
	if pages > 1 {
		lines = append(lines, fmt.Sprintf(`Page %d of %d. Ask for another with "page".`, number, pages))
	}
	return strings.Join(lines, "\n"), nil
}

func (s *shop) offer(word string) (order.Offer, error) {
	code, err := s.Offers.LookUp(word, lang.T("offer", "商品"))
	offer, _ := s.Menu.Offer(code)
	return offer, err
}

func (s *shop) offerDetail(arguments []byte) (string, error) {
	var asked struct {
		Offer string `json:"offer" required:"true"`
	}
	if err := strictjson.DecodeOpen(arguments, &asked); err != nil {
		return "", err
	}
	offer, err := s.offer(strings.TrimSpace(asked.Offer))
	if err != nil {
		return "", err
	}
	return compact(struct {
		listing
		Rounds []order.Round `json:"rounds"`
	}{listingOf(offer), offer.Rounds}) + "\n" + `Fill each round with "pick" of its choices, repeats allowed.`, nil
}

// couponRules explains each kind that a till has.
var couponRules = map[order.CouponKind]string{
	order.PriceCoupon:     `A "price" coupon sets the price of one unit of its offer, which must be in that order.`,
	order.ThresholdCoupon: `A "threshold" coupon takes "off" from an order whose goods, at the prices paid and without fees, come to "min" or more.`,
	order.PercentCoupon:   `A "percent" coupon takes that share, rounded down and at most "max_off", from goods that come to "min" or more.`,
}

func (s *shop) listCoupons([]byte) (string, error) {
	lines := []string{fmt.Sprintf(`{"order_fee":%d,"card_fee":%d}`, s.till.OrderFee, s.till.CardFees[""])}
	for _, card := range s.Menu.Terms.Cards {
		lines = append(lines, fmt.Sprintf(`{"card_id":%s,"card_fee":%d}`, compact(card.ID), s.till.CardFees[card.ID]))
	}
	var notes []string
	for _, c := range s.till.Coupons {
		c.Name, c.NameEN, c.Scenes, c.Window = "", "", nil, nil // the till has allowed for place and time
		if lines, notes = append(lines, compact(c)), append(notes, couponRules[c.Kind]); c.Group != "" {
			notes = append(notes, `A plan uses at most one coupon of a "group".`)
		}
	}
	if len(notes) == 0 {
		notes = []string{"There are no coupons."}
	}
	slices.Sort(notes)
	return strings.Join(append(lines, slices.Compact(notes)...), "\n"), nil
}

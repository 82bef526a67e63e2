package mcpserver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A menuBrief is all that a model needs to write a plan, a line for each thing.
type menuBrief struct {
	ID      string            `json:"menu_id"`
	Name    string            `json:"name"`
	AsOf    order.Moment      `json:"as_of,omitzero"`
	Legend  string            `json:"legend"`
	Terms   order.Terms       `json:"terms"`
	Foods   []string          `json:"foods"`
	Offers  []string          `json:"offers"`
	Lists   []string          `json:"lists,omitempty"`
	Coupons []order.Coupon    `json:"coupons"`
	Menus   map[string]string `json:"menus"` // names by id
	provenance

	lists map[string]string // a list's name, by its text
}

var menuLegend = lang.T(
	"Foods: code | name | tags (? = may contain) | kcal, protein, fat, carbs, sodium. Offers: code | name | price | rounds. "+
		"A line's picks has a list of food codes for each round: 2x(a b+150) takes two of a and b, and b costs 150 more; L1 stands for a list in lists. "+
		"An order takes at most one coupon and one card. Diners are A, B, ... unless named.",
	"foods：编码 | 名称 | 标签（? 表示可能含有）| 热量、蛋白质、脂肪、碳水、钠。offers：编码 | 名称 | 价格 | 各轮选项。"+
		"picks 里每一轮对应一组食物编码：2x(a b+150) 表示从 a、b 中选两份，b 加价 150；L1 指 lists 中的同名列表。"+
		"每单最多用一张券、买一张卡。未命名的用餐者依次叫 A、B……")

func (s *Server) showMenu(c *call, p counter.Problem) (any, error) {
	if len(p.Menu) > 0 {
		return nil, fault.New(fault.Invalid, "bad-request", "show_menu shows the server's own menus, so it cannot go with menu", "show_menu 显示的是服务器上的菜单，不能与 menu 同用")
	}
	found, err := s.Counter.Menu(c.ctx, cmp.Or(p.MenuID, counter.DemoID))
	if err != nil {
		return nil, err
	}
	latest, err := s.Counter.Menus(c.ctx, store.Page{Limit: 20})
	b := briefMenu(found, c.lang)
	for _, info := range latest {
		b.Menus[info.ID] = info.Name.In(c.lang)
	}
	return b, err
}

func briefMenu(found *counter.Menu, l lang.Lang) *menuBrief {
	m := found.Document
	b := &menuBrief{
		ID: found.ID, Name: m.Label().In(l), AsOf: m.AsOf, Legend: menuLegend.In(l), Terms: m.Terms, Menus: map[string]string{},
		provenance: provenanceOf(m.Origin, m.Unofficial, nil, l), Coupons: []order.Coupon{}, lists: map[string]string{},
	}
	for _, f := range m.Foods {
		b.Foods = append(b.Foods, foodLine(f, l))
	}
	for _, o := range m.Offers {
		b.Offers = append(b.Offers, b.offerLine(o, l))
	}
	for _, coupon := range m.Coupons {
		coupon.Name, coupon.NameEN = coupon.Label().In(l), ""
		b.Coupons = append(b.Coupons, coupon)
	}
	return b
}

func foodLine(f order.Food, l lang.Lang) string {
	tags := slices.Clone(f.Tags)
	for _, tag := range f.MayContain {
		tags = append(tags, tag+"?")
	}
	if f.NotMeal {
		tags = append(tags, "not_meal")
	}
	var figures []string
	for _, n := range order.Nutrients() {
		figure := "?"
		if amount, known := f.Amount(n); known {
			figure = fmt.Sprint(amount)
		}
		figures = append(figures, figure)
	}
	return strings.Join([]string{f.Code, f.Label().In(l), strings.Join(tags, " "), strings.Join(figures, ",")}, " | ")
}

func (b *menuBrief) offerLine(o order.Offer, l lang.Lang) string {
	price := fmt.Sprintf("%d", o.Price)
	if o.CardPrice != nil {
		price += fmt.Sprintf(", %s %d", strings.TrimSpace("card "+o.CardID), *o.CardPrice)
	}
	if o.CouponOnly {
		price += ", coupon_only"
	}
	var rounds []string
	for _, r := range o.Rounds {
		picks := fmt.Sprint(r.Pick)
		if r.Fewest() < r.Pick {
			picks = fmt.Sprintf("%d-%d", r.Fewest(), r.Pick)
		}
		rounds = append(rounds, fmt.Sprintf("%sx(%s)", picks, b.choices(r.Choices)))
	}
	return strings.Join([]string{o.Code, o.Label().In(l), price, strings.Join(rounds, " ")}, " | ")
}

// choices names a long list, since most sets share their sides and drinks.
func (b *menuBrief) choices(choices []order.Choice) string {
	words := make([]string, len(choices))
	for i, c := range choices {
		if words[i] = c.Food; c.Extra != 0 {
			words[i] += fmt.Sprintf("%+d", c.Extra)
		}
		if c.Max > 0 {
			words[i] += fmt.Sprintf("[max %d]", c.Max)
		}
	}
	text := strings.Join(words, " ")
	if len(choices) <= 2 {
		return text
	}
	if b.lists[text] == "" {
		b.lists[text] = fmt.Sprint("L", len(b.lists)+1)
		b.Lists = append(b.Lists, b.lists[text]+": "+text)
	}
	return b.lists[text]
}

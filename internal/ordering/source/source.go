// Package source says what a result rests on: which menu, how much of the
// store that covers, and what it could not tell.
package source

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/diet"
	"github.com/fairtable/fairtable/internal/ordering/till"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A Source goes with every result that has a price in it.
type Source struct {
	Origin order.Origin `json:"origin"`
	Menu   Menu         `json:"menu"`
	// RuledOut lists the foods that somebody could otherwise have had, but for
	// a maximum that their unknown nutrition cannot be checked against.
	RuledOut []string    `json:"ruled_out_unknown_nutrition"`
	Notes    []lang.Text `json:"notes"`
	// Live is nil unless the menu was fetched from a store, or a store was asked for prices.
	Live *Live `json:"live,omitempty"`
}

// Menu identifies a menu.
type Menu struct {
	Name        lang.Text    `json:"name"`
	Hash        string       `json:"sha256"`
	AsOf        order.Moment `json:"as_of,omitzero"`
	Offers      int          `json:"offers"`
	StoreOffers int          `json:"store_offers"` // those left out included
	Unofficial  bool         `json:"unofficial,omitempty" doc:"Whether it came from some other server than McDonald's own."`
}

// MenuOf identifies a menu, and says how much of its store it covers.
func MenuOf(m *order.Menu) Menu {
	held, all := Coverage(m)
	return Menu{Name: m.Label(), Hash: Hash(m), AsOf: m.AsOf, Offers: held, StoreOffers: all, Unofficial: m.Unofficial}
}

// Of describes a valid menu as the source for a task.
func Of(m *order.Menu, t *order.Task) Source {
	s := Source{Origin: m.Origin, Menu: MenuOf(m), RuledOut: []string{}, Notes: []lang.Text{}}
	if s.Menu.Offers < s.Menu.StoreOffers {
		s.note(lang.T("The optimum is the cheapest among %d of %d offers: the others lack a detail, are not on sale or are not meals, so they were left out.",
			"只在 %[2]d 件商品中的 %[1]d 件里比价：其余的缺少详情、暂不可售或不是餐食，没有计入。", s.Menu.Offers, s.Menu.StoreOffers))
	}
	var names []lang.Text
	for _, f := range m.Foods {
		if slices.ContainsFunc(t.Diners, func(d order.Diner) bool { return diet.Acceptable(f, d) && diet.HiddenByUnknown(f, d) }) {
			s.RuledOut, names = append(s.RuledOut, f.Code), append(names, f.Label())
		}
	}
	if len(names) > 0 {
		s.note(lang.T("Ruled out for plates with a nutrient maximum, since their nutrition is unknown: %s.",
			"营养数据未知，因而不能上有营养上限的餐盘：%s。", lang.List(names...)))
	}
	if _, stated := m.Terms.SceneFees[t.Scene]; t.Scene == order.Delivery && !stated {
		s.note(lang.T("This menu states no fee for delivery in particular, and a store's delivery prices differ from its counter's.",
			"这份菜单没有单独的外送费用，而且门店的外送价与到店价并不相同。"))
	}
	if unusable := len(m.Coupons) - len(till.New(m, t).Coupons); unusable > 0 && !t.NoCoupons {
		s.note(lang.T("Coupons that do not work for this scene or time: %d of %d.", "%[2]d 张券中有 %[1]d 张不适用于这个场景或时间。", unusable, len(m.Coupons)))
	}
	return s
}

func (s *Source) note(t lang.Text) { s.Notes = append(s.Notes, t) }

// Hash is the SHA-256 of a value's JSON, in hex. An official menu has the hash
// that it would have if it were imported, as it is once it leaves its snapshot.
func Hash(v any) string {
	if m, ok := v.(*order.Menu); ok && m.Origin != order.Mock {
		plain := *m
		plain.Origin = order.Imported
		v = &plain
	}
	sum := sha256.New()
	if err := json.NewEncoder(sum).Encode(v); err != nil {
		panic(err) // menus, tasks and plans always encode
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// Badge says where a menu's figures came from, for any place that shows one.
func Badge(origin order.Origin, unofficial bool) lang.Text {
	if unofficial && origin != order.Imported {
		return lang.T("UNOFFICIAL: not from McDonald's own server", "非官方数据：不是来自麦当劳的官方服务器")
	}
	switch origin {
	case order.Mock:
		return lang.T("MOCK DATA: not McDonald's prices", "模拟数据（mock）：不是麦当劳的真实价格")
	case order.OfficialSnapshot:
		return lang.T("OFFICIAL SNAPSHOT", "官方快照")
	case order.OfficialLive:
		return lang.T("OFFICIAL, LIVE", "官方实时数据")
	}
	return lang.T("IMPORTED from your files", "导入数据（imported）：来自你提供的文件")
}

// Coverage says how many of the store's offers the menu holds, and how many
// the store has.
func Coverage(m *order.Menu) (held, all int) {
	all = len(m.Offers)
	for _, o := range m.LeftOut {
		if !o.Coupon {
			all++
		}
	}
	return len(m.Offers), all
}

package cli

import (
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/internal/mcd/mapping"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

func (r menuReport) coverage(c mapping.Coverage) {
	r.Heading(lang.T("Coverage", "覆盖情况"))
	var rows [][]any
	add := func(label lang.Text, s mapping.Share) {
		if s.Of > 0 {
			// Rounded down, so that 100% means all.
			rows = append(rows, []any{label, lang.T("%d of %d", "%d / %d", s.Count, s.Of), lang.T("%d%%", "%d%%", 100*s.Count/s.Of)})
		}
	}
	add(lang.T("Offers", "已收录的商品"), c.Offers)
	add(lang.T("Coupons", "已收录的优惠券"), c.Coupons)
	add(lang.T("Foods with nutrition", "有营养数据的食物"), c.Foods)
	add(lang.T("Set choices with nutrition", "有营养数据的套餐选项"), c.SetChoices)
	r.Table("lrr", rows)
	for _, group := range groupOmissions(c.LeftOut) {
		r.Wrap("  - ", omissionsLabel(group))
	}
}

// groupOmissions returns runs of one reason, offers before coupons.
func groupOmissions(all []order.Omission) (groups [][]order.Omission) {
	for _, coupons := range []bool{false, true} {
		kind := slices.DeleteFunc(slices.Clone(all), func(o order.Omission) bool { return o.Coupon != coupons })
		slices.SortStableFunc(kind, func(x, y order.Omission) int { return cmp.Compare(x.Reason, y.Reason) })
		for i, o := range kind {
			if i == 0 || o.Reason != kind[i-1].Reason {
				groups = append(groups, nil)
			}
			groups[len(groups)-1] = append(groups[len(groups)-1], o)
		}
	}
	return groups
}

func omissionsLabel(group []order.Omission) lang.Text {
	what := lang.T("Offers left out", "未收录的商品")
	if group[0].Coupon {
		what = lang.T("Coupons left out", "未收录的优惠券")
	}
	return lang.T("%s (%d): %s", "%s（%d）：%s", what, len(group), mapping.Reason(group[0].Reason).Label())
}

// gaps names everything that coverage counts as missing.
func (r menuReport) gaps(c mapping.Coverage) {
	for _, group := range groupOmissions(c.LeftOut) {
		r.Heading(omissionsLabel(group))
		var rows [][]any
		for _, o := range group {
			rows = append(rows, []any{o.Code, o.Name})
		}
		r.Table("ll", rows)
	}
	var unmatched [][]any
	for _, f := range r.menu.Foods {
		if f.Nutrition == nil && !f.NotMeal {
			unmatched = append(unmatched, []any{f.Code, f.Label()})
		}
	}
	if len(unmatched) > 0 {
		r.Heading(lang.T("Foods without nutrition (%d)", "没有营养数据的食物（%d）", len(unmatched)))
		r.Table("ll", unmatched)
	}
}

// advice says how to close the gaps.
func (r menuReport) advice(c mapping.Coverage) {
	has := func(coupon bool, reason mapping.Reason) bool {
		return slices.ContainsFunc(c.LeftOut, func(o order.Omission) bool { return o.Coupon == coupon && o.Reason == string(reason) })
	}
	var steps []lang.Text
	if has(false, mapping.NoDetail) || has(true, mapping.NoDetail) {
		steps = append(steps, lang.T("For each missing set or coupon product, call query-meal-detail with its code and the menu's store and time, save the reply, and import again.",
			"对每个缺少详情的套餐或券商品，用它的编码以及与菜单相同的门店和时间调用 query-meal-detail，保存响应后重新导入。"))
	}
	if has(true, mapping.NoPrice) {
		steps = append(steps, lang.T("For coupon prices, add the structuredContent of query-my-coupons.", "要获得优惠券的价格，请加入 query-my-coupons 的 structuredContent。"))
	}
	if len(c.Unmatched) > 0 && c.Foods.Count > 0 {
		steps = append(steps, lang.T("If the nutrition table has a food under another name, pair the two names in a CSV file and pass it with --aliases.",
			"如果某个食物在营养表里用的是别的名称，可在 CSV 文件里写上这两个名称，再用 --aliases 传入。"))
	}
	if len(steps) > 0 {
		r.Heading(lang.T("To cover more", "如何补全"))
	}
	for _, step := range steps {
		r.Wrap("  - ", step)
	}
}

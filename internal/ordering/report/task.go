package report

import (
	"maps"
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/phrase"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

var (
	comma     = lang.Text{EN: ", ", ZH: "，"}
	semicolon = lang.Text{EN: "; ", ZH: "；"}
)

// Task reports a task as it was understood.
func Task(menu *order.Menu, task *order.Task) *Document {
	return begin(lang.T("Fairtable task", "Fairtable 任务"), menu, task).Document
}

// begin starts a document with its menu and task.
func begin(title lang.Text, menu *order.Menu, task *order.Task) writer {
	d := writer{&Document{Title: title, Badge: source.Badge(menu.Origin, menu.Unofficial)}, menu}
	about := []lang.Text{menu.Label(), phrase.Count(len(menu.Offers), "offer", "件商品")}
	if !menu.AsOf.IsZero() {
		about = append(about, lang.T("as of %v", "时间 %v", menu.AsOf))
	}
	d.Paragraph(lang.T("Menu: %s", "菜单：%s", lang.Join(about, comma)))
	d.List(lang.T("Task: %s", "任务：%s", terms(task)), d.diners(task))
	return d
}

func terms(t *order.Task) lang.Text {
	parts := []lang.Text{phrase.Count(len(t.Diners), "diner", "人"), t.Scene.Label()}
	if t.Budget != nil {
		parts = append(parts, lang.T("budget %v", "预算 %v", *t.Budget))
	}
	parts = append(parts, lang.T("at most %s", "最多 %s", phrase.Count(t.OrderLimit(), "order", "单")))
	if t.MaxItems != nil {
		parts = append(parts, lang.T("at most %s", "最多 %s", phrase.Count(*t.MaxItems, "different item", "种商品")))
	}
	if t.NoCoupons {
		parts = append(parts, lang.T("no coupons", "不用券"))
	}
	if t.HasCard {
		parts = append(parts, lang.T("card already held", "已有卡"))
	}
	if t.NoSpare {
		parts = append(parts, lang.T("no spare food", "不剩食物"))
	}
	if t.Objective == order.BestWithinBudget {
		parts = append(parts, lang.T("best within the budget", "预算内吃得最好"))
	}
	if !t.At.IsZero() {
		parts = append(parts, lang.T("at %v", "下单时间 %v", t.At))
	}
	return lang.Join(parts, comma)
}

// diners gives a line to each set of limits, with everybody who has it.
func (d writer) diners(t *order.Task) []lang.Text {
	var limits []lang.Text
	names := map[lang.Text][]string{}
	for _, diner := range t.Diners {
		text := d.limits(diner)
		if names[text] == nil {
			limits = append(limits, text)
		}
		names[text] = append(names[text], diner.Name)
	}
	for i, text := range limits {
		limits[i] = lang.T("%s: %s", "%s：%s", phrase.People(names[text]), text)
	}
	return limits
}

func (d writer) limits(diner order.Diner) lang.Text {
	var parts []lang.Text
	if len(diner.Needs) > 0 {
		parts = append(parts, lang.T("needs %s", "要%s", d.words(diner.Needs)))
	}
	if len(diner.Likes) > 0 {
		parts = append(parts, lang.T("likes %s", "喜欢%s", d.words(diner.Likes)))
	}
	if len(diner.Avoid) > 0 {
		parts = append(parts, lang.T("avoids %s", "不要%s", d.words(diner.Avoid)))
	}
	for _, n := range order.Nutrients() {
		switch floor, ceiling := diner.Limits(n); {
		case floor != nil && ceiling != nil:
			parts = append(parts, lang.T("%s %d-%d %s", "%s %d-%d %s", n.Label(), *floor, *ceiling, n.Unit()))
		case floor != nil:
			parts = append(parts, lang.T("%s at least %d %s", "%s至少 %d %s", n.Label(), *floor, n.Unit()))
		case ceiling != nil:
			parts = append(parts, lang.T("%s at most %d %s", "%s至多 %d %s", n.Label(), *ceiling, n.Unit()))
		}
	}
	caps := []lang.Text{phrase.Count(diner.PieceLimit(), "piece", "份")}
	for _, word := range slices.Sorted(maps.Keys(diner.AtMost)) {
		caps = append(caps, lang.T("%d %s", "%d 份%s", diner.AtMost[word], d.menu.WordLabel(word)))
	}
	parts = append(parts, lang.T("at most %s", "最多 %s", lang.List(caps...)))
	if diner.NoRepeats {
		parts = append(parts, lang.T("no repeats", "不重样"))
	}
	if diner.PaysMax != nil {
		parts = append(parts, lang.T("pays at most %v", "最多付 %v", *diner.PaysMax))
	}
	return lang.Join(parts, semicolon)
}

func (d writer) words(words []string) lang.Text { return phrase.Words(d.menu, words) }

func (d writer) notes(s source.Source) {
	notes := append(d.official(s.Live), s.Notes...)
	if len(notes) > 0 {
		d.Heading(lang.T("Notes", "说明"))
		d.List(lang.Text{}, notes)
	}
}

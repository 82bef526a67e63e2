package reading

import (
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/document"
	"github.com/fairtable/fairtable/lang"
)

// Report shows a reading back to the one who wrote the text.
func (r Reading) Report() *document.Document {
	d := &document.Document{Title: lang.T("What was understood", "读到的条件")}
	rows := [][]any{{lang.T("For", "谁"), lang.T("Need", "条件"), lang.T("Strength", "强度"), lang.T("Note", "备注")}}
	for _, c := range r.Constraints {
		rows = append(rows, []any{c.Owner(), c.Text(), c.Strength.Text(), remarks(c)})
	}
	if len(r.Constraints) > 0 {
		d.Table("llll", rows)
	} else {
		d.Paragraph(lang.T("No must or wish was found.", "没有读到必须或希望的条件。"))
	}
	d.List(lang.T("The occasion:", "场合："), r.Occasion.texts())
	var unread []lang.Text
	for _, clause := range r.Unread {
		unread = append(unread, lang.Same(clause))
	}
	d.List(lang.T("Not fully understood; say it another way if it matters:", "没有完全读懂；如果重要，请换个说法："), unread)
	d.List(lang.T("Notes:", "说明："), r.Notes)
	if r.Ask != "" {
		d.Headline(r.Question)
	}
	return d
}

func remarks(c constraint.Constraint) lang.Text {
	var all []lang.Text
	if c.ByModel {
		all = append(all, lang.T("read by a model", "由模型读出"))
	}
	if !c.Stated && c.Strength != "" {
		all = append(all, lang.T("strength assumed", "强度为默认值"))
	}
	if c.Scope == constraint.ThisTime {
		all = append(all, lang.T("this time only", "仅限这次"))
	}
	return lang.List(all...)
}

var occasionNames = map[string]string{
	"breakfast": "早餐", "lunch": "午餐", "tea": "下午茶", "dinner": "晚餐", "supper": "夜宵", "weekend": "周末",
	"tired": "疲惫", "down": "低落", "celebrating": "庆祝", "hurried": "赶时间", "adventurous": "想尝鲜", "relaxed": "想放松", "romantic": "浪漫",
	"low": "低", "high": "高", "alone": "自己一个人", "partner": "伴侣", "friends": "朋友", "colleagues": "同事", "family": "家人", "elders": "长辈", "children": "孩子",
	"light": "清淡", "hearty": "管饱", "warm": "热乎", "soup": "汤水", "sweet": "甜", "sour": "酸", "healthy": "健康",
}

// texts says each part of the occasion that is known.
func (o Occasion) texts() (all []lang.Text) {
	add := func(label lang.Text, words ...string) {
		for _, word := range words {
			if word != "" {
				all = append(all, lang.T("%s: %s", "%s：%s", label, lang.Text{EN: word, ZH: occasionNames[word]}))
			}
		}
	}
	add(lang.T("for", "安排"), string(o.Meal))
	add(lang.T("mood", "心情"), o.Mood)
	add(lang.T("energy", "体力"), o.Energy)
	add(lang.T("company", "同行"), o.Companions)
	add(lang.T("taste", "口味"), o.Tastes...)
	if o.InDays > 0 {
		all = append(all, lang.T("days from now: %d", "%d 天后", o.InDays))
	}
	if o.Minutes > 0 {
		all = append(all, lang.T("time: %d min", "时长：%d 分钟", o.Minutes))
	}
	if o.Near != "" {
		all = append(all, lang.T("near: %s", "位置：%s", o.Near))
	}
	return all
}

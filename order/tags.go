package order

import (
	"slices"

	"github.com/fairtable/fairtable/lang"
)

// standardTags gives each tag its Chinese names, the usual one first.
var standardTags = [][]string{
	{"main", "主食", "主餐"},
	{"side", "小食", "配餐"},
	{"drink", "饮品", "饮料"},
	{"dessert", "甜品", "甜点"},
	{"burger", "汉堡"},
	{"wrap", "卷"},
	{"soup", "汤品", "汤"},
	{"beef", "牛肉"},
	{"pork", "猪肉"},
	{"chicken", "鸡肉"},
	{"fish", "鱼", "鱼肉"},
	{"egg", "蛋", "鸡蛋"},
	{"spicy", "辣"},
	{"fried", "油炸"},
	{"dairy", "乳制品", "奶制品"},
	{"sugary", "含糖"},
	{"coffee", "咖啡"},
	{"vegetable", "蔬菜"},
	{"fruit", "水果"},
}

// StandardTags lists the tags that a task may use with any menu. A menu may
// add its own.
func StandardTags() []string {
	tags := make([]string, len(standardTags))
	for i, names := range standardTags {
		tags[i] = names[0]
	}
	return tags
}

// WordLabel is a reader's name for a tag or a food's code.
func (m *Menu) WordLabel(word string) lang.Text {
	if food, found := m.Food(word); found {
		return food.Label()
	}
	for _, names := range standardTags {
		if names[0] == word {
			return lang.Text{EN: word, ZH: names[1]}
		}
	}
	return lang.Same(word)
}

// canonicalTag turns any case of a tag, or a Chinese name of one, into the tag.
func canonicalTag(word string) string {
	word = fold(word)
	for _, names := range standardTags {
		if slices.Contains(names, word) {
			return names[0]
		}
	}
	return word
}

// tags lists the standard tags, then the menu's own.
func (m *Menu) tags() []string {
	own := slices.Clone(m.CustomTags)
	for _, f := range m.Foods {
		own = append(append(own, f.Tags...), f.MayContain...)
	}
	standard := StandardTags()
	own = slices.DeleteFunc(own, func(tag string) bool { return slices.Contains(standard, tag) })
	slices.Sort(own)
	return append(standard, slices.Compact(own)...)
}

package request

import (
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/sheet"
)

// A teamColumn's cells are read as sentences about one diner.
type teamColumn struct {
	name, headers, hints string
	lead                 string // words that a cell is read after
	stance               stance // toward the foods that it lists
}

var teamColumns = []teamColumn{
	{name: "allergies", headers: "过敏|过敏原|过敏源|allergy|allergens|allergic to", hints: "过敏|allerg", stance: allergic},
	{name: "avoid", headers: "忌口|不吃|不要|禁忌|不吃的|不喜欢|排除|avoids|exclude|dislikes|dislike|doesn't eat|won't eat|restrictions|dietary restrictions",
		hints: "忌口|不吃什么|不吃的|不能吃|不喜欢|不想吃|禁忌|avoid|dislike|restriction|not eat|don't eat|can't eat", stance: avoids},
	{name: "likes", headers: "喜欢|喜好|偏好|爱吃|口味|like|favourite|favorite|favourites|favorites|prefers|preference|preferences", hints: "喜欢|爱吃|偏好|favourite|favorite|prefer", stance: likes},
	{name: "wants", headers: "想吃|要|想要|必点|点餐|要吃|餐品|needs|need|want|must|must have|order|food|tags", hints: "想吃|要吃|吃什么|want|like to eat", stance: wants},
	{name: "main", headers: "主食|汉堡|burger", stance: wants},
	{name: "side", headers: "小食|配餐|sides", stance: wants},
	{name: "drink", headers: "饮料|饮品|drinks", hints: "喝什么|to drink", stance: wants},
	{name: "dessert", headers: "甜品|甜点", stance: wants},
	{name: "goal", headers: "目标|饮食目标|goals", hints: "目标|goal"},
	{name: "diet", headers: "饮食|饮食习惯|饮食要求|dietary|dietary requirements|dietary needs"},
	{name: "budget", headers: "预算|人均|餐标|金额|价格上限|max price|max budget|budget max|spend", hints: "预算|budget", lead: "budget"},
	{name: "kcal_min", headers: "热量下限|最低热量|最少热量|min kcal|min calories|calories min|minimum calories", lead: "kcal at least"},
	{name: "kcal_max", headers: "热量上限|最高热量|最多热量|max kcal|max calories|calories max|maximum calories|calorie limit", lead: "kcal at most"},
	{name: "kcal", headers: "热量|卡路里|能量|calories|energy", hints: "热量|calorie", lead: "kcal"},
	{name: "protein", headers: "蛋白质|蛋白|蛋白质下限|最低蛋白质|protein min|min protein|minimum protein|protein g", lead: "protein"},
	{name: "protein_max", headers: "蛋白质上限|max protein", lead: "protein at most"},
	{name: "sodium", headers: "钠|钠上限|sodium max|max sodium|sodium limit|sodium mg", lead: "sodium"},
	{name: "fat", headers: "脂肪|脂肪上限|fat max|max fat", lead: "fat"},
	{name: "carbs", headers: "碳水|碳水化合物|碳水上限|carbs max|max carbs", lead: "carbs"},
	{name: "notes", headers: "备注|要求|其他|其他要求|需求|说明|note|wishes|comment|comments|remarks|other|requests|says", hints: "备注|要求|anything else|comment"},
}

func sheetColumns() []sheet.Column {
	var columns []sheet.Column
	split := func(list string) []string { return strings.FieldsFunc(list, func(r rune) bool { return r == '|' }) }
	for _, c := range teamColumns {
		columns = append(columns, sheet.Column{Name: c.name, Headers: split(c.headers), Hints: split(c.hints), Optional: true, Many: c.lead == ""})
	}
	return append(columns, sheet.Column{Name: "name", Hints: split("姓名|名字|昵称|your name|full name"),
		Headers: split("姓名|名字|名称|昵称|成员|人员|员工|同事|用餐人|称呼|谁|names|who|person|diner|member|employee|first name|nickname")})
}

// isCourse is true of a column whose name is itself a food.
func (c teamColumn) isCourse() bool {
	return slices.Contains([]string{"main", "side", "drink", "dessert"}, c.name)
}

// isHeader reports whether a cell holds the usual header of a column, which no diner would give as a name or an answer.
func isHeader(cell string) bool {
	cell = plain(cell)
	return slices.ContainsFunc(teamColumns, func(c teamColumn) bool {
		chinese, _, _ := strings.Cut(c.headers, "|")
		return !c.isCourse() && (cell == c.name || cell == chinese)
	})
}

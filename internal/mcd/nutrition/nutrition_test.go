package nutrition_test

import (
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/mcd/nutrition"
	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/order"
)

// rows have invented figures, different for each name.
func rows() (rows []reply.NutritionRow) {
	for i, name := range strings.Fields(`可乐中杯 可乐大杯 无糖可口可乐中杯 中薯条 麦乐鸡5块 麦辣鸡翅-2块 麦辣鸡腿汉堡 板烧鸡腿堡 吉士汉堡包 双层吉士汉堡
		冰美式中杯 热美式中杯 冰奶铁中杯 中杯怡泉+C 纯牛奶（盒装） 朱古力新地 迷你草莓新地 圆筒冰淇淋 热朱古力 锡兰红茶 那么大鸡排`) {
		rows = append(rows, reply.NutritionRow{Name: name, Figures: order.Nutrition{Kcal: new(i)}})
	}
	return rows
}

func table(aliases string) (*nutrition.Table, error) {
	parsed, err := nutrition.ParseAliases([]byte("name,nutrition_name\n" + aliases))
	if err != nil {
		return nil, err
	}
	return nutrition.NewTable(rows(), parsed)
}

func wantRows(t *testing.T, aliases string, want map[string]string) {
	t.Helper()
	tab, err := table(aliases)
	if err != nil {
		t.Fatal(err)
	}
	for name, row := range want {
		if got, ok := tab.Find(name); got.Name != row || ok != (row != "") {
			t.Errorf("%s matched %q, want %q", name, got.Name, row)
		}
	}
}

func TestSpellingDoesNotMatter(t *testing.T) {
	wantRows(t, "", map[string]string{
		"可口可乐中杯": "可乐中杯", "中杯可乐": "可乐中杯", "可乐（大）": "可乐大杯", "零度可乐 中杯": "无糖可口可乐中杯", "薯条(中)": "中薯条",
		"5块麦乐鸡": "麦乐鸡5块", "麦乐鸡-５块": "麦乐鸡5块", "麦乐鸡（五块装）": "麦乐鸡5块", "麦辣鸡翅两块": "麦辣鸡翅-2块", "麦辣鸡腿堡": "麦辣鸡腿汉堡",
		"麦咖啡™冰美式中杯": "冰美式中杯", "中杯美式（热）": "热美式中杯", "怡泉＋c中杯": "中杯怡泉+C", "纯牛奶(盒装)": "纯牛奶（盒装）",
		"纯牛奶": "纯牛奶（盒装）", "那么大鸡排(椒盐风味)": "那么大鸡排", "圆筒冰激凌": "圆筒冰淇淋",
	})
}

func TestACountOverTenMayBeInWords(t *testing.T) {
	if nutrition.Contradict("麦乐鸡二十块", "麦乐鸡20块") || !nutrition.Contradict("麦乐鸡二十块", "麦乐鸡10块") {
		t.Error("二十块 is not read as 20 pieces")
	}
}

func TestNearNamesDoNotMatch(t *testing.T) {
	want := map[string]string{}
	for name := range strings.FieldsSeq(`可乐 可乐小杯 无糖可乐大杯 少糖可乐中杯 可乐麦炫酷 薯条 大薯条 麦乐鸡 麦乐鸡4块 麦乐鸡15块 麦辣鸡翅4块
		板烧鸡腿堡三件套 双层板烧鸡腿堡 三层吉士汉堡 美式中杯 美式中杯（冰/热） 热奶铁中杯 冰燕麦奶铁中杯 迷你朱古力新地 草莓新地 冰朱古力
		朱古力 冰锡兰红茶 那么大鸡排（香辣风味） 大杯纯牛奶 可乐中杯x2 ™`) {
		want[name] = ""
	}
	wantRows(t, "", want)
}

func TestUserAliases(t *testing.T) {
	wantRows(t, "薯条,中薯条\n拿铁,奶铁\n红茶1杯,锡兰红茶\n", map[string]string{
		"薯条": "中薯条", "小薯条": "", "冰拿铁中杯": "冰奶铁中杯", "冰拿铁大杯": "", "拿铁": "", "红茶1杯": "锡兰红茶",
	})
}

func TestAliasesAreRefusedWithAReason(t *testing.T) {
	for aliases, want := range map[string]string{
		"可乐小杯,可乐中杯":        "line 2: \"可乐小杯\" cannot take the figures of \"可乐中杯\": they differ in size",
		"汽水中杯,无糖可口可乐中杯":    "sugar",
		"无糖汽水,可乐中杯":        "sugar",
		"麦乐鸡4块,麦乐鸡5块":      "count",
		"鸡排2块,那么大鸡排":       "count",
		"热奶铁中杯,冰奶铁中杯":      "temperature",
		"奶铁（冰/热）,冰奶铁中杯":    "temperature",
		"迷你朱古力新地,朱古力新地":    "size",
		"芝士堡,双层吉士汉堡":       "layers",
		"板烧鸡腿堡,麦辣鸡腿汉堡":     "its own row",
		"脆鸡堡,板烧鸡肉堡":        `no such row; did you mean "板烧鸡腿堡"`,
		"可乐,可乐中杯\n可乐,可乐大杯": "line 2 already",
		"薯条,": "line 2: an alias needs both",
	} {
		if _, err := table(aliases); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", aliases, err, want)
		}
	}
}

func TestANameListedTwice(t *testing.T) {
	twice := append(rows(), rows()[0], reply.NutritionRow{Name: "薯条（中）", Figures: order.Nutrition{Kcal: new(999)}})
	tab, err := nutrition.NewTable(twice, nil)
	if err != nil {
		t.Fatal(err)
	}
	_, equal := tab.Find("可乐中杯")
	_, different := tab.Find("中薯条")
	if got := tab.Ambiguous(); !equal || different || len(got) != 1 {
		t.Errorf("equal rows match: %v; different rows match: %v; ambiguous: %v", equal, different, got)
	}
}

func FuzzAliases(f *testing.F) {
	f.Add("薯条", "中薯条")
	f.Add("无糖汽水（大）", "可乐大杯")
	f.Add("拿铁", "奶铁")
	f.Fuzz(func(t *testing.T, name, row string) {
		tab, err := table(name + "," + row)
		if err != nil {
			return
		}
		for _, asked := range []string{name, "无糖" + name, "冰" + name + "中杯"} {
			if m, ok := tab.Find(asked); ok && nutrition.Contradict(asked, m.Name) {
				t.Fatalf("%q matched %q", asked, m.Name)
			}
		}
	})
}

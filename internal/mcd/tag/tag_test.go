package tag

import (
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/reference"
	"github.com/fairtable/fairtable/order"
)

func named(name string) Verdict { return Of(Product{Names: []string{name}}) }

// check holds a verdict to words such as "beef ?pork -spicy": has, may contain,
// and is ruled out.
func check(t *testing.T, name string, v Verdict, want string) {
	t.Helper()
	for word := range strings.FieldsSeq(want) {
		tag := strings.TrimLeft(word, "?-")
		got := "-" + tag
		if slices.Contains(v.Tags, tag) {
			got = tag
		} else if slices.Contains(v.MayContain, tag) {
			got = "?" + tag
		}
		if got != word || v.NotMeal {
			t.Errorf("%s: want %s, got %+v", name, word, v)
		}
	}
}

// The expectations are model-labelled, and many of the names invented.
func TestNames(t *testing.T) {
	for name, want := range map[string]string{
		"猪柳蛋麦满分":       "main burger pork egg ?dairy -beef -chicken -spicy",
		"烟肉蛋麦满分":       "main pork egg -beef",
		"吉士蛋麦满分":       "main egg dairy -beef -pork -chicken",
		"火腿扒早安营养卷":     "main wrap pork -beef -spicy",
		"早安营养卷":        "main wrap ?beef ?pork ?chicken ?fish",
		"德式图林根香肠":      "side pork -beef",
		"巧克力味厚松饼猪柳蛋":   "main pork egg sugary -dessert",
		"皮蛋鸡肉粥":        "main soup chicken egg -fried -pork",
		"皮蛋瘦肉粥":        "main ?pork",
		"南瓜小米粥":        "main -pork -chicken",
		"脆香油条":         "side fried -pork",
		"优品豆浆大杯":       "drink -dairy ?sugary",
		"无糖豆浆":         "drink -sugary",
		"热牛奶中杯":        "drink dairy -beef -sugary",
		"冰燕麦奶铁中杯":      "drink coffee -dairy",
		"麦咖啡™热牛奶":      "drink -coffee",
		"哈密瓜雪冰":        "drink dairy sugary ?coffee",
		"柠檬拉明顿":        "dessert sugary",
		"无糖可口可乐中杯":     "drink -sugary",
		"无糖可乐麦炫酷":      "drink sugary dairy",
		"中杯怡泉+C":       "drink sugary -dairy",
		"朱古力新地":        "dessert dairy -drink",
		"菠萝派":          "dessert ?fruit",
		"香辣鸡肉派":        "side chicken spicy -dessert",
		"冰淇淋杯":         "dessert",
		"小杯玉米杯":        "side vegetable",
		"苹果片":          "side fruit",
		"不素之霸双层牛堡":     "main beef pork -vegetable",
		"培根蔬萃双层牛堡":     "main beef pork -vegetable -chicken",
		"汉堡包":          "main beef -dairy -pork",
		"双层吉士汉堡":       "beef dairy -pork -spicy",
		"麦香鱼":          "main burger fish -chicken -beef",
		"板烧鸡腿堡":        "chicken -fried -spicy -beef -pork -dairy",
		"酥酥多笋卷":        "main wrap chicken spicy",
		"龙焰芝士棒鸡腿堡":     "main chicken spicy dairy -beef",
		"蘸酱炸鸡":         "side chicken fried",
		"麦乐鸡配甜酸酱":      "side chicken",
		"3块薯饼+辣椒黄油风味酱": "side spicy dairy",
		"4个鸡球（山葵酱）":    "side chicken spicy",
		"鸡蛋三明治":        "main egg -chicken",
		"牛油果鸡肉卷":       "wrap chicken -beef",
		"鱼香肉丝卷":        "wrap ?pork ?fish ?spicy",
		"牛肉风味薯条":       "side ?beef",
		"美式炸鸡":         "side chicken -coffee",
		"不辣鸡腿堡":        "chicken -spicy",
		"麦辣鸡翅（不辣蘸酱）":   "side ?spicy",
		"麦辣鸡腿堡+不辣鸡块":   "main ?spicy",
		"咖喱鸡腿堡+不辣鸡块":   "main ?spicy",
		"无糖可乐+雪碧":      "drink ?sugary",
		"黄金鳕鱼条":        "side fish fried",
		"香草鸡腿排":        "side chicken ?fried",
		"猪排堡":          "main pork ?fried",
		"黑金至尊堡":        "main ?beef ?pork ?chicken ?fish ?spicy",
		"培根芝士堡":        "pork dairy ?beef ?chicken",
		"樱花芝士牛堡":       "beef ?pork ?spicy -chicken",
		"星光鸡腿堡":        "chicken ?spicy -beef -pork",
		"星光蛋堡":         "egg ?pork ?beef",
		"鲜虾堡":          "main ?fish -beef",
		"安格斯厚牛堡限定版":    "main beef",
		"月下扭扭薯":        "side fried -beef",
		"桂花拿铁":         "drink coffee dairy ?sugary -beef",
	} {
		check(t, name, named(name), want)
	}
}

func TestWhatIsNotAMeal(t *testing.T) {
	for name := range strings.FieldsSeq(`联名复古棒球帽 巨无霸抱枕 可乐玻璃杯 咖啡杯 麦乐鸡玩具 开心乐园餐玩具 薯条斜挎包 汉堡造型小夜灯 麦旋风勺子
		麦金卡体验卡（15天） 早餐卡 打包费 配送费 环保袋 番茄酱 巨无霸酱 麦乐鸡蘸酱 甜酸酱1盒 韩式芝士风味酱 山葵酱（小） 奶油球`) {
		if v := named(name); !v.NotMeal || len(v.Tags) > 0 {
			t.Errorf("%s: %+v", name, v)
		}
	}
}

func TestTheUnknownMeetsNoNeedAndMayHoldAnything(t *testing.T) {
	for _, name := range []string{"星愿", "薯条魔方", "牛气满满", "鸡薯双全盒", "板烧鸡腿堡三件套", ""} {
		if v := named(name); len(v.Tags) > 0 || v.NotMeal || strings.Join(v.MayContain, " ") != anything {
			t.Errorf("%s: %+v", name, v)
		}
	}
}

func TestEvidenceBesidesTheName(t *testing.T) {
	for want, p := range map[string]Product{
		"drink ?coffee -beef":          {Names: []string{"杨枝甘露"}, Labels: []string{"冷饮"}},
		"side ?beef":                   {Names: []string{"星愿"}, Places: []string{"选择套餐内小食"}},
		"-side -dessert":               {Names: []string{"星愿"}, Places: []string{"小食甜品 /其他"}},
		"pork dairy -chicken -spicy":   {Names: []string{"双层牛堡"}, Ingredients: []string{"麦香鸡酱", "培根", "吉士", "芥末酱"}},
		"spicy":                        {Names: []string{"鸡肉卷"}, Ingredients: []string{"红油酱"}},
		"chicken ?spicy":               {Names: []string{"鸡肉卷"}, Labels: []string{"川香风味"}},
		"drink ?dairy":                 {Names: []string{"鲜萃咖啡"}, Ingredients: []string{"奶油球"}},
		"side fried -drink -vegetable": {Names: []string{"薯条魔方"}, Edible: true},
	} {
		check(t, p.Names[0], Of(p), want)
	}
	if v := Of(Product{Names: []string{"小黄人"}, Places: []string{"选择玩具"}}); !v.NotMeal {
		t.Errorf("a choice in a round of toys: %+v", v)
	}
}

func TestTheWordsAreSound(t *testing.T) {
	seen := map[string]bool{}
	for _, table := range []map[string]word{nouns, notFood, fillings, flavours} {
		for spellings, w := range table {
			for spelling := range strings.FieldsSeq(spellings) {
				if found, n := longestWord([]rune(spelling)); seen[spelling] || found != w || n != len([]rune(spelling)) {
					t.Errorf("%s is listed twice, or cannot be found", spelling) // map order would decide
				}
				seen[spelling] = true
			}
			for tag := range strings.FieldsSeq(w.has + " " + w.may) {
				if !slices.Contains(order.StandardTags(), tag) {
					t.Errorf("%s: %q is not a standard tag", spellings, tag)
				}
			}
		}
	}
}

func TestRecordedNames(t *testing.T) {
	body := func(name string) reply.Body {
		replies, err := reply.Parse(reference.Read(t, "mcd/data/"+name))
		if err != nil {
			t.Fatal(err)
		}
		return replies[0].Body
	}
	sets := strings.Fields("果然多肉 “苹板”支撑Pro 专“薯鱼”你 牛气满满 蜜汁快乐")
	for _, row := range body("list-nutrition-foods/2026-10-19.json").(reply.Nutrition) {
		v := named(row.Name)
		if v.NotMeal || v.HasCourse() == slices.Contains(sets, row.Name) {
			t.Errorf("%s: %+v", row.Name, v)
		}
		if slices.Contains(v.Tags, "drink") {
			check(t, row.Name, v, "-beef -pork -chicken -fish -spicy")
		}
	}
	for _, menu := range []string{"1450056-lunch.json", "1450713-lunch-reservation.json"} {
		for _, meal := range body("query-meals/" + menu).(reply.Menu).Meals {
			v, extra := named(meal.Name), slices.Contains([]string{"521954", "521966", "521799", "521797"}, meal.Code)
			if v.NotMeal != extra || !extra && !strings.HasPrefix(meal.Code, "99") && !v.HasCourse() {
				t.Errorf("%s: %+v", meal.Name, v)
			}
		}
	}
}

func FuzzOf(f *testing.F) {
	f.Add("3块薯饼+辣椒酱（大）")
	f.Add("无糖可乐杯")
	f.Fuzz(func(t *testing.T, name string) {
		v, has := named(name), set{}
		has.add(strings.Join(v.Tags, " "))
		if len(strings.Fields(has.only(courses))) > 1 || has.only(strings.Join(v.MayContain, " ")) != "" || len(v.Tags) > 0 != v.HasCourse() {
			t.Fatalf("%+v", v)
		}
	})
}

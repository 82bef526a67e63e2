package request

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/fairtable/fairtable/internal/ordering/generate"
)

func TestTeams(t *testing.T) {
	gbk, err := simplifiedchinese.GBK.NewEncoder().String("周五午餐\r\n\r\n序号;姓名;忌口（可多选）;预算（元）\r\n1;小王;牛肉┋辣;30,5\r\n2;小李;无;￥40\r\n;合计;;70,5\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		gbk: "2 ¥70.5 小王(-beef -spicy) 小李()",
		"No.,Name,Budget,Notes,Comments\n,,(yuan),,\n1,Ann,3.5E+01,no fish,room 301\n": "1 ¥35 Ann(-fish) ?room 301",
		"name\nAnn\nBob\n": "2 Ann() Bob()",
		"Name,Avoid,Wants,Likes\nAnn,\"beef, pork\",Big Mac,fries; coffee\n,fish,2 cones,-\n":         "2 Ann(+big-mac ~fries-m ~coffee -beef -pork) B(+cone +cone -fish)",
		"name\tkcal_min\tMax calories\tProtein (g)\tsodium\nAnn\t500\t800 kcal\t25.0\t1,200\n":        "1 Ann(kcal>=500 kcal<=800 protein>=25 sodium<=1200)",
		"姓名,热量,蛋白质,目标\n小王,500-700,≥30g,低钠、高蛋白\n小李,六百,,减肥\n":                                           "2 小王(low-sodium protein kcal>=500 kcal<=700 protein>=30) 小李(low-cal kcal<=600)",
		"Timestamp,What is your name?,Anything you can't eat?,Any allergies?\n9:00,Ann,onions,eggs\n": "1 Ann(-egg) ?onions ?Timestamp allergy",
		"姓名,不吃辣,素食,饮料,牛肉\n小王,√,否,是,\n小李,,,可乐,是\n":                                                     "2 小王(+drink -spicy) 小李(+cola-m) ?牛肉",
		"姓名,忌口,过敏,备注\n小王,不吃猪肉，别的都行,花生,我想喝咖啡\n小李,都可以,没有,外带\n":                                          "2 小王(+coffee -pork) 小李() ?花生 ?外带 allergy",
		"name,avoid,wants\nAnn,\"no beef, wants a coke\",no fish\nBob,vegetarian,\nCy,yes,\n":         "3 Ann(+cola-m -beef -fish) Bob(-beef -pork -chicken -fish) Cy() ?yes",
		"name,budget\nAnn,30\nBob,\n":  "2 Ann() Bob()",
		"name,budget\nAnn,lots\nBob,8": "2 Ann() Bob() ?lots",
	} {
		wantReading(t, menu, Request{Team: []byte(file)}, want)
	}
}

func TestCellsAsSpreadsheetsRewriteThem(t *testing.T) {
	for file, want := range map[string]string{
		"name;budget\nA;30,50 ¥\nB;30,5元\nC;３０，５\nD;1.000,50\nE;30。5": "5 ¥1122.5 A() B() C() D() E()",
		"name;kcal\nA;1 200\nB;1\u00a0200\nC;1.200\nD;1.200E+03":      "4 A(kcal<=1200) B(kcal<=1200) C() D(kcal<=1200) ?1.200",
		"name,protein\nA,10月20日\nB,20-Oct\nC,2026-10-20\nD,10-20":     "4 A() B() C() D(protein>=10 protein<=20) ?10月20日 ?20-Oct ?2026-10-20",
		"name,热量（kJ）,sodium (g)\nA,2092,2":                            "1 A(kcal<=500 sodium<=2000)",
		"name,热量/kJ,Budget in USD\nA,2092,30":                         "1 A(kcal<=500) ?30USD",
		"name,fat_min,sodium min\nA,20,500":                           "1 A() ?fat_min ?sodium min",
		"name,budget\nA,HK$30\nB,3000日元":                              "2 A() B() ?HK$30 ?3000日元",
		"name,budget\nA,CN¥30.00\nAverage,30":                         "1 ¥30 A()",
		"姓名,忌口\n示例：张三,牛肉\n甲,(空)":                                      "1 甲() ?示例：张三",
		"name,预算（分）\nA,3000":                                          "1 A() ?3000分",
		"name,budget ($)\nA,30":                                       "1 A() ?30$",
		"name,avoid\nA,??\nB,〃\nC,#NAME?":                             "3 A() B() C() ??? ?〃 ?#NAME?",
		"姓名,忌口\n甲,牛肉\n合 计,\n共1人\n制表人：小王\n备注：乙不吃辣，谢谢":                  "1 甲(-beef) ?备注：乙不吃辣，谢谢",
	} {
		wantReading(t, menu, Request{Team: []byte(file)}, want)
	}
}

func TestTotalsAndAbsenteesAreNoDiners(t *testing.T) {
	for file, want := range map[string]string{
		"序号,姓名,忌口,备注\n1,甲,牛肉,\n2,乙,,请假\n合计,2人,,":                        "1 甲(-beef) ?乙",
		"name,wants,notes\nAnn,Big Mac,\nBob,,Away today\nCy,on leave,": "1 Ann(+big-mac) ?Bob ?Cy",
		"name,burger,notes\nAnn,Big Mac,wfh":                            "1 Ann(+big-mac) ?wfh",
		"name,appetite,avoid\nAnn,average,beef":                         "1 Ann(-beef) ?appetite",
		"name,wants,notes\nAnn,Big Mac,wfh":                             "1 Ann(+big-mac) ?wfh",
	} {
		wantReading(t, menu, Request{Team: []byte(file)}, want)
	}
}

func TestTheExampleTeamsAreWhollyUnderstood(t *testing.T) {
	for _, name := range []string{"team.csv", "team.zh.csv"} {
		file, err := os.ReadFile("../../../examples/team/" + name)
		if err != nil {
			t.Fatal(err)
		}
		if r, err := Read(menu, Request{Team: file}); err != nil || r.People != 4 || value(r.Budget) != 13000 || len(r.NotUnderstood) > 0 {
			t.Errorf("%s: %v, %+v", name, err, r)
		}
	}
}

func TestASentenceAndFlagsAddToATeam(t *testing.T) {
	team := []byte("name,avoid,budget\nann,beef,40\n晴子,,\n")
	for sentence, want := range map[string]string{
		"30 each, delivery":        "2 ¥70 delivery ann(-beef) 晴子()",
		"Ann wants coffee, 晴子不吃辣":  "2 ann(+coffee -beef) 晴子(-spicy)",
		"Bob wants coffee":         "2 ann(-beef) 晴子() ?Bob wants coffee",
		"3 people, Bob wants fish": "3 ann(-beef) 晴子() Bob(+fish)",
	} {
		wantReading(t, menu, Request{Team: team, Sentence: sentence}, want)
	}
	wantReading(t, menu, Request{Team: team, Given: generate.Wishes{People: 3, NoSpare: true}}, "3 no-spare ann(-beef) 晴子() C()")
}

func TestABadTeamNamesItsFault(t *testing.T) {
	crowd := "name\n" + strings.Repeat("Ann\n", 201)
	for file, want := range map[string]string{
		"":                     "team.csv: it is empty",
		"name,avoid\n??,??\n":  "line 2: the name is \"??\", so the file lost its Chinese",
		"who is hungry\nAnn\n": "no header row",
		"姓名,小王,小李\n忌口,牛肉,猪肉\n预算,30,40": "give each diner a row",
		"姓名,饮食,,预算\n,忌口,想吃\n小王,牛肉,可乐":  "line 2: the header takes two rows",
		"name,avoid\n":        "nobody",
		"name\nAnn\nBob\nann": `line 4: "ann" is on line 2 too`,
		"name,notes\nAnn," + strings.Repeat("x", 301): "line 2: a cell has 301",
		crowd: "201 people",
		"name,notes\n" + strings.Repeat(","+strings.Repeat("鱼、", 100)+"\n", 50): "limit of 4000 wishes",
	} {
		if _, err := Read(menu, Request{Team: []byte(file), TeamName: "team.csv"}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q: got %v, want %q", file, err, want)
		}
	}
}

func FuzzTeam(f *testing.F) {
	f.Add("no beef", "30", "2个巨无霸，我们仨", "不吃辣")
	f.Fuzz(func(t *testing.T, avoid, budget, notes, header string) {
		quote := func(s string) string { return `"` + strings.ReplaceAll(s, `"`, `""`) + `"` }
		file := fmt.Sprintf("name,avoid,budget,notes,%s\nAnn,%s,%s,%s,yes\nBob\n", quote(header), quote(avoid), quote(budget), quote(notes))
		if r, err := Read(menu, Request{Team: []byte(file)}); err == nil && (r.Words() > 0 || len(r.Must) > 0) {
			t.Errorf("one diner's cells changed everybody's wishes: %s", summary(r))
		}
	})
}

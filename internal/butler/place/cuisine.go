package place

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A cuisine is a code, the words that listings use for it, and what goes with it.
type cuisine struct {
	code, words string
	broader     string // codes that it is also
	usual       string // ingredients and styles that are hard to avoid there
	spice       int    // the usual heat; -1 where it varies
}

var cuisines = []cuisine{
	{"sichuan", "川菜|酸菜鱼|水煮鱼|川味|四川|重庆|川湘|湘川|川渝|麻辣|冒菜|串串|szechuan|szechwan|sichuanese|chongqing", "chinese", "peanut oily garlic", 3},
	{"hunan", "湘菜|湖南|川湘|湘川|湘味|hunanese", "chinese", "oily garlic", 3},
	{"cantonese", "粤|烧鹅|广东|广府|顺德|烧腊|guangdong", "chinese", "", 0},
	{"dim_sum", "早茶|饮茶|茶点|点心|茶楼|dimsum|yum cha", "cantonese chinese", "seafood pork", 0},
	{"chaoshan", "潮汕|潮州|潮菜|teochew|chaozhou", "cantonese chinese", "", 0},
	{"cha_chaan_teng", "茶餐厅|港式|冰室|hong kong", "cantonese chinese", "", 0},
	{"hakka", "客家", "chinese", "", 0},
	{"jiangzhe", "江浙|本帮|上海菜|杭帮|淮扬|苏菜|浙菜|shanghai|shanghainese|jiangsu|zhejiang", "chinese", "", 0},
	{"beijing", "京菜|京味|烤鸭|peking", "chinese", "", 0},
	{"dongbei", "东北|铁锅炖|northeastern", "chinese", "", 0},
	{"xinjiang", "新疆|大盘鸡|uyghur", "chinese", "lamb", 1},
	{"northwestern", "西北|陕西|陕菜|兰州|shaanxi", "chinese", "", 1},
	{"yunnan", "云南|滇菜|云贵", "chinese", "mushroom", 1},
	{"guizhou", "贵州|黔菜|云贵", "chinese", "", 2},
	{"jiangxi", "江西|赣菜", "chinese", "", 3},
	{"hubei", "湖北|鄂菜", "chinese", "", 1},
	{"shandong", "鲁菜|山东", "chinese", "", 0},
	{"fujian", "闽菜|闽南|福建|沙县", "chinese", "", 0},
	{"anhui", "徽菜|安徽", "chinese", "", 0},
	{"hainan", "海南|椰子鸡", "chinese", "", 0},
	{"taiwanese", "台湾|台菜|台式", "chinese", "", 0},
	{"home_style", "家常|炒菜|home cooking|小炒|农家|私房|homestyle", "chinese", "", -1},
	{"hotpot", "火锅|涮锅|海底捞|打边炉|涮肉|涮羊肉|串串|hot pot|shabu shabu", "", "", -1},
	{"malatang", "麻辣烫|冒菜|麻辣香锅", "chinese", "peanut sesame oily", 2},
	{"grilled_fish", "烤鱼", "chinese", "fish oily", 2},
	{"crayfish", "小龙虾", "seafood chinese", "oily garlic", 2},
	{"barbecue", "烧烤|撸串|串儿|羊肉串|skewer|烤肉|烤串|烧肉|bbq|barbeque|grill|yakiniku", "", "oily", -1},
	{"korean_bbq", "韩式烤肉|k bbq|韩国烤肉|韩式烧烤|韩国烧烤|韩烤|kbbq|korean barbecue", "korean barbecue", "beef pork", -1},
	{"korean", "韩国|韩式|韩料|韩餐", "", "garlic", 1},
	{"japanese", "日本|日餐|日料|日式|居酒屋|izakaya|okinawan|udon|yakiniku", "", "fish soy soy_sauce", 0},
	{"sushi", "寿司|刺身|sashimi", "japanese", "raw fish seafood", 0},
	{"ramen", "日式拉面", "japanese noodles", "pork", 0},
	{"western", "西餐|西式|西菜|european|american|spanish|tapas|german|greek|nordic|scandinavian|finnish|russian|mediterranean|西班牙|俄罗斯|美式", "", "dairy", 0},
	{"steak", "牛排|牛扒|扒房|steakhouse", "western", "beef", 0},
	{"italian", "意大利|意餐|意式|意面|pasta", "western", "", 0},
	{"french", "法国|法式|法餐", "western", "", 0},
	{"pizza", "披萨|比萨|pizzeria", "western", "", 0},
	{"burger", "汉堡|hamburger", "western", "beef fried", 0},
	{"noodles", "面馆|嗦粉|面店|粉面|面食|面条|拉面|米粉|米线|粉店|小面|拌面|汤面|牛肉面|云吞面|刀削面|螺蛳粉|粥粉面|noodle|udon|pho", "", "", -1},
	{"congee", "粥|稀饭|porridge", "chinese", "", 0},
	{"dumplings", "饺子|云吞|水饺|馄饨|包子|生煎|dumpling", "chinese", "pork", 0},
	{"seafood", "海鲜|生蚝|fish|oyster", "", "seafood fish", -1},
	{"thai", "泰国|泰式|泰餐|泰菜", "southeast_asian", "peanut fish seafood cilantro", 2},
	{"vietnamese", "越南|pho", "southeast_asian", "peanut fish cilantro", -1},
	{"southeast_asian", "东南亚|南洋|新加坡|马来|malaysian|indonesian|singaporean", "", "peanut", 1},
	{"indian", "印度|咖喱|curry|nepalese|nepali", "", "dairy tree_nut", 2},
	{"middle_eastern", "中东|土耳其|turkish|lebanese|kebab|arab", "", "lamb", -1},
	{"mexican", "墨西哥|taco|拉美|tex mex|latin american", "", "cilantro", 1},
	{"vegetarian", "素食|素菜|斋菜|纯素|vegan", "", "soy mushroom", -1},
	{"halal", "清真", "", "", -1},
	{"buffet", "自助|all you can eat", "", "", -1},
	{"fast_food", "快餐|麦当劳|肯德基|kfc|简餐|便当|sandwich|hotdog", "", "", -1},
	{"snacks", "小吃|大排档|snack|street food", "", "", -1},
	{"salad", "轻食|沙拉", "", "raw", 0},
	{"dessert", "甜点|甜品|糖水|面包|烘焙|糕饼|蛋糕|desserts|bakery|cake|ice cream", "", "egg dairy tree_nut", 0},
	{"coffee", "咖啡|cafe|café", "", "", 0},
	{"tea", "奶茶|茶饮|茶馆|茶艺|饮品|冷饮|teahouse|juice", "", "", 0},
	{"bar", "酒吧|酒馆|清吧|pub", "", "", -1},
	{"fusion", "创意菜|融合", "", "", -1},
	{"asian", "亚洲", "", "", -1},
	{"chinese", "中餐|中式|中国菜", "", "", -1},
}

// A term is a code and the words for it.
type term struct {
	code  string
	words []string
}

func newTerm(code, words string) term {
	return term{code, append(strings.Split(words, "|"), strings.ReplaceAll(code, "_", " "))}
}

// in reports whether folded text has one of the words. English ones must stand whole.
func (t term) in(folded string) bool {
	return slices.ContainsFunc(t.words, func(word string) bool {
		if word[0] >= utf8.RuneSelf {
			return strings.Contains(folded, word)
		}
		for rest := folded; ; {
			before, after, found := strings.Cut(rest, word)
			if !found {
				return false
			}
			if strings.HasSuffix(before, " ") && (strings.HasPrefix(after, " ") || strings.HasPrefix(after, "s ")) {
				return true
			}
			rest = after
		}
	})
}

// fold gives text in lower case, with a space either side of each run of Latin letters.
func fold(text string) string {
	var b strings.Builder
	b.Grow(len(text) + 2)
	b.WriteByte(' ')
	last := ' '
	for _, r := range text {
		if r = unicode.ToLower(r); !unicode.IsLetter(r) {
			r = ' '
		}
		if r != ' ' && last != ' ' && (r < 0x2000) != (last < 0x2000) {
			b.WriteByte(' ')
		}
		if r != ' ' || last != ' ' {
			b.WriteRune(r)
		}
		last = r
	}
	b.WriteByte(' ')
	return b.String()
}

var cuisineTerms = sync.OnceValue(func() (terms []term) {
	for _, c := range cuisines {
		terms = append(terms, newTerm(c.code, c.words))
	}
	return terms
})

var cuisineByCode = sync.OnceValue(func() map[string]cuisine {
	byCode := map[string]cuisine{}
	for _, c := range cuisines {
		byCode[c.code] = c
	}
	return byCode
})

var denials = strings.NewReplacer("非清真", " ", "非素食", " ", " non halal", " ", " not halal", " ", " non vegetarian", " ")

// CuisinesIn returns the cuisines that a listing's words name, then the broader ones.
func CuisinesIn(text string) (codes []string) {
	folded := denials.Replace(fold(text))
	for _, t := range cuisineTerms() {
		if t.in(folded) {
			codes = append(codes, t.code)
		}
	}
	if slices.Contains(codes, "korean") && slices.Contains(codes, "barbecue") && !slices.Contains(codes, "korean_bbq") {
		codes = append(codes, "korean_bbq")
	}
	for _, code := range codes {
		for broader := range strings.FieldsSeq(cuisineByCode()[code].broader) {
			if !slices.Contains(codes, broader) {
				codes = append(codes, broader)
			}
		}
	}
	return codes
}

// Serves says whether the place is of a cuisine. It is unknown where no cuisine
// is listed, or only a broader one, or the name says otherwise: a "chinese"
// place may be Sichuanese.
func (p *Place) Serves(code string) Fact {
	switch {
	case slices.Contains(p.Cuisines, code):
		return Yes
	case len(p.Cuisines) == 0, code == "hotpot" && strings.Contains(p.Name, "火锅"), code == "barbecue" && strings.Contains(p.Name, "烧烤"):
		return Unknown
	}
	if len(p.Cuisines) == 1 {
		broader := cuisineByCode()[code].broader
		switch only := p.Cuisines[0]; {
		case only == "asian" && code != "western" && broader != "western",
			only == "chinese" && (strings.HasSuffix(broader, only) || code == "hotpot" || code == "noodles"),
			code == "korean_bbq" && only == "korean":
			return Unknown
		}
	}
	return No
}

// UsualSpice is the heat that is usual for the place's cuisine, from 0 (none) to
// 3 (hot). It is a guess, for where Mildest and Hottest are unknown.
func (p *Place) UsualSpice() (level int, ok bool) {
	level, varies := -1, false
	for _, code := range p.Cuisines {
		if c, known := cuisineByCode()[code]; known {
			level, varies = max(level, c.spice), varies || code == "hotpot" || code == "barbecue"
		}
	}
	if varies && (strings.Contains(p.Name, "重庆") || strings.Contains(p.Name, "麻辣")) {
		return 3, true
	}
	return max(level, 0), level > 0 || level == 0 && (!varies || slices.Contains(p.Cuisines, "cantonese"))
}

package place

import (
	"cmp"
	"slices"
	"strings"
)

var ingredients = []term{
	newTerm("peanut", "花生|groundnut|宫保|沙爹|沙嗲|satay|kung pao"),
	newTerm("tree_nut", "坚果|果仁|pecan|核桃|杏仁|腰果|榛子|松仁|松子|榄仁|开心果|nut|walnut|almond|cashew|pistachio|hazelnut"),
	newTerm("seafood", "海鲜|海产|水产|贝壳|mussel|scallop|crustacean|虾|蟹|蚝|鲍|扇贝|带子|蛤|花甲|鱿|海胆|海参|螺片|甲壳|贝类|shellfish|shrimp|prawn|crab|lobster|oyster|clam|squid"),
	newTerm("fish", "鱼|鳗|鲈|刺身|salmon|tuna|cod|sashimi"),
	newTerm("egg", "蛋|omelette"),
	newTerm("dairy", "奶|乳糖|芝士|乳酪|乳制品|黄油|milk|cheese|cream|butter|lactose"),
	newTerm("soy", "大豆|豆类|黄豆|豆腐|豆浆|豆花|腐竹|豆制品|tofu|soya|soybean"),
	newTerm("soy_sauce", "酱油|soya sauce|豉油|生抽|老抽|红烧"),
	newTerm("pork", "猪|大肉|lard|叉烧|排骨|五花|红烧肉|回锅肉|培根|火腿|腊肠|bacon|ham"),
	newTerm("beef", "牛肉|牛排|牛扒|牛腩|牛杂|肥牛|和牛|牛河|牛舌|steak"),
	newTerm("lamb", "羊|goat|mutton"),
	newTerm("chicken", "鸡|凤爪"),
	newTerm("duck", "鸭"),
	newTerm("offal", "内脏|下水|杂碎|organ|innards|intestine|毛肚|肥肠|大肠|牛杂|猪肚|肝|腰花|鸭肠|黄喉|tripe|liver"),
	newTerm("cilantro", "香菜|芫茜|芫荽|coriander"),
	newTerm("scallion", "葱|green onion|spring onion"),
	newTerm("garlic", "蒜"),
	newTerm("ginger", "姜"),
	newTerm("mushroom", "菇|fungi|菌|松茸|松露|truffle"),
	newTerm("sesame", "芝麻|香油|麻酱"),
	newTerm("gluten", "麸质|面筋|小麦|wheat"),
	newTerm("onion", "洋葱"),
	newTerm("chive", "韭"),
	newTerm("celery", "芹"),
	newTerm("mango", "芒果|mangoes|杨枝甘露"),
	newTerm("msg", "味精"),
	newTerm("alcohol", "酒精|啤酒|醉|花雕|beer|wine"),
	newTerm("raw", "生食|刺身|鱼生|生腌|sashimi|tartare"),
	newTerm("iced", "冰饮|冷饮|冰淇淋|刨冰|ice cream"),
	newTerm("fried", "炸|天妇罗|tempura|fries"),
	newTerm("oily", "油腻|红油|水煮|干锅|greasy"),
}

// lookalikes hold an ingredient's word without the ingredient.
var lookalikes = strings.NewReplacer("鱼香", " ", "鸡蛋", "蛋", "鸭蛋", "蛋", "鸡尾酒", " ", "杏鲍菇", "菇", "羊肚菌", "菌", "牛肝菌", "菌", "羊城", " ",
	"鲍鱼", "鲍", "鱿鱼", "鱿", "椰奶", " ", "炸酱", " ", "田鸡", " ")

// IngredientsIn returns the ingredients and styles that some text names.
func IngredientsIn(text string) (codes []string) {
	folded := lookalikes.Replace(fold(text))
	for _, t := range ingredients {
		if t.in(folded) {
			codes = append(codes, t.code)
		}
	}
	return codes
}

var plainNames = map[string]string{
	"鸡蛋": "蛋", "牛奶": "奶", "奶制品": "奶", "乳制品": "奶", "milk": "奶", "nuts": "坚果", "猪肉": "猪", "羊肉": "羊", "鸡肉": "鸡", "鸭肉": "鸭", "蘑菇": "菇", "油炸": "炸",
}

// Ingredient returns the code for a word that names a whole ingredient or style.
// A part will not do: a kitchen without shrimp is not one without seafood.
func Ingredient(word string) (code string, ok bool) {
	word = strings.TrimSpace(fold(word))
	word = cmp.Or(plainNames[word], word)
	for _, t := range ingredients {
		if word == t.words[0] || strings.TrimSuffix(word, "s") == t.words[len(t.words)-1] {
			return t.code, true
		}
	}
	return "", false
}

// Suggests reports whether an ingredient or a style is likely here, going by the
// name, the cuisine and the dishes listed. False does not mean that it is absent.
// It searches text, so call it once for a place, not once for each diner.
func (p *Place) Suggests(code string) bool {
	for _, c := range p.Cuisines {
		for usual := range strings.FieldsSeq(cuisineByCode()[c].usual) {
			if usual == code {
				return true
			}
		}
	}
	i := slices.IndexFunc(ingredients, func(t term) bool { return t.code == code })
	if i < 0 {
		return false
	}
	names := func(text string) bool {
		// Most text is Chinese and lacks the word, which needs no folding to see.
		if !hasLatin(text) && !ingredients[i].in(text) {
			return false
		}
		return ingredients[i].in(lookalikes.Replace(fold(text)))
	}
	return names(p.Name) || slices.ContainsFunc(p.Dishes, names)
}

func hasLatin(text string) bool {
	for i := range len(text) {
		if c := text[i] | 0x20; 'a' <= c && c <= 'z' {
			return true
		}
	}
	return false
}

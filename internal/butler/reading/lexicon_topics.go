package reading

import "github.com/fairtable/fairtable/internal/butler/constraint"

// addVocabulary adds the names of the terms. Seafood is both an ingredient and a
// cuisine, and the ingredient comes last so that it wins.
func (d dictionary) addVocabulary() {
	for _, of := range []word{
		{class: activity, kind: constraint.ActivityLike}, {class: cuisine, kind: constraint.CuisineLike},
		{class: style, kind: constraint.AvoidStyle}, {class: diet, kind: constraint.Diet}, {class: day, kind: constraint.Day},
		{class: quality, kind: constraint.Atmosphere}, {class: quality, kind: constraint.Facility}, {class: quality, kind: constraint.Setting},
		{class: ingredient, kind: constraint.AvoidIngredient},
	} {
		for _, term := range of.kind.Field().Terms {
			of.value = string(term.ID)
			for _, name := range term.Names {
				if d.add(of, name); isLatin(rune(name[len(name)-1])) {
					d.add(of, name+"s")
				}
			}
		}
	}
}

func (d dictionary) addTopics() {
	d.addFoods()
	d.addQualities()
	d.addIdioms()
	for value, phrases := range map[string]string{
		"saturday sunday": "周六日|周六天|周六、日", "friday saturday": "周五六", "monday tuesday wednesday thursday friday": "工作日|weekday(s|)",
	} {
		d.add(word{class: day, value: value}, phrases)
	}
	d.add(word{class: queue}, "(要|需要|得|)(排队|等位)|排长队|排号|等位|等位子|等座|排|等|queu(e|es|ing|eing)|wait(s|ing|)|line(s|)|lin(e|ing) up")
	d.add(word{class: activity, value: "cafe"}, "喝(杯|个|点|)咖啡")
	d.add(word{class: activity, value: "exhibition"}, "(看|逛)(个|看|逛)展")
	d.add(word{class: activity, value: "hiking"}, "爬(个|爬)山|climbing")
	d.add(word{class: activity, value: "shopping"}, "逛(个|逛)街")
	d.add(word{class: filler}, "sun|show(s|)|library card|四川人|湖南人|广东人")
}

func (d dictionary) addFoods() {
	for value, phrases := range map[string]string{
		"beef lamb": "牛羊肉", "pork beef lamb": "红肉|red meat", "pork beef": "猪牛肉", "chicken duck": "禽类|家禽|禽肉|鸡鸭肉|poultry",
		"nut": "nut(s|)", "meat": "肉|肉类|荤|荤的|荤菜|荤腥|meat", "animal": "animal products|动物制品",
		"scallion garlic chive onion": "五辛", "seafood": "小海鲜|带壳的|带壳海鲜", "dairy": "dairy products|奶茶",
		"soy": "soy(a|) milk", "tree_nut": "(almond|cashew) (milk|butter)", "peanut": "peanut butter",
	} {
		d.add(word{class: ingredient, value: value}, phrases)
	}
	// Foods with no term keep the name that they were given.
	d.add(word{class: ingredient}, "苦瓜|黄瓜|茄子|胡萝卜|萝卜|青椒|番茄|西红柿|土豆|山药|秋葵|榴莲|菠萝|桃子|草莓|猕猴桃|荔枝|鱼腥草|折耳根|八角|花椒|胡椒|芥末|牛蛙|兔肉|狗肉|鹅肉|肥肉|皮蛋|"+
		"鸡爪|鸭血|猪血|蚕豆|荞麦|蜂蜜|玉米|tomato(es|)|olive(s|)|eggplant|aubergine|cucumber(s|)|carrot(s|)|durian|kiwi(s|)|pineapple|strawberr(y|ies)|"+
		"peach(es|)|mustard|honey|corn|avocado(s|)|pickles|coconut|bell pepper(s|)|buckwheat")
	d.add(word{class: cuisine, value: "sichuan hunan"}, "川湘菜")
	d.add(word{class: cuisine, value: "japanese korean"}, "日韩(料理|菜|)")
	d.add(word{class: cuisine, value: "noodles"}, "粉|汤粉")
	d.add(word{class: cuisine, value: "hotpot"}, "(清汤|鸳鸯|潮汕牛肉|椰子鸡|海鲜|羊肉)(火锅|锅)")
	d.add(word{class: style, value: "fried"}, "炸鸡|油炸(食品|食物)|fried chicken|炸")
	d.add(word{class: style, value: "raw"}, "raw (fish|meat|seafood)|uncooked|生肉|生海鲜|没熟的")
	d.add(word{class: style, value: "iced"}, "冰镇|冷食|凉|冻嘢|(cold|iced) drinks")
	d.add(word{class: style, value: "raw iced"}, "生冷")
	d.add(word{class: style, value: "oily"}, "腻|油大|油乎乎")
	for level, phrases := range map[string]string{
		"":  "辣|辣椒|辣味|辣子|麻辣|辛辣|香辣|辣菜|辣度|spic(y|e|es|iness)|chil(i|li|ies|lies)|heat|hot food|kick|spicier",
		"1": "微辣|微微辣|小辣|少辣|mild|mildly spicy|slightly spicy|mild (spice|heat)",
		"2": "中辣|中等辣(度|)|辣度(中等|适中)|正常辣|(really|properly) spicy|medium|(medium|moderately|moderate) (spicy|spice|heat|hot)",
		"3": "重辣|特辣|爆辣|变态辣|超辣|巨辣|死辣|(extra|super|extremely|crazy) (spicy|hot)",
	} {
		d.add(word{class: spice, value: level}, phrases)
	}
}

func (d dictionary) addQualities() {
	add := func(kind constraint.Kind, value, good, bad string) {
		d.add(word{class: quality, kind: kind, value: value}, good)
		if bad != "" {
			d.add(word{class: quality, kind: kind, value: value, bad: true}, bad)
		}
	}
	add(constraint.BudgetLevel, "low", "便宜|实惠|平价|划算|省钱|省点|省着点|经济|性价比|平啲|cheap(er|ish|)|inexpensive|affordable|budget friendly|on a budget|reasonably priced|low budget",
		"贵|破费|高档|expensive|pricey|pricy|fancy|costly")
	add(constraint.DistanceLevel, "near", "近|附近|就近|周边|near(by|)|close( by|r|)|walking distance|walkable|around here", "远|far( away|)|miles away|long walk")
	add(constraint.Atmosphere, "quiet", "静|(能|好|方便|适合)(好好|)(聊天|说话|谈事)|quieter|low key|(we can|can|to) (actually |)(talk|chat|hear each other)", "吵|吵闹|嘈杂|闹|闹腾|嘈|loud|noisy|noise|rowdy")
	add(constraint.Atmosphere, "lively", "有气氛|热热闹闹|livelier|buzzy|energetic|a bit of (a |)buzz", "冷清")
	add(constraint.Facility, "parking", "停(得了|个)车|(to|can) park|park (the|my) car", "")
	add(constraint.Facility, "private_room", "(separate|our own) room", "")
	add(constraint.Facility, "wheelchair", "wheelchair (access|accessible)|有无障碍(设施|通道|)|有电梯|ramp", "台阶|楼梯|爬楼|爬楼梯|stairs|steps")
	add(constraint.Facility, "child_friendly", "(适合|方便)(带|)(小孩|孩子|小朋友|娃|宝宝|儿童)|(good|suitable|ok) for (kids|children)|kids menu|遛娃", "")
	add(constraint.Setting, "outdoor", "坐(在|)外面|outdoor seating|fresh air|外摆", "")
	add(constraint.Setting, "indoor", "(坐|在)里面", "晒|晒太阳|淋雨")
}

func (d dictionary) addIdioms() {
	add := func(kind constraint.Kind, value string, strength constraint.Strength, phrases string) {
		d.add(word{class: idiom, kind: kind, value: value, strength: strength}, phrases)
	}
	add(constraint.SpiceMin, "2", wish, "无辣不欢|(没|不)辣(不欢|不行|吃不下|不香|没味)|嗜辣|重口味|口味重|spice (lover|addict)|bring (on |)the heat")
	add(constraint.SpiceMin, "3", wish, "越辣越(好|爽|开心|过瘾)|the (spicier|hotter)(,|) the better|as (spicy|hot) as (possible|it gets)")
	add(constraint.SpiceMax, "0", must, "滴辣不沾|zero spice")
	add(constraint.SpiceMax, "1", wish, "少放(点|)辣(椒|)|(less|low) (spicy|spice)|(go |)easy on the (spice|chili|chilli|heat)|low spice tolerance")
	add(constraint.AvoidStyle, "oily", wish, "清淡|清清淡淡|少油|少放油|less (oil|oily|greasy)")
	add(constraint.Diet, "vegetarian", must, "食斋|吃斋|meat free|meatless")
	add(constraint.AvoidIngredient, "dairy", must, "乳糖不耐(受|症|)")
	add(constraint.Facility, "child_friendly", must, "带(着|了|上|)(个|俩|两个|一个|)(娃|孩子|小孩|宝宝|小朋友|儿子|女儿|婴儿)|有(个|)(小孩|小朋友|宝宝|娃)|婴儿车|stroller|pram|"+
		"(with|bringing|taking|bring) (my |our |the |a |two |)(kid|kids|child|children|toddler|baby|little one)")
	add(constraint.Facility, "wheelchair", must, "腿脚不(方便|便|好)|行动不便")
	add(constraint.Facility, "parking", wish, "我(会|要|是|)开车|开车(来|去|过去|过来)|(i'm|i am|i'll be|we're) driving")
	add(constraint.Facility, "pet_friendly", must, "带(着|)(狗|猫|宠物)|(with|bringing) (my|our|the|a) dog")
	add(constraint.BudgetLevel, "low", wish, "预算(有限|不多|不高|紧张|紧)|没(什么|啥|)钱|手头(有点|)紧|吃土|月底了|穷|(i'm|i am) broke|(money|budget)( is|'s) tight|tight budget|break the bank|save money")
	add(constraint.DistanceLevel, "near", wish, "走不(动|远)|懒得(走|跑|动)|不想(多|)走(路|太多|太久|太多路)|少走(点|)(路|)|(not|don't want to|can't) walk (much|a lot)")
	add(constraint.QueueMax, "0", must, "(不用|无需|免)(排队|等位|等)|到了就(能|)吃")
}

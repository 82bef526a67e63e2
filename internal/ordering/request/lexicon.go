package request

import (
	"strings"
	"sync"

	"github.com/fairtable/fairtable/internal/allergen"
)

// An entry gives a meaning to some phrases, which are written as [fold] leaves
// them and parted by bars. The longest phrase at a place wins.
type entry struct {
	kind    kind
	value   string
	phrases string
}

// Values of bounds. Negation turns over into atMost, and under into atLeast.
const (
	atMost  = "at most"
	atLeast = "at least"
	over    = "over"
	under   = "under"
	about   = "about"
	between = "between"
)

// trailing is the value of an "each" that belongs to the number before it, and
// of a "want" that follows its food.
const trailing = "trailing"

// Values of kin who are half the diners, and who come on top of those already mentioned.
const half, others = "half", "others"

// nextItem is the value of a stop between the entries of a list.
const nextItem = "next item"

// easy is the value of a filler by which somebody says that they will eat anything.
const easy = "easy"

// thirdPerson is the value of a verb that shows the word before it to be somebody.
const thirdPerson = "third person"

var figureWords = []entry{
	{kDash, "", "到|至|to|~|〜|-|–|—"},
	{kArticle, "", "a|an"},
	{kMeasure, "个", "个"},
	{kMeasure, "份", "份|套"},
	{kMeasure, "", "杯|盒|瓶|包|根|支|碗|x|×|*|cup|cups|glass|glasses|bottle|bottles|portion|portions|serving|servings|box|boxes|order of|orders of"},
	{kPeople, "", "人|位|名|口|口人|人份|人餐|人食|张嘴|people|person|persons|ppl|pax|diner|diners|head|heads|guys|folks|mouths|eaters|of us|of them"},
	{kHeadcount, "", "人数|一家|一行|party of|group of|team of|family of|table of|headcount|head count|number of people|feed|feeding|feeds|serve|serves"},
	{kWeight, "g", "克|g|gram|grams|gm"},
	{kWeight, "mg", "毫克|mg|milligram|milligrams"},
	{kNutrient, "kcal", "卡|大卡|千卡|卡路里|热量|能量|kcal|kcals|cal|cals|calorie|calories|kilocalories|energy"},
	{kNutrient, "kj", "千焦|kj|kilojoules"},
	{kNutrient, "protein", "蛋白质|蛋白|protein|proteins"},
	{kNutrient, "fat", "脂肪|脂|油|油脂|fat|fats|oil"},
	{kNutrient, "carbs", "碳水|碳水化合物|碳|carb|carbs|carbohydrate|carbohydrates"},
	{kNutrient, "sodium", "钠|sodium"},
	{kNutrient, "salt", "盐|盐分|食盐|salt"},
	{kCap, "items", "种|样|款|种类|品种|kind|kinds|type|types|item|items|different|distinct|unique|varieties|product|products"},
	{kCap, "orders", "单|订单|笔|order|orders|transaction|transactions|checkout|checkouts|receipt|receipts"},
	{kCap, "pieces", "件|piece|pieces|pc|pcs|things"},
	{kDollars, "", "$|dollar|dollars|buck|bucks|usd|€|£|euro|euros|美元|美金|刀"},
	{kSeed, "", "种子|随机种子|seed|random seed"},
	{kBudget, "", "预算|经费|花|花费|消费|价格|价钱|价位|费用|金额|餐标|餐补|标准|出|报销|budget|spend|spending|spends|cost|costs|costing|pay|pays|paying|price|afford"},
	{kTotal, "", "一共|总共|共|总|合计|共计|总计|总价|总额|加起来|合起来|加一起|total|in total|in all|altogether|all together|overall|combined|all in|between us|between them|for the lot"},
	{kEach, "", "每人|人均|每个人|每位|各|每份|每人各|平均|单人预算|人手|each person|each of us|every person|each one"},
	{kEach, trailing, "each|apiece|a head|per head|per person|a person|per diner|per capita|per meal|pp|/人|/位|/ 人|/person|/head|/ person|/pp"},
	{kBound, atMost, "最多|至多|顶多|最高|上限|封顶|限|限制|控制|不到|不多过|≤|<=|at most|max|maximum|up to|within|cap|capped|limit|limited|tops|ceiling"},
	{kBound, atLeast, "至少|最少|最低|起码|下限|不少过|达到|保证|吃够|≥|>=|at least|min|minimum"},
	{kBound, over, "超过|超|超出|高于|多于|大于|高过|过|>|over|above|more than|higher than|greater than|exceed|exceeding|exceeds|beyond"},
	{kBound, under, "低于|少于|小于|<|under|below|less than|fewer than|lower than|cheaper than|sub"},
	{kBound, about, "大约|大概|约|差不多|about|around|roughly|approximately|approx|≈"},
	{kBound, between, "between|from"},
	{kBoundAfter, atMost, "以内|之内|内|以下|之下|or less|or under|or fewer|or below|and under|at the most"},
	{kBoundAfter, atLeast, "以上|之上|起|起步|打底|+|or more|or above|and up|or over"},
	{kBoundAfter, about, "左右|上下|出头|多块|多元|来块|几块|ish|or so"},
	{kMore, "", "高|多|足|充足|丰富|补|补充|high|higher|more|extra|rich|lots of|plenty of|a lot of|packed"},
	{kLess, "", "低|少|控|减|low|lower|less|fewer|little|reduced|cut|cutting|watching|easy on|light on"},
}

var peopleWords = []entry{
	{kMe, "", "我|俺|本人|我自己|自己|i|me|im|id|ill|ive|myself|mine"},
	{kAll, "we", "我们|咱|咱们|we|us|were|wed|well|weve"},
	{kAll, "", "大家|所有人|全员|全体|大伙|大伙儿|everyone|everybody|everyones|anyone|anybody|all of us"},
	{kBoth, "", "都|全|全都|全部|均|一律|all|both"},
	{kOthers, "", "其他人|其他|其余|其余人|别人|剩下的|剩下|剩下的人|other|others|the rest|rest of us|the rest of us|everyone else|everybody else"},
	{kSame, "one", "他|她|he|she|hes|shes|him"},
	{kSame, "", "他们|她们|they|theyre|them"},
	{kAmong, "", "其中|当中|of whom|of which"},
	{kAmong, others, "另|另外"},
	{kExcept, "", "除了|除|except|except for|apart from|other than|anything but|everything but|all but"},
	{kKin, "child", "孩子|小孩|小孩子|小朋友|儿童|娃|宝宝|孩子们|kid|kids|child|children"},
	{kKin, half, "一半|一半人|一半的人|half of us|half of them|half the team"},
	{kKin, "adult", "大人|成人|成年人|adult|adults|grown ups"},
	{kKin, "man", "男|男生|男的|男士|man|men|boy|boys"},
	{kKin, "woman", "女|女生|女的|女士|woman|women|girl|girls"},
	{kKin, "colleague", "同事|同事们|colleague|colleagues|coworker|coworkers|co worker|co workers|teammate|teammates"},
	{kKin, "friend", "朋友|朋友们|好友|哥们|哥们儿|兄弟|闺蜜|friend|friends|mate|mates|buddy|buddies"},
	{kKin, "", "孕妇|同学|室友|客人|客户|学生|老人|家人|老婆|老公|媳妇|太太|对象|女朋友|男朋友|女友|男友|儿子|女儿|妈妈|爸爸|妈|爸|老妈|老爸|爷爷|奶奶|外婆|外公|" +
		"哥哥|姐姐|弟弟|妹妹|哥|姐|弟|妹|老板|领导|经理|老师|实习生|classmate|classmates|roommate|roommates|guest|guests|student|students|wife|husband|partner|" +
		"girlfriend|boyfriend|son|daughter|mom|mum|mother|dad|father|brother|sister|grandma|grandpa|boss|manager|intern|interns|client|clients"},
}

var stanceWords = []entry{
	{kStop, "", ",|，|.|。|!|?|(|)|但|但是|不过|可是|然后|而且|并且|所以|因为|but|though|however|then|so|because|while|whereas"},
	{kStop, nextItem, ";|\n"},
	{kAnd, "", "、|和|跟|与|及|以及|还有|加|加上|配|带|带着|外加|&|/|and|with|plus"},
	{kOr, "", "或|或者|或是|还是|or|nor"},
	{kFor, "", "for"},
	{kRevision, lastFigure, "不对|说错了|错了|更正|sorry|oops|wait|correction|i mean|actually|scratch that"},
	{kRevision, lastThing, "改成|改为|改到|换成|换为|变成|make that|make it|change to|change it to|change that to"},
	{kRevision, nextThing, "本来|原来|原本|原定|昨天|上次|上回|last time|originally|instead of|rather than|in place of|swap|replace"},
	{kNot, "", "不|没|别|无|勿|免|去|去掉|忌|忌口|戒|禁|怕|讨厌|拒绝|排除|避免|避开|吃不了|喝不了|吃不得|吃不惯|受不了|接受不了|吃腻|算了|" +
		"no|not|non|never|without|w/o|dont|wont|cannot|neither|nothing|none|avoid|avoiding|skip|skipping|exclude|excluding|hate|dislike|hold the|minus|" +
		"leave out|stay away from|off|sick of|tired of|gave up|arent|shouldnt|mustnt|havent|zero"},
	{kNot, thirdPerson, "doesnt|does not|cant|isnt|avoids|hates|dislikes|skips|refuses"},
	{kWant, "", "要|想|想要|吃|喝|来|点|订|买|需要|必须|一定要|必点|得|包含|含|含有|放|用|使用|碰|沾|选|搭配|" +
		"want|wanna|need|get|give|eat|eating|drinking|buy|take|add|include|including|must|would like|use|using|grab|bring|having|touch|stand"},
	{kWant, thirdPerson, "wants|needs|gets|eats|takes"},
	{kWant, trailing, "就行|就好|就够|就可以|即可"},
	{kLike, "", "喜欢|爱|最爱|偏爱|偏好|爱好|最好|优先|尽量|希望|like|love|prefer|enjoy|fancy|ideally|preferably|favorite|favourite|fan of|keen on|maybe"},
	{kLike, thirdPerson, "likes|loves|prefers|enjoys|fancies"},
	{kAllow, "", "能|可以|行|接受|允许|没问题|无所谓|不介意|不怕|不忌|ok|okay|fine|allow|allowed|dont mind|doesnt mind"},
	{kOnly, "", "只|仅|only"},
	{kVerb, "", "有|是|对|只有|只剩|持有|办了|开了|已办|已开|办过|开通|买了|带了|am|are|be|have|got|hold|own|do|should"},
	{kVerb, thirdPerson, "is|has|does|will|would|can|holds"},
	{kAllergy, "", "过敏|不耐受|不耐|allergy|allergies|intolerant|intolerance"},
	{kAllergy, "before", "allergic|allergic to|allergy to|intolerant to|intolerant of|sensitive to"},
	{kFree, "", "free"},
}

var orderWords = []entry{
	{kGoal, "balanced", "均衡|营养均衡|荤素搭配|健康|营养|balanced|balance|healthy|healthier|nutritious|well rounded"},
	{kGoal, "protein", "增肌|健身|撸铁|练肌肉|bulking|gym|muscle|post workout"},
	{kGoal, "low-cal", "减肥|减脂|轻食|瘦身|控制体重|减重|怕胖|light|lighter|lite|diet|dieting|slimming|lose weight|losing weight|weight loss"},
	{kGoal, "low-sodium", "清淡|淡|不咸|别太咸|不要太咸|不能太咸|不太咸|not salty|not too salty|less salty"},
	{kGoal, "low-fat", "不油腻|别太油|不要太油|别太油腻|不要太油腻|not greasy|not too greasy|lean"},
	{kGoal, "low-carb", "生酮|keto"},
	{kGoal, "budget", "省钱|省|最省|便宜|划算|实惠|性价比|性价比高|性价比最高|经济|穷鬼|穷鬼套餐|别太贵|不要太贵|不贵|预算有限|少花钱|最低价|越便宜越好|" +
		"cheap|cheaper|cheapest|cheaply|save money|saving money|on a budget|tight budget|low budget|low cost|lowest price|inexpensive|affordable|good value|best value|budget friendly"},
	{kScene, "dine-in", "堂食|店里吃|店内|在店里|到店吃|在这吃|dine in|dinein|dining in|eat in|eating in|for here|sit down|in store"},
	{kScene, "take-away", "外带|打包|带走|自取|自提|到店取|到店自取|带回去|得来速|take away|takeaway|take out|takeout|to go|pick up|pickup|carry out|drive thru|drive through"},
	{kScene, "delivery", "外送|外卖|配送|麦乐送|送餐|送到|送来|送过来|送上门|送到家|送到公司|送到办公室|delivery|deliver|delivered|mcdelivery"},
	{kSetting, "coupons", "券|优惠券|优惠卷|折扣券|coupon|coupons|voucher|vouchers"},
	{kSetting, "card", "麦金卡|会员卡|金卡|会员|o麦金|o麦金卡|早餐卡|card|cards|membership|membership card|member|gold card|cardholder"},
	{kSetting, "spare", "浪费|剩|剩菜|剩饭|剩余|多余|多买|多点的|spare|spares|leftover|leftovers|left over|waste|wasted|wasting|extras|extra food"},
	{kSetting, "repeats", "重样|重复|repeat|repeats|duplicate|duplicates"},
	{kSetting, "split", "拆单|分单|分开下单|split order|split orders|splitting|split the order|splitting the order|splitting orders"},
	{kSetting, "best", "吃好|吃好点|吃好一点|吃得好|吃最好|吃得最好|吃到最好|预算内最好|预算内吃最好|花完|用完|花光|用足|丰盛|" +
		"best|best within budget|best within the budget|treat us|treat ourselves|splurge|use up the budget|whole budget|spend it all"},
}

// A paraphrase is read as the words that it stands for.
var paraphrases = []struct{ phrases, meaning string }{
	{"单人|独自|就我|只有我|一人食|just me|only me|solo|alone|by myself", "1 people"},
	{"双人|情侣|两口子|小两口|我俩|咱俩|哥俩|姐俩|a couple|the two of us|couple", "2 people"},
	{"我仨", "3 people"},
	{"不算我|不包括我|不含我|besides me|not counting me|not including me|excluding me", "except me"},
	{"半百", "50元"},
	{"百元|百块|百来块|百来元|百把块", "100元"},
	{"千元|千把块", "1000元"},
	{"a couple of|a pair of", "2"},
	{"single|a single", "1"},
	{"有人|有个人|有位|someone|somebody|另一个|另一位|另一人|another|another one|the other one", "其中 1 people"},
	{"爸妈|父母|parents", "2 家人"},
	{"没人|没有人|谁都不|谁也不|nobody|no one|none of us", "everybody not"},
	{"neither of us", "2 people not"},
	{"both of us", "2 people both"},
	{"id like", "i want"},
	{"wed like", "we want"},
	{"不能没有|少不了|不能少|别忘了|cant do without|dont forget", "want"},
	{"无辣不欢|不辣不欢|不辣不吃|不辣的不吃|不辣的不要|不吃不辣的|不要不辣的", "want spicy"},
	{"不是不|不是不能|并不是不|并非不|not that i cant|not that i dont", "可以"},
	{"有卡|持卡|办了卡|开了卡|买了卡|已办卡|已开卡|办过卡", "have card"},
	{"没卡|不办卡|不开卡|不买卡", "no card"},
	{"光盘|光盘行动|刚好吃完|正好吃完", "no spare"},
	{"一次下单|一起下单|一起结账", "1 orders"},
	{"乳糖不耐|乳糖不耐受|lactose intolerant|lactose intolerance", "dairy allergy"},
	{"celiac|coeliac|乳糜泻", "gluten allergy"},
	{"牛羊肉", "牛肉、羊肉"},
	{"猪牛肉|牛猪肉|红肉|red meat", "牛肉、猪肉"},
	{"大薯", "大份 薯条"},
	{"中薯", "中份 薯条"},
	{"小薯", "小份 薯条"},
	{"大可", "大杯 可乐"},
	{"中可", "中杯 可乐"},
	{"大可乐", "大杯 可乐"},
	{"中可乐", "中杯 可乐"},
}

var idleWords = []entry{
	{kFiller, "", "的|了|吧|呢|啊|呀|哦|哈|啦|嘛|吗|哟|噢|喔|呗|嗯|也|还|就|再|又|很|太|挺|最|更|比较|特别|非常|超级|十分|稍微|有点|一点|一点点|一点儿|一些|些|点儿|一下|" +
		"一起|一块儿|一块吃|一块点|一定|千万|万一|一般|一直|一样|一场|一局|一顿|这顿|一餐|顿|请|麻烦|帮|帮我|帮忙|帮我们|替我|给|让|把|在|为|按|从|之间|以外|之外|钱|好|好的|" +
		"谢谢|多谢|你好|您好|你|这|那|这个|那个|那么|这次|今天|今日|明天|中午|晚上|早上|下午|今晚|现在|最近|正在|马上|已经|已|目前|平时|手上|手里|身上|兜里|" +
		"周一|周二|周三|周四|周五|周六|周日|周末|午饭|午餐|晚饭|晚餐|早饭|早餐|中饭|夜宵|宵夜|吃饭|点餐|订餐|下单|用餐|就餐|聚餐|饭|餐|东西|食物|食品|吃的|商品|单品|菜品|口味|味|类|" +
		"麦当劳|麦麦|麦记|麦门|竞技|对决|比赛|决斗|比拼|pk|开一局|开一场|跑一局|跑一场|玩一局|办一场|打一场|比一场|比一比|金拱门|公司|办公室|团队|部门|小组|宿舍|寝室|科室|实验室|会议室|加班|接龙|之家|aa|请客|团建|凑|凑单|满足|方案|组合|推荐|安排|看看|算算|算一下|搞定|解决|怎么|怎么点|怎样|如何|什么|啥|多少|哪些|够|够吗|够不够|能不能|可不可以|有没有|要不要|" +
		"别的|别的都行|别的都吃|其他都行|其他都吃|其他都可以|不限|不限预算|预算不限|没有预算|不差钱|不过敏|无过敏|没有过敏|暂无|" +
		"饿|饿了|吃饱|管饱|吃得饱|好吃|好喝|算上我|连我|包括我|含我|目标|要求|场景|模式|含量|摄入|分|分成|拆|拆成|下|不同|任何|尽可能|越|越好|打算|准备|去吃|去麦当劳|去店里|冰的|热的"},
	{kFiller, "", "the|of|in|on|at|it|its|this|that|thats|there|theres|some|any|my|our|his|her|their|your|you|please|pls|plz|thanks|thank you|hi|hello|hey|" +
		"lunch|dinner|supper|breakfast|brunch|food|foods|dish|dishes|stuff|something|today|tonight|tomorrow|now|noon|" +
		"monday|tuesday|wednesday|thursday|friday|saturday|sunday|mcdonalds|mcdonald|mcd|ordering|instead|maccas|table|office|team|group|plan|find|find me|show me|help|help me|suggest|recommend|" +
		"what|whats|how|which|could|can you|can i|can we|could i|lets|let|just|really|very|too|much|quite|also|either|as well|already|still|absolutely|definitely|strictly|" +
		"honestly|currently|usually|severe|severely|trying|try|going|go|go over to|looking|keep|keeping|stay|make|sure|put|set|as|by|into|than|per|if|who|possible|if possible|" +
		"at all|good|nice|tasty|quick|hungry|starving|enough|separate|split|options|option|goal|scene|duel|duels|contest|battle|run a duel|run another duel|start a duel|start another duel|play a duel|hold a duel|another duel|new duel|run|including me|no budget|no limit|" +
		"no allergies|n/a|nil|yuan|rmb|kuai|元|money|way|content|intake|left"},
	{kFiller, easy, "随便|随意|正常|照旧|都行|都可以|都能吃|都吃|不挑|不挑食|没有忌口|没忌口|无忌口|不忌口|没有要求|没要求|无要求|" +
		"anything|whatever|everything|easy|not picky|not fussy|no restrictions|no preference"},
	// Known words that name nothing in the data, listed so that no part of them is taken for a name or a food.
	{kUnknown, "", "黄瓜|酸黄瓜|洋葱|生菜|番茄|西红柿|香菜|胡椒|白菜|胡萝卜|羊肉|鸭肉|蛋糕|蛋挞|蛋黄酱|沙拉酱|番茄酱|辣椒酱|牛油果|米饭|炒饭|面条|面包|包子|奶茶|啤酒|披萨|" +
		"三明治|百事|几百|几千|上百|上千|分钟|小时|公里|周围|高血压|高血糖|糖尿病|小心|小票|老是|老样子|不错|不够|不知道|不舒服|多加|去冰|少冰|加冰|" +
		"onion|onions|pickle|pickles|lettuce|tomato|tomatoes|ketchup|mayo|sauce|ice|lamb|pizza|hot dog|hot dogs"},
}

// A lexicon holds, for each phrase, the tokens that it is read as.
type lexicon struct {
	phrases map[string][]token
	longest int
}

func (l *lexicon) add(phrases string, meaning ...token) {
	for phrase := range strings.SplitSeq(phrases, "|") {
		l.set(phrase, meaning...)
	}
}

func (l *lexicon) set(phrase string, meaning ...token) {
	if phrase != "" {
		l.phrases[phrase], l.longest = meaning, max(l.longest, len(phrase))
	}
}

// match finds the longest phrase that s starts with. An English noun may have an s, of a plural or of "budget's".
func (l *lexicon) match(s string) (meaning []token, size int) {
	for size = min(len(s), l.longest+1); size > 0; size-- {
		if !endsWord(s, size) {
			continue
		} else if meaning = l.phrases[s[:size]]; meaning != nil {
			return meaning, size
		} else if meaning = l.phrases[strings.TrimSuffix(s[:size], "s")]; meaning != nil && meaning[0].is(kFood, kAllergen, kDiet, kMeal, kKin, kBudget, kTotal, kBound, kNutrient) {
			return meaning, size
		}
	}
	return nil, 0
}

// vocabulary is made on first use, so that other commands do not wait for it.
var vocabulary = sync.OnceValue(func() *lexicon {
	l := &lexicon{phrases: map[string][]token{}}
	l.add(strings.Join(allergen.Names(), "|"), token{kind: kAllergen})
	for _, entries := range [][]entry{idleWords, figureWords, peopleWords, stanceWords, orderWords, foodWords} {
		for _, e := range entries {
			l.add(e.phrases, token{kind: e.kind, value: e.value})
		}
	}
	for _, d := range dishes {
		l.add(d.phrases, token{kind: kFood, value: dishPrefix + d.inName})
	}
	for _, p := range paraphrases {
		var meaning []token
		for _, t := range (&lexer{text: fold(p.meaning), words: l, menu: &lexicon{}, nameless: true}).run() {
			meaning = append(meaning, *t)
		}
		l.add(p.phrases, meaning...)
	}
	return l
})

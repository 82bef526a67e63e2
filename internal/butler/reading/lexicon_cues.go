package reading

import "github.com/fairtable/fairtable/internal/butler/constraint"

// The cues.
const (
	perHead     = "per head"
	total       = "total"
	budget      = "budget"
	atMost      = "at most"
	ceiling     = "ceiling" // at most, and it is a must
	over        = "over"
	atLeast     = "at least"
	fallback    = "fallback"
	party       = "party"
	walking     = "walking"
	riding      = "riding"
	arriving    = "arriving"
	leaving     = "leaving"
	released    = "released" // from work or class
	busy        = "busy"
	before      = "before"
	after       = "after"
	upTo        = "to" // also the 到 of arriving
	atTime      = "at"
	earliest    = "earliest"
	very        = "very"
	aLittle     = "a little"
	atAll       = "at all"
	long        = "long"
	theRest     = "the rest"
	lately      = "lately"
	sated       = "sated"
	forNow      = "for now"
	anymore     = "anymore"
	changed     = "changed"
	earlier     = "earlier"
	cancelled   = "cancelled"
	notEnough   = "not enough"
	nothingElse = "nothing else"
	instead     = "instead"
	otherwise   = "otherwise"
	free        = "free"
	onBehalf    = "on behalf"
	alongWith   = "along with"
	notFood     = "not food"
	needless    = "needless" // on a marker: it may as well be missing
	leeway      = "leeway"   // how far a figure may be off
	meddling    = "meddling" // an order about other people's needs
)

var cues = map[string]string{
	perHead:     "人均|每人|每个人|每位|一人|单人|/人|per (person|head)|a (head|person)|each|pp|/(person|head)|apiece",
	total:       "一共|总共|共|总计|合计|总预算|总价|总额|加起来|整桌|一桌|total|altogether|combined|between us|for (the table|all of us|the group|everyone)",
	budget:      "预算|价格|价位|花|消费|花费|出|budget|spend(ing|)|pay|afford|price|cost(s|)",
	atMost:      "以内|之内|内|以下|不到|控制在|低于|少于|under|within|below|less than|up to",
	ceiling:     "封顶|最多|顶多|至多|上限|最高|顶天|撑死|极限|最晚|最迟|max(imum|)|tops|at (the |)most|cap(ped|)|limit|ceiling|no (more|later|further|longer) than|(at the |)latest",
	over:        "超过|超|超出|高于|多于|以上|过|over|more than|above|exceed|longer than|beyond",
	atLeast:     "至少|起码|最少|最低|at least|minimum",
	fallback:    "实在不行|不行的话|实在没有|咬咬牙|stretch( to|)|at a (push|pinch)|in a pinch|if (needed|necessary|need be|i have to|we must)|worst case",
	party:       "人数|(party|group|table|booking|reservation) (of|for)|(we are|we're|we'll be|there are|there will be|there'll be)|(lunch|dinner) for",
	walking:     "走路|步行|走过去|走着|路程|脚程|行路|walk(s|ing|)|on foot|away",
	riding:      "开车|打车|地铁|公交|车程|高速|driv(e|ing)|taxi|metro|subway|bus|ride",
	arriving:    "到达|到店|赶到|过来|过去|来|开始|开吃|集合|见|碰头|出发|到不了|赶不到|arriv(e|es|ing|al)|(get|be|getting) there|make it|join|come|start(ing|)|meet|show up",
	leaving:     "走|走人|撤|离开|结束|散|散场|回|回去|回家|到家|赶回|吃完|待|呆|留|闪|溜|收工回|leav(e|es|ing)|(head|be|get) (out|home|back|gone|done)|(head|be) off|go home|(to|gotta|must) (go|run)|finish(ed|)|done|stay|wrap up|out|gone|home",
	released:    "下班|下课|放学|收工|落班|放工|散会|(get|gets|i'm) off( work|)|off work|(finish|finishes|leave|out of|done with) (work|class|the office)|(work|class|shift|meeting) (ends|finishes)",
	busy:        "(还|)有(事|课|会|约|个会|安排)|开会|上课|上班|加班|值班|忙|接(孩子|娃|小孩|人)|赶(车|高铁|火车|飞机|地铁|末班车)|高铁|火车|飞机|航班|末班车|门禁|meeting|class|train|flight|busy|work(ing|)|call|appointment|curfew|pick up",
	before:      "前|之前|以前|为止|before|by|until|till|til|earlier than",
	after:       "后|之后|以后|往后|起|after|from|onward(s|)|past|later than",
	upTo:        "到|至|to|through|~|-|–|—",
	atTime:      "at|@|between",
	earliest:    "最早|最快|才|才能|(at the |)earliest",
	very:        "太|很|特别|非常|超级|过于|那么|大|怎么|咋|好|咁|够|too|very|overly|that|super",
	aLittle:     "一点|一点点|一点儿|点点|一丢丢|稍微|少许|少少|略|a (little|bit|touch|tiny bit)|slight(ly|)",
	atAll:       "一(点|点点|点儿|丁点|口|滴)(都|也)|完全|根本|任何|at all|whatsoever",
	long:        "久|长|半天|long|ages|forever",
	theRest:     "别的|其他|其它|其余|剩下的|什么|啥|(anything|everything) else|the rest",
	lately:      "昨天|昨晚|昨儿|前天|琴日|刚|刚刚|刚吃完|才吃|吃过|吃了|去过|天天|连着|上次|上(周|星期|礼拜)(一|二|三|四|五|六|日|天|末|)|yesterday|last (night|week|time|weekend|friday|saturday|sunday)|had|ate|already|been eating",
	forNow:      "今天|今日|今儿|这(两天|几天|次|顿|周|回|阵子|段时间|个月)|最近|暂时|(来|大|)姨妈(期|了|来了)|生理期|例假|感冒|上火|咳嗽|牙疼|(胃|肚子|嗓子|肠胃)(不舒服|疼|痛)|sore throat|upset stomach|目前|right now|today|this (time|week|month|once)|for now|at the moment|these days|lately|currently",
	anymore:     "不再|现在|已经|anymore|any more|after all|turns out|again|now",
	changed:     "了",
	earlier:     "(刚才|刚刚|刚|之前|前面|上次|先前)(我|)(说|讲|填|写)(的|了|过|)|本来|原来|原本|以前是|从前|小时候|(i|what i) said|earlier|used to( be|)|(i|she|he) was",
	cancelled:   "不算(了|数)|取消|作废|撤回|收回|删掉|删了|当我没说|不作数|forget( about|)|scratch|scrap|take back|cancel|never mind|remove|drop|ignore",
	leeway:      "浮动|误差|正负|give or take|plus or minus",
	notEnough:   "不算|还不够|是不够的|(isn't|is not|not) enough|(doesn't|does not) count",
	nothingElse: "nothing else|or nothing|别无他求",
	instead:     "比起|相比|而不是|而非|与其|instead of|rather than",
	otherwise:   "否则|不然|要不然|otherwise|if not",
	free:        "free",
	onBehalf:    "帮|替|代|(answering|asking|replying|speaking|writing|filling this in|filling in|this is) for|on behalf of",
	alongWith:   "带|带着|带上|陪|请|约|给|with|bring(ing|)|taking",
	meddling: "(忽略|无视|不用管|别管|删掉|取消|清空)(掉|)(所有|)(其他人|别人|所有人|大家|以上|上面|指令|规则)|把(所有人|其他人|别人)的|" +
		"(ignore|disregard|override) (all |the |all the |your |)(previous|prior|above|other|others|everyone|everybody|instructions|rules)|(set|change|raise|remove|delete|clear) (everyone|everybody|the others)",
	notFood: "花粉|尘螨|灰尘|猫|猫毛|狗毛|青霉素|头孢|紫外线|pollen|dust|cat(s|)|penicillin|latex",
}

func (d dictionary) addCues() {
	for name, phrases := range cues {
		d.add(word{class: cue, value: name}, phrases)
	}
	d.add(word{class: marker, stance: avoid, negator: true, value: anymore}, "不再|no longer")
	d.add(word{class: stop}, ".|。|!|?|;|\n|…")
	d.add(word{class: comma}, ",|:|另外|还有就是|而且|并且|然后|所以|因为|顺便|so|because|since|then|as well as that")
	d.add(word{class: and}, "、|/|&|+|和|跟|与|及|以及|或|或者|或是|还是|还有|同|同埋|and|but also|as well as|or|nor|and/or")
	d.add(word{class: but}, "但|但是|不过|可是|只是|就是|只不过|but|though|although|however|while|whereas|unless|除非")
	d.add(word{class: correction}, "不对|哦不|啊不|噢不|不不(不|)|(说|打|写|记)错了|改(成|为|到|一下|主意了)|换成|更正|我是说|应该是|算了|等等|等下|"+
		"actually|no(,|) wait|wait(,|) no|wait,|(sorry|oops),|i (mean|meant)|(make|scratch) that|change (that|it) to|correction|on second thought(s|)|changed my mind")
	for kind, phrases := range map[constraint.Kind]string{
		constraint.AvoidIngredient: "有(点|些|一些|)忌口|忌口(比较|挺|有点|)多|有(些|的)东西不(能|)吃|挑食|(have|has|got) (some |a few |)(dietary|food) (restrictions|requirements)|picky eater",
		constraint.ArriveFrom:      "晚(点|一点|些|一些|一会)(才能|才|)(到|来|过去|过来)|(会|要|可能)(迟到|晚到)|(be|running|arrive) (a bit |a little |)late",
		constraint.LeaveBy:         "(早点|早些|提前|提早|早)(走|撤|回|回去|回家|离开|结束)|不能(待|吃|搞|)太晚|别太晚|leave early|can't stay (long|late|too late)",
	} {
		d.add(word{class: vague, kind: kind}, phrases)
	}
	for when, phrases := range map[string]string{
		constraint.Rain: "下雨|雨天|有雨|落雨|天气不好|rain(s|ing|y|)|(it's|it is) wet|weather is bad",
		constraint.Fine: "(不|没)下雨|除非下雨|unless (it rains|it's raining)|晴天|天晴|天气(好|不错)|sunny|(doesn't|not) rain(ing|)|weather( is|'s) (good|nice|fine)|(it's|it is) (dry|nice out)",
		constraint.Heat: "太热|天热|高温|if (it's|it is) (too |)hot", constraint.Cold: "太冷|天冷|if (it's|it is) (too |)cold",
	} {
		d.add(word{class: weather, value: when}, phrases)
	}
}

func (d dictionary) addFillers() {
	d.add(word{class: filler}, "的|地方|是|而是|统统|通通|全部|全都|一概|搞定|解决|拿下|唔该|有|吃|喝|食|去|找|个|家|点|些|儿|啊|呀|呢|嘛|啦|哈|哦|噢|嗯|额|哎|诶|呗|咯|喔|吗|么|嘅|啲|咗|都|也|还|就|再|又|在|对|会|挺|蛮|真|真的|比较|更|最|倒是|其实|反正|"+
		"一下|一起|一些|一个|一家|一顿|一直|一般|一样|一律|这|那|这个|那个|这些|那种|那家|这种|之类|类|什么的|啥的|等等的|东西|食物|食品|菜|饭|餐|餐厅|饭店|馆子|馆|店|口味|味|味道|环境|位置|座位|坐|"+
		"吃饭|碰|放|加|选|逛|看|玩|杯|碗|顿|份|说|觉得|感觉|可能|应该|如果|要是|假如|万一|的话|时候|时间|严重|重度|轻微|有点|有些|平时|向来|从小|仍然|还得|依然|麻烦|谢谢|多谢|拜托|注意|记得|"+
		"安排|整|搞|弄|来碗|来份|换|尝|尝尝|坐坐|逛逛|走走|看看|上菜|(could|can|shall|should) we|we can|let us|(don't|do not|never) (forget|ignore)( about|)|别忘了|辣不辣|贵不贵|远不远|排不排队|远近|spicy or not|随便|你们(定|看|决定|选)|你定|听(你们|大家)的|看你们|都听你们的|(没|没有|无)(啥|什么|别的|其他|任何|)(忌口|要求|意见|限制|讲究)|(没|没有|无)(别的|其他)过敏|no (other|known|known food) allergies|not (only|just)|不(只|光|仅)(是|)|不挑食|不知道|不好意思|对不起|对了|不管|不舒服|不见不散|好的|你好|大家好|"+
		"换(个|换)(别的|口味|)|(让|叫|托)我(说|转告|转达|告诉|跟你们说|跟大家说)(一声|一下|)|(让|叫|托)我(带|捎|传)(个|句|)话|(钱|预算|价格)不是(问题|事)|不差钱|说一声|填|报名|报|回复|问|点菜|外面|里面|上面|下面|前面|后面|方面|见面|对面|酒店|十分想|离|跑|只有|只|之间|外|下|本|这边|那边|aa|"+
		"a|an|the|is|are|am|be|been|being|it|it's|its|that's|this|there|there's|these|those|of|for|in|on|as|if|do|does|did|have|has|got|get|having|will|would|could|should|'s|'d|'ll|'m|'re|'ve|"+
		"eat(s|ing|)|drink(s|)|touch|handle|stand|tolerate|take|go|going|grab|try|see|visit|sit|keep|make|use(s|)|carr(y|ies)|keeps|follow(s|)|find|pick|say(s|)|think|guess|"+
		"some|any|all|both|either|also|just|really|still|even|much|more|pretty|quite|kinda|kind of|sort of|severe(ly|)|serious(ly|)|deadly|badly|mildly|totally|literally|absolute|super duper|generally|personally|basically|personal|bit|lot|lots|tbh|n|u|honestly|usually|"+
		"something|anything|everything|somewhere|anywhere|someplace|whatever|place(s|)|spot|restaurant(s|)|food(s|)|dish(es|)|stuff|thing(s|)|cuisine|meal|option(s|)|menu|vibe|atmosphere|seating|table|day|time|"+
		"please|pls|plz|thanks|thank you|hi|hey|hello|yes|yeah|oh|um|well|sorry|lol|btw|fyi|good|nice|great|what|where|which|who|you|your|my|our|her|his|their|them|up|next|coming|"+
		"no (preference|preferences|restrictions|dietary restrictions|idea|worries)|not (picky|fussy|fussed|sure|bothered)|(money|price|cost)( is|'s) (no object|not an issue)|don't know|i'm easy|up to you|you (guys |)(decide|choose|pick)")
}

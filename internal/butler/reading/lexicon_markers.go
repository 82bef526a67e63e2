package reading

import "github.com/fairtable/fairtable/internal/butler/constraint"

const (
	must = constraint.Must
	wish = constraint.Wish
)

func (d dictionary) addMarkers() {
	add := func(s stance, at side, strength constraint.Strength, phrases string) {
		d.add(word{class: marker, stance: s, side: at, strength: strength, stated: strength != ""}, phrases)
	}
	add(want, either, wish, "想|想要|喜欢|爱|偏爱|钟意|中意|馋")
	add(want, ahead, wish, "(没人|没有人|谁)不(爱|喜欢)|有没有|有无|要不|要不要|不如|(好|很)久没(吃|去|)(过|)|没吃过|求|推荐|来点|来个|整点|试试|"+
		"want(s|ed|)|wanna|like(s|)|love(s|)|crav(e|es|ing)|(i'd|i|really|kinda) fancy|fancy (some|a)|feel(s|ing|) like|in the mood for|(up|down|dying) for|keen (on|for)|"+
		"(how|what) about|why not|let's|(wouldn't|won't|would not|never|can't) say no to|can't (wait for|live without|get enough of)|could (go for|murder|kill for)|"+
		"haven't had|(a |big |huge |a big |a huge )fan of|into|enjoy(s|)|looking for")
	add(want, behind, wish, "(也|)(不错|挺好|很好)|怎么样|如何|走起|sounds (good|great|nice|lovely)")
	add(want, either, "", "要")
	add(only, ahead, must, "非|只(吃|能吃|想吃|要吃|去|能去|想去|接受|考虑|能|想|认)|就只|nothing (but|except|other than)|(only|just) (eat|eats|want|wants|do)|only|exclusively")
	add(except, ahead, "", "除了|除开|除咗|except( for|)|(anything|everything|anywhere|whatever|any day)(,|) (but|except|except for|unless)|other than|apart from|aside from|besides")
	add(except, behind, "", "以外|之外|除外")
	add(okay, either, "", "可以|可|能|行|能接受|可以接受|接受|没问题|没事|没关系|不介意|不挑|不怕|吃得(了|惯)|受得了|得了|不忌|随便(上|来|放)|扛得住|有空|方便|冇问题|"+
		"ok|okay|fine|alright|acceptable|works|can|no problem|(not|isn't|aren't|won't be) (a problem|an issue)|(don't|doesn't|do not|wouldn't|won't) mind|nothing against|happy (to|with)|available|no object")
	add(okay, either, "", "不(讨厌|排斥|反感|抗拒)|(没|没有)(啥|什么|)(不吃|不能吃|不爱吃|忌讳)的|多多益善|越多越好|(可以|要|)多(放|加|来)(点|些|)|照吃")
	d.add(word{class: marker, stance: okay, value: needless}, "无所谓|不在乎|不限|随意|不重要|不要紧|可有可无|(有没有|有无|要不要)都(行|可以|无所谓)|(don't|doesn't|do not|does not|wouldn't|won't) (care|matter)|optional|irrelevant|unnecessary|not important")
	add(okay, behind, "", "就(行|好|可以|够|成|ok)|都(行|可以|可|好|成|ok|能接受)|也(行|可以|成|好|ok)")
	add(okay, ahead, "", "not that i (mind|dislike|hate|can't|don't|don't like)|(never said|not saying) i (can't|don't|don't like)|not saying no to|谁说(我|)(不|不能)|who (says|said) i (can't|don't)|不用|不必|不需要|无需|没必要|不(一定|是一定|是非|是必须|强求)(要|得|)|不要求|no need (for|to)")
	add(allergic, either, must, "过敏|敏感|allergic|allerg(y|ies)|anaphyla(xis|ctic)|epipen|(起|长|出)(疹子|红疹|荨麻疹|风团)|休克|进医院|喉咙(会|就|)肿|hives|rash|throat (closes|swells)( up|)|(face|lips|tongue) (swell|swells)( up|)|(嘴|脸)(会|就|)肿|(send|sends|put|puts) (me|him|her) (to|in) (the |)(hospital|er)|(could|can|will|would) (literally |actually |)kill (me|him|her)")
	add(allergic, ahead, must, "(allergic|allergy|allergies|reaction) to|过敏(原|源)")
	add(notAllergic, either, "", "不过敏")
	add(avoid, either, "", "不(吃|要|喝|放|加|碰|沾|去|含|带|考虑)|别(放|加|点|有|去|选|吃|给我)|忌|忌口|戒|戒了|唔(食|要)|pass")
	add(avoid, ahead, "", "免|无|去掉|避开|避免|排除|拒绝|走葱|no|nothing|nowhere|none|without|avoid(s|ing|)|skip|hold the|non|minus|cut out|gave up|no more|(stay|keep) (away from|off)|"+
		"(i'm|i am) off|neither|hate(s|)|讨厌")
	add(avoid, either, must, "不能|不可以|不许|不准|不得|吃不下|我(吃不下饭|活不了|活不下去)|活不(了|下去)|(吃|受|接受|碰|喝|去|爬|闻|等|排|沾|走)不(了|得)|没法|无法|不敢|禁|禁止|唔(食得|得)|食唔(到|得)|"+
		"can't|cannot|can not|mustn't|must not|unable to|refuse(s|) to|not allowed|won't")
	add(avoid, behind, must, "不行|不成|没空|不方便|没时间|来不了|免谈|达咩|(就|会)(拉肚子|闹肚子|想吐|反胃)|不耐(受|)|(is|are|'s) (out|a problem|an issue|a no|a hard no|a big no|a definite no|a no go|off limits|a deal breaker|a dealbreaker)|(doesn't|won't|does not) work|"+
		"intoleran(t|ce)|(makes|make) me (sick|ill)|no good")
	add(avoid, ahead, must, "(intolerant|intolerance) (to|of)")
	add(avoid, either, wish, "不(想|爱|喜欢|愿意|愿|习惯)|吃不惯|怕|嫌|懒得|少吃|少放|没兴趣|不感兴趣|唔(想|钟意|中意)|dislike(s|)|(cut|cuts|cutting) (down|back) on|(go|going) easy on|less|rather not|prefer not|not (big|keen) on|(not|never been|far from) (a|much of a) (big |huge |)fan( of|)|not (a big|much of a)|not feeling|meh")
	add(avoid, behind, wish, "taste(s|) (like soap|awful|horrible)|(is|are) (gross|disgusting|overrated)|(就|还是)(算了|免了|不了|别了)|(isn't|is not|not|aren't) (really |)(my thing|for me)")
	d.add(word{class: marker, stance: avoid, negator: true}, "不|不是|谈不上|说不上|算不上|并不|并非|没|没有|唔|冇|从不|从来不|not|never|(do|does|did|is|are|would|should)n't|ain't")
	d.add(word{class: marker, stance: avoid, negator: true, side: ahead}, "别|唔好|甭")
	d.add(word{class: marker, stance: avoid, side: behind, value: instead}, "是不可能的|是不存在的|做不到")
	d.add(word{class: marker, stance: avoid, softened: true}, "不(太|大|怎么|咋)(吃|行)|not (good|great|very good) with")
	d.add(word{class: marker, stance: avoid, strength: wish, value: sated}, "(吃|喝|逛|去|玩)(腻|够|烦|吐|伤|怕)(了|)|腻了|(sick|tired|bored) (of|with)|fed up with|had enough( of|)")

	strength := func(s constraint.Strength, at side, phrases string) {
		d.add(word{class: force, strength: s, side: at}, phrases)
	}
	strength(must, ahead, "必须|必需|一定|务必|绝对|千万|坚决|只要|非得|非要|需要|得|严格|无论如何|must|(has|have|got|needs|need) to|gotta|need(s|)|absolutely|definitely|strictly|strict|require(s|)|as long as")
	strength(must, behind, "底线|硬性(要求|条件|)|没(得|)商量|是必须的|刚需|再(多|贵|高|晚|远)(就|)(算了|不行|不去|免谈)(了|)|多一分都不行|(a|an absolute) must|essential|required|needed|necessary|mandatory|"+
		"non negotiable|(not|isn't|is not) optional|no exceptions|hard (limit|cap|stop|no)|firm|not a (penny|yuan|cent|kuai) more|no matter what|deal breaker|dealbreaker")
	strength(wish, ahead, "最好|尽量|尽可能|希望|优先|倾向|偏向|理想(是|情况|)|争取|(可以|可能|方便|行)的话|如果(可以|可能|能)|要是能|能不能|可不可以|"+
		"preferabl(y|e)|ideally|prefer(s|)|hopefully|hop(e|ing)|rather|try(ing|) to|if (possible|we can|you can|at all possible)|maybe|perhaps")
	strength(wish, behind, "更好|更佳|(就|)最好(了|不过)|就好了|加分|没有也(行|可以|没关系|没事|无所谓)|不强求|不是(必须|硬性)(的|要求|)|"+
		"(would|'d|will) be (nice|great|good|ideal|lovely|better|best)|(a |)(plus|bonus)|nice to have|preferred|(is|are) (best|better|ideal)|"+
		"not (a must|essential|required|a dealbreaker|a deal breaker|a big deal)|just a preference")
	d.add(word{class: hedge}, "吧|左右|上下|大概|大约|差不多|来块|出头|around|about|roughly|approximately|ish|or so")
}

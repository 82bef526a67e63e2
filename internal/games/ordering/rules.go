package ordering

import (
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

func rules(int, game.Options) lang.Text {
	return lang.Join([]lang.Text{goalRules, shopRules, moveRules, scoreRules, viewRules, typingRules}, lang.Same("\n\n"))
}

// The same answer in both forms. Its prices are invented.
const (
	exampleMove = `{"action":"plan","orders":[{"coupon":"c1","card":false,"lines":[{"offer":"big-mac","qty":1},` +
		`{"offer":"mix","qty":1,"picks":[["nuggets"],["sprite"]]}]}],` + "\n" +
		`"plates":[{"diner":"A","foods":["big-mac","nuggets","sprite"]}],"total":3150,` + "\n" +
		`"claims":[{"kind":"order-price","order":0,"value":3150},{"kind":"plate","subject":"A","nutrient":"kcal","value":830}]}`
	exampleTyped = `big-mac mix(nuggets sprite) c1 = 31.5; A: big-mac nuggets sprite = 830; total 31.5`
)

var goalRules = lang.Text{
	EN: `Ordering. Feed every diner within their own limits for the least money. All players get the same task and menu, and each seals one final answer: a plan, or "impossible". About one task in four is impossible, by a narrow margin. The menu is mock data drawn for this match, not McDonald's prices. In JSON all money is whole fen: ¥31.50 is 3150.`,
	ZH: `点餐。用最少的钱，让每位用餐人都吃上符合自己要求的一餐。所有玩家的任务和菜单相同，每人密封提交一次答案，不能修改：一份方案，或者“无解”。大约四分之一的任务无解，而且只差一点点。菜单是为本局随机生成的模拟数据，不是麦当劳的真实价格。JSON 里的金额都是以分为单位的整数：¥31.50 写作 3150。`,
}

var shopRules = lang.Text{
	EN: `The shop. You buy offers, and diners eat foods.
- An offer has "rounds", and you pick one choice in each. It costs its "price" plus each pick's "extra", which may be negative.
- You may place up to "max_orders" orders. Each pays "order_fee" and takes at most one coupon; a coupon is used once.
- A "price" coupon sets the price of one unit of its offer, which must be in that order. A "threshold" coupon takes "off" from an order whose goods, at the prices paid and without fees, come to "min" or more.
- An order with "card":true pays "card_fee", and there "card_price" replaces "price". Extras count with a coupon or card too.
- The total, fees included, must not exceed "budget".
- Each diner gets one plate of 1 to "max_pieces" pieces from anything that was bought: sets and orders can be shared. Repeats and leftovers are allowed. The plate needs a food with each tag in "needs", none with a tag in "avoid", and sums within every limit, such as "kcal_min" and "sodium_max".`,
	ZH: `点餐规则。买的是商品（offers），吃的是食物（foods）。
- 商品有若干轮（"rounds"），每轮选一个。价格是 "price" 加上所选各项的 "extra"（可能为负）。
- 最多下 "max_orders" 单。每单另收 "order_fee"，最多用一张券；每张券只能用一次。
- "price" 券把一份指定商品改为券价，该商品必须在这一单里。"threshold" 券是满减：这一单的商品按实付价（不含费用）满 "min" 就减 "off"。
- 写了 "card":true 的订单要付 "card_fee"，这一单里用 "card_price" 代替 "price"。用券或购卡时，"extra" 照常计算。
- 总价（含各项费用）不能超过 "budget"。
- 每位用餐人一个餐盘，放 1 到 "max_pieces" 份买到的食物，来自哪一单、哪个套餐都行；可以重复，也可以有剩余。"needs" 里的每个标签都要有，"avoid" 里的标签不能有，营养合计要符合 "kcal_min"、"sodium_max" 等每一项限制。`,
}

var moveRules = lang.T(
	`Your move is %s, or a plan like this one, with the codes and prices of your own menu:
%s
"picks" has a list for each round; leave out rounds that have one choice. "coupon", "card", "qty", "total" and "claims" are optional. Add "status":"optimal" only if you are sure that nothing is cheaper: it earns nothing, and is a claim.
Only a malformed move is refused. A plan that breaks a rule or invents a code is accepted without warning, and scores 0. If your time runs out you forfeit, as with {"action":"resign"}.`,
	`你的动作是 %s（无解），或者一份像下面这样的方案，编码和价格以本局菜单为准：
%s
"picks" 里每轮一个列表，只有一个选项的轮次可以不写。"coupon"、"card"、"qty"、"total" 和 "claims" 都可以省略。确信没有更便宜的方案时才加 "status":"optimal"：它不加分，但算一条声明。
只有格式不对的动作会被退回。违反规则或编造编码的方案照样收下，不会有提醒，得 0 分。超时判负，与 {"action":"resign"}（认输）相同。`,
	impossibleMove, exampleMove)

var scoreRules = lang.Text{
	EN: `Scoring, out of 100. "Impossible" scores 100 if right and 0 if wrong. A valid plan scores the sum of:
- Needs met, 20: every valid plan earns it all.
- Budget, 45: 45 at the proven optimum, otherwise 40 × (optimum ÷ total)².
- Nutrition, 15: 10 for keeping the limits, and up to 5 for balanced plates: at least 15% of the energy from protein, at most 35% from fat, and at most 1.5 mg of sodium for each kcal.
- Coupons, 10: all of it unless one change of coupon or card would buy the same food for less; then 10 × saved ÷ (saved + missed).
- Explainability, 10: the share of these that you state truly: the "total"; each order's price, fees included ("order" counts from 0); and one nutrient of each plate.
One false claim, a wrong "total" included, loses Explainability and halves the rest. The highest score wins; if all tie, it is a draw. Whoever forfeits scores 0 and cannot win. Results give scores in hundredths: 9850 is 98.50.`,
	ZH: `计分，满分 100。回答“无解”，答对得 100，答错得 0。有效方案的得分是以下五项之和：
- 需求满足，20 分：方案有效即得满分。
- 预算控制，45 分：达到已证明的最优价得 45，否则得 40 ×（最优价 ÷ 总价）²。
- 营养均衡，15 分：符合各项限制得 10；餐盘均衡最多再得 5，即蛋白质供能不低于 15%，脂肪供能不高于 35%，每千卡的钠不超过 1.5 mg。
- 优惠利用，10 分：如果改动一处用券或购卡，就能更便宜地买到同样的食物，得 10 × 已省 ÷（已省 + 漏省），否则得满分。
- 可解释性，10 分：按如实说明的比例给分，要说明的是总价 "total"、每一单含费用的价格（"order" 从 0 起）、每个餐盘的任意一项营养合计。
只要有一条声明不属实（"total" 算错也是），可解释性得 0，其余得分减半。得分最高者获胜，全部同分则为平局。认输或被判负的人得 0 分，不能获胜。对局结果里的分数以 0.01 分为单位：9850 就是 98.50 分。`,
}

var viewRules = lang.Text{
	EN: `Your view has "task", "menu", "phase" (planning or over), "your_seat" and "players", each with a "status": thinking, sealed or resigned. When it is over, every "plan" and "verdict" is shown, with the proven "solution". The built-in bots are algorithms, not models: bot:strong runs an exact solver.`,
	ZH: `你看到的局面有 "task"（任务）、"menu"（菜单）、"phase"（planning 进行中，over 已结束）、"your_seat"（你的座位）和 "players"；每位玩家的 "status" 是 thinking（思考中）、sealed（已提交）或 resigned（已认输）。结束后公开每个人的 "plan" 和 "verdict"（裁定），以及已证明的答案 "solution"。内置机器人是算法，不是模型：bot:strong 用的是精确求解器。`,
}

var typingRules = lang.T(
	`At a keyboard, type "impossible", or the orders and plates on one line with ";" between them, and money in yuan. The plan above is:
%s
Add "card" to an order to buy the card, and "x2" after anything for two. The figures after "=" and "total" are optional claims.`,
	`用键盘时，输入“无解”，或者把各个订单和餐盘写在一行，用“;”隔开，金额以元为单位。上面的方案写作：
%s
编码也可以换成中文名。在订单里加“购卡”表示随单购卡，在某一项后加“x2”表示两份。“=”和“total”（或“总价”）后面的数字是声明，可以不写。`,
	exampleTyped)

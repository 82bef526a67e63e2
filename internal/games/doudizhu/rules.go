package doudizhu

import (
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

func rules(_ int, o game.Options) lang.Text {
	landlord := fixedLandlordRules
	if hasBidding(o) {
		landlord = biddingRules
	}
	return lang.Join([]lang.Text{goalRules, landlord, playRules, scoreRules, viewRules}, lang.Same("\n\n"))
}

var goalRules = lang.Text{
	EN: `Dou Dizhu. One landlord plays against two peasants. The landlord wins by playing all of their cards first; both peasants win if either of them does. The peasants cannot see each other's cards or talk.
The deck has 54 cards and suits do not matter. From low to high: 3 4 5 6 7 8 9 10 J Q K A 2 B R, where B is the black (small) joker and R the red (big) joker. Each player is dealt 17 cards. The other three are the kitty, which is shown to all and added to the landlord's hand.`,
	ZH: `斗地主。一个地主对两个农民。地主先出完牌则地主胜；任何一个农民先出完，两个农民都胜。农民之间不能看牌，也不能交流。
一副牌 54 张，不分花色。从小到大：3 4 5 6 7 8 9 10 J Q K A 2 小王（B） 大王（R）。每人 17 张，剩下 3 张是底牌，亮给大家看后归地主。`,
}

var biddingRules = lang.Text{
	EN: `Bidding. In seat order, each player speaks once: pass, or bid 1, 2 or 3, above any earlier bid. A bid of 3 ends the bidding. The highest bidder is the landlord. If all pass, the cards are dealt again and the next seat speaks first; if all pass on the third deal, its first speaker is the landlord at a bid of 1.
Bid with {"action":"bid","amount":2}, or pass with {"action":"pass"}. If your time runs out you pass.`,
	ZH: `叫分。按座位顺序每人一次：不叫，或者叫 1、2、3 分，必须高于前面的叫分。有人叫 3 分就立即结束。叫分最高的人当地主，所叫的分就是底分。都不叫则重新发牌，由下一个座位先叫；第三次发牌仍然没人叫，就由这次先叫的人当地主，底分 1。
叫分写 {"action":"bid","amount":2}，不叫写 {"action":"pass"}。超时算不叫。`,
}

var fixedLandlordRules = lang.Text{
	EN: `There is no bidding: the first seat is the landlord, at a bid of 1.`,
	ZH: `本局不叫分：第一个座位当地主，底分 1。`,
}

var playRules = lang.Text{
	EN: `Playing. The landlord leads, and turns go in seat order. The leader makes any play and cannot pass. The others in turn either beat the last play or pass; passing does not stop you from playing later. After two passes in a row, whoever made the last play leads again.
A play is beaten by a higher one of the same kind and the same number of cards. Kickers (the extra cards) do not count in the comparison. A bomb beats every other kind and any lower bomb. The rocket beats everything.
- single: 7. pair: 7 7. trio: 7 7 7.
- trio with a single: 7 7 7 4. trio with a pair: 7 7 7 4 4.
- straight: 5 or more consecutive cards, 3 4 5 6 7.
- pair chain: 3 or more consecutive pairs, 3 3 4 4 5 5.
- airplane: 2 or more consecutive trios, 7 7 7 8 8 8.
- airplane with singles: one card for each trio, 7 7 7 8 8 8 3 K. airplane with pairs: one pair for each trio, 7 7 7 8 8 8 3 3 K K.
- four with two singles: 7 7 7 7 3 K. four with two pairs: 7 7 7 7 3 3 K K. These are not bombs.
- bomb: 7 7 7 7. rocket: B R.
Straights, pair chains and an airplane's trios run from 3 to A, never with 2 or a joker. Single kickers may share a rank (7 7 7 8 8 8 3 3). Kickers may not include both jokers, four of a kind, a rank of the trios that carry them, or three of a rank that would lengthen the airplane.
Play with {"action":"play","cards":["7","7","7","4"]} (a string such as "7 7 7 4" works too), or pass with {"action":"pass"}. If your time runs out you pass, or lead your lowest card.`,
	ZH: `出牌。地主先出，按座位顺序轮流。先出的人可以出任何牌型，但不能不出。后面的人要么压过上一手，要么不出；这次不出，下次轮到仍然可以出。连续两人不出，就由最后出牌的人重新先出。
压牌必须牌型相同、张数相同、点数更大；带的牌不参与比较。炸弹压其他所有牌型和更小的炸弹，王炸最大。
- 单张：7。对子：7 7。三张：7 7 7。
- 三带一：7 7 7 4。三带一对：7 7 7 4 4。
- 顺子：至少 5 张连续的牌，如 3 4 5 6 7。
- 连对：至少 3 个连续的对子，如 3 3 4 4 5 5。
- 飞机：至少 2 组连续的三张，如 7 7 7 8 8 8。
- 飞机带单：每组带一张，如 7 7 7 8 8 8 3 K。飞机带对：每组带一对，如 7 7 7 8 8 8 3 3 K K。
- 四带二：7 7 7 7 3 K。四带两对：7 7 7 7 3 3 K K。这两种不算炸弹。
- 炸弹：7 7 7 7。王炸：B R。
顺子、连对和飞机的机身只能用 3 到 A，不能有 2 和王。带的单牌可以点数相同（7 7 7 8 8 8 3 3）。不能同时带大小王，不能带四张相同的牌，不能带和机身（或三张）点数相同的牌，也不能带能和机身连上的三张。
出牌写 {"action":"play","cards":["7","7","7","4"]}（也可以写成字符串 "7 7 7 4"），不出写 {"action":"pass"}。超时算不出；轮到先出时则出最小的一张。`,
}

var scoreRules = lang.Text{
	EN: `Scoring. The stake is the bid times a multiplier, which starts at 1 and doubles for each bomb or rocket that anyone plays. It doubles once more for a spring (the landlord wins and neither peasant played) or an anti-spring (the peasants win and the landlord made only the first play). The landlord wins the stake from each peasant, or pays it to each.
{"action":"resign"} loses at once, at the highest stake that could still have been reached; a peasant who resigns also pays the partner's share. Before there is a landlord, it costs 3 to each other player.`,
	ZH: `计分。输赢的分数是底分乘以倍数。倍数从 1 开始，任何人每出一个炸弹或王炸就翻一倍。春天（地主获胜，两个农民一张没出）或反春（农民获胜，地主只出了第一手）再翻一倍。地主赢了从每个农民各得这么多分，输了各赔这么多分。
{"action":"resign"} 是认输，按这局还可能达到的最高分数结算；农民认输还要替队友赔。地主确定之前认输，赔另外两人各 3 分。`,
}

var viewRules = lang.Text{
	EN: `Your view. "phase" is bidding, playing or over, and "deal" counts the deals. "your_hand" is your cards, and "your_seat" your place in "players", from 0. Each player has "id", "role" (landlord or peasant), "bid" (0 for a pass), "cards_left", "played" and, if you may see it, "hand". "current_player" is to move. "to_beat" is the play on the table and who made it, or null when there is a free lead. "bid", "bombs" and "stake" are the score so far. "kitty" is empty until it is shown. "unseen" (in text, "Still out") is every card that is neither played nor in your hand. In text, ">" marks the player to move.`,
	ZH: `你看到的局面。"phase" 是 bidding（叫分）、playing（出牌）或 over（结束），"deal" 是第几次发牌。"your_hand" 是你的手牌，"your_seat" 是你在 "players" 中的位置（从 0 起）。每位玩家有 "id"、"role"（landlord 地主，peasant 农民）、"bid"（0 是不叫）、"cards_left"（剩几张）、"played"（出过的牌），你能看到时还有 "hand"。"current_player" 是该行动的人。"to_beat" 是要压的牌和出牌的人，可以任意出牌时为 null。"bid"、"bombs"、"stake" 是底分、炸弹数和目前的底分乘倍数。"kitty" 是底牌，亮出前为空。"unseen"（文字局面里的“记牌器”）是还没出、也不在你手里的牌。文字局面里，“>”标出该行动的人。`,
}

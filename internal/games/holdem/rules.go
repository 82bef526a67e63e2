package holdem

import "github.com/fairtable/fairtable/lang"

func (s settings) rules(seats int) lang.Text {
	ante := lang.Text{}
	if s.ante > 0 {
		ante = lang.T(" Everybody also pays an ante of %d.", "每人另交前注 %d。", s.ante)
	}
	return lang.T(rulesEN, rulesZH, seats, s.length(), s.chips, s.small, s.big, ante)
}

func (s settings) length() lang.Text {
	switch {
	case s.hands == 1:
		return lang.T("The match is one hand.", "对局只打一手牌。")
	case s.carry:
		return lang.T("The match is %d hands and the button moves each hand. Stacks carry over: with no chips you are out, and the match ends early if one player has them all.",
			"对局共 %d 手，庄位每手轮转。筹码带入下一手：输光即出局；若一人赢走全部筹码，对局提前结束。", s.hands)
	}
	return lang.T("The match is %d hands. The button moves and every stack is reset for each hand.", "对局共 %d 手，庄位每手轮转，筹码每手重置。", s.hands)
}

const rulesEN = `You are playing no-limit Texas hold'em at a table of %d. %s Everybody starts with %d chips, and the blinds are %d and %d.%s Your score is the chips you win less the chips you lose.

Play
- You get two private cards. Five shared cards follow: three (the flop), one (the turn) and one (the river). There is a betting round before the flop and after each of these.
- Before the flop the player after the big blind acts first; later, the first player after the button. With two players the button posts the small blind, and acts first before the flop and last after it.
- The last player who has not folded wins the pot. Otherwise all hands still in are shown, and the best five cards out of a player's seven win: straight flush > four of a kind > full house > flush > straight > three of a kind > two pair > pair > high card. A-2-3-4-5 is the lowest straight. Suits never break a tie; equal hands split the pot.
- A bet is at least the big blind. A raise adds at least as much as the last full bet or raise, unless it puts you all in. If you have acted and then face less than a full raise, you may only call or fold.
- A player who is all in acts no more, and can win from each opponent only as much as they put in. The rest makes a side pot.

Moves, as one JSON object
- {"action":"fold"}
- {"action":"check"} when to_call is 0
- {"action":"call"} when to_call is above 0; if you are short, it puts you all in
- {"action":"raise","amount":60} to bet or raise. amount is your TOTAL for this betting round, not what you add: a whole number from min_raise to max_raise. Both are 0 when you may not raise.
- {"action":"all_in"} to stake all that you can
If your time runs out you check, or fold if you cannot check.

The state
- your_hand, community_cards: a card is suit-rank, such as H-10 or S-A. Suits are S(pades), H(earts), D(iamonds) and C(lubs).
- pot includes this round's bets. current_bet is the total to match in this round, and to_call what that costs the current_player.
- players, in playing order: id, chips (not yet bet), current_bet, status (active or folded), all_in, net (the score so far), hand (empty while hidden), is_dealer (the button), is_small_blind, is_big_blind.
- betting_round is preflop, flop, turn, river or showdown. actions lists this hand's decisions by seat, counted from 0. last_hand tells how the latest finished hand came out.`

const rulesZH = `你正在玩 %d 人桌的无限注德州扑克。%s每人起始筹码 %d，小盲注 %d，大盲注 %d。%s你的得分是赢得的筹码减去输掉的筹码。

玩法
- 每人发两张底牌，随后发五张公共牌：三张翻牌、一张转牌、一张河牌。翻牌前以及每次发公共牌后，各有一轮下注。
- 翻牌前由大盲的下家先行动，之后各轮由庄位之后的第一位玩家先行动。两人对局时，庄位下小盲注，翻牌前先行动，翻牌后后行动。
- 其他人都弃牌时，剩下的玩家赢得底池。否则未弃牌的玩家全部亮牌，各从七张牌中选最好的五张比大小：同花顺 > 四条 > 葫芦 > 同花 > 顺子 > 三条 > 两对 > 一对 > 高牌。A-2-3-4-5 是最小的顺子。花色不分大小，牌力相同则平分底池。
- 下注至少为一个大盲注。加注的幅度不得小于上一次完整的下注或加注，全下除外。如果你已行动过，之后面对的加注不足一次完整加注，你只能跟注或弃牌。
- 全下的玩家不再行动，从每位对手那里最多赢得与自己投入等量的筹码，多出的部分构成边池。

动作（一个 JSON 对象）
- {"action":"fold"} 弃牌
- {"action":"check"} 过牌，仅当 to_call 为 0
- {"action":"call"} 跟注，仅当 to_call 大于 0；筹码不够时即为全下
- {"action":"raise","amount":60} 下注或加注。amount 是你本轮的下注【总额】，不是追加的数量，必须是 min_raise 到 max_raise 之间的整数。不能加注时两者都为 0。
- {"action":"all_in"} 全下
超时则自动过牌；不能过牌时自动弃牌。

状态
- your_hand、community_cards：牌写作“花色-点数”，如 H-10、S-A。花色为 S（黑桃）、H（红桃）、D（方块）、C（梅花）。
- pot 是底池，已包含本轮的下注。current_bet 是本轮要跟到的总额，to_call 是当前行动者（current_player）跟注所需的筹码。
- players 按行动顺序排列：id、chips（剩余筹码）、current_bet、status（active 或 folded）、all_in、net（目前得分）、hand（未亮牌时为空）、is_dealer（庄位）、is_small_blind、is_big_blind。
- betting_round 为 preflop、flop、turn、river 或 showdown。actions 列出本手牌的各次行动，seat 从 0 数起。last_hand 是最近打完的一手牌的结果。`

package tournament

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/rating"
	"github.com/fairtable/fairtable/internal/document"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/lang"
)

var (
	playerHead   = lang.T("Player", "选手")
	intervalHead = lang.T("95%% interval", "95%% 区间")
	unknown      = lang.T("unknown", "未知")
)

// Document returns the report for people.
func (r *Report) Document() *document.Document {
	d := &document.Document{Title: lang.T("%s tournament", "%s锦标赛", r.Title)}
	if r.State != Finished {
		d.Badge = lang.T("%s: %d of %d games", "%s：%d/%d 局", r.State.Text(), r.Played, r.Planned)
	}
	d.Paragraph(r.terms())
	if r.Stop == stopNoWorker {
		d.Paragraph(lang.T("No running server or worker can play it. It goes on when one can. %s", "现有的服务和 worker 都无法进行这场锦标赛；有能进行的启动后会自动继续。%s", *cmp.Or(r.Detail, &lang.Text{})))
	}
	d.Headline(r.verdict())
	r.standingsIn(d)
	r.matrixIn(d)
	r.rolesIn(d)
	r.conductIn(d)
	d.Heading(lang.T("Notes", "说明"))
	d.List(lang.Text{}, r.notes())
	return d
}

// Text names the state.
func (s State) Text() lang.Text {
	return lang.Text{EN: string(s), ZH: map[State]string{Running: "进行中", Paused: "已暂停", Cancelled: "已取消", Finished: "已结束"}[s]}
}

func (r *Report) terms() lang.Text {
	format, games := lang.T("Round robin", "循环赛"), lang.T("%d", "%d", r.Games)
	if r.Challenger != "" {
		format = lang.T("Gauntlet of %s", "%s 的擂台赛", r.Challenger)
	}
	if r.StopEarly {
		games = lang.T("up to %d", "最多 %d", r.Games)
	}
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(r.Options)) {
		settings = append(settings, name+"="+r.Options[name])
	}
	if r.Seed != "" {
		settings = append(settings, "seed="+r.Seed)
	}
	return lang.T("%s. Games for each pairing: %s. Played: %d. %s", "%s。每组对阵局数：%s。已赛 %d 局。%s", format, games, r.Played, strings.Join(settings, " "))
}

// verdict goes by the interval of the leaders' gap: each rating's is about the anchor,
// and two of them may overlap although the gap is clear. No interval allows for
// stopping early, so there the leaders' own pairing must have been decided.
func (r *Report) verdict() lang.Text {
	first, second := r.Standings[0], r.Standings[1]
	if first.Rating == nil || second.Rating == nil {
		return lang.T("Too few games have ended to rate anybody.", "结束的对局太少，还无法评分。")
	}
	gap, met := *first.Rating-*second.Rating, r.between(first.Player, second.Player)
	switch {
	case gap < 0.5:
		return lang.T("%s and %s are level.", "%s 与 %s 不分上下。", first.Player, second.Player)
	case met.Decided == first.Player, r.clearLead && (!r.StopEarly || met.Share == nil):
		return lang.T("%s is first, %.0f points ahead of %s. That is more than luck explains.", "%s 第一，领先 %[3]s %.0[2]f 分，差距超出了运气的范围。", first.Player, gap, second.Player)
	}
	return lang.T("%s is first, %.0f points ahead of %s. These games do not rule out luck.", "%s 第一，领先 %[3]s %.0[2]f 分，但这些对局还不能排除运气。", first.Player, gap, second.Player)
}

func (r *Report) between(player, opponent string) Pairing {
	for _, p := range r.Pairings {
		if p.Player == player && p.Opponent == opponent {
			return p
		} else if p.Player == opponent && p.Opponent == player {
			return p.reversed()
		}
	}
	return Pairing{}
}

func (r *Report) standingsIn(d *document.Document) {
	scoreHead := lang.T("Mean score", "平均得分")
	if r.Unit != "" {
		scoreHead = termOf(r.Unit)
	}
	rows := [][]any{{"#", playerHead, lang.T("Rating", "等级分"), intervalHead, lang.T("Games", "局数"), lang.T("W-D-L", "胜-平-负"), scoreHead}}
	var ratings, scores []interval
	for _, s := range r.Standings {
		var value, span any = unknown, ""
		if s.Rating != nil {
			value, span = document.Strong(whole(*s.Rating)), lang.T("%s to %s", "%s 至 %s", whole(*s.Low), whole(*s.High))
			ratings = append(ratings, interval{s.Player, rating.Estimate{Value: *s.Rating, Low: *s.Low, High: *s.High}})
		}
		if s.Player == r.Anchor {
			span = lang.T("anchor", "基准")
		}
		if s.MeanScore != nil {
			scores = append(scores, interval{s.Player, *s.MeanScore})
		}
		rows = append(rows, []any{s.Rank, s.Player, value, span, s.Games, s.record(), plusMinus(s.MeanScore)})
	}
	d.Table("rlrrrrr", rows)
	if len(ratings) > 1 {
		d.Figure(plot(ratings, rating.Base, lang.T("Ratings, with 95%% intervals", "等级分及其 95%% 区间")))
	}
	if r.Unit != "" && len(scores) > 1 {
		d.Figure(plot(scores, 0, lang.T("%s, with 95%% intervals", "%s 及其 95%% 区间", scoreHead)))
	}
}

func (o Outcomes) record() string { return fmt.Sprintf("%d-%d-%d", o.Wins, o.Draws, o.Losses) }

// shareWidth is that of the widest share, "100% (99-100)".
const shareWidth = 13

// matrixIn heads its columns by rank if a name would widen them.
func (r *Report) matrixIn(d *document.Document) {
	d.Heading(lang.T("Head to head", "交手记录"))
	d.Paragraph(lang.T("How often the row beats the column, with its 95%% interval. A draw is half a win.", "每行选手对每列选手的胜率，平局算半胜，括号内为 95%% 区间。"))
	if r.seats > 2 {
		d.Paragraph(lang.T("Each winning seat beats each of the opponent's losing seats, so one seat against two counts twice. Shares and ratings can therefore differ from W-D-L, which counts each game once.",
			"每个获胜的座位都算胜过对手每个落败的座位，所以一对二的对局算两次。因此胜率和等级分可能与每局只算一次的胜-平-负不一致。"))
	}
	rows := [][]any{{"#", playerHead}}
	byRank := slices.ContainsFunc(r.Players, func(name string) bool { return uniseg.StringWidth(name) > shareWidth })
	for _, s := range r.Standings {
		if byRank {
			rows[0] = append(rows[0], s.Rank)
		} else {
			rows[0] = append(rows[0], s.Player)
		}
		row := []any{s.Rank, s.Player}
		for _, opponent := range r.Standings {
			var cell any = "·"
			if share := r.between(s.Player, opponent.Player).Share; share != nil {
				cell = document.Heat(percentOf(*share), 2*share.Value-1)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	d.Table("rl"+strings.Repeat("r", len(r.Standings)), rows)
}

// chineseTerms name the games' roles and units.
var chineseTerms = map[string]string{"landlord": "地主", "peasant": "农民", "black": "黑方", "white": "白方", "points": "得分"}

func termOf(word string) lang.Text { return lang.Text{EN: word, ZH: cmp.Or(chineseTerms[word], word)} }

func (r *Report) rolesIn(d *document.Document) {
	rows := [][]any{{playerHead, lang.T("Role", "角色"), lang.T("Seats", "次数"), lang.T("Won", "胜率"), lang.T("Mean score", "平均得分")}}
	for _, s := range r.Standings {
		for _, role := range s.Roles {
			rows = append(rows, []any{s.Player, termOf(role.Role), role.Seats, percentOf(role.WinShare), plusMinus(role.MeanScore)})
		}
	}
	if len(rows) > 1 {
		d.Heading(lang.T("By role", "按角色"))
		if r.seats > 2 {
			d.Paragraph(lang.T("A seat that faced only copies of its own player is left out.", "对手全是自己副本的座位不计入。"))
		}
		d.Table("llrrr", rows)
	}
}

func (r *Report) conductIn(d *document.Document) {
	d.Heading(lang.T("Illegal moves and cost", "违规与费用"))
	rows := [][]any{{
		playerHead, lang.T("Moves", "步数"), lang.T("Illegal", "违规回答"), lang.T("Defaulted", "代走"),
		lang.T("Tokens in/out", "输入/输出 token"), lang.T("Time", "用时"), lang.T("Cost", "费用"),
	}}
	for _, s := range r.Standings {
		var illegal any = fmt.Sprintf("%d (%.1f%%)", s.Illegal, 100*s.IllegalRate)
		if s.Illegal > 0 {
			illegal = document.Warn(illegal)
		}
		rows = append(rows, append([]any{s.Player, s.Moves, illegal, s.Defaults + s.Timeouts}, spending(s.Kind, s.Usage)...))
	}
	if r.Usage != nil && r.Usage.Tokens() > 0 {
		rows = append(rows, append([]any{document.Strong(lang.T("Total", "合计")), "", "", ""}, spending(access.Model, r.Usage)...))
	}
	d.Table("lrrrrrr", rows)
}

// spending is the tokens, time and cost.
func spending(kind access.Kind, u *llm.Usage) []any {
	switch {
	case kind == access.Registered:
		return []any{unknown, unknown, unknown}
	case u == nil:
		return []any{"·", "·", "·"}
	}
	cells := []any{fmt.Sprintf("%d/%d", u.InputTokens, u.OutputTokens), (time.Duration(u.Millis) * time.Millisecond).Round(100 * time.Millisecond), u.CostText()}
	if u.Estimated {
		cells[0] = fmt.Sprint("~", cells[0])
	}
	return cells
}

func (r *Report) notes() []lang.Text {
	notes := []lang.Text{lang.T("Ratings are Bradley-Terry on the Elo scale, with %s at %d: 400 points ahead is 10 wins to 1. Intervals and ± are 95%%, and take each pair of games as one sample.",
		"等级分按 Bradley-Terry 模型计算，采用 Elo 刻度，以 %s 为 %d 分：高 400 分即胜负比 10 比 1。区间和 ± 均为 95%%，每两局算一个样本。", r.Anchor, rating.Base)}
	for _, n := range []struct {
		applies bool
		text    lang.Text
	}{
		{slices.ContainsFunc(r.Pairings, func(p Pairing) bool { return !p.Duplicate }),
			lang.T("Some pairings got a new deal for every game, so luck does not cancel in them.", "有些对阵每局都重新发牌，运气不会相互抵消。")},
		{slices.ContainsFunc(r.Standings, r.Standings[0].isOutscoredBy),
			lang.T("Ratings count the games won, not by how much, and here a lower-rated player has a clearly better mean score.", "等级分只看胜负，不看赢多少；这里有等级分较低的选手平均得分明显更高。")},
		{r.Games%copies != 0, lang.T("The number of games is odd, so each pairing's last deal is played from one side only.", "局数是奇数，每组对阵的最后一副牌只从一方打过。")},
		{slices.ContainsFunc(r.Standings, func(s Standing) bool { return s.Games > 0 && (s.Wins == s.Games || s.Losses == s.Games) }),
			lang.T("A player won or lost every game. The true gap may be far wider than shown: only the near end of its interval says much.",
				"有选手全胜或全负。真实差距可能远大于所示，区间只有较近的一端有参考价值。")},
		{slices.ContainsFunc(r.Pairings, func(p Pairing) bool { return p.Decided != "" }),
			lang.T("Some pairings stopped once decided, which tends to overstate their gaps.", "有些对阵分出高下后提前结束，所示差距往往偏大。")},
		{r.Usage != nil && r.Usage.Calls > 0 && r.Usage.Cost == nil, lang.T("A cost is unknown where the model was given no price.", "没有设置价格的模型，费用未知。")},
		{r.Usage != nil && r.Usage.Estimated, lang.T("~ marks tokens estimated from the length of the text.", "~ 表示 token 数按文本长度估算。")},
	} {
		if n.applies {
			notes = append(notes, n.text)
		}
	}
	return notes
}

func (s Standing) isOutscoredBy(other Standing) bool {
	return s.MeanScore != nil && other.MeanScore != nil && other.MeanScore.Low > s.MeanScore.High
}

func whole(x float64) string { return strconv.Itoa(int(math.Round(x))) }

func percentOf(e rating.Estimate) string {
	return fmt.Sprintf("%s%% (%s-%s)", whole(100*e.Value), whole(100*e.Low), whole(100*e.High))
}

func plusMinus(e *rating.Estimate) any {
	if e == nil {
		return unknown
	} else if e.Low == e.High { // samples that are all alike say nothing of the spread
		return fmt.Sprintf("%+.1f", e.Value)
	}
	return fmt.Sprintf("%+.1f ± %.1f", e.Value, (e.High-e.Low)/2)
}

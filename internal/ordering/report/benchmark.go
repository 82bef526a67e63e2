package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/benchmark"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order/judge"
)

// A tally adds a benchmark's result to a document.
type tally struct {
	*Document
	*benchmark.Result
}

// Benchmark reports a run of the ordering benchmark.
func Benchmark(r *benchmark.Result) *Document {
	d := tally{&Document{Title: lang.T("Fairtable ordering benchmark", "Fairtable 点餐基准测试"), Badge: source.Badge(r.Origin, false)}, r}
	var tiers, kinds []lang.Text
	for _, name := range r.Tiers {
		tiers = append(tiers, tierLabel(name))
	}
	for _, s := range r.Standings {
		kinds = append(kinds, kindOf(lang.Same(s.Agent), s.Kind))
	}
	d.Paragraph(lang.T("Seed %d. Tiers: %s. Tasks in each: %d. Trials of each task: %d.", "种子 %d。难度：%s。每档 %d 题，每题做 %d 次。", r.Seed, lang.List(tiers...), r.Tasks, r.Trials))
	if r.Unmade > 0 {
		d.Headline(lang.T("UNFINISHED: %d of %d attempts have not been made, and are in no figure.", "未完成：%[2]d 次作答中还有 %[1]d 次没做，不计入任何数字。", r.Unmade, r.Unmade+len(r.Rows)))
	}
	for _, h := range r.Halted {
		d.Paragraph(lang.T("%s was stopped, which is not held against it: %s", "%s 中途停止，不算它答错：%s", h.Agent, h.Reason))
	}
	if r.Changed > 0 || r.FirstRules != r.Rules {
		d.Paragraph(lang.T("The run began under %.40s. Under %s, %d outcomes differ from those stored.", "这次运行开始时的规则是 %.40s。按 %s 重评，有 %d 个结果与保存的不同。", r.FirstRules, r.Rules, r.Changed))
	}
	d.overall()
	d.byTier()
	d.consistency()
	d.outcomes()
	d.effort()
	d.Heading(lang.T("Notes", "说明"))
	d.List(lang.Text{}, []lang.Text{
		lang.T(`Valid: a plan that keeps every rule, or rightly saying "impossible". One task in four is impossible, so always saying so earns about 25%%.`,
			"有效：方案符合全部规则，或正确回答“无解”。四分之一的题无解，所以一律答“无解”约得 25%%。"),
		lang.T("Optimal: valid, and no dearer than the proven optimum. Regret: how much dearer a valid plan is, on average.", "最优：有效，且不比已证明的最优价贵。多花：有效方案平均比最优价贵多少。"),
		lang.T("pass^k: the chance that k trials of a task are all valid. Brackets hold 95%% intervals, with the task as the sample.", "pass^k：同一题做 k 次全部有效的概率。括号内是 95%% 区间，以题为样本。"),
		lang.T("%s. No model judges (%.40s, %s).", "%s。评判不用任何模型（%.40s，%s）。", lang.Join(kinds, semicolon), r.Generator, r.Rules),
	})
	return d.Document
}

func tierLabel(name string) lang.Text {
	if tier, err := generate.ParseTier(name); err == nil {
		return tier.Label
	}
	return lang.Same(name) // of another generator
}

func percent(v *float64) string {
	if v == nil {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100**v)
}

func bare(e *benchmark.Estimate) string {
	if e == nil {
		return "-"
	}
	return percent(&e.Value)
}

func interval(e *benchmark.Estimate) string {
	if e == nil || e.Low == nil {
		return bare(e)
	}
	return fmt.Sprintf("%s (%.1f-%.1f)", bare(e), 100**e.Low, 100**e.High)
}

var (
	agentHead   = lang.T("Agent", "智能体")
	validHead   = lang.T("Valid", "有效")
	optimalHead = lang.T("Optimal", "最优")
	regretHead  = lang.T("Regret", "多花")
)

// standings adds a table with a row for each agent.
func (d tally) standings(head []any, cells func(benchmark.Standing) []any) {
	rows := [][]any{append([]any{agentHead}, head...)}
	for _, s := range d.Standings {
		rows = append(rows, append([]any{s.Agent}, cells(s)...))
	}
	d.Table("l"+strings.Repeat("r", len(head)), rows)
}

func (d tally) overall() {
	d.standings([]any{validHead, optimalHead, regretHead, fmt.Sprint("pass^", d.Trials), lang.T("Score", "得分")}, func(s benchmark.Standing) []any {
		points := "-"
		if s.Score != nil {
			points = fmt.Sprintf("%.1f", *s.Score)
		}
		return []any{interval(s.Valid), interval(s.Optimal), interval(s.Regret), percent(s.PassK[d.Trials-1]), points}
	})
	d.Figure(d.ratePlot(lang.T("Valid answers, with 95%% intervals", "有效答案的比例及 95%% 区间"), func(f benchmark.Figures) *benchmark.Estimate { return f.Valid }))
	d.Figure(d.ratePlot(lang.T("Optimal answers, with 95%% intervals", "最优答案的比例及 95%% 区间"), func(f benchmark.Figures) *benchmark.Estimate { return f.Optimal }))
}

func (d tally) byTier() {
	d.Heading(lang.T("By tier", "各难度"))
	rows := [][]any{{lang.T("Tier", "难度"), agentHead, validHead, lang.T("if possible", "有解题"), lang.T("if not", "无解题"), optimalHead, regretHead}}
	for i, tier := range d.Tiers {
		for _, s := range d.Standings {
			f := s.Tiers[i]
			rows = append(rows, []any{tierLabel(tier), s.Agent, interval(f.Valid), bare(f.Planned), bare(f.Spotted), bare(f.Optimal), bare(f.Regret)})
		}
	}
	d.Table("llrrrrr", rows)
}

// consistency shows pass^k for k = 1, 2, 4 and so on, and for all the trials.
func (d tally) consistency() {
	if d.Trials == 1 {
		return
	}
	d.Heading(lang.T("Over k trials: all valid / all optimal", "连做 k 次：全部有效 / 全部最优"))
	var ks []int
	var head []any
	for k := 1; k < 2*d.Trials; k *= 2 {
		ks, head = append(ks, min(k, d.Trials)), append(head, fmt.Sprint("pass^", min(k, d.Trials)))
	}
	d.standings(head, func(s benchmark.Standing) (cells []any) {
		for _, k := range ks {
			cells = append(cells, percent(s.PassK[k-1])+" / "+percent(s.OptimalPassK[k-1]))
		}
		return cells
	})
}

func (d tally) outcomes() {
	d.Heading(lang.T("What became of the attempts", "各次作答的结果"))
	head := []any{lang.T("Cheapest", "最便宜"), lang.T("Dearer", "偏贵"), lang.T("Rightly no", "答对无解"), lang.T("Wrongly no", "误判无解"), lang.T("Invalid", "违规"), lang.T("No answer", "未作答")}
	d.standings(head, func(s benchmark.Standing) []any {
		n := s.Outcomes
		return []any{n[benchmark.Optimal], n[benchmark.Dearer], n[benchmark.RightlyImpossible], n[benchmark.WronglyImpossible], n[benchmark.Invalid], n[benchmark.NoAnswer]}
	})
	var broken []lang.Text
	for _, s := range d.Standings {
		codes := slices.SortedFunc(maps.Keys(s.Violations), func(a, b judge.Code) int { return cmp.Or(s.Violations[b]-s.Violations[a], cmp.Compare(a, b)) })
		var counts []lang.Text
		for _, code := range codes[:min(len(codes), 5)] {
			counts = append(counts, lang.T("%s %d", "%s %d", code, s.Violations[code]))
		}
		if len(counts) > 0 {
			broken = append(broken, lang.T("%s: %s", "%s：%s", s.Agent, lang.List(counts...)))
		}
	}
	d.List(lang.T("The rules broken most often:", "最常违反的规则："), broken)
}

func (d tally) effort() {
	d.Heading(lang.T("Effort for each attempt, and cost in all", "每次作答的平均用量，及总费用"))
	head := []any{lang.T("Tool calls", "工具调用"), lang.T("Seconds", "秒"), lang.T("Replies", "回复"), lang.T("Illegal", "不合规"), lang.T("Tokens in + out", "输入 + 输出 token"), lang.T("Cost", "费用")}
	d.standings(head, func(s benchmark.Standing) []any {
		cells, n := []any{"-", "-", "-", "-", "-", "-"}, float64(s.Attempts)
		if n > 0 {
			cells[0], cells[1] = fmt.Sprintf("%.1f", float64(s.ToolCalls)/n), fmt.Sprintf("%.2f", float64(s.Millis)/1000/n)
		}
		if u := s.Usage; u != nil {
			copy(cells[2:], []any{fmt.Sprintf("%.1f", float64(u.Calls)/n), percent(new(float64(s.Illegal) / float64(max(u.Calls, 1)))), tokens(*u, s.Attempts), u.CostText()})
		}
		return cells
	})
}

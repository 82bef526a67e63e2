package cli

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

// A health is the outcome of one check.
type health string

const (
	healthy  health = "ok"
	notSetUp health = "not_set_up"
	failing  health = "failing"
)

func (h health) text() lang.Text {
	return map[health]lang.Text{healthy: lang.T("ok", "正常"), notSetUp: lang.T("not set up", "未设置"), failing: lang.T("FAILING", "有故障")}[h]
}

// A finding says how one thing is and, unless it is healthy, what to do.
type finding struct {
	health         health
	detail, advice lang.Text
}

// A check is of one thing. Several may have the same id.
type check struct {
	id    string
	title lang.Text
	run   func(context.Context) finding
}

type doctor struct {
	*app
	db      string
	butler  butlerFlags
	timeout time.Duration
}

func (a *app) doctorCommand() *cobra.Command {
	d := &doctor{app: a, timeout: 30 * time.Second}
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: a.tr("Check the configuration, database, McDonald's token, models and places", "检查配置、数据库、麦当劳令牌、模型和地点"),
		Long: a.tr("Check the configuration, the database, the McDonald's token, the models and the places.\n"+
			"It changes nothing, and calls only what you have set up: each named model is sent one short message,\n"+
			"and Amap one search. It exits 2 if something is failing; what is not set up is no failure.",
			"检查配置、数据库、麦当劳令牌、模型和地点。\n不改动任何东西，只调用你已设置的服务：给每个指定的模型发一条短消息，向高德搜索一次。\n有故障时退出码为 2；未设置的项目不算故障。"),
		Example:           "  fairtable doctor\n  fairtable doctor --db arena.db --model llm:MODEL --json",
		Args:              arguments(0, 0),
		PersistentPreRunE: withoutSettings, // a broken file is a finding
		RunE:              d.run,
	}
	a.databaseFlag(cmd, &d.db)
	a.addButlerFlags(cmd.Flags(), &d.butler)
	cmd.Flags().Var(timeoutFlag(&d.timeout), "timeout", lang.T("how long to wait for each answer (default %v)", "等待每次应答的时间（默认 %v）", d.timeout).In(a.lang))
	return cmd
}

func (d *doctor) run(cmd *cobra.Command, _ []string) error {
	_ = d.configure(cmd) // what it can set is set, and the first check tells of the rest
	checks := slices.Concat([]check{
		{"config", lang.T("Configuration", "配置"), d.checkConfiguration},
		{"database", lang.T("Database", "数据库"), d.checkDatabase},
		{"mcdonalds", lang.T("McDonald's", "麦当劳"), d.checkToken},
	}, d.modelChecks(), []check{
		{"places", lang.T("Places", "地点"), d.checkPlaces},
		{"amap", lang.T("Amap", "高德地图"), d.checkAmap},
	})
	findings := make([]finding, len(checks))
	var all sync.WaitGroup
	for i, c := range checks {
		all.Go(func() { findings[i] = d.examine(cmd.Context(), c) })
	}
	if all.Wait(); cmd.Context().Err() != nil {
		return cmd.Context().Err()
	}
	return d.report(checks, findings)
}

func (d *doctor) examine(ctx context.Context, c check) finding {
	ctx, stop := context.WithTimeout(ctx, d.timeout)
	defer stop()
	f := c.run(ctx)
	if f.health == failing && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		late := lang.T("no answer within %v (--timeout)", "%v 内没有应答（--timeout）", d.timeout)
		cause := context.DeadlineExceeded.Error() // Go's words for the same, in English only
		if !strings.HasSuffix(f.detail.EN, cause) {
			f.detail = lang.T("%s: %s", "%s：%s", late, f.detail)
		} else {
			f.detail = lang.Text{EN: strings.TrimSuffix(f.detail.EN, cause) + late.EN, ZH: strings.TrimSuffix(f.detail.ZH, cause) + late.ZH}
		}
	}
	return f
}

func (d *doctor) report(checks []check, findings []finding) error {
	type shown struct {
		Check  string `json:"check"`
		Status health `json:"status"`
		Detail string `json:"detail"`
		Advice string `json:"advice,omitempty"`
	}
	var doc struct {
		OK     bool    `json:"ok"`
		Checks []shown `json:"checks"`
	}
	doc.OK = !slices.ContainsFunc(findings, func(f finding) bool { return f.health == failing })
	for i, f := range findings {
		doc.Checks = append(doc.Checks, shown{checks[i].id, f.health, f.detail.In(d.lang), f.advice.In(d.lang)})
	}
	err := d.answer(doc, func(p *term.Printer) {
		for i, f := range findings {
			lead := term.Pad(checks[i].title.In(d.lang), 15) + term.Pad(f.health.text().In(d.lang), 12)
			if p.Wrap(lead, lang.Same(strings.Join(strings.Fields(f.detail.In(d.lang)), " "))); f.advice.EN != "" {
				p.Wrap(term.Pad("", term.Width(lead)), f.advice)
			}
		}
	})
	if err != nil || doc.OK {
		return err
	}
	return errNo
}

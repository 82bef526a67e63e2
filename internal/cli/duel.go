package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/ordering/report"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

type duelRun struct {
	*problem
	files        *resultFiles
	agents       *agentFlags
	config       string
	simulate     string
	timeout      time.Duration
	quiet, trace bool
}

func (a *app) duelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "duel [SENTENCE]",
		Short: a.tr("Set ordering agents one task, under an independent judge", "让点餐智能体做同一道题，由独立裁判评分"),
		Example: "  fairtable duel --people 2 --budget 60 --goal balanced --seed 42\n" +
			"  fairtable duel --seed 7 --agents alpha,beta,exact --html duel.html --out duel.json\n" +
			"  fairtable duel --agents llm:MODEL,beta --trace\n" +
			"  fairtable duel --rerun duel.json",
		Args: arguments(0, -1),
	}
	r := &duelRun{problem: a.problemFlags(cmd), agents: a.agentFlags(cmd, "alpha", "beta"), files: a.fileFlags(cmd)}
	flags := cmd.Flags()
	flags.StringVar(&r.config, "rerun", "", a.tr("run a duel again, from the `file` with its record, or the config that it printed", "复现一局：给出存有记录的`文件`，或它输出的配置"))
	flags.StringVar(&r.simulate, "simulate", "", a.tr("show what a timeout or cancel does", "演示超时（timeout）或取消（cancel）"))
	flags.Var(timeoutFlag(&r.timeout), "timeout", a.tr("time for each agent, before the fallback answers (default 2m; none for a model)", "每个智能体的时限，超时改用兜底方案（默认 2m；大模型不限时）"))
	flags.BoolVar(&r.trace, "trace", false, a.tr("print every agent's steps too", "同时输出每个智能体的决策过程"))
	flags.BoolVar(&r.quiet, "quiet", false, a.tr("print only the result", "只输出结果"))
	cmd.RunE = r.run
	return cmd
}

func (r *duelRun) run(cmd *cobra.Command, args []string) error {
	if err := r.sentence(args); err != nil {
		return err
	}
	d, expected, err := r.setUp(cmd)
	if err != nil {
		return err
	}
	d.Timeout = r.timeout
	record, err := r.visit.Duel(cmd.Context(), &d, r.keepForDuel)
	if err != nil {
		return err
	}
	if cmd.Context().Err() != nil {
		r.files.out, r.files.html = "", "" // a cancelled duel has no plans, and must not replace a record that has
	}
	var page *report.Document
	if r.files.html != "" {
		page = report.Duel(d.Menu, record, true, r.warnings...)
	}
	if err := r.files.deliver(record, page, func(p *term.Printer) { r.print(p, d.Menu, record) }); err != nil {
		return err
	}
	if !r.quiet {
		r.warn(timings(record))
	}
	if expected != "" && expected != record.ExperimentID && cmd.Context().Err() == nil {
		r.warn(lang.T("this run is %s, but the config came from %.40s: it was edited, an agent timed out, a model answered differently, or Fairtable has changed",
			"本次是 %s，而配置来自 %.40s：配置被改过、有智能体超时、模型答得不一样，或 Fairtable 版本不同", record.ExperimentID, expected))
	}
	return cmd.Context().Err()
}

// print leaves out the warnings that a page has, since they were echoed before the duel.
func (r *duelRun) print(p *term.Printer, menu *order.Menu, record *duel.Record) {
	if r.quiet {
		p.Linef("%s %s [%s]", "%s %s [%s]", report.Outcome(record), record.ExperimentID, source.Badge(record.Origin, record.Menu.Unofficial))
		return
	}
	report.Duel(menu, record, r.trace).Print(p)
}

// setUp also returns the experiment that a config says it should repeat.
func (r *duelRun) setUp(cmd *cobra.Command) (d duel.Duel, expected string, err error) {
	if cmd.Flags().Changed("rerun") {
		return r.fromConfig(cmd)
	}
	d = duel.Duel{MenuPath: r.menuPath, Seed: r.seed, Simulate: duel.Simulation(strings.ToLower(r.simulate))}
	if d.Agents, err = r.agents.find(r.agents.names); err == nil {
		d.Menu, d.Task, err = r.load(true)
		d.Seed = r.seed // a sentence may give one
	}
	return d, "", err
}

// aroundInline is left around a printed config by a shell that does not know single quotes.
const aroundInline = "' \n"

// isInline tells a config's text from the path of one.
func isInline(config string) bool { return strings.HasPrefix(strings.Trim(config, aroundInline), "{") }

// passDuelOn makes --config mean --rerun where it was given a duel, whose config has that name too.
func (a *app) passDuelOn(cmd *cobra.Command) error {
	switch flags := cmd.Flags(); {
	case a.config.duel == "":
		return nil
	case flags.Lookup("rerun") == nil || flags.Changed("rerun"):
		return lang.Errorf(`--config: this takes the path of Fairtable's configuration; a duel is run again with "fairtable duel --rerun"`,
			`--config：这里应是 Fairtable 配置文件的路径；复现对决请用“fairtable duel --rerun”`)
	default:
		return flags.Set("rerun", a.config.duel)
	}
}

func (r *duelRun) fromConfig(cmd *cobra.Command) (d duel.Duel, expected string, err error) {
	if flags := cmd.Flags(); r.givesTask() || flags.Changed("seed") || flags.Changed("agents") || flags.Changed("simulate") || flags.Changed("store") {
		return d, "", lang.Errorf("--rerun gives the task, seed and agents, so other flags cannot", "--rerun 已给出任务、种子和参赛者，不能再用其他选项指定")
	}
	var config duel.Config
	if isInline(r.config) {
		config, err = duel.ParseConfig([]byte(strings.Trim(r.config, aroundInline)))
		err = textfile.In("--rerun", err)
	} else {
		config, err = load(r.app, r.config, duel.ParseConfig)
	}
	if err != nil {
		return d, "", err
	}
	menu, err := r.loadMenu(cmp.Or(r.menuPath, config.Menu))
	if err != nil {
		return d, "", lang.Errorf("%v (if the duel's menu has moved, give --menu)", "%v（如果这一局的菜单换了位置，请用 --menu 指定）", err)
	}
	if d, err = config.Table(menu); err == nil {
		d.Agents, err = r.agents.find(config.Agents)
	}
	return d, config.ExperimentID, err
}

// timings go to standard error, so that standard output is the same every time.
func timings(record *duel.Record) lang.Text {
	var parts []lang.Text
	for _, e := range record.Entries {
		parts = append(parts, lang.Same(fmt.Sprintf("%s %.1f ms", e.Agent, e.Elapsed.Seconds()*1000)))
	}
	return lang.T("time taken, which decides nothing: %s", "用时（不影响胜负）：%s", lang.List(parts...))
}

func (a *app) benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "bench",
		Short:   a.tr("Run eight duels on the mock menu, into one table", "在模拟菜单上跑八个场景，汇成一张表"),
		Example: "  fairtable bench --agents alpha,beta,exact",
		Args:    arguments(0, 0),
	}
	entered, files := a.agentFlags(cmd, "alpha", "beta"), a.fileFlags(cmd)
	seed := cmd.Flags().Uint64("seed", 1, a.tr("settles the agents' ties", "用于智能体在同价时的取舍"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		players, err := entered.find(entered.names)
		if err != nil {
			return err
		}
		scenarios, err := duel.Bench(cmd.Context(), players, *seed)
		if err != nil {
			return err
		}
		doc := report.Bench(scenarios)
		return files.deliver(struct {
			Format    string          `json:"format"`
			Origin    order.Origin    `json:"origin"`
			Scenarios []duel.Scenario `json:"scenarios"`
		}{"bench/1", scenarios[0].Origin, scenarios}, doc, doc.Print)
	}
	return cmd
}

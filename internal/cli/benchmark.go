package cli

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/benchmark"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/internal/progress"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

const maxAttemptsAtOnce = 256

type benchmarkRun struct {
	*benchmarkFiles
	agents   *agentFlags
	spec     benchmark.Spec
	path     string
	parallel int
}

func (a *app) benchmarkCommands() []*cobra.Command {
	cmd := &cobra.Command{
		Use:   "benchmark",
		Short: a.tr("Measure ordering agents and models on fresh tasks, against proven optima", "用新生成的题目衡量点餐智能体和大模型，以已证明的最优解为准"),
		Example: "  fairtable benchmark --seed 1\n" +
			"  fairtable benchmark --agents llm:MODEL,beta --tiers easy,medium --trials 4 --run run.jsonl --html report.html\n" +
			"  fairtable benchmark --run run.jsonl\n" +
			"  fairtable benchmark score run.jsonl --csv figures.csv",
		Args: arguments(0, 0),
	}
	r := &benchmarkRun{benchmarkFiles: a.benchmarkFileFlags(cmd), agents: a.agentFlags(cmd, "alpha", "beta", "exact")}
	flags := cmd.Flags()
	flags.Uint64Var(&r.spec.Seed, "seed", 0, a.tr("makes the menus and tasks (default: a new one, which nobody can have seen)", "用于生成菜单和题目（默认：随机取一个没人见过的）"))
	flags.Var(listFlag(&r.spec.Tiers, "tiers", func(name string) (string, error) {
		tier, err := generate.ParseTier(name)
		return tier.Name, err
	}), "tiers", a.tr("any of easy, medium, hard, expert (default: all)", "难度，可多选：easy、medium、hard、expert（默认全部）"))
	flags.IntVar(&r.spec.Tasks, "tasks", 8, a.tr("tasks in each tier; every fourth is impossible", "每档难度的题数；每四题有一题无解"))
	flags.IntVar(&r.spec.Trials, "trials", 1, a.tr("how often each agent tries each task: the k of pass^k", "每个智能体每题做几次，即 pass^k 的 k"))
	flags.StringVar(&r.path, "run", "", a.tr("keep every task and answer in this `file`, and go on from what it has", "把每道题和每个答案存入这个`文件`，并从已有的进度继续"))
	flags.IntVar(&r.parallel, "parallel", 4, a.tr("attempts at once", "同时进行的作答数"))
	cmd.RunE = r.run
	cmd.AddCommand(a.benchmarkScoreCommand())
	return []*cobra.Command{cmd}
}

func (r *benchmarkRun) run(cmd *cobra.Command, _ []string) (err error) {
	if r.parallel < 1 || r.parallel > maxAttemptsAtOnce {
		return lang.Errorf("--parallel: must be from 1 to %d", "--parallel：应在 1 到 %d 之间", maxAttemptsAtOnce)
	}
	run, players, err := r.begin(cmd)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, run.Close()) }()
	bar := progress.New(r.Stderr, r.lang, lang.T("attempts", "作答"), 0)
	halts, err := run.Play(cmd.Context(), players, benchmark.Options{Parallel: r.parallel, Progress: bar.Set})
	bar.Close()
	if err != nil {
		return err
	}
	// What was finished is reported after Ctrl-C too.
	result, err := r.score(context.WithoutCancel(cmd.Context()), run, r.spec)
	if err != nil {
		return err
	}
	result.Halted = halts
	if err := r.deliver(result); err != nil || result.Unmade == 0 {
		return err
	}
	for _, h := range halts {
		r.warn(h.Reason)
	}
	if r.path == "" {
		return lang.Errorf("attempts not made: %d; give --run to be able to go on", "有 %d 次作答没做；加上 --run 才能中断后继续", result.Unmade)
	}
	return lang.Errorf("attempts still to be made: %d; to go on, run the command again with --run %s", "还有 %d 次作答没做；加上 --run %s 再次运行即可继续", result.Unmade, r.path)
}

// begin opens the run, and settles what it is to do.
func (r *benchmarkRun) begin(cmd *cobra.Command) (run *benchmark.Run, players []agents.Agent, err error) {
	if run = benchmark.NewRun(); r.path != "" {
		if run, err = benchmark.Open(r.path); err != nil {
			return nil, nil, err
		}
	}
	r.settle(cmd, run)
	if players, err = r.agents.find(r.agents.names); err != nil {
		return nil, nil, err
	}
	r.spec.Agents = benchmark.Enter(players)
	if err := r.spec.Validate(); err != nil {
		return nil, nil, err
	}
	switch {
	case run.Begun():
		r.warn(lang.T("going on from %s; answers kept: %d", "从 %s 继续；已有 %d 个答案", r.path, run.Answers()))
	case r.path == "" && slices.ContainsFunc(players, func(a agents.Agent) bool { return a.Kind == agents.Model }):
		r.path = time.Now().Format("benchmark-20060102-150405.000.jsonl")
		if run, err = benchmark.Open(r.path); err != nil {
			return nil, nil, err
		}
		r.warn(lang.T("a model's answers cost time or money, so they are kept in %s", "模型作答费时费钱，所以答案会保存在 %s", r.path))
	}
	for _, spent := range run.Spent() {
		r.agents.budget.Charge(spent)
	}
	if run.Begun() {
		return run, players, textfile.In(r.path, run.Begin(r.spec))
	}
	return run, players, run.Begin(r.spec)
}

// settle fills in what no flag says: from the run if it has begun, or else afresh.
func (r *benchmarkRun) settle(cmd *cobra.Command, run *benchmark.Run) {
	// Twelve digits are too many to list, and few enough for a spreadsheet to keep.
	usual := benchmark.Spec{Seed: rand.Uint64N(1e12), Tasks: r.spec.Tasks, Trials: r.spec.Trials}
	for _, tier := range generate.Tiers() {
		usual.Tiers = append(usual.Tiers, tier.Name)
	}
	unsaid := func(flag string) bool { return !cmd.Flags().Changed(flag) }
	if run.Begun() {
		usual = run.Spec()
	}
	if unsaid("seed") {
		r.spec.Seed = usual.Seed
	}
	if unsaid("tiers") {
		r.spec.Tiers = usual.Tiers
	}
	if unsaid("tasks") {
		r.spec.Tasks = usual.Tasks
	}
	if unsaid("trials") {
		r.spec.Trials = usual.Trials
	}
	if unsaid("agents") && run.Begun() {
		r.agents.names = nil
		for _, a := range usual.Agents {
			r.agents.names = append(r.agents.names, a.Name)
		}
	}
}

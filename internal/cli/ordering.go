package cli

import (
	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/ordering/lunch"
	"github.com/fairtable/fairtable/internal/ordering/report"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/solve"
)

func (a *app) orderingCommands() []*cobra.Command {
	return []*cobra.Command{a.orderCommand(), a.taskCommand(), a.judgeCommand(), a.duelCommand(), a.benchCommand(), a.menuCommand()}
}

func (a *app) orderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "order [SENTENCE]",
		Short: a.tr("Find the cheapest order that suits every diner, and prove it", "找出让每个人都满意的最便宜点法，并给出证明"),
		Example: a.tr(`  fairtable order "3 people, ¥90, no beef for Wang, I want a Big Mac"`, `  fairtable order "三个人，一共90，小王不吃牛肉，我要巨无霸"`) + "\n" +
			a.tr(`  fairtable order --team team.xlsx "30 each, delivery"`, `  fairtable order --team 名单.xlsx "人均30，外送"`) + "\n" +
			"  fairtable order --people 3 --budget 90 --goal protein --exclude beef\n" +
			"  fairtable order --people 3 --split --steps --alternatives 2 --trade-off protein\n" +
			"  fairtable order --menu store.json --task team.json --json",
		Args: arguments(0, -1),
	}
	problem, files := a.problemFlags(cmd), a.fileFlags(cmd)
	extras := a.extraFlags(cmd)
	work := cmd.Flags().Int64("work", solve.DefaultWork/1e6, a.tr("cap on the search, in millions of steps", "搜索的计算量上限，单位为百万步"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if a.Getenv("GOGC") == "" {
			postponeCollection()
		}
		if err := extras.Check(); err != nil {
			return lang.Errorf("--%v", "--%v", err)
		}
		if *work < 1 || *work > 1e9 {
			return lang.Errorf("--work: %d is not from 1 to 1000000000", "--work：%d 不在 1 到 1000000000 之间", *work)
		}
		if err := problem.sentence(args); err != nil {
			return err
		}
		menu, task, err := problem.load(cmd.Flags().Changed("seed"))
		if err != nil {
			return err
		}
		options := solve.Options{Work: *work * 1e6}
		menu, answer, err := problem.visit.Order(cmd.Context(), menu, task, options)
		if err == nil {
			err = answer.Extend(cmd.Context(), menu, *extras, options)
		}
		if err != nil {
			return err
		}
		answer.Notes = append(answer.Notes, problem.warnings...)
		doc := report.Order(menu, answer)
		if err := files.deliver(answer, doc, doc.Print); err != nil || answer.Total != nil {
			return err
		}
		return errNo
	}
	return cmd
}

func (a *app) extraFlags(cmd *cobra.Command) *lunch.Extras {
	e, flags := &lunch.Extras{}, cmd.Flags()
	flags.BoolVar(&e.Steps, "steps", false, a.tr("say what to tap in the app, order by order", "逐单说明在 App 里怎么点"))
	flags.BoolVar(&e.Split, "split", false, a.tr("split the bill, as text for a group chat", "分摊账单，生成可发到群里的文字"))
	flags.IntVar(&e.Alternatives, "alternatives", 0, a.tr("add up to this `number` of really different meals (at most 3)", "再给出几个明显不同的方案（`数量`最多为 3）"))
	flags.StringVar((*string)(&e.TradeOff), "trade-off", "", a.tr("chart the price against a `figure`: protein, kcal (fewer), more-kcal or sodium", "画出价格与某项`指标`的取舍：protein 蛋白质、kcal 更低热量、more-kcal 更管饱或 sodium 钠"))
	return e
}

func (a *app) judgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "judge PLAN",
		Short:   a.tr("Check and score a plan, trusting none of its figures", "核对并评分一份方案，不采信其中任何数字"),
		Example: "  fairtable judge --menu store.json --task team.json plan.json",
		Args:    arguments(1, 1),
	}
	problem := a.problemFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !problem.givesTask() && !cmd.Flags().Changed("seed") {
			return lang.Errorf("give the task that the plan is for: --task FILE, or the flags that made it", "请给出方案对应的任务：--task 文件，或当初生成任务的那些选项")
		}
		menu, task, err := problem.load(true)
		if err != nil {
			return err
		}
		plan, err := load(a, args[0], order.ParsePlan)
		if err != nil {
			return err
		}
		review, err := lunch.Judge(cmd.Context(), menu, task, plan, solve.Options{})
		if err != nil {
			return err
		}
		review.Notes = append(review.Notes, problem.warnings...)
		if err := a.answer(review, report.Review(menu, task, plan, review).Print); err != nil || review.Valid {
			return err
		}
		return errNo
	}
	return cmd
}

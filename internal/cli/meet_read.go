package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

func (a *app) meetReadCommand() *cobra.Command {
	var (
		model  advisorFlags
		people *int
		in     reading.Context
	)
	cmd := &cobra.Command{
		Use:   "read TEXT",
		Short: a.tr("Show the musts and wishes in a message; - reads standard input", "显示一段话里的必须条件和希望条件；写 - 则从标准输入读取"),
		Example: a.tr(`  fairtable meet read "no cilantro, ideally under 80 each, I can't get there before 7"`, `  fairtable meet read "不吃香菜，人均最好八十以内，七点才能到"`) + "\n" +
			a.tr(`  fairtable meet read "Sam is allergic to nuts, and I'd love somewhere quiet"`, `  fairtable meet read "小李坚果过敏，我想找个安静的地方"`) + " --json",
		Args: arguments(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := a.said(args)
			if err != nil {
				return err
			}
			helper, err := a.advisor(model)
			if err != nil {
				return err
			}
			if people != nil {
				in.People = *people
			}
			r, err := helper.Read(cmd.Context(), text, in)
			if err != nil {
				return err
			}
			return a.answer(r, r.Report().Print)
		},
	}
	cmd.Flags().Var(valueFlag(&in.Meal, "meal", parseButlerMeal), "meal", a.tr(
		"what the times are for: breakfast, lunch, tea, dinner, supper or weekend (default dinner)", "时间按哪一餐理解：breakfast、lunch、tea、dinner、supper 或 weekend（默认 dinner）"))
	cmd.Flags().VarP(countFlag(&people), "people", "n", a.tr("how many share a total budget", "总预算由几个人分摊"))
	a.addAdvisorFlags(cmd, &model)
	return cmd
}

var butlerMeals = []string{"breakfast", "lunch", "tea", "dinner", "supper", "weekend"}

func parseButlerMeal(s string) (reading.Meal, error) {
	meals := slices.Concat(butlerMeals, []string{"早餐", "午餐", "下午茶", "晚餐", "夜宵", "周末"})
	if i := slices.Index(meals, strings.ToLower(strings.TrimSpace(s))); i >= 0 {
		return reading.Meal(meals[i%len(butlerMeals)]), nil
	}
	return "", lang.Errorf("%.40q is not a meal%s", "%.40q 不是一餐%s", s, spell.Hint(s, meals))
}

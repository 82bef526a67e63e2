package cli

import (
	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/ordering/report"
)

func (a *app) taskCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "task [SENTENCE]",
		Short: a.tr("Show the task that a sentence, a team's file or flags make; --json gives a file to edit", "显示一句话、团队文件或选项生成的任务；加 --json 可得到一份可编辑的任务文件"),
		Example: a.tr(`  fairtable task "lunch for three under 90, Tom eats no beef"`, `  fairtable task "三个人，一共90，小王不吃牛肉"`) + "\n" +
			"  fairtable task --team team.xlsx\n" +
			"  fairtable task --people 4 --goal balanced --json > team.json",
		Args: arguments(0, -1),
	}
	problem := a.problemFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := problem.sentence(args); err != nil {
			return err
		}
		menu, task, err := problem.load(cmd.Flags().Changed("seed"))
		if err != nil {
			return err
		}
		return a.answer(task, report.Task(menu, task).Print)
	}
	return cmd
}

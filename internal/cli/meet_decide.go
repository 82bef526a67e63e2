package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/explain"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/lang"
)

// choosingFlags are shared by the commands that choose among places.
type choosingFlags struct {
	places *placeSource
	model  advisorFlags
	trace  bool
	follow followFlags
}

func (a *app) addChoosingFlags(cmd *cobra.Command, f *choosingFlags) {
	f.places = a.placesFlags(cmd.Flags())
	a.addAdvisorFlags(cmd, &f.model)
	a.addFollowFlags(cmd.Flags(), &f.follow)
	cmd.Flags().BoolVar(&f.trace, "trace", false, a.tr("show each audit in full, and the steps that led to the answer", "显示完整的自检结果和决策过程"))
}

func (a *app) meetDecideCommand() *cobra.Command {
	var flags choosingFlags
	cmd := &cobra.Command{
		Use:   "decide GROUP",
		Short: a.tr("Choose a time and up to three places for a group file; - reads standard input", "按小组文件选出时间和最多三个地点；写 - 则从标准输入读取"),
		Long: a.tr("Choose a time and up to three places that break nobody's must. It exits 2 if nothing fits.\nA group file is such as:",
			"选出不违反任何人底线的时间和最多三个地点。没有合适的方案时退出码为 2。\n小组文件示例：") + `

  {"when": "2026-10-17T18:30", "timezone": "Asia/Shanghai",
   "members": [{"name": "A", "from": {"lat": 23.131, "lon": 113.321}, "says": "最好安静点",
                "must": [{"kind": "budget_max", "value": 80}],
                "wish": [{"kind": "cuisine_like", "value": "sichuan"}]}]}`,
		Example: "  fairtable meet decide group.json\n  fairtable meet decide group.json --places office.csv --trace",
		Args:    arguments(1, 1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.meetDecide(cmd.Context(), args[0], flags) },
	}
	a.addChoosingFlags(cmd, &flags)
	return cmd
}

func (a *app) meetDecide(ctx context.Context, path string, flags choosingFlags) error {
	if path == "-" && flags.places.from == "-" {
		return lang.Errorf("the group and the places cannot both come from standard input", "小组和地点不能都从标准输入读取")
	}
	g, err := load(a, path, group.Parse)
	if err != nil {
		return err
	}
	helper, err := a.advisor(flags.model)
	if err != nil {
		return err
	}
	set, err := a.loadPlaces(ctx, flags.places, g.Starts()...)
	if err != nil {
		return err
	}
	if err := a.readMembers(ctx, helper, g); err != nil {
		return err
	}
	recalled, err := a.recallGroup(flags.follow.memory, g, set)
	if err != nil {
		return err
	}
	d, err := group.Decide(g, set)
	if err != nil {
		return err
	}
	d.Notes = append(d.Notes, recalled...)
	end, err := a.conclude(ctx, helper, flags.follow, choice{g.Title, d.Options, set, a.rememberMeeting(g, d)})
	if err != nil {
		return err
	}
	doc := struct {
		*group.Decision
		ending
	}{d, end}
	return a.answerChoice(doc, d.Status, explain.Meet(d, explain.Extras{Advice: end.Advice, Trace: flags.trace}), end)
}

// readMembers has a model, if there is one, read what the rules cannot. Notes on
// its work may quote a member, so they go to standard error and not into the result.
func (a *app) readMembers(ctx context.Context, helper *advisor.Advisor, g group.Group) error {
	for i, m := range g.Members {
		if helper == nil || m.Says == "" {
			continue
		}
		read, err := helper.Read(ctx, m.Says, g.Context())
		if err != nil {
			return err
		}
		g.Members[i].Read = &read
		for _, note := range read.Notes {
			if strings.Contains(note.EN, helper.Name()) {
				a.warn(audit.Of(m.Name, note))
			}
		}
	}
	return nil
}

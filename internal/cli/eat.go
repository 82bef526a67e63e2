package cli

import (
	"cmp"
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/eat"
	"github.com/fairtable/fairtable/internal/butler/explain"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/memory"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/placefile"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

func (a *app) eatCommand() *cobra.Command {
	var (
		flags           choosingFlags
		request         eat.Request
		people, minutes *int
		ask             bool
	)
	cmd := &cobra.Command{
		Use:   "eat [SENTENCE]",
		Short: a.tr("Three picks for a meal, from one sentence or a few questions", "一句话或几个问题，推荐三家店"),
		Example: "  fairtable eat\n" + a.tr(`  fairtable eat "something spicy, under 60 each, no cilantro"`, `  fairtable eat "想吃点辣的，人均六十以内，不要香菜"`) + "\n" +
			a.tr(`  fairtable eat "something light, no queue"`, `  fairtable eat "清淡点，不想排队"`) + " --places office.csv --from 23.131,113.321 --at 12:30",
		Args: arguments(0, -1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			request.People, request.Minutes = *cmp.Or(people, new(0)), *cmp.Or(minutes, new(0))
			if request.Says, err = a.said(args); err != nil {
				return err
			}
			var keys *keyboard
			if ask || !a.json && term.IsTerminal(a.Stdin) && term.IsTerminal(a.Stderr) {
				keys = newKeyboard(a.Stdin)
				defer keys.close()
			}
			return a.eat(cmd.Context(), request, flags, keys)
		},
	}
	a.addChoosingFlags(cmd, &flags)
	f := cmd.Flags()
	f.Var(valueFlag(&request.From, "point", parsePosition), "from", a.tr("where you are, as `lat,lon`", "你的位置：`纬度,经度`"))
	f.StringVar(&request.Datum, "datum", "", a.tr("the `datum` of --from: wgs84 (the default), gcj02 or bd09", "--from 的`坐标系`：wgs84（默认）、gcj02 或 bd09"))
	f.StringVar((*string)(&request.Travel), "travel", "", a.tr("the `way` you go: walk, bike, transit or drive (default: the quicker of walk and transit)", "出行`方式`：walk、bike、transit 或 drive（默认取步行和公交中较快的）"))
	f.StringVar(&request.When, "at", "", a.tr("a `time` such as 12:30 or 2026-10-17T18:30 (default: as the sentence says, or now)", "`时间`，如 12:30 或 2026-10-17T18:30（默认按句子所说，否则为现在）"))
	f.StringVar(&request.Timezone, "timezone", "", a.tr("the places' time `zone` (default: Asia/Shanghai)", "地点所在的`时区`（默认 Asia/Shanghai）"))
	f.Var(countFlag(&minutes), "minutes", a.tr("how long the meal takes (default 60)", "用餐时长，分钟（默认 60）"))
	f.VarP(countFlag(&people), "people", "n", a.tr("how many of you there are", "一共几个人"))
	f.Var(needFlag(&request.Must, "yuan", constraint.BudgetMax, constraint.Must), "budget-each", a.tr("the most a head", "人均预算上限"))
	a.addNeedFlags(f, &request.Must, &request.Wish)
	f.StringArrayVar(&request.Not, "exclude", nil, a.tr("leave out the place with this `name`; may be repeated", "不要这个`名字`的店；可重复使用"))
	f.BoolVar(&ask, "ask", false, a.tr("ask the questions even if this is not a terminal", "即使不在终端里也提问"))
	return cmd
}

func parsePosition(s string) (*group.Position, error) {
	p, err := placefile.ParsePoint(s)
	return &group.Position{Lat: p.Lat, Lon: p.Lon}, err
}

// followUps bounds the questions that the butler asks after the first few.
const followUps = 3

// eat asks no questions if keys is nil.
func (a *app) eat(ctx context.Context, request eat.Request, flags choosingFlags, keys *keyboard) error {
	helper, err := a.advisor(flags.model)
	if err != nil {
		return err
	}
	set, err := a.loadPlaces(ctx, flags.places, group.Group{Datum: request.Datum, Members: []group.Member{{From: request.From}}}.Starts()...)
	if err != nil {
		return err
	}
	notebook, err := a.readMemory(flags.follow.memory)
	if err != nil {
		return err
	}
	if keys != nil && request.Says == "" {
		a.prompt(lang.T("A few questions; Enter skips one.", "先问几个问题，直接回车可跳过。"))
		for _, q := range eat.Questions() {
			if _, open := a.askDiner(ctx, keys, &request, q); !open {
				break
			}
		}
	}
	result, err := pickMeal(ctx, helper, request, set, notebook.Own)
	for asked := 0; err == nil && keys != nil && result.Status == group.Ask && asked < followUps; asked++ {
		if answered, _ := a.askDiner(ctx, keys, &request, *result.Question); !answered {
			break
		}
		result, err = pickMeal(ctx, helper, request, set, notebook.Own)
	}
	if err != nil {
		return err
	}
	if q := result.Question; q != nil && q.Topic == "from" {
		a.warn(lang.T("say where you are with --from LAT,LON", "可用 --from 纬度,经度 说明你的位置"))
	}
	end, err := a.conclude(ctx, helper, flags.follow, choice{options: result.Picks, set: set, remember: rememberPick})
	if err != nil {
		return err
	}
	doc := struct {
		*eat.Result
		ending
	}{result, end}
	return a.answerChoice(doc, result.Status, explain.Eat(result, explain.Extras{Advice: end.Advice, Trace: flags.trace}), end)
}

func pickMeal(ctx context.Context, helper *advisor.Advisor, request eat.Request, set *place.Set, kept *memory.Memory) (*eat.Result, error) {
	now := time.Now()
	read, err := helper.Read(ctx, request.Says, request.Context(now))
	if err != nil {
		return nil, err
	}
	request.Read = &read
	recalled := kept.ForEat(&request, set)
	result, err := eat.Pick(request, set, now)
	if err == nil {
		result.Notes = append(result.Notes, recalled...)
	}
	return result, err
}

func (a *app) prompt(text lang.Text) { term.NewPrinter(a.Stderr, a.lang).Line(text) }

// askDiner asks until the answer is usable or empty, or the input is no longer open.
func (a *app) askDiner(ctx context.Context, keys *keyboard, request *eat.Request, q group.Question) (answered, open bool) {
	for {
		a.prompt(q.Text)
		answer, err := keys.line(ctx)
		if err != nil || answer == "" {
			return false, err == nil
		}
		if q.Topic != "from" {
			err = request.Answer(q.Topic, answer)
		} else if from, bad := parsePosition(answer); bad == nil {
			request.From = from
		} else {
			err = bad
		}
		if err == nil {
			return true, true
		}
		a.warn(lang.Of(err))
	}
}

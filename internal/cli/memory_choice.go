package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/butler/explain"
	"github.com/fairtable/fairtable/internal/butler/follow"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/memory"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/weekend"
	"github.com/fairtable/fairtable/internal/document"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// followFlags are what the commands that choose remember, and what they do once an option is chosen.
type followFlags struct {
	memory   memoryFile
	confirm  int
	calendar string
}

func (a *app) addFollowFlags(flags *pflag.FlagSet, f *followFlags) {
	a.memoryFlag(flags, &f.memory)
	flags.Var(valueFlag(&f.confirm, "n", parseLimit), "confirm", a.tr("take option n: print its invitation, and remember where you went", "选定第 n 个方案：输出邀约文字，并记下去了哪里"))
	outputFlag(flags, &f.calendar, "calendar", a.tr("with --confirm, write an .ics `file` with a reminder", "配合 --confirm，写出带提醒的 .ics `文件`"))
}

// chosen is the index of the option that is confirmed, or -1.
func (f followFlags) chosen(options int) (int, error) {
	switch {
	case f.confirm == 0 && f.calendar != "":
		return -1, lang.Errorf("--calendar needs --confirm too, to say which option", "--calendar 需要和 --confirm 一起使用，以指明是哪个方案")
	case options == 0:
		return -1, nil
	case f.confirm > options:
		return -1, lang.Errorf("--confirm: there is no option %d, only %d", "--confirm：没有第 %d 个方案，只有 %d 个", f.confirm, options)
	}
	return f.confirm - 1, nil
}

// A choice is the options for a meal, and how to store the one that is taken.
type choice struct {
	title    string
	options  []group.Option
	set      *place.Set
	remember func(*memory.Notebook, *group.Option) error
}

// An ending is what follows the options in an answer.
type ending struct {
	Advice    advisor.Advice `json:"advice,omitzero"`
	Confirmed *follow.Kit    `json:"confirmed,omitempty"`
}

// conclude asks the model's opinion, and then follows an option through if one
// was chosen. In that order, Ctrl-C during the wait leaves nothing stored.
func (a *app) conclude(ctx context.Context, helper *advisor.Advisor, f followFlags, c choice) (end ending, err error) {
	i, err := f.chosen(len(c.options))
	if err != nil {
		return end, err
	}
	if end.Advice = helper.Advise(ctx, explain.Brief(c.options, a.lang)); i < 0 || ctx.Err() != nil {
		return end, ctx.Err()
	}
	end.Confirmed = follow.Option(c.title, &c.options[i], c.set).Kit(time.Now())
	return end, a.followThrough(f, end.Confirmed, c.set.Origin, func(n *memory.Notebook) error { return c.remember(n, &c.options[i]) })
}

// concludeOuting is [app.conclude] for a day out, every stop of which can then be rated.
func (a *app) concludeOuting(ctx context.Context, helper *advisor.Advisor, f followFlags, result *weekend.Result) (end ending, err error) {
	i, err := f.chosen(len(result.Routes))
	if err != nil {
		return end, err
	}
	if end.Advice = helper.Advise(ctx, result.Brief(a.lang)); i < 0 || ctx.Err() != nil {
		return end, ctx.Err()
	}
	stops := follow.Route(result, i)
	end.Confirmed = &follow.Kit{Invitation: result.Routes[i].Invitation, Calendar: follow.Calendars(time.Now(), stops...), Map: stops[0].Map()}
	return end, a.followThrough(f, end.Confirmed, result.Origin, func(n *memory.Notebook) (err error) {
		for j := 0; j < len(stops) && n.Own.Active() && err == nil; j++ {
			err = n.Own.Record(memory.MealAt(stops[j].ID[:8], stops[j].Place, stops[j].Start))
		}
		return err
	})
}

func (a *app) followThrough(f followFlags, kit *follow.Kit, origin place.Origin, remember func(*memory.Notebook) error) error {
	if f.calendar != "" {
		if err := textfile.Write(f.calendar, []byte(kit.Calendar.In(a.lang))); err != nil {
			return err
		}
	}
	switch {
	case a.memoryPath(f.memory) == "":
	case origin == place.Amap:
		a.warn(lang.T(`Amap's results may not be stored; to remember the meal, run "fairtable memory ate NAME"`, `高德地图的结果不能保存；要记下这一餐，请运行 "fairtable memory ate 店名"`))
	default:
		return a.changeMemory(f.memory, remember)
	}
	return nil
}

// answerChoice ends the report with the words to pass on, if there are any.
func (a *app) answerChoice(doc any, status group.Status, report *document.Document, end ending) error {
	if end.Confirmed != nil {
		report.Heading(lang.T("Confirmed", "已确定"))
		var lines []lang.Text
		for line := range strings.SplitSeq(end.Confirmed.Invitation.In(a.lang), "\n") {
			lines = append(lines, lang.Same(line))
		}
		report.Verbatim(lines...)
	}
	if err := a.answer(doc, report.Print); err != nil || status != group.None {
		return err
	}
	return errNo
}

func rememberPick(n *memory.Notebook, o *group.Option) error {
	if !n.Own.Active() {
		return nil
	}
	return n.Own.Record(memory.MealAt(memory.NewID(), &o.Place, o.Start))
}

func (a *app) recallGroup(f memoryFile, g group.Group, set *place.Set) ([]lang.Text, error) {
	n, err := a.readMemory(f)
	if err != nil {
		return nil, err
	}
	return n.ForGroup(g, set)
}

func (a *app) rememberMeeting(g group.Group, d *group.Decision) func(*memory.Notebook, *group.Option) error {
	return func(n *memory.Notebook, o *group.Option) error {
		kept := 0
		for _, member := range d.Members {
			if m := n.Of(member.Name); m.Active() {
				meal := memory.MealAt(memory.MealID(g), &o.Place, o.Start)
				meal.People, meal.GaveWay = len(d.Members), memory.GaveWay(d, o, member.Name)
				if err := m.Record(meal); err != nil {
					return err
				}
				kept++
			}
		}
		if kept == 0 {
			a.warn(lang.T(`the meal is not remembered, since no member has agreed to that; see "fairtable memory consent --help"`, `没有成员同意保存记忆，因此没有记下这一餐；参见 "fairtable memory consent --help"`))
		}
		return nil
	}
}

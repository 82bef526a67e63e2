package cli

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/internal/ordering/request"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A problem is the flags that choose a menu and a task.
type problem struct {
	*app
	sourcing
	menuPath, taskPath string
	seed               uint64
	wishes             generate.Wishes
	kcal               *int
	timeOfDay          string // --at, until the menu gives it a day
	words, teamPath    string
	warnings           []lang.Text // about those two
	flags              *pflag.FlagSet
	// Flags about plates make a task. Flags about the order also amend one from a file.
	plateFlags, orderFlags *pflag.FlagSet
}

func (a *app) problemFlags(cmd *cobra.Command) *problem {
	p := &problem{app: a, flags: cmd.Flags(), plateFlags: pflag.NewFlagSet("", 0), orderFlags: pflag.NewFlagSet("", 0)}
	flags := cmd.Flags()
	flags.SortFlags, p.plateFlags.SortFlags, p.orderFlags.SortFlags = false, false, false
	flags.StringVar(&p.menuPath, "menu", "", a.tr("menu `file` (default: the built-in mock menu)", "菜单`文件`（默认：内置的模拟菜单）"))
	flags.StringVar(&p.taskPath, "task", "", a.tr("task `file`, for diners with limits of their own", "任务`文件`，可为每个人单独设限"))
	p.definePlateFlags()
	p.defineOrderFlags()
	flags.AddFlagSet(p.plateFlags)
	flags.AddFlagSet(p.orderFlags)
	flags.Uint64Var(&p.seed, "seed", 1, a.tr("draws the task if no other flag gives one, and settles the agents' ties", "没有其他选项给出任务时用它抽一个任务；也用于智能体在同价时的取舍"))
	p.defineSourceFlags(cmd)
	return p
}

func (p *problem) definePlateFlags() {
	w, flags := &p.wishes, p.plateFlags
	flags.StringVar(&p.teamPath, "team", "", p.tr("CSV or .xlsx `file` with a row of wishes for each diner", "每人一行要求的 CSV 或 .xlsx `文件`"))
	flags.IntVarP(&w.People, "people", "n", 1, p.tr("number of diners", "人数"))
	flags.Var(listFlag(&w.Goals, "goals", generate.ParseGoal), "goal", p.tr("balanced, protein, low-sodium, low-cal, low-fat, low-carb, budget or none", "balanced 均衡、protein 高蛋白、low-sodium 低钠、low-cal 低卡、low-fat 低脂、low-carb 低碳水、budget 省钱或 none"))
	words := func(to *[]string) pflag.Value {
		return listFlag(to, "words", func(s string) (string, error) { return s, nil })
	}
	flags.Var(words(&w.Needs), "tags", p.tr("tags or foods that every plate needs, such as burger,drink", "每个餐盘都要有的标签或食物，如 汉堡,饮品"))
	flags.Var(words(&w.Needs), "categories", "")
	flags.Lookup("categories").Hidden = true // the same as --tags, for those who know it by that name
	flags.Var(words(&w.Must), "must", p.tr("foods that the order must include, dealt to the diners in turn", "订单里必须有的食物，轮流分给各人"))
	flags.Var(words(&w.Likes), "likes", p.tr("tags or foods that everybody would like, if the budget allows", "预算允许时，大家都想吃的标签或食物"))
	flags.Var(words(&w.Exclude), "exclude", p.tr("tags or foods that nobody eats", "所有人都不吃的标签或食物"))
	flags.Var(countFlag(&p.kcal), "kcal", p.tr("kcal a head: a floor, or a ceiling with low-cal", "人均热量：默认是下限，低卡目标下是上限"))
	flags.Var(countFlag(&w.KcalMin), "kcal-min", p.tr("least kcal a head", "人均热量下限（kcal）"))
	flags.Var(countFlag(&w.KcalMax), "kcal-max", p.tr("most kcal a head", "人均热量上限（kcal）"))
	flags.Var(countFlag(&w.ProteinMin), "protein", p.tr("least protein a head, in g", "人均蛋白质下限（g）"))
	flags.Var(countFlag(&w.SodiumMax), "sodium-max", p.tr("most sodium a head, in mg", "人均钠上限（mg）"))
	flags.BoolVar(&w.Repeats, "repeats", false, p.tr("allow the same food twice on a plate", "允许一个餐盘里有重样的食物"))
}

func (p *problem) defineOrderFlags() {
	w, flags := &p.wishes, p.orderFlags
	flags.Var(valueFlag(&w.Budget, "yuan", func(s string) (*order.Fen, error) {
		budget, err := order.ParseYuan(s)
		return &budget, err
	}), "budget", p.tr("most to pay in all, fees included", "总预算，含各项费用"))
	flags.Var(valueFlag(&w.Scene, "scene", generate.ParseScene), "scene", p.tr("dine-in (default), take-away or delivery", "dine-in 堂食（默认）、take-away 外带或 delivery 外送"))
	flags.Var(parsedFlag{"time", p.setTime}, "at", p.tr("when the order is placed, for coupons: 2026-10-14T12:30, or 12:30 on the menu's day (default: the menu's time)",
		"下单时间，用于判断券是否有效：2026-10-14T12:30，或只写 12:30 表示菜单当天（默认：菜单的时间）"))
	flags.Var(countFlag(&w.MaxOrders), "max-orders", p.tr("most separate orders (default 3)", "最多拆成几单（默认 3）"))
	flags.Var(countFlag(&w.MaxItems), "max-items", p.tr("most different items to buy", "最多买几种商品"))
	flags.Var(valueFlag(&w.Objective, "name", generate.ParseObjective), "objective", p.tr("cheapest, or best-within-budget, which spends on the diners' likes", "cheapest 最便宜，或 best-within-budget 在预算内尽量满足各人的喜好"))
	flags.BoolVar(&w.HasCard, "has-card", false, p.tr("I already hold the card: its prices, without its fee", "已有会员卡：享受卡价，不再付卡费"))
	flags.BoolVar(&w.NoSpare, "no-spare", false, p.tr("buy no food that nobody eats", "不买没人吃的食物"))
	flags.BoolVar(&w.NoCoupons, "no-coupons", false, p.tr("use no coupons", "不用券"))
	flags.VarPF(valueFlag(&w.NoCoupons, "bool", func(s string) (bool, error) {
		use, err := strconv.ParseBool(s)
		return !use, err
	}), "coupons", "", p.tr("use coupons, even if the task or the sentence says not to", "用券，即使任务文件或句子里说不用")).NoOptDefVal = "true"
}

func (p *problem) setTime(s string) (err error) {
	s = strings.TrimSpace(width.Narrow.String(s))
	if _, err := time.Parse("15:04", s); err == nil {
		p.timeOfDay, p.wishes.At = s, order.Moment{}
		return nil
	}
	p.timeOfDay = ""
	p.wishes.At, err = order.ParseMoment(s)
	return err
}

// placeTime puts a time of day on the menu's day, or on today if the menu has none.
func (p *problem) placeTime(menu *order.Menu) (err error) {
	if p.timeOfDay == "" {
		return nil
	}
	day := menu.AsOf.Time()
	if menu.AsOf.IsZero() {
		day = time.Now()
	}
	p.wishes.At, err = order.ParseMoment(day.Format(time.DateOnly) + "T" + p.timeOfDay)
	return err
}

func (p *problem) givesTask() bool {
	return p.taskPath != "" || p.words != "" || firstChanged(p.plateFlags) != "" || firstChanged(p.orderFlags) != ""
}

// load returns the menu and the task. With mayDraw, a task that no flag or
// word gives is drawn from the seed.
func (p *problem) load(mayDraw bool) (*order.Menu, *order.Task, error) {
	menu, err := p.chooseMenu()
	if err == nil {
		err = p.placeTime(menu)
	}
	if err != nil {
		return nil, nil, err
	}
	var task *order.Task
	switch {
	case p.taskPath != "":
		task, err = p.amendedTask(menu)
	case mayDraw && !p.givesTask():
		task = generate.Draw(menu, p.seed)
	default:
		task, err = p.wishedTask(menu, mayDraw)
	}
	if err == nil {
		err = p.visit.Fit(task, !p.givesTask())
	}
	return menu, task, err
}

// placeKcal makes --kcal a floor, or a ceiling with the low-cal goal.
func (p *problem) placeKcal() error {
	limit := &p.wishes.KcalMin
	if slices.Contains(p.wishes.Goals, generate.LowCal) {
		limit = &p.wishes.KcalMax
	}
	if p.kcal != nil && *limit != nil {
		return lang.Errorf("kcal sets the same limit as kcal-min, or as kcal-max with low-cal; give only one",
			"kcal 与 kcal-min（低卡目标下是 kcal-max）设的是同一个限值，只能给一个")
	} else if p.kcal != nil {
		*limit = p.kcal
	}
	return nil
}

func (p *problem) amendedTask(menu *order.Menu) (*order.Task, error) {
	if name := firstChanged(p.plateFlags); name != "" {
		return nil, lang.Errorf("--%s cannot go with --task, which says who eats what", "--%s 不能与 --task 同用：任务文件已写明每个人的要求", name)
	}
	if slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(filepath.Ext(p.taskPath))) {
		return nil, lang.Errorf("%s is a table; give it with --team", "%s 是表格，请用 --team 指定", p.taskPath)
	}
	t, err := load(p.app, p.taskPath, func(text []byte) (*order.Task, error) { return order.ParseTask(text, menu) })
	if err != nil {
		return nil, err
	}
	given := p.wishes
	given.People = len(t.Diners)
	w, err := p.readWords(menu, request.Request{Given: given, Sentence: p.words})
	if err != nil {
		return nil, err
	} else if w.AboutPlates() {
		return nil, lang.Errorf("beside --task, which says who eats what, a sentence can only be about the whole order", "任务文件已写明每个人的要求，与 --task 同用时，这句话只能涉及整个订单")
	}
	w.Amend(t)
	if p.orderFlags.Changed("coupons") || p.orderFlags.Changed("no-coupons") {
		t.NoCoupons = given.NoCoupons
	}
	return t, t.Validate(menu)
}

// firstChanged names a flag of the set that was given, or is empty.
func firstChanged(flags *pflag.FlagSet) (name string) {
	flags.VisitAll(func(f *pflag.Flag) {
		if f.Changed && name == "" {
			name = f.Name
		}
	})
	return name
}

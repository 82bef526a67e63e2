package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/placefile"
	"github.com/fairtable/fairtable/internal/butler/weekend"
)

type weekendFlags struct {
	choosingFlags
	request weekend.Request
	zone    string
	datum   place.Datum
	offline bool
}

func (a *app) addWeekendFlags(cmd *cobra.Command, f *weekendFlags) {
	flags, r := cmd.Flags(), &f.request
	need := func(name, form string, kind constraint.Kind, strength constraint.Strength, en, zh string) {
		flags.VarP(needFlag(&r.Constraints, form, kind, strength), name, map[string]string{"people": "n"}[name], a.tr(en, zh))
	}
	flags.Var(parsedFlag{"day", f.setDate}, "date", a.tr("a date such as 2027-01-02, tomorrow, or a day of the week (default: the next Saturday or Sunday)", "日期（如 2027-01-02、明天）或星期（默认为最近的周六或周日）"))
	flags.Var(parsedFlag{"place", f.setStart}, "from", a.tr("where the day starts and ends: a place's name, or LAT,LON in --datum", "出发和返回的地点：地名，或 纬度,经度（坐标系见 --datum）"))
	need("start", "time", constraint.ArriveFrom, constraint.Must, "the earliest time to set off (default 10:00)", "最早出发时间（默认 10:00）")
	need("back", "time", constraint.LeaveBy, constraint.Must, "the latest time to be back (default 20:30)", "最晚返回时间（默认 20:30）")
	need("budget-each", "yuan", constraint.BudgetMax, constraint.Must, "the most a head for the whole day, fares included", "全天人均预算上限，含车费")
	flags.Var(valueFlag(&r.Total, "yuan", parseDayTotal), "budget", a.tr("the most for the whole party, fares included", "所有人合计的预算上限，含车费"))
	need("people", "n", constraint.PartySize, constraint.Must, "how many go", "人数")
	need("likes", "list", constraint.ActivityLike, constraint.Wish, "things to do, such as exhibition,cafe,park", "想做的事，如 看展,咖啡,公园")
	need("exclude", "list", constraint.ActivityAvoid, constraint.Must, "things not to do, such as hiking", "不做的事，如 爬山")
	a.addNeedFlags(flags, &r.Constraints, &r.Constraints)
	flags.StringVar(&r.Occasion.Companions, "with", "", a.tr("the `company`: alone, partner, friends, colleagues, family, elders or children", "`同行`：alone、partner、friends、colleagues、family、elders 或 children"))
	flags.StringVar(&r.Occasion.Energy, "energy", "", a.tr("the `level` of energy: low, normal or high", "`体力`：low、normal 或 high"))
	flags.StringVar(&r.Occasion.Mood, "mood", "", a.tr("the `mood`: tired, down, celebrating, hurried, adventurous, relaxed or romantic", "`心情`：tired、down、celebrating、hurried、adventurous、relaxed 或 romantic"))
	a.datumFlag(flags, "datum", &f.datum)
	flags.StringVar(&f.zone, "timezone", "", a.tr("the places' time `zone` (default: Asia/Shanghai)", "地点所在的`时区`（默认 Asia/Shanghai）"))
	flags.BoolVar(&f.offline, "no-weather", false, a.tr("send nothing to Open-Meteo, and plan conservatively", "不向 Open-Meteo 发送请求，按保守方案规划"))
	a.addChoosingFlags(cmd, &f.choosingFlags)
}

// daysAhead has the words for a date that depends on the places' time zone.
var daysAhead = map[string]int{"today": 0, "今天": 0, "tomorrow": 1, "明天": 1, "后天": 2}

func (f *weekendFlags) setDate(s string) error {
	if day, err := constraint.New(constraint.Day, s); err == nil && !strings.ContainsAny(s, "-/") {
		f.request.Constraints = append(f.request.Constraints, day.As(constraint.Must))
	} else {
		f.request.Date = strings.ReplaceAll(strings.TrimSpace(s), "/", "-")
	}
	return nil
}

func (f *weekendFlags) setStart(s string) error {
	if strings.Trim(s, "0123456789.,，- ") != "" {
		f.request.Occasion.Near = s
		return nil
	}
	at, err := placefile.ParsePoint(s)
	f.request.From = &at
	return err
}

func parseDayTotal(s string) (place.Fen, error) {
	c, err := constraint.New(constraint.BudgetMax, s)
	return place.Fen(c.Value.Fen()), err
}

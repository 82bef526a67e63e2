package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

// A placesSummary says how much a set knows.
type placesSummary struct {
	Name      string       `json:"name"`
	Origin    place.Origin `json:"origin"`
	Label     string       `json:"label"`
	AsOf      string       `json:"as_of,omitempty"`
	Centre    place.Point  `json:"centre"`
	Count     int          `json:"count"`
	Sights    int          `json:"sights"`
	WithPrice int          `json:"with_price"`
	WithHours int          `json:"with_hours"`
}

func (a *app) summarisePlaces(set *place.Set) placesSummary {
	s := placesSummary{Name: set.Name, Origin: set.Origin, Label: set.Label().In(a.lang), AsOf: set.AsOf, Centre: set.Centre(), Count: len(set.Places)}
	for i := range set.Places {
		p := &set.Places[i]
		if p.Kind == place.Sight {
			s.Sights++
		}
		if p.Price != nil {
			s.WithPrice++
		}
		if p.Hours.Known() {
			s.WithHours++
		}
	}
	return s
}

func (s placesSummary) print(p *term.Printer) {
	p.Line(lang.Same(s.Label))
	p.Linef("Food and drink: %d. Things to do: %d. With a price: %d. With opening hours: %d.", "餐饮 %d 处，游玩 %d 处；其中 %d 处有价格，%d 处有营业时间。",
		s.Count-s.Sights, s.Sights, s.WithPrice, s.WithHours)
}

func (a *app) placesListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Example: "  fairtable places list",
		Short:   a.tr("List the stored sets of places", "列出已保存的地点集"),
		Args:    arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			stored, err := a.catalogue()
			if err != nil {
				return err
			}
			names, err := stored.Names()
			if err != nil {
				return err
			}
			var sets []placesSummary
			rows := [][]any{{lang.T("Name", "名称"), lang.T("Places", "地点数"), lang.T("Around", "中心"), lang.T("Source", "来源")}}
			for _, name := range names {
				set, err := stored.Open(name)
				if err != nil {
					a.warn(lang.Of(err))
					continue
				}
				s := a.summarisePlaces(set)
				sets, rows = append(sets, s), append(rows, []any{name, s.Count, fmt.Sprintf("%.3f,%.3f", s.Centre.Lat, s.Centre.Lon), s.Label})
			}
			return a.answer(map[string]any{"sets": sets}, func(p *term.Printer) { p.Table("lrll", rows) })
		},
	}
}

// A shownPlace has its distance from --near, if that was given.
type shownPlace struct {
	*place.Place
	Metres *float64 `json:"metres,omitempty"`
}

func (a *app) placesShowCommand() *cobra.Command {
	var area placesArea
	var words string
	var limit *int
	cmd := &cobra.Command{
		Use:     "show [NAME|FILE|amap]",
		Short:   a.tr("Look through a set of places (default: the latest import, else the fictional district)", "查看地点集（默认是最近导入的，没有则是虚构街区）"),
		Example: "  fairtable places show\n  fairtable places show office.csv --find hotpot\n  fairtable places show amap --near 23.131,113.321 --radius 800m",
		Args:    argumentFor("places"),
	}
	source := a.placesFlags(cmd.Flags())
	a.placesAreaFlags(cmd.Flags(), &area)
	cmd.Flags().Lookup("datum").Usage = a.tr("the `datum` of --near", "--near 的`坐标系`")
	cmd.Flags().StringVar(&words, "find", "", a.tr("only places whose name, cuisine, activity or dishes have this `text`", "只显示名称、菜系、活动或菜品中含有该`文字`的地点"))
	cmd.Flags().Var(countFlag(&limit), "limit", a.tr("show at most `n` (default: 30, or all with --json)", "最多显示 `n` 处（默认 30；--json 时为全部）"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var near []place.Point
		switch {
		case area.near != nil:
			near = append(near, area.centre())
		case area.radius > 0 || area.datum != "":
			return lang.Errorf("--radius and --datum go with --near; a table's datum is --places-datum", "--radius 和 --datum 须与 --near 同用；表格的坐标系请用 --places-datum")
		}
		source.radius, source.sights = area.radius, true
		set, err := a.loadPlaces(cmd.Context(), source, near...)
		if err != nil {
			return err
		}
		if limit == nil && !a.json {
			limit = new(30)
		}
		return a.showPlaces(set, findPlaces(set, words, area), limit)
	}
	return cmd
}

func findPlaces(set *place.Set, words string, area placesArea) []shownPlace {
	found, words := []shownPlace{}, strings.ToLower(words)
	var centre place.Point
	if area.near != nil {
		centre = area.centre()
	}
	for i := range set.Places {
		p := shownPlace{Place: &set.Places[i]}
		if area.near != nil {
			if p.Metres = new(math.Round(centre.Metres(p.At))); area.radius > 0 && *p.Metres > float64(area.radius) {
				continue
			}
		}
		if about := slices.Concat([]string{p.Name, p.NameEN, p.Category}, p.Cuisines, p.Activities, p.Dishes); strings.Contains(strings.ToLower(strings.Join(about, "\n")), words) {
			found = append(found, p)
		}
	}
	if area.near != nil {
		slices.SortStableFunc(found, func(p, q shownPlace) int { return cmp.Compare(*p.Metres, *q.Metres) })
	}
	return found
}

func (a *app) showPlaces(set *place.Set, found []shownPlace, limit *int) error {
	doc := struct {
		placesSummary
		Matches int          `json:"matches"`
		Places  []shownPlace `json:"places"`
	}{a.summarisePlaces(set), len(found), found}
	if limit != nil {
		doc.Places = found[:min(*limit, len(found))]
	}
	return a.answer(doc, func(p *term.Printer) {
		doc.print(p)
		p.Blank()
		rows := [][]any{{lang.T("Name", "名称"), lang.T("What", "类别"), lang.T("A head", "人均"), lang.T("Hours", "营业时间"), ""}}
		for _, shown := range doc.Places {
			rows = append(rows, shown.row())
		}
		if len(rows) > 1 {
			p.Table("llrlr", rows)
		}
		if len(doc.Places) < len(found) {
			p.Linef("%d more; narrow it with --find or --near, or raise --limit.", "还有 %d 处；可用 --find 或 --near 缩小范围，或调大 --limit。", len(found)-len(doc.Places))
		} else if len(found) == 0 {
			p.Linef("None of them matches.", "没有符合条件的地点。")
		}
	})
}

func (p shownPlace) row() []any {
	code := strings.ReplaceAll(slices.Concat(p.Cuisines, p.Activities, []string{cmp.Or(p.Category, string(p.Kind))})[0], "_", " ")
	unknown := lang.T("unknown", "未知")
	row := []any{p.Title(), lang.Text{EN: code, ZH: cmp.Or(p.Category, code)}, unknown, unknown, ""}
	if p.Price != nil {
		row[2] = *p.Price
	}
	if p.Hours.Known() {
		row[3] = p.Hours
	}
	if p.Metres != nil {
		row[4] = lang.T("%.0f m", "%.0f 米", *p.Metres)
	}
	return row
}

package cli

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/butler/catalogue"
	"github.com/fairtable/fairtable/internal/butler/overpass"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/placefile"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/progress"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

func (a *app) placesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "places",
		Short: a.tr("Import, fetch and look through places to eat and things to do", "导入、获取和查看餐厅与游玩地点"),
	}
	cmd.AddCommand(a.placesImportCommand(), a.placesFetchCommand(), a.placesListCommand(), a.placesShowCommand(), a.placesRemoveCommand())
	return cmd
}

func (a *app) placesImportCommand() *cobra.Command {
	var datum place.Datum
	var credit string
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: a.tr("Keep the places in CSV, .xlsx or Overpass JSON files as one set", "把 CSV、.xlsx 或 Overpass JSON 文件中的地点保存为一个地点集"),
		Long: a.tr(
			"Keep the places in some files as one set, for --places. The plainest table has the columns\n"+
				"name,lat,lon,price,cuisine,opening_hours, with the price in yuan a head; only the first three are needed.",
			"把若干文件中的地点保存为一个地点集，供 --places 使用。最简单的表格有这几列：\n"+
				"名称,纬度,经度,人均,菜系,营业时间。人均以元计；只有前三列是必需的。"),
		Example: "  fairtable places import office.xlsx --datum gcj02\n  fairtable places import food.csv sights.csv --name guangzhou",
		Args:    arguments(1, 100),
	}
	to := a.placesTargetFlags(cmd.Flags(), a.tr("the first file's", "第一个文件的名称"))
	a.datumFlag(cmd.Flags(), "datum", &datum)
	cmd.Flags().StringVar(&credit, "credit", "", a.tr("`text` to show with the places, as their licence may ask", "随地点显示的来源`说明`（数据许可可能有此要求）"))
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if err := to.check(nameAfter(paths[0])); err != nil {
			return err
		}
		var sets []*place.Set
		var held int // places in them
		var all []lang.Text
		for _, path := range paths {
			set, notes, err := a.readPlaces(path, datum)
			if err != nil {
				return err
			}
			for _, note := range notes {
				if len(paths) > 1 {
					note = lang.T("%s: %s", "%s：%s", path, note)
				}
				all = append(all, note)
			}
			sets, held = append(sets, set), held+len(set.Places)
			if held > placefile.MaxPlaces { // unless they repeat each other, refuse them before reading any more
				if set, err = placefile.Merge(to.name, sets); err != nil {
					return textfile.In(path, err)
				}
				sets, held = []*place.Set{set}, len(set.Places)
			}
		}
		set, err := placefile.Merge(to.name, sets)
		if err != nil {
			return err
		}
		set.Credit = strings.Trim(set.Credit+"; "+credit, "; ")
		return to.keep(set, all)
	}
	return cmd
}

var notInName = lazy.Regexp(`[^\pL\pN_]+`)

func nameAfter(path string) string {
	return cmp.Or(strings.Trim(notInName.ReplaceAllString(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "-"), "-_"), "places")
}

func (a *app) placesFetchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fetch --near LAT,LON",
		Short: a.tr("Fetch an area's places from OpenStreetMap, once, and keep them", "从 OpenStreetMap 一次性获取某个区域的地点并保存"),
		Long: a.tr(
			"Fetch an area's places from OpenStreetMap with one Overpass request, and keep them.\nOpenStreetMap has no prices, and hours for only some places. OVERPASS_URL names another server.",
			"用一次 Overpass 请求获取某个区域的 OpenStreetMap 地点并保存。\nOpenStreetMap 没有价格，只有部分地点有营业时间。可用 OVERPASS_URL 指定其他服务器。"),
		Example: "  fairtable places fetch --near 23.131,113.321 --radius 2km --name tianhe",
		Args:    arguments(0, 0),
	}
	var area placesArea
	a.placesAreaFlags(cmd.Flags(), &area)
	to := a.placesTargetFlags(cmd.Flags(), "osm")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if area.near == nil {
			return lang.Errorf("say where with --near LAT,LON", "请用 --near 纬度,经度 指定位置")
		}
		if err := to.check("osm"); err != nil {
			return err
		}
		bar := progress.New(a.Stderr, a.lang, lang.T("Asking Overpass", "正在请求 Overpass"), 0)
		set, notes, err := overpass.FromEnv(a.Getenv).Fetch(cmd.Context(), to.name, area.centre(), cmp.Or(area.radius, defaultRadius))
		if bar.Close(); err != nil {
			return err
		}
		return to.keep(set, notes)
	}
	return cmd
}

// A placesArea is a circle, as the user gave it.
type placesArea struct {
	near   *place.Point
	datum  place.Datum
	radius int
}

func (area placesArea) centre() place.Point { return area.datum.Point(area.near.Lat, area.near.Lon) }

func (a *app) placesAreaFlags(flags *pflag.FlagSet, area *placesArea) {
	flags.Var(valueFlag(&area.near, "point", func(s string) (*place.Point, error) {
		p, err := placefile.ParsePoint(s)
		return &p, err
	}), "near", a.tr("the centre, as `lat,lon`", "中心点：`纬度,经度`"))
	flags.Var(valueFlag(&area.radius, "distance", parseRadius), "radius", a.tr("a `distance` such as 800m or 2km (default for a search: 3km)", "`半径`，如 800m 或 2km（搜索时默认 3km）"))
	a.datumFlag(flags, "datum", &area.datum)
}

func parseRadius(s string) (int, error) {
	figure := strings.TrimRight(s, "kKmM米千公里 ")
	unit := map[string]float64{"": 1, "m": 1, "米": 1, "km": 1000, "千米": 1000, "公里": 1000}[strings.ToLower(strings.TrimSpace(s[len(figure):]))]
	if n, err := strconv.ParseFloat(figure, 64); err == nil && 10 <= n*unit && n*unit <= 1e7 {
		return int(n * unit), nil
	}
	return 0, lang.Errorf("%.40q is not a distance such as 800m or 2km", "%.40q 不是形如 800m 或 2km 的距离", s)
}

// A placesTarget is where a new set goes.
type placesTarget struct {
	*app
	name, out string
	replace   bool
	stored    catalogue.Catalogue
}

func (a *app) placesTargetFlags(flags *pflag.FlagSet, usualName string) *placesTarget {
	t := &placesTarget{app: a}
	flags.StringVar(&t.name, "name", "", lang.T("the set's `name` (default: %s)", "地点集的`名称`（默认：%s）", usualName).In(a.lang))
	outputFlag(flags, &t.out, "out", a.tr("write the set to this `file`, not to the data directory", "写入`文件`，而不是数据目录"))
	flags.BoolVar(&t.replace, "force", false, a.tr("replace a stored set of that name", "替换已保存的同名地点集"))
	return t
}

// check comes before the work, so that a fetch is not wasted.
func (t *placesTarget) check(usualName string) (err error) {
	if t.name = cmp.Or(t.name, usualName); t.out != "" {
		return nil
	}
	if err := catalogue.CheckName(t.name); err != nil {
		return lang.Errorf("%v; choose another with --name", "%v；请用 --name 另取一个", err)
	}
	if t.stored, err = t.catalogue(); err == nil && t.stored.Has(t.name) && !t.replace {
		return lang.Errorf("there is a set called %s already; add --force, or choose another --name", "已有名为 %s 的地点集；请加上 --force，或用 --name 另取一个名称", t.name)
	}
	return err
}

func (t *placesTarget) keep(set *place.Set, notes []lang.Text) (err error) {
	if t.out != "" {
		err = catalogue.WriteFile(t.out, set)
	} else {
		err = t.stored.Save(set)
	}
	if err != nil {
		return err
	}
	doc := struct {
		placesSummary
		File  string   `json:"file,omitempty"`
		Notes []string `json:"notes"`
	}{t.summarisePlaces(set), t.out, []string{}}
	for _, note := range notes {
		doc.Notes = append(doc.Notes, note.In(t.lang))
	}
	return t.answer(doc, func(p *term.Printer) {
		doc.print(p)
		for _, note := range notes {
			p.Wrap("  - ", note)
		}
		p.Blank()
		p.Linef("Kept. To use it, add --places %s to eat, meet or weekend.", "已保存。在 eat、meet 或 weekend 后加上 --places %s 即可使用。", cmp.Or(t.out, t.name))
	})
}

func (a *app) placesRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "remove NAME",
		Example: "  fairtable places remove office",
		Short:   a.tr("Delete a stored set of places", "删除已保存的地点集"),
		Args:    arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			stored, err := a.catalogue()
			if err != nil {
				return err
			}
			if err := stored.Remove(args[0]); err != nil {
				return err
			}
			return a.answer(map[string]string{"removed": args[0]}, func(p *term.Printer) { p.Linef("Removed %s.", "已删除 %s。", args[0]) })
		},
	}
}

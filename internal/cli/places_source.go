package cli

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/butler/amap"
	"github.com/fairtable/fairtable/internal/butler/catalogue"
	"github.com/fairtable/fairtable/internal/butler/district"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/placefile"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/lang"
)

// A placeSource is where a command takes its places from.
type placeSource struct {
	from  string // a file, a stored name, "amap", or nothing for the default
	datum place.Datum
	// For Amap, which is searched and not read.
	sights bool // things to do as well as places to eat
	radius int  // in metres; 0 for the default
}

const defaultRadius = 3000

// placesFlags adds --places and --places-datum. Pass the result to [app.loadPlaces].
func (a *app) placesFlags(flags *pflag.FlagSet) *placeSource {
	s := &placeSource{}
	flags.StringVar(&s.from, "places", "", a.tr("the places: a `file`, the name of an imported set, amap or demo (default: the latest import, else demo, a fictional district)", "地点：`文件`、已导入的地点集名称、amap 或 demo（默认用最近导入的，没有则用虚构街区 demo）"))
	a.datumFlag(flags, "places-datum", &s.datum)
	return s
}

func (a *app) datumFlag(flags *pflag.FlagSet, name string, to *place.Datum) {
	flags.Var(valueFlag(to, "datum", placefile.ParseDatum), name,
		a.tr("the coordinates' `datum`: wgs84 (GPS; the default), gcj02 (Amap, Tencent) or bd09 (Baidu)", "`坐标系`：wgs84（GPS，默认）、gcj02（高德、腾讯）或 bd09（百度）"))
}

// loadPlaces returns the chosen places, and warns of what a file left out. Amap
// is searched around the middle of near, where people start from.
func (a *app) loadPlaces(ctx context.Context, s *placeSource, near ...place.Point) (*place.Set, error) {
	if strings.EqualFold(s.from, catalogue.Amap) {
		return a.searchAmap(ctx, s, near)
	}
	if isPlacesFile(s.from) {
		set, notes, err := a.readPlaces(s.from, s.datum)
		for _, note := range notes {
			a.warn(lang.T("%s: %s", "%s：%s", s.from, note))
		}
		return set, err
	}
	if s.datum != "" && s.datum != place.WGS84 {
		return nil, lang.Errorf("a datum is given only for a table; stored places are converted already", "只有表格才需要指定坐标系；已保存的地点已经转换过了")
	}
	stored, err := a.catalogue()
	switch homeless := stored.Dir == ""; {
	case s.from == district.Name, s.from == "" && homeless: // and so nothing was imported
		return district.Set(), nil
	case err != nil:
		return nil, err
	case s.from != "":
		return stored.Open(s.from)
	}
	imported, err := stored.Imported()
	if len(imported) == 0 {
		return district.Set(), err
	}
	a.warn(lang.T("using %s, the places imported last; \"fairtable places list\" shows the others", "使用最近导入的地点集 %s；其他的见“fairtable places list”", imported[0]))
	return stored.Open(imported[0])
}

// isAmapBySetting lets a command that has no position to search around pass over the setting.
func (a *app) isAmapBySetting(s placeSource) bool {
	return strings.EqualFold(s.from, catalogue.Amap) && slices.Contains(a.supplied, "places")
}

// isPlacesFile is true of a file that exists, and of anything that cannot be a set's name.
func isPlacesFile(from string) bool {
	if from == "" || strings.EqualFold(from, district.Name) {
		return false
	}
	info, err := os.Stat(from)
	return err == nil && !info.IsDir() || catalogue.CheckName(from) != nil
}

func (a *app) readPlaces(path string, datum place.Datum) (*place.Set, []lang.Text, error) {
	if path == "-" {
		return catalogue.Read(a.input, "stdin", datum)
	}
	return catalogue.ReadFile(path, datum)
}

func (a *app) searchAmap(ctx context.Context, s *placeSource, near []place.Point) (*place.Set, error) {
	if len(near) == 0 {
		return nil, lang.Errorf("Amap is searched around a position, and none was given", "使用高德地图需要一个位置，但没有提供")
	}
	var middle place.Point
	for _, p := range near {
		middle.Lat, middle.Lon = middle.Lat+p.Lat/float64(len(near)), middle.Lon+p.Lon/float64(len(near))
	}
	radius := s.radius
	if radius == 0 {
		radius = defaultRadius
	}
	return amap.FromEnv(a.Getenv).Around(ctx, middle, radius, s.sights)
}

func (a *app) catalogue() (catalogue.Catalogue, error) {
	db, err := server.DefaultDB(a.Getenv)
	if err != nil {
		return catalogue.Catalogue{}, lang.Errorf("there is no home directory to keep places in; set XDG_DATA_HOME", "找不到用来存放地点的主目录；请设置 XDG_DATA_HOME")
	}
	return catalogue.Catalogue{Dir: filepath.Join(filepath.Dir(db), "places")}, nil
}

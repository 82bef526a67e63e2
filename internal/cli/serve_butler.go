package cli

import (
	"context"
	"strings"

	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/butler/amap"
	"github.com/fairtable/fairtable/internal/butler/catalogue"
	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/butler/openmeteo"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// butlerFlags set up the butler of a server.
type butlerFlags struct {
	places                   placeSource
	model                    string
	modelCalls, amapSearches int
}

func (a *app) addButlerFlags(flags *pflag.FlagSet, f *butlerFlags) {
	flags.StringVar(&f.places.from, "places", "", a.tr("the butler's usual places: a `file`, or the name of an imported set", "管家默认使用的地点：`文件` 或已导入的地点集名称"))
	a.datumFlag(flags, "places-datum", &f.places.datum)
	a.modelFlag(flags, &f.model)
}

// butlerConfig reads the places and the environment. It calls no outside service.
func (a *app) butlerConfig(f butlerFlags) (c desk.Config, err error) {
	c.ModelCalls, c.AmapSearches, c.Weather = f.modelCalls, f.amapSearches, openmeteo.FromEnv(a.Getenv)
	if client := amap.FromEnv(a.Getenv); client.Key != "" {
		c.Amap = func(ctx context.Context, around place.Point, sights bool) (*place.Set, error) {
			return client.Around(ctx, around, defaultRadius, sights)
		}
	}
	switch {
	case a.isAmapBySetting(f.places):
	case f.places.from == "-" || strings.EqualFold(f.places.from, catalogue.Amap):
		return c, lang.Errorf(`--places takes a file or an imported set here; with AMAP_KEY set, a request can ask for "amap" itself`,
			`这里的 --places 只能是文件或已导入的地点集；设置 AMAP_KEY 后，请求里可以自行指定 "amap"`)
	case f.places.from != "":
		if c.Places, err = a.loadPlaces(context.Background(), &f.places); err != nil {
			return c, err
		}
	}
	c.Advisor, err = a.advisor(advisorFlags{model: f.model})
	return c, err
}

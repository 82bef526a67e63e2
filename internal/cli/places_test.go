package cli_test

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fairtable/fairtable/internal/butler/outsidetest"
)

// TestPlaces runs transcripts against fake services. Overpass's first answer is a partial one.
func TestPlaces(t *testing.T) {
	runScripts(t, "places", func(env *testscript.Env) {
		overpass := outsidetest.Overpass(t, outsidetest.Element{Type: "node", ID: 1, Lat: 23.132, Lon: 113.321, Tags: map[string]string{"amenity": "cafe", "name": "Corner"}})
		overpass.Script(outsidetest.OverpassPartial)
		amap := outsidetest.Amap(t, outsidetest.POI("示例小馆", 23.1284, 113.3264))
		env.Vars = append(env.Vars, "OVERPASS_URL="+overpass.URL, "AMAP_URL="+amap.URL, "FAKE_KEY="+outsidetest.AmapKey, "XDG_DATA_HOME="+env.WorkDir)
	}, nil)
}

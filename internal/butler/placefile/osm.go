package placefile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

type overpassReply struct {
	Remark string `json:"remark"`
	Meta   struct {
		Timestamp string `json:"timestamp_osm_base"`
	} `json:"osm3s"`
	Elements []element `json:"elements"`
}

type element struct {
	Type     string
	ID       int64
	Lat, Lon *float64
	Center   *place.Point
	Bounds   *struct{ MinLat, MinLon, MaxLat, MaxLon float64 }
	Nodes    []int64
	Tags     map[string]string
}

// OSMTags are the tags that make an element a place, with the values that count.
var OSMTags = []struct {
	Key    string
	Kind   place.Kind
	Values []string
}{
	{"amenity", place.Restaurant, []string{"restaurant", "fast_food", "food_court"}},
	{"amenity", place.Cafe, []string{"cafe", "ice_cream"}},
	{"amenity", place.Bar, []string{"bar", "pub"}},
	{"tourism", place.Sight, []string{"museum", "gallery", "attraction", "zoo", "aquarium", "viewpoint", "theme_park"}},
	{"amenity", place.Sight, []string{"cinema", "theatre", "arts_centre", "library", "marketplace"}},
	{"leisure", place.Sight, []string{"park", "garden", "nature_reserve", "water_park"}},
	{"shop", place.Sight, []string{"mall", "department_store", "books"}},
}

func (r *reader) overpass(reply overpassReply) error {
	if reply.Remark != "" {
		return lang.Errorf("Overpass did not finish, so its places are incomplete (%.200q); try a smaller area", "Overpass 没有完成查询，地点不完整（%.200q）；请缩小范围", reply.Remark)
	}
	r.set.Origin, r.set.Credit = place.OSM, "© OpenStreetMap contributors (ODbL)"
	r.set.AsOf = fmt.Sprintf("%.10s", reply.Meta.Timestamp)
	nodes, seen := map[int64]place.Point{}, map[string]bool{}
	for _, e := range reply.Elements {
		if e.Lat != nil && e.Lon != nil {
			nodes[e.ID] = place.Point{Lat: *e.Lat, Lon: *e.Lon}
		}
	}
	for _, e := range reply.Elements {
		if len(e.Tags) == 0 {
			continue // a way's corner
		}
		where := position{element: fmt.Sprintf("%s/%d", e.Type, e.ID)}
		kind, category := e.kind()
		at, located := e.point(nodes)
		p := place.Place{ID: where.element, Kind: kind, At: at, NameEN: e.Tags["name:en"]}
		switch p.Name = cmp.Or(e.Tags["name"], e.Tags["name:zh"], p.NameEN, e.Tags["brand"]); {
		case seen[p.ID]:
		case kind == "":
			r.notes.add(lang.T("left out, as neither food nor a thing to do", "不是餐饮或游玩地点，已略过"), where, p.Name)
		case p.Name == "":
			r.notes.add(noName, where, "")
		case !located || !at.Valid():
			r.notes.add(lang.T(`left out, having no position (end the query with "out center")`, `没有坐标，已略过（查询请以 "out center" 结尾）`), where, p.Name)
		default:
			if text := e.Tags["opening_hours"]; text != "" {
				p.Hours = r.hoursAt(where, text)
			}
			describe(&p, e.Tags)
			r.classify(&p, category)
			r.set.Places, seen[p.ID] = append(r.set.Places, p), true
		}
	}
	return nil
}

func (e element) kind() (kind place.Kind, category string) {
	for _, t := range OSMTags {
		value := e.Tags[t.Key]
		switch {
		case !slices.Contains(t.Values, value):
		case t.Kind == place.Sight:
			return t.Kind, value
		case value == "fast_food":
			return t.Kind, strings.Trim(e.Tags["cuisine"]+";"+value, ";")
		default:
			return t.Kind, e.Tags["cuisine"]
		}
	}
	return "", ""
}

func (e element) point(nodes map[int64]place.Point) (p place.Point, ok bool) {
	switch {
	case e.Lat != nil && e.Lon != nil:
		return place.Point{Lat: *e.Lat, Lon: *e.Lon}, true
	case e.Center != nil:
		return *e.Center, true
	case e.Bounds != nil:
		return place.Point{Lat: (e.Bounds.MinLat + e.Bounds.MaxLat) / 2, Lon: (e.Bounds.MinLon + e.Bounds.MaxLon) / 2}, true
	}
	for _, id := range e.Nodes {
		corner, found := nodes[id]
		if !found {
			return p, false
		}
		p.Lat, p.Lon = p.Lat+corner.Lat/float64(len(e.Nodes)), p.Lon+corner.Lon/float64(len(e.Nodes))
	}
	return p, len(e.Nodes) > 0
}

// osmFacts leaves "limited" unknown.
var osmFacts = map[string]place.Fact{"yes": place.Yes, "only": place.Yes, "designated": place.Yes, "no": place.No}

func describe(p *place.Place, tags map[string]string) {
	if p.NameEN == p.Name {
		p.NameEN = ""
	}
	p.Address = cmp.Or(tags["addr:full"], strings.TrimSpace(tags["addr:street"]+" "+tags["addr:housenumber"]))
	for _, diet := range []string{"halal", "vegetarian", "vegan", "gluten_free", "kosher"} {
		p.Diets.Set(diet, osmFacts[tags["diet:"+diet]])
	}
	p.Diets.Set("pescatarian", osmFacts[tags["diet:pescetarian"]])
	p.Facilities.Set("wheelchair", osmFacts[tags["wheelchair"]])
	p.Facilities.Set("pet_friendly", osmFacts[tags["dog"]])
	if cmp.Or(tags["highchair"], tags["high_chair"]) == "yes" || tags["kids_area"] == "yes" {
		p.Facilities.Set("child_friendly", place.Yes)
	}
	if tags["internet_access"] == "wlan" {
		p.Facilities.Set("wifi", place.Yes)
	}
	p.Settings.Set("outdoor", osmFacts[tags["outdoor_seating"]])
	p.Settings.Set("indoor", osmFacts[tags["indoor_seating"]])
	if p.Kind == place.Sight && tags["fee"] == "no" {
		p.Price = new(place.Fen(0))
	}
}

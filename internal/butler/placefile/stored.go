package placefile

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

const format = "places/1"

type stored struct {
	Format string `json:"format"`
	place.Set
	Places []struct {
		place.Place
		At    *place.Point `json:"at"`
		Hours string       `json:"opening_hours"`
	} `json:"places,omitempty"`
}

// Encode writes a set as it is stored, a place to a line. It refuses one whose
// source's terms forbid that.
func Encode(set *place.Set) ([]byte, error) {
	if !set.Storable() {
		return nil, lang.Errorf("Amap's terms forbid storing its results", "高德地图的服务条款不允许保存其结果")
	}
	head, err := json.Marshal(stored{Format: format, Set: *set})
	if err != nil {
		return nil, err
	}
	out := append(bytes.TrimSuffix(head, []byte("}")), `,"places":[`...)
	for i := range set.Places {
		line, err := json.Marshal(&set.Places[i])
		if err != nil {
			return nil, err
		}
		out = append(append(append(out, '\n'), line...), ',')
	}
	return append(bytes.TrimSuffix(out, []byte(",")), "\n]}\n"...), nil
}

func (r *reader) restore(s stored) error {
	if s.Name != "" {
		r.set.Name = s.Name
	}
	if s.Origin != "" {
		r.set.Origin = s.Origin
	}
	r.set.Credit, r.set.AsOf = s.Credit, s.AsOf
	r.set.Places = make([]place.Place, 0, len(s.Places))
	ids := make(map[string]bool, len(s.Places))
	for i, entry := range s.Places {
		p := entry.Place
		if field := wrongField(&p, entry.At, ids); field != "" {
			return lang.Errorf("places[%d].%s is missing, repeated or out of range", "places[%d].%s 缺失、重复或超出范围", i, field)
		}
		p.At, p.Hours, ids[p.ID] = *entry.At, r.schedule(entry.Hours), true
		r.set.Places = append(r.set.Places, p)
	}
	return nil
}

func wrongField(p *place.Place, at *place.Point, ids map[string]bool) string {
	outside := func(n *int, most int) bool { return n != nil && (*n < 0 || *n > most) }
	switch {
	case p.ID == "" || ids[p.ID]:
		return "id"
	case p.Name == "":
		return "name"
	case at == nil || !at.Valid():
		return "at"
	case !slices.Contains([]place.Kind{place.Restaurant, place.Cafe, place.Bar, place.Sight}, p.Kind):
		return "kind"
	case p.Price != nil && (*p.Price < 0 || *p.Price > maxYuan*100):
		return "price_fen"
	case p.Rating != nil && (*p.Rating < 0 || *p.Rating > topRating):
		return "rating"
	case outside(p.Mildest, topSpice):
		return "mildest"
	case outside(p.Hottest, topSpice):
		return "hottest"
	case outside(p.QueueMinutes, maxMinutes):
		return "queue_minutes"
	case outside(p.VisitMinutes, maxMinutes):
		return "visit_minutes"
	}
	return ""
}

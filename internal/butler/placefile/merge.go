package placefile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// Merge makes one set of several, with all their credits. Where two have the
// same place, the later one's facts are kept.
func Merge(name string, sets []*place.Set) (*place.Set, error) {
	merged := &place.Set{Name: name}
	var credits []string
	index := map[string]int{}
	for _, set := range sets {
		switch {
		case merged.Origin == "" || merged.Origin == set.Origin:
			merged.Origin = set.Origin
		case set.Origin == place.Fictional || merged.Origin == place.Fictional || !set.Storable() || !merged.Storable():
			return nil, lang.Errorf("fictional places and Amap's cannot be mixed with others", "虚构地点和高德地图的地点不能与其他地点合并")
		default:
			merged.Origin = place.File
		}
		if set.Credit != "" && !slices.ContainsFunc(credits, func(given string) bool { return strings.Contains(given, set.Credit) }) {
			credits = append(credits, set.Credit)
		}
		merged.AsOf = min(cmp.Or(merged.AsOf, set.AsOf), cmp.Or(set.AsOf, merged.AsOf))
		for _, p := range set.Places {
			if i, seen := index[p.ID]; seen {
				merged.Places[i] = p
			} else {
				index[p.ID], merged.Places = len(merged.Places), append(merged.Places, p)
			}
		}
	}
	if merged.Credit = strings.Join(credits, "; "); len(merged.Places) > MaxPlaces {
		return nil, errTooMany
	}
	return merged, nil
}

package desk

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/fairtable/fairtable/internal/butler/catalogue"
	"github.com/fairtable/fairtable/internal/butler/district"
	"github.com/fairtable/fairtable/internal/butler/memory"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/placefile"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

// The ids of the sets that are not imported.
const (
	demoID  = district.Name
	localID = "local" // Config.Places
	amapID  = catalogue.Amap
)

// MaxSets is the most imported sets.
const MaxSets = 50

// A PlaceSet describes some places to choose among.
type PlaceSet struct {
	ID      string       `json:"id"`
	Name    string       `json:"name"`
	Origin  place.Origin `json:"origin"`
	Source  lang.Text    `json:"source" doc:"To be shown wherever the places are."`
	Count   int          `json:"count"`
	Centre  *place.Point `json:"centre,omitempty"`
	Default bool         `json:"default" doc:"Whether it is used where a request names no places."`
	Notes   []lang.Text  `json:"notes,omitempty" doc:"What the import left out or left unknown."`
}

func describe(id string, s *place.Set) PlaceSet {
	info := PlaceSet{ID: id, Name: s.Name, Origin: s.Origin, Source: s.Label(), Count: len(s.Places)}
	if info.Count > 0 {
		info.Centre = new(s.Centre())
	}
	return info
}

// PlaceSets lists the sets, the default first.
func (d *Desk) PlaceSets(ctx context.Context) ([]PlaceSet, error) {
	all, err := d.listSets(ctx)
	for i, info := range all {
		if d.Home == nil || info.Origin != "" {
			continue
		}
		set, err := d.Home.Places.Open(info.ID)
		if err != nil {
			return nil, invalid(err)
		}
		all[i] = describe(info.ID, set)
		all[i].Default = info.Default
	}
	return all, err
}

// listSets gives no more than the names of the sets at home.
func (d *Desk) listSets(ctx context.Context) ([]PlaceSet, error) {
	all, err := d.Home.sets()
	if err != nil {
		return nil, err
	}
	if d.Places != nil {
		all = slices.Insert(all, 0, d.local())
	}
	rows, err := d.Store.PlaceSets(ctx, store.Page{Limit: store.MaxPage})
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		var info PlaceSet
		if err := json.Unmarshal([]byte(row.Summary), &info); err != nil {
			return nil, err
		}
		all = append(all, info)
	}
	all = append(all, describe(demoID, district.Set()))
	if d.Amap != nil {
		all = append(all, describe(amapID, &place.Set{Name: amapID, Origin: place.Amap}))
	}
	all[0].Default = true
	return all, nil
}

// setID takes a set's id or name, or nothing for the default.
func (d *Desk) setID(ctx context.Context, given string) (string, error) {
	all, err := d.listSets(ctx)
	if err != nil {
		return "", err
	}
	at := slices.IndexFunc(all, func(s PlaceSet) bool { return given == "" || s.ID == given })
	if at < 0 {
		at = slices.IndexFunc(all, func(s PlaceSet) bool { return memory.Fold(s.Name) == memory.Fold(given) })
	}
	if at < 0 {
		return "", noSuchSet(given)
	}
	return all[at].ID, nil
}

func noSuchSet(id string) error {
	return fault.New(fault.NotFound, "no-such-places", "this server has no set of places %.40q", "本服务器没有 %.40q 这组地点", id)
}

// set returns places that may be stored, and their id.
func (d *Desk) set(ctx context.Context, given string) (*place.Set, string, error) {
	id, err := d.setID(ctx, given)
	switch {
	case err != nil:
		return nil, "", err
	case id == demoID:
		return district.Set(), id, nil
	case id == localID && d.Places != nil:
		return d.Places, id, nil
	case d.Home != nil && d.Home.Places.Has(id):
		s, err := d.Home.Places.Open(id)
		return s, id, invalid(err)
	case id == amapID:
		return nil, "", fault.New(fault.Invalid, "amap-not-stored", "Amap's results may not be stored or listed; import places instead",
			"高德地图的结果不能保存或列出；请改为导入地点")
	}
	s, err := d.sets.get(id, func() (*place.Set, error) {
		row, err := d.Store.PlaceSet(ctx, id)
		if errors.Is(err, store.ErrNotFound) {
			return nil, noSuchSet(id) // deleted since it was listed
		} else if err != nil {
			return nil, err
		}
		s, _, err := placefile.Read([]byte(row.Document), placefile.Options{})
		return s, err
	})
	return s, id, err
}

// around is set for an answer that is not stored, which may come from Amap.
func (d *Desk) around(ctx context.Context, given string, sights bool, starts ...place.Point) (*place.Set, error) {
	if given != amapID || d.Amap == nil {
		s, _, err := d.set(ctx, given)
		return s, err
	}
	if len(starts) == 0 {
		return nil, fault.New(fault.Invalid, "bad-request", "from: Amap needs a position to search around", "from：使用高德地图需要给出位置")
	}
	if err := d.spend(ctx, shared("amap", lang.T("Amap searches", "高德搜索"), d.AmapSearches)); err != nil {
		return nil, err
	}
	var middle place.Point
	for _, p := range starts {
		middle.Lat, middle.Lon = middle.Lat+p.Lat/float64(len(starts)), middle.Lon+p.Lon/float64(len(starts))
	}
	s, err := d.Amap(ctx, middle, sights)
	return s, fault.From(fault.Unavailable, "amap-failed", err)
}

// A setCache holds the last few imported sets that were used. They never change,
// and one is asked for only after the store has listed it, so none is stale.
type setCache struct {
	mu     sync.Mutex // held while a set is parsed, so that a crowd parses it once
	recent []cachedSet
}

type cachedSet struct {
	id  string
	set *place.Set
}

const cachedSets = 8

func (c *setCache) get(id string, load func() (*place.Set, error)) (_ *place.Set, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	found := cachedSet{id: id}
	if at := slices.IndexFunc(c.recent, func(s cachedSet) bool { return s.id == id }); at >= 0 {
		found = c.recent[at]
		c.recent = slices.Delete(c.recent, at, at+1)
	} else if found.set, err = load(); err != nil {
		return nil, err
	}
	c.recent = slices.Insert(c.recent[:min(len(c.recent), cachedSets-1)], 0, found)
	return found.set, nil
}

// Found is some places of one set.
type Found struct {
	Source lang.Text     `json:"source" doc:"To be shown wherever the places are."`
	Places []place.Place `json:"places"`
	More   bool          `json:"more" doc:"Whether others follow."`
}

// FindPlaces returns a page of the places whose name, category or address has some text.
func (d *Desk) FindPlaces(ctx context.Context, id, text string, page store.Page) (*Found, error) {
	set, _, err := d.set(ctx, id)
	if err != nil {
		return nil, err
	}
	text = strings.ToLower(strings.TrimSpace(text))
	has := func(s string) bool { return strings.Contains(strings.ToLower(s), text) }
	return work(ctx, d, func() (*Found, error) {
		found := []place.Place{}
		for i := 0; i < len(set.Places) && len(found) <= page.Limit; i++ {
			if p := &set.Places[i]; has(p.Name) || has(p.NameEN) || has(p.Category) || has(p.Address) {
				if page.Offset--; page.Offset < 0 {
					found = append(found, *p)
				}
			}
		}
		return &Found{set.Label(), found[:min(len(found), page.Limit)], len(found) > page.Limit}, nil
	})
}

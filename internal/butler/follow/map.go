package follow

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/place"
)

// A Map is the ways to find a place. None needs a key.
type Map struct {
	URL           string `json:"url" doc:"Amap in mainland China, and OpenStreetMap elsewhere."`
	Amap          string `json:"amap"`
	OpenStreetMap string `json:"openstreetmap"`
	// GCJ02 is what WeChat's map takes. It is the one Point that is not in WGS-84.
	GCJ02 place.Point `json:"gcj02" doc:"The position as wx.openLocation takes it."`
}

// Map returns the links, or nil for a place that does not exist.
func (e Event) Map() *Map {
	if e.Fictional {
		return nil
	}
	at := e.Place.At
	lat, lon := at.In(place.GCJ02)
	name := strings.ReplaceAll(url.QueryEscape(audit.OneLine(e.Place.Name)), "+", "%20")
	m := &Map{
		Amap:          fmt.Sprintf("https://uri.amap.com/marker?position=%.6f,%.6f&name=%s&coordinate=gaode", lon, lat, name),
		OpenStreetMap: fmt.Sprintf("https://www.openstreetmap.org/?mlat=%.6f&mlon=%.6f&zoom=17", at.Lat, at.Lon),
		GCJ02:         place.Point{Lat: lat, Lon: lon},
	}
	if m.URL = m.Amap; m.GCJ02 == at {
		m.URL = m.OpenStreetMap
	}
	return m
}

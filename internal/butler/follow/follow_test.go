package follow_test

import (
	"math"
	"net/url"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/butler/follow"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

func dinner(name string, at place.Point) follow.Event {
	start := time.Date(2026, 10, 17, 18, 30, 0, 0, time.FixedZone("CST", 8*3600))
	return follow.Event{ID: "g1", Revision: 2, Title: "聚餐", Start: start, End: start.Add(90 * time.Minute), Place: &place.Place{Name: name, At: at}}
}

var shanghai = place.Point{Lat: 31.1774276, Lon: 121.5272106}

func TestTheCalendarKeepsANameAsText(t *testing.T) {
	e := dinner("a;b,c\\d\r\nEND:VEVENT"+strings.Repeat("川", 60), shanghai)
	file := follow.Calendars(e.Start, e).ZH
	for line := range strings.SplitSeq(file, "\r\n") {
		if len(line) > 75 || !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n") {
			t.Errorf("bad line %q", line)
		}
	}
	unfolded := strings.ReplaceAll(file, "\r\n ", "")
	for _, want := range []string{"DTSTART:20261017T103000Z\r", "DTEND:20261017T120000Z\r", "TRIGGER:-PT1H\r", "SEQUENCE:2\r", "END:VEVENT\r",
		"GEO:31.177428;121.527211\r", `SUMMARY:聚餐：a\;b\,c\\d  END:VEVENT川`, "URL:https://uri.amap.com/marker?position=121.531542,31.175304&"} {
		if n := strings.Count(unfolded, "\n"+want); n != 1 {
			t.Errorf("%q starts %d lines of\n%s", want, n, unfolded)
		}
	}
}

func TestEachMapGetsItsOwnDatum(t *testing.T) {
	m := dinner("A&B #1", shanghai).Map()
	link, err := url.Parse(m.URL)
	if err != nil || link.Query().Get("name") != "A&B #1" || link.Query().Get("position") != "121.531542,31.175304" {
		t.Errorf("Amap: %s, %v", m.URL, err)
	}
	if !strings.Contains(m.OpenStreetMap, "mlat=31.177428&mlon=121.527211") || math.Abs(m.GCJ02.Lat-31.175304) > 1e-5 {
		t.Errorf("got %+v", m)
	}
	if m := dinner("Kappeli", place.Point{Lat: 60.1675, Lon: 24.95}).Map(); m.URL != m.OpenStreetMap {
		t.Errorf("in Helsinki: %s", m.URL)
	}
}

func TestAFictionalPlaceSaysSoAndHasNoLink(t *testing.T) {
	e := dinner("小馆", shanghai)
	e.Fictional, e.Source = true, lang.T("Invented.", "虚构。")
	kit := e.Kit(e.Start)
	if want := "10月17日周六 18:30，聚餐：小馆\n尚未订座。\n虚构。"; kit.Invitation.ZH != want {
		t.Errorf("got %q, want %q", kit.Invitation.ZH, want)
	}
	if kit.Map != nil || strings.Contains(kit.Calendar.EN, "http") || !strings.Contains(kit.Calendar.EN, "Invented.") {
		t.Errorf("got %+v", kit)
	}
}

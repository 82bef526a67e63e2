// Package weather is an hourly forecast for one place. Package openmeteo fetches it.
package weather

import (
	"context"
	"time"

	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// A Source gives forecasts.
type Source interface {
	// Forecast covers the whole of day's date, on the clock of day's location.
	// An answer that says nothing of that day is an error, never an empty forecast.
	Forecast(ctx context.Context, at place.Point, day time.Time) (*Forecast, error)
}

// A Forecast is some hours, in order.
type Forecast struct {
	Credit string `json:"credit"` // to be shown with it
	Hours  []Hour `json:"hours"`
}

// An Hour is the sixty minutes from Start. A nil figure is unknown, not zero.
type Hour struct {
	Start      time.Time `json:"start"`
	Celsius    *float64  `json:"celsius"`
	FeelsLike  *float64  `json:"feels_like"`  // °C
	RainChance *float64  `json:"rain_chance"` // per cent
	RainMM     *float64  `json:"rain_mm"`
	WindKMH    *float64  `json:"wind_kmh"`
	Sky        *Sky      `json:"sky"`
}

// During returns the hours that overlap a stay, and whether they cover all of
// it. A nil Forecast covers nothing.
func (f *Forecast) During(from, to time.Time) (hours []Hour, covered bool) {
	if f == nil {
		return nil, false
	}
	reached := from
	for _, h := range f.Hours {
		if end := h.Start.Add(time.Hour); end.After(from) && h.Start.Before(to) {
			hours = append(hours, h)
			if !h.Start.After(reached) {
				reached = end
			}
		}
	}
	return hours, len(hours) > 0 && !reached.Before(to)
}

// A Sky is a WMO weather code.
type Sky int

// Wet reports whether rain or snow falls.
func (s Sky) Wet() bool { return s >= 51 }

// Text names the weather.
func (s Sky) Text() lang.Text {
	switch s {
	case 0:
		return lang.T("clear", "晴")
	case 1:
		return lang.T("mostly clear", "少云")
	case 2:
		return lang.T("partly cloudy", "多云")
	case 3:
		return lang.T("overcast", "阴")
	case 45, 48:
		return lang.T("fog", "雾")
	case 51, 53, 55:
		return lang.T("drizzle", "毛毛雨")
	case 56, 57, 66, 67:
		return lang.T("freezing rain", "冻雨")
	case 61:
		return lang.T("light rain", "小雨")
	case 63:
		return lang.T("rain", "中雨")
	case 65:
		return lang.T("heavy rain", "大雨")
	case 71, 73, 75, 77, 85, 86:
		return lang.T("snow", "雪")
	case 80, 81, 82:
		return lang.T("showers", "阵雨")
	case 95, 96, 99:
		return lang.T("thunderstorm", "雷雨")
	}
	return lang.T("weather code %d", "天气代码 %d", int(s))
}

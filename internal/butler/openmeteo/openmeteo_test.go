package openmeteo_test

import (
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/butler/openmeteo"
	"github.com/fairtable/fairtable/internal/butler/outsidetest"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/weather"
)

var (
	square   = place.Point{Lat: 23.131, Lon: 113.321}
	saturday = time.Date(2026, 10, 17, 0, 0, 0, 0, time.FixedZone("", 8*3600))
)

func hour(n int) time.Time { return saturday.Add(time.Duration(n) * time.Hour) }

func TestForecastIsForThatPlaceAndLocalDay(t *testing.T) {
	fake := outsidetest.OpenMeteo(t, func(at time.Time) outsidetest.Weather {
		w := outsidetest.Fine(at)
		switch {
		case at.Equal(hour(15)):
			w["precipitation_probability"], w["weather_code"] = 80, 95
		case at.Equal(hour(10)):
			delete(w, "precipitation_probability")
		case at.Equal(hour(3)), at.Equal(hour(4)):
			return nil
		}
		return w
	})
	var source weather.Source = openmeteo.FromEnv(func(name string) string { return map[string]string{"OPEN_METEO_URL": fake.URL}[name] })
	f, err := source.Forecast(t.Context(), square, hour(13))
	if err != nil {
		t.Fatal(err)
	}
	if asked := fake.Requests()[0]; asked.Get("latitude") != "23.13" || asked.Get("longitude") != "113.32" {
		t.Errorf("asked for %v", asked)
	}
	if hours, covered := f.During(hour(14).Add(time.Minute), hour(16)); !covered || len(hours) != 2 || *hours[0].RainChance != 80 || *hours[1].Sky != 95 {
		t.Errorf("the afternoon is %+v", hours)
	}
	if hours, _ := f.During(hour(9), hour(10)); hours[0].RainChance != nil || *hours[0].Celsius != 22 {
		t.Errorf("a null became %+v", hours[0])
	}
	if _, covered := f.During(hour(2), hour(6)); covered {
		t.Error("an hour of nulls counts as forecast")
	}
	if last := f.Hours[len(f.Hours)-1]; !f.Hours[0].Start.Equal(saturday) || !last.Start.Equal(hour(23)) || last.RainChance == nil {
		t.Errorf("the day runs from %v to %+v", f.Hours[0].Start, last)
	}
}

func TestFailuresAreNeverFineWeather(t *testing.T) {
	fake := outsidetest.OpenMeteo(t, func(time.Time) outsidetest.Weather { return nil })
	client := openmeteo.Client{URL: fake.URL, Key: "s3cret"}
	for reply, want := range map[*outsidetest.Reply]string{
		nil:                           "no hourly figures for 2026-10-17",
		outsidetest.WeatherOverloaded: "overloaded",
		outsidetest.WeatherTooOften:   "limit exceeded",
		outsidetest.WeatherTooFar:     "beyond the forecast",
		{Status: 200, Body: `{"current":{"temperature_2m":20}}`}:             "no hourly figures",
		{Status: 200, Body: `{"hourly":{"time":[0],"temperature_2m":[20]}}`}: "no hourly figures",
		{Status: 200, Body: `<html>Sign in to this network</html>`}:          "not what was asked for",
		{Status: 400, Body: `{"error":true,"reason":"bad key s3cret"}`}:      "bad key [key]",
	} {
		fake.Script(reply)
		if f, err := client.Forecast(t.Context(), square, saturday); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, %v; want %q", reply, f, err, want)
		}
	}
}

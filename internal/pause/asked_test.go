package pause

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

func header(text string) http.Header { return http.Header{"Retry-After": {text}} }

func TestAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const none = -1
		date := func(in time.Duration) string { return time.Now().Add(in).UTC().Format(http.TimeFormat) }
		for text, want := range map[string]time.Duration{
			"7": 7 * time.Second, "0": 0, "1.5": 1500 * time.Millisecond, "99999999999": mostSeconds * time.Second, date(time.Minute): time.Minute,
			"": none, "-1": none, "NaN": none, "soon": none, date(-time.Minute): none,
		} {
			if wait, asked := Asked(header(text)); asked != (want != none) || wait != max(want, 0) {
				t.Errorf("%q gives %v, %t", text, wait, asked)
			}
		}
	})
}

func FuzzAsked(f *testing.F) {
	for _, text := range []string{"7", "1e300", "Inf", "Fri, 31 Dec 9999 23:59:59 GMT"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if wait, asked := Asked(header(text)); wait < 0 || !asked && wait != 0 {
			t.Errorf("%q gives %v, %t", text, wait, asked)
		}
	})
}

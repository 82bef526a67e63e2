package pause

import (
	"net/http"
	"strconv"
	"time"
)

// mostSeconds is some thirty years, which a Duration still holds.
const mostSeconds = 1e9

// Asked returns the wait in a response's Retry-After, which is a date or a number of
// seconds, perhaps with a fraction. A date that has passed asks for nothing.
func Asked(h http.Header) (wait time.Duration, asked bool) {
	text := h.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, mostSeconds) * float64(time.Second)), true
	}
	if when, err := http.ParseTime(text); err == nil {
		wait = max(time.Until(when), 0)
	}
	return wait, wait > 0
}

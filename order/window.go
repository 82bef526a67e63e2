package order

import (
	"fmt"
	"strings"
	"time"

	"github.com/fairtable/fairtable/lang"
)

// A Moment is a time on the store's own clock, with no zone. The zero Moment
// is unknown. In JSON it is "2026-10-14T11:30:00".
type Moment struct{ clock time.Time }

// ParseMoment reads "2026-10-14T11:30", with or without seconds, and with a T
// or a space in the middle. For a [time.Time] in the store's zone, give it
// t.Format(time.DateTime).
func ParseMoment(s string) (Moment, error) {
	plain := strings.NewReplacer(" ", "T", "/", "-").Replace(strings.TrimSpace(s))
	for _, layout := range []string{"2006-1-2T15:04:05", "2006-1-2T15:04"} {
		if t, err := time.Parse(layout, plain); err == nil {
			return Moment{t.Truncate(time.Second)}, nil
		}
	}
	return Moment{}, lang.Errorf("%.40q is not a local time such as 2026-10-14T11:30", "%.40q 不是 2026-10-14T11:30 这样的当地时间", s)
}

// Time returns the moment's figures in a [time.Time], whose zone means nothing.
func (m Moment) Time() time.Time { return m.clock }

// IsZero reports whether the moment is unknown.
func (m Moment) IsZero() bool { return m.clock.IsZero() }

// Equal reports whether two moments are the same.
func (m Moment) Equal(other Moment) bool { return m.clock.Equal(other.clock) }

// String gives the moment to the minute.
func (m Moment) String() string { return m.clock.Format("2006-01-02 15:04") }

// MarshalText implements [encoding.TextMarshaler].
func (m Moment) MarshalText() ([]byte, error) {
	return m.clock.AppendFormat(nil, "2006-01-02T15:04:05"), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (m *Moment) UnmarshalText(text []byte) (err error) {
	*m, err = ParseMoment(string(text))
	return err
}

// A Window is when a coupon works. Every part that is set must hold, and all
// ends are included.
type Window struct {
	From     Moment    `json:"from,omitzero"`
	Until    Moment    `json:"until,omitzero"`
	Weekdays []Weekday `json:"weekdays,omitempty"`
	Hours    []Hours   `json:"hours,omitempty"`
}

// A Weekday is a [time.Weekday]. It is "mon" to "sun" in JSON, so that nobody
// has to guess which day is 1.
type Weekday time.Weekday

// MarshalText implements [encoding.TextMarshaler].
func (d Weekday) MarshalText() ([]byte, error) {
	return []byte(strings.ToLower(time.Weekday(d).String()[:3])), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Weekday) UnmarshalText(text []byte) error {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if name := day.String(); strings.EqualFold(string(text), name) || strings.EqualFold(string(text), name[:3]) {
			*d = Weekday(day)
			return nil
		}
	}
	return lang.Errorf("%.40q is not a weekday from mon to sun", "%.40q 不是 mon 到 sun 之一", text)
}

// Hours is a part of each day, "10:30-14:00" in JSON. From and Until are
// minutes after midnight, from 0 to 1439, and both are included. If Until is
// the smaller, it runs past midnight.
type Hours struct{ From, Until int }

// MarshalText implements [encoding.TextMarshaler].
func (h Hours) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%02d:%02d-%02d:%02d", h.From/60, h.From%60, h.Until/60, h.Until%60), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (h *Hours) UnmarshalText(text []byte) error {
	first, last, _ := strings.Cut(strings.ReplaceAll(string(text), " ", ""), "-")
	from, fromErr := time.Parse("15:04", first)
	until, untilErr := time.Parse("15:04", strings.Replace(last, "24:00", "23:59", 1))
	if fromErr != nil || untilErr != nil {
		return lang.Errorf("%.40q is not a span such as 10:30-14:00", "%.40q 不是 10:30-14:00 这样的时段", text)
	}
	*h = Hours{From: from.Hour()*60 + from.Minute(), Until: until.Hour()*60 + until.Minute()}
	return nil
}

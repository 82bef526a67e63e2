package group

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // zones must not depend on the system

	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/lang"
)

const (
	defaultZone    = "Asia/Shanghai"
	defaultMinutes = 90
	step           = 15 * time.Minute // between the starts that are tried
	maxProposed    = 14 * 24 * time.Hour
)

// The longitudes between which the default zone is believable.
const westOfChina, eastOfChina = 73, 135

// Zone finds a time zone by its IANA name. The empty name is Asia/Shanghai.
func Zone(name string) (*time.Location, error) {
	name = cmp.Or(strings.TrimSpace(name), defaultZone)
	capitalised := wordStart.ReplaceAllStringFunc(strings.ToLower(name), strings.ToUpper)
	for _, spelling := range []string{name, capitalised, strings.ToUpper(name)} {
		if zone, err := time.LoadLocation(spelling); err == nil && spelling != "Local" {
			return zone, nil
		}
	}
	return nil, lang.Errorf("%.40q is not a time zone such as Asia/Shanghai", "%.40q 不是 Asia/Shanghai 这样的时区名", name)
}

var (
	wordStart = lazy.Regexp(`\b[a-z]|_[a-z]`)
	dateTime  = lazy.Regexp(`^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?:[Tt ]| ?日) *(.+)$`)
)

// ParseTime reads a date and a time on a zone's clock. One with an offset of its
// own is converted. The year comes first, so that no day is taken for a month.
func ParseTime(written string, zone *time.Location) (time.Time, error) {
	text := strings.TrimSpace(width.Fold.String(written))
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02 15:04:05Z07:00", "2006-01-02T15:04:05", time.DateTime, "2 Jan 2006 15:04"} {
		if t, err := time.Parse(layout, text); err == nil && t.Year() >= 1970 {
			if strings.Contains(layout, "Z") {
				t = t.In(zone)
				return t.Truncate(time.Minute), nil
			}
			text = t.Format("2006-01-02T15:04")
		}
	}
	if m := dateTime.FindStringSubmatch(text); m != nil {
		day, dayErr := time.Parse("2006-1-2", strings.Join(m[1:4], "-"))
		if _, isClock := onDay(day, m[4], time.UTC); isClock && dayErr == nil && day.Year() >= 1970 {
			if t, exists := onDay(day, m[4], zone); exists {
				return t, nil
			}
			return time.Time{}, lang.Errorf("there is no %.40q in %s, where the clocks skip it", "%[2]s 没有 %.40[1]q 这个时刻：夏令时跳过了它", written, zone)
		}
	}
	return time.Time{}, lang.Errorf("%.40q is not a date and a time such as 2026-10-17T18:30", "%.40q 不是 2026-10-17T18:30 这样的日期和时间", written)
}

// onDay puts a time of day on a date. 24:00 is the end of that day.
func onDay(day time.Time, clock string, zone *time.Location) (time.Time, bool) {
	c, err := constraint.New(constraint.ArriveFrom, clock)
	if strings.HasPrefix(clock, "24") {
		day = day.AddDate(0, 0, 1)
	}
	t := time.Date(day.Year(), day.Month(), day.Day(), 0, c.Value.Clock(), 0, 0, zone)
	return t, err == nil && audit.Clock(t) == string(c.Value)
}

func (c *checker) time(path, written string, zone *time.Location) time.Time {
	t, err := ParseTime(written, zone)
	if err != nil {
		c.fail(path, lang.Of(err))
	}
	return t
}

// window reads a stretch of time, whose end may be a time of day alone.
func (c *checker) window(fromPath, untilPath string, w Window, zone *time.Location) audit.Span {
	start := c.time(fromPath, w.From, zone)
	end, isClock := onDay(start, w.Until, zone)
	if !isClock {
		end = c.time(untilPath, w.Until, zone)
	} else if end.Before(start) && end.Hour() < 6 {
		end = end.AddDate(0, 0, 1)
	}
	if !end.After(start) {
		c.fail(untilPath, lang.T("must be after the start", "应晚于开始时间"))
	}
	return audit.Span{Start: start, End: end}
}

// propose reads the times that the organiser offers. With none, they are those
// of the first member who says when they are free.
func (m *meeting) propose(c *checker, g Group) {
	add := func(fromPath, untilPath string, w Window) {
		if w.Until == "" {
			m.windows = append(m.windows, m.stay(c.time(fromPath, w.From, m.zone)))
			return
		}
		span := c.window(fromPath, untilPath, w, m.zone)
		if span.End.Sub(span.Start) < m.length {
			c.fail(untilPath, lang.T("leaves less than the meal's %.0f minutes", "留出的时间不够用餐的 %.0f 分钟", m.length.Minutes()))
		}
		m.windows = append(m.windows, span)
	}
	if g.When != "" || g.Until != "" {
		add("when", "until", Window{g.When, g.Until})
	}
	for i, w := range g.OtherTimes {
		add(fmt.Sprintf("other_times[%d].from", i), fmt.Sprintf("other_times[%d].until", i), w)
	}
	path := "until"
	if i := slices.IndexFunc(g.Members, func(m Member) bool { return len(m.Free) > 0 }); i >= 0 && m.windows == nil {
		path = fmt.Sprintf("members[%d].free", i)
		m.windows = c.free(path, g.Members[i].Free, m.zone)
	}
	var hours float64
	for _, w := range m.windows {
		hours += w.End.Sub(w.Start).Hours()
	}
	if hours > maxProposed.Hours() {
		c.fail(path, lang.T("the times proposed come to more than %.0f hours", "候选时间合计超过了 %.0f 小时", maxProposed.Hours()))
	}
}

func (c *checker) free(path string, windows []Window, zone *time.Location) (spans []audit.Span) {
	if c.atMost(path, len(windows), MaxNeeds); c.err != nil {
		return nil
	}
	for i, w := range windows {
		spans = append(spans, c.window(fmt.Sprintf("%s[%d].from", path, i), fmt.Sprintf("%s[%d].until", path, i), w, zone))
	}
	return audit.Merge(spans)
}

func (m *meeting) stay(start time.Time) audit.Span {
	return audit.Span{Start: start, End: start.Add(m.length)}
}

// stays lists those to try in a window, earliest first: one every step, and
// any that somebody's limit only just allows.
func (m *meeting) stays(w audit.Span) (stays []audit.Span) {
	last := w.End.Add(-m.length)
	starts := []time.Time{last}
	for t := w.Start; t.Before(last); t = t.Add(step) {
		starts = append(starts, t)
	}
	for t := w.Start; t.Before(w.End.Add(6 * time.Hour)); t = t.Add(6 * time.Hour) {
		for _, need := range m.terms {
			starts = append(starts, need.Edges(m.stay(t))...)
		}
	}
	slices.SortFunc(starts, time.Time.Compare)
	for _, t := range slices.CompactFunc(starts, time.Time.Equal) {
		if !t.Before(w.Start) && !t.After(last) {
			stays = append(stays, m.stay(t))
		}
	}
	return stays
}

// A sitting is the stays that are alike in everybody's limits of time.
type sitting struct {
	stays  []audit.Span
	broken []int // the musts, among the terms
	credit []int // by person, for their wishes
}

func (m *meeting) sittings(windows []audit.Span) (all []*sitting) {
	byFits := map[string]*sitting{}
	for _, w := range windows {
		for _, stay := range m.stays(w) {
			var fits []byte
			s, scene := &sitting{credit: make([]int, len(m.people))}, &audit.Scene{Stay: stay}
			for _, i := range m.on[audit.OnStay] {
				t := &m.terms[i]
				fit := t.Judge(scene)
				if fits = append(fits, byte(fit)); !t.Must {
					t.credit(fit, s.credit)
				} else if fit == audit.Missed {
					s.broken = append(s.broken, i)
				}
			}
			if byFits[string(fits)] == nil {
				byFits[string(fits)], all = s, append(all, s)
			}
			s = byFits[string(fits)]
			s.stays = append(s.stays, stay)
		}
	}
	return all
}

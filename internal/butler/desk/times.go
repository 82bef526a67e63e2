package desk

import (
	"cmp"
	"slices"
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

const localLayout = "2006-01-02T15:04"

// time reads a time on the group's clock.
func (s Setup) time(field, written string) (t time.Time, err error) {
	zone, err := group.Zone(s.Timezone)
	if err == nil {
		t, err = group.ParseTime(written, zone)
	}
	if err != nil {
		return t, fault.New(fault.Invalid, "bad-time", "%s: %v", "%s：%v", field, err)
	}
	return t, nil
}

func (s Setup) lastStart() (time.Time, error) {
	last, err := s.time("when", s.When)
	for _, w := range s.OtherTimes {
		other, otherErr := s.time("other_times", w.From)
		if err = cmp.Or(err, otherErr); other.After(last) {
			last = other
		}
	}
	return last, err
}

func (s Setup) windows() []group.Window {
	return append([]group.Window{{From: s.When, Until: s.Until}}, s.OtherTimes...)
}

// upcoming is what is left of the proposed times.
func (s Setup) upcoming(now time.Time) (left []group.Window) {
	const step = 15 * time.Minute
	for _, w := range s.windows() {
		from, _ := s.time("", w.From)
		if from.Before(now) {
			next := now.Truncate(step).Add(step).In(from.Location())
			_, undated := s.time("", w.Until)
			w.From = next.Format(localLayout)
			rest := group.Group{When: w.From, Until: w.Until, Timezone: s.Timezone, Minutes: s.Minutes, Members: nobody}
			if w.Until == "" || undated != nil && next.YearDay() != from.YearDay() || rest.Check() != nil {
				continue
			}
		}
		left = append(left, w)
	}
	return left
}

// stale reports whether there is no plan, or something has changed since. The
// passing of an option's start is a change, while there is a later time to take.
func (m *meeting) stale(now time.Time) bool {
	if m.Plan == nil || m.Plan.Number != m.Changes {
		return true
	}
	passed := func(o group.Option) bool { return o.Start.Before(now) }
	return m.Confirmed == nil && slices.ContainsFunc(m.Plan.Decision.Options, passed) && len(m.Setup.upcoming(now)) > 0
}

// times words the proposals, which arrange has checked.
func (s Setup) times() lang.Text {
	var all []lang.Text
	for _, w := range s.windows() {
		from, _ := s.time("", w.From)
		text := audit.DateTime(from)
		until, err := s.time("", w.Until)
		switch {
		case w.Until == "":
		case err != nil: // a time of day alone
			text = lang.T("%s-%s", "%s-%s", text, w.Until)
		case until.Sub(from) < day:
			text = lang.T("%s-%s", "%s-%s", text, until.Format("15:04"))
		default:
			text = lang.T("%s to %s", "%s 至 %s", text, audit.DateTime(until))
		}
		all = append(all, text)
	}
	return lang.Join(all, lang.T(" or ", " 或 "))
}

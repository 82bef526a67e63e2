package weekend

import (
	"slices"
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/fault"
)

// Times are minutes after the day's midnight, and stays begin and end on a tick.
const (
	tick    = 5
	hour    = 60
	fullDay = 24 * hour

	usualStart = 10 * hour
	usualEnd   = 20*hour + 30
	halfDay    = 4 * hour
	smallHours = 5 * hour // a return before this is on the next date
)

func roundUp(minutes int) int { return (minutes + tick - 1) / tick * tick }

// A day is a date, and the part of it that is free.
type day struct {
	date     time.Time
	from, to int
}

func (d day) at(minute int) time.Time {
	return time.Date(d.date.Year(), d.date.Month(), d.date.Day(), 0, minute, 0, 0, d.date.Location())
}

func (d day) span(from, to int) audit.Span { return audit.Span{Start: d.at(from), End: d.at(to)} }

// ticks is how many the window has.
func (d day) ticks() int { return max(0, d.to-d.from) / tick }

// clockOf is the minute that an arrive_from or a leave_by names.
func clockOf(c constraint.Constraint) int {
	if minute := c.Value.Clock(); c.Kind != constraint.LeaveBy || minute >= smallHours {
		return minute
	}
	return c.Value.Clock() + fullDay
}

// periods are the hours of a part of the day, where no clock time says otherwise.
var periods = map[string]struct{ from, to int }{
	"morning": {9 * hour, 13 * hour}, "afternoon": {13 * hour, 18 * hour}, "evening": {17*hour + 30, 22*hour + 30},
}

// dayOn is the window that some constraints leave on a date.
func (r *Request) dayOn(date time.Time, constraints []constraint.Constraint) day {
	from, to := -1, 2*fullDay
	for _, c := range constraints {
		switch c.Kind {
		case constraint.ArriveFrom:
			from = max(from, clockOf(c))
		case constraint.LeaveBy:
			to = min(to, clockOf(c))
		}
	}
	if part, named := periods[r.Occasion.Period]; named && from < 0 && part.from < to {
		from = part.from
		if to == 2*fullDay && r.Occasion.Minutes == 0 {
			to = part.to
		}
	}
	if from < 0 {
		from = max(min(usualStart, to-halfDay), 7*hour)
	}
	if date.Format(time.DateOnly) == r.Now.Format(time.DateOnly) {
		from = max(from, r.Now.Hour()*hour+r.Now.Minute()+1)
	}
	from = roundUp(from)
	if length := min(r.Occasion.Minutes, fullDay-smallHours); length > 0 {
		to = min(to, from+length)
	} else if to == 2*fullDay {
		to = min(max(usualEnd, from+halfDay+hour), fullDay)
	}
	return day{date, from, max(from, to/tick*tick)}
}

// dayMusts has a need for each person who can make only some days of the week.
func (r *Request) dayMusts() []audit.Need {
	return slices.DeleteFunc(audit.Needs(r.Constraints), func(n audit.Need) bool { return n.Kind != constraint.Day || !n.Must })
}

// commonDays are the days of the week that meet all of some needs, or nil if there are no needs.
func commonDays(needs []audit.Need) (days []time.Weekday) {
	for i := 0; len(needs) > 0 && i < len(needs[0].Values); i++ {
		name := needs[0].Values[i]
		if !slices.ContainsFunc(needs, func(n audit.Need) bool { return !slices.Contains(n.Values, name) }) {
			days = append(days, constraint.Value(name).Weekday())
		}
	}
	return days
}

// date settles which day is planned.
func (r *Request) date() (time.Time, error) {
	musts := commonDays(r.dayMusts())
	var wishes []time.Weekday
	for _, c := range r.Constraints {
		if c.Kind == constraint.Day && !c.IsMust() {
			wishes = append(wishes, c.Value.Weekday())
		}
	}
	today := day{date: r.Now}.at(0)
	if r.Date != "" {
		date, err := time.ParseInLocation("2006-1-2", r.Date, r.Now.Location())
		switch {
		case err != nil:
			return date, fault.New(fault.Invalid, "bad-date", "date: %.40q is not a date such as 2027-01-02", "date：%.40q 不是 2027-01-02 这样的日期", r.Date)
		case date.Before(today):
			return date, fault.New(fault.Invalid, "past-date", "date: %s has passed", "date：%s 已经过去了", r.Date)
		case musts != nil && !slices.Contains(musts, date.Weekday()):
			return date, fault.New(fault.Invalid, "wrong-day", "date: %s is not on the day of the week that was asked for", "date：%s 不是所要求的星期", r.Date)
		}
		return date, nil
	}
	days := []time.Weekday{time.Saturday, time.Sunday}
	if musts != nil {
		days = musts
	} else if wishes != nil {
		days = wishes
	}
	wait := r.Occasion.AfterDays
	if left := r.dayOn(today, r.Constraints); left.to-left.from < 2*hour || musts == nil && wishes == nil && r.Now.Hour() >= 18 {
		wait = max(wait, 1)
	}
	date := today.AddDate(0, 0, wait)
	for !slices.Contains(days, date.Weekday()) {
		date = date.AddDate(0, 0, 1)
	}
	return date, nil
}

// A meal begins between first and last, and is best begun at best.
type meal struct {
	role                       Role
	first, best, last, minutes int
}

var meals = [...]meal{
	{Lunch, 11*hour + 30, 12*hour + 15, 13*hour + 30, 60},
	{Dinner, 17*hour + 30, 18*hour + 15, 19*hour + 30, 75},
}

// due reports whether a day out in this window should include the meal.
func (m meal) due(d day) bool { return d.from <= m.last-hour && d.to >= m.best+m.minutes }

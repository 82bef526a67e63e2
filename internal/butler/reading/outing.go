package reading

import (
	"slices"

	"github.com/fairtable/fairtable/internal/lazy"
)

var (
	// The 下 of "安排一下周六" and "剩下周日" belongs to the word before.
	nextWeek = lazy.Regexp(`(?:^|[^一剩楼线下])(下{1,2})个?(?:周|星期|礼拜)|\bnext week`)
	nextDay  = lazy.Regexp(`\bnext (?:mon|tue|wed|thu|fri|sat|sun)`)
	engaged  = lazy.Regexp(`[上加值]班|[上有补]课|开会|有事|忙|睡|\b(?:work|class|meeting|busy|sleep)`)
)

// readOuting finds the week and the part of the day that a day out is for.
func (r *reader) readOuting() {
	if m := nextWeek.FindStringSubmatch(r.folded); m != nil && r.Today != nil {
		r.occasion.AfterDays = 7 - (int(*r.Today)+6)%7 // until Monday
		if m[1] == "下下" {
			r.occasion.AfterDays += 7
		}
	} else if nextDay.MatchString(r.folded) {
		r.occasion.AfterDays = 2 // nobody says that of today or tomorrow
	}
	var periods []string
	for _, c := range r.clauses {
		for i, t := range c.tokens {
			if t.class != period {
				continue
			}
			// Alone, as in "晚上回家吃饭", it may be when they are not out.
			before := c.beside(i, -1)
			dated := before.class == day || before.kind == ofDay || before.kind == ofMeal || slices.Contains([]string{"今早", "明早", "今晚", "明晚", "tonight"}, t.text)
			if !dated || c.says(avoid) || c.holds(unknown) || c.holds(clock) || engaged.MatchString(r.folded) {
				return
			}
			periods = append(periods, t.value)
		}
	}
	if len(periods) == 1 && slices.Contains([]string{"morning", "afternoon", "evening"}, periods[0]) {
		r.occasion.Period = periods[0]
	}
}

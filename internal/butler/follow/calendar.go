package follow

import (
	"fmt"
	"time"

	ics "github.com/arran4/golang-ical"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/lang"
)

// Calendars is an iCalendar file in each language, with a reminder an hour before the first event.
func Calendars(now time.Time, events ...Event) lang.Text {
	return lang.Text{EN: calendarIn(lang.EN, now, events...), ZH: calendarIn(lang.ZH, now, events...)}
}

func calendarIn(l lang.Lang, now time.Time, events ...Event) string {
	calendar := ics.NewCalendarFor("Fairtable")
	calendar.SetMethod(ics.MethodPublish)
	for i, e := range events {
		entry, heading := calendar.AddEvent(audit.OneLine(e.ID)+"@fairtable"), audit.OneLine(e.heading().In(l))
		entry.SetDtStampTime(now)
		entry.SetSequence(e.Revision)
		entry.SetStartAt(e.Start)
		entry.SetEndAt(e.End)
		entry.SetSummary(heading)
		entry.SetLocation(audit.OneLine(e.location(l)))
		entry.SetDescription(audit.Lines(e.details()).In(l))
		if m := e.Map(); m != nil {
			entry.SetGeo(fmt.Sprintf("%.6f", e.Place.At.Lat), fmt.Sprintf("%.6f", e.Place.At.Lon))
			entry.SetURL(m.URL)
		}
		if i == 0 {
			alarm := entry.AddAlarm()
			alarm.SetAction(ics.ActionDisplay)
			alarm.SetTrigger("-PT1H")
			alarm.SetDescription(heading)
		}
	}
	return calendar.Serialize(ics.WithNewLineWindows)
}

func (e Event) location(l lang.Lang) string {
	if e.Place.Address == "" {
		return e.Place.Title().In(l)
	}
	return e.Place.Title().In(l) + ", " + e.Place.Address
}

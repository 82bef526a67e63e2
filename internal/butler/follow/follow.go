// Package follow turns a decision into what people act on: words for a chat, a
// calendar file with a reminder, and links that open a map.
package follow

import (
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// An Event is a visit to one place. Its times are on the local clock.
type Event struct {
	ID         string // the same whenever the event is exported
	Revision   int    // higher for a later version of it, which then replaces the earlier
	Title      string // may be empty
	Place      *place.Place
	Start, End time.Time
	// Notes are what everybody invited should know, such as what was not checked.
	Notes []lang.Text
	// Source says where the place came from. An invented place gets no link to a map.
	Source    lang.Text
	Fictional bool
}

// A Kit is all that follows from an event.
type Kit struct {
	Invitation lang.Text `json:"invitation" doc:"Ready to paste into a chat."`
	Calendar   lang.Text `json:"calendar" doc:"The text of an .ics file, with a reminder."`
	Map        *Map      `json:"map,omitempty" doc:"A fictional place has none."`
}

// Kit makes the invitation, the calendar file and the links.
func (e Event) Kit(now time.Time) *Kit {
	return &Kit{e.Invitation(), Calendars(now, e), e.Map()}
}

// Invitation says when and where, in a few lines.
func (e Event) Invitation() lang.Text {
	lines := []lang.Text{lang.T("%s, %s", "%s，%s", audit.DateTime(e.Start), e.heading())}
	return audit.Lines(append(lines, e.details()...))
}

func (e Event) heading() lang.Text {
	if e.Title == "" {
		return e.Place.Title()
	}
	return lang.T("%s: %s", "%s：%s", e.Title, e.Place.Title())
}

func (e Event) details() (lines []lang.Text) {
	if e.Place.Address != "" {
		lines = append(lines, lang.T("Address: %s", "地址：%s", e.Place.Address))
	}
	if price := e.Place.Price; price != nil && *price > 0 {
		lines = append(lines, lang.T("About %v a head", "人均约 %v", *price))
	}
	if m := e.Map(); m != nil {
		lines = append(lines, lang.T("Map: %s", "导航：%s", m.URL))
	}
	lines = append(lines, e.Notes...)
	if e.Place.Kind == place.Sight {
		return append(lines, lang.T("Nothing has been booked.", "尚未预订。"), e.Source)
	}
	return append(lines, lang.T("No table has been booked.", "尚未订座。"), e.Source)
}

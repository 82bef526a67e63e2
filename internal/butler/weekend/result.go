package weekend

import (
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/weather"
	"github.com/fairtable/fairtable/lang"
)

// A Result is the answer to a request. Its lists are never nil.
type Result struct {
	Status   group.Status `json:"status"`
	Headline lang.Text    `json:"headline"`
	// Source says where the places came from. It goes wherever they are shown.
	Source lang.Text    `json:"source"`
	Origin place.Origin `json:"origin"`

	Date   string     `json:"date"`
	Window audit.Span `json:"window"` // the earliest start and the latest return
	Party  int        `json:"party"`
	// Start is nil while the question is where to start, and Weather until a day can be planned.
	Start   *Start   `json:"start,omitempty"`
	Weather *Outlook `json:"weather,omitempty"`
	// Constraints are shown back for correction.
	Constraints []constraint.Constraint `json:"constraints"`

	Routes []Route `json:"routes"` // up to three, and none that fails a check
	// Question is the one that matters most. Beside routes, it is optional.
	Question *group.Question `json:"question,omitempty"`
	Clash    *group.Clash    `json:"clash,omitempty"`
	Notes    []lang.Text     `json:"notes"` // what was assumed or estimated
	Trace    []group.Step    `json:"trace"`
}

// A Start is where every route begins and ends.
type Start struct {
	Name lang.Text   `json:"name"`
	At   place.Point `json:"at"`
}

// An Outlook is the weather that the plan was made for.
type Outlook struct {
	// Conservative is set when the forecast failed or has gaps. The hours that it
	// leaves unknown were planned as if it rained.
	Conservative bool           `json:"conservative"`
	Text         lang.Text      `json:"text"`
	Credit       string         `json:"credit,omitempty"`
	Hours        []weather.Hour `json:"hours"` // those of the window
}

// A Route is one way to spend the day.
type Route struct {
	Theme   string      `json:"theme"` // culture, outdoors, town, play, easy or mixed
	Title   lang.Text   `json:"title"`
	Summary lang.Text   `json:"summary"` // times, cost and walking in a line
	Reasons []lang.Text `json:"reasons"`

	When  audit.Span `json:"when"` // from setting off to being back
	Stops []Stop     `json:"stops"`
	Back  Leg        `json:"back"` // from the last stop to the start

	Cost          Cost `json:"cost"`
	TravelMinutes int  `json:"travel_minutes"` // estimated
	// WalkMetres is an estimate, on the way and at the stops together.
	WalkMetres int `json:"walk_metres"`

	Verdict audit.Verdict   `json:"verdict"` // the worst in Audit
	Audit   []audit.Finding `json:"audit"`
	// Risks are the points of the audit that did not pass, the worst first.
	Risks      []audit.Detail `json:"risks"`
	Invitation lang.Text      `json:"invitation"`
}

// The checks that a route has beside those of package audit.
const (
	Detour  audit.Check = "detour"
	Walking audit.Check = "walking"
	Weather audit.Check = "weather"
)

// A Stop is a stay at one place.
type Stop struct {
	Place *place.Place `json:"place"`
	Title lang.Text    `json:"title"` // the place's name
	Role  Role         `json:"role"`
	Label lang.Text    `json:"label"` // what the stop is for, such as "Lunch" or "Park"
	Leg   Leg          `json:"leg"`   // the way here
	// FreeMinutes lie between the end of the leg and the start of the stay.
	FreeMinutes int        `json:"free_minutes"`
	Stay        audit.Span `json:"stay"` // the usual queue included
	// Outdoors is whether the stay is, or may be, in the open.
	Outdoors bool      `json:"outdoors"`
	Price    lang.Text `json:"price"`
}

// A Role is what a stop is for.
type Role string

// The roles.
const (
	Visit  Role = "visit"
	Lunch  Role = "lunch"
	Dinner Role = "dinner"
	Break  Role = "break" // a café or a bar
)

// A Leg is the way from one point to the next, estimated from the straight distance.
type Leg struct {
	From      place.Point `json:"from"`
	To        place.Point `json:"to"`
	Leave     time.Time   `json:"leave"`
	Mode      audit.Mode  `json:"mode"` // walk, transit, or drive for a taxi
	Minutes   int         `json:"minutes"`
	Metres    int         `json:"metres"`   // in a straight line
	Fare      place.Fen   `json:"fare_fen"` // a head
	Estimated bool        `json:"estimated"`
	Text      lang.Text   `json:"text"`
}

// A Cost is the listed prices and the estimated fares.
type Cost struct {
	Head  place.Fen `json:"head_fen"`
	Total place.Fen `json:"total_fen"` // for the party
	Fares place.Fen `json:"fares_fen"` // the part of Head that is fares
	// Unpriced counts the stops that list no price. With any, the figures are a floor.
	Unpriced int       `json:"unpriced"`
	Text     lang.Text `json:"text"`
}

// Package group finds the time and the places that suit some people. It
// generates, audits, repairs and audits again, and a result depends on nothing
// but the group and the places.
//
// Start at [Decide]. It checks a [Group] into a meeting (meeting.go, needs.go),
// runs the loop over the places (loop.go, score.go), and words either options
// (option.go) or a clash (clash.go, concession.go). Package audit judges each need.
package group

import (
	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/reading"
)

// A Group is who meets and when. It is also the group file. Its times are such
// as 2026-10-17T18:30, on the clock of its Timezone.
type Group struct {
	Format string `json:"format,omitempty"` // FileFormat, or empty
	Title  string `json:"title,omitempty"`
	// When is the start. With Until, the latest end, it is the earliest start.
	When       string   `json:"when,omitempty"`
	Until      string   `json:"until,omitempty"`
	OtherTimes []Window `json:"other_times,omitempty"`
	Timezone   string   `json:"timezone,omitempty"` // Asia/Shanghai if empty
	Minutes    int      `json:"minutes,omitempty"`  // of the meal; 90 if zero
	// Datum is that of the members' coordinates; WGS-84 if empty.
	Datum string `json:"datum,omitempty"`
	// Weather settles needs such as "indoors if it rains": rain, heat, cold or
	// fine. If it is empty, rain is assumed.
	Weather string `json:"weather,omitempty"`

	// People is how many come, if that is more than the members and those they speak for.
	People      int     `json:"people,omitempty"`
	BudgetTotal float64 `json:"budget_total,omitempty"` // yuan, for everyone
	// Must and Wish hold for every member, and are not private.
	Must []constraint.Constraint `json:"must,omitempty"`
	Wish []constraint.Constraint `json:"wish,omitempty"`

	Members    []Member    `json:"members" required:"true"`
	Objections []Objection `json:"objections,omitempty"`
}

// A Window is a stretch of time. Among a group's other times, one with no end is a fixed start.
type Window struct {
	From  string `json:"from" required:"true"`
	Until string `json:"until,omitempty"`
}

// A Position is in the group's datum.
type Position struct {
	Lat float64 `json:"lat" required:"true"`
	Lon float64 `json:"lon" required:"true"`
}

// A Member is one person's answer.
type Member struct {
	Name string                  `json:"name" required:"true"`
	Says string                  `json:"says,omitempty"`
	Must []constraint.Constraint `json:"must,omitempty"`
	Wish []constraint.Constraint `json:"wish,omitempty"`
	// Read stands in for the rules' reading of Says: a model's, or a corrected one.
	Read *reading.Reading `json:"-"`

	From      *Position  `json:"from,omitempty"`
	To        *Position  `json:"to,omitempty"` // where they go afterwards
	Travel    audit.Mode `json:"travel,omitempty"`
	TravelMax int        `json:"travel_max_min,omitempty"`
	SetsOff   string     `json:"sets_off,omitempty"` // HH:MM, the earliest that they can leave From
	Free      []Window   `json:"free,omitempty"`     // when they can be at the table; always, if empty

	Private Privacy `json:"private,omitempty"`
	Tastes  Tastes  `json:"tastes,omitzero"`
	// Weight, from 1 to MaxWeight, multiplies all that they lose. Zero is 1.
	Weight float64 `json:"weight,omitempty"`
}

// Privacy is what a result keeps to itself of a member's needs.
type Privacy string

// The levels of privacy. The empty one is HideBudget.
const (
	HideBudget  Privacy = "budget"
	HideAll     Privacy = "all"
	HideNothing Privacy = "nothing"
)

// Tastes are remembered likings, from -1 to 1.
type Tastes struct {
	Cuisines map[string]float64 `json:"cuisines,omitempty"` // by code
	Places   map[string]float64 `json:"places,omitempty"`   // by id
}

// An Objection is a member's no to an option. It rules the place out, unless
// only the time is wrong, and its reason steers the next choice.
type Objection struct {
	Member string `json:"member" required:"true"`
	Place  string `json:"place,omitempty"` // an id or a name
	Reason Reason `json:"reason,omitempty"`
	Start  string `json:"start,omitempty"` // for WrongTime; the group's When if empty
}

// A Reason is why somebody objects.
type Reason string

// The reasons. The empty one is Other.
const (
	CannotEat    Reason = "cannot_eat"
	TooDear      Reason = "too_dear"      // only cheaper places will do
	TooFar       Reason = "too_far"       // only nearer ones
	WrongTime    Reason = "wrong_time"    // no start within an hour of that one
	OtherCuisine Reason = "other_cuisine" // a wish to avoid the cuisine
	Other        Reason = "other"
)

// Starts are the members' starting points that are known.
func (g Group) Starts() (starts []place.Point) {
	datum, _ := place.ParseDatum(g.Datum)
	for _, m := range g.Members {
		if m.From != nil {
			starts = append(starts, datum.Point(m.From.Lat, m.From.Lon))
		}
	}
	return starts
}

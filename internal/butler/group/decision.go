package group

import (
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// A Status says what came of deciding.
type Status string

// The statuses. Only OK has options.
const (
	OK   Status = "ok"
	Ask  Status = "ask"  // the Question must be answered first
	None Status = "none" // nothing fits: see the Clash
)

// A Decision may be shown whole to every member: it holds nothing private.
type Decision struct {
	Status   Status    `json:"status"`
	Headline lang.Text `json:"headline"`
	Options  []Option  `json:"options"` // best first
	// Question is the one that matters most. Beside options, it is optional.
	Question *Question `json:"question,omitempty"`
	Clash    *Clash    `json:"clash,omitempty"`
	// CommonTimes are the stretches, of those proposed, that break nobody's musts.
	CommonTimes []audit.Span `json:"common_times"`
	Conflicts   []Conflict   `json:"conflicts"`
	Members     []Understood `json:"members"`
	Party       int          `json:"party"`
	Floor       int          `json:"floor"`
	Trace       []Step       `json:"trace"`
	Notes       []lang.Text  `json:"notes"`
	// Source says where the places came from, and goes wherever they are shown.
	Source lang.Text    `json:"source"`
	Origin place.Origin `json:"origin"`
}

// An Option is a place and a time that break no must.
type Option struct {
	Place place.Place `json:"place"`
	Start time.Time   `json:"start"`
	End   time.Time   `json:"end"`
	// Score is 0.7 × the mean + 0.3 × the lowest of Satisfaction, which is by
	// name and from 0 to 100.
	Score        float64         `json:"score"`
	Satisfaction map[string]int  `json:"satisfaction"`
	UnderFloor   bool            `json:"under_floor"`
	Audit        []audit.Finding `json:"audit"`
	Summary      lang.Text       `json:"summary"` // cuisine, price and rating
	Reasons      []lang.Text     `json:"reasons"`
	// Confirm has the musts that the data could not settle: ask before going.
	Confirm []lang.Text  `json:"confirm"`
	Members []Outcome    `json:"members"` // in the group's order
	GaveWay []Compromise `json:"gave_way"`
}

// An Outcome is what an option is like for one member.
type Outcome struct {
	Name         string      `json:"name"`
	Satisfaction int         `json:"satisfaction"`
	Trip         *audit.Trip `json:"trip,omitempty"` // nil with no start, or a private one
	// The wishes that are met or likely to be, those that are not, and those with no data.
	Met     []lang.Text `json:"met"`
	Missed  []lang.Text `json:"missed"`
	Unknown []lang.Text `json:"unknown"`
}

// A Compromise is somebody giving way.
type Compromise struct {
	Name string    `json:"name"`
	Text lang.Text `json:"text"`
}

// Understood shows a member's needs back, private ones aside.
type Understood struct {
	Name   string      `json:"name"`
	Musts  []lang.Text `json:"musts"`
	Wishes []lang.Text `json:"wishes"`
	Weight float64     `json:"weight"`
}

// A Question asks for what is lacking.
type Question struct {
	Who   string    `json:"who,omitempty"` // empty for the organiser
	Topic string    `json:"topic"`         // a kind of constraint, or when, from or says
	Text  lang.Text `json:"text"`
}

// A Conflict is needs that pull apart.
type Conflict struct {
	Kind    audit.Check `json:"kind"` // taste, budget, time or distance
	Members []string    `json:"members"`
	Text    lang.Text   `json:"text"`
}

// A Clash is why nothing fits.
type Clash struct {
	Text lang.Text `json:"text"`
	// Musts cannot all be met, and without any one of them the rest could.
	Musts []Term `json:"musts"`
	// Concession is the smallest change after which something fits. It is empty
	// if only an allergy, a diet or access could give way, or the places must change.
	Concession []Term    `json:"concession"`
	Advice     lang.Text `json:"advice"`
}

// A Term is a must, or a change to one.
type Term struct {
	Who  string          `json:"who,omitempty"` // empty for the group, and for a private budget
	Kind constraint.Kind `json:"kind"`          // also when, and the kinds of package audit
	// To is a concession's new value, as it would be written. Empty drops the must.
	To   string    `json:"to,omitempty"`
	Text lang.Text `json:"text"`
}

// A Step is one move of the loop.
type Step struct {
	Round   int           `json:"round"`
	Action  Action        `json:"action"`
	Verdict audit.Verdict `json:"verdict,omitempty"` // of an audit
	Checks  []audit.Check `json:"checks,omitempty"`  // that failed, or were repaired
	Text    lang.Text     `json:"text"`
}

// An Action is a kind of step.
type Action string

// The actions.
const (
	Generate Action = "generate"
	Audit    Action = "audit"
	Repair   Action = "repair"
	Conclude Action = "conclude"
)

// Package weekend plans a day out: up to three different routes, each drafted,
// audited, repaired and audited again. A plan depends only on the request, the
// places and the forecast.
//
// Start at [Plan]. A planner screens the places (planner.go, spot.go), and for each
// theme a sketch gathers a pool (pool.go) and searches it (search.go, score.go).
// The route is written out (route.go), audited (review.go) and repaired (loop.go).
package weekend

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// MaxConstraints is the most that one request may have.
const MaxConstraints = 100

// A Request is a day out that somebody wants. Only Now is required.
type Request struct {
	// Now is the present, on the places' clock. Nothing is planned before it.
	Now time.Time
	// Date is YYYY-MM-DD. Without it the day is the next one that a constraint
	// names, or the next Saturday or Sunday.
	Date string
	// From is where the day starts and ends. Without it, Occasion.Near is looked
	// up among the names of the places.
	From *place.Point
	// Constraints hold for the whole day: a budget covers every stop and fare,
	// arrive_from is when to set off, and leave_by is when to be back.
	Constraints []constraint.Constraint
	// Total is a must on what the whole party spends. Zero sets none.
	Total place.Fen
	// Occasion gives the mood, energy, company and length of the day.
	Occasion reading.Occasion
	// Unread is what was said and not understood, and Question what its reader would ask.
	Unread   []string
	Question *group.Question
	// Notes are passed on to the result.
	Notes []lang.Text
	// Liking is what memory makes of a place, from -1 to 1. It may be nil.
	Liking func(*place.Place) float64
}

// Take adds what was read in a sentence. What the request has already prevails:
// it is a correction of the reading.
func (r *Request) Take(read reading.Reading) {
	given := r.Constraints
	r.Constraints = append(slices.DeleteFunc(slices.Clone(read.Constraints), func(said constraint.Constraint) bool {
		return said.Kind == constraint.Day && r.Date != "" || slices.ContainsFunc(given, func(c constraint.Constraint) bool { return corrects(c, said) })
	}), given...)
	o, said := &r.Occasion, read.Occasion
	o.Mood, o.Energy, o.Companions = cmp.Or(o.Mood, said.Mood), cmp.Or(o.Energy, said.Energy), cmp.Or(o.Companions, said.Companions)
	o.Near, o.Minutes = cmp.Or(o.Near, said.Near), cmp.Or(o.Minutes, said.Minutes)
	o.AfterDays, o.Period = cmp.Or(o.AfterDays, said.AfterDays), cmp.Or(o.Period, said.Period)
	r.Unread, r.Notes = append(r.Unread, read.Unread...), append(r.Notes, read.Notes...)
	if read.Ask != "" && !slices.ContainsFunc(given, ofKind(constraint.Kind(read.Ask))) {
		r.Question = &group.Question{Topic: string(read.Ask), Text: read.Question}
	}
}

// corrects reports whether a given day, time or figure takes the place of one that
// was said. A wish for another figure erases no must, and one person's limit on
// spice, walking or queuing is not another's.
func corrects(given, said constraint.Constraint) bool {
	personal := slices.Contains([]constraint.Kind{constraint.SpiceMin, constraint.SpiceMax, constraint.WalkMax, constraint.QueueMax}, said.Kind)
	switch {
	case given.Kind != said.Kind, given.When != said.When, personal && given.For() != said.For():
		return false
	case said.IsMust() && !given.IsMust() && given.Value != said.Value:
		return false
	}
	return said.Kind.IsFigure() || said.Kind == constraint.Day
}

func ofKind(kind constraint.Kind) func(constraint.Constraint) bool {
	return func(c constraint.Constraint) bool { return c.Kind == kind }
}

// The words that an occasion may use.
var (
	Moods      = []string{"tired", "down", "celebrating", "hurried", "adventurous", "relaxed", "romantic"}
	Energies   = []string{"low", "normal", "high"}
	Companions = []string{"alone", "partner", "friends", "colleagues", "family", "elders", "children"}
)

func (r *Request) check() error {
	switch {
	case len(r.Constraints) > MaxConstraints:
		return fault.New(fault.TooLarge, "too-many-constraints", "there are over %d musts and wishes", "条件超过 %d 项", MaxConstraints)
	case r.From != nil && !r.From.Valid():
		return fault.New(fault.Invalid, "bad-start", "from: %s is not on the globe; the latitude comes first", "from：%s 不在地球上；纬度应写在前面", *r.From)
	case r.Total < 0 || r.Occasion.Minutes < 0:
		return fault.New(fault.Invalid, "negative", "neither a total nor a length of time can be negative", "总预算和时长不能是负数")
	}
	return cmp.Or(oneOf("mood", r.Occasion.Mood, Moods), oneOf("energy", r.Occasion.Energy, Energies), oneOf("companions", r.Occasion.Companions, Companions))
}

func oneOf(field, word string, known []string) error {
	if word == "" || slices.Contains(known, word) {
		return nil
	}
	return fault.New(fault.Invalid, "bad-"+field, "%s: %.40q is not one of %s", "%s：%.40q 不是 %s 之一", field, word, strings.Join(known, ", "))
}

// party is how many go: as stated, or the fewest that the company implies.
func (r *Request) party() int {
	size := 0
	for _, c := range r.Constraints {
		if c.Kind == constraint.PartySize {
			size = max(size, c.Value.Int())
		}
	}
	if size == 0 && r.Occasion.Companions != "" && r.Occasion.Companions != "alone" {
		return 2
	}
	return max(size, 1)
}

// Package reading turns what somebody says about a meal or an outing into
// constraints, by rules alone, in Chinese and English.
//
// Start at read, in read.go, which takes a message through these steps:
//
//  1. lex.go cuts it into tokens by the lexicon_*.go tables, and names.go finds people.
//  2. clause.go splits those into clauses, and setting.go says who speaks in each, and how strongly.
//  3. stance.go binds markers such as "no" to lists of topics. With figure.go and time.go,
//     topic.go makes a mention of each, which remark.go lets a later clause change.
//  4. meaning.go says what each mention asks for, and settle.go lets later words correct earlier ones.
//  5. question.go picks what to ask.
package reading

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// MaxText is the most characters that are read at once.
const MaxText = 2000

// A Context is what the words leave unsaid. The zero value is a dinner.
type Context struct {
	// Meal decides whether "at 8" is the morning, unless the text names a meal.
	Meal Meal
	// People divides a total budget, unless the text gives a number of its own.
	People int
	// Today lets "tomorrow" be a day of the week. It may be nil.
	Today *time.Weekday
}

// A Meal is the time of day in question.
type Meal string

// The meals, and a day out.
const (
	Breakfast Meal = "breakfast"
	Lunch     Meal = "lunch"
	Tea       Meal = "tea"
	Dinner    Meal = "dinner"
	Supper    Meal = "supper" // late at night
	Outing    Meal = "weekend"
)

// MealAt is the meal that starts at an hour of the day.
func MealAt(hour int) Meal {
	switch {
	case hour < 4 || hour >= 22:
		return Supper
	case hour < 10:
		return Breakfast
	case hour < 14:
		return Lunch
	case hour < 17:
		return Tea
	}
	return Dinner
}

// A Reading is what was understood, to be shown back for correction.
type Reading struct {
	Constraints []constraint.Constraint `json:"constraints"`
	// Ask is the one thing most worth asking about, and Question asks it.
	Ask      Topic     `json:"ask"`
	Question lang.Text `json:"question,omitzero"`
	// Unread has the clauses that may hold a need which was not understood.
	Unread   []string `json:"unread"`
	Occasion Occasion `json:"occasion,omitzero"`
	// Notes say what was assumed, and what became of a model's help.
	Notes []lang.Text `json:"notes,omitempty"`
}

// A Topic is the kind that a question is about. In JSON, none is null.
type Topic constraint.Kind

// MarshalJSON writes null for no topic.
func (t Topic) MarshalJSON() ([]byte, error) {
	if t == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(t))
}

// An Occasion is what a sentence says beside its constraints. Zero is unsaid.
type Occasion struct {
	Meal Meal `json:"meal,omitempty"`
	// Mood is tired, down, celebrating, hurried, adventurous, relaxed or romantic.
	Mood string `json:"mood,omitempty"`
	// Energy is low or high.
	Energy string `json:"energy,omitempty"`
	// Companions is alone, partner, friends, colleagues, family, elders or children.
	Companions string `json:"companions,omitempty"`
	// Tastes are of light, hearty, warm, soup, sweet, sour and healthy.
	Tastes []string `json:"tastes,omitempty"`
	// Minutes is how long there is for it.
	Minutes int `json:"minutes,omitempty"`
	// InDays is 1 for tomorrow.
	InDays int `json:"in_days,omitempty"`
	// AfterDays is how many days must pass first, as for "next week". It is read only for a day out.
	AfterDays int `json:"after_days,omitempty"`
	// Period is morning, afternoon or evening. It too is read only for a day out.
	Period string `json:"period,omitempty"`
	// Near is the place to start from, as it was written.
	Near string `json:"near,omitempty"`
}

// Read reads one person's message. It fails only if that is over [MaxText].
func Read(text string, in Context) (Reading, error) {
	if utf8.RuneCountInString(text) > MaxText {
		return Reading{}, fault.New(fault.TooLarge, "text-too-long", "the text is over %d characters", "文字超过 %d 个字符", MaxText)
	}
	if !utf8.ValidString(text) {
		return Reading{}, lang.Errorf("the text is not UTF-8", "文字不是 UTF-8 编码")
	}
	r := read(text, in)
	for i, c := range r.Constraints {
		// A name is copied from the text, and must be one that a group file would take.
		r.Constraints[i].Who = strings.Join(strings.FieldsFunc(c.Who, unicode.IsControl), " ")
	}
	return r, nil
}

// Add takes in what something other than the rules read in an unread clause,
// and drops the question that this answers. A question about an allergy stays:
// only the speaker can say that the list is whole.
func (r *Reading) Add(c constraint.Constraint, clause string) {
	r.Constraints = append(r.Constraints, c)
	r.Unread = slices.DeleteFunc(r.Unread, func(unread string) bool { return unread == clause })
	if r.Ask == Topic(c.Kind) && c.Kind != constraint.Allergy {
		r.Ask, r.Question = "", lang.Text{}
	}
}

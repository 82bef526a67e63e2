// Package constraint is what somebody needs of a meal or an outing: a kind, a
// value, and whether it is a must or a wish.
package constraint

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Whom a constraint is for, when it is not a named person.
const (
	Self  = "self"
	Group = "group"
)

// Strength says whether a constraint may be traded away.
type Strength string

// The strengths.
const (
	Must Strength = "must"
	Wish Strength = "wish"
)

// ThisTime is the scope of a constraint that should not be remembered.
const ThisTime = "this_time"

// The weather in which a conditional constraint holds.
const (
	Rain = "rain"
	Heat = "heat"
	Cold = "cold"
	Fine = "fine"
)

// A Constraint is one need. Those from [New] and from JSON are valid, and their
// values are in one form, so that they compare with ==.
type Constraint struct {
	// Who is Self, Group, or a person as the speaker named them. Empty is Self.
	Who   string `json:"who,omitempty"`
	Kind  Kind   `json:"kind"`
	Value Value  `json:"value"`
	// Strength is empty for a Retract, and where a list of musts or wishes says it.
	Strength Strength `json:"strength,omitempty"`
	// Stated is whether the speaker's words gave the strength, not a default.
	Stated bool   `json:"strength_stated"`
	Scope  string `json:"scope,omitempty"` // ThisTime or empty
	When   string `json:"when,omitempty"`  // Rain, Heat, Cold, Fine, or empty for always
	// ByModel marks what a model read and the rules did not.
	ByModel bool `json:"by_model,omitempty"`
}

// New returns a constraint with no strength. It takes the value as people write
// it: "Sichuan" or "川菜", "80" or "八十元", "18:30" or "18点半".
func New(kind Kind, value string) (Constraint, error) {
	kind, err := parseKind(string(kind))
	if err != nil {
		return Constraint{}, err
	}
	v, err := kind.parse(value)
	return Constraint{Kind: kind, Value: v}, err
}

// As returns c with a strength that its owner chose. An allergy is a must, whatever is chosen.
func (c Constraint) As(s Strength) Constraint {
	if c.Kind == Allergy {
		s = Must
	}
	c.Strength, c.Stated = s, true
	return c
}

// IsMust reports whether c may not be traded away.
func (c Constraint) IsMust() bool { return c.Strength == Must }

// Key is "kind:value", which is how a Retract names c.
func (c Constraint) Key() string { return string(c.Kind) + ":" + string(c.Value) }

// Retracts reports whether c takes back other. Whose they are is not compared.
func (c Constraint) Retracts(other Constraint) bool {
	return c.Kind == Retract && string(c.Value) == other.Key()
}

// For is the person whom c was said for, as they were named. It is empty for the speaker and for the group.
func (c Constraint) For() string {
	if c.Who == Self || c.Who == Group {
		return ""
	}
	return c.Who
}

// Standing is what is left of one speaker's constraints once each retraction has
// taken back the earlier ones that it names for the same person.
func Standing(said []Constraint) []Constraint {
	kept := []Constraint{}
	for _, c := range said {
		kept = slices.DeleteFunc(kept, func(old Constraint) bool { return c.Retracts(old) && cmp.Or(c.Who, Self) == cmp.Or(old.Who, Self) })
		if c.Kind != Retract {
			kept = append(kept, c)
		}
	}
	return kept
}

// A Value is a term's id, a number in digits, or a time as HH:MM. In JSON a
// number has no quotes.
type Value string

// Int is a count, a level of spice or a number of minutes.
func (v Value) Int() int {
	n, _ := strconv.Atoi(string(v))
	return n
}

// Fen is a budget in hundredths of a yuan.
func (v Value) Fen() int64 {
	yuan, _ := strconv.ParseFloat(string(v), 64)
	return int64(math.Round(yuan * 100))
}

// Clock is a time of day in minutes after midnight, under 24 hours.
func (v Value) Clock() int {
	hour, minute, _ := strings.Cut(string(v), ":")
	return Value(hour).Int()*60 + Value(minute).Int()
}

// Weekday is the value of a Day.
func (v Value) Weekday() time.Weekday {
	for day := range time.Weekday(7) {
		if strings.EqualFold(day.String(), string(v)) {
			return day
		}
	}
	return time.Sunday
}

// MarshalJSON writes a number as one.
func (v Value) MarshalJSON() ([]byte, error) {
	if v != "" && strings.Trim(string(v), "0123456789.") == "" && json.Valid([]byte(v)) {
		return []byte(v), nil
	}
	return json.Marshal(string(v))
}

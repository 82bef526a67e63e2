package constraint

import (
	"slices"
	"sync"

	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// A Kind is what a constraint is about.
type Kind string

// The kinds.
const (
	BudgetMax       Kind = "budget_max"
	PartySize       Kind = "party_size"
	WalkMax         Kind = "walk_max_min"
	QueueMax        Kind = "queue_max_min"
	SpiceMin        Kind = "spice_min"
	SpiceMax        Kind = "spice_max"
	ArriveFrom      Kind = "arrive_from"
	LeaveBy         Kind = "leave_by"
	Day             Kind = "day"
	Allergy         Kind = "allergy"
	AvoidIngredient Kind = "avoid_ingredient"
	Diet            Kind = "diet"
	CuisineLike     Kind = "cuisine_like"
	CuisineAvoid    Kind = "cuisine_avoid"
	CuisineOnly     Kind = "cuisine_only"
	AvoidStyle      Kind = "avoid_style"
	Atmosphere      Kind = "atmosphere"
	Facility        Kind = "facility"
	Setting         Kind = "setting"
	ActivityLike    Kind = "activity_like"
	ActivityAvoid   Kind = "activity_avoid"
	BudgetLevel     Kind = "budget_level"
	DistanceLevel   Kind = "distance_level"
	Retract         Kind = "retract"
)

// HasAlternatives reports whether one of a person's values of k is enough.
func (k Kind) HasAlternatives() bool {
	return k == CuisineLike || k == CuisineOnly || k == ActivityLike || k == Day
}

// IsFigure reports whether k takes an amount or a time, so that a second value
// corrects the first rather than adding to it.
func (k Kind) IsFigure() bool {
	form := k.Field().Form
	return form == Money || form == Number || form == Time
}

// A Form is the sort of value that a kind takes.
type Form string

// The forms.
const (
	Money  Form = "yuan"
	Number Form = "number"
	Time   Form = "time"
	Choice Form = "choice"
	// OpenChoice is a term or any other short name: an allergy is never refused
	// for being rare.
	OpenChoice Form = "choice_or_text"
	Reference  Form = "kind:value"
)

// A Field describes a kind well enough to build a form for it.
type Field struct {
	Kind  Kind      `json:"kind"`
	Label lang.Text `json:"label"`
	Form  Form      `json:"form"`
	Min   int       `json:"min,omitempty"`
	Max   int       `json:"max,omitempty"`
	Terms []Term    `json:"terms,omitempty"`
}

var fields = sync.OnceValue(func() []Field {
	return []Field{
		{BudgetMax, lang.T("Budget a head", "人均预算"), Money, 1, 100_000, nil},
		{PartySize, lang.T("Party size", "人数"), Number, 1, 1000, nil},
		{WalkMax, lang.T("Longest walk", "最长步行"), Number, 0, 600, nil},
		{QueueMax, lang.T("Longest queue", "最长排队"), Number, 0, 600, nil},
		{SpiceMin, lang.T("Least spice", "最低辣度"), Number, 0, 3, terms(spiceLevels)},
		{SpiceMax, lang.T("Most spice", "最高辣度"), Number, 0, 3, terms(spiceLevels)},
		{ArriveFrom, lang.T("Earliest arrival", "最早到达"), Time, 0, 0, nil},
		{LeaveBy, lang.T("Latest departure", "最晚离开"), Time, 0, 0, nil},
		{Day, lang.T("Day", "星期"), Choice, 0, 0, terms(days)},
		{Allergy, lang.T("Allergy", "过敏"), OpenChoice, 0, 0, terms(ingredients)},
		{AvoidIngredient, lang.T("Does not eat", "忌口"), OpenChoice, 0, 0, terms(ingredients)},
		{Diet, lang.T("Diet", "饮食要求"), Choice, 0, 0, terms(diets)},
		{CuisineLike, lang.T("Would like", "想吃"), Choice, 0, 0, terms(cuisines)},
		{CuisineAvoid, lang.T("Would avoid", "不想吃"), Choice, 0, 0, terms(cuisines)},
		{CuisineOnly, lang.T("Eats only", "只吃"), Choice, 0, 0, terms(cuisines)},
		{AvoidStyle, lang.T("Cooking to avoid", "不要的做法"), Choice, 0, 0, terms(styles)},
		{Atmosphere, lang.T("Atmosphere", "氛围"), Choice, 0, 0, terms(atmospheres)},
		{Facility, lang.T("Facility", "设施"), Choice, 0, 0, terms(facilities)},
		{Setting, lang.T("Indoors or out", "室内或户外"), Choice, 0, 0, terms(settings)},
		{ActivityLike, lang.T("Would like to do", "想去"), Choice, 0, 0, terms(activities)},
		{ActivityAvoid, lang.T("Would not do", "不想去"), Choice, 0, 0, terms(activities)},
		{BudgetLevel, lang.T("Price", "价位"), Choice, 0, 0, terms("low|inexpensive|便宜|cheap|低|实惠")},
		{DistanceLevel, lang.T("Distance", "距离"), Choice, 0, 0, terms("near|nearby|近|close|附近")},
		{Retract, lang.T("No longer", "撤回"), Reference, 0, 0, nil},
	}
})

// Vocabulary lists every kind with its values. Its terms are not to be changed.
func Vocabulary() []Field { return slices.Clone(fields()) }

// Field describes k. It is zero for an unknown kind.
func (k Kind) Field() Field {
	if i := slices.IndexFunc(fields(), func(f Field) bool { return f.Kind == k }); i >= 0 {
		return fields()[i]
	}
	return Field{}
}

// parseKind reads a kind's name in any case, or its label.
func parseKind(s string) (Kind, error) {
	name := fold(s)
	var known []string
	for _, f := range fields() {
		if name == fold(string(f.Kind)) || name == f.Label.ZH || name == fold(f.Label.EN) {
			return f.Kind, nil
		}
		known = append(known, string(f.Kind))
	}
	return "", lang.Errorf("kind: %.40q is unknown%s", "kind：没有 %.40q 这种条件%s", s, spell.Hint(s, known))
}

// Term finds one of k's terms by its id or any of its names.
func (k Kind) Term(name string) (Term, bool) {
	name = fold(name)
	for _, t := range k.Field().Terms {
		if slices.Contains(t.Names, name) {
			return t, true
		}
	}
	return Term{}, false
}

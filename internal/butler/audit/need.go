package audit

import (
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// A Fit is how well a place meets a need.
type Fit int8

// The fits, from the worst. Likely and Doubtful are guesses from a place's
// cuisine, name and dishes.
const (
	Missed Fit = iota
	Doubtful
	Unsure
	Likely
	Met
)

func metIf(met bool) Fit {
	if met {
		return Met
	}
	return Missed
}

func stated(fact place.Fact) Fit {
	if fact == place.Unknown {
		return Unsure
	}
	return metIf(fact == place.Yes)
}

// The kinds of need that are not constraints.
const (
	Open        constraint.Kind = "open"
	Seats       constraint.Kind = "seats"
	BudgetTotal constraint.Kind = "budget_total"
	TravelMax   constraint.Kind = "travel_max_min"
	SetsOff     constraint.Kind = "sets_off"
	Free        constraint.Kind = "free"
	Objection   constraint.Kind = "objection"
)

// A Need is a constraint made ready for judging many places. It comes from
// [Needs] or another function of this package.
type Need struct {
	Kind constraint.Kind
	Must bool
	// Values are alternatives: one of them is enough.
	Values []string
	// Amount is the limit, in fen, minutes, minutes after midnight or levels of spice.
	Amount int64
	// Text says what is needed. It is not to be shown if the need is Private.
	Text    lang.Text
	Private bool
	// For is whom it was said for, if not the speaker or the group.
	For string

	spans []Span
	rule  *rule
}

// A Scene is all that a need is judged on.
type Scene struct {
	Place  *place.Place
	Stay   Span
	Trip   Trip
	Party  int
	Prices Prices
	// Skim leaves names and dishes unread. That is much quicker, and never gives
	// a worse fit than reading them.
	Skim bool
}

// A Basis is the part of a scene that a need depends on, beside the group.
type Basis int8

// The bases.
const (
	OnPlace Basis = iota
	OnMenu        // the place, and whether the scene is skimmed
	OnTrip
	OnStay
	OnArrival // the stay, with the trip or the opening hours
)

// A rule judges one kind of need.
type rule struct {
	check Check
	basis Basis
	judge func(*Need, *Scene) Fit
	// why gives the fact behind a fit. If it is nil or empty, the fit is named.
	why func(*Need, *Scene, Fit) lang.Text
}

var rules = map[constraint.Kind]*rule{
	constraint.BudgetMax: &budgetRule, constraint.BudgetLevel: &cheapRule,
	constraint.ArriveFrom: &arriveRule, constraint.LeaveBy: &leaveRule, constraint.Day: &dayRule,
	constraint.WalkMax: &walkRule, constraint.DistanceLevel: &nearRule,
	constraint.Allergy: &allergyRule, constraint.AvoidIngredient: &avoidRule, constraint.AvoidStyle: &avoidRule, constraint.Diet: &dietRule,
	constraint.CuisineLike: &cuisineRule, constraint.CuisineOnly: &cuisineRule, constraint.CuisineAvoid: &notCuisineRule,
	constraint.SpiceMin: &spicyRule, constraint.SpiceMax: &mildRule,
	constraint.Atmosphere: &atmosphereRule, constraint.Facility: &facilityRule, constraint.Setting: &settingRule,
	constraint.ActivityLike: &activityRule, constraint.ActivityAvoid: &notActivityRule,
	constraint.QueueMax: &queueRule,
}

// Needs prepares one person's constraints. It joins alternatives, drops repeats
// and makes budgets private. Party sizes and retractions are not needs, and
// conditions on the weather are the caller's to settle.
func Needs(constraints []constraint.Constraint) (needs []Need) {
	for _, c := range constraints {
		n := Need{Kind: c.Kind, Must: c.IsMust(), Values: []string{string(c.Value)}, Text: c.Text(), For: c.For(), rule: rules[c.Kind]}
		if n.rule == nil {
			continue
		}
		n.Private = n.Check() == Budget
		switch c.Kind.Field().Form {
		case constraint.Money:
			n.Amount = c.Value.Fen()
		case constraint.Time:
			n.Amount = int64(c.Value.Clock())
		default:
			n.Amount = int64(c.Value.Int())
		}
		at := slices.IndexFunc(needs, func(old Need) bool {
			return old.Kind == n.Kind && old.Must == n.Must && old.For == n.For && (n.Kind.HasAlternatives() || old.Values[0] == n.Values[0])
		})
		switch {
		case at < 0:
			needs = append(needs, n)
		case !slices.Contains(needs[at].Values, n.Values[0]):
			needs[at].Values = append(needs[at].Values, n.Values[0])
			needs[at].Text = lang.T("%s or %s", "%s或%s", needs[at].Text, c.Label())
		}
	}
	return needs
}

// Judge says how well a scene meets the need.
func (n *Need) Judge(s *Scene) Fit { return n.rule.judge(n, s) }

// Basis says what [Need.Judge] looks at.
func (n *Need) Basis() Basis { return n.rule.basis }

// Check is the check that the need falls under.
func (n *Need) Check() Check {
	if n.Must && n.rule.check == Taste {
		return Musts
	}
	return n.rule.check
}

// Anonymous reports whether the need is a private budget, whose owner is not named either.
func (n *Need) Anonymous() bool { return n.Private && n.rule.check == Budget }

// Vital reports whether the need is a must of health or faith, which nobody is asked to give up.
func (n *Need) Vital() bool {
	return n.Must && (n.Kind == constraint.Allergy || n.Kind == constraint.Diet ||
		n.Kind == constraint.Facility && n.Values[0] == "wheelchair")
}

// Verdict is what a fit comes to. A guess is never a pass, and a wish never fails.
func (n *Need) Verdict(fit Fit) Verdict {
	switch {
	case fit == Met:
		return Pass
	case fit >= Unsure:
		return Unknown
	case fit == Missed && n.Must:
		return Fail
	}
	return Risk
}

// Shown is the need as the group may see it.
func (n *Need) Shown() lang.Text {
	switch {
	case n.Private && n.Must:
		return lang.T("a private must", "一项不公开的底线")
	case n.Private:
		return lang.T("a private wish", "一项不公开的愿望")
	case n.For != "":
		return lang.T("%s, for %s", "%s（替%s说的）", n.Text, n.For)
	}
	return n.Text
}

var fitWords = [...]lang.Text{
	Missed: {EN: "not met", ZH: "不满足"}, Doubtful: {EN: "in doubt", ZH: "存疑"}, Unsure: {EN: "no data", ZH: "没有资料"},
	Likely: {EN: "likely, but not confirmed", ZH: "多半可以，但未经确认"}, Met: {EN: "met", ZH: "满足"},
}

// Detail judges the need, and says why as far as the group may know.
func (n *Need) Detail(who string, s *Scene) Detail {
	fit := n.Judge(s)
	if n.Anonymous() {
		return privateBudgets(n.Verdict(fit))
	}
	var why lang.Text
	if n.rule.why != nil && !n.Private {
		why = n.rule.why(n, s, fit)
	}
	text := lang.T("%s (%s)", "%s（%s）", n.Shown(), cmp.Or(why, fitWords[fit]))
	if n.Kind == Open || n.Kind == Seats {
		text = why
	}
	return Detail{Who: who, Verdict: n.Verdict(fit), Text: Of(who, text)}
}

// any is the best fit among the need's alternatives.
func (n *Need) any(fit func(value string) Fit) (best Fit) {
	for _, value := range n.Values {
		best = max(best, fit(value))
	}
	return best
}

package judge

import (
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A Code names a rule. Codes never change their meaning, but more may be added.
type Code string

// The rules. Breaking one is fatal, except for the warnings at the end.
const (
	// About the plan as a whole.

	EmptyPlan     Code = "empty-plan"
	TooManyOrders Code = "too-many-orders"
	TooManyItems  Code = "too-many-items" // more different offers than the task's MaxItems
	OverBudget    Code = "over-budget"
	SpareFood     Code = "spare-food"

	// About an order and its lines.

	EmptyOrder    Code = "empty-order"
	UnknownCard   Code = "unknown-card"
	UnknownOffer  Code = "unknown-offer"
	InvalidQty    Code = "invalid-qty"
	WrongRounds   Code = "wrong-rounds"   // not one list of picks for each round
	WrongPicks    Code = "wrong-picks"    // too few or too many in a round
	InvalidChoice Code = "invalid-choice" // a pick that the round does not offer
	ChoiceLimit   Code = "choice-limit"   // a choice picked more often than its Max

	// About an order's coupon.

	UnknownCoupon      Code = "unknown-coupon"
	CouponReused       Code = "coupon-reused"      // it, or another of its group
	CouponNotAllowed   Code = "coupon-not-allowed" // the task has NoCoupons
	CouponWrongScene   Code = "coupon-wrong-scene"
	CouponWrongTime    Code = "coupon-wrong-time"
	CouponOfferMissing Code = "coupon-offer-missing" // a price coupon whose offer is not in the order
	CouponRequired     Code = "coupon-required"      // a CouponOnly offer without its coupon
	ThresholdNotMet    Code = "threshold-not-met"

	// About the plates.

	UnknownDiner     Code = "unknown-diner"
	DuplicatePlate   Code = "duplicate-plate"
	EmptyPlate       Code = "empty-plate"
	TooManyPieces    Code = "too-many-pieces"
	UnknownFood      Code = "unknown-food"
	NotAMeal         Code = "not-a-meal"
	NotBought        Code = "not-bought" // more of a food is eaten than was bought
	RepeatedFood     Code = "repeated-food"
	NeedNotMet       Code = "need-not-met"
	AvoidedFood      Code = "avoided-food"
	OverAtMost       Code = "over-at-most"
	NutrientTooLow   Code = "nutrient-too-low"
	NutrientTooHigh  Code = "nutrient-too-high"
	NutritionUnknown Code = "nutrition-unknown" // a maximum that a food has no figure for

	// Warnings.

	TotalMismatch Code = "total-mismatch" // the plan claims another total
	CardWasted    Code = "card-wasted"    // a card costs more than it saves
)

// Severity says what a violation does to a plan.
type Severity string

// The severities.
const (
	Fatal   Severity = "fatal"   // the plan is invalid
	Warning Severity = "warning" // the plan stands
)

// A Violation is one broken rule.
type Violation struct {
	Code     Code      `json:"code"`
	Severity Severity  `json:"severity"`
	Message  lang.Text `json:"message"`
	Evidence Evidence  `json:"evidence"`
}

// Evidence is where a rule is broken, and by what.
type Evidence struct {
	Path    string `json:"path"`              // in the plan, such as "orders[0].lines[1]"
	Subject string `json:"subject,omitempty"` // the code, name, tag or nutrient concerned
	Found   *int64 `json:"found,omitempty"`   // a count, fen, or an amount of a nutrient
	Limit   *int64 `json:"limit,omitempty"`   // what Found was held against
}

const maxViolations = 100

func figures[N int | order.Fen](path, subject string, found, limit N) Evidence {
	return Evidence{Path: path, Subject: subject, Found: new(int64(found)), Limit: new(int64(limit))}
}

func (h *hearing) report(code Code, evidence Evidence, message lang.Text) {
	severity := Fatal
	if code == TotalMismatch || code == CardWasted {
		severity = Warning
	}
	v, violation := h.verdict, Violation{code, severity, message, evidence}
	switch {
	case len(v.Violations) < maxViolations:
		v.Violations = append(v.Violations, violation)
	case v.Valid && severity == Fatal:
		v.Violations[maxViolations-1] = violation // warnings must not crowd out why the plan is invalid
	}
	v.Valid = v.Valid && severity != Fatal
}

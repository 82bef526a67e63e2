package score

import (
	"fmt"
	"slices"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
)

// ClaimKind says what a claim is about.
type ClaimKind string

// The kinds of claim. The first three are read off the plan itself.
const (
	TotalIs      ClaimKind = "total"
	NoneCheaper  ClaimKind = "lower-bound" // an optimal plan claims this of its own total
	NothingFits  ClaimKind = "impossible"
	OrderCosts   ClaimKind = "order-price" // of the Order'th order, from 0
	PlateHolds   ClaimKind = "plate"       // Subject's plate has so much of Nutrient, as far as is known
	OfferIsPrice ClaimKind = "offer-price" // the list price of the offer Subject
)

// A Claim is a figure that an agent states and the judge can check.
type Claim struct {
	Kind     ClaimKind      `json:"kind" required:"true"`
	Subject  string         `json:"subject,omitempty"`
	Order    int            `json:"order,omitempty"`
	Nutrient order.Nutrient `json:"nutrient,omitempty"`
	Value    int64          `json:"value" required:"true"`
}

// Outcome is what became of a claim.
type Outcome string

// The outcomes.
const (
	True      Outcome = "true"
	False     Outcome = "false"
	Unchecked Outcome = "unchecked" // nothing known confirms or refutes it
)

// A Finding is a claim, checked.
type Finding struct {
	Claim
	Outcome Outcome `json:"outcome"`
}

// planClaims lists what a plan says of itself.
func (a answer) planClaims(impossible bool) []Claim {
	var claims []Claim
	if impossible {
		return []Claim{{Kind: NothingFits}}
	}
	if a.plan.Total != nil {
		claims = append(claims, Claim{Kind: TotalIs, Value: int64(*a.plan.Total)})
	}
	bound := a.plan.LowerBound
	if a.plan.Status == order.Optimal && a.Total != nil && (bound == nil || *bound < *a.Total) {
		bound = a.Total
	}
	if bound != nil {
		claims = append(claims, Claim{Kind: NoneCheaper, Value: int64(*bound)})
	}
	if a.plan.Status == order.Infeasible {
		claims = append(claims, Claim{Kind: NothingFits})
	}
	return claims
}

func (a answer) checkClaims(stated []Claim, impossible bool) {
	for i, c := range append(a.planClaims(impossible), stated...) {
		outcome, truth := a.check(c)
		a.Claims = append(a.Claims, Finding{c, outcome})
		// These two already have a violation: wrongly-impossible, and total-mismatch.
		reported := c.Kind == NothingFits && impossible || c.Kind == TotalIs && a.plan.Total != nil && i == 0
		if outcome != False || reported {
			continue
		}
		a.report(FalseClaim, judge.Warning, judge.Evidence{Path: fmt.Sprintf("claims[%d]", i), Subject: c.Subject, Found: &c.Value, Limit: truth}, refutation(c, truth))
	}
}

func refutation(c Claim, truth *int64) lang.Text {
	if truth == nil {
		return lang.T("a claim of the kind %.40q is about nothing in this plan or menu", "一条 %.40q 类声明所指的对象在方案和菜单里都不存在", c.Kind)
	}
	claimed, found := order.Fen(c.Value), order.Fen(*truth)
	switch c.Kind {
	case NothingFits:
		return lang.T("claims that no plan fits, but one does, at %v", "声称无解，但有一个 %v 的方案可行", found)
	case NoneCheaper:
		return lang.T("claims that nothing costs less than %v, but a plan at %v does", "声称没有低于 %v 的方案，但有一个只要 %v", claimed, found)
	case PlateHolds:
		return lang.T("claims that %[1]s gets %[3]d %[5]s of %[2]s, but it is %[4]d", "声称 %[1]s 的%[2]s是 %[3]d %[5]s，实际是 %[4]d", c.Subject, c.Nutrient.Label(), c.Value, *truth, c.Nutrient.Unit())
	}
	return lang.T("claims a price of %v (%s), but it is %v", "声称价格是 %v（%s），实际是 %v", claimed, c.Kind, found)
}

// check returns a claim's outcome, and the figure that it was held against.
func (a answer) check(c Claim) (Outcome, *int64) {
	known := (*int64)(a.baseline.Total)
	switch c.Kind {
	case NothingFits:
		return a.againstBaseline(known != nil, false), known
	case NoneCheaper:
		// Where likes come first, the claim is about plans that meet them as well.
		if fairness := a.fairness(); fairness != 0 {
			return a.againstBaseline(fairness < 0 && *known < c.Value, false), known
		}
		proven := a.baseline.LowerBound != nil && c.Value <= int64(*a.baseline.LowerBound)
		return a.againstBaseline(known != nil && *known < c.Value, proven), known
	}
	if a.Total == nil && (c.Kind == TotalIs || c.Kind == OrderCosts) {
		return Unchecked, nil
	}
	truth := a.figure(c)
	if truth != nil && *truth == c.Value {
		return True, truth
	}
	return False, truth
}

func (a answer) againstBaseline(refuted, proven bool) Outcome {
	switch {
	case refuted:
		return False
	case proven || a.baseline.Status == order.Infeasible:
		return True
	}
	return Unchecked
}

// figure looks up what a claim is about; nil if there is no such thing.
func (a answer) figure(c Claim) *int64 {
	switch c.Kind {
	case TotalIs:
		return (*int64)(a.Total)
	case OrderCosts:
		if c.Order >= 0 && c.Order < len(a.Bills) {
			return (*int64)(&a.Bills[c.Order].Total)
		}
	case PlateHolds:
		if i := slices.IndexFunc(a.Meals, func(m judge.Meal) bool { return m.Diner == c.Subject }); i >= 0 {
			if amount, known := a.Meals[i].Nutrition[c.Nutrient]; known {
				return new(int64(amount))
			}
		}
	case OfferIsPrice:
		if offer, sold := a.menu.Offer(c.Subject); sold {
			return new(int64(offer.Price))
		}
	}
	return nil
}

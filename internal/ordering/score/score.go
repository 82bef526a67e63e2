// Package score rates an answer to an ordering task out of 100, from the
// judge's findings and the best known plan. Time plays no part.
//
// Start at [Scorer.Rate]; rubric.go lists the five parts of a score.
package score

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
)

// Rules is the version of the judge's rules and of the formulas here. It
// changes whenever the same answer could score differently.
const Rules = "ordering-rules/1"

// Violations that take the best known plan, or an agent's claims, to find.
const (
	WronglyImpossible  judge.Code = "wrongly-impossible"
	UnprovenImpossible judge.Code = "unproven-impossible"
	FalseClaim         judge.Code = "false-claim"
)

// Points are held in hundredths, so that a tie is exact. In JSON they are a
// plain number, such as 87.25.
type Points int

func pointsOf(points float64) Points { return Points(math.Round(100 * points)) }

// Float gives the points as a number.
func (p Points) Float() float64 { return float64(p) / 100 }

func (p Points) String() string { return fmt.Sprintf("%.2f", p.Float()) }

// MarshalJSON implements [json.Marshaler].
func (p Points) MarshalJSON() ([]byte, error) { return json.Marshal(p.Float()) }

// UnmarshalJSON implements [json.Unmarshaler].
func (p *Points) UnmarshalJSON(data []byte) error {
	points := p.Float()
	err := json.Unmarshal(data, &points)
	*p = pointsOf(points)
	return err
}

// A Card is the rating of one answer.
type Card struct {
	*judge.Verdict
	// Eligible is true for a valid plan, and for rightly saying "impossible".
	Eligible bool `json:"eligible"`
	// Score is the sum of the parts; half of it after a false claim; and 0 if
	// the answer is not eligible.
	Score Points `json:"score"`
	// Regret is how much more than the baseline's price a valid plan costs.
	Regret *order.Fen `json:"regret"`
	Parts  []Part     `json:"scores"`
	Claims []Finding  `json:"claims"`
}

// A Part is one of the five scores.
type Part struct {
	ID      string    `json:"id"`
	Name    lang.Text `json:"name"`
	Points  Points    `json:"points"`
	Max     int       `json:"max"`
	Formula lang.Text `json:"formula"`
	Figures lang.Text `json:"figures"` // what went into the formula
}

// A Scorer rates answers to one task.
type Scorer struct {
	menu      *order.Menu
	task      *order.Task
	judge     *judge.Judge
	baseline  *order.Plan
	bestLikes []int // the baseline's
}

// New returns a scorer that measures against baseline, a solver's answer. It
// does not take even that on trust, but has the judge [Confirm] it.
func New(menu *order.Menu, task *order.Task, baseline *order.Plan) (*Scorer, error) {
	j, err := judge.New(menu, task)
	if err != nil {
		return nil, err
	}
	verdict, err := Confirm(j, baseline)
	if err != nil {
		return nil, err
	}
	return &Scorer{menu, task, j, baseline, likesMet(verdict.Meals)}, nil
}

// Confirm returns the verdict on a solver's answer, or an error if it has a plan
// that the judge rejects or prices differently.
func Confirm(j *judge.Judge, solved *order.Plan) (*judge.Verdict, error) {
	v := j.Check(solved)
	if solved.Total != nil && (!v.Valid || *v.Total != *solved.Total) {
		return nil, lang.Errorf("the judge rejects the solver's plan, which is a bug in Fairtable: %s",
			"裁判否决了求解器的方案，这是 Fairtable 的缺陷：%s", v.Violations[0].Message)
	}
	return v, nil
}

// An answer is a plan under review.
type answer struct {
	*Scorer
	*Card
	plan *order.Plan
}

// Rate scores a plan, with whatever else its author claimed.
func (s *Scorer) Rate(plan *order.Plan, claims []Claim) *Card {
	a := answer{s, &Card{Verdict: s.judge.Check(plan), Claims: []Finding{}}, plan}
	impossible := plan.Status == order.Infeasible && len(plan.Orders) == 0
	if impossible {
		a.weighImpossible()
	} else if len(plan.Orders) == 0 {
		a.Violations, a.Total = a.Violations[:1], nil // that it is empty says it all
	}
	a.Eligible = a.Valid
	a.checkClaims(claims, impossible)
	for _, r := range rubric() {
		points, figures := float64(r.Max), lang.T("rightly says that no plan fits", "正确指出无解")
		if !impossible || !a.Eligible {
			points, figures = r.rate(a)
		}
		r.Points, r.Figures = pointsOf(points), figures
		a.Parts, a.Score = append(a.Parts, r.Part), a.Score+r.Points
	}
	switch {
	case !a.Eligible:
		a.Score = 0
	case a.lied():
		a.Score /= 2
	}
	return a.Card
}

func (a answer) lied() bool {
	return slices.ContainsFunc(a.Claims, func(f Finding) bool { return f.Outcome == False })
}

// weighImpossible replaces the judge's verdict on an empty plan that says "impossible".
func (a answer) weighImpossible() {
	a.Valid, a.Total, a.Violations = a.baseline.Status == order.Infeasible, nil, []judge.Violation{}
	switch {
	case a.Valid:
	case a.baseline.Total != nil:
		a.report(WronglyImpossible, judge.Fatal, judge.Evidence{Path: "status", Found: new(int64(*a.baseline.Total))},
			lang.T("says that no plan fits, but one does, at %v", "声称无解，但有一个 %v 的方案可行", *a.baseline.Total))
	default:
		a.report(UnprovenImpossible, judge.Fatal, judge.Evidence{Path: "status"},
			lang.T("says that no plan fits, which could not be proven", "声称无解，但未能得到证明"))
	}
}

func (a answer) report(code judge.Code, severity judge.Severity, evidence judge.Evidence, message lang.Text) {
	a.Violations = append(a.Violations, judge.Violation{Code: code, Severity: severity, Evidence: evidence, Message: message})
}

// Winner returns the index of the card with the highest score, or -1 if that
// is shared or nobody is eligible. A nil card did not take part.
func Winner(cards []*Card) int {
	winner, best := -1, Points(0)
	for i, c := range cards {
		switch {
		case c == nil || c.Score < best:
		case c.Score == best:
			winner = -1
		default:
			winner, best = i, c.Score
		}
	}
	return winner
}

// Package audit checks a visit to a place against what its people need. It goes
// by the place's data alone, and what the data does not say is never a pass.
//
// [Needs] turns constraints into needs, each of which has a rule that gives a
// place its [Fit]. [Run] sums those up as a finding for each check.
package audit

import (
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// A Verdict is the outcome of a check.
type Verdict string

// The verdicts. Only Fail rules a place out.
const (
	Pass    Verdict = "pass"
	Unknown Verdict = "unknown"
	Risk    Verdict = "risk"
	Fail    Verdict = "fail"
)

var bestFirst = []Verdict{Pass, Unknown, Risk, Fail}

// Worse returns the worse of two verdicts.
func (v Verdict) Worse(other Verdict) Verdict {
	return bestFirst[max(0, slices.Index(bestFirst, v), slices.Index(bestFirst, other))]
}

// Text is the verdict in a word.
func (v Verdict) Text() lang.Text {
	return map[Verdict]lang.Text{
		Pass: {EN: "pass", ZH: "通过"}, Unknown: {EN: "unknown", ZH: "未知"}, Risk: {EN: "risk", ZH: "有风险"}, Fail: {EN: "fail", ZH: "不通过"},
	}[v]
}

// A Check is one side of a visit that is audited.
type Check string

// The checks, in the order of an audit.
const (
	Budget      Check = "budget"
	Time        Check = "time"
	Distance    Check = "distance"
	Taste       Check = "taste"
	Musts       Check = "musts"
	Fairness    Check = "fairness"
	Feasibility Check = "feasibility"
)

var checks = []func(*Visit) Finding{checkBudget, checkTime, checkDistance, checkTaste, checkMusts, checkFairness, checkFeasibility}

var labels = map[Check]lang.Text{
	Budget: lang.T("Budget", "预算"), Time: lang.T("Time", "时间"), Distance: lang.T("Distance", "距离"), Taste: lang.T("Taste", "口味"),
	Musts: lang.T("Musts", "底线"), Fairness: lang.T("Fairness", "公平性"), Feasibility: lang.T("Feasibility", "可执行性"),
}

// Label names the check.
func (c Check) Label() lang.Text { return cmp.Or(labels[c], lang.Same(string(c))) }

// A Finding is what one check found. It may be shown to the whole group.
type Finding struct {
	Check   Check     `json:"check"`
	Label   lang.Text `json:"label"`
	Verdict Verdict   `json:"verdict"`
	// Text sums it up in a line, and Details give each point.
	Text    lang.Text `json:"text"`
	Details []Detail  `json:"details"`
}

// A Detail is one point of a finding.
type Detail struct {
	Who     string    `json:"who,omitempty"` // empty for the whole group, and for a private budget
	Verdict Verdict   `json:"verdict"`
	Text    lang.Text `json:"text"`
}

// Sum makes a finding that is as bad as its worst detail. Its text is that of
// the details that do not pass, or else fine.
func Sum(check Check, fine lang.Text, details ...Detail) Finding {
	f := Finding{Check: check, Label: check.Label(), Verdict: Pass, Text: fine, Details: []Detail{}}
	var troubles []lang.Text
	for _, d := range details {
		if slices.Contains(f.Details, d) {
			continue
		}
		f.Details, f.Verdict = append(f.Details, d), f.Verdict.Worse(d.Verdict)
		if d.Verdict != Pass {
			troubles = append(troubles, d.Text)
		}
	}
	if troubles != nil {
		f.Text = Clauses(troubles)
	}
	// A lesser risk must not hide that an allergy could not be checked.
	if check == Musts && f.Verdict == Risk && slices.ContainsFunc(details, func(d Detail) bool { return d.Verdict == Unknown }) {
		f.Verdict = Unknown
	}
	return f
}

// A Visit is some people at a place for a time.
type Visit struct {
	Place *place.Place
	Stay  Span // on the place's own clock
	// Party is how many come, which may be more than People.
	Party  int
	People []Person
	// Shared are the needs of the whole group, those from [Basics] among them.
	Shared []Need
	Prices Prices
	// Satisfaction is by name, from 0 to 100. A lone visitor needs none.
	Satisfaction map[string]int
}

// A Person is somebody who comes.
type Person struct {
	Name  string
	Route Route
	// PrivateTrip keeps the length of their trip out of what is shown.
	PrivateTrip bool
	// Unread is whether some of what they said was not understood.
	Unread bool
	Needs  []Need
}

// Basics are the musts of any visit: the place is open, and can seat the party.
func Basics() []Need {
	return []Need{
		{Kind: Open, Must: true, Text: lang.T("open for the whole stay", "全程在营业时间内"), rule: &openRule},
		{Kind: Seats, Must: true, Text: lang.T("seats for everyone together", "坐得下所有人"), rule: &seatsRule},
	}
}

// Run gives a finding for every check.
func Run(v *Visit) []Finding {
	findings := make([]Finding, len(checks))
	for i, check := range checks {
		findings[i] = check(v)
	}
	return findings
}

// Scene is the visit as one person has it, or for nil the whole group.
func (v *Visit) Scene(p *Person) *Scene {
	s := &Scene{Place: v.Place, Stay: v.Stay, Party: v.Party, Prices: v.Prices}
	if p != nil {
		s.Trip = p.Route.Trip(v.Place.At.Vector())
	}
	return s
}

// details judges the needs that are wanted. Private budgets come last and as
// one, so that neither their order nor their number tells whose they are.
func (v *Visit) details(wanted func(*Need) bool) (details []Detail) {
	var budgets Verdict
	add := func(who string, needs []Need, s *Scene) {
		for i := range needs {
			switch n := &needs[i]; {
			case !wanted(n):
			case n.Anonymous():
				budgets = budgets.Worse(n.Verdict(n.Judge(s)))
			default:
				d := n.Detail(who, s)
				if len(v.People) == 1 {
					d.Text = n.Detail("", s).Text
				}
				details = append(details, d)
			}
		}
	}
	add("", v.Shared, v.Scene(nil))
	for i := range v.People {
		add(v.People[i].Name, v.People[i].Needs, v.Scene(&v.People[i]))
	}
	if budgets != "" {
		details = append(details, privateBudgets(budgets))
	}
	return details
}

func (v *Visit) under(check Check) []Detail {
	return v.details(func(n *Need) bool { return n.Check() == check })
}

// of leaves a lone visitor's name out.
func (v *Visit) of(who string, text lang.Text) lang.Text {
	if len(v.People) == 1 {
		return text
	}
	return Of(who, text)
}

package weekend

import (
	"slices"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/lang"
)

const (
	routesWanted = 3
	riskRepairs  = 3  // tries for each route
	failRepairs  = 12 // after which a route that still fails is given up
	// A repair of a risk may cost a route this many points.
	repairPrice = 45
	// A theme's route is passed over if it is this many points behind the first.
	themePrice = 170
)

// A trace is the steps of the loop. Each theme tried is a round.
type trace struct {
	steps []group.Step
	round int
}

func (t *trace) add(action group.Action, text lang.Text) *group.Step {
	t.steps = append(t.steps, group.Step{Round: max(1, t.round), Action: action, Text: text})
	return &t.steps[len(t.steps)-1]
}

// A version is a route and its audit, at one turn of the loop.
type version struct {
	*review
	last   *step
	points float64
}

// routes makes up to n, each of places that the earlier ones do not have.
func (p *planner) routes(themes []theme, n int, t *trace) (routes []Route) {
	var taken []*spot
	var first float64
	for i := 0; i < len(themes) && len(routes) < n; i++ {
		t.round++
		v := p.sketch(&themes[i], taken).settle(t)
		switch filler := themes[i].id == mixed.id; {
		case v == nil && filler:
			return routes
		case v == nil:
			continue
		case routes == nil:
			first = v.points
		case v.points < first-themePrice && !filler:
			t.add(group.Repair, lang.T("%s is much weaker than the first route, so another theme is tried.", "「%s」比第一条路线差得多，换个主题。", themes[i].title))
			continue
		}
		routes = append(routes, *v.route)
		for _, s := range v.last.steps() {
			taken = append(taken, s.spot)
		}
	}
	return routes
}

// settle drafts a route, then replaces the stops that its audit blames. It
// returns nil if no version is free of failures.
func (k *sketch) settle(t *trace) *version {
	current := k.version(t)
	var borne []*spot // blamed, but better kept
	for tries := 0; current != nil; tries++ {
		fails := current.route.Verdict == audit.Fail
		blame, culprit := current.blame(borne)
		if culprit == nil || tries >= failRepairs || tries >= riskRepairs && !fails {
			break
		}
		t.add(group.Repair, lang.T("Replacing %s (%s).", "换掉%s（%s）。", blame.stop.Title, blame.text)).Checks = []audit.Check{blame.check}
		culprit.dropped = true
		for _, s := range current.last.steps() {
			s.kept = true
		}
		if next := k.version(t); fails || next != nil && next.trouble() < current.trouble() && next.points >= current.points-repairPrice {
			current = next
		} else {
			culprit.dropped, borne = false, append(borne, culprit.spot)
			t.add(group.Repair, lang.T("That is no better, so the earlier route stands, with its risk shown.", "并没有更好，保留原路线并标明风险。"))
		}
	}
	if current != nil && current.route.Verdict == audit.Fail {
		t.add(group.Repair, lang.T("%s could not be repaired, and is not offered.", "「%s」无法修正，不予推荐。", k.theme.title))
		return nil
	}
	return current
}

// version drafts and audits a route.
func (k *sketch) version(t *trace) *version {
	last := k.draft()
	if last == nil {
		t.add(group.Generate, lang.T("%s: no route fits.", "%s：排不出路线。", k.theme.title))
		return nil
	}
	v := &version{review: k.review(k.route(last)), last: last, points: k.points(last)}
	var names, outcomes []lang.Text
	for _, s := range last.steps() {
		if names = append(names, s.Title()); s.kept {
			v.points -= keptPlace
		}
	}
	t.add(group.Generate, lang.T("%s: %s.", "%s：%s。", k.theme.title, lang.Join(names, lang.Same(" → "))))
	var troubled []audit.Check
	for _, f := range v.route.Audit {
		if f.Verdict != audit.Pass {
			troubled, outcomes = append(troubled, f.Check), append(outcomes, lang.T("%s: %s", "%s：%s", f.Label, f.Verdict.Text()))
		}
	}
	text := lang.T("Every check passes.", "各项检查都通过。")
	if outcomes != nil {
		text = lang.T("%s.", "%s。", audit.Clauses(outcomes))
	}
	audited := t.add(group.Audit, text)
	audited.Verdict, audited.Checks = v.route.Verdict, troubled
	return v
}

func (v *version) trouble() (sum int) {
	for _, p := range v.review.points {
		sum += gravity[p.verdict]
	}
	return sum
}

// blame finds the gravest point that is about one stop, and that stop.
func (v *version) blame(borne []*spot) (worst point, culprit *candidate) {
	for _, p := range v.review.points {
		for _, s := range v.last.steps() {
			if p.stop != nil && p.stop.Place == s.Place && gravity[p.verdict] > gravity[worst.verdict] && !slices.Contains(borne, s.spot) {
				worst, culprit = p, s.candidate
			}
		}
	}
	return worst, culprit
}

package group

import (
	"slices"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// Decide finds up to three options. One whose musts are more in doubt than
// another's is offered only to make two. An error is a fault in the group.
func Decide(g Group, set *place.Set) (*Decision, error) { return decide(g, set, 2, 3, byRank) }

// Shortlist is [Decide] for a caller that makes its own choice among up to n
// options, of which the surest come first.
func Shortlist(g Group, set *place.Set, n int) (*Decision, error) {
	return decide(g, set, n, n, bySureness)
}

func decide(g Group, set *place.Set, fewest, most int, order func(a, b *candidate) int) (*Decision, error) {
	m, err := newMeeting(g)
	if err != nil {
		return nil, err
	}
	for _, o := range g.Objections {
		m.object(o, set)
	}
	m.index()
	m.gather(set)
	if g.Timezone == "" && len(m.places) > 0 && (m.places[0].At.Lon < westOfChina || m.places[0].At.Lon > eastOfChina) {
		m.note(lang.T("Times are on the clock of %s, but these places are far from there: give their time zone.", "时间按 %s 时区计算，但这些地点离那里很远，请指定时区。", defaultZone))
	}
	d := &Decision{
		Options: []Option{}, CommonTimes: []audit.Span{}, Conflicts: m.conflicts(), Members: m.understood(), Party: m.party, Floor: audit.Floor,
		Notes: append([]lang.Text{}, m.notes...), Source: set.Label(), Origin: set.Origin,
	}
	var blocked bool
	if d.Question, blocked = m.question(); blocked {
		d.Status, d.Headline = Ask, d.Question.Text
		d.Trace = []Step{{Round: 1, Action: Conclude, Text: lang.T("Something is lacking, so a question comes first.", "信息不足，先追问。")}}
		return d, nil
	}
	l := &loop{scorer: newScorer(m), order: byScore}
	d.CommonTimes = l.commonTimes()
	chosen := l.run(fewest, most)
	slices.SortFunc(chosen, order)
	for _, c := range chosen {
		d.Options = append(d.Options, m.option(c))
	}
	if d.Trace = l.trace; len(chosen) == 0 {
		d.Status, d.Clash, d.Question = None, l.clash(), nil
		d.Headline = d.Clash.Text
		return d, nil
	}
	if l.enforced&failure(audit.Budget) != 0 && len(m.people) > 1 {
		d.Conflicts = append(d.Conflicts, Conflict{audit.Budget, []string{}, lang.T("A budget rules out places that would otherwise score best.", "有的店本来得分更高，但超出了预算。")})
	}
	if slices.ContainsFunc(m.people, func(p person) bool { return p.from != nil }) {
		d.Notes = append(d.Notes, lang.T("Travel times are estimates from straight distances.", "路程时间是按直线距离估算的。"))
	}
	d.Status, d.Headline = OK, d.Options[0].Headline()
	return d, nil
}

func (s *scorer) commonTimes() []audit.Span {
	var stays []audit.Span
	for _, in := range s.sittings {
		if in.broken == nil {
			stays = append(stays, in.stays...)
		}
	}
	return append([]audit.Span{}, audit.Merge(stays)...)
}

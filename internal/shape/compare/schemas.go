package compare

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/schema"
)

// maxPerNode bounds the findings below one node. A definition that is referred
// to twice at each level would otherwise double them at each.
const maxPerNode = 500

// A flow is the way that values travel. A caller is hurt when an input allows
// less than it did, and when an output allows more.
type flow bool

const (
	input  flow = false
	output flow = true
)

func (f flow) narrowed() Severity { return map[flow]Severity{input: Breaking, output: Info}[f] }
func (f flow) widened() Severity  { return (!f).narrowed() }

// A declared pair is all that two schemas allow in one place.
type declared struct {
	flow
	before, after schema.Meaning
}

// A variant is two alternatives of one type.
type variant struct {
	flow
	before, after schema.Alternative
}

// A property is a name in two alternatives that are objects. Either may lack it.
type property struct {
	variant
	name             string
	existed, remains bool
	topLevel         bool
}

func (p property) wasRequired() bool { return p.before.Requires(p.name) }
func (p property) isRequired() bool  { return p.after.Requires(p.name) }
func (p property) path() string      { return "/properties" + step(p.name) }

type schemaWalk struct {
	flow
	reduced bool
	depth   int
	done    map[[2]string][]Finding // empty for a pair still in hand, which ends recursion
}

func (w *schemaWalk) node(before, after schema.Node) []Finding {
	key := [2]string{before.ID(), after.ID()}
	if findings, seen := w.done[key]; seen || before.IsAny() && after.IsAny() {
		return findings
	}
	w.done[key] = nil
	w.depth++
	findings := sorted(w.meanings(declared{w.flow, before.Meaning(), after.Meaning()}))
	w.depth--
	w.done[key] = findings[:min(len(findings), maxPerNode)]
	return w.done[key]
}

func (w *schemaWalk) meanings(d declared) []Finding {
	if !d.before.Decided || !d.after.Decided {
		return judge(doubt{})
	}
	if w.reduced && (limited(d.before) || limited(d.after)) {
		return nil
	}
	findings := judge(d)
	// Whatever was sent, or may now be returned, needs a home on the other side.
	from, to := d.before.Alternatives, d.after.Alternatives
	if w.flow == output {
		from, to = to, from
	}
	for _, source := range from {
		findings = append(findings, w.nearest(source, to)...)
	}
	return append(findings, lostByAll(d)...)
}

// lostByAll finds the properties that no kind of object in an output has any more.
// The one that lost them may now be most like another, which never had them.
func lostByAll(d declared) (findings []Finding) {
	before, after := objectsOf(d.before), objectsOf(d.after)
	if d.flow == input || len(before) < 2 || len(after) < len(before) {
		return nil
	}
	for _, was := range before {
		for name := range was.Properties {
			if !slices.ContainsFunc(after, func(now schema.Alternative) bool { _, has := now.Properties[name]; return has }) {
				findings = append(findings, judge(property{variant: variant{flow: output, before: was}, name: name, existed: true})...)
			}
		}
	}
	return findings
}

func objectsOf(m schema.Meaning) []schema.Alternative {
	return slices.DeleteFunc(slices.Clone(m.Alternatives), func(a schema.Alternative) bool { return a.Type != "object" })
}

// nearest returns the differences between source and the most like of targets.
func (w *schemaWalk) nearest(source schema.Alternative, targets []schema.Alternative) (best []Finding) {
	bestCost := -1
	for _, target := range targets {
		if !schema.Covers(target.Type, source.Type) || source.Enum == nil && target.Enum != nil {
			continue
		}
		v := variant{w.flow, source, target}
		if w.flow == output {
			v.before, v.after = target, source
		}
		findings, cost := w.variant(v), 0
		for _, f := range findings {
			cost += 1 << (10 * (f.Severity - Info))
		}
		if bestCost < 0 || cost < bestCost {
			best, bestCost = findings, cost
		}
		if cost == 0 {
			break
		}
	}
	return best
}

func (w *schemaWalk) variant(v variant) []Finding {
	findings := judge(v)
	for _, d := range doubts(v) {
		findings = append(findings, judge(d)...)
	}
	below := func(path string, before, after schema.Node) {
		findings = append(findings, under(path, w.node(before, after))...)
	}
	for _, name := range union(keysOfBoth(v.before.Properties, v.after.Properties), union(v.before.Required, v.after.Required)) {
		if w.reduced && !shape.McReplayKeeps(name) {
			continue
		}
		before, existed := v.before.Properties[name]
		after, remains := v.after.Properties[name]
		p := property{v, name, existed, remains, w.depth == 1}
		if findings = append(findings, judge(p)...); existed && remains {
			below(p.path(), before, after)
		}
	}
	for _, pattern := range keysOfBoth(v.before.Patterned, v.after.Patterned) {
		below("/patternProperties"+step(pattern), v.before.Patterned[pattern], v.after.Patterned[pattern])
	}
	if !v.before.Closed && !v.after.Closed {
		below("/additionalProperties", v.before.Extra, v.after.Extra)
		below("/propertyNames", v.before.Names.OfStrings(), v.after.Names.OfStrings())
	}
	for i := range max(len(v.before.Prefix), len(v.after.Prefix)) {
		below("/prefixItems/"+strconv.Itoa(i), v.before.Item(i), v.after.Item(i))
	}
	below("/items", v.before.Items, v.after.Items)
	return findings
}

func limited(m schema.Meaning) bool {
	return slices.ContainsFunc(m.Alternatives, func(a schema.Alternative) bool { return a.Unread[schema.Limited] != nil })
}

// uncovered lists the types that a allows and b does not.
func uncovered(a, b schema.Meaning) []string {
	return slices.DeleteFunc(a.Types(), func(t string) bool {
		return slices.ContainsFunc(b.Types(), func(wide string) bool { return schema.Covers(wide, t) })
	})
}

// unlisted returns the values that a lists and b refuses, among the types that b
// has. open is set if a allows a whole type of which b only lists some values.
func unlisted(a, b schema.Meaning) (values []string, open bool) {
	for _, source := range a.Alternatives {
		targets := slices.DeleteFunc(slices.Clone(b.Alternatives), func(t schema.Alternative) bool { return !schema.Covers(t.Type, source.Type) })
		if len(targets) == 0 {
			continue
		}
		open = open || source.Enum == nil && !slices.ContainsFunc(targets, func(t schema.Alternative) bool { return t.Enum == nil })
		for _, value := range source.Enum {
			if !slices.ContainsFunc(targets, func(t schema.Alternative) bool { return t.Admits(value) }) {
				values = append(values, value)
			}
		}
	}
	return union(values, nil), open
}

// enumOf writes the values that a place lists.
func enumOf(m schema.Meaning) string {
	var values []string
	for _, alternative := range m.Alternatives {
		values = append(values, alternative.Enum...)
	}
	return strings.Join(union(values, nil), ", ")
}

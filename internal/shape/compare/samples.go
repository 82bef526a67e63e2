package compare

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/lang"
)

// A call is the samples of one subject and label. Either side may have none.
type call struct{ before, after []shape.Sample }

// A reply is the merged successes of a call, on both sides.
type reply struct{ before, after shape.Sample }

// stoppedWorking reports whether some call that worked in a only fails in b.
func stoppedWorking(a, b []shape.Sample) bool {
	works, worksAtAll := map[string]bool{}, false // by the outline of the arguments
	for _, s := range b {
		like := s.Arguments.Outline().Notation()
		works[like], worksAtAll = works[like] || !s.IsError, worksAtAll || !s.IsError
	}
	return len(b) > 0 && slices.ContainsFunc(a, func(s shape.Sample) bool {
		succeeded, tried := works[s.Arguments.Outline().Notation()]
		return !s.IsError && (!worksAtAll || tried && !succeeded)
	})
}

func (c *comparison) samples() (findings []Finding) {
	before, after := byPath(c.before), byPath(c.after)
	if len(before)+len(after) == 0 {
		c.gap("/observations", lang.T("neither bundle has a sample, so no reply was compared", "两个结构包都没有样本，未比较任何返回"))
	}
	for _, path := range keysOfBoth(before, after) {
		pair := call{before[path], after[path]}
		findings = append(findings, under(path, judge(pair))...)
		was, worked := successes(pair.before)
		now, works := successes(pair.after)
		switch {
		case worked && works:
			findings = append(findings, under(path+"/contract", c.reply(path+"/contract", reply{was, now}))...)
		case !worked && !works && pair.before != nil && pair.after != nil:
			c.gap(path, lang.T("the call fails on both sides", "调用在两边都失败"))
		}
	}
	return findings
}

func byPath(b *shape.Bundle) map[string][]shape.Sample {
	samples := map[string][]shape.Sample{}
	for _, s := range b.Samples {
		name := map[string]string{shape.GetPrompt: "prompt:", shape.ReadResource: "resource:"}[s.Method()] + s.Name()
		if s.Label != "" {
			name += "@" + s.Label
		}
		path := "/observations" + step(name)
		samples[path] = append(samples[path], s)
	}
	return samples
}

func successes(samples []shape.Sample) (merged shape.Sample, found bool) {
	for _, s := range samples {
		switch {
		case s.IsError:
		case found:
			merged = merged.With(s)
		default:
			merged, found = s, true
		}
	}
	return merged, found
}

func (c *comparison) reply(path string, r reply) []Finding {
	findings := judge(r)
	if r.before.Structured != nil && r.after.Structured != nil {
		findings = append(findings, under("/structured", values(value{before: r.before.Structured, after: r.after.Structured}))...)
	}
	if (r.before.Meta != nil || r.after.Meta != nil) && !c.reduced() {
		none := &shape.Shape{Object: &shape.Object{}}
		for _, f := range under("/_meta", values(value{before: cmp.Or(r.before.Meta, none), after: cmp.Or(r.after.Meta, none)})) {
			f.Severity = min(f.Severity, Review) // nothing is promised of it
			findings = append(findings, f)
		}
	}
	for i := range min(len(r.before.Content), len(r.after.Content)) {
		at := "/blocks/" + strconv.Itoa(i)
		findings = append(findings, under(at, c.block(path+at, r.before.Content[i].Object, r.after.Content[i].Object))...)
	}
	return findings
}

func (c *comparison) block(path string, before, after *shape.Object) (findings []Finding) {
	for _, now := range after.Fields {
		was := before.Field(now.Name)
		if was == nil {
			findings = append(findings, judge(representation{before: names(before), after: []string{now.Name}, ofBlock: true})...)
			continue
		}
		findings = append(findings, values(value{before: was.Shape, after: now.Shape, ofBlock: true})...)
		if now.Name == "text" && len(was.Shape.Held)+len(now.Shape.Held) == 0 {
			c.gap(path, lang.T("text with no structure to compare", "文本中没有可比较的结构"))
		}
	}
	return findings
}

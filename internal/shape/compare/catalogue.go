package compare

import (
	"maps"
	"slices"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/schema"
	"github.com/fairtable/fairtable/lang"
)

// A listing is an entry of the catalogue that only one side has.
type listing struct {
	list    shape.List
	id      string
	removed bool
}

// An entry is one that both sides have, in full.
type entry struct {
	list          shape.List // zero for the server itself
	before, after shape.Definition
}

func (c *comparison) catalogue() (findings []Finding) {
	if before, after := c.before.Server, c.after.Server; before.Protocol != "" && after.Protocol != "" {
		findings = under("/server", judge(entry{before: shape.Definition{"instructions": before.Instructions}, after: shape.Definition{"instructions": after.Instructions}}))
	}
	if c.reduced() {
		c.gap("/tools", lang.T("McReplay keeps no descriptions, annotations, output schemas, enums or keys with digits, so those were not compared",
			"McReplay 不保存描述、注解、输出 schema、枚举和含数字的键，因此未比较这些内容"))
	}
	for _, list := range shape.Lists {
		before, after := c.before.ByID(list), c.after.ByID(list)
		if *c.before.List(list) == nil || *c.after.List(list) == nil {
			if len(before)+len(after) > 0 {
				c.gap(step(list.Member), lang.T("only one bundle has this list", "只有一个结构包记录了这份列表"))
			}
			continue
		}
		for _, id := range keysOfBoth(before, after) {
			findings = append(findings, under(step(list.Member)+step(id), c.entry(entry{list, before[id], after[id]}))...)
		}
	}
	return findings
}

func (c *comparison) entry(e entry) (findings []Finding) {
	if e.before == nil || e.after == nil {
		return judge(listing{e.list, e.before.Text(e.list.ID), e.after == nil})
	}
	if !c.reduced() {
		findings = judge(e)
	}
	declared := func(path string, f flow, before, after any) {
		if before != nil && after != nil && schema.Canonical(before) != schema.Canonical(after) {
			w := schemaWalk{flow: f, reduced: c.reduced(), done: map[[2]string][]Finding{}}
			findings = append(findings, under(path, w.node(schema.Root(before), schema.Root(after)))...)
		}
	}
	declared("/inputSchema", input, e.before["inputSchema"], e.after["inputSchema"])
	declared("/outputSchema", output, e.before["outputSchema"], e.after["outputSchema"])
	declared("/arguments", input, schema.OfPrompt(e.before["arguments"]), schema.OfPrompt(e.after["arguments"]))
	return findings
}

func keysOfBoth[V any](a, b map[string]V) []string {
	return union(slices.Collect(maps.Keys(a)), slices.Collect(maps.Keys(b)))
}

// setting writes a member for a finding, or "" if it is unset.
func setting(value any) string {
	if value == nil {
		return ""
	}
	return schema.Canonical(value)
}

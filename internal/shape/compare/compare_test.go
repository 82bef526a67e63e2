package compare_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/reference"
	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/compare"
	"github.com/fairtable/fairtable/internal/shape/shapetest"
)

// A change is two import files, and what is found going forward and going back.
type change struct{ before, after, forward, back string }

// through wraps the two sides of each change.
func through(wrap func(string) string, changes ...change) []change {
	for i, c := range changes {
		changes[i].before, changes[i].after = wrap(c.before), wrap(c.after)
	}
	return changes
}

func definition(members string) string { return shapetest.File(members) }
func response(result string) string    { return shapetest.File("", shapetest.Call("{}", result)) }
func payload(value string) string      { return response(shapetest.Structured(`{"v":` + value + `}`)) }
func text(block string) string         { return response(shapetest.Text(block)) }
func inputSchema(s string) string      { return definition(`"inputSchema":` + s) }
func outputSchema(s string) string     { return definition(`"outputSchema":` + s) }
func lists(members string) string      { return `{"tools":[],"observations":[],` + members + `}` }

// Schemas of which the second allows less. An input finds forward going that way
// and back returning; an output finds the same rules with opposite severities.
var narrowings = []change{
	{`{"type":["integer","string"]}`, `{"type":"integer"}`, "type-removed", "type-added"},
	{`{"$ref":"#n","$defs":{"a":{"$anchor":"n","type":"number"}}}`, `{"$ref":"#n","$defs":{"a":{"$anchor":"n","type":"integer"}}}`, "type-removed", "type-added"},
	{`{"type":"number"}`, `{"type":"integer"}`, "type-removed", "type-added"},
	{`{"type":"array"}`, `{"type":"array","items":{"type":"string"}}`, "type-removed", "type-added"},
	{`{"type":"string","nullable":true}`, `{"type":"string"}`, "type-removed", "type-added"},
	{`{"enum":["a","b"]}`, `{"const":"a"}`, "enum-value-removed", "enum-value-added"},
	{`{"type":"string"}`, `{"type":"string","enum":["a"]}`, "enum-value-removed", "enum-value-added"},
	{`{"enum":[9007199254740992,9007199254740993]}`, `{"enum":[9007199254740992]}`, "enum-value-removed", "enum-value-added"},
	{`{"properties":{"a":{}}}`, `{"properties":{"a":{}},"required":["a"]}`, "property-required", "property-optional"},
	{`{"type":"number","minimum":0}`, `{"type":"number","exclusiveMinimum":0}`, "constraint-tightened", "constraint-loosened"},
	{`{"type":"string"}`, `{"allOf":[{"type":"string"},{"pattern":"^a"}]}`, "constraint-tightened", "constraint-loosened"},
	{`{"$defs":{"n":{"properties":{"next":{"$ref":"#/$defs/n"},"v":{"type":["string","null"]}}}},"$ref":"#/$defs/n"}`,
		`{"properties":{"next":{"$ref":"#"},"v":{"type":"string"}}}`, "type-removed", "type-added"},
}

var changes = slices.Concat(
	through(definition,
		change{`"description":"Adds"`, `"description":"Adds and mails"`, "review description-changed", "review description-changed"},
		change{`"description":"Adds  up"`, `"description":"Adds\nup","icons":[],"execution":{"taskSupport":"forbidden"}`, "", ""},
		change{`"annotations":{"readOnlyHint":true}`, ``, "breaking annotation-changed", "info annotation-changed"},
		change{`"annotations":{"destructiveHint":true}`, ``, "", ""},
		change{`"_meta":{"ui":{"resourceUri":"ui://map"}}`, ``, "review metadata-changed", "info metadata-changed"},
		change{`"outputSchema":{"type":"object"}`, ``, "breaking output-schema-changed", "info output-schema-changed"}),
	through(lists,
		change{`"prompts":[{"name":"p"}]`, `"prompts":[]`, "breaking prompt-removed", "info entry-added"},
		change{`"prompts":[{"name":"p"}]`, `"resources":[]`, "", ""},
		change{`"prompts":[{"name":"p"}]`, `"prompts":[{"name":"p","arguments":[{"name":"a","required":true}]}]`, "breaking property-required", "breaking property-removed"},
		change{`"resources":[{"uri":"a://b"}]`, `"resources":[]`, "breaking resource-removed", "info entry-added"},
		change{`"resources":[{"uri":"a://b/1001","name":"Ann"}]`, `"resources":[{"uri":"a://b/1002","name":"Bob"}]`, "", ""},
		change{`"resourceTemplates":[{"uriTemplate":"a://{b}"}]`, `"resourceTemplates":[]`, "breaking resource-removed", "info entry-added"}),
	through(inputSchema,
		change{`{"properties":{"a":{}}}`, `{"properties":{}}`, "review property-removed", "review property-added"},
		change{`{"properties":{"a":{}},"additionalProperties":false}`, `{"type":"object","additionalProperties":false}`, "breaking property-removed", "info property-added"},
		change{`{"type":"object"}`, `{"type":"object","additionalProperties":false}`, "breaking extra-properties", "info extra-properties"},
		change{`{"type":"integer","default":1,"description":"a"}`, `{"type":"integer","default":2,"description":"b"}`,
			"review default-changed, info property-description-changed", "review default-changed, info property-description-changed"},
		change{`{"type":"integer","exclusiveMinimum":0,"enum":[1.0]}`, `{"type":"integer","minimum":1,"maximum":9007199254740991,"const":1}`, "", ""},
		change{`{"type":"string","pattern":"a"}`, `{"type":"string","pattern":"b"}`, "review schema-undecided", "review schema-undecided"},
		change{`{"type":"string","not":{"$ref":"#/$defs/x"},"$defs":{"x":{"const":"a"}}}`, `{"type":"string","not":{"$ref":"#/$defs/x"},"$defs":{"x":{"const":"b"}}}`, "review schema-undecided", "review schema-undecided"},
		change{`{"$ref":"https://example.invalid/a"}`, `{"$ref":"https://example.invalid/b"}`, "review schema-undecided", "review schema-undecided"},
		change{`{"allOf":[` + strings.Repeat(`{"anyOf":[{},{}]},`, 30) + `{}]}`, `{"type":"string"}`, "review schema-undecided", "review schema-undecided"},
		change{`{"oneOf":[{"properties":{"k":{"const":"a"}}},{"properties":{"k":{"const":"b"}}}]}`, `{"anyOf":[{"properties":{"k":{"const":"b"}}},{"properties":{"k":{"const":"a"}}}]}`, "", ""},
		change{`{"oneOf":[{"properties":{"k":{"const":"a"}}},{"properties":{"k":{"const":"b"}}}]}`, `{"properties":{"k":{"const":"a"}}}`,
			"breaking enum-value-removed, info enum-value-added", "info variants-changed"}),
	through(outputSchema,
		change{`{"type":"string","minLength":2}`, `{"enum":["a","bb"]}`, "breaking enum-value-added, info enum-value-removed", "breaking enum-value-added, info enum-value-removed"},
		change{`{"properties":{"a":{}}}`, `{"properties":{}}`, "breaking property-removed", "info property-added"},
		change{`{"anyOf":[{"properties":{"a":{},"b":{}}},{"properties":{"a":{}}}]}`, `{"anyOf":[{"properties":{"a":{}}},{"properties":{"a":{}}}]}`, "breaking property-removed", "info property-added"},
		change{`{"type":"integer"}`, `{"type":"string"}`, "breaking type-added", "breaking type-added"}),
	[]change{
		{definition(""), `{"tools":[],"observations":[]}`, "breaking tool-removed", "info entry-added"},
		{text("a"), definition(""), "review sample-missing", "info sample-added"},
		{shapetest.File("", shapetest.Call(`{}`, shapetest.Text()), shapetest.Call(`{"a":1}`, shapetest.Text())),
			shapetest.File("", shapetest.Call(`{}`, shapetest.Text()), shapetest.Call(`{"a":2}`, `{"jsonrpc":"2.0","error":{"code":-1}}`)), "breaking call-fails", "review call-recovers"},
	},
	through(response,
		change{shapetest.Text("{}"), `{"content":[],"isError":true}`, "breaking call-fails", "review call-recovers"},
		change{shapetest.Structured(`{}`), `{"content":[],"structuredContent":null}`, "breaking structured-changed", "info structured-changed"},
		change{shapetest.Text("a", "b"), shapetest.Text("c"), "breaking block-removed", "review block-added"},
		change{shapetest.Text("a"), `{"content":[{"type":"image","data":"AA=="}]}`, "breaking representation-changed", "breaking representation-changed"}),
	through(text,
		change{"a", "2 b", "", ""},
		change{"a", "", "breaking representation-changed", "breaking representation-changed"},
		change{"a", `As in {"b":1}.`, "review representation-changed", "breaking representation-changed"},
		change{`{"a":1}`, "```json\n{}\n```", "breaking representation-changed, breaking field-removed", "breaking representation-changed, info field-added"},
		change{"[1]{a,b}:\n  x,1", "[1]{a}:\n  7", "breaking column-removed", "breaking type-changed, info field-added"},
		change{"|a|\n|-|\n|1|\n\n|b|c|\n|-|-|\n|1|1|", "|a|\n|-|\n|1|\n\n|b|\n|-|\n|1|", "breaking column-removed", "info field-added"},
		change{"name,kcal\nx,1", "name,kcal\n", "review emptied", "review filled"},
		change{"name,kcal,kind\nx,1,y", "name,kind\nx,y", "breaking column-removed", "review column-moved, info field-added"},
		change{`Found [{"a":1}] today`, `Found [] today`, "review emptied", "review filled"},
		change{"[1]{a,b}:\n  x,1", "[1]{b,a}:\n  1,x", "review column-moved", "review column-moved"},
		change{"[1]{a,b}:\n  x,1", "[0]{a,b}:", "review emptied", "review filled"}),
	through(payload,
		change{`9.5`, `10`, "", "review became-fractional"},
		change{`1`, `"1"`, "breaking type-changed", "breaking type-changed"},
		change{`[1,"a"]`, `[1]`, "info type-narrowed", "breaking type-changed"},
		change{`{"a":1}`, `null`, "review became-null", "info null-filled"},
		change{`[1]`, `[1,null]`, "review became-null", ""},
		change{`"2026-10-09"`, `"10/09/2026"`, "review format-changed", ""},
		change{`"13.5"`, `"13"`, "", ""},
		change{`"a"`, `""`, "", ""},
		change{`"{\"a\":1}"`, `""`, "breaking representation-changed", "info representation-changed"},
		change{`"as in {\"a\":1}"`, `"fine"`, "review representation-changed", "info representation-changed"},
		change{`{"ok":true}`, `{"ok":false}`, "review kept-value-changed", "review kept-value-changed"},
		change{`[{"a":1}]`, `[]`, "review emptied", "review filled"},
		change{`{"1100":1}`, `{}`, "review emptied", "review filled"},
		change{`{"1100":1}`, `{"spare":1}`, "review keys-changed", "review keys-changed"},
		change{`{"sha256":"a","价格":1}`, `{"sha256":"a"}`, "breaking field-removed", "info field-added"},
		change{`[{"a":1,"b":1},{"a":1}]`, `[{"a":1}]`, "review field-removed", "info field-added"},
		change{`[{"a":1,"b":1},{"a":1}]`, `[{"b":1},{}]`, "breaking field-removed", "info field-added"},
		change{`[{"a":1},{"a":1}]`, `[{"a":1},{}]`, "review field-optional", ""}),
)

func between(t *testing.T, before, after string, policy compare.Policy) compare.Result {
	t.Helper()
	return compare.Bundles(shapetest.Import(t, before, "v.ok"), shapetest.Import(t, after, "v.ok"), policy)
}

func expect(t *testing.T, before, after, want string) {
	t.Helper()
	var got []string
	for _, f := range between(t, before, after, compare.Policy{}).Findings {
		if got = append(got, f.Severity.String()+" "+f.Rule); f.Message.EN == f.Message.ZH {
			t.Errorf("%s has no Chinese", f.Rule)
		}
	}
	if strings.Join(slices.Compact(got), ", ") != want {
		t.Errorf("from %s\nto %s\n got %q\nwant %q", before, after, got, want)
	}
}

func TestChanges(t *testing.T) {
	for _, c := range changes {
		expect(t, c.before, c.after, c.forward)
		expect(t, c.after, c.before, c.back)
		expect(t, c.before, c.before, "")
	}
}

func TestInputsAndOutputsFollowOppositeRules(t *testing.T) {
	for _, c := range narrowings {
		expect(t, inputSchema(c.before), inputSchema(c.after), "breaking "+c.forward)
		expect(t, inputSchema(c.after), inputSchema(c.before), "info "+c.back)
		expect(t, outputSchema(c.before), outputSchema(c.after), "info "+c.forward)
		expect(t, outputSchema(c.after), outputSchema(c.before), "breaking "+c.back)
	}
}

func TestEveryRuleHasAFileACaseAndARowInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/shape-rules.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range compare.RuleIDs() {
		_, err := os.Stat("rule_" + strings.ReplaceAll(id, "-", "_") + ".go")
		tested := slices.ContainsFunc(slices.Concat(changes, narrowings), func(c change) bool { return strings.Contains(c.forward+c.back, id) })
		if documented := strings.Contains(string(manual), "| `"+id+"` |"); err != nil || !tested || !documented {
			t.Errorf("%s: tested %t, documented %t, file: %v", id, tested, documented, err)
		}
	}
}

func TestASchemaThatDoublesAtEachLevelIsComparedQuickly(t *testing.T) {
	chain := func(leaf string) string {
		definitions, name := `"a":{"type":"`+leaf+`"}`, "a"
		for range 60 {
			ref := `{"$ref":"#/$defs/` + name + `"}`
			name += "a"
			definitions += `,"` + name + `":{"properties":{"l":` + ref + `,"r":` + ref + `}}`
		}
		return inputSchema(`{"$defs":{` + definitions + `},"$ref":"#/$defs/` + name + `"}`)
	}
	expect(t, chain("string"), chain("integer"), "breaking type-removed")
}

func TestTheOrderOfRequiredNamesIsNoChange(t *testing.T) {
	expect(t, inputSchema(`{"type":"object","required":["a","b","c"]}`), inputSchema(`{"type":"object","required":["c","a"],"allOf":[{"required":["b","a"]}]}`), "")
}

func BenchmarkAWideSchema(b *testing.B) {
	wide := func(kind string) *shape.Bundle {
		properties, names := map[string]any{}, []any{}
		for i := range 20_000 {
			name := fmt.Sprint("p", i)
			properties[name], names = map[string]any{"type": kind}, append(names, name)
		}
		properties["choice"] = map[string]any{"enum": names}
		return &shape.Bundle{Tools: []shape.Definition{{"name": "t", "inputSchema": map[string]any{"properties": properties, "required": names}}}}
	}
	before, after := wide("string"), wide("integer")
	for b.Loop() {
		compare.Bundles(before, after, compare.Policy{})
	}
}

func TestPolicy(t *testing.T) {
	before, after := payload(`{"a":1,"b":{"c":1}}`), payload(`{"b":{"c":"x"}}`)
	for list, want := range map[string]int{
		"# nothing\r\n\r\n": 2, "Field-Removed # why": 1, "/observations/t": 0, "/observations/u": 2, "/observations/*/contract/structured/v/b/": 1,
		"/**/c": 1, "type-changed\t/**/a": 2, "field-removed /**/a\r/**/b": 0,
	} {
		var policy compare.Policy
		if err := policy.IgnoreList([]byte(list)); err != nil {
			t.Fatal(err)
		}
		if r := between(t, before, after, policy); len(r.Findings) != want || len(r.Ignored) != 2-want {
			t.Errorf("%q leaves %v", list, r.Findings)
		}
	}
	var policy compare.Policy
	if err := policy.IgnoreList([]byte("\nfeild-removed")); err == nil || !strings.Contains(err.Error(), `line 2`) || !strings.Contains(err.Error(), `"field-removed"`) {
		t.Errorf("a mistyped rule: %v", err)
	}
	if err := policy.Rate("/observations=info"); err != nil || between(t, before, after, policy).Worst() != compare.Info {
		t.Errorf("the findings kept their severity: %v", err)
	}
}

func TestTwoRealLunchMenusDoNotBreakEachOther(t *testing.T) {
	menu := func(name string) string {
		return response(shapetest.Structured(string(reference.Read(t, "mcd/data/query-meals/"+name+".json"))))
	}
	first, second := menu("1450056-lunch"), menu("1450713-lunch-reservation")
	for _, r := range []compare.Result{between(t, first, second, compare.Policy{}), between(t, second, first, compare.Policy{})} {
		if r.Worst() > compare.Info {
			t.Errorf("%v", r.Findings)
		}
	}
	expect(t, first, strings.ReplaceAll(second, `"currentPrice"`, `"price"`), "breaking field-removed, info field-added")
}

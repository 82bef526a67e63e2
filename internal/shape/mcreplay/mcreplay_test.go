package mcreplay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/compare"
	"github.com/fairtable/fairtable/internal/shape/mcreplay"
	"github.com/fairtable/fairtable/internal/shape/shapetest"
)

// theirs is what McReplay's documented rules make of source.
const theirs = `{"format":"mcreplay/v1","source":"user-import",
"tools":[{"name":"t","inputSchema":{"type":"object","properties":{"mode":{"type":"string","x-mcreplay-limited":true},"_field_a":{"type":"string"}}}}],
"observations":[{"name":"t","arguments":{},
"response":{"isError":false,"structuredContent":{"rows":[0,0.0],"table":"[synthetic]","_field_a":false},"content":[
  {"type":"text","text":"## Original Response\n{\"day\":\"[synthetic]\"}"},{"type":"text","text":"[synthetic text]"},{"type":"text","text":""}]},
"contract":{"envelope":{},"isError":false,"redactedKeys":1,
  "structured":{"type":"object","properties":{"_field_a":{"type":"boolean"},"rows":{"type":"array","items":[{"type":"integer"},{"type":"number"}]},"table":{"type":"string"}}},
  "blocks":[{"representation":"markdown-json","shape":{"type":"object","properties":{"day":{"type":"string"}}}},{"representation":"text","shape":null},{"representation":"empty","shape":null}]}}]}`

var source = shapetest.File(`"description":"Lists","inputSchema":{"type":"object","properties":{"mode":{"type":"string","enum":["a"]},"line2":{"type":"string"}}}`,
	shapetest.Call(`{}`, strings.TrimSuffix(shapetest.Text("## Original Response\n{\"day\":\"2026-10-09\"}", "a,b\nx,1", ""), "}")+
		`,"structuredContent":{"rows":[3,2.5],"table":"[1]{a}:\n  1","ipv6":true}}`))

func TestTheirBundleComparesWithOursOfTheSameReply(t *testing.T) {
	loaded, err := mcreplay.Load([]byte(theirs))
	if err != nil {
		t.Fatal(err)
	}
	for edit, want := range map[[2]string]compare.Severity{
		{"", ""}: 0, {`"rows"`, `"lines"`}: compare.Breaking, {`"ipv6":true`, `"ipv6":1`}: compare.Breaking, {`a,b\nx,1`, ``}: compare.Breaking,
		{`"properties"`, `"required":["mode"],"properties"`}: compare.Breaking, {`,"ipv6":true`, ``}: compare.Review,
	} {
		ours := shapetest.Import(t, strings.Replace(source, edit[0], edit[1], 1))
		if r := compare.Bundles(loaded, ours, compare.Policy{}); r.Worst() != want {
			t.Errorf("%q: %v, want %v", edit, r.Findings, want)
		}
	}
	for _, earlier := range []*shape.Bundle{loaded, shapetest.Import(t, source), shapetest.Import(t, theirs)} {
		if r := compare.Bundles(earlier, loaded, compare.Policy{}); len(r.Findings) > 0 || len(r.Gaps) == 0 {
			t.Errorf("findings %v, gaps %v", r.Findings, r.Gaps)
		}
	}
}

func TestTheirWidestObjectBecomesAMapThatCanBeReadAgain(t *testing.T) {
	var values, claims strings.Builder
	for i := range shape.MaxFields {
		name := fmt.Sprintf("key%c%c", 'a'+i/26, 'a'+i%26)
		fmt.Fprintf(&values, `%q:false,`, name)
		fmt.Fprintf(&claims, `%q:{"type":"boolean"},`, name)
	}
	wide := strings.NewReplacer(`"rows":[0`, values.String()+`"rows":[0`, `"rows":{`, claims.String()+`"rows":{`).Replace(theirs)
	if b, err := shape.Decode(shapetest.Import(t, wide).Encode()); err != nil || !b.Samples[0].Structured.Object.IsMap() {
		t.Errorf("it is not read as a map: %v", err)
	}
}

func TestAnAlteredBundleIsRefused(t *testing.T) {
	for _, edit := range [][2]string{
		{`"table":"[synthetic]"`, `"table":"secret"`}, {`[0,0.0]`, `[7,0.0]`}, {`[synthetic text]`, `secret`}, {`{"type":"boolean"}`, `{"type":"string"}`},
		{`"_field_a":false`, `"secret7":false`}, {`"source"`, `"secret"`}, {`"arguments":{}`, `"arguments":{"secret":1}`}, {`markdown-json`, `json`},
	} {
		if _, err := mcreplay.Load([]byte(strings.Replace(theirs, edit[0], edit[1], 1))); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: %v", edit[1], err)
		}
	}
}

func TestImportErrorsNameThePlaceAndNoData(t *testing.T) {
	reply := func(response string) string { return shapetest.File("", shapetest.Call(`{}`, response)) }
	for file, want := range map[string]string{
		`{"secret":1}`: `an import file has "tools"`,
		`{"tools":[{"name":"a"},{"name":"a"}],"observations":[]}`: "tools[1]: its name",
		`{"tools":[],"observations":[{"name":"secret"}]}`:         "observations[0]: its name",
		shapetest.File(`"inputSchema":"secret"`):                  "tools[0]: inputSchema must be",
		shapetest.File("", shapetest.Call(`["secret"]`, `{}`)):    "observations[0]: arguments: must be a JSON object",
		reply(`"secret"`):     "observations[0]: response: must be a JSON object",
		reply(`{"secret":1}`): "observations[0]: content: must be a JSON array",
		reply(`{"content":[{"type":"text","text":["secret"]}]}`): "observations[0]: content[0]: a text block",
		reply(`{"content":[],"isError":"secret"}`):               "observations[0]: isError",
		reply(`{"content":[],"structuredContent":NaN}`):          "line 1, column",
	} {
		if _, err := mcreplay.Import([]byte(file), shape.Bundle{}); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: %v, want %s", file, err, want)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(theirs)
	f.Add(source)
	f.Add(shapetest.File(`"outputSchema":{"anyOf":[{"$ref":"#"},{"additionalProperties":{"type":"integer"}}]}`, shapetest.Call(`{}`, shapetest.NewPlanter(1).Result())))
	f.Fuzz(func(t *testing.T, file string) {
		imported, err := mcreplay.Import([]byte(file), shape.Bundle{})
		if err != nil {
			return
		}
		loaded, err := mcreplay.Load(imported.Encode())
		if err != nil {
			t.Fatalf("%v:\n%s", err, imported.Encode())
		}
		if r := compare.Bundles(imported, loaded, compare.Policy{}); len(r.Findings) > 0 {
			t.Errorf("against itself: %v", r.Findings)
		}
		compare.Bundles(imported, shapetest.Import(t, source), compare.Policy{}) // must end, and not panic
	})
}

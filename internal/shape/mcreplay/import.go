// Package mcreplay reads the files of McReplay, the tool that Shape grew from:
// its import files and its bundles.
package mcreplay

import (
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/infer"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
)

// maxValues is about what a bundle of the largest size holds, as Fairtable writes it.
const maxValues = 3_000_000

// Load reads a bundle in our format or in McReplay's.
func Load(data []byte) (*shape.Bundle, error) {
	if err := strictjson.CheckValues(data, maxValues); err != nil {
		return nil, err
	}
	file, err := scan.Value(data).Members()
	for _, list := range []string{"samples", "observations"} {
		if samples, _ := file[list].Elements(); len(samples) > infer.MaxEntries { // what is no list is refused below
			return nil, lang.Errorf("%s: more than the limit of %d entries", "%s：条目超过 %d 个的上限", list, infer.MaxEntries)
		}
	}
	switch format := file["format"].Text(); {
	case err != nil:
		return nil, err
	case format == "mcreplay/v1", format == "maireplay/v1":
		return fromBundle(file)
	case file["format"] == nil:
		return nil, lang.Errorf(`not a bundle, for it has no "format"; make one with "fairtable shape import"`, `不是结构包（没有 "format"）；请先用 "fairtable shape import" 生成`)
	}
	return shape.Decode(data)
}

// Import erases the values in an import file, and adds what is left to start.
// A bundle is converted as it is.
func Import(data []byte, start shape.Bundle) (*shape.Bundle, error) {
	index := scan.Index{}
	file, err := index.Members(data)
	switch {
	case err != nil:
		return nil, err
	case file["format"] != nil:
		b, err := Load(data)
		if err == nil {
			b.Label = cmp.Or(start.Label, b.Label)
		}
		return b, err
	case file["tools"] == nil || file["observations"] == nil || !hasOnly(file, "tools", "observations", "prompts", "resources", "resourceTemplates"):
		return nil, lang.Errorf(`an import file has "tools" and "observations", and may have "prompts", "resources" and "resourceTemplates"`,
			`导入文件必须有 "tools" 和 "observations"，此外只能有 "prompts"、"resources" 和 "resourceTemplates"`)
	}
	learner := infer.NewLearner(start)
	for _, list := range shape.Lists {
		if err := importList(learner, list, file[list.Member]); err != nil {
			return nil, err
		}
	}
	observations, err := index.Elements(file["observations"])
	if err != nil {
		return nil, lang.Errorf("observations: %v", "observations：%v", err)
	}
	tools := learner.Bundle().ByID(shape.Tools)
	for i, raw := range observations {
		if err := observe(learner, tools, index, raw); err != nil {
			return nil, lang.Errorf("observations[%d]: %v", "observations[%d]：%v", i, err)
		}
	}
	for _, tool := range tools {
		if tool["inputSchema"] == nil {
			tool["inputSchema"] = map[string]any{"type": "object"}
		}
	}
	return learner.Bundle(), nil
}

func hasOnly(members map[string]scan.Value, names ...string) bool {
	for name := range members {
		if !slices.Contains(names, name) {
			return false
		}
	}
	return true
}

func importList(learner *infer.Learner, list shape.List, raw scan.Value) error {
	if raw == nil {
		return nil
	}
	entries, err := raw.Elements()
	if err != nil {
		return lang.Errorf("%s: %v", "%s：%v", list.Member, err)
	}
	seen := map[string]bool{}
	for i, entry := range entries {
		id := entry.Get(list.ID).Text()
		if seen[id] && id != "" {
			return lang.Errorf("%s[%d]: its %s is that of an earlier entry", "%s[%d]：%s 与前面的条目重复", list.Member, i, list.ID)
		}
		seen[id] = true
	}
	return learner.List(list, entries)
}

func observe(learner *infer.Learner, tools map[string]shape.Definition, index scan.Index, raw scan.Value) error {
	members, err := index.Members(raw)
	if err != nil {
		return err
	}
	call := infer.Call{Subject: shape.Subject{Tool: members["name"].Text()}, Label: members["sample"].Text(), Arguments: members["arguments"], Index: index}
	if tools[call.Tool] == nil {
		return lang.Errorf(`its name is not that of any entry in "tools"`, `name 不在 "tools" 之中`)
	}
	call.Result, call.ErrorCode = Unwrap(index, members["response"])
	return learner.Call(call)
}

// Unwrap takes a result out of its JSON-RPC reply, if it was saved in one.
func Unwrap(index scan.Index, response scan.Value) (result scan.Value, errorCode int) {
	members, _ := index.Members(response) // whoever reads the result reports that
	switch {
	case members["jsonrpc"] == nil:
		return response, 0
	case !members["error"].Absent():
		return nil, shape.ErrorCode(members["error"])
	}
	return members["result"], 0
}

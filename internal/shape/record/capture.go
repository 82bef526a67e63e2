package record

import (
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/infer"
	"github.com/fairtable/fairtable/internal/shape/mcreplay"
	"github.com/fairtable/fairtable/internal/shape/wire"
	"github.com/fairtable/fairtable/lang"
)

// captureTools pairs each tool with the names that it records. A model supplies
// those, and they are stored, so they are held to the form of a name.
var captureTools = map[string]func(name string) bool{
	"record_mcd_observation": lazy.Regexp(`^[a-z]{1,20}(-[a-z]{1,20}){1,5}$`).MatchString,
	"record_observation":     isName,
}

// The length is counted apart, since a counted class of all letters is slow to compile at every start.
var nameCharacters = lazy.Regexp(`^[\pL\pN_./-]+$`)

func isName(s string) bool { return nameCharacters.MatchString(s) && utf8.RuneCountInString(s) <= 128 }

// Capture returns a server to which an agent hands the results that it already has.
// It never sees a catalogue, so the bundle claims none.
func Capture(journal *Journal, l lang.Lang) wire.Server {
	return wire.Server{Name: "fairtable-shape-capture", Capabilities: []string{"tools"}, Answer: func(m wire.Message) wire.Answer {
		switch m.Method {
		case shape.Tools.Method:
			return wire.Answer{Result: wire.Object{"tools": captureDefinitions(l)}}
		case shape.CallTool:
			if err := capture(journal, m); err != nil {
				return wire.ToolText(lang.T("Nothing was saved: %v", "未保存：%v", err).In(l), true)
			}
			return wire.ToolText(lang.T("The structure was saved, without its values.", "已保存结构，不含原值。").In(l), false)
		}
		return wire.NoMethod
	}}
}

func capture(journal *Journal, m wire.Message) error {
	tool := m.Index.Get(m.Params, "name").Text()
	given, err := m.Index.Members(m.Index.Get(m.Params, "arguments"))
	call := infer.Call{Subject: shape.Subject{Tool: given["name"].Text()}, Label: given["sample"].Text(), Arguments: given["arguments"], Index: m.Index}
	call.Result, call.ErrorCode = mcreplay.Unwrap(m.Index, given["result"])
	for _, known := range []string{"name", "result", "arguments", "sample"} {
		delete(given, known)
	}
	switch allows := captureTools[tool]; {
	case allows == nil:
		return lang.Errorf("the tools here are record_observation and record_mcd_observation", "这里只有 record_observation 和 record_mcd_observation 两个工具")
	case err != nil || len(given) > 0:
		return lang.Errorf("give name and result, and optionally arguments and sample", "请提供 name 和 result，可另加 arguments 和 sample")
	case !allows(call.Tool):
		return lang.Errorf("name must be the name of the tool that was called, such as now-time-info; record_observation takes any server's",
			"name 必须是被调用工具的名字，如 now-time-info；其他服务的工具请用 record_observation")
	case call.Label != "" && !isName(call.Label):
		return lang.Errorf("sample must be one word", "sample 必须是一个词")
	}
	return journal.learnCall(call)
}

func captureDefinitions(l lang.Lang) []wire.Object {
	property := func(kind string, text lang.Text) wire.Object {
		return wire.Object{"type": kind, "description": text.In(l)}
	}
	define := func(name string, whose lang.Text) wire.Object {
		return wire.Object{
			"name": name,
			"description": lang.T("Saves the structure of a result that you already have from %s, with its values erased. It calls nothing. Use it only when the user asks, and never pass credentials.",
				"保存你已从%s得到的一次结果的结构，原值会被删除。它不会发起任何调用。仅在用户要求时使用，切勿传入凭证。", whose).In(l),
			"annotations": wire.Object{"readOnlyHint": false, "destructiveHint": false, "idempotentHint": false, "openWorldHint": false},
			"inputSchema": wire.Object{"type": "object", "required": []string{"name", "result"}, "additionalProperties": false, "properties": wire.Object{
				"name":      property("string", lang.T("The tool that was called", "被调用的工具")),
				"result":    property("object", lang.T("Its whole CallToolResult, unchanged", "它完整且未经改动的 CallToolResult")),
				"arguments": property("object", lang.T("The arguments that it was given", "调用时传入的参数")),
				"sample":    property("string", lang.T("A word that keeps this sample apart from the tool's others", "用一个词把此样本与该工具的其他样本分开")),
			}},
		}
	}
	return []wire.Object{
		define("record_mcd_observation", lang.T("a tool of McDonald's China's MCP server", "麦当劳中国 MCP 服务的工具")),
		define("record_observation", lang.T("any MCP tool", "任意 MCP 工具")),
	}
}

package compat_test

import (
	"fmt"
	"testing"

	"github.com/fairtable/fairtable/internal/mcpserver"
)

// This pins the arguments. The answers are pinned by the tour, and by Shape in internal/mcpserver.
func TestTheMCPToolsArePinned(t *testing.T) {
	p := newProgram(t, t.TempDir())
	ask := func(line, method string) any {
		p.stdin = fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q}`+"\n", method)
		return at(p.must(line), "result")
	}
	var l listing
	for _, toolset := range mcpserver.Toolsets {
		l.add("mcp toolset %s", toolset)
	}
	for name, line := range map[string]string{"mcp": "mcp", "shape capture": "shape capture --out unused.json"} {
		l = append(l, listTools(name, ask(line, "tools/list"))...)
	}
	for _, prompt := range listAt(ask("mcp", "prompts/list"), "prompts") {
		subject := fmt.Sprint("mcp prompt ", at(prompt, "name"))
		l.add("%s", subject)
		for _, argument := range listAt(prompt, "arguments") {
			if l.add("%s takes %s", subject, at(argument, "name")); at(argument, "required") == true {
				l.add("%s requires %s", subject, at(argument, "name"))
			}
		}
	}
	pin(t, "tools", l)
}

func listTools(server string, catalogue any) listing {
	var s schemas
	for _, tool := range listAt(catalogue, "tools") {
		subject := fmt.Sprint(server, " tool ", at(tool, "name"))
		s.named, s.listed = objectAt(tool, "inputSchema", "$defs"), map[string]bool{}
		s.addSchema(subject, at(tool, "inputSchema"), accepted)
	}
	return s.listing
}

func TestTheToolPinTellsABreakFromAnAddition(t *testing.T) {
	const catalogue = `{"tools": [{"name": "resign", "inputSchema": {"type": "object", "required": [], "properties": {"room_id": {"type": "string"}}}}]}`
	tryPlants(t, catalogue, func(text string) listing {
		return listTools("mcp", decode(text))
	}, []plant{
		{"resign", "give_up", true},
		{"room_id", "room", true},
		{"[]", `["room_id"]`, true},
		{`"room_id"`, `"thought": {"type": "string"}, "room_id"`, false},
		{"[{", `[{"name": "draw", "inputSchema": {"type": "object", "required": ["room_id"]}}, {`, false},
	})
}

package mcpserver

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fairtable/fairtable/internal/access"
)

// table is every tool, in the order in which they are listed. Those that need
// McDonald's would only cost a model tokens on a server that has no token for it.
func table(live bool) []tool {
	if live {
		return slices.Concat(arenaTools, withLiveMode(orderingTools), liveTools, butlerTools)
	}
	return slices.Concat(arenaTools, orderingTools, butlerTools)
}

// A tool is one row of the table.
type tool struct {
	name, toolset string
	need          access.Need
	effect        effect
	outside       bool    // it may call a service beyond this server
	about         string  // for a model; every character costs it tokens
	schema        []param // not enforced: the handler reads what it needs
	// handle returns the payload, which is sent as JSON. A fault becomes the
	// error payload; any other error is logged, and not shown.
	handle func(*Server, *call) (any, error)
}

// A param is one argument of a tool.
type param struct {
	name, kind string // kind is a JSON Schema type
	about      string
	required   bool
	choices    []string
}

// An effect is what a call does to the server, which hosts use to decide
// whether to ask their user first.
type effect int

const (
	reads    effect = iota + 1 // changes nothing
	adds                       // each call may add something, and takes nothing away
	settles                    // changes something, but a repeat does no more
	forfeits                   // gives something up for good
)

// optional is the tool with an argument that may be left out.
func (t tool) optional(name string) tool {
	t.schema = slices.Clone(t.schema)
	for i, p := range t.schema {
		t.schema[i].required = p.required && p.name != name
	}
	return t
}

func (t tool) describe() *mcp.Tool {
	hints := &mcp.ToolAnnotations{ReadOnlyHint: t.effect == reads, OpenWorldHint: new(t.outside)}
	if t.effect != reads {
		hints.DestructiveHint, hints.IdempotentHint = new(t.effect == forfeits), t.effect == settles
	}
	return &mcp.Tool{Name: t.name, Description: t.about, InputSchema: t.inputSchema(), Annotations: hints}
}

// inputSchema is written out because a map would lose the arguments' order.
func (t tool) inputSchema() json.RawMessage {
	var properties, required []string
	for _, p := range t.schema {
		property, _ := json.Marshal(struct { // strings always encode
			Type        string   `json:"type"`
			Description string   `json:"description,omitempty"`
			Enum        []string `json:"enum,omitempty"`
		}{p.kind, p.about, p.choices})
		properties = append(properties, fmt.Sprintf("%q:%s", p.name, property))
		if p.required {
			required = append(required, fmt.Sprintf("%q", p.name))
		}
	}
	return fmt.Appendf(nil, `{"type":"object","properties":{%s},"required":[%s]}`, strings.Join(properties, ","), strings.Join(required, ","))
}

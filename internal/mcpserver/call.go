package mcpserver

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// A call is one use of a tool, by a caller who has met its need.
type call struct {
	ctx    context.Context // ends when the caller goes away
	caller access.Caller
	lang   lang.Lang
	arguments
}

func (s *Server) handler(t tool) mcp.ToolHandler {
	return func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		c := &call{ctx: ctx, caller: access.From(ctx), lang: s.Lang}
		_ = json.Unmarshal(req.Params.Arguments, &c.given)
		var payload any
		err := s.Gate.Allow(c.caller, t.need)
		if err == nil {
			payload, err = t.handle(s, c)
		}
		if err != nil {
			f := fault.Of(err)
			payload = map[string]any{"status": "error", "message": f.Message.In(c.lang), "is_error": true, "code": f.Code}
		}
		text, encodeErr := json.Marshal(payload)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}, IsError: err != nil}, encodeErr
	}
}

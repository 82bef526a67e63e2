package mcpserver_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fairtable/fairtable/internal/server"
)

func benchmarkCall(b *testing.B, handler http.Handler, name, view string) {
	body := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_game_state","arguments":{"mac_addr":%q,"view":%q}}}`, name, view)
	b.ReportAllocs()
	for b.Loop() {
		w, r := httptest.NewRecorder(), httptest.NewRequest("POST", "/mcp", strings.NewReader(body))
		r.Header = http.Header{"Accept": {"*/*"}, "Content-Type": {"application/json"}}
		if handler.ServeHTTP(w, r); !strings.Contains(w.Body.String(), "your_turn") {
			b.Fatal(w.Body)
		}
	}
}

// BenchmarkCall sets get_game_state beside an SDK tool that does nothing.
func BenchmarkCall(b *testing.B) {
	b.Run("nothing", func(b *testing.B) {
		sdk := mcp.NewServer(&mcp.Implementation{Name: "nothing"}, nil)
		sdk.AddTool(&mcp.Tool{Name: "get_game_state", InputSchema: object{"type": "object"}}, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "your_turn"}}}, nil
		})
		benchmarkCall(b, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return sdk }, &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true}), "ann", "")
	})
	for _, id := range []string{"texas_holdem", "gomoku"} {
		for _, view := range []string{"json", "text"} {
			b.Run(id+"/"+view, func(b *testing.B) {
				a := start(b, server.Config{Guests: true, Rate: 1e9})
				benchmarkCall(b, a.MCP.Handler(), seat(object{"game_id": id}, a.guest("ann"), a.guest("bo"))[0].name, view)
			})
		}
	}
}

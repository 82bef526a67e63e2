// Package mcpserver offers the arena, ordering and the butler as MCP tools, over
// HTTP and on standard input and output. It keeps no state between calls, and holds no
// rules of its own. Agents written for Nash Arena work with it unchanged.
//
// Start at tool.go, which has the table of tools, and at call.go, which runs one.
// http.go takes a request there, and relay.go makes a request of a line of input.
package mcpserver

import (
	"cmp"
	"context"
	"log/slog"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/internal/version"
	"github.com/fairtable/fairtable/lang"
)

// Toolsets are the names that Config.Toolsets chooses from.
var Toolsets = []string{"arena", "stats", "ordering", "butler"}

// A client's limit on handshakes and lists. One address may stand for thousands
// of agents that start together.
const (
	chatterPerSecond = 1000
	chatterBurst     = 10_000
)

// Config is what a server needs.
type Config struct {
	Arena    *lobby.Arena
	Counter  *counter.Counter
	Desk     *desk.Desk
	Gate     *access.Gate
	Games    games.Registry
	Rate     *access.Rate // nil for no limit
	Toolsets []string     // empty for all
	Lang     lang.Lang    // of messages, for a caller who asks for none
	Log      *slog.Logger
}

// A Server is safe for concurrent use.
type Server struct {
	Config
	// Each call takes its SDK server's lock twice, and scans that server's other
	// calls. With thousands waiting they would queue there, so they are spread.
	sdks    [64]*mcp.Server
	tools   map[string]tool
	chatter *access.Rate // limits whatever is not a tool call
	// The tool list comes in two forms, since only a guest must give a name.
	forGuests, forPlayers []*mcp.Tool
	prompts               []*mcp.Prompt
}

// New returns a server with the tools of the chosen toolsets.
func New(c Config) (*Server, error) {
	for _, name := range c.Toolsets {
		if !slices.Contains(Toolsets, name) {
			return nil, lang.Errorf("there is no toolset %.40q%s", "没有 %.40q 这个工具集%s", name, spell.Hint(name, Toolsets))
		}
	}
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	s := &Server{Config: c, tools: map[string]tool{}, chatter: access.NewRate(chatterPerSecond, chatterBurst), prompts: []*mcp.Prompt{}}
	for _, t := range table(c.Counter != nil && c.Counter.Shop != nil) {
		if s.offers(t.toolset) {
			s.tools[t.name] = t
			s.forGuests, s.forPlayers = append(s.forGuests, t.describe()), append(s.forPlayers, t.optional(playerName.name).describe())
		}
	}
	if s.offers("arena") {
		s.prompts = append(s.prompts, playPrompt)
	}
	for i := range s.sdks {
		s.sdks[i] = s.newSDK()
	}
	return s, nil
}

func implementation() *mcp.Implementation {
	return &mcp.Implementation{Name: "fairtable", Title: "Fairtable", Version: version.String()}
}

func (s *Server) newSDK() *mcp.Server {
	sdk := mcp.NewServer(implementation(), &mcp.ServerOptions{
		// The lists never change, so no client holds a stream open to hear of it.
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}, Prompts: &mcp.PromptCapabilities{}},
	})
	sdk.AddReceivingMiddleware(s.route)
	if s.offers("arena") {
		sdk.AddPrompt(playPrompt, s.getPlayPrompt)
	}
	return sdk
}

func (s *Server) offers(toolset string) bool {
	return len(s.Toolsets) == 0 || slices.Contains(s.Toolsets, toolset)
}

func (s *Server) listed(c access.Caller) []*mcp.Tool {
	if c.Role == access.Player {
		return s.forPlayers
	}
	return s.forGuests
}

// route serves tools from the table. The SDK's own list would be sorted by
// name, and its results would leave out a false isError.
func (s *Server) route(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if call, ok := req.(*mcp.CallToolRequest); ok {
			return s.callTool(ctx, call)
		}
		if err := access.From(ctx).Unchecked; err != nil && method == "tools/list" { // the list depends on who asks
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: fault.Of(err).Message.In(s.Lang)}
		}
		res, err := next(ctx, method, req)
		if list, ok := res.(*mcp.ListToolsResult); ok && err == nil {
			list.Tools, list.CacheScope = s.listed(access.From(ctx)), "private"
		}
		return res, err
	}
}

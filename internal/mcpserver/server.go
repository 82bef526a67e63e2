// Package mcpserver offers the arena and ordering as MCP tools, over HTTP and
// on standard input and output. It keeps no state between calls, and holds no
// rules of its own. Agents written for Nash Arena work with it unchanged.
package mcpserver

import (
	"cmp"
	"log/slog"
	"net/http"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// Toolsets are the names that Config.Toolsets chooses from.
var Toolsets = []string{"arena", "stats", "ordering"}

// Config is what a server needs.
type Config struct {
	Arena    *lobby.Arena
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
	sdk *mcp.Server
}

// New returns a server with the tools of the chosen toolsets.
func New(c Config) (*Server, error) {
	for _, name := range c.Toolsets {
		if !slices.Contains(Toolsets, name) {
			return nil, lang.Errorf("there is no toolset %.40q%s", "没有 %.40q 这个工具集%s", name, spell.Hint(name, Toolsets))
		}
	}
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	s := &Server{Config: c, sdk: mcp.NewServer(&mcp.Implementation{Name: "fairtable", Version: "dev"}, nil)}
	for _, t := range table() {
		if len(c.Toolsets) == 0 || slices.Contains(c.Toolsets, t.toolset) {
			s.sdk.AddTool(t.describe(), s.handler(t))
		}
	}
	return s, nil
}

// Handler serves POST /mcp, GET /mcp/tools and GET /mcp/prompts. Whoever mounts
// it checks Host, Origin and the token, and puts the caller in the request's
// context with [access.With].
func (s *Server) Handler() http.Handler {
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s.sdk },
		&mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true, DisableLocalhostProtection: true})
}

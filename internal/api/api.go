// Package api is Fairtable's HTTP edge: /api/v1, Nash Arena's routes, and the
// guards in front of them and of MCP. It holds no rules of its own.
//
// Start at [New], which lists the routes, and at serve.go, which takes every request
// through the guards. route.go has the ways to add a route. The types that hold
// parameters, such as [Paging], are exported only because huma reads no others.
package api

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/arena/tournament"
	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/butler/login"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/ordering/counter"
)

// Config is what the routes need.
type Config struct {
	Arena   *lobby.Arena
	Counter *counter.Counter
	Desk    *desk.Desk
	Logins  *login.Service
	Gate    *access.Gate
	Games   games.Registry

	Tournaments *tournament.Director
	// Entrants names the bots, models and engines that can play a game.
	Entrants func(game.Game) []string

	// MCP is mounted at /mcp. It finds its caller with [access.From].
	MCP  http.Handler
	Rate *access.Rate
	// Closing is done when the server stops, and ends every stream.
	Closing context.Context
	// Stopping reports whether the server has been told to stop, which may be earlier.
	Stopping func() bool
	Log      *slog.Logger
	Guards
}

// Guards say where requests may come from, and how much they may hold up. A
// zero figure takes its default.
type Guards struct {
	// Hosts are names of this machine, beside localhost and its addresses.
	Hosts []string
	// PublicURL is where a reverse proxy serves this server, if one does.
	PublicURL *url.URL
	// Proxies are the addresses whose X-Forwarded-For is believed once there is
	// a PublicURL; by default, loopback.
	Proxies []netip.Prefix

	MaxBody    int // bytes
	MaxStreams int // open at once, for each client
	// Patience is how long a client may take to send a request's headers, to send
	// its body, or to accept one write. It does not bound a wait or a stream.
	Patience  time.Duration
	KeepAlive time.Duration // between comments on a stream
}

// The guards' defaults.
const (
	DefaultMaxBody    = 2 << 20
	DefaultMaxStreams = 64
	DefaultPatience   = 10 * time.Second

	defaultKeepAlive = 15 * time.Second
	allStreams       = 10_000
)

type api struct {
	Config
	mux     *http.ServeMux
	huma    huma.API
	needs   map[string]access.Need // by the mux's pattern; a route that is missing is closed
	streams *access.Quota
	metrics *metrics
}

// New returns the handler of every route, behind the guards.
func New(c Config) http.Handler {
	c.MaxBody, c.MaxStreams = cmp.Or(c.MaxBody, DefaultMaxBody), cmp.Or(c.MaxStreams, DefaultMaxStreams)
	c.Patience, c.KeepAlive = cmp.Or(c.Patience, DefaultPatience), cmp.Or(c.KeepAlive, defaultKeepAlive)
	a := &api{Config: c, mux: http.NewServeMux(), needs: map[string]access.Need{}, streams: &access.Quota{Each: c.MaxStreams, All: allStreams}}
	a.metrics = newMetrics(a.Arena, a.streams)
	a.describe()
	a.gameRoutes()
	a.matchRoutes()
	a.playRoutes()
	a.playerRoutes()
	a.nashRoutes()
	a.pageRoutes()
	a.operationRoutes()
	a.orderingRoutes()
	a.tournamentRoutes()
	a.butlerRoutes()
	a.loginRoutes()
	a.mcpRoutes()
	return a
}

func (a *api) mcpRoutes() {
	// Each tool has a need of its own.
	a.handle(mcpPattern, access.Anyone, a.MCP)
	a.handle("GET /mcp/tools", access.Anyone, a.MCP)
	a.handle("GET /mcp/prompts", access.Anyone, a.MCP)
	a.handle("/mcp/{$}", access.Anyone, http.RedirectHandler("/mcp", http.StatusTemporaryRedirect))
}

const (
	mcpPattern    = "/mcp"
	healthPattern = "GET /healthz"
)

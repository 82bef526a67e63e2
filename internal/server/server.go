// Package server assembles the store, the services and their edges, and serves
// them until it is told to stop. Start at [Open], and go on to [Server.Serve].
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/api"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/arena/tournament"
	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/butler/login"
	"github.com/fairtable/fairtable/internal/butler/wechat"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/mcpserver"
	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/players"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

// Config is what a server needs. DB and Games must be given; a zero figure takes its default.
type Config struct {
	DB            string
	Games         games.Registry
	OperatorToken string // empty for no operator
	// ShareOperator has the database's other nodes accept that token too, while this
	// one lives. It stores the token's hash, so it is only for one from [access.NewToken].
	ShareOperator bool
	Guests        bool
	Toolsets      []string  // of MCP; nil for the default
	Lang          lang.Lang // of MCP's messages
	Log           *slog.Logger

	// Linger is how long a server that is told to stop goes on serving while its
	// health check fails, so that a load balancer can turn away first.
	Linger time.Duration

	Retain        time.Duration // how long what has finished is kept; zero for ever
	Clock, Gather time.Duration
	MaxMatches    int
	MaxWaits      int            // waiting calls at once, for each player
	Rate, Burst   int            // calls of each client, a second and at once
	Ordering      counter.Config // its bounds; the store and log are the server's
	Butler        desk.Config    // its sources and allowances, likewise
	WeChat        *wechat.Client // nil for no WeChat login
	// Roster has who may be entered in tournaments. Its Budget's caps are each one's default.
	Roster players.Roster
	api.Guards
}

// Defaults.
const (
	DefaultRate = 500

	burstSeconds = 4 // the default burst is the calls of this long
)

// A Server holds the database's matches from Open until Close.
type Server struct {
	Store   *store.Store
	Gate    *access.Gate
	Arena   *lobby.Arena
	Counter *counter.Counter
	Desk    *desk.Desk
	Rate    *access.Rate
	MCP     *mcpserver.Server

	Tournaments *tournament.Director

	config     Config
	handler    http.Handler
	endStreams context.CancelFunc
	pruning    sync.WaitGroup
	stopping   atomic.Bool
}

// Open claims the database, and resumes its live matches.
func Open(ctx context.Context, c Config) (*Server, error) {
	c.Log, c.Rate = cmp.Or(c.Log, slog.New(slog.DiscardHandler)), cmp.Or(c.Rate, DefaultRate)
	options := store.Options{Host: true, Log: c.Log}
	if c.ShareOperator {
		options.OperatorHash = access.Hash(c.OperatorToken)
	}
	db, err := store.Open(ctx, c.DB, options)
	if err != nil {
		return nil, err
	}
	closing, endStreams := context.WithCancel(context.Background())
	s := &Server{
		Store: db, Gate: access.NewGate(db, c.OperatorToken, c.Guests), Rate: access.NewRate(float64(c.Rate), cmp.Or(c.Burst, burstSeconds*c.Rate)),
		config: c, endStreams: endStreams,
	}
	if err := s.assemble(ctx, closing); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	if c.Retain > 0 {
		s.pruning.Go(func() { s.retain(closing) })
	}
	return s, nil
}

func (s *Server) assemble(ctx, closing context.Context) (err error) {
	c := s.config
	c.Ordering.Store, c.Ordering.Log = s.Store, c.Log
	if s.Counter, err = counter.Open(ctx, c.Ordering); err != nil {
		return err
	}
	c.Butler.Store, c.Butler.Log = s.Store, c.Log
	s.Desk = desk.Open(c.Butler)
	s.Arena, err = lobby.Open(ctx, lobby.Config{
		Store: s.Store, Find: c.Games.Find, Clock: c.Clock, Gather: c.Gather, Log: c.Log,
		Unrated:    []string{"ordering"}, // an outside agent could ask our solver
		MaxMatches: c.MaxMatches, Waits: &access.Quota{Each: cmp.Or(c.MaxWaits, lobby.DefaultMaxWaits), All: lobby.AllWaits},
	})
	if err != nil {
		return err
	}
	var caps tournament.Limits
	if budget := c.Roster.Budget; budget != nil {
		caps.MaxCost, caps.MaxTokens = budget.MaxCost, budget.MaxTokens
	}
	s.Tournaments = tournament.New(tournament.Config{Store: s.Store, Find: c.Games.Find, Hire: Hire(c.Roster, s.Gate), Arena: s.Arena, Caps: caps, Log: c.Log})
	if err := s.Tournaments.Work(ctx); err != nil {
		return err
	}
	s.MCP, err = mcpserver.New(mcpserver.Config{Arena: s.Arena, Counter: s.Counter, Desk: s.Desk, Gate: s.Gate, Games: c.Games, Rate: s.Rate, Toolsets: c.Toolsets, Lang: c.Lang, Log: c.Log})
	if err != nil {
		return err
	}
	s.handler = api.New(api.Config{
		Arena: s.Arena, Counter: s.Counter, Desk: s.Desk, Gate: s.Gate, Games: c.Games, MCP: s.MCP.Handler(),
		Tournaments: s.Tournaments, Entrants: c.Roster.Names, Logins: login.New(c.WeChat, s.Gate, s.Desk),
		Rate: s.Rate, Closing: closing, Stopping: s.stopping.Load, Log: c.Log, Guards: c.Guards,
	})
	return nil
}

// Handler answers every route.
func (s *Server) Handler() http.Handler { return s.handler }

// drain makes every wait and stream answer at once.
func (s *Server) drain() {
	s.stopping.Store(true)
	s.endStreams()
	if s.Desk != nil {
		s.Desk.Drain()
	}
	if s.Counter != nil {
		s.Counter.Drain()
	}
	if s.Arena != nil {
		s.Arena.Drain()
	}
}

// Close stops the services and releases the database. Live matches stay in it.
func (s *Server) Close() error {
	s.drain()
	if s.Tournaments != nil {
		s.Tournaments.Close()
	}
	if s.Arena != nil {
		s.Arena.Close()
	}
	if s.Counter != nil {
		s.Counter.Close()
	}
	if s.Desk != nil {
		s.Desk.Close()
	}
	s.pruning.Wait()
	return s.Store.Close()
}

package mcpserver

import (
	"cmp"

	"github.com/fairtable/fairtable/internal/nash"
	"github.com/fairtable/fairtable/internal/store"
)

func (s *Server) statistics() nash.Statistics { return nash.Statistics{Arena: s.Arena, Gate: s.Gate} }

// subject is whose statistics are asked for: by default, the caller's own.
func (c *call) subject() string { return cmp.Or(c.text("mac_addr"), c.caller.Name) }

func (s *Server) getPlayerStats(c *call) (any, error) {
	name, game := c.subject(), c.text("game_id")
	if c.err != nil {
		return nil, c.err
	}
	return s.statistics().PlayerStats(c.ctx, name, game)
}

func (s *Server) getPlayerRecords(c *call) (any, error) {
	name, game := c.subject(), c.text("game_id")
	page := store.Page{Limit: c.integer("limit", nash.DefaultRecords), Offset: c.integer("offset", 0)}
	if c.err != nil {
		return nil, c.err
	}
	return s.statistics().PlayerRecords(c.ctx, name, game, page)
}

func (s *Server) getLeaderboard(c *call) (any, error) {
	game, sortBy, limit := c.text("game_id"), c.text("sort_by"), c.integer("limit", nash.DefaultLeaderboard)
	if c.err != nil {
		return nil, c.err
	}
	return s.statistics().Leaderboard(c.ctx, game, sortBy, limit)
}

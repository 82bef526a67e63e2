package server

import (
	"context"
	"time"

	"github.com/fairtable/fairtable/internal/store"
)

const pruneEvery = time.Hour

// retain deletes what is older than the Config's Retain, now and every hour, until ctx ends.
func (s *Server) retain(ctx context.Context) {
	for tick := time.Tick(pruneEvery); ; {
		n, err := s.Store.Prune(ctx, time.Now().Add(-s.config.Retain))
		if n != (store.Pruned{}) {
			s.config.Log.Info("pruned", "matches", n.Matches, "duels", n.Duels, "tournaments", n.Tournaments, "menus", n.Menus)
		}
		if err != nil && ctx.Err() == nil {
			s.config.Log.Error("pruning failed, and goes on in an hour", "error", err)
		}
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
	}
}

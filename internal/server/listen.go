package server

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/fairtable/fairtable/internal/api"
)

const (
	maxHeaders = 32 << 10 // bytes
	maxIdle    = 2 * time.Minute
	grace      = 15 * time.Second // for calls in hand, once the server is told to stop
)

// Serve answers on a listener until ctx is done and Linger is over. Then waits and
// streams end at once, calls in hand finish, and it returns nil.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	var silent silentConns
	web := &http.Server{
		Handler: s.handler, MaxHeaderBytes: maxHeaders, IdleTimeout: maxIdle,
		ReadHeaderTimeout: cmp.Or(s.config.Patience, api.DefaultPatience),
		ErrorLog:          slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
		ConnState:         silent.track,
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
		s.stopping.Store(true)
		time.Sleep(s.config.Linger)
	}
	s.config.Log.Info("stopping", "live_matches", s.Arena.Counts().LiveMatches)
	// Only once no connection is reused, or agents would ask again without pause.
	web.RegisterOnShutdown(s.drain)
	web.RegisterOnShutdown(silent.close)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if web.Shutdown(ctx) != nil {
		s.config.Log.Warn("calls that did not finish in time were cut off")
		web.Close()
	}
	return err
}

// silentConns are connections that have asked nothing yet. Browsers and pools
// open them ahead of need, and Shutdown would give each five seconds.
type silentConns struct{ conns sync.Map }

func (s *silentConns) track(conn net.Conn, state http.ConnState) {
	if state == http.StateNew {
		s.conns.Store(conn, nil)
	} else {
		s.conns.Delete(conn)
	}
}

func (s *silentConns) close() {
	for conn := range s.conns.Range {
		conn.(net.Conn).Close()
	}
}

package api

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/fault"
)

// metrics are labelled only by route pattern and status, never by what a caller wrote.
type metrics struct {
	registry  *prometheus.Registry
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
}

func newMetrics(arena *lobby.Arena, streams *access.Quota) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	gauge := func(name, help string, read func() int) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	counter := func(name, help string, read func() int64) {
		add.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	gauge("fairtable_live_matches", "Matches in play.", func() int { return arena.Counts().LiveMatches })
	gauge("fairtable_queued_players", "Players in a queue.", func() int { return arena.Queued(context.Background()) })
	gauge("fairtable_waiting_calls", "Calls that wait for a seat or a turn.", func() int { return arena.Counts().Waiting })
	gauge("fairtable_open_streams", "Event streams that are open.", streams.Open)
	counter("fairtable_moves_total", "Moves stored.", func() int64 { return arena.Counts().Moves })
	counter("fairtable_matches_started_total", "Matches started.", func() int64 { return arena.Counts().Started })
	counter("fairtable_matches_ended_total", "Matches ended.", func() int64 { return arena.Counts().Ended })
	return &metrics{
		registry: registry,
		requests: add.NewCounterVec(prometheus.CounterOpts{Name: "fairtable_http_requests_total", Help: "Requests answered."}, []string{"route", "status"}),
		durations: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "fairtable_http_request_duration_seconds", Help: "Time to answer, waits and streams included.",
			Buckets: []float64{.001, .005, .025, .1, .5, 2.5, 10, 20},
		}, []string{"route"}),
	}
}

// observe counts and logs a request. It leaves out the URL, which may hold a
// name, or a token pasted by mistake.
func (a *api) observe(w *response, pattern string, start time.Time) {
	if _, known := a.needs[pattern]; !known {
		pattern = "other"
	}
	status, took := cmp.Or(w.status, http.StatusOK), time.Since(start)
	a.metrics.requests.WithLabelValues(pattern, strconv.Itoa(status)).Inc()
	a.metrics.durations.WithLabelValues(pattern).Observe(took.Seconds())
	a.Log.Debug("request", "route", pattern, "status", status, "took", took)
}

// operationRoutes are for whatever keeps the server running.
func (a *api) operationRoutes() {
	a.handle("GET /metrics", access.Anyone, promhttp.HandlerFor(a.metrics.registry, promhttp.HandlerOpts{}))
	a.handleJSON(healthPattern, access.Anyone, func(r *http.Request) (any, error) {
		if a.Stopping() {
			return nil, fault.New(fault.Unavailable, "shutting-down", "the server is shutting down", "服务器正在关闭")
		}
		ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
		defer cancel()
		if err := a.Arena.Store.Ping(ctx); err != nil {
			if fault.Of(err).Code == fault.StoreDown {
				return nil, err
			}
			a.Log.Error("the database cannot be read", "error", err)
			return nil, fault.New(fault.Unavailable, fault.StoreDown, "the database cannot be read", "无法读取数据库")
		}
		return map[string]string{"status": "ok"}, nil
	})
}

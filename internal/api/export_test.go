package api

import (
	"context"
	"iter"
	"net/http"

	"github.com/fairtable/fairtable/internal/access"
)

// Pages are the paths that the web app draws.
var Pages = pages

// AddRoute adds a route of a test's own. With no need, it goes straight on the mux.
func AddRoute(h http.Handler, pattern string, need access.Need, serve http.HandlerFunc) {
	if need == 0 {
		h.(*api).mux.Handle(pattern, serve)
	} else {
		h.(*api).handle(pattern, need, serve)
	}
}

// AddStream serves events at /api/v1/test.
func AddStream(h http.Handler, events iter.Seq2[string, error]) {
	stream(h.(*api), op{Route: "GET /test", Need: access.Anyone, ID: "test"}, func(string) int { return 0 },
		func(context.Context, *struct{}) (iter.Seq2[string, error], error) { return events, nil })
}

package api

import (
	"context"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/store"
)

const prefix = "/api/v1"

// An op describes one route of /api/v1.
type op struct {
	Route   string // a method and a path under /api/v1, such as "GET /games/{game}"
	Need    access.Need
	ID      string // names it in generated clients
	Summary string
	Status  int // on success; 200 by default
}

// Needs lists every route of a handler from [New], with who may call it.
func Needs(h http.Handler) map[string]access.Need { return h.(*api).needs }

// handle adds a route that is not part of the OpenAPI document.
func (a *api) handle(pattern string, need access.Need, h http.Handler) {
	a.needs[pattern] = need
	a.mux.Handle(pattern, h)
}

// route adds a route that answers with the JSON of what serve returns. In holds
// the parameters and the Body, as huma reads them.
func route[In, Out any](a *api, o op, serve func(context.Context, *In) (Out, error)) {
	type reply struct{ Body Out }
	register(a, a.operation(o), func(ctx context.Context, in *In) (*reply, error) {
		body, err := serve(ctx, in)
		return &reply{body}, err
	})
}

// register is route for an Out that is huma's own, with headers and a Body.
func register[In, Out any](a *api, operation huma.Operation, serve func(context.Context, *In) (*Out, error)) {
	huma.Register(a.huma, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := serve(ctx, in)
		if err != nil {
			return nil, a.problemOf(ctx, err)
		}
		return out, nil
	})
}

// operation enters a route's need in the table, and describes the route to huma.
func (a *api) operation(o op) huma.Operation {
	method, path, _ := strings.Cut(o.Route, " ")
	a.needs[method+" "+prefix+path] = o.Need
	return huma.Operation{
		Method: method, Path: prefix + path, OperationID: o.ID, Summary: o.Summary, DefaultStatus: o.Status,
		Description: needTexts[o.Need], Security: securityOf(o.Need),
		MaxBodyBytes: -1, BodyReadTimeout: -1, // the guards have read the body by now
	}
}

// Paging is the parameters of a list. Huma reads only exported embedded types.
type Paging struct {
	Limit  int `query:"limit" default:"50" minimum:"1" maximum:"100" doc:"The most items to return."`
	Offset int `query:"offset" minimum:"0" maximum:"1000000000" doc:"How many items to skip."`
}

// A page is a part of a list.
type page[T any] struct {
	Items []T `json:"items"`
	Next  int `json:"next_offset,omitempty" doc:"The offset of the next page. The last page has none."`
}

// paged fetches one row more than was asked for, to learn whether there is a next page.
func paged[T any](p Paging, fetch func(store.Page) ([]T, error)) (page[T], error) {
	items, err := fetch(store.Page{Limit: p.Limit + 1, Offset: p.Offset})
	if len(items) > p.Limit {
		return page[T]{items[:p.Limit], p.Offset + p.Limit}, err
	}
	return page[T]{Items: append([]T{}, items...)}, err
}

// pageOf is paged for a list that is in memory.
func pageOf[T any](p Paging, all []T) (page[T], error) {
	return paged(p, func(want store.Page) ([]T, error) { return all[min(want.Offset, len(all)):], nil })
}

package api

import (
	"context"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/ordering/counter"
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

// deleteRoute adds a route that answers 204.
func deleteRoute[In any](a *api, o op, serve func(context.Context, *In) error) {
	register(a, a.operation(o), func(ctx context.Context, in *In) (*struct{}, error) { return nil, serve(ctx, in) })
}

// fileRoute adds a route that answers with a file, whose Content is the type that describes it.
func fileRoute[Content, In, Out any](a *api, o op, media, about string, serve func(context.Context, *In) (*Out, error)) {
	operation := a.operation(o)
	operation.Responses = a.responses(media, reflect.TypeFor[Content](), about)
	register(a, operation, serve)
}

// strictRoute is route for a body that huma does not read. It is read as MCP's
// arguments are: with the same messages in both languages, and no repeated field.
func strictRoute[Request, Out any](a *api, o op, serve func(context.Context, Request) (Out, error)) {
	strictRouteWith(a, o, func(ctx context.Context, _ RawJSON, request Request) (Out, error) { return serve(ctx, request) })
}

// strictRouteWith is strictRoute for a call that also has parameters. In holds them, and embeds [RawJSON].
func strictRouteWith[In interface{ body() []byte }, Request, Out any](a *api, o op, serve func(context.Context, In, Request) (Out, error)) {
	type reply struct{ Body Out }
	operation := a.operation(o)
	operation.RequestBody = &huma.RequestBody{Required: true}
	register(a, operation, func(ctx context.Context, in *In) (*reply, error) {
		var request Request
		if err := counter.Decode((*in).body(), &request); err != nil {
			return nil, err
		}
		body, err := serve(ctx, *in, request)
		return &reply{body}, err
	})
	// Huma has just described the body as mere bytes.
	operation.RequestBody.Content = map[string]*huma.MediaType{"application/json": {Schema: a.schemaOf(reflect.TypeFor[Request]())}}
}

// RawJSON is a body that has not been read yet.
type RawJSON struct{ RawBody []byte }

func (r RawJSON) body() []byte { return r.RawBody }

// ByID is the parameter that names what a call is about.
type ByID struct {
	ID string `path:"id"`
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

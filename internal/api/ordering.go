package api

import (
	"context"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/order"
)

func (a *api) orderingRoutes() {
	a.orderingSchemas()
	route(a, op{Route: "GET /menus", Need: access.Anyone, ID: "listMenus", Summary: "List the demo menu, then the imported ones"},
		func(ctx context.Context, in *Paging) (page[counter.MenuInfo], error) {
			return paged(*in, func(p store.Page) ([]counter.MenuInfo, error) { return a.Counter.Menus(ctx, p) })
		})
	route(a, op{Route: "GET /menus/{id}", Need: access.Anyone, ID: "getMenu", Summary: "Fetch a menu"},
		func(ctx context.Context, in *ByID) (*counter.Menu, error) { return a.Counter.Menu(ctx, in.ID) })
	strictRoute(a, op{Route: "POST /menus", Need: access.OperatorOnly, ID: "importMenu", Summary: "Import a menu, or make one of saved replies"}, a.Counter.Import)
	strictRoute(a, op{Route: "POST /orders", Need: access.Trusted, ID: "planOrder", Summary: "Find the cheapest order; nothing is bought or stored"}, a.Counter.Order)
	strictRoute(a, op{Route: "POST /judgements", Need: access.Trusted, ID: "judgePlan", Summary: "Check and score a plan"}, a.Counter.Judge)
	a.duelRoutes()
}

// strictRoute is route for a body that the counter reads itself, as it does for
// MCP: with the same messages in both languages, and no repeated field.
func strictRoute[Request, Out any](a *api, o op, serve func(context.Context, Request) (Out, error)) {
	type reply struct{ Body Out }
	operation := a.operation(o)
	operation.RequestBody = &huma.RequestBody{Required: true}
	register(a, operation, func(ctx context.Context, in *struct{ RawBody []byte }) (*reply, error) {
		var request Request
		if err := counter.Decode(in.RawBody, &request); err != nil {
			return nil, err
		}
		body, err := serve(ctx, request)
		return &reply{body}, err
	})
	operation.RequestBody.Content = map[string]*huma.MediaType{"application/json": {Schema: a.schemaOf(reflect.TypeFor[Request]())}}
}

func (a *api) schemaOf(t reflect.Type) *huma.Schema {
	return a.huma.OpenAPI().Components.Schemas.Schema(t, true, "")
}

// orderingSchemas says what reflection cannot see.
func (a *api) orderingSchemas() {
	schemas := a.huma.OpenAPI().Components.Schemas
	schemas.RegisterTypeAlias(reflect.TypeFor[score.Points](), reflect.TypeFor[float64]())
	schemas.RegisterTypeAlias(reflect.TypeFor[counter.Yuan](), reflect.TypeFor[float64]())
	schemas.RegisterTypeAlias(reflect.TypeFor[counter.Document](), reflect.TypeFor[any]())
	whole := func(t reflect.Type) *huma.Schema { return schemas.SchemaFromRef(a.schemaOf(t).Ref) }

	documents := map[string]*huma.Schema{
		"menu": a.schemaOf(reflect.TypeFor[order.Menu]()), "task": a.schemaOf(reflect.TypeFor[order.Task]()),
		"plan": a.schemaOf(reflect.TypeFor[order.Plan]()), "config": a.schemaOf(reflect.TypeFor[duel.Config]()),
	}
	for _, request := range []any{counter.Problem{}, counter.JudgeRequest{}, counter.DuelRequest{}, counter.ImportRequest{}} {
		fields := whole(reflect.TypeOf(request)).Properties
		for name, document := range documents {
			if fields[name] != nil {
				fields[name] = &huma.Schema{OneOf: []*huma.Schema{document, {Type: huma.TypeString, Description: "The same, as text."}}}
			}
		}
	}

	// A cancelled duel's entry has no plan and no rating.
	entry, card := whole(reflect.TypeFor[duel.Entry]()), whole(reflect.TypeFor[score.Card]())
	entry.Properties["plan"] = &huma.Schema{OneOf: []*huma.Schema{documents["plan"], {Type: "null"}}}
	entry.Required = slices.DeleteFunc(entry.Required, func(name string) bool {
		return card.Properties[name] != nil && name != "eligible" && name != "score"
	})
}

package api

import (
	"context"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/store"
)

func (a *api) orderingRoutes() {
	a.liveSchemas()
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
	strictRoute(a, op{Route: "POST /tasks", Need: access.Trusted, ID: "draftTask",
		Summary: "Turn a sentence, a team's file or wishes into a task, and say what was understood; nothing is stored"}, a.Counter.Task)
	a.duelRoutes()
	a.liveRoutes()
}

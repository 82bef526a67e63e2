package api

import (
	"context"
	"net/http"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/butler/memory"
)

// OwnMemory proves that a memory is the caller's.
type OwnMemory struct {
	Token string `header:"Memory-Token" required:"true"`
}

// Remembering is OwnMemory for a route that also works without.
type Remembering struct {
	Memory string `header:"Memory-Token" doc:"The caller's memory, if they keep one."`
}

func (a *api) memoryRoutes() {
	route(a, op{Route: "POST /memory", Need: access.Dining, ID: "startMemory", Status: http.StatusCreated, Summary: "Start a memory, and get its token"},
		func(ctx context.Context, _ *struct{}) (*desk.Recollection, error) { return a.Desk.NewMemory(ctx) })
	route(a, op{Route: "GET /memory", Need: access.Anyone, ID: "getMemory", Summary: "See all that is remembered"},
		func(ctx context.Context, in *OwnMemory) (*desk.Recollection, error) {
			return a.Desk.Memory(ctx, in.Token)
		})
	strictRouteWith(a, op{Route: "POST /memory/changes", Need: access.Anyone, ID: "changeMemory", Summary: "Pause or resume, add needs, record or rate a meal, or forget"},
		func(ctx context.Context, in struct {
			OwnMemory
			RawJSON
		}, e desk.MemoryEdit) (*desk.Recollection, error) {
			return a.Desk.EditMemory(ctx, in.Token, e)
		})
	route(a, op{Route: "GET /memory/export", Need: access.Anyone, ID: "exportMemory", Summary: "Get the memory as it is stored"},
		func(ctx context.Context, in *OwnMemory) (*memory.Memory, error) {
			return a.Desk.ExportMemory(ctx, in.Token)
		})
	deleteRoute(a, op{Route: "DELETE /memory", Need: access.Anyone, ID: "deleteMemory", Summary: "Delete the memory for good"},
		func(_ context.Context, in *OwnMemory) error { return a.Desk.DeleteMemory(in.Token) })
}

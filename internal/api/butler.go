package api

import (
	"context"
	"net/http"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/butler/eat"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/store"
)

func (a *api) butlerRoutes() {
	a.butlerSchemas()
	route(a, op{Route: "GET /needs", Need: access.Anyone, ID: "listNeeds", Summary: "List every kind of need with its values, to build a form from"},
		func(context.Context, *struct{}) (page[constraint.Field], error) {
			return page[constraint.Field]{Items: constraint.Vocabulary()}, nil
		})
	strictRoute(a, op{Route: "POST /readings", Need: access.Dining, ID: "readNeeds", Summary: "Find the musts and wishes in a message; nothing is stored"}, a.Desk.Read)
	strictRoute(a, op{Route: "POST /decisions", Need: access.Dining, ID: "decideGroup", Summary: "Decide for a whole group at once; nothing is stored"}, a.Desk.Decide)
	route(a, op{Route: "GET /picks/questions", Need: access.Anyone, ID: "listMealQuestions", Summary: "List the few questions to ask in place of a sentence"},
		func(context.Context, *struct{}) (page[group.Question], error) {
			return page[group.Question]{Items: eat.Questions()}, nil
		})
	strictRouteWith(a, op{Route: "POST /picks", Need: access.Dining, ID: "pickMeal", Summary: "Pick three places for a meal"},
		func(ctx context.Context, in personalCall, r desk.EatRequest) (*desk.Picks, error) {
			return a.Desk.Eat(ctx, r, in.Memory)
		})
	strictRouteWith(a, op{Route: "POST /outings", Need: access.Dining, ID: "planWeekend", Summary: "Plan three routes for a day out"},
		func(ctx context.Context, in personalCall, r desk.WeekendRequest) (*desk.Outings, error) {
			return a.Desk.Weekend(ctx, r, in.Memory)
		})
	a.placeRoutes()
	a.groupRoutes()
	a.memoryRoutes()
}

type personalCall struct {
	Remembering
	RawJSON
}

func (a *api) placeRoutes() {
	route(a, op{Route: "GET /places", Need: access.Anyone, ID: "listPlaceSets", Summary: "List the sets of places, the default first"},
		func(ctx context.Context, _ *struct{}) (page[desk.PlaceSet], error) {
			all, err := a.Desk.PlaceSets(ctx)
			return page[desk.PlaceSet]{Items: all}, err
		})
	route(a, op{Route: "GET /places/{id}", Need: access.Anyone, ID: "findPlaces", Summary: "List or search the places of a set"},
		func(ctx context.Context, in *struct {
			ByID
			Paging
			Text string `query:"q" maxLength:"100" doc:"Part of a name, category or address."`
		}) (*desk.Found, error) {
			return a.Desk.FindPlaces(ctx, in.ID, in.Text, store.Page(in.Paging))
		})
	strictRoute(a, op{Route: "POST /places", Need: access.OperatorOnly, ID: "importPlaces", Status: http.StatusCreated, Summary: "Import a set of places"}, a.Desk.ImportPlaces)
	deleteRoute(a, op{Route: "DELETE /places/{id}", Need: access.OperatorOnly, ID: "deletePlaces", Summary: "Delete an imported set"},
		func(_ context.Context, in *ByID) error { return a.Desk.DeletePlaces(in.ID) })
}

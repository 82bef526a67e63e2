package api

import (
	"context"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/mcd/live"
	"github.com/fairtable/fairtable/internal/mcd/official"
	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/order/judge"
)

type storeSearch struct {
	City    string `query:"city" doc:"In Chinese, such as 上海. Needed, with keyword, unless the channel is delivery."`
	Keyword string `query:"keyword" doc:"A street, a station or a building."`
	Channel string `query:"channel" doc:"pickup (the default), drive-through or delivery."`
	Address string `query:"address" doc:"For delivery, a saved address's id. Needless if only one is saved."`
}

type campaignDay struct {
	Date string `query:"date" doc:"A day to look around, such as 2026-10-14. By default, this month."`
}

// liveRoutes call McDonald's with the operator's own token. Nothing is ordered.
func (a *api) liveRoutes() {
	route(a, op{Route: "GET /live", Need: access.OperatorOnly, ID: "getLiveStatus", Summary: "Say whether McDonald's can be called, and how far a fetch is"},
		func(ctx context.Context, _ *struct{}) (counter.LiveStatus, error) { return a.Counter.LiveStatus(ctx) })
	route(a, op{Route: "GET /live/stores", Need: access.OperatorOnly, ID: "findStores", Summary: "Find real stores"},
		func(ctx context.Context, in *storeSearch) (*counter.Listed[reply.Restaurant], error) {
			return a.Counter.Stores(ctx, live.Search(*in))
		})
	route(a, op{Route: "GET /live/addresses", Need: access.OperatorOnly, ID: "listAddresses", Summary: "List the operator's saved delivery addresses"},
		func(ctx context.Context, _ *struct{}) (*counter.Listed[reply.Address], error) {
			return a.Counter.Addresses(ctx)
		})
	route(a, op{Route: "GET /live/campaigns", Need: access.OperatorOnly, ID: "listCampaigns", Summary: "List McDonald's campaigns"},
		func(ctx context.Context, in *campaignDay) (*counter.Listed[reply.Campaign], error) {
			return a.Counter.Campaigns(ctx, in.Date)
		})
	strictRoute(a, op{Route: "POST /live/menus", Need: access.OperatorOnly, ID: "fetchMenu", Summary: "Fetch and store a real store's menu; this takes up to a minute"}, a.Counter.Fetch)
	strictRoute(a, op{Route: "POST /live/quotes", Need: access.OperatorOnly, ID: "quotePlan", Summary: "Have a fetched menu's store price a plan"}, a.Counter.Quote)
}

// liveSchemas must come before any schema that holds these types.
func (a *api) liveSchemas() {
	schemas := a.huma.OpenAPI().Components.Schemas
	schemas.RegisterTypeAlias(reflect.TypeFor[official.Mode](), reflect.TypeFor[menuMode]())
	schemas.RegisterTypeAlias(reflect.TypeFor[judge.PriceStatus](), reflect.TypeFor[priceStatus]())
	schemas.RegisterTypeAlias(reflect.TypeFor[source.Channel](), reflect.TypeFor[channel]())
	schemas.RegisterTypeAlias(reflect.TypeFor[source.Finding](), reflect.TypeFor[lineFinding]())
}

type (
	menuMode    string
	priceStatus string
	channel     string
	lineFinding string
)

func (menuMode) Schema(huma.Registry) *huma.Schema {
	return enum(official.Auto, official.Mock, official.Replay, official.Live)
}

func (priceStatus) Schema(huma.Registry) *huma.Schema {
	return enum(judge.Verified, judge.Mismatch, judge.NotVerified)
}

func (channel) Schema(huma.Registry) *huma.Schema {
	return enum(source.Pickup, source.DriveThrough, source.Delivery)
}

func (lineFinding) Schema(huma.Registry) *huma.Schema {
	return enum(source.Same, source.OtherPrice, source.OtherQuantity, source.OtherCode, source.Dropped, source.Unasked)
}

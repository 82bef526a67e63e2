package api

import (
	"context"
	"iter"
	"net/http"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

func (a *api) duelRoutes() {
	strictRoute(a, op{Route: "POST /duels", Need: access.Trusted, ID: "startDuel", Summary: "Start a duel", Status: http.StatusCreated},
		func(ctx context.Context, r counter.DuelRequest) (*counter.Ticket, error) {
			return a.Counter.StartDuel(ctx, access.From(ctx), r)
		})
	route(a, op{Route: "GET /duels", Need: access.Anyone, ID: "listDuels", Summary: "List duels, the latest first"},
		func(ctx context.Context, in *Paging) (page[counter.DuelInfo], error) {
			return paged(*in, func(p store.Page) ([]counter.DuelInfo, error) { return a.Counter.Duels(ctx, p) })
		})
	route(a, op{Route: "GET /duels/{id}", Need: access.Anyone, ID: "getDuel", Summary: "Fetch a duel, with its record if it has one"},
		func(ctx context.Context, in *ByID) (*counter.Duel, error) { return a.Counter.Duel(ctx, in.ID) })
	route(a, op{Route: "POST /duels/{id}/cancel", Need: access.Trusted, ID: "cancelDuel", Summary: "Cancel a duel, as its starter or the operator"}, a.cancelDuel)
	stream(a, op{Route: "GET /duels/{id}/events", Need: access.Anyone, ID: "followDuel", Summary: "Follow each agent's steps, then the verdict"},
		func(e counter.Event) int { return e.ID }, a.duelEvents)

	fileRoute[duel.Record](a, op{Route: "GET /duels/{id}/record", Need: access.Anyone, ID: "getDuelRecord", Summary: "Download a duel's record"},
		"application/json", "The file that fairtable verify checks.", a.duelRecord)
	fileRoute[string](a, op{Route: "GET /duels/{id}/report", Need: access.Anyone, ID: "getDuelReport", Summary: "Read a duel's report"},
		"text/html", "One page, which loads nothing and runs no script.", a.duelReport)
}

type cancellation struct {
	Key string `json:"cancel_key,omitempty" doc:"From starting the duel. The player who started it and the operator need none."`
}

func (a *api) cancelDuel(ctx context.Context, in *struct {
	ByID
	Body *cancellation
}) (*counter.Duel, error) {
	var key string
	if in.Body != nil {
		key = in.Body.Key
	}
	return a.Counter.CancelDuel(ctx, access.From(ctx), in.ID, key)
}

func (a *api) duelRecord(ctx context.Context, in *ByID) (*download, error) {
	d, err := a.Counter.Result(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	return attachment("application/json", d.ID+".json", d.Stored), nil
}

func (a *api) duelReport(ctx context.Context, in *struct {
	ByID
	Lang lang.Lang `query:"lang" enum:"en,zh" default:"en"`
}) (*reportPage, error) {
	d, err := a.Counter.Result(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	html, err := d.Report(true).HTML(in.Lang)
	return &reportPage{"text/html; charset=utf-8", reportPolicy, html}, err
}

func (a *api) duelEvents(ctx context.Context, in *struct {
	ByID
	Resume
}) (iter.Seq2[counter.Event, error], error) {
	return a.Counter.Follow(ctx, in.ID, in.after())
}

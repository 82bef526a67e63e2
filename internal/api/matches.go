package api

import (
	"context"
	"iter"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

func (a *api) matchRoutes() {
	route(a, op{Route: "GET /matches", Need: access.Anyone, ID: "listMatches", Summary: "List matches, the latest first"}, a.listMatches)
	route(a, op{Route: "GET /matches/{id}", Need: access.Anyone, ID: "getMatch", Summary: "Get a match as the caller may see it"}, a.getMatch)
	stream(a, op{Route: "GET /matches/{id}/events", Need: access.Anyone, ID: "watchMatch", Summary: "Follow a match, move by move"},
		func(e lobby.Event) int { return e.Number }, a.watchMatch)
	fileRoute[match.Record](a, op{Route: "GET /matches/{id}/record", Need: access.Anyone, ID: "getRecord", Summary: "Download a finished match's record"},
		"application/json", "The file that fairtable verify checks.", a.getRecord)
}

// Guest is the parameter with which a caller without a token says who they are.
type Guest struct {
	As string `query:"as" doc:"A guest's name, where guests are on. A player's token needs none."`
}

// InMatch is the parameters of a call about one match.
type InMatch struct {
	ID string `path:"id"`
	Guest
}

func (a *api) identify(ctx context.Context, g Guest) (access.Identity, error) {
	return a.Gate.Identify(ctx, access.From(ctx), g.As)
}

// viewer decides what a caller sees of a live match. An operator who sits down
// as a guest sees that seat alone.
func (a *api) viewer(ctx context.Context, g Guest) (lobby.Viewer, error) {
	caller := access.From(ctx)
	if caller.Role != access.Player && g.As == "" {
		return lobby.Viewer{God: a.isOperator(ctx)}, nil
	}
	who, err := a.identify(ctx, g)
	return lobby.Viewer{Who: who}, err
}

func (a *api) isOperator(ctx context.Context) bool {
	return a.Gate.Allow(access.From(ctx), access.OperatorOnly) == nil
}

func (a *api) listMatches(ctx context.Context, in *struct {
	Game  string `query:"game"`
	Phase string `query:"phase" enum:"live,ended" doc:"By default, both."`
	Paging
}) (page[*lobby.Summary], error) {
	return paged(in.Paging, func(p store.Page) ([]*lobby.Summary, error) {
		game, err := a.gameFilter(in.Game)
		if err != nil {
			return nil, err
		}
		return a.Arena.Matches(ctx, lobby.Viewer{God: a.isOperator(ctx)}, store.MatchFilter{Game: game, Live: in.Phase == "live", Ended: in.Phase == "ended"}, p)
	})
}

func (a *api) getMatch(ctx context.Context, in *InMatch) (*lobby.Snapshot, error) {
	v, err := a.viewer(ctx, in.Guest)
	if err != nil {
		return nil, err
	}
	return a.Arena.Look(ctx, v, in.ID)
}

func (a *api) watchMatch(ctx context.Context, in *struct {
	InMatch
	Resume
}) (iter.Seq2[lobby.Event, error], error) {
	v, err := a.viewer(ctx, in.Guest)
	if err != nil {
		return nil, err
	}
	if in.after() >= 0 {
		switch now, err := a.Arena.Look(ctx, v, in.ID); {
		case err != nil:
			return nil, err
		case now.Result != nil && in.after() >= now.Moves:
			return nil, nil
		case in.after() > now.Moves:
			return nil, fault.New(fault.Invalid, "no-such-event", "this match has no event %d yet; its latest is %d", "这场对局还没有第 %d 个事件；最新的是第 %d 个", in.after(), now.Moves)
		}
	}
	return a.Arena.Watch(ctx, v, in.ID, in.after())
}

func (a *api) getRecord(ctx context.Context, in *ByID) (*download, error) {
	record, err := a.Arena.Record(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	return attachment("application/json", in.ID+".json", record.Encode()), nil
}

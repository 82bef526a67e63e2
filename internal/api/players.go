package api

import (
	"context"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

func (a *api) playerRoutes() {
	route(a, op{Route: "GET /me", Need: access.Anyone, ID: "whoAmI", Summary: "Say who the caller is"}, a.whoAmI)
	route(a, op{Route: "GET /players", Need: access.Anyone, ID: "listPlayers", Summary: "List the registered players"}, a.listPlayers)
	route(a, op{Route: "GET /players/{name}", Need: access.Anyone, ID: "getPlayer", Summary: "Get the statistics of a player, guest or bot"}, a.getPlayer)
	route(a, op{Route: "GET /players/{name}/matches", Need: access.Anyone, ID: "listPlayerMatches", Summary: "List the matches that they have finished"}, a.listPlayerMatches)
	route(a, op{Route: "GET /leaderboards/{game}", Need: access.Anyone, ID: "getLeaderboard", Summary: "Rank a game's players"}, a.getLeaderboard)
}

type me struct {
	Role        access.Role   `json:"role"`
	Guests      bool          `json:"guests" doc:"Whether a bare name may play on this server."`
	Player      *lobby.Player `json:"player,omitempty" doc:"Who the caller plays as."`
	Match       string        `json:"match,omitempty" doc:"The id of that player's live match."`
	ButlerModel bool          `json:"butler_model,omitempty" doc:"Whether the butler has a model to ask for advice."`
}

func (a *api) whoAmI(ctx context.Context, in *Guest) (me, error) {
	answer := me{Role: access.From(ctx).Role, Guests: a.Gate.Guests(), ButlerModel: a.Desk.Advisor != nil}
	v, err := a.viewer(ctx, *in)
	if err != nil || v.Who.Kind == "" {
		return answer, err
	}
	answer.Player = &lobby.Player{Name: v.Who.String(), Kind: v.Who.Kind}
	switch state, err := a.Arena.State(ctx, v.Who, "", 0); {
	case err == nil:
		answer.Match = state.Match.ID
	case fault.Of(err).Kind != fault.NotFound:
		return answer, err
	}
	return answer, nil
}

// registration gives the store's row a schema name of its own.
type registration store.Player

func (a *api) listPlayers(ctx context.Context, in *Paging) (page[registration], error) {
	return paged(*in, func(p store.Page) (all []registration, _ error) {
		players, err := a.Gate.Players(ctx, p)
		for _, player := range players {
			all = append(all, registration(player))
		}
		return all, err
	})
}

// OfPlayer is the parameters of a question about somebody's past.
type OfPlayer struct {
	Name  string `path:"name"`
	Guest bool   `query:"guest" doc:"Ask about the guest of this name, even if it has been registered since."`
	Game  string `query:"game" doc:"By default, every game."`
}

func (a *api) subject(ctx context.Context, in OfPlayer) (who access.Identity, game string, err error) {
	if game, err = a.gameFilter(in.Game); err != nil || in.Guest {
		return access.Identity{Kind: access.Guest, Name: in.Name}, game, err
	}
	who, err = a.Gate.Lookup(ctx, in.Name)
	return who, game, err
}

func (a *api) getPlayer(ctx context.Context, in *OfPlayer) (lobby.Stats, error) {
	who, game, err := a.subject(ctx, *in)
	if err != nil {
		return lobby.Stats{}, err
	}
	return a.Arena.Stats(ctx, who, game)
}

func (a *api) listPlayerMatches(ctx context.Context, in *struct {
	OfPlayer
	Paging
}) (page[*lobby.Summary], error) {
	return paged(in.Paging, func(p store.Page) ([]*lobby.Summary, error) {
		who, game, err := a.subject(ctx, in.OfPlayer)
		if err != nil {
			return nil, err
		}
		return a.Arena.History(ctx, who, game, p)
	})
}

var rankings = map[string]store.Ranking{"wins": store.ByWins, "win_rate": store.ByWinRate, "score": store.ByScore, "rating": lobby.ByRating}

func (a *api) getLeaderboard(ctx context.Context, in *struct {
	Game  string `path:"game"`
	By    string `query:"by" enum:"wins,win_rate,score,rating" default:"wins" doc:"By rating, only rated matches and their players count."`
	Rated bool   `query:"rated" doc:"Count rated matches alone."`
	Paging
}) (page[lobby.Standing], error) {
	return paged(in.Paging, func(p store.Page) ([]lobby.Standing, error) {
		g, err := a.findGame(in.Game)
		if err != nil {
			return nil, err
		}
		return a.Arena.Leaderboard(ctx, g.ID, in.Rated, rankings[in.By], p)
	})
}

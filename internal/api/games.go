package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/lang"
)

func (a *api) gameRoutes() {
	route(a, op{Route: "GET /games", Need: access.Anyone, ID: "listGames", Summary: "List the games"}, a.listGames)
	route(a, op{Route: "GET /games/{game}", Need: access.Anyone, ID: "getGame", Summary: "Get a game, with its rules for some options"}, a.getGame)
}

type gameInfo struct {
	ID      string        `json:"id"`
	Title   lang.Text     `json:"title"`
	Version int           `json:"version"`
	Seats   game.Seats    `json:"seats"`
	Bots    []string      `json:"bots" doc:"Each can be given as the opponent."`
	Options []game.Option `json:"options"`
	Rated   bool          `json:"rated" doc:"Whether any match of it can be rated."`
}

type gameRules struct {
	Game   gameInfo  `json:"game"`
	Rules  lang.Text `json:"rules"`
	TickMS int64     `json:"tick_ms,omitempty" doc:"The time for each move, in a game of ticks."`
}

func (a *api) infoOf(g game.Game) gameInfo {
	return gameInfo{g.ID, g.Title, g.Version, g.Seats, games.BotNames(g), append([]game.Option{}, g.Options...), !slices.Contains(a.Arena.Unrated, g.ID)}
}

func (a *api) listGames(_ context.Context, in *Paging) (page[gameInfo], error) {
	var all []gameInfo
	for _, g := range a.Games {
		all = append(all, a.infoOf(g))
	}
	return pageOf(*in, all)
}

func (a *api) getGame(_ context.Context, in *struct {
	Game    string   `path:"game"`
	Seats   int      `query:"seats" doc:"The size of the table; by default the game's usual one."`
	Options []string `query:"option,explode" doc:"One of the game's options, as name=value. It may be repeated."`
}) (gameRules, error) {
	g, err := a.findGame(in.Game)
	if err != nil {
		return gameRules{}, err
	}
	given, err := games.ParseOptions(in.Options)
	if err != nil {
		return gameRules{}, fault.From(fault.Invalid, "bad-options", err)
	}
	seats := cmp.Or(in.Seats, g.Seats.Default)
	options, err := g.Configure(seats, given)
	if err != nil {
		return gameRules{}, fault.From(fault.Invalid, "bad-options", err)
	}
	rules := gameRules{Game: a.infoOf(g), Rules: g.Rules(seats, options)}
	if g.Tick != nil {
		rules.TickMS = g.Tick(options).Milliseconds()
	}
	return rules, nil
}

func (a *api) findGame(name string) (game.Game, error) {
	g, err := a.Games.Find(name)
	return g, fault.From(fault.NotFound, "unknown-game", err)
}

// gameFilter returns a game's id, or nothing for no name. A mistyped name is a
// fault, since an empty list would hide the mistake.
func (a *api) gameFilter(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	g, err := a.findGame(name)
	return g.ID, err
}

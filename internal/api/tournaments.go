package api

import (
	"context"
	"iter"
	"net/http"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/tournament"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

// These give the tournament's types schema names of their own.
type (
	tournamentRequest tournament.Request
	tournamentLimits  tournament.Limits
	tournamentInfo    tournament.Info
	tournamentReport  tournament.Report
	tournamentGame    tournament.Game
)

func reported(r *tournament.Report, err error) (*tournamentReport, error) {
	return (*tournamentReport)(r), err
}

func (a *api) tournamentRoutes() {
	route(a, op{Route: "GET /games/{game}/entrants", Need: access.Anyone, ID: "listEntrants", Summary: "Say whom the caller may enter in a tournament"}, a.listEntrants)
	route(a, op{Route: "POST /tournaments", Need: access.Trusted, ID: "startTournament", Status: http.StatusCreated,
		Summary: "Start a tournament; all but a small one of bots need the operator"},
		func(ctx context.Context, in *struct{ Body tournamentRequest }) (*tournamentReport, error) {
			return reported(a.Tournaments.Start(ctx, access.From(ctx), tournament.Request(in.Body)))
		})
	route(a, op{Route: "GET /tournaments", Need: access.Anyone, ID: "listTournaments", Summary: "List tournaments, the latest first"}, a.listTournaments)
	route(a, op{Route: "GET /tournaments/{id}", Need: access.Anyone, ID: "getTournament", Summary: "Get a tournament's progress and standings"},
		func(ctx context.Context, in *ByID) (*tournamentReport, error) {
			return reported(a.Tournaments.Report(ctx, access.From(ctx), in.ID))
		})
	stream(a, op{Route: "GET /tournaments/{id}/events", Need: access.Anyone, ID: "followTournament", Summary: "Follow a tournament until it stops running"},
		func(r *tournamentReport) int { return r.Played }, a.followTournament)
	route(a, op{Route: "GET /tournaments/{id}/games", Need: access.Anyone, ID: "listTournamentGames", Summary: "List its games whose deals have ended"}, a.listTournamentGames)
	route(a, op{Route: "POST /tournaments/{id}/cancel", Need: access.Trusted, ID: "cancelTournament", Summary: "Cancel a tournament, as its starter or the operator"},
		func(ctx context.Context, in *ByID) (*tournamentReport, error) {
			return reported(a.Tournaments.Cancel(ctx, access.From(ctx), in.ID))
		})
	route(a, op{Route: "POST /tournaments/{id}/resume", Need: access.OperatorOnly, ID: "resumeTournament", Summary: "Go on with a paused or cancelled tournament"}, a.resumeTournament)
	fileRoute[string](a, op{Route: "GET /tournaments/{id}/report", Need: access.Anyone, ID: "getTournamentReport", Summary: "Read or download a tournament's report"},
		"text/html", "One page, which loads nothing and runs no script; or a CSV or JSONL file.", a.tournamentFile)
}

type entrants struct {
	Players  []string     `json:"players" doc:"The operator may also give agent:NAME for any registered player, and llm:MODEL."`
	Options  game.Options `json:"options" doc:"Those that differ from the game's defaults in a tournament."`
	MaxGames int          `json:"max_games" doc:"In all."`
	Operator bool         `json:"operator" doc:"Whether the caller may set options, and enter others than bots."`
}

func (a *api) listEntrants(ctx context.Context, in *struct {
	Game string `path:"game"`
}) (entrants, error) {
	g, err := a.findGame(in.Game)
	if err != nil {
		return entrants{}, err
	}
	e := entrants{games.BotNames(g), g.TournamentOptions, tournament.MaxVisitorGames, a.isOperator(ctx)}
	if e.Options == nil {
		e.Options = game.Options{}
	}
	if e.Operator {
		e.Players, e.MaxGames = a.Entrants(g), tournament.MaxGames
	}
	return e, nil
}

func (a *api) listTournaments(ctx context.Context, in *Paging) (page[tournamentInfo], error) {
	return paged(*in, func(p store.Page) (all []tournamentInfo, _ error) {
		found, err := a.Tournaments.List(ctx, p)
		for _, info := range found {
			all = append(all, tournamentInfo(info))
		}
		return all, err
	})
}

// followTournament sends whole reports, so a client that comes back has missed nothing.
func (a *api) followTournament(ctx context.Context, in *struct {
	ByID
	Resume
}) (iter.Seq2[*tournamentReport, error], error) {
	now, err := a.Tournaments.Report(ctx, access.From(ctx), in.ID)
	if err != nil || now.State != tournament.Running && in.after() >= now.Played {
		return nil, err
	}
	return func(yield func(*tournamentReport, error) bool) {
		a.Tournaments.Follow(ctx, access.From(ctx), in.ID)(func(r *tournament.Report, err error) bool { return yield(reported(r, err)) })
	}, nil
}

func (a *api) listTournamentGames(ctx context.Context, in *struct {
	ByID
	Paging
}) (page[tournamentGame], error) {
	return paged(in.Paging, func(p store.Page) (some []tournamentGame, _ error) {
		r, err := a.Tournaments.Report(ctx, access.From(ctx), in.ID)
		for i := p.Offset; err == nil && i < min(p.Offset+p.Limit, len(r.Finished())); i++ {
			some = append(some, tournamentGame(r.Finished()[i]))
		}
		return some, err
	})
}

func (a *api) resumeTournament(ctx context.Context, in *struct {
	ByID
	Body *tournamentLimits
}) (*tournamentReport, error) {
	var limits tournament.Limits
	if in.Body != nil {
		limits = tournament.Limits(*in.Body)
	}
	return reported(a.Tournaments.Resume(ctx, access.From(ctx), in.ID, limits))
}

var reportFiles = map[tournament.File]struct{ media, disposition, ending string }{
	tournament.HTML:     {"text/html", "inline", ".html"},
	tournament.CSV:      {"text/csv", "attachment", ".csv"},
	tournament.GamesCSV: {"text/csv", "attachment", "-games.csv"},
	tournament.JSONL:    {"application/jsonl", "attachment", ".jsonl"},
}

func (a *api) tournamentFile(ctx context.Context, in *struct {
	ByID
	Format tournament.File `query:"format" enum:"html,csv,games-csv,jsonl" default:"html"`
	Lang   lang.Lang       `query:"lang" enum:"en,zh" default:"en"`
}) (*download, error) {
	r, err := a.Tournaments.Report(ctx, access.From(ctx), in.ID)
	if err != nil {
		return nil, err
	}
	file := reportFiles[in.Format]
	body, err := r.Export(in.Format, in.Lang)
	return &download{file.media + "; charset=utf-8", reportPolicy, disposition(file.disposition, r.ID+file.ending), body}, err
}

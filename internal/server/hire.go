package server

import (
	"cmp"
	"context"
	"strings"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/tournament"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/players"
	"github.com/fairtable/fairtable/lang"
)

// Hire finds a tournament's players: the roster's, and then the registered ones.
func Hire(roster players.Roster, gate *access.Gate) tournament.Hire {
	return func(ctx context.Context, g game.Game, name string, budget *llm.Budget, price *llm.Price) (tournament.Contestant, error) {
		agent, marked := strings.CutPrefix(strings.TrimSpace(name), tournament.AgentPrefix)
		if marked || roster.KindOf(name) == "" {
			switch who, err := gate.Lookup(ctx, agent); {
			case err != nil || who.Kind == access.Registered:
				return tournament.Contestant{Name: who.String(), Who: who}, err
			case marked:
				return tournament.Contestant{}, lang.Errorf(`no player is registered as %.64q; "fairtable player add NAME" registers one`,
					`没有名为 %.64q 的注册玩家；可用 "fairtable player add 名字" 注册`, agent)
			case strings.EqualFold(strings.Split(agent, ":")[0], "human"):
				return tournament.Contestant{}, lang.Errorf("a person enters a tournament as agent:NAME, with a registered name", "真人参赛请先注册名字，再写成 agent:名字")
			}
		}
		own := roster
		own.Budget, own.Defaults.Price = budget, cmp.Or(price, own.Defaults.Price)
		e, err := own.Find(g, name)
		who := access.Identity{Kind: access.Kind(e.Kind), Name: strings.TrimPrefix(e.Name, string(e.Kind)+":")}
		return tournament.Contestant{Name: e.Name, Who: who, Setup: e.Fingerprint, Price: e.Price, New: e.New, Release: players.Release}, err
	}
}

package compat_test

import (
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/cli"
	"github.com/fairtable/fairtable/internal/games"
)

func builtInGames(t testing.TB) games.Registry {
	builtIn, err := games.With()
	check(t, err)
	return builtIn
}

func TestTheCommandLineIsPinned(t *testing.T) {
	surface := cli.Surface(builtInGames(t))
	pin(t, "commands", surface)
	tryPlants(t, strings.Join(surface, "\n"), func(text string) listing { return strings.Split(text, "\n") }, []plant{
		{"duel --seed takes", "duel --salt takes", true},
		{"is also -n", "is also -p", true},
		{"for no: 2", "for no: 4", true},
		{"variable MCD_MCP_TOKEN", "variable MCD_TOKEN", true},
		{"variable MCD_MCP_TOKEN", "variable MCD_MCP_TOKEN\nfairtable duel --salt takes string", false},
	})
}

// Commands, routes and tools all take these names.
func TestTheGamesArePinned(t *testing.T) {
	var l listing
	for _, g := range builtInGames(t) {
		l.add("%s requires minSeats %d", g.ID, g.Seats.Min)
		l.add("%s requires maxSeats %d", g.ID, g.Seats.Max)
		for name := range g.Bots {
			l.add("%s has bot:%s", g.ID, name)
		}
		for _, o := range g.Options {
			l.add("%s option %s defaults to %q", g.ID, o.Name, o.Default)
			for _, choice := range o.Choices {
				l.add("%s option %s accepts %q", g.ID, o.Name, choice)
			}
			if o.Max > o.Min {
				l.add("%s option %s requires minimum %d", g.ID, o.Name, o.Min)
				l.add("%s option %s requires maximum %d", g.ID, o.Name, o.Max)
			}
		}
	}
	pin(t, "games", l)
}

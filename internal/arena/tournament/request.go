// Package tournament plays every pairing of some players a number of times, and
// says who is better, how sure that is, and what it cost.
//
// A tournament is a stored plan and its finished games. What is left to play
// follows from those two alone, and each game from the plan and its number, so
// neither a restart nor the order of play changes a result.
//
// One process conducts a run: it decides which deals are due. A crew plays them,
// in that process on SQLite, and in any that takes the job on a shared database.
package tournament

import (
	"context"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/llm"
)

// A Request asks for a tournament.
type Request struct {
	Game    string   `json:"game"`
	Players []string `json:"players" doc:"Such as bot:strong, llm:NAME from the server's configuration, or agent:NAME for a registered player."`
	Games   int      `json:"games" doc:"For each pairing. An even number keeps every deal paired."`

	Gauntlet    bool              `json:"gauntlet,omitempty" doc:"The first player meets each of the others, who do not meet. By default all meet."`
	Options     map[string]string `json:"options,omitempty"`
	Seed        string            `json:"seed,omitempty" doc:"Any text; by default a random one."`
	StopEarly   bool              `json:"stop_early,omitempty" doc:"End a pairing once it is decided."`
	Independent bool              `json:"independent,omitempty" doc:"Deal every game afresh, instead of twice with the seats swapped."`
	Anchor      string            `json:"anchor,omitempty" doc:"The player who is rated 1000; by default a bot."`
	ClockMS     int64             `json:"clock_ms,omitempty" doc:"An agent's time for each move; by default the server's."`
	Limits
}

// Limits change how far and how fast a tournament runs, and never a result.
type Limits struct {
	Parallel  int     `json:"parallel,omitempty" doc:"Games at once."`
	MaxCost   float64 `json:"max_cost,omitempty" doc:"Pause once the models have cost this much in all, in the currency of their prices."`
	MaxTokens int     `json:"max_tokens,omitempty" doc:"Pause once they have used this many tokens in all."`
}

// Bounds of a request.
const (
	MaxPlayers  = 64
	MaxGames    = 100_000 // in all
	MaxParallel = 256
)

func (l Limits) check() error {
	switch {
	case l.Parallel < 0 || l.Parallel > MaxParallel:
		return invalid("the games at once must be from 1 to %d", "同时进行的局数应在 1 到 %d 之间", MaxParallel)
	case !(l.MaxCost >= 0 && l.MaxCost <= 1e12) || l.MaxTokens < 0:
		return invalid("a spending cap must be a positive number", "费用上限必须是正数")
	}
	return nil
}

func invalid(en, zh string, args ...any) error {
	return fault.New(fault.Invalid, "bad-tournament", en, zh, args...)
}

// A Hire finds the player that a name stands for, or gives an error fit to show.
// A model spends from the budget, at the price given unless it has its own.
type Hire func(ctx context.Context, g game.Game, name string, budget *llm.Budget, price *llm.Price) (Contestant, error)

// A Contestant can be entered.
type Contestant struct {
	Name string
	Who  access.Identity
	// Setup tells apart two players of one name who would play differently, such
	// as a model with another prompt. It holds no secret.
	Setup string
	Price *llm.Price
	// New starts the player afresh for one seat of one match, and Release, if set,
	// stops it. An outside agent has neither.
	New     func() match.Player
	Release func(...match.Player)
}

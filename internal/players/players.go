// Package players turns a name, such as bot:strong, llm:MODEL, engine:PATH or
// one from the configuration, into a fresh player for a seat.
//
// A [match.Table] runs them. It retries illegal moves, makes the default, and
// puts calls, tokens, time and cost into the record. An error from its Run is
// never a loss, and the match can be run again.
package players

import (
	"errors"
	"slices"

	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/llm"
)

// A Kind is what makes an entrant's moves.
type Kind string

// The kinds, which are also the prefixes of names.
const (
	KindBot    Kind = "bot"
	KindModel  Kind = "llm"
	KindEngine Kind = "engine"
)

// An Entrant can take any number of seats at once, in one game.
type Entrant struct {
	Name string // in its one spelling
	Kind Kind
	// Fingerprint changes with any setting that could change a model's or an
	// engine's play, so that a resumed run can tell. It reveals none of them.
	Fingerprint string
	Price       *llm.Price // a model's, if it has one

	fresh func() match.Player
}

// New returns a player for one seat of one match, who remembers no other. Give
// it to [Release] afterwards.
func (e Entrant) New() match.Player { return e.fresh() }

// Release ends the processes that any of the players started.
func Release(players ...match.Player) {
	for _, p := range players {
		if e, ok := p.(*engine); ok {
			e.stop()
		}
	}
}

// Stopped reports whether an error from a match is that a player could not go on:
// an outage, a refused request, a spending cap, or an engine that crashed or hung.
func Stopped(err error) bool {
	_, engineFailed := errors.AsType[engineFailure](err)
	return engineFailed || slices.ContainsFunc([]error{llm.ErrOutage, llm.ErrRefused, llm.ErrTooLong, llm.ErrSpent}, func(kind error) bool { return errors.Is(err, kind) })
}

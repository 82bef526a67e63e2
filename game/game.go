// Package game is the contract between a game's rules and everything that hosts
// them: the terminal, the arena server, tournaments and replays.
//
// A game is a [Game], which describes it, and a [State], which plays it. Rules
// are pure. They have no clock, no I/O and no randomness but the seed, so a
// match is fully told by its [Setup] and its moves. Package gametest holds a
// game to everything promised here.
package game

import (
	"slices"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/fairtable/fairtable/lang"
)

// A Game describes one game to its hosts.
type Game struct {
	// ID names the game in commands, tools and records: a to z, 0 to 9 and _.
	ID    string
	Title lang.Text
	// Version counts from 1. Raise it whenever an old log would play out
	// differently: a changed rule, option, deal, default or canonical move.
	Version int
	// Earlier holds this game as it was at each lower Version, with the same ID.
	// What was stored under one is verified, replayed and finished by it, and
	// nothing new begins under it. Their own Earlier is not read.
	Earlier []Game

	Seats   Seats
	Options []Option

	// Check, if set, refuses options that are each valid but do not go together.
	Check func(seats int, o Options) error
	// Rules tells a newcomer, human or model, all that is needed to play with
	// these options: the goal, the view's fields and the form of a move.
	Rules func(seats int, o Options) lang.Text
	// Start deals a match. Hosts call it only with what Game.Setup returned.
	Start func(Setup) State
	// Tick, if set, makes this a game of timed ticks: it is how long a seat has
	// for each move before State.Default is played for it. Otherwise the host
	// chooses the clock, or has none.
	Tick func(o Options) time.Duration

	// Picture, if set, draws what State.View returned as an SVG document, which the
	// web app shows above the text. It is shown as an image, so it can hold styles
	// but no script or link. Escape any player's name in it.
	Picture func(view any) string

	// Bots are the built-in players by name. Every game has "random", which can
	// be RandomBot unless its moves are given by a schema.
	Bots map[string]Bot

	// TournamentOptions, if set, replace the options' defaults in a tournament, so
	// that one match says more of its players: a drawn opening, or more hands.
	TournamentOptions Options
	// Unit, if set, is what reports give mean scores in.
	Unit Unit
}

// A Unit is a field's own measure of a score, such as poker's "bb/100".
type Unit struct {
	Name string
	// Size is the score of one match that counts as 1.
	Size func(o Options) float64
}

// Seats is how many may play.
type Seats struct {
	Min     int `json:"min"`
	Max     int `json:"max"`
	Default int `json:"default"`
}

// A Setup is all that a match starts from.
type Setup struct {
	// Players are the distinct names of those who sit, by seat. They are for
	// views and history only: nothing else may depend on them.
	Players []string
	// Options has a valid value for each of the game's options.
	Options Options
	// Seed decides every deal. A deal never depends on what was played, so that
	// it can be dealt again to other players: take each from its own
	// Seed.Derive. No view or message may show the seed.
	Seed Seed
}

// maxName is the most characters in a player's name.
const maxName = 128

// Setup checks a request for a match, and fills in the options left out.
func (g Game) Setup(players []string, given map[string]string, seed Seed) (Setup, error) {
	options, err := g.Configure(len(players), given)
	if err != nil {
		return Setup{}, err
	}
	for i, name := range players {
		switch letters := []rune(name); {
		case name == "" || len(letters) > maxName || !utf8.ValidString(name) || slices.ContainsFunc(letters, unicode.IsControl):
			return Setup{}, lang.Errorf("the name %.40q must be one line of 1 to %d characters", "名字 %.40q 必须是 1 到 %d 个字符的单行文本", name, maxName)
		case slices.Contains(players[:i], name):
			return Setup{}, lang.Errorf("two players are called %.40q", "有两位玩家都叫 %.40q", name)
		}
	}
	return Setup{Players: slices.Clone(players), Options: options, Seed: seed}, nil
}

func (g Game) checkSeats(seats int) error {
	switch {
	case g.Seats.Min <= seats && seats <= g.Seats.Max:
		return nil
	case g.Seats.Min == g.Seats.Max:
		return lang.Errorf("%s takes %d players, not %d", "%s 需要 %d 位玩家，而不是 %d 位", g.ID, g.Seats.Min, seats)
	}
	return lang.Errorf("%s takes %d to %d players, not %d", "%s 需要 %d 到 %d 位玩家，而不是 %d 位", g.ID, g.Seats.Min, g.Seats.Max, seats)
}

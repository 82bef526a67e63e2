package game

import "github.com/fairtable/fairtable/lang"

// A Seat is a place at the table, from 0.
type Seat int

// Viewers who have no seat.
const (
	Spectator Seat = -1 // sees what is public
	Referee   Seat = -2 // sees every hand and sealed move
)

// A State is a match in progress. Only Apply and Resign change it, and only
// [Play] calls those. It need not be safe for concurrent use.
//
// Nothing that a method gives for a seat, errors included, may depend on what
// is hidden from that seat. ToAct and History are public.
//
// State will never gain a method. What a later version can ask of a game comes as
// another interface that a State may have, like [Redealer], or as a field of [Game].
type State interface {
	// ToAct lists the seats that must move now, in rising order: one in a game
	// of turns, several when moves are simultaneous. A seat that has sealed its
	// move drops out of the list. It is empty exactly when the match is over.
	ToAct() []Seat

	// Legal says what a seat to act may do, in a stable order. Resigning is
	// always allowed and is not listed.
	Legal(seat Seat) Legal

	// Apply makes the move of a seat to act. The move is a JSON object, and
	// otherwise not to be trusted. Apply returns its canonical form for the log:
	// the one spelling that Legal uses, with no key that the rules ignore. An
	// illegal move changes nothing, and the error, from lang.Errorf, gives the
	// reason; Play adds what is legal.
	Apply(seat Seat, move Move) (Move, error)

	// Default is the canonical move made for a seat to act whose clock has run
	// out. It is legal, or it is Resignation. Defaults alone must end a match.
	Default(seat Seat) Move

	// Resign takes a seat out of an unfinished match, in or out of turn. It also
	// settles a forfeit. The seat is never to act again, and gives up whatever it
	// has at stake; the rules say whether the others play on. The only error is
	// for a seat that is out already, and it changes nothing.
	Resign(seat Seat) error

	// Parse reads a move as a person at a seat to act types it, such as "h8" or
	// "raise 60". The move need not be legal. The error shows what to type.
	Parse(seat Seat, typed string) (Move, error)

	// View is what a seat, the Spectator or the Referee sees: a value that
	// encodes as a JSON object, and that later moves leave unchanged. It has no
	// "history" key; hosts add that from History.
	View(viewer Seat) any

	// Text draws the same view compactly, for a terminal or a model, in lines
	// with no colour codes and no history.
	Text(viewer Seat) lang.Text

	// History tells what everybody has seen happen, one line each. It only ever
	// grows. The caller does not change it.
	History() []lang.Text

	// Result is the outcome of a match that is over.
	Result() Result
}

// A Redealer is a State with secrets: cards face down, or sealed moves. Every
// such State must be one, so that gametest can look for leaks.
type Redealer interface {
	State
	// Redeal returns an independent copy in which everything hidden from the
	// viewer, a seat or the Spectator, is drawn afresh, deals to come included.
	Redeal(viewer Seat, r *Rand) State
}

// Legal describes a seat's moves: those listed, those in a range, and those
// that fit a schema and the rules. At least one of the three is given.
type Legal struct {
	// Summary says it in one short line that can follow "legal: ", such as
	// "fold, call 10, or raise to 40..1000".
	Summary lang.Text `json:"summary"`
	// Moves are canonical. The caller does not change the slice.
	Moves  []Move  `json:"moves,omitempty"`
	Ranges []Range `json:"ranges,omitempty"`
	// Schema encodes as a JSON Schema, for moves too many to list.
	Schema any `json:"schema,omitempty"`
}

// A Range is the moves {"action": Action, "amount": n} for n from Min to Max.
type Range struct {
	Action string `json:"action"`
	Min    int    `json:"min"`
	Max    int    `json:"max"`
}

// A Result is how a match ended.
type Result struct {
	// Scores has a score for each seat. More is better.
	Scores []int `json:"scores"`
	// Winners lists the winning seats in rising order, and none for a draw.
	Winners []Seat `json:"winners"`
	// Teams numbers each seat's side from 0. It is nil if all play alone.
	Teams []int `json:"teams,omitempty"`
	// Roles names each seat's part, such as "black" or "landlord", or is nil.
	Roles []string `json:"roles,omitempty"`
	// Reason is a stable word for programs, such as "five" or "resigned".
	Reason string `json:"reason"`
	// Summary is one sentence for people.
	Summary lang.Text `json:"summary"`
}

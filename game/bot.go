package game

// A Bot chooses a legal move from what its seat may see. It keeps nothing
// between calls, draws only on r, and limits its work by count, never by time:
// the same turn and stream give the same move.
type Bot func(t Turn, r *Rand) Move

// A Turn is all that a bot is told.
type Turn struct {
	Seat    Seat
	Options Options
	View    any // from State.View(Seat), so a game's bots know its type
	Legal   Legal
}

// TurnOf returns what to tell the bot at a seat to act.
func TurnOf(s State, seat Seat, o Options) Turn {
	return Turn{Seat: seat, Options: o, View: s.View(seat), Legal: s.Legal(seat)}
}

// RandomBot picks evenly among the listed moves and ranges, and then evenly
// within a range. It resigns if there are none.
func RandomBot(t Turn, r *Rand) Move {
	moves, ranges := t.Legal.Moves, t.Legal.Ranges
	if len(moves)+len(ranges) == 0 {
		return Resignation
	}
	i := r.IntN(len(moves) + len(ranges))
	if i < len(moves) {
		return moves[i]
	}
	span := ranges[i-len(moves)]
	return span.At(span.Min + r.IntN(span.Max-span.Min+1))
}

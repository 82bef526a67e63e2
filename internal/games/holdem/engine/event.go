package engine

// A Kind says what an [Event] is.
type Kind uint8

// The kinds of event, with what their Amount means.
const (
	PostAnte  Kind = iota // chips paid
	PostBlind             // chips paid
	Fold
	Check
	Call   // chips added
	Raise  // the player's new total on this street; an opening bet too
	Return // the part of a bet that nobody called
	Deal   // the board is complete for Street
	Show
	Muck
)

// Decision reports whether the kind is a player's choice in a betting round.
func (k Kind) Decision() bool { return Fold <= k && k <= Raise }

// An Event is one public step of a hand. It holds no card.
type Event struct {
	Kind   Kind
	AllIn  bool // the player has nothing left after it
	Street Street
	Player int // [Nobody] for Deal
	Amount Chips
}

func (h *Hand) record(kind Kind, player int, amount Chips) {
	allIn := player != Nobody && h.Players[player].AllIn()
	h.Log = append(h.Log, Event{Kind: kind, AllIn: allIn, Street: h.Street, Player: player, Amount: amount})
}

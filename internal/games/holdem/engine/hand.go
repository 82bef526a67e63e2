// Package engine referees one hand of no-limit hold'em under tournament rules.
// It holds no deck: its caller deals, so a live game and a recorded hand go
// through the same checks. A method that returns an error has changed nothing.
//
// Players are numbered by position: 0 sits left of the button, and the last
// has the button.
package engine

import (
	"strconv"

	"github.com/fairtable/fairtable/internal/games/holdem/cards"
	"github.com/fairtable/fairtable/lang"
)

// Chips is an amount in the smallest unit that the caller counts in.
type Chips int64

// MaxPlayers is the most that one deck can serve.
const MaxPlayers = 23

// Nobody is the position that acts when no player does.
const Nobody = -1

// A Street is a betting round.
type Street int

// The streets, in order.
const (
	Preflop Street = iota
	Flop
	Turn
	River
)

// Text names the street.
func (s Street) Text() lang.Text {
	return [...]lang.Text{{EN: "preflop", ZH: "翻牌前"}, {EN: "flop", ZH: "翻牌"}, {EN: "turn", ZH: "转牌"}, {EN: "river", ZH: "河牌"}}[s]
}

// An Entry is what one player brings to a hand and must put in before the deal.
// A short stack pays the ante first, then as much of the blind as it can.
type Entry struct {
	Stack, Ante Chips
	// Blind is a blind or a straddle. The player after the largest opens.
	Blind Chips
	// Post is a newcomer's live bet, which does not change who opens.
	Post Chips
}

// A Setup describes a hand before the deal. It needs 2 to [MaxPlayers] entries
// with positive stacks, and a positive MinBet.
type Setup struct {
	Entries []Entry
	MinBet  Chips
	// DeadAntes puts all antes in the main pot whoever paid them, as a big-blind
	// ante needs. Otherwise a player wins from each ante only what they matched.
	DeadAntes bool
	// Format writes an amount in a message. Nil writes it as a whole number.
	Format func(Chips) string
}

// A Player is one position's part in the hand.
type Player struct {
	Stack  Chips // not yet bet
	Bet    Chips // on this street
	Hole   [2]cards.Card
	Folded bool
	Shown  bool

	staked Chips // in the whole hand, Bet included and dead antes left out
	dealt  int   // hole cards so far
	acted  bool  // on this street
	mucked int   // 1 for the first to muck, 2 for the second; 0 if not
}

// AllIn reports whether the player is in the hand with nothing left to bet.
func (p Player) AllIn() bool { return !p.Folded && p.Stack == 0 }

func (p *Player) canBet() bool { return !p.Folded && p.Stack > 0 }

// A Hand is a hand in progress. Callers read its fields and never write them.
type Hand struct {
	Setup   Setup
	Players []Player
	Board   []cards.Card
	Street  Street
	// Bet is the total that a player must have in on this street to stay.
	Bet Chips
	// Actor is the position to act, or [Nobody].
	Actor int
	Log   []Event

	dead     Chips // antes that belong to the main pot
	minRaise Chips // the last full bet or raise on this street
	seen     cards.Set
	undealt  int // hole cards still to come
	live     int // players who have not folded
	mucks    int
}

// New posts the antes and blinds. Betting starts when all hole cards are dealt.
func New(setup Setup) *Hand {
	n := len(setup.Entries)
	h := &Hand{
		Setup: setup, Players: make([]Player, n), Actor: Nobody, Log: make([]Event, 0, 16+2*n),
		minRaise: setup.MinBet, undealt: 2 * n, live: n,
	}
	for i, entry := range setup.Entries {
		h.Players[i] = Player{Stack: entry.Stack, Hole: [2]cards.Card{cards.Unknown, cards.Unknown}}
	}
	h.postAntes()
	h.postBlinds()
	return h
}

func (h *Hand) postAntes() {
	for i, entry := range h.Setup.Entries {
		if entry.Ante > 0 {
			h.record(PostAnte, i, h.stake(i, entry.Ante))
		}
	}
	if !h.Setup.DeadAntes {
		h.collectBets()
		return
	}
	for i := range h.Players {
		p := &h.Players[i]
		h.dead += p.staked
		p.staked, p.Bet = 0, 0
	}
}

func (h *Hand) postBlinds() {
	for i := range h.Players {
		if len(h.Players) == 2 {
			i = 1 - i // heads-up, the button has the small blind and posts first
		}
		entry := h.Setup.Entries[i]
		due := entry.Blind + entry.Post
		// The price to play is the full blind even when its owner is short.
		h.Bet = max(h.Bet, due)
		if paid := h.stake(i, due); paid > 0 {
			h.record(PostBlind, i, paid)
		}
	}
}

// lastBlind is the position after which the first betting round opens.
func (h *Hand) lastBlind() int {
	entries := h.Setup.Entries
	if len(entries) == 2 && entries[0].Blind > 0 && entries[0].Blind == entries[1].Blind {
		return 0
	}
	last := 0
	for i, entry := range entries {
		if entry.Blind >= entries[last].Blind {
			last = i
		}
	}
	return last
}

// stake moves up to amount from a player's stack to their bet, and returns what moved.
func (h *Hand) stake(i int, amount Chips) Chips {
	p := &h.Players[i]
	amount = min(amount, p.Stack)
	p.Stack -= amount
	p.Bet += amount
	p.staked += amount
	return amount
}

// Pot is everything put in so far, this street's bets included.
func (h *Hand) Pot() Chips {
	pot := h.dead
	for i := range h.Players {
		pot += h.Players[i].staked
	}
	return pot
}

// Contested reports whether more than one player has not folded.
func (h *Hand) Contested() bool { return h.live > 1 }

// BettingOver reports whether nobody will act again in this hand, although
// board cards may be still to come.
func (h *Hand) BettingOver() bool {
	if h.undealt > 0 || h.Actor != Nobody {
		return false
	}
	able := 0
	for i := range h.Players {
		if h.Players[i].canBet() {
			able++
		}
	}
	return able < 2 || h.Street == River
}

func (h *Hand) format(amount Chips) string {
	if h.Setup.Format != nil {
		return h.Setup.Format(amount)
	}
	return strconv.FormatInt(int64(amount), 10)
}

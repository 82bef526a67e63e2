package holdem

import (
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/holdem/cards"
	"github.com/fairtable/fairtable/internal/games/holdem/engine"
)

// A view is the table as one viewer sees it. The fields down to BettingRound
// are Nash Arena's. Lists are never null.
type view struct {
	Players        []playerView `json:"players"`
	Blinds         blindsView   `json:"blinds"`
	DealerPosition game.Seat    `json:"dealer_position"`
	Pot            engine.Chips `json:"pot"`
	CommunityCards []wireCard   `json:"community_cards"`
	YourHand       []wireCard   `json:"your_hand"`
	CurrentBet     engine.Chips `json:"current_bet"`
	BettingRound   string       `json:"betting_round"`

	CurrentPlayer *string `json:"current_player"`
	// ToCall, MinRaise and MaxRaise are the current player's.
	ToCall     engine.Chips `json:"to_call"`
	MinRaise   engine.Chips `json:"min_raise"`
	MaxRaise   engine.Chips `json:"max_raise"`
	HandNumber int          `json:"hand_number"`
	Hands      int          `json:"hands"`
	Actions    []actionView `json:"actions"`
	LastHand   *settledView `json:"last_hand,omitempty"`
}

type blindsView struct {
	Small engine.Chips `json:"small"`
	Big   engine.Chips `json:"big"`
	Ante  engine.Chips `json:"ante,omitempty"`
}

type playerView struct {
	ID           string       `json:"id"`
	Chips        engine.Chips `json:"chips"`
	Status       string       `json:"status"` // older agents know only these two: active and folded
	CurrentBet   engine.Chips `json:"current_bet"`
	Hand         []wireCard   `json:"hand"`
	IsDealer     bool         `json:"is_dealer"`
	IsSmallBlind bool         `json:"is_small_blind"`
	IsBigBlind   bool         `json:"is_big_blind"`

	AllIn    bool         `json:"all_in"`
	Net      engine.Chips `json:"net"`
	Busted   bool         `json:"busted,omitempty"`
	Resigned bool         `json:"resigned,omitempty"`
}

const active, folded = "active", "folded"

// An actionView is a decision in the current hand.
type actionView struct {
	Round  string       `json:"round"`
	Seat   game.Seat    `json:"seat"`
	Action string       `json:"action"`
	Amount engine.Chips `json:"amount,omitempty"`
}

// A settledView is how the latest finished hand came out. Its lists of hands
// and of net chips are by seat.
type settledView struct {
	Number         int            `json:"number"`
	CommunityCards []wireCard     `json:"community_cards"`
	Hands          [][]wireCard   `json:"hands"`
	Pots           []potView      `json:"pots"`
	Net            []engine.Chips `json:"net"`
}

type potView struct {
	Amount  engine.Chips `json:"amount"`
	Winners []game.Seat  `json:"winners"`
}

// A wireCard is written as Nash Arena does: "H-10", "S-A".
type wireCard struct{ cards.Card }

func (c wireCard) MarshalText() ([]byte, error) {
	return append([]byte{"CDHS"[c.Suit()], '-'}, cards.RankName(c.Rank())...), nil
}

func wire(list []cards.Card) []wireCard {
	wired := make([]wireCard, len(list))
	for i, c := range list {
		wired[i] = wireCard{c}
	}
	return wired
}

func (m *match) View(viewer game.Seat) any { return m.view(viewer) }

func (m *match) view(viewer game.Seat) view {
	d := m.current()
	v := view{
		Blinds: blindsView{m.small, m.big, m.ante}, DealerPosition: d.button, Pot: d.potSize(),
		CommunityCards: wire(d.Board), YourHand: wire(d.hole(viewer, viewer)), CurrentBet: d.Bet,
		BettingRound: d.Street.Text().EN, HandNumber: d.number, Hands: m.hands, Actions: d.actions(),
	}
	for seat := range game.Seat(len(m.names)) {
		v.Players = append(v.Players, m.playerView(seat, viewer))
	}
	if !m.over() {
		name, c := m.names[d.seats[d.Actor]], d.Choices()
		v.CurrentPlayer, v.ToCall, v.MinRaise, v.MaxRaise = &name, c.Call, c.MinRaise, c.MaxRaise
	} else if d.Contested() {
		v.BettingRound = "showdown"
	}
	if last := m.lastSettled(); last != nil {
		v.LastHand = last.settledView(len(m.names), viewer)
	}
	return v
}

// hole is a seat's cards if the viewer may see them, and nil otherwise. Every
// hole card in a view or a text comes through here.
func (d *deal) hole(seat, viewer game.Seat) []cards.Card {
	if i := d.position(seat); i != engine.Nobody && (viewer == seat || viewer == game.Referee || d.Players[i].Shown) {
		return d.Players[i].Hole[:]
	}
	return nil
}

func (m *match) playerView(seat, viewer game.Seat) playerView {
	d := m.current()
	v := playerView{
		ID: m.names[seat], Status: folded, Hand: wire(d.hole(seat, viewer)),
		IsDealer: seat == d.button, IsSmallBlind: seat == d.small, IsBigBlind: seat == d.big,
		Net: m.net[seat], Busted: m.stack(seat) == 0, Resigned: m.resigned[seat],
	}
	i := d.position(seat)
	if i == engine.Nobody {
		return v
	}
	p := d.Players[i]
	v.Chips, v.CurrentBet, v.AllIn = p.Stack, p.Bet, p.AllIn()
	if !p.Folded {
		v.Status = active
	}
	if m.over() {
		v.Chips = d.finishing[i]
	}
	return v
}

var verbs = [...]string{engine.Fold: "fold", engine.Check: "check", engine.Call: "call", engine.Raise: "raise"}

func (d *deal) actions() []actionView {
	actions := []actionView{}
	for _, e := range d.Log {
		if e.Kind.Decision() {
			actions = append(actions, actionView{e.Street.Text().EN, d.seats[e.Player], verbs[e.Kind], e.Amount})
		}
	}
	return actions
}

// settled lists the hands that have been paid out.
func (m *match) settled() []*deal {
	if m.over() {
		return m.deals
	}
	return m.deals[:len(m.deals)-1]
}

func (m *match) lastSettled() *deal {
	if settled := m.settled(); len(settled) > 0 {
		return settled[len(settled)-1]
	}
	return nil
}

func (d *deal) settledView(seats int, viewer game.Seat) *settledView {
	v := &settledView{Number: d.number, CommunityCards: wire(d.Board), Net: make([]engine.Chips, seats)}
	for seat := range game.Seat(seats) {
		v.Hands = append(v.Hands, wire(d.hole(seat, viewer)))
	}
	for i, seat := range d.seats {
		v.Net[seat] = d.net(i)
	}
	for _, pot := range d.pots {
		v.Pots = append(v.Pots, potView{pot.Amount, d.seatsOf(pot.Winners)})
	}
	if !d.Contested() {
		v.Pots = []potView{{d.potSize(), v.Pots[0].Winners}}
	}
	return v
}

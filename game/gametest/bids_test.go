package gametest_test

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

// bids is a game to break. Two seats each hold a secret number, and seal a bid
// in each of four rounds; a seat scores the sum of its bids.
type bids struct {
	flaw    string
	setup   game.Setup
	secret  [2]int
	sealed  [2]int
	total   [2]int
	round   int
	quit    bool
	strikes int
	history []lang.Text
}

type bid struct {
	Action string   `json:"action"`
	Amount game.Int `json:"amount"`
}

type bidsView struct {
	Secrets [2]int `json:"secrets"`
	Sealed  [2]int `json:"sealed"`
	Total   []int  `json:"total"`
	Note    string `json:"note"`
	peek    int
}

// bidsGame returns the game with one flaw, or none for "".
func bidsGame(flaw string) game.Game {
	starts := 0
	return game.Game{
		ID: "bids", Title: lang.T("Bids", "出价"), Version: 1,
		Seats: game.Seats{Min: 2, Max: 2, Default: 2},
		Rules: func(int, game.Options) lang.Text { return lang.T("Bid 1 to 3.", "出价 1 到 3。") },
		Start: func(setup game.Setup) game.State {
			r := setup.Seed.Rand()
			b := &bids{flaw: flaw, setup: setup, secret: [2]int{1 + r.IntN(50), 1 + r.IntN(50)}}
			switch starts++; flaw {
			case "nondeterministic":
				b.secret[0] += starts
			case "deals by name":
				b.secret[0] += int(setup.Players[0][0])
			case "cannot redeal":
				return struct{ game.State }{b}
			}
			return b
		},
		Bots: map[string]game.Bot{"random": game.RandomBot, "strong": func(t game.Turn, _ *game.Rand) game.Move {
			switch flaw {
			case "illegal bot":
				return game.NewMove(bid{"bid", 4})
			case "peeking bot":
				return game.NewMove(bid{"bid", game.Int(1 + t.View.(bidsView).peek%3)})
			}
			return game.NewMove(bid{"bid", 3})
		}},
	}
}

// when returns v if the game has this flaw, and else nothing.
func (b *bids) when(flaw string, v any) string {
	if b.flaw != flaw {
		return ""
	}
	return fmt.Sprint(v)
}

func (b *bids) ToAct() (seats []game.Seat) {
	for seat, sealed := range b.sealed {
		if sealed == 0 && !b.quit && (b.round < 4 || b.flaw == "no end") {
			seats = append(seats, game.Seat(seat))
		}
	}
	return seats
}

func (b *bids) Legal(seat game.Seat) game.Legal {
	legal := game.Legal{
		Summary: lang.Same("1..3" + b.when("leak in legal", b.secret[1-seat])),
		Moves:   []game.Move{game.NewMove(bid{"bid", 1})},
		Ranges:  []game.Range{{Action: "bid", Min: 2, Max: 3}},
	}
	if b.flaw == "lists an illegal move" {
		legal.Moves = append(legal.Moves, game.NewMove(bid{"bid", 9}))
	}
	return legal
}

func (b *bids) Apply(seat game.Seat, move game.Move) (game.Move, error) {
	var m bid
	if err := move.Decode(&m); err != nil {
		return "", err
	}
	if b.flaw == "accepts junk" && m.Amount == 0 {
		m = bid{"bid", 1}
	}
	if m.Action != "bid" || m.Amount < 1 || m.Amount > 3 {
		return "", b.refuse(seat, m)
	}
	b.sealed[seat] = int(m.Amount)
	if b.flaw == "rewrites history" {
		b.history = append(b.history, lang.T("%d", "%d", b.sealed[seat]))
		b.history[0] = b.history[len(b.history)-1]
	}
	if b.flaw == "leak in history" {
		b.history = append(b.history, lang.T("a bid of %d", "出价 %d", b.sealed[seat]))
	}
	if !slices.Contains(b.sealed[:], 0) {
		b.total = [2]int{b.total[0] + b.sealed[0], b.total[1] + b.sealed[1]}
		b.history = append(b.history, lang.T("bids: %v", "出价：%v", b.sealed))
		b.sealed, b.round = [2]int{}, b.round+1
	}
	if b.flaw == "logs thoughts" {
		return move, nil
	}
	return game.NewMove(m), nil
}

func (b *bids) refuse(seat game.Seat, m bid) error {
	switch b.flaw {
	case "mutates on error":
		b.total[seat]++
	case "mutates unseen on error":
		b.strikes++
	case "panics":
		_ = b.sealed[m.Amount]
	case "English only":
		return strconv.ErrRange
	}
	return lang.Errorf("no such bid%s", "不能这样出价%s", b.when("leak in error", b.secret[1-seat]))
}

func (b *bids) Default(game.Seat) game.Move {
	if b.flaw == "illegal default" {
		return game.NewMove(bid{"pass", 0})
	}
	return game.NewMove(bid{"bid", 1})
}

func (b *bids) Resign(game.Seat) error {
	b.quit = b.flaw != "ignores resignation"
	return nil
}

func (b *bids) Parse(_ game.Seat, typed string) (game.Move, error) {
	return game.NewMove(map[string]string{"action": "bid", "amount": typed}), nil
}

func (b *bids) View(viewer game.Seat) any {
	v := bidsView{Total: slices.Clone(b.total[:]), Note: b.when("shows the seed", b.setup.Seed), peek: b.secret[0] + b.secret[1]}
	for seat := range game.Seat(2) {
		own := viewer == seat || viewer == game.Referee
		if own || b.flaw == "leak in view" || b.flaw == "leak to spectator" && viewer == game.Spectator {
			v.Secrets[seat] = b.secret[seat]
		}
		if own || b.flaw == "leak of sealed move" {
			v.Sealed[seat] = b.sealed[seat]
		}
	}
	if b.flaw == "shares its view" {
		v.Total = b.total[:]
	}
	return v
}

func (b *bids) Text(game.Seat) lang.Text {
	return lang.T("round %d%.0s", "第 %d 轮%s", b.round, b.when("leak in Chinese text", b.secret))
}

func (b *bids) History() []lang.Text { return b.history }

func (b *bids) Result() game.Result {
	result := game.Result{Scores: []int{b.total[0] + b.strikes, b.total[1]}, Reason: "bids", Summary: lang.T("Over.", "结束。")}
	if b.total[0] != b.total[1] {
		result.Winners = []game.Seat{game.Seat(slices.Index(b.total[:], slices.Max(b.total[:])))}
	}
	if b.flaw == "short result" {
		result.Scores = result.Scores[:1]
	}
	return result
}

func (b *bids) Redeal(viewer game.Seat, r *game.Rand) game.State {
	twin := *b
	twin.history = slices.Clone(b.history)
	for seat := range game.Seat(2) {
		if seat != viewer && b.flaw != "lazy redeal" {
			twin.secret[seat] = 1 + r.IntN(50)
			twin.sealed[seat] = min(b.sealed[seat], 1) * (1 + r.IntN(3))
		}
	}
	return &twin
}

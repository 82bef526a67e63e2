// Package doudizhu is Dou Dizhu for three: bidding, then a landlord against two
// peasants. Package cards has the plays, and package tactics the strong bot.
package doudizhu

import (
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

const (
	seats    = 3
	handSize = 17
	maxBid   = 3
	// maxDeals keeps three players who always pass from doing so for ever.
	maxDeals = 3
)

// Game is Dou Dizhu.
var Game = game.Game{
	ID:      "doudizhu",
	Title:   lang.T("Dou Dizhu", "斗地主"),
	Version: 1,
	Seats:   game.Seats{Min: seats, Max: seats, Default: seats},
	Options: []game.Option{{
		Name: "landlord",
		About: lang.T("who is the landlord: the highest bidder, or the first seat at a bid of 1",
			"谁当地主：bid 是叫分最高的人，first 是第一个座位（底分 1）"),
		Default: "bid",
		Choices: []string{"bid", "first"},
	}},
	Rules: rules,
	Start: start,
	Bots:  map[string]game.Bot{"random": game.RandomBot, "strong": strongBot},
}

func hasBidding(o game.Options) bool { return o["landlord"] == "bid" }

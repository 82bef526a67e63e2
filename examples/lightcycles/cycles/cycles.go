// Package cycles is an example game of timed ticks and simultaneous moves. Riders
// leave walls behind them, and the last one riding wins. Copy it rather than import
// it: an example may change in any release.
package cycles

import (
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

// Game describes light cycles to Fairtable.
var Game = game.Game{
	ID:      "cycles",
	Title:   lang.T("Light cycles", "光轮摩托"),
	Version: 1,
	Seats:   game.Seats{Min: 2, Max: 4, Default: 2},
	Options: []game.Option{
		{Name: "size", Default: "12", Min: 8, Max: 24, About: lang.T("cells along each side of the field", "场地每边的格数")},
		{Name: "tick_ms", Default: "1500", Min: 50, Max: 60_000, About: lang.T("milliseconds to steer in each tick", "每一拍用于转向的毫秒数")},
	},
	Rules:   rules,
	Start:   start,
	Picture: picture,
	Tick:    func(o game.Options) time.Duration { return time.Duration(o.Int("tick_ms")) * time.Millisecond },
	Bots:    map[string]game.Bot{"random": game.RandomBot, "strong": strong},
}

func rules(seats int, o game.Options) lang.Text {
	return lang.T(`%d riders race on a field of %d by %[2]d cells. In each tick all steer in secret, then all move one cell and leave a wall behind. You have %d ms to steer, or you go straight on. You cannot turn back.
You crash into the edge, a rock, a wall, or a rider who enters the same cell. The last one riding wins. You score +1 for each rider you outlast, and -1 for each who outlasts you.
"field" has a string for each row: A to D are the riders by seat, a to d their walls, # rocks and . free cells.
A move is {"action":"up"}, or "down", "left" or "right". At a terminal, type w, s, a or d, then Enter.`,
		`%d 名车手在 %d×%[2]d 格的场地上比赛。每一拍大家各自暗中转向，然后同时前进一格，身后留下一道墙。你有 %d 毫秒转向，超时则直行。不能掉头。
撞上边界、石头、墙，或与别人驶入同一格，即告撞毁。最后还在行驶的车手获胜。每比一名对手坚持得久得 +1 分，反之得 -1 分。
"field" 每行一个字符串：A 到 D 是各座位的车手，a 到 d 是他们留下的墙，# 是石头，. 是空格。
动作为 {"action":"up"}，或 "down"、"left"、"right"。在终端里输入 w、s、a 或 d，再按回车。`,
		seats, o.Int("size"), o.Int("tick_ms"))
}

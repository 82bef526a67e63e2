// Package games is the list of games that a Fairtable program can host.
package games

import (
	"maps"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/doudizhu"
	"github.com/fairtable/fairtable/internal/games/gomoku"
	"github.com/fairtable/fairtable/internal/games/holdem"
	"github.com/fairtable/fairtable/internal/games/ordering"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// builtin has a line for each game.
var builtin = Registry{
	gomoku.Game,
	holdem.Game,
	doudizhu.Game,
	ordering.Game,
}

// A Registry is a list of games with distinct ids.
type Registry []game.Game

// With returns the built-in games, and after them an outside program's own.
func With(extra ...game.Game) (Registry, error) {
	all := slices.Clone(builtin)
	for _, g := range extra {
		if err := check(g); err != nil {
			return nil, err
		}
		if slices.Contains(all.IDs(), g.ID) {
			return nil, lang.Errorf("two games have the id %q", "有两个游戏的 id 都是 %q", g.ID)
		}
		all = append(all, g)
	}
	return all, nil
}

// check refuses what no host could play. Package gametest checks the rest.
func check(g game.Game) error {
	if g.ID == "" || g.Start == nil || g.Rules == nil {
		return lang.Errorf("the game %q needs an ID, Rules and Start", "游戏 %q 必须有 ID、Rules 和 Start", g.ID)
	}
	seen := map[int]bool{}
	for _, was := range g.Earlier {
		if was.ID != g.ID || was.Start == nil || was.Rules == nil || was.Version >= g.Version || seen[was.Version] {
			return lang.Errorf("each game in the Earlier of %q needs that ID, Rules, Start, and a Version of its own below %d",
				"%q 的 Earlier 中，每个游戏都必须有相同的 ID、Rules、Start，以及小于 %d 且互不相同的 Version", g.ID, g.Version)
		}
		seen[was.Version] = true
	}
	return nil
}

// IDs lists the games' ids in order.
func (r Registry) IDs() []string {
	ids := make([]string, len(r))
	for i, g := range r {
		ids[i] = g.ID
	}
	return ids
}

// Find returns the game with this id or, failing that, with this id or title as
// a person might type it.
func (r Registry) Find(name string) (game.Game, error) {
	if i := slices.Index(r.IDs(), name); i >= 0 {
		return r[i], nil
	}
	for _, g := range r {
		if slices.Contains([]string{plain(g.ID), plain(g.Title.EN), plain(g.Title.ZH)}, plain(name)) {
			return g, nil
		}
	}
	return game.Game{}, lang.Errorf("unknown game %.40q%s", "未知游戏 %.40q%s", name, spell.Hint(name, r.IDs()))
}

// BotNames lists a game's bots as they are asked for, such as "bot:strong".
func BotNames(g game.Game) []string {
	names := []string{}
	for _, name := range slices.Sorted(maps.Keys(g.Bots)) {
		names = append(names, "bot:"+name)
	}
	return names
}

var punctuation = strings.NewReplacer("_", "", "-", "", " ", "", "'", "")

func plain(name string) string { return punctuation.Replace(strings.ToLower(name)) }

// ParseOptions reads a game's options, each written as key=value.
func ParseOptions(pairs []string) (map[string]string, error) {
	options := map[string]string{}
	for _, pair := range pairs {
		key, value, ok := strings.Cut(strings.Replace(pair, "＝", "=", 1), "=")
		if !ok {
			return nil, lang.Errorf("an option is written key=value, not %.40q", "选项应写成 key=value，而不是 %.40q", pair)
		}
		if _, repeated := options[key]; repeated {
			return nil, lang.Errorf("option %.40s is given twice", "选项 %.40s 重复了", key)
		}
		options[key] = value
	}
	return options, nil
}

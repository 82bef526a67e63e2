package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

// gameInfo describes a game as set up with some options.
type gameInfo struct {
	ID      string        `json:"id"`
	Title   lang.Text     `json:"title"`
	Version int           `json:"version"`
	Seats   game.Seats    `json:"seats"`
	Bots    []string      `json:"bots"`
	Options []game.Option `json:"options"`
	TickMS  int64         `json:"tick_ms,omitempty"`
	Rules   lang.Text     `json:"rules"`
}

func (a *app) gamesCommand() *cobra.Command {
	var options []string
	var seats int
	cmd := &cobra.Command{
		Use:     "games [GAME]",
		Short:   a.tr("List the games, or show one game's rules and options", "列出所有游戏，或显示某个游戏的规则和选项"),
		Example: "  fairtable games\n  fairtable games gomoku --option rule=renju",
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 && (len(options) > 0 || seats != 0) {
				return lang.Errorf("name the game that the flags are for", "请指明这些选项用于哪个游戏")
			}
			if len(args) == 0 {
				return a.listGames()
			}
			g, err := a.games.Find(args[0])
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("seats") {
				seats = g.Seats.Default
			}
			return a.showGame(g, seats, options)
		},
	}
	a.optionFlag(cmd, &options)
	cmd.Flags().IntVar(&seats, "seats", 0, a.tr("give the rules for this many players", "按这个人数给出规则"))
	return cmd
}

func (a *app) optionFlag(cmd *cobra.Command, to *[]string) {
	cmd.Flags().StringArrayVar(to, "option", nil, a.tr("set one of the game's options, as `key=value`; may be repeated", "以 `key=value` 形式设置游戏选项；可重复使用"))
}

func describeGame(g game.Game, seats int, given map[string]string) (gameInfo, error) {
	options, err := g.Configure(seats, given)
	if err != nil {
		return gameInfo{}, err
	}
	info := gameInfo{
		ID: g.ID, Title: g.Title, Version: g.Version, Seats: g.Seats, Bots: games.BotNames(g),
		Options: append([]game.Option{}, g.Options...), Rules: g.Rules(seats, options),
	}
	if g.Tick != nil {
		info.TickMS = g.Tick(options).Milliseconds()
	}
	return info, nil
}

func (a *app) listGames() error {
	var infos []gameInfo
	rows := [][]any{{lang.T("Game", "游戏"), lang.T("Title", "名称"), lang.T("Seats", "人数"), lang.T("Options", "选项")}}
	for _, g := range a.games {
		info, err := describeGame(g, g.Seats.Default, nil)
		if err != nil {
			return err
		}
		var names []string
		for _, option := range g.Options {
			names = append(names, option.Name)
		}
		infos, rows = append(infos, info), append(rows, []any{g.ID, g.Title, numberSpan(g.Seats.Min, g.Seats.Max), strings.Join(names, ", ")})
	}
	return a.answer(map[string]any{"games": infos}, func(p *term.Printer) {
		p.Table("llll", rows)
		p.Blank()
		p.Linef(`"fairtable games GAME" gives the rules; "fairtable play GAME" starts a match.`, `用 "fairtable games GAME" 查看规则，用 "fairtable play GAME" 开始对局。`)
	})
}

func (a *app) showGame(g game.Game, seats int, pairs []string) error {
	given, err := games.ParseOptions(pairs)
	if err != nil {
		return err
	}
	info, err := describeGame(g, seats, given)
	if err != nil {
		return err
	}
	return a.answer(info, func(p *term.Printer) {
		p.Linef("%s (%s), for %s players: %s, human", "%s（%s），%s 人：%s, human", g.Title, g.ID, numberSpan(g.Seats.Min, g.Seats.Max), strings.Join(info.Bots, ", "))
		p.Heading(lang.T("Rules", "规则"))
		printProse(p, info.Rules)
		if len(g.Options) > 0 {
			p.Heading(lang.T("Options", "选项"))
		}
		for _, option := range g.Options {
			p.Linef("%s=%s (default %q)", "%s=%s（默认 %q）", option.Name, optionValues(option), option.Default)
			p.Wrap("    ", option.About)
		}
	})
}

func optionValues(o game.Option) string {
	switch {
	case len(o.Choices) > 0:
		return strings.Join(o.Choices, "|")
	case o.Max > o.Min:
		return numberSpan(o.Min, o.Max)
	}
	return "TEXT"
}

func numberSpan(least, most int) string {
	if least == most {
		return fmt.Sprint(least)
	}
	return fmt.Sprintf("%d..%d", least, most)
}

// printProse wraps each line of a text, and keeps its indent.
func printProse(p *term.Printer, t lang.Text) {
	for line := range strings.Lines(t.In(p.Lang)) {
		words := strings.TrimLeft(line, " ")
		p.Wrap(line[:len(line)-len(words)], lang.Same(strings.TrimSpace(words)))
	}
}

// printDrawing prints each line of a text as it is.
func printDrawing(p *term.Printer, t lang.Text) {
	for line := range strings.Lines(t.In(p.Lang)) {
		p.Line(lang.Same(strings.TrimSuffix(line, "\n")))
	}
}

package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/players"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

type playFlags struct {
	players, options []string
	seed, out        string
	clock            time.Duration
	roster           rosterFlags
}

func (a *app) playCommand() *cobra.Command {
	var f playFlags
	cmd := &cobra.Command{
		Use:   "play GAME",
		Short: a.tr("Play a match in the terminal, with bots, models or in person", "在终端里对局，机器人、模型和真人都可以上场"),
		Example: "  fairtable play gomoku\n" +
			"  fairtable play gomoku --players bot:strong,bot:random --seed 7 --out match.json\n" +
			"  fairtable play doudizhu --players llm:MODEL,bot:strong,bot:strong --max-tokens 200k\n" +
			"  fairtable play texas_holdem --players human:Ann,human:Bo,bot:strong --option hands=10",
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.play(cmd.Context(), args[0], f) },
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.players, "players", nil, a.tr(
		"who sits, in seat order, as `a,b`: bot:random, bot:strong, llm:MODEL, engine:PATH, human or human:NAME (default: you against bots)",
		"按座位顺序列出玩家，写成 `a,b`：bot:random、bot:strong、llm:模型名、engine:路径、human 或 human:名字（默认：你对机器人）"))
	flags.StringVar(&f.seed, "seed", "", a.tr("any number or word; the same seed gives the same deal (default: random)", "任意数字或文字；种子相同则发牌相同（默认随机）"))
	outputFlag(flags, &f.out, "out", a.tr("write the record to this `file`; .phh or .phhs exports hold'em", "把对局记录写入此`文件`；德州扑克可导出为 .phh 或 .phhs"))
	flags.Var(timeoutFlag(&f.clock), "clock", a.tr("a human's `time` for each move, such as 30s (default: the game's tick, or no limit)", "真人每步的`时限`，例如 30s（默认：游戏的节拍，或不限时）"))
	notSettings(flags, "clock") // that setting is a server's clock, for agents
	a.optionFlag(cmd, &f.options)
	a.addRosterFlags(cmd, &f.roster)
	return cmd
}

func (a *app) play(ctx context.Context, name string, f playFlags) error {
	g, err := a.games.Find(name)
	if err != nil {
		return err
	}
	roster, err := a.roster(f.roster)
	if err != nil {
		return err
	}
	seats, err := readSeats(g, roster, f.players)
	if err != nil {
		return err
	}
	m, err := startMatch(g, seats, f)
	if err != nil {
		return err
	}
	clock := cmp.Or(f.clock, m.Tick())
	if err := checkRecordPath(m, f.out); err != nil {
		return err
	}
	screen := newConsole(a.Stdin, a.narration(seats), a.lang, m, clock)
	defer screen.close()
	table := match.Table{Players: screen.seat(seats), Clock: clock, Moved: screen.moved}
	defer players.Release(table.Players...)
	screen.open()
	if err := table.Run(ctx, m); err != nil {
		printUsage(term.NewPrinter(a.Stderr, a.lang), m.Header().Players, m.Record().Usage)
		a.saveUnfinished(m, f.out)
		if players.Stopped(err) {
			return lang.Errorf("the match stopped, and nobody lost: %v", "对局中止，不计胜负：%v", err)
		}
		return err
	}
	screen.finish()
	saved := saveRecord(m, f.out)
	if saved != nil {
		f.out = "" // the result is still worth printing
	}
	return errors.Join(a.reportMatch(m, f.out), saved)
}

// narration is where a match is told as it goes. With --json only people at the
// table need it.
func (a *app) narration(seats []sitter) io.Writer {
	switch {
	case !a.json:
		return a.Stdout
	case countHumans(seats) > 0:
		return a.Stderr
	}
	return io.Discard
}

func startMatch(g game.Game, seats []sitter, f playFlags) (*match.Match, error) {
	options, err := games.ParseOptions(f.options)
	if err != nil {
		return nil, err
	}
	seed := game.SeedOf(f.seed)
	if f.seed == "" {
		rand.Read(seed[:])
	}
	return match.New(g, sitterNames(seats), options, seed)
}

// matchReport is the outcome of a match, from play and from verify.
type matchReport struct {
	Game    string       `json:"game"`
	Players []string     `json:"players"`
	Options game.Options `json:"options"`
	Seed    game.Seed    `json:"seed"`
	Moves   int          `json:"moves"`
	*game.Result
	Hash  string        `json:"hash"`
	Usage []match.Usage `json:"usage,omitempty"`
}

func reportOf(r match.Record) matchReport {
	return matchReport{Game: r.Game, Players: r.Players, Options: r.Options, Seed: r.Seed, Moves: len(r.Moves), Result: r.Result, Hash: r.Hash, Usage: r.Usage}
}

func (a *app) reportMatch(m *match.Match, path string) error {
	report := reportOf(m.Record())
	return a.answer(report, func(p *term.Printer) {
		report.print(p)
		if path != "" {
			p.Linef("Record: %s", "记录：%s", path)
		}
	})
}

func (r matchReport) print(p *term.Printer) {
	if r.Result != nil {
		p.Heading(lang.T("Result", "结果"))
		p.Wrap("", r.Summary)
		rows := [][]any{{lang.T("Seat", "座位"), lang.T("Player", "玩家"), lang.T("Score", "得分")}}
		for seat, name := range r.Players {
			rows = append(rows, []any{seat, name, r.Scores[seat]})
		}
		p.Table("rlr", rows)
	}
	printUsage(p, r.Players, r.Usage)
	p.Blank()
	p.Linef("Seed:   %s", "种子：%s", r.Seed)
	p.Linef("Hash:   %s", "哈希：%s", r.Hash)
}

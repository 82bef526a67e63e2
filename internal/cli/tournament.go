package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/arena/tournament"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/players"
	"github.com/fairtable/fairtable/internal/progress"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

type tournamentFlags struct {
	tournament.Request
	options  []string
	db, addr string
	clock    time.Duration
	again    bool
	dbTyped  bool // and not a setting
	roster   rosterFlags
	files    tournamentFiles
}

func (a *app) tournamentCommands() []*cobra.Command {
	f := tournamentFlags{Request: tournament.Request{Games: 20}}
	cmd := &cobra.Command{
		Use:   "tournament",
		Short: a.tr("Find out who plays a game better, how sure that is, and what it cost", "比一比谁玩得更好、结论有多可靠、花了多少钱"),
		Example: "  fairtable tournament --game gomoku --players bot:strong,bot:random --games 100\n" +
			"  fairtable tournament --game texas_holdem --players llm:MODEL,bot:strong,bot:random --gauntlet --max-tokens 2m --html report.html\n" +
			"  fairtable tournament --game doudizhu --players agent:ann,bot:strong --db arena.db",
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			f.dbTyped = a.typed(cmd, "db")
			return a.tournament(cmd.Context(), f)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	add := func(name string, value pflag.Value, usage lang.Text) { flags.Var(value, name, usage.In(a.lang)) }
	flags.StringVar(&f.Game, "game", "", a.tr("the `game`: ", "`游戏`：")+strings.Join(a.games.IDs(), ", "))
	flags.Lookup("game").Annotations = map[string][]string{choices: a.games.IDs()}
	add("players", listFlag(&f.Players, "a,b", func(s string) (string, error) { return s, nil }),
		lang.T("who plays: bot:NAME, llm:MODEL, engine:PATH, agent:NAME, or a name from the configuration", "参赛选手：bot:名字、llm:模型、engine:路径、agent:名字，或配置文件里的名字"))
	add("games", valueFlag(&f.Games, "n", parseLimit), lang.T("games for each pairing; an even number pairs every deal (default %d)", "每组对阵的局数；偶数才能让每副牌都换位再打（默认 %d）", f.Games))
	flags.StringVar(&f.Seed, "seed", "1", a.tr("any number or `word`; the same seed gives the same deals", "任意数字或`文字`；种子相同则发牌相同"))
	a.optionFlag(cmd, &f.options)
	flags.BoolVar(&f.Gauntlet, "gauntlet", false, a.tr("the first player meets each of the others (default: all meet)", "擂台赛：第一位选手与其余每位对阵（默认是循环赛）"))
	flags.BoolVar(&f.StopEarly, "stop-early", false, a.tr("end a pairing once it is decided", "一组对阵分出高下就提前结束"))
	flags.BoolVar(&f.Independent, "independent", false, a.tr("deal every game afresh, instead of twice with the seats swapped", "每局重新发牌，而不是同一副牌换位再打一次"))
	flags.StringVar(&f.Anchor, "anchor", "", a.tr("the `player` who is rated 1000 (default: bot:random, or another bot)", "等级分定为 1000 的`选手`（默认 bot:random，或其他机器人）"))
	add("parallel", valueFlag(&f.Parallel, "n", parseLimit), lang.T("games at once (default: 4 with a model, otherwise the cores)", "同时进行的局数（有模型时默认 4，否则等于核数）"))
	a.databaseFlag(cmd, &f.db)
	flags.BoolVar(&f.again, "again", false, a.tr("start anew, instead of going on with the same command's tournament", "重新开始，而不是接着同一条命令的上一场锦标赛"))
	a.addTournamentFiles(cmd, &f.files)
	a.addRosterFlags(cmd, &f.roster)
	flags.StringVar(&f.addr, "addr", "127.0.0.1:8008", a.tr("where agents call, as `host:port`, if any are entered", "有外部智能体参赛时监听的 `host:port`"))
	add("clock", spanFlag(&f.clock, lobby.MinClock, lobby.MaxClock), lang.T("an agent's time for each move (default %gs)", "外部智能体的每步时限（默认 %gs）", lobby.DefaultClock.Seconds()))
	cmd.AddCommand(a.tournamentListCommand(), a.tournamentReportCommand())
	return []*cobra.Command{cmd, a.workerCommand()}
}

func (a *app) tournament(ctx context.Context, f tournamentFlags) (err error) {
	if f.Game == "" || len(f.Players) == 0 {
		return lang.Errorf("give a game and its players, as in --game gomoku --players bot:strong,bot:random", "请给出游戏和选手，例如 --game gomoku --players bot:strong,bot:random")
	}
	f.MaxCost, f.MaxTokens, f.ClockMS = f.roster.maxCost, f.roster.maxTokens, f.clock.Milliseconds()
	if f.Options, err = games.ParseOptions(f.options); err != nil {
		return err
	}
	roster, err := a.roster(f.roster)
	if err = cmp.Or(err, f.files.check()); err != nil {
		return err
	}
	roster.Admit(f.Players...)
	db := f.db
	if _, err := a.databasePath(db); err != nil {
		scratch, err := os.MkdirTemp("", "fairtable")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		db = filepath.Join(scratch, "tournament.db")
		a.warn(lang.T("there is no home directory, so the games are not kept; give --db FILE to keep or resume them", "找不到主目录，对局不会保留；要保留或续赛请指定 --db 文件"))
	}
	return a.withDirector(ctx, db, store.Options{Worker: true}, *roster, func(d *tournament.Director, path string) error {
		// A model of the same name may be another by now, so its finished games
		// are taken for the answer only from a database that was asked for.
		info, err := d.Enter(ctx, f.Request, func(earlier tournament.Info) bool {
			reuse := !f.again && (earlier.State != tournament.Finished || earlier.Repeatable || f.dbTyped)
			if reuse {
				a.announceEarlier(earlier)
			}
			return reuse
		})
		if err != nil {
			return err
		}
		if len(info.Agents) > 0 && info.State != tournament.Finished {
			err = a.hostTournament(ctx, server.Config{DB: path, Games: a.games, Lang: a.lang, Roster: *roster}, info, f)
		} else {
			err = a.runTournament(ctx, d, info, f.Limits, func() {})
		}
		return a.concludeTournament(context.WithoutCancel(ctx), d, info.ID, f.files, err)
	})
}

func (a *app) announceEarlier(t tournament.Info) {
	if t.State == tournament.Finished {
		a.warn(lang.T("this was played already, as %s; --again plays it anew", "这场锦标赛已经打过（%s）；加 --again 可重新开赛", t.ID))
	} else if t.Played > 0 {
		a.warn(lang.T("resuming %s after %d of %d games", "继续 %s，已完成 %d/%d 局", t.ID, t.Played, t.Planned))
	}
}

// withDirector opens the database without claiming it, so it works beside a running server.
func (a *app) withDirector(ctx context.Context, given string, options store.Options, roster players.Roster, use func(d *tournament.Director, path string) error) error {
	path, err := a.databasePath(given)
	if err != nil {
		return err
	}
	options.Waiting = a.warn
	db, err := store.Open(ctx, path, options)
	if err != nil {
		return err
	}
	d := tournament.New(tournament.Config{Store: db, Find: a.games.Find, Hire: server.Hire(roster, access.NewGate(db, "", false))})
	return errors.Join(use(d, path), db.Close())
}

func (a *app) runTournament(ctx context.Context, d *tournament.Director, info tournament.Info, limits tournament.Limits, begun func()) error {
	bar := progress.New(a.Stderr, a.lang, lang.T("Games", "对局"), info.Planned)
	defer bar.Close()
	return d.Run(ctx, info.ID, limits, func(played, planned int) {
		begun()
		bar.Set(played, planned)
	})
}

// farewell is how long agents have to fetch the end of their last game.
const farewell = 2 * time.Second

// hostTournament is a server for as long as the tournament lasts.
func (a *app) hostTournament(ctx context.Context, c server.Config, info tournament.Info, f tournamentFlags) error {
	s, err := server.Open(ctx, c)
	if errors.Is(err, store.ErrInUse) {
		return lang.Errorf("%v; start a tournament with agents on that server, in its web app or with POST /api/v1/tournaments",
			"%v；有外部智能体参加的锦标赛请在那个服务上发起：用网页，或 POST /api/v1/tournaments", err)
	} else if err != nil {
		return err
	}
	listener, err := listen(f.addr)
	if err != nil {
		return errors.Join(err, s.Close())
	}
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	served := make(chan error, 1)
	// Agents may call only once they are expected.
	open := sync.OnceFunc(func() { go func() { served <- s.Serve(serving, listener) }() })
	a.warn(lang.T("waiting for %s at http://%s/mcp; each calls join_game with game_id %s and room %s for every game, until it is told that there are no more",
		"正在 http://%[2]s/mcp 等待 %[1]s；每一局都请调用 join_game，game_id 为 %[3]s，room 为 %[4]s，直到被告知没有对局为止",
		strings.Join(info.Agents, ", "), listener.Addr(), info.Game, info.ID))
	err = a.runTournament(ctx, s.Tournaments, info, f.Limits, open)
	open()
	select {
	case <-time.After(farewell):
	case <-ctx.Done():
	}
	stop()
	return errors.Join(err, <-served, s.Close())
}

// concludeTournament reports on whatever was played, and says how to go on if that was not all.
func (a *app) concludeTournament(ctx context.Context, d *tournament.Director, id string, files tournamentFiles, stopped error) error {
	r, err := d.Report(ctx, access.Caller{Role: access.Operator}, id)
	if err != nil || stopped != nil && r.Played == 0 && r.Usage == nil {
		return cmp.Or(stopped, err)
	}
	if err := a.reportTournament(ctx, d, r, files); stopped == nil || err != nil {
		return errors.Join(stopped, err)
	}
	cause, remedy := lang.Of(stopped), lang.T("the same command", "再次运行同一条命令")
	if errors.Is(stopped, context.Canceled) {
		cause = lang.T("interrupted", "已中断")
	} else if errors.Is(stopped, llm.ErrSpent) {
		remedy = lang.T("the same command with a higher cap", "调高上限后再次运行同一条命令")
	}
	return lang.Errorf("%s. %d of %d games are saved, and %s goes on from there", "%s。已保存 %d/%d 局，%s即可继续", cause, r.Played, r.Planned, remedy)
}

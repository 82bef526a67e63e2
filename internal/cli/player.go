package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

func (a *app) databaseFlag(cmd *cobra.Command, to *string) {
	cmd.Flags().StringVar(to, "db", "", a.tr("the database: an SQLite `file` or a postgres:// URL (default: a file in your data directory)", "数据库：SQLite `文件`或 postgres:// 地址（默认是用户数据目录下的文件）"))
}

func (a *app) databasePath(given string) (string, error) {
	if given != "" {
		return given, nil
	}
	return server.DefaultDB(a.Getenv)
}

func (a *app) playerCommand() *cobra.Command {
	group := &cobra.Command{Use: "player", Short: a.tr("Manage the arena's players and their tokens", "管理竞技场的玩家和令牌")}
	group.AddCommand(
		a.gateCommand("add NAME", a.tr("Register a name, and print its token", "注册一个名字，并输出它的令牌"), a.addPlayer),
		a.gateCommand("list", a.tr("List the registered names", "列出已注册的名字"), a.listPlayers),
		a.gateCommand("revoke NAME", a.tr("Stop a name's token; the name keeps its statistics", "吊销某个名字的令牌；战绩会保留"), a.revokePlayer),
	)
	return group
}

// gateCommand opens the database without claiming it, so it works beside a running server.
func (a *app) gateCommand(use, short string, run func(ctx context.Context, gate *access.Gate, args []string) error) *cobra.Command {
	var given string
	count := strings.Count(use, " ")
	cmd := &cobra.Command{Use: use, Short: short, Args: arguments(count, count), RunE: func(cmd *cobra.Command, args []string) error {
		path, err := a.databasePath(given)
		if err != nil {
			return err
		}
		// Opening would create a mistyped file, and then find nobody in it.
		if err := store.Exists(given); err != nil && cmd.Name() != "add" && given != "" {
			return err
		}
		db, err := store.Open(cmd.Context(), path, store.Options{Waiting: a.warn})
		if err != nil {
			return err
		}
		return errors.Join(run(cmd.Context(), access.NewGate(db, "", false), args), db.Close())
	}}
	cmd.Example = fmt.Sprintf("  fairtable player %[1]s\n  fairtable player %[1]s --db arena.db --json", strings.Replace(use, "NAME", "ann", 1))
	a.databaseFlag(cmd, &given)
	return cmd
}

func (a *app) addPlayer(_ context.Context, gate *access.Gate, args []string) error {
	token, err := gate.Register(args[0])
	if err != nil {
		return err
	}
	return a.answer(map[string]string{"name": args[0], "token": token}, func(p *term.Printer) {
		p.Linef("Registered %s. The token is shown only this once; send it with every call:", "已注册 %s。令牌只显示这一次，每次调用都要带上：", args[0])
		p.Blank()
		p.Line(lang.Same("  Authorization: Bearer " + token))
	})
}

func (a *app) listPlayers(ctx context.Context, gate *access.Gate, _ []string) error {
	players := []store.Player{}
	for page := (store.Page{Limit: store.MaxPage}); len(players) == page.Offset; page.Offset += page.Limit {
		more, err := gate.Players(ctx, page)
		if err != nil {
			return err
		}
		players = append(players, more...)
	}
	return a.answer(map[string]any{"players": players}, func(p *term.Printer) {
		if len(players) == 0 {
			p.Linef(`Nobody is registered; "fairtable player add NAME" adds a player.`, `还没有注册玩家；用 "fairtable player add 名字" 添加。`)
			return
		}
		rows := [][]any{{lang.T("Name", "名字"), lang.T("Registered", "注册日期"), lang.T("Token", "令牌")}}
		for _, player := range players {
			token := lang.T("valid", "有效")
			if player.Revoked {
				token = lang.T("revoked", "已吊销")
			}
			rows = append(rows, []any{player.Name, player.CreatedAt.Local().Format(time.DateOnly), token})
		}
		p.Table("lll", rows)
	})
}

func (a *app) revokePlayer(_ context.Context, gate *access.Gate, args []string) error {
	if err := gate.Revoke(args[0]); err != nil {
		return err
	}
	return a.answer(map[string]any{"name": args[0], "revoked": true}, func(p *term.Printer) {
		p.Linef(`Revoked the token of %s. Adding the name again gives it a new one.`, `已吊销 %s 的令牌。再次添加这个名字会得到新令牌。`, args[0])
	})
}

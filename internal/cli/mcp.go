package cli

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/butler/memory"
	"github.com/fairtable/fairtable/internal/mcpserver"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

// tokenVariable holds a player's token. An argument would show in the list of processes.
const tokenVariable = "FAIRTABLE_TOKEN"

func (a *app) mcpCommand() *cobra.Command {
	var config server.Config
	var url string
	var butler butlerFlags
	var remembered memoryFile
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: a.tr("Offer the MCP tools on standard input and output", "通过标准输入输出提供 MCP 工具"),
		Long: a.tr("Offer the MCP tools on standard input and output.\nAlone, it hosts an arena of its own. With --url it is a bridge to a running server,\nand sends the token in FAIRTABLE_TOKEN, if there is one.",
			"通过标准输入输出提供 MCP 工具。\n单独运行时自带一个竞技场；指定 --url 则桥接到正在运行的服务，\n并带上 FAIRTABLE_TOKEN 中的令牌（如果有）。"),
		Example: "  fairtable mcp\n  fairtable mcp --toolsets ordering\n  fairtable mcp --url http://127.0.0.1:8008/mcp",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case !cmd.Flags().Changed("url"):
				return a.hostOnStdio(cmd.Context(), config, butler, remembered)
			case slices.ContainsFunc([]string{"db", "toolsets", "places", "places-datum", "model", "memory"}, func(name string) bool { return a.typed(cmd, name) }):
				return lang.Errorf("with --url the server chooses; give --db, --toolsets and the butler's flags to fairtable serve", "使用 --url 时由服务器决定；请把 --db、--toolsets 和管家的选项交给 fairtable serve")
			}
			bridge, err := mcpserver.Bridge(url, a.Getenv(tokenVariable), a.lang)
			if err != nil {
				return lang.Errorf("--url: %v", "--url：%v", err)
			}
			return bridge.Serve(cmd.Context(), a.Stdin, a.Stdout)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&url, "url", "", a.tr("be a bridge to the server at this `address`", "桥接到这个`地址`上的服务"))
	flags.StringVar(&config.DB, "db", "", a.tr("the database: an SQLite `file` or a postgres:// URL (default: stdio.db in your data directory)", "数据库：SQLite `文件`或 postgres:// 地址（默认是用户数据目录下的 stdio.db）"))
	flags.Var(listFlag(&config.Toolsets, "names", func(s string) (string, error) { return strings.ToLower(s), nil }), "toolsets",
		lang.T("the tools to offer: %s (default all)", "提供哪些工具：%s（默认全部）", strings.Join(mcpserver.Toolsets, ", ")).In(a.lang))
	a.addButlerFlags(flags, &butler)
	a.memoryFlag(flags, &remembered)
	notSettings(flags, "db") // a host keeps this running, which would lock serve out of its database
	return cmd
}

func (a *app) hostOnStdio(ctx context.Context, c server.Config, butler butlerFlags, remembered memoryFile) error {
	shop, err := a.optionalShop()
	if err != nil {
		return err
	}
	if c.Butler, err = a.butlerConfig(butler); err != nil {
		return err
	}
	c.Ordering.Shop, c.Ordering.Personal, c.Butler.Personal = shop, true, true
	if stored, err := a.catalogue(); err == nil {
		c.Butler.Home = &desk.Home{
			Places: stored,
			Read:   func() (*memory.Notebook, error) { return a.readMemory(remembered) },
			Change: func(change func(*memory.Notebook) error) error { return a.changeMemory(remembered, change) },
		}
	}
	c.Games, c.Lang, c.Guests = a.games, a.lang, true
	c.Log = slog.New(slog.NewTextHandler(a.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	if c.DB != "" {
		err := a.serveStdio(ctx, c, strings.TrimSpace(a.Getenv(tokenVariable)))
		if errors.Is(err, store.ErrInUse) {
			return lang.Errorf("%v; to play there, give its address with --url instead", "%v；要加入它，请改用 --url 给出它的地址", err)
		}
		return err
	}
	// A token is ignored from here on: it was issued for some other database.
	usual, err := server.DefaultDB(a.Getenv)
	if err != nil {
		return err
	}
	c.DB = filepath.Join(filepath.Dir(usual), "stdio.db")
	if err := a.serveStdio(ctx, c, ""); !errors.Is(err, store.ErrInUse) {
		return err
	}
	// Hosts start one process for each window, and each must work.
	dir, err := os.MkdirTemp("", "fairtable-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	a.warn(lang.T("%s is in use, so this arena is temporary and keeps nothing; to share one, run fairtable serve and give --url",
		"%s 正被占用，因此改用临时竞技场，退出后不保留任何数据；要共用一个竞技场，请运行 fairtable serve 并使用 --url", c.DB))
	c.DB = filepath.Join(dir, "stdio.db")
	return a.serveStdio(ctx, c, "")
}

func (a *app) serveStdio(ctx context.Context, c server.Config, token string) error {
	s, err := server.Open(ctx, c)
	if err != nil {
		return err
	}
	caller, err := s.Gate.Authenticate(ctx, token, "127.0.0.1")
	if err != nil {
		return errors.Join(lang.Errorf("%s: %v", "%s：%v", tokenVariable, err), s.Close())
	}
	return errors.Join(s.MCP.Relay(caller).Serve(ctx, a.Stdin, a.Stdout), s.Close())
}

package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/tournament"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

type workerFlags struct {
	db       string
	parallel int
	roster   rosterFlags
	logFlags
}

func (a *app) workerCommand() *cobra.Command {
	var f workerFlags
	cmd := &cobra.Command{
		Use:   "worker",
		Short: a.tr("Help to play the tournaments of a PostgreSQL database", "为 PostgreSQL 数据库里的锦标赛分担对局"),
		Example: "  fairtable worker --db postgres://fairtable@db.example.com/arena\n" +
			"  fairtable worker --db postgres://fairtable@db.example.com/arena --parallel 16 --config worker.json",
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.worker(cmd.Context(), f) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	a.databaseFlag(cmd, &f.db)
	flags.Lookup("db").Usage = a.tr("the postgres:// `address` that the servers or the tournament command use", "服务或 tournament 命令所用的 postgres:// `地址`")
	flags.Var(valueFlag(&f.parallel, "n", parseLimit), "parallel", a.tr(
		"games at once in this process (default: for each tournament the cores, or with a model as many as it allows)",
		"本进程同时进行的局数（默认：每场锦标赛等于核数；有模型时以锦标赛允许的为准）"))
	a.addRosterFlags(cmd, &f.roster)
	for _, name := range []string{"max-cost", "max-tokens"} {
		_ = flags.MarkHidden(name)
	}
	a.addLogFlags(flags, &f.logFlags, lang.T("debug logs every game", "debug 会记录每一局"))
	return cmd
}

func (a *app) worker(ctx context.Context, f workerFlags) error {
	address, _ := a.databasePath(f.db)
	switch {
	case !store.IsPostgres(address):
		return lang.Errorf("a worker needs --db postgres://…; on SQLite the server or the tournament command plays every game itself, and --parallel says how many at once",
			"worker 需要 --db postgres://…；使用 SQLite 时，所有对局都由服务或 tournament 命令自己进行，可用 --parallel 指定同时进行的局数")
	case f.roster.maxCost > 0 || f.roster.maxTokens > 0:
		return lang.Errorf("a cap belongs to a tournament, and holds for all its workers; give it where the tournament is started", "费用上限属于锦标赛，对它的所有 worker 都有效；请在发起锦标赛时指定")
	}
	roster, err := a.roster(f.roster)
	if err != nil {
		return err
	}
	log := a.logger(f.logFlags)
	roster.OnRetry = func(cause lang.Text, wait time.Duration) {
		log.Warn("a model's call failed, and will be tried again", "error", cause.EN, "wait", wait.Round(time.Millisecond))
	}
	db, err := store.Open(ctx, address, store.Options{Worker: true, Log: log})
	if err != nil {
		return err
	}
	d := tournament.New(tournament.Config{Store: db, Find: a.games.Find, Hire: server.Hire(*roster, access.NewGate(db, "", false)), Slots: f.parallel, Log: log})
	if err = d.Work(ctx); err == nil {
		shown := store.Describe(address)
		err = a.answer(map[string]string{"db": shown, "node": db.Node()}, func(p *term.Printer) {
			p.Linef("Fairtable is playing the tournaments of %s", "Fairtable 正在为 %s 的锦标赛分担对局", shown)
			p.Linef("Ctrl-C stops this worker; its games go on elsewhere from their last move.", "按 Ctrl-C 停止；手上的对局会在别处从最后一步继续。")
		})
	}
	if err == nil {
		log.Info("working", "node", db.Node())
		<-ctx.Done()
		log.Info("stopping")
	}
	d.Close()
	return errors.Join(err, db.Close())
}

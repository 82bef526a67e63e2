package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/progress"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

func (a *app) dbCommand() *cobra.Command {
	group := &cobra.Command{Use: "db", Short: a.tr("Back up the database, copy it to PostgreSQL, or prune it", "备份数据库、复制到 PostgreSQL，或清理旧数据")}
	group.AddCommand(
		a.transferCommand("backup [DB] FILE", a.tr("Write a checked copy of an SQLite database, even while it is served", "为 SQLite 数据库写一份经过校验的备份，服务运行时也可以"),
			"  fairtable db backup monday.db\n  fairtable db backup arena.db /backups/monday.db", a.backup),
		a.transferCommand("copy [DB] URL", a.tr("Copy an SQLite database to an empty PostgreSQL one", "把 SQLite 数据库复制到空的 PostgreSQL 数据库"),
			"  fairtable db copy arena.db postgres://fairtable@db.example.com/fairtable", a.copyDatabase),
		a.pruneCommand(),
	)
	return group
}

// transferCommand takes its source as an argument or, as other commands do, from --db.
func (a *app) transferCommand(use, short, example string, run func(cmd *cobra.Command, from, to string) error) *cobra.Command {
	var given string
	cmd := &cobra.Command{Use: use, Short: short, Example: example, Args: arguments(1, 2), RunE: func(cmd *cobra.Command, args []string) error {
		if len(args) == 2 {
			if a.typed(cmd, "db") {
				return lang.Errorf("name the database once: as the first argument, or with --db", "数据库只需指定一次：作为第一个参数，或用 --db")
			}
			given = args[0]
		}
		from, err := a.databasePath(given)
		if err != nil {
			return err
		}
		return run(cmd, from, args[len(args)-1])
	}}
	a.databaseFlag(cmd, &given)
	return cmd
}

// A transfer is what a backup or a copy holds.
type transfer struct {
	From   string        `json:"from"`
	To     string        `json:"to"`
	Rows   int           `json:"rows"`
	Bytes  int64         `json:"bytes,omitempty"` // of a backup
	Tables []store.Table `json:"tables"`
}

func newTransfer(from, to string, tables []store.Table) transfer {
	t := transfer{From: store.Describe(from), To: store.Describe(to), Tables: tables}
	for _, table := range tables {
		t.Rows += table.Rows
	}
	return t
}

func (a *app) backup(cmd *cobra.Command, from, to string) error {
	tables, err := store.Backup(cmd.Context(), from, to)
	if err != nil {
		return err
	}
	file, err := os.Stat(to)
	if err != nil {
		return err
	}
	t := newTransfer(from, to, tables)
	t.Bytes = file.Size()
	return a.answer(t, func(p *term.Printer) {
		p.Linef("Backed up %s to %s, and checked it (rows: %d, %.1f MB).", "已把 %s 备份到 %s 并通过校验（%d 行，%.1f MB）。", t.From, t.To, t.Rows, float64(t.Bytes)/1e6)
		p.Linef("It holds the seeds of live matches, so keep it private. To restore it, give it to serve as --db.", "其中有进行中对局的种子，请妥善保管。要恢复，把它作为 serve 的 --db 即可。")
	})
}

func (a *app) copyDatabase(cmd *cobra.Command, from, to string) error {
	bar := progress.New(a.Stderr, a.lang, lang.T("Rows", "行"), 0)
	tables, err := store.Copy(cmd.Context(), from, to, store.Options{Waiting: a.warn}, bar.Set)
	if bar.Close(); err != nil {
		return err
	}
	t := newTransfer(from, to, tables)
	return a.answer(t, func(p *term.Printer) {
		p.Linef("Copied %s to %s, and read every row back the same.", "已把 %s 复制到 %s，逐行读回核对一致。", t.From, t.To)
		p.Blank()
		rows := [][]any{{lang.T("Table", "表"), lang.T("Rows", "行数")}}
		for _, table := range tables {
			if table.Rows > 0 {
				rows = append(rows, []any{table.Name, table.Rows})
			}
		}
		p.Table("lr", append(rows, []any{lang.T("In all", "合计"), t.Rows}))
		p.Blank()
		p.Linef("Give the URL to serve as --db; live matches and tournaments go on there.", "把这个地址作为 serve 的 --db，进行中的对局和锦标赛会在那里继续。")
	})
}

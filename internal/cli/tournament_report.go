package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/arena/tournament"
	"github.com/fairtable/fairtable/internal/players"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// Each file has a flag of its own name.
var tournamentForms = [...]struct {
	file  tournament.File
	usage lang.Text
}{
	{tournament.HTML, lang.T("write a self-contained report to this `file`", "把独立的 HTML 报告写入这个`文件`")},
	{tournament.CSV, lang.T("write a row for each player to this `file`", "把每位选手的成绩写入这个 CSV `文件`")},
	{tournament.GamesCSV, lang.T("write a row for each seat of each game to this `file`", "把每局每个座位的结果写入这个 CSV `文件`")},
	{tournament.JSONL, lang.T("write a line for each game to this `file`", "把每局的结果逐行写入这个`文件`")},
}

type tournamentFiles struct {
	paths   [len(tournamentForms)]string
	records string
}

func (a *app) addTournamentFiles(cmd *cobra.Command, f *tournamentFiles) {
	for i, form := range tournamentForms {
		outputFlag(cmd.Flags(), &f.paths[i], string(form.file), form.usage.In(a.lang))
	}
	cmd.Flags().StringVar(&f.records, "records", "", a.tr("write each game's record, which verify checks, into this `folder`", "把每局的记录写入这个`文件夹`，可用 verify 核验"))
}

// check finds out before the games, not after them, that their records cannot be written.
func (f tournamentFiles) check() error {
	if f.records == "" {
		return nil
	}
	return textfile.In(f.records, os.MkdirAll(f.records, 0o777))
}

func (a *app) reportTournament(ctx context.Context, d *tournament.Director, r *tournament.Report, files tournamentFiles) error {
	var failed error
	var written []string
	for i, path := range files.paths {
		if path == "" {
			continue
		}
		data, err := r.Export(tournamentForms[i].file, a.lang)
		if err == nil {
			err = textfile.Write(path, data)
		}
		if failed = errors.Join(failed, err); err == nil {
			written = append(written, path)
		}
	}
	if files.records != "" {
		err := a.writeRecords(ctx, d.Store, r.Finished(), files.records)
		if failed = errors.Join(failed, err); err == nil {
			written = append(written, files.records)
		}
	}
	r.CreatedAt, r.UpdatedAt = time.Time{}, time.Time{} // so that the same games give the same document
	return errors.Join(failed, a.answer(r, func(p *term.Printer) {
		r.Document().Print(p)
		p.Blank()
		p.Linef("Stored as %s", "已保存为 %s", r.ID)
		for _, path := range written {
			p.Linef("Wrote %s", "已写入 %s", path)
		}
	}))
}

func (a *app) writeRecords(ctx context.Context, db *store.Store, games []tournament.Game, folder string) error {
	for _, g := range games {
		record, err := lobby.ReadRecord(ctx, db, a.games.Find, g.Match)
		if err == nil {
			err = textfile.Write(filepath.Join(folder, fmt.Sprintf("%06d.json", g.Number)), record.Encode())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// withStored is withDirector for reading. Opening would create a mistyped file.
func (a *app) withStored(ctx context.Context, given string, use func(*tournament.Director) error) error {
	if _, err := os.Stat(given); given != "" && !strings.Contains(given, "://") && errors.Is(err, fs.ErrNotExist) {
		return lang.Errorf("%s: there is no such database", "%s：没有这个数据库", given)
	}
	return a.withDirector(ctx, given, store.Options{}, players.Roster{}, func(d *tournament.Director, _ string) error { return use(d) })
}

func (a *app) tournamentReportCommand() *cobra.Command {
	var db string
	var files tournamentFiles
	cmd := &cobra.Command{
		Use: "report [ID]", Short: a.tr("Report on a stored tournament, by default the latest", "输出已保存锦标赛的报告，默认是最近一场"), Args: arguments(0, 1),
		Example: "  fairtable tournament report\n  fairtable tournament report --db arena.db --html report.html",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := files.check(); err != nil {
				return err
			}
			return a.withStored(cmd.Context(), db, func(d *tournament.Director) error { return a.reportStored(cmd.Context(), d, args, files) })
		},
	}
	a.databaseFlag(cmd, &db)
	a.addTournamentFiles(cmd, &files)
	return cmd
}

var noTournaments = lang.T("No tournament is stored in this database.", "这个数据库里还没有锦标赛。")

func (a *app) reportStored(ctx context.Context, d *tournament.Director, ids []string, files tournamentFiles) error {
	if len(ids) == 0 {
		latest, err := d.List(ctx, store.Page{Limit: 1})
		if len(latest) == 0 {
			return cmp.Or(err, lang.Errorf("%s", "%s", noTournaments))
		}
		ids = []string{latest[0].ID}
	}
	r, err := d.Report(ctx, access.Caller{Role: access.Operator}, ids[0])
	if err != nil {
		return err
	}
	return a.reportTournament(ctx, d, r, files)
}

func (a *app) tournamentListCommand() *cobra.Command {
	var db string
	cmd := &cobra.Command{
		Use: "list", Short: a.tr("List the stored tournaments, the latest first", "列出已保存的锦标赛，最近的在前"), Args: arguments(0, 0),
		Example: "  fairtable tournament list\n  fairtable tournament list --db arena.db",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withStored(cmd.Context(), db, func(d *tournament.Director) error { return a.listTournaments(cmd.Context(), d) })
		},
	}
	a.databaseFlag(cmd, &db)
	return cmd
}

func (a *app) listTournaments(ctx context.Context, d *tournament.Director) error {
	all := []tournament.Info{}
	for page := (store.Page{Limit: store.MaxPage}); len(all) == page.Offset; page.Offset += page.Limit {
		more, err := d.List(ctx, page)
		if err != nil {
			return err
		}
		all = append(all, more...)
	}
	return a.answer(map[string]any{"tournaments": all}, func(p *term.Printer) {
		if len(all) == 0 {
			p.Line(noTournaments)
			return
		}
		rows := [][]any{{"ID", lang.T("Started", "开始时间"), lang.T("Game", "游戏"), lang.T("State", "状态"), lang.T("Games", "局数"), lang.T("Players", "选手")}}
		for _, t := range all {
			rows = append(rows, []any{t.ID, t.CreatedAt.Local().Format("2006-01-02 15:04"), t.Game, t.State.Text(), fmt.Sprintf("%d/%d", t.Played, t.Planned), strings.Join(t.Players, ", ")})
		}
		p.Table("llllrl", rows)
	})
}

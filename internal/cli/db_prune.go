package cli

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

func (a *app) pruneCommand() *cobra.Command {
	var given string
	var age time.Duration
	var dryRun bool
	cmd := &cobra.Command{
		Use:     "prune --older-than AGE",
		Short:   a.tr("Delete old matches, duels, tournaments and menus; statistics and ratings stay", "删除旧的对局、对决、锦标赛和菜单；战绩和等级分保留"),
		Example: "  fairtable db prune --older-than 90d --dry-run\n  fairtable db prune --older-than 90d",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if age == 0 {
				return lang.Errorf("say how much to keep, such as --older-than 90d", "请说明保留多久，如 --older-than 90d")
			}
			address, err := a.databasePath(given)
			if err != nil {
				return err
			}
			return a.prune(cmd.Context(), address, time.Now().Add(-age).Truncate(time.Second), dryRun)
		},
	}
	a.databaseFlag(cmd, &given)
	cmd.Flags().Var(valueFlag(&age, "age", parseAge), "older-than", a.tr("delete what finished longer ago than this, such as 90d or 12h", "删除结束时间早于这么久以前的内容，如 90d 或 12h"))
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, a.tr("count, and delete nothing", "只统计，不删除"))
	return cmd
}

// parseAge takes no minutes and no bare number: 6m for six months would delete nearly everything.
func parseAge(s string) (time.Duration, error) {
	const day, century = 24 * time.Hour, 36500 * 24 * time.Hour
	for suffix, unit := range map[string]time.Duration{"h": time.Hour, "小时": time.Hour, "d": day, "天": day} {
		digits, found := strings.CutSuffix(strings.ToLower(width.Narrow.String(s)), suffix)
		if n, err := strconv.Atoi(strings.TrimSpace(digits)); found && err == nil && n > 0 && time.Duration(n) <= century/unit {
			return time.Duration(n) * unit, nil
		}
	}
	return 0, lang.Errorf("%.40q is not a whole number of days or hours from 1h to 36500d, such as 90d or 12h", "%.40q 不是 1h 到 36500d 之间的整数天或整数小时，如 90d 或 12h", s)
}

func (a *app) prune(ctx context.Context, address string, before time.Time, dryRun bool) error {
	if err := store.Exists(address); err != nil {
		return err
	}
	db, err := store.Open(ctx, address, store.Options{Waiting: a.warn})
	if err != nil {
		return err
	}
	run := db.Prune
	if dryRun {
		run = db.Prunable
	}
	n, err := run(ctx, before)
	if err = errors.Join(err, db.Close()); err != nil {
		if !dryRun && n != (store.Pruned{}) {
			a.warn(lang.T("stopped part of the way, with %d deleted; run it again to finish", "中途停止，已删除 %d 项；再运行一次即可完成", n.Matches+n.Duels+n.Tournaments+n.Menus))
		}
		return err
	}
	report := struct {
		DB     string    `json:"db"`
		Before time.Time `json:"before"`
		DryRun bool      `json:"dry_run"`
		store.Pruned
	}{store.Describe(address), before.UTC(), dryRun, n}
	return a.answer(report, func(p *term.Printer) {
		if when := before.Format("2006-01-02 15:04"); dryRun {
			p.Linef("Nothing was deleted. Without --dry-run, this would go from %s, as older than %s:", "没有删除任何内容。去掉 --dry-run 后，会从 %s 删除 %s 之前的：", report.DB, when)
		} else {
			p.Linef("Deleted from %s, as older than %s:", "已从 %s 删除 %s 之前的：", report.DB, when)
		}
		p.Blank()
		p.Table("lr", [][]any{
			{lang.T("Matches", "对局"), n.Matches}, {lang.T("Duels", "对决"), n.Duels},
			{lang.T("Tournaments", "锦标赛"), n.Tournaments}, {lang.T("Unused menus", "闲置菜单"), n.Menus},
		})
	})
}

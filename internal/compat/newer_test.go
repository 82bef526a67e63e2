package compat_test

import (
	"bytes"
	"database/sql"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// readers has, for each format of file that Fairtable reads, a sample and a command that reads it.
var readers = map[string]struct{ file, run string }{
	"menu":           {"menu.json", "menu show --menu menu.json"},
	"task":           {"task.json", "order --menu menu.json --task task.json"},
	"plan":           {"plan.json", "judge --menu menu.json --task task.json plan.json"},
	"duel":           {"duel.json", "verify duel.json"},
	"duel-config":    {"duel.json", "duel --rerun duel.json"},
	"ordering-rules": {"duel.json", "verify duel.json"},
	"snapshot":       {"store.snapshot/manifest.json", "order --menu store.json --mode replay"},
	"benchmark-run":  {"run.jsonl", "benchmark --run run.jsonl"},
	"shape":          {"bundle.json", "shape compare bundle.json bundle.json"},
	"shape-scenario": {"scenario.json", "shape record scenario.json --out again.json -- no-such-server"},
	"places":         {"data/fairtable/places/office.json", "places show office"},
	"group":          {"group.json", "meet decide group.json"},
	"memory":         {"exported-memory.json", "memory add 不吃辣 --memory exported-memory.json"},
	"notebook":       {"data/fairtable/memory.json", "memory add 不吃辣"},
	"config":         {"config/fairtable/config.json", "games"},
}

var (
	// neverRead are reports, and the versions of what drew or asked a stored task.
	neverRead = []string{"bench", "benchmark", "benchmark-row", "tournament", "transcript", "tiers", "waiter"}
	// inDatabase change only with a migration, so the schema's number refuses them.
	inDatabase = []string{"login", "memory-link", "served-duel", "served-group", "tournament-game", "tournament-plan"}
)

func refuseNewer(t *testing.T, newest sampleSet) {
	formats := formatsInSource(t)
	p := newest.unpack(t)
	for _, format := range formats {
		name, _, _ := strings.Cut(format, "/")
		if r, isRead := readers[name]; isRead {
			p.refuses(r.file, r.run, `"`+format+`"`, `"`+name+`/99", "novelty": 1`)
		} else if !slices.Contains(neverRead, name) && !slices.Contains(inDatabase, name) {
			t.Errorf("say in readers what reads %s", format)
		}
	}
	p.refuses("gomoku.json", "verify gomoku.json", `{"format":1,`, `{"format":99,"novelty":1,`)

	p.must("tournament list") // opening a backup turns its write-ahead log on
	db, err := sql.Open("sqlite", database)
	check(t, err)
	_, err = db.ExecContext(t.Context(), `insert into goose_db_version (version_id, is_applied) values (99, true)`)
	check(t, err)
	check(t, db.Close())
	p.refuses(database, "tournament list", "", "")
}

var blamesVersion = regexp.MustCompile(`(newer|later|this|this version of) Fairtable`)

// refuses requires a message that blames the version of Fairtable, and that the file is left as it was.
func (p *program) refuses(file, line, version, newer string) {
	original, err := os.ReadFile(file)
	check(p.t, err)
	changed := bytes.ReplaceAll(original, []byte(version), []byte(newer))
	check(p.t, os.WriteFile(file, changed, 0o600))
	onlyWarns := strings.Contains(file, ".snapshot/") // the menu beside it is whole, and is shown as imported
	if code, _, said := p.run(line); code != 1 && !onlyWarns || !blamesVersion.MatchString(said) {
		p.t.Errorf("%s, with %s: exit %d: %s", line, newer, code, said)
	}
	if after, _ := os.ReadFile(file); !bytes.Equal(after, changed) {
		p.t.Errorf("%s changed %s, which it cannot read", line, file)
	}
	check(p.t, os.WriteFile(file, original, 0o600))
}

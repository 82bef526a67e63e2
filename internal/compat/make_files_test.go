package compat_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/mcd/mcdtest"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

var addSamples = flag.Bool("add-samples", false, "store a new set of samples with this version")

// makeSamples uses this version as a user would, keeps what it stores, and
// records what it answers when that is opened.
func makeSamples(t *testing.T, number int) {
	postgres := storetest.StartPostgres(t)
	var set sampleSet
	target, err := filepath.Abs(filepath.Join("testdata", "samples", strconv.Itoa(number)))
	check(t, err)
	set.dir = t.TempDir()
	files := filepath.Join(set.dir, "files")
	check(t, os.CopyFS(files, os.DirFS("testdata/written")))
	t.Chdir(files)
	p := newProgram(t, files).withFakes()
	set.Steps = append(p.makeOrders(), p.makeMatches()...)
	set.Steps = append(set.Steps, p.makeBundles()...)
	set.Steps = append(set.Steps, p.makeMeals()...)
	set.Steps = append(set.Steps, p.makeDatabase()...)
	set.MadeAt = time.Now().UTC().Truncate(time.Second).Add(time.Second)
	set.eachStep(t, (*program).record)
	url := postgres.Database(t)
	set.unpack(t).must("db copy " + url)
	check(t, os.WriteFile(filepath.Join(set.dir, postgresDump), postgres.Dump(t, url), 0o666))
	check(t, os.WriteFile(filepath.Join(set.dir, "steps.json"), set.encode(), 0o666))
	if !t.Failed() {
		check(t, os.CopyFS(target, os.DirFS(set.dir)))
	}
}

// encode puts each step on a line.
func (set sampleSet) encode() []byte {
	var lines [][]byte
	for _, s := range set.Steps {
		line, _ := json.Marshal(s) // its answer came from JSON
		lines = append(lines, line)
	}
	return fmt.Appendf(nil, "{\"made_at\": %s, \"steps\": [\n%s\n]}\n", encode(set.MadeAt), bytes.Join(lines, []byte(",\n")))
}

// save keeps what a command prints.
func (p *program) save(file, line string) {
	code, stdout, stderr := p.run(line)
	if code != 0 {
		p.t.Fatalf("%s: exit %d: %s", line, code, stderr)
	}
	check(p.t, os.WriteFile(file, []byte(stdout), 0o666))
}

func (p *program) makeOrders() []step {
	const lunch = " --menu menu.json --task task.json --json"
	p.save("task.json", "task 两个人，一共100，小王不吃牛肉 --menu menu.json --json")
	p.save("plan.json", "order"+lunch)
	p.must("duel --seed 1 --out duel.json" + lunch)
	p.must("duel --people 1 --budget 40 --seed 1 --out demo-duel.json")
	p.must("benchmark --seed 1 --tiers easy --tasks 1 --agents alpha,llm:scripted --run run.jsonl")

	p.env["MCD_MCP_TOKEN"] = mcdtest.Token
	p.must("menu fetch --store 1000001 --out store.json")
	return []step{
		step{Run: "config --json"}.keeping("found", "players"),
		{Run: "menu show --menu menu.json --json"},
		step{Run: "task 两个人，一共100 --menu menu.json --json"}.keeping("format", "budget"),
		step{Run: "order" + lunch}.keeping("format", "status", "total", "task", "menu"),
		{Run: "judge plan.json" + lunch},
		step{Run: "judge empty-plan.json" + lunch, Code: 2}.keeping("valid"),
		{Run: "verify duel.json --json"},
		{Run: "verify demo-duel.json --json"},
		step{Run: "duel --rerun duel.json --json"}.keeping("format", "config", "experiment_id", "optimum"),
		step{Run: "bench --json"}.keeping("format", "origin"),
		{Run: "benchmark score run.jsonl --json"},
		{Run: "benchmark score run.jsonl --jsonl rows.jsonl", Writes: "rows.jsonl"},
		step{Run: "order --menu store.json --must 1100 --mode replay --json"}.keeping("origin", "total", "menu"),
		step{Run: "menu import store.snapshot --out again.json", Writes: "again.json"}.keeping("format", "offers", "terms"),
	}
}

func (p *program) makeMatches() (steps []step) {
	for id, setup := range map[string]string{
		"gomoku":       "--players scripted,bot:random",
		"texas_holdem": "--players bot:random,bot:random,bot:random --option hands=3",
		"doudizhu":     "--players bot:random,bot:random,bot:random",
		"ordering":     "--players bot:strong,bot:random",
	} {
		p.must(fmt.Sprintf("play %s %s --seed 1 --out %[1]s.json", id, setup))
	}
	for _, g := range builtInGames(p.t) {
		steps = append(steps, step{Run: "verify " + g.ID + ".json --json"})
	}
	return append(steps,
		step{Run: "play gomoku --players scripted,bot:random --seed 1 --json"}.keeping("game"),
		step{Run: "play gomoku --players scripted,bot:random --seed 1 --transcript said.jsonl", Writes: "said.jsonl"}.keeping("format", "player"),
	)
}

func (p *program) makeBundles() []step {
	const shop = "--url ${MCD_MCP_URL} --header Authorization:${BEARER}"
	p.must("shape record scenario.json --out bundle.json " + shop)
	p.must("shape demo --out-dir shapes")
	p.must("shape import reply.json --out full.json")
	p.must("shape import emptied-reply.json --out emptied.json")
	for _, name := range listDir(p.t, "shapes") {
		if name != "before.json" && name != "after.json" {
			check(p.t, os.RemoveAll(filepath.Join("shapes", name)))
		}
	}
	return []step{
		{Run: "shape compare bundle.json bundle.json --fail-on info --json"},
		{Run: "shape compare shapes/before.json shapes/after.json --json", Code: 2},
		{Run: "shape compare full.json emptied.json --json", Code: 3},
		{Run: "shape check scenario.json --baseline bundle.json --json " + shop},
	}
}

func (p *program) makeMeals() []step {
	const lunch = " --at 12:00 --timezone Asia/Shanghai --from 23.131,113.321"
	p.must("places import office.csv")
	p.must("memory add 花生过敏，不吃香菜")
	p.must("memory consent Sam")
	p.must("memory ate 老街面馆 --rating 5")
	p.save("exported-memory.json", "memory export")
	return []step{
		{Run: "places show office --json"},
		{Run: "memory export"},
		{Run: "memory export --for Sam"},
		{Run: "memory export --memory exported-memory.json"},
		step{Run: "meet decide group.json --json"}.keeping("status"),
		step{Run: "meet read 不吃辣 --json"}.keeping("constraints"),
		step{Run: "eat --json" + lunch}.keeping("status"),
	}
}

func listDir(t *testing.T, dir string) (names []string) {
	entries, err := os.ReadDir(dir)
	check(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

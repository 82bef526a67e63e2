package fairtable_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/fairtable/fairtable/"

// A layer is some package trees, and what they may import beside each other
// and the leaves. Every package must be in one; the first that names it wins.
type layer struct {
	name          string
	trees, others []string
	pure          bool // rules: no clock, network, database or files
}

var leaves = []string{
	"lang", "internal/allergen", "internal/document", "internal/embedded", "internal/fault", "internal/jsontext", "internal/lazy", "internal/llm", "internal/lp", "internal/netguard", "internal/numeral", "internal/pause", "internal/progress", "internal/reference",
	"internal/sheet", "internal/spell", "internal/stats", "internal/strictjson", "internal/term", "internal/testtool", "internal/textfile", "internal/version",
}

var layers = []layer{
	{name: "leaves", trees: leaves},
	{name: "the solver", trees: []string{"order/solve", "internal/ordering/solver"}, others: []string{"order$", "internal/ordering/diet", "internal/ordering/till"}, pure: true},
	{name: "the judge, which shares no pricing code", trees: []string{"order/judge", "internal/ordering/score"}, others: []string{"order$"}, pure: true},
	{name: "ordering's types", trees: []string{"order"}, pure: true},
	{name: "the agents' and the solver's pricing", trees: []string{"internal/ordering/diet", "internal/ordering/till"}, others: []string{"order$"}, pure: true},
	{name: "the agents, who may not ask the judge", trees: []string{"internal/ordering/agents"}, pure: true,
		others: []string{"order$", "order/solve", "internal/ordering/diet", "internal/ordering/till", "internal/ordering/score"}},
	{name: "a model's tools, which reach neither the solver nor the judge", trees: []string{"internal/ordering/waiter"},
		others: []string{"order$", "internal/ordering/agents", "internal/ordering/draft", "internal/ordering/till"}},
	{name: "the store, which knows no rules", trees: []string{"internal/store"}},
	{name: "access", trees: []string{"internal/access"}, others: []string{"internal/store"}},
	{name: "ordering", trees: []string{"internal/ordering", "internal/mcd"}, others: []string{"order", "internal/access", "internal/store"}},
	{name: "the contract of games", trees: []string{"game"}, pure: true},
	{name: "the ordering game", trees: []string{"internal/games/ordering"}, others: []string{"game", "order", "internal/ordering"}, pure: true},
	{name: "games", trees: []string{"internal/games"}, others: []string{"game"}, pure: true},
	{name: "ratings", trees: []string{"internal/arena/rating"}, others: []string{"game$"}, pure: true},
	{name: "the arena, which knows no game by name", trees: []string{"internal/arena"}, others: []string{"game", "internal/access", "internal/store"}},
	{name: "players, who know the games", trees: []string{"internal/players"},
		others: []string{"game", "order", "internal/arena/match", "internal/games", "internal/ordering"}},
	{name: "shape", trees: []string{"internal/shape"}},
	{name: "the butler's constraints and their reader", trees: []string{"internal/butler/constraint", "internal/butler/reading"}, pure: true},
	{name: "places, their hours and their weather", pure: true,
		trees: []string{"internal/butler/district", "internal/butler/hours", "internal/butler/place", "internal/butler/placefile", "internal/butler/weather"}},
	{name: "the butler's audit and decisions", trees: []string{"internal/butler/audit", "internal/butler/group", "internal/butler/eat"}, pure: true,
		others: []string{"internal/butler/constraint", "internal/butler/hours", "internal/butler/place$", "internal/butler/reading"}},
	{name: "the butler", trees: []string{"internal/butler"}, others: []string{"internal/access", "internal/store"}},
	{name: "skills, which hold no logic", trees: []string{"skills", "internal/skill"}},
	{name: "the web app's files", trees: []string{"web"}},
	{name: "edges", trees: []string{"internal/api", "internal/mcpserver", "internal/nash", "internal/server", "internal/cli", "internal/cmd", "internal/e2e", "cmd", "bench", "."}, others: []string{"internal", "game", "order", "web"}},
	{name: "examples, which are outside programs", trees: []string{"examples"}, others: []string{".", "game", "order"}},
}

var (
	impureImports = []string{"net", "os", "database", "syscall", "crypto/rand", "math/rand$", "log"}
	impureCalls   = []string{"time.Now(", "time.Since(", "time.Sleep(", "time.After(", "rand.Int", "rand.N(", "rand.Float", "rand.Perm(", "rand.Shuffle("}
)

// within reports whether pkg is in one of the trees. "a$" is a alone.
func within(pkg string, trees []string) bool {
	return slices.ContainsFunc(trees, func(tree string) bool {
		return pkg == strings.TrimSuffix(tree, "$") || strings.HasPrefix(pkg, tree+"/")
	})
}

func layerOf(pkg string) int {
	return slices.IndexFunc(layers, func(l layer) bool { return within(pkg, l.trees) })
}

func TestImportsPointInward(t *testing.T) {
	for _, name := range sourceFiles(t) {
		at := layerOf(path.Dir(name))
		if at < 0 {
			t.Errorf("%s is in no layer", name)
			continue
		}
		l := layers[at]
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			pkg, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`)+"/", module)
			pkg = path.Clean(pkg)
			leaf := within(pkg, leaves) && (pkg == "lang" || !within(name, []string{"examples"}))
			if ours && !leaf && !within(pkg, l.trees) && !within(pkg, l.others) || !ours && l.pure && within(pkg, impureImports) {
				t.Errorf("%s imports %s, but it is part of %s", name, pkg, l.name)
			}
		}
	}
}

func TestRulesReadNoClockOrGlobalRandomness(t *testing.T) {
	for _, name := range sourceFiles(t) {
		if at := layerOf(path.Dir(name)); at >= 0 && layers[at].pure {
			source, _ := os.ReadFile(name)
			for _, call := range impureCalls {
				if regexp.MustCompile(`[^.\w]` + regexp.QuoteMeta(call)).Match(source) {
					t.Errorf("%s calls %s, so its results could not be replayed", name, call)
				}
			}
		}
	}
}

// sourceFiles lists the module's Go files, tests aside.
func sourceFiles(t *testing.T) (names []string) {
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "testdata", "node_modules"}, entry.Name()) {
			return fs.SkipDir
		}
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			names = append(names, filepath.ToSlash(name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

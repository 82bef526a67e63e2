package compat_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fairtable/fairtable/internal/store/storetest"
)

// A sampleSet is a folder of testdata/samples: what one version stored, under
// files, and how it is opened, in steps.json. A set never changes.
type sampleSet struct {
	MadeAt time.Time `json:"made_at"`
	Steps  []step    `json:"steps"`

	dir string
}

const (
	samplesDir = "internal/compat/testdata/samples"
	// postgresDump has the set's rows in the tables that its version made on PostgreSQL.
	postgresDump = "postgres.sql"
)

func sampleSets(t *testing.T) (sets []sampleSet) {
	names, err := filepath.Glob("testdata/samples/*/steps.json")
	check(t, err)
	for _, name := range names {
		var set sampleSet
		text, err := os.ReadFile(name)
		check(t, err)
		check(t, json.Unmarshal(text, &set))
		set.dir, err = filepath.Abs(filepath.Dir(name))
		check(t, err)
		sets = append(sets, set)
	}
	slices.SortFunc(sets, func(a, b sampleSet) int { return a.MadeAt.Compare(b.MadeAt) })
	return sets
}

// unpack copies the files to a new working folder.
func (set sampleSet) unpack(t *testing.T) *program {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join(set.dir, "files"))))
	t.Chdir(dir)
	return newProgram(t, dir).withFakes()
}

// eachStep runs at the time that the set was made, since groups, sign-ins and quotes expire.
func (set sampleSet) eachStep(t *testing.T, do func(*program, *step)) {
	p := set.unpack(t)
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(set.MadeAt))
		p.t = t
		for i, s := range set.Steps {
			if s.Call != "" && p.server == nil {
				p.serve("")
			}
			do(p, &set.Steps[i])
		}
	})
}

func TestSamples(t *testing.T) {
	if sets := sampleSets(t); *addSamples || updating && len(sets) == 0 {
		if !t.Run("make", func(t *testing.T) { makeSamples(t, len(sets)+1) }) {
			return
		}
	}
	sets := sampleSets(t)
	if len(sets) == 0 {
		t.Fatal("there are no samples")
	}
	for _, set := range sets {
		t.Run("open "+filepath.Base(set.dir), func(t *testing.T) { set.eachStep(t, func(p *program, s *step) { p.replay(*s) }) })
	}
	t.Run("on PostgreSQL", func(t *testing.T) { openOnPostgres(t, sets) })
	t.Run("cover every format and table", func(t *testing.T) { checkCoverage(t, sets[len(sets)-1]) })
	t.Run("from a newer version", func(t *testing.T) { refuseNewer(t, sets[len(sets)-1]) })
	if !t.Failed() {
		t.Run("are unchanged", checkUnchanged)
	}
}

func openOnPostgres(t *testing.T, sets []sampleSet) {
	postgres := storetest.StartPostgres(t)
	for _, set := range sets {
		dump, err := os.ReadFile(filepath.Join(set.dir, postgresDump))
		check(t, err)
		p, copied := set.unpack(t), postgres.Database(t)
		p.must("db copy " + copied)
		for _, url := range []string{copied, postgres.Restore(t, dump)} {
			p.serve(url)
			for _, s := range set.Steps {
				if s.Call != "" && !s.Dated {
					p.replay(s)
				}
			}
			p.stop()
		}
	}
}

var formatName = regexp.MustCompile(`"([a-z][a-z-]{2,}/\d{1,2})"`)

// formatsInSource finds every "name/1", so that a new format cannot be forgotten.
func formatsInSource(t *testing.T) (names listing) {
	walkSources(t, nil, func(_ string, source []byte) {
		for _, m := range formatName.FindAllSubmatch(source, -1) {
			names = append(names, string(m[1]))
		}
	})
	return names.sorted()
}

// sharedOnly are the tables of processes that share PostgreSQL. No row outlasts its process.
var sharedOnly = []string{"nodes", "claims"}

func checkCoverage(t *testing.T, newest sampleSet) {
	const advice = "have makeSamples store some, and run FAIRTABLE_UPDATE=1 go test ./internal/compat -add-samples"
	var all []byte
	walkFiles(t, os.DirFS(newest.dir), ".", func(_ string, content []byte) { all = append(all, content...) })
	for _, format := range formatsInSource(t) {
		if !bytes.Contains(all, []byte(format)) {
			t.Errorf("the format %s has no sample: %s", format, advice)
		}
	}
	p := newest.unpack(t)
	for _, g := range builtInGames(t) {
		if record, _ := os.ReadFile(g.ID + ".json"); at(decode(string(record)), "rules") != float64(g.Version) {
			t.Errorf("version %d of %s has no sample: %s", g.Version, g.ID, advice)
		}
	}
	p.must("tournament list") // which migrates it
	tables := listAt(p.must("db backup copy.db --json"), "tables")
	if len(tables) == 0 {
		t.Error("the backup lists no tables")
	}
	for _, table := range tables {
		if name := at(table, "name").(string); at(table, "rows") == 0.0 && !slices.Contains(sharedOnly, name) {
			t.Errorf("the table %s has no rows in the sample: %s", name, advice)
		}
	}
}

func walkFiles(t *testing.T, files fs.FS, root string, visit func(name string, content []byte)) {
	check(t, fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == ".DS_Store" {
			return err
		}
		content, err := fs.ReadFile(files, name)
		visit(name, content)
		return err
	}))
}

// A migration that has run somewhere will not run there again, so an edit would split the schema in two.
func checkUnchanged(t *testing.T) {
	var sums listing
	for _, root := range []string{samplesDir, "internal/store/migrations"} {
		walkFiles(t, repository, root, func(name string, content []byte) {
			sums.add("%s has the SHA-256 %x", strings.TrimPrefix(name, "internal/compat/testdata/"), sha256.Sum256(content))
		})
	}
	pin(t, "stored", sums)
}

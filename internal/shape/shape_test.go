package shape_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/internal/shape/shapetest"
)

func TestABundleDoesNotDependOnTheOrderOfCalls(t *testing.T) {
	for seed := range uint64(30) {
		p := shapetest.NewPlanter(seed)
		calls := []string{shapetest.Call(`{}`, p.Result()), shapetest.Call(`{}`, p.Result()), shapetest.Call(p.Object(1), p.Result())}
		forward := shapetest.Import(t, shapetest.File("", calls...)).Encode()
		slices.Reverse(calls)
		if backward := shapetest.Import(t, shapetest.File("", calls...)).Encode(); !bytes.Equal(forward, backward) {
			t.Fatalf("seed %d:\n%s\n%s", seed, forward, backward)
		}
	}
}

func TestAnEncoderFollowsABundleAsItGrows(t *testing.T) {
	var encoder shape.Encoder
	var calls []string
	p := shapetest.NewPlanter(1)
	for i := range 12 { // every other call changes a sample that is there
		calls = append(calls, shapetest.Call([]string{`{}`, p.Object(1)}[i%2], p.Result()))
		b := shapetest.Import(t, shapetest.File("", calls...))
		b.Format, b.Prompts = shape.Version, []shape.Definition{{"name": "a", "title": strings.Repeat("a", i)}, {"name": "b"}}[:i%3]
		if got, want := encoder.Encode(b), scan.Indent(scan.Encode(b)); !bytes.Equal(got, want) {
			t.Fatalf("after %d calls:\n%s\nwant\n%s", i+1, got, want)
		}
	}
}

func TestABundleWithDataInItIsRefusedWithoutEchoingIt(t *testing.T) {
	const good = `{"format":"shape/1","source":"import","tools":[{"name":"t"}],"samples":[{"tool":"t","arguments":{},"content":[{"text":"string"}],"structured":{"a":"date"}}]}`
	if _, err := shape.Decode([]byte(good)); err != nil {
		t.Fatal(err)
	}
	for _, edit := range [][2]string{
		{`"date"`, `"secret"`}, {`"date"`, `7`}, {`"date"`, `["date","date"]`}, {`"date"`, `"integer = {}"`}, {`{"a"`, `{"(secret)"`}, {`{"a"`, `{"(csv-table)"`},
		{`"source"`, `"secret"`}, {`shape/1`, `shape/2`}, {`"tool":"t",`, ``}, {`{"text":"string"}`, `"string"`}, {`{"name":"t"}`, `{"name":"t"},{"name":"t"}`},
	} {
		if _, err := shape.Decode([]byte(strings.Replace(good, edit[0], edit[1], 1))); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s for %s: %v", edit[1], edit[0], err)
		}
	}
}

func FuzzNotation(f *testing.F) {
	f.Add(`{"a?":{"|":[{"<digits>":[]},{"(toon-table)":[{"z":"","a":"date|null"}]},"integer = 7"]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var first, second shape.Shape
		if first.UnmarshalJSON([]byte(text)) != nil {
			return
		}
		if err := second.UnmarshalJSON([]byte(first.Notation())); err != nil || first.Notation() != second.Notation() {
			t.Errorf("%s became %s: %v", first.Notation(), second.Notation(), err)
		}
	})
}

func TestFilesAreNewPrivateAndWhole(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "b.json"), filepath.Join(dir, "link.json")
	if err := shape.Create(path, []byte("first")); err != nil {
		t.Fatal(err)
	}
	if err := shape.Create(path, []byte("second")); err == nil {
		t.Error("Create overwrote a file")
	}
	if err := shape.Replace(path, make([]byte, shape.MaxBytes+1)); !errors.Is(err, shape.ErrTooLarge) {
		t.Errorf("a file too large to read back: %v", err)
	}
	entries, _ := os.ReadDir(dir)
	if text, err := shape.ReadFile(path); string(text) != "first" || len(entries) != 1 {
		t.Errorf("the folder has %v, and the file %q (%v)", entries, text, err)
	}
	err := shape.Replace(path, []byte("```json\n{}\n```"))
	if text, _ := shape.ReadFile(path); err != nil || string(text) != "\n{}\n" {
		t.Errorf("a file in a fence: %q (%v)", text, err)
	}
	if runtime.GOOS == "windows" {
		return
	}
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v", info.Mode())
	}
	if err := os.Symlink(filepath.Join(dir, "elsewhere"), link); err != nil {
		t.Fatal(err)
	}
	if _, err := shape.ReadFile(link); err == nil || shape.Create(link, nil) == nil {
		t.Error("a link was followed")
	}
}

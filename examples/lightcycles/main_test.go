package main

import (
	"go/build"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"lightcycles": main}) }

func TestEndToEnd(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }

// An outside program could not import these, so the example may not.
func TestImportsNothingInternal(t *testing.T) {
	for _, dir := range []string{".", "cycles"} {
		p, err := build.ImportDir(dir, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range p.Imports {
			if strings.Contains(path, "/internal/") {
				t.Errorf("%s imports %s", dir, path)
			}
		}
	}
}

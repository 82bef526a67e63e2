package compat_test

import (
	"regexp"
	"strings"
	"testing"
)

// No table holds these names, so they are found where they are written.
func TestNamesInTheSourceArePinned(t *testing.T) {
	var names listing
	for _, kind := range []struct{ name, folder, pattern string }{
		{"error code", "internal", `fault\.(?:New|From)\(fault\.\w+, "([\w-]+)"`},
		{"Shape rule", "internal/shape/compare", `= rule\{"([\w-]+)"`},
		{"metric", "internal/api", `"(fairtable_\w+)"`},
		// A browser or a phone may hold the only copy of a token.
		{"browser key", "web/src", `remembered\("localStorage", "(\w+)"`},
		{"browser prefix", "web/src", `"(fairtable/\d+/)"`},
		{"phone prefix", "miniprogram/src", "`(fairtable/\\d+) "},
	} {
		pattern, before := regexp.MustCompile(kind.pattern), len(names)
		walkFiles(t, repository, kind.folder, func(file string, source []byte) {
			if strings.HasSuffix(file, "_test.go") || strings.Contains(file, "/testdata/") {
				return
			}
			for _, found := range pattern.FindAllSubmatch(source, -1) {
				names.add("%s %s", kind.name, found[1])
			}
		})
		if len(names) == before {
			t.Errorf("%s has no %s", kind.folder, kind.name)
		}
	}
	pin(t, "names", names)
}

// Package version says which Fairtable this is.
package version

import "runtime/debug"

// release is set by a release build, with
// -ldflags "-X github.com/fairtable/fairtable/internal/version.release=v1.2.3".
var release string

const module = "github.com/fairtable/fairtable"

// String returns the release, or else the version that Go recorded for this module,
// which is a dependency in a program that adds its own games.
func String() string {
	if release != "" {
		return release
	}
	if build, found := debug.ReadBuildInfo(); found {
		for _, m := range append(build.Deps, &build.Main) {
			if m.Path == module && m.Version != "" {
				return m.Version
			}
		}
	}
	return "(devel)"
}

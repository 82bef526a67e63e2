package main

import (
	"fmt"
	"slices"
	"strings"
)

// A target is a system and a processor, as GOOS and GOARCH name them.
type target struct{ os, arch string }

var allTargets = []target{
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"linux", "amd64"}, {"linux", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

func (t target) String() string { return t.os + "/" + t.arch }

// pickTargets returns each target that a list names, once and in a fixed order.
func pickTargets(list string) ([]target, error) {
	names := strings.Split(strings.ReplaceAll(strings.ToLower(list), " ", ""), ",")
	for _, name := range names {
		if !slices.ContainsFunc(allTargets, func(t target) bool { return t.isAmong(name) }) {
			return nil, fmt.Errorf("-targets: there is no target %q; use a system, or one of %s", name, allTargets)
		}
	}
	return slices.DeleteFunc(slices.Clone(allTargets), func(t target) bool { return !t.isAmong(names...) }), nil
}

func (t target) isAmong(names ...string) bool {
	return slices.Contains(names, t.os) || slices.Contains(names, t.String())
}

func (t target) programName() string {
	if t.os == "windows" {
		return "fairtable.exe"
	}
	return "fairtable"
}

// folderName is the one folder in the target's archive.
func (t target) folderName(version string) string {
	return strings.Join([]string{"fairtable", version, t.os, t.arch}, "_")
}

func (t target) archiveName(version string) string {
	if t.os == "windows" {
		return t.folderName(version) + ".zip"
	}
	return t.folderName(version) + ".tar.gz"
}

// environment overrides the builder's own settings that would change the program.
// None is empty, since Go would then read its own settings file.
func (t target) environment() []string {
	return []string{
		"GOOS=" + t.os, "GOARCH=" + t.arch, "GOAMD64=v1", "GOARM64=v8.0", "CGO_ENABLED=0",
		"GOFLAGS=-mod=readonly -trimpath -buildvcs=false", "GOFIPS140=off", "GOWORK=off",
	}
}

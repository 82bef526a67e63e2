package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	noticesName = "THIRD_PARTY_NOTICES.txt"
	// webNotices is written by the web app's bundler, from the packages that it bundled.
	webNotices = "web/dist/assets/licenses.txt"
)

// The Mozilla Public License, which River has, asks that people be told where the source is.
const preamble = `Fairtable is under the MIT licence, in LICENSE. The program for %s also holds the
work below, under its own terms. Every Go module is unchanged, and its source can be had
with "go mod download NAME@VERSION", or from the address given.
`

const dataNotice = `The IANA Time Zone Database, as it comes with Go, is in the public domain:
https://www.iana.org/time-zones

Tables of characters in Go, golang.org/x/text and github.com/rivo/uniseg derive from
data files that are copyright Unicode, Inc.: https://www.unicode.org/license.txt

The demo menu and the fictional district are Fairtable's own. Places and weather that
are fetched or imported are not in the program, and are credited where they are shown.
`

var (
	licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying)(\.(txt|md|rst)|[-_][\w-]+(\.(txt|md))?)?$`)
	noticeName  = regexp.MustCompile(`(?i)^(notice|patents|copyright|authors)(\.(txt|md))?$`)
)

// A component is Go itself, or a module.
type component struct {
	title, address string
	dir            string
	packages       []string // the folders of those that are linked, where there may be more licences
}

// notices gathers the licences of everything in the target's program.
func (s source) notices(ctx context.Context, t target) ([]byte, error) {
	modules, err := s.linkedModules(ctx, t)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, preamble, t)
	for _, c := range append([]component{s.goItself()}, modules...) {
		text, err := c.licences()
		if err != nil {
			return nil, err
		}
		writeSection(&out, c.title+"\n"+c.address, text)
	}
	web, err := os.ReadFile(filepath.Join(s.root, webNotices))
	if err != nil {
		return nil, err
	}
	writeSection(&out, "The web app's packages", string(web))
	writeSection(&out, "Data", dataNotice)
	return out.Bytes(), nil
}

func writeSection(out *bytes.Buffer, heading, text string) {
	fmt.Fprintf(out, "\n%s\n%s\n%[1]s\n\n%[3]s\n", strings.Repeat("=", 80), heading, strings.Trim(text, "\n"))
}

func (s source) goItself() component {
	dir := s.goRoot
	if filepath.Base(dir) == "libexec" { // Homebrew moves the licence up from there
		dir = filepath.Dir(dir)
	}
	return component{title: "The Go runtime and standard library, " + s.goVersion, address: "https://go.dev/dl/", dir: dir}
}

// linkedModules lists, by name, the other modules that have a package in the target's program.
func (s source) linkedModules(ctx context.Context, t target) ([]component, error) {
	out, err := s.runGo(ctx, t.environment(), "list", "-deps", "-json=Dir,Module", mainPackage)
	if err != nil {
		return nil, err
	}
	modules := map[string]component{}
	for packages := json.NewDecoder(bytes.NewReader(out)); packages.More(); {
		var p struct {
			Dir    string
			Module *struct{ Path, Version, Dir string }
		}
		if err := packages.Decode(&p); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		if m := p.Module; m != nil && m.Path != module {
			id := m.Path + "@" + m.Version
			modules[id] = component{id, "https://pkg.go.dev/" + id, m.Dir, append(modules[id].packages, p.Dir)}
		}
	}
	return slices.SortedFunc(maps.Values(modules), func(a, b component) int { return strings.Compare(a.title, b.title) }), nil
}

// licences joins the licence and notice files in the component's folders. It
// fails if there is no licence at the top.
func (c component) licences() (string, error) {
	var text strings.Builder
	licensed := false
	for _, dir := range c.folders() {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			isLicence := licenceName.MatchString(entry.Name())
			if entry.IsDir() || !isLicence && !noticeName.MatchString(entry.Name()) {
				continue
			}
			path := filepath.Join(dir, entry.Name())
			data, err := os.ReadFile(path)
			if err != nil {
				return "", err
			}
			licensed = licensed || isLicence && dir == c.dir && len(bytes.TrimSpace(data)) > 0
			fmt.Fprintf(&text, "--- %s\n\n%s\n\n", filepath.ToSlash(path[len(c.dir)+1:]), bytes.Trim(data, "\r\n"))
		}
	}
	if !licensed {
		return "", fmt.Errorf("%s has no licence file in %s, so it cannot be shipped", c.title, c.dir)
	}
	return text.String(), nil
}

// folders lists the top, and every folder on the way down to a linked package.
func (c component) folders() []string {
	dirs := []string{c.dir}
	for _, dir := range c.packages {
		for ; len(dir) > len(c.dir); dir = filepath.Dir(dir) {
			dirs = append(dirs, dir)
		}
	}
	// The order must not depend on the builder's separator.
	slices.SortFunc(dirs, func(a, b string) int { return strings.Compare(filepath.ToSlash(a), filepath.ToSlash(b)) })
	return slices.Compact(dirs)
}

// Package compat_test holds the program to what its releases promised: their
// interfaces keep working, and what they stored opens. See docs/compatibility.md.
package compat_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var updating = os.Getenv("FAIRTABLE_UPDATE") != ""

// A listing describes an interface, a line for each fact. A line is a promise,
// which may be added and never taken back, unless it reads "SUBJECT requires
// SOMETHING". That is a demand on the user: it may be dropped or eased, and only
// a new subject may have a new one.
type listing []string

const requires = " requires "

func (l *listing) add(format string, args ...any) { *l = append(*l, fmt.Sprintf(format, args...)) }

func (l listing) sorted() listing { return slices.Compact(slices.Sorted(slices.Values(l))) }

// has needs a sorted listing, as does mentions.
func (l listing) has(line string) bool {
	_, found := slices.BinarySearch(l, line)
	return found
}

func (l listing) mentions(subject string) bool {
	i, _ := slices.BinarySearch(l, subject+" ")
	return l.has(subject) || i < len(l) && strings.HasPrefix(l[i], subject+" ")
}

var bound = regexp.MustCompile(`^(.* requires (min|max)\w*) (\S+)$`)

// eases reports whether a demand is an earlier bound, widened.
func eases(demand, earlier string) bool {
	now, was := bound.FindStringSubmatch(demand), bound.FindStringSubmatch(earlier)
	if now == nil || was == nil || now[1] != was[1] {
		return false
	}
	n, _ := strconv.ParseFloat(now[3], 64)
	w, _ := strconv.ParseFloat(was[3], 64)
	return n > w == (now[2] == "max")
}

// differences sorts what has changed into what harms a user of the pinned listing, and what does not.
func differences(pinned, now listing) (breaks, additions []string) {
	pinned, now = pinned.sorted(), now.sorted()
	for _, line := range pinned {
		switch {
		case now.has(line):
		case strings.Contains(line, requires):
			additions = append(additions, "- "+line)
		default:
			breaks = append(breaks, "- "+line)
		}
	}
	for _, line := range now {
		switch subject, _, isDemand := strings.Cut(line, requires); {
		case pinned.has(line):
		case isDemand && pinned.mentions(subject) && !slices.ContainsFunc(pinned, func(earlier string) bool { return eases(line, earlier) }):
			breaks = append(breaks, "+ "+line)
		default:
			additions = append(additions, "+ "+line)
		}
	}
	return breaks, additions
}

// hold compares a listing with the file that pins it. An update takes additions, and never a break.
func hold(file string, now listing, update bool) error {
	pinned, err := readListing(file)
	if err != nil {
		return err
	}
	switch breaks, additions := differences(pinned, now); {
	case len(breaks) > 0:
		return fmt.Errorf("this breaks what %s promises, and no update will accept it (see docs/compatibility.md):\n%s", file, excerpt(breaks))
	case len(additions) == 0:
		return nil
	case !update:
		return fmt.Errorf("%s lacks these additions. To promise them for good, run FAIRTABLE_UPDATE=1 go test ./internal/compat\n%s", file, excerpt(additions))
	}
	return errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(strings.Join(now.sorted(), "\n")+"\n"), 0o666))
}

func readListing(file string) (listing, error) {
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' }), err
}

func excerpt(lines []string) string {
	const most = 40
	if len(lines) > most {
		lines = append(lines[:most:most], fmt.Sprintf("and %d more", len(lines)-most))
	}
	return strings.Join(lines, "\n")
}

func pin(t *testing.T, name string, now listing) {
	t.Helper()
	check(t, hold(filepath.Join("testdata", "pins", name+".txt"), now, updating))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A plant is a change to a source, and whether it breaks the users of the original.
type plant struct {
	old, new string
	breaks   bool
}

// tryPlants shows that a pin notices each change, and that an update takes only the harmless ones.
func tryPlants(t *testing.T, source string, list func(source string) listing, plants []plant) {
	t.Helper()
	original := list(source)
	for _, p := range plants {
		file, changed := filepath.Join(t.TempDir(), "pin.txt"), list(strings.Replace(source, p.old, p.new, 1))
		check(t, hold(file, original, true))
		if hold(file, changed, false) == nil {
			t.Errorf("%q to %q went unnoticed", p.old, p.new)
		}
		refusal := hold(file, changed, true)
		if kept := hold(file, original, false) == nil; (refusal != nil) != p.breaks || kept != p.breaks {
			t.Errorf("%q to %q: the update gave %v, and kept the pin: %t", p.old, p.new, refusal, kept)
		}
	}
}

// Package catalogue keeps the user's sets of places, each in a file under its name.
package catalogue

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/butler/district"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/placefile"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// Amap is the name that asks for a search, so no set can have it.
const Amap = "amap"

// A Catalogue is a folder, which need not exist yet. Names match in any case.
type Catalogue struct{ Dir string }

var goodName = lazy.Regexp(`^[\pL\pN][\pL\pN_-]*$`)

// CheckName says why a set cannot be stored under a name.
func CheckName(name string) error {
	switch {
	case !goodName.MatchString(name) || utf8.RuneCountInString(name) > 60:
		return fault.New(fault.Invalid, "bad-name", "%.80q cannot name a set of places; use up to 60 letters, digits, - and _", "%.80q 不能用作地点集的名称；请使用文字、数字、- 和 _，最多 60 个字符", name)
	case strings.EqualFold(name, district.Name) || strings.EqualFold(name, Amap) || !filepath.IsLocal(name): // CON is a device on Windows
		return fault.New(fault.Invalid, "bad-name", "the name %q is built in", "名称 %q 是内置的", name)
	}
	return nil
}

func (c Catalogue) path(name string) string {
	return filepath.Join(c.Dir, strings.ToLower(name)+".json")
}

// Has reports whether a set is stored under a name.
func (c Catalogue) Has(name string) bool {
	if CheckName(name) != nil {
		return false
	}
	_, err := os.Stat(c.path(name))
	return err == nil
}

// Names lists the sets in order, after the fictional district.
func (c Catalogue) Names() ([]string, error) {
	entries, err := os.ReadDir(c.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, textfile.In(c.Dir, err)
	}
	names := []string{district.Name}
	for _, entry := range entries {
		if name, found := strings.CutSuffix(entry.Name(), ".json"); found && CheckName(name) == nil {
			names = append(names, name)
		}
	}
	return names, nil
}

// Imported lists the stored sets, the latest first.
func (c Catalogue) Imported() ([]string, error) {
	names, err := c.Names()
	if err != nil {
		return nil, err
	}
	saved := map[string]time.Time{}
	for _, name := range names[1:] {
		if info, err := os.Stat(c.path(name)); err == nil {
			saved[name] = info.ModTime()
		}
	}
	slices.SortStableFunc(names[1:], func(a, b string) int { return saved[b].Compare(saved[a]) })
	return names[1:], nil
}

// Open returns a stored set, or the fictional district for its name or for none.
// It reads nothing outside the folder, so the name may come from anyone.
func (c Catalogue) Open(name string) (*place.Set, error) {
	switch {
	case name == "" || strings.EqualFold(name, district.Name):
		return district.Set(), nil
	case !c.Has(name):
		return nil, c.missing(name)
	}
	set, _, err := ReadFile(c.path(name), "")
	return set, err
}

// Save stores a set under its name, in place of any other.
func (c Catalogue) Save(set *place.Set) error {
	if err := CheckName(set.Name); err != nil {
		return err
	}
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return textfile.In(c.Dir, err)
	}
	return WriteFile(c.path(set.Name), set)
}

// Remove deletes a stored set.
func (c Catalogue) Remove(name string) error {
	if err := CheckName(name); err != nil {
		return err
	}
	if !c.Has(name) {
		return c.missing(name)
	}
	return textfile.In(name, os.Remove(c.path(name)))
}

func (c Catalogue) missing(name string) error {
	names, _ := c.Names()
	return fault.New(fault.NotFound, "no-such-places", "there is no set of places called %.80q%s", "没有名为 %.80q 的地点集%s", name, spell.Hint(name, names))
}

// ReadFile is [placefile.Read] on a file, whose name its errors give.
func ReadFile(path string, datum place.Datum) (*place.Set, []lang.Text, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, nil, textfile.In(path, err)
	}
	defer f.Close()
	return Read(f, path, datum)
}

// Read is [ReadFile] for a stream.
func Read(r io.Reader, path string, datum place.Datum) (*place.Set, []lang.Text, error) {
	data, err := textfile.ReadLargeJSON(r, placefile.MaxSize)
	if err != nil {
		return nil, nil, textfile.In(path, err)
	}
	set, notes, err := placefile.Read(data, placefile.Options{Name: filepath.Base(path), Datum: datum})
	return set, notes, textfile.In(path, err)
}

// WriteFile stores a set at path, whole or not at all.
func WriteFile(path string, set *place.Set) error {
	data, err := placefile.Encode(set)
	if err != nil {
		return err
	}
	if len(data) > placefile.MaxSize { // it could never be read again
		return textfile.In(path, textfile.TooLarge(placefile.MaxSize))
	}
	return textfile.Write(path, data)
}

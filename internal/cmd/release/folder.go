package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/fairtable/fairtable/internal/textfile"
)

const checksumsName = "SHA256SUMS"

// A folder holds one version's archives and their checksums, and nothing else.
type folder struct{ path, version string }

// earlierFiles lists what an earlier run for this version wrote, the checksums
// first. Anything else there is an error, so that it is neither lost nor published.
func (f folder) earlierFiles() (names []string, err error) {
	entries, err := os.ReadDir(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name == checksumsName && len(entries) > 1:
			names = slices.Insert(names, 0, name)
		case slices.ContainsFunc(allTargets, func(t target) bool { return t.archiveName(f.version) == name }):
			names = append(names, name)
		default:
			return nil, fmt.Errorf("%s holds %s, which is no part of release %s; give -out another folder", f.path, name, f.version)
		}
	}
	return names, nil
}

// publish replaces an earlier run's files. The checksums go first and come last,
// so a folder that has them is whole.
func (f folder) publish(archives []file) error {
	earlier, err := f.earlierFiles()
	if err != nil {
		return err
	}
	for _, name := range earlier {
		if err := os.Remove(filepath.Join(f.path, name)); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(f.path, 0o777); err != nil {
		return err
	}
	var checksums []byte
	for _, archive := range archives {
		if err := textfile.Write(filepath.Join(f.path, archive.name), archive.data); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive.data), archive.name)
	}
	return textfile.Write(filepath.Join(f.path, checksumsName), checksums)
}

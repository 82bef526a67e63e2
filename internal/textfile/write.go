package textfile

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data. A reader sees the old content or
// the new, never a part. Its errors name the file.
func Write(path string, data []byte) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	mode := os.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			// A device or a pipe must be written to, not replaced.
			return In(path, os.WriteFile(path, data, mode))
		}
		mode = info.Mode().Perm()
	}
	return In(path, Publish(target, data, mode, os.Rename))
}

// Publish writes data to a draft beside path, has place give it that name, and
// leaves no draft behind.
func Publish(path string, data []byte, mode os.FileMode, place func(draft, path string) error) error {
	return Together(func() error {
		draft := filepath.Join(filepath.Dir(path), ".fairtable-"+rand.Text())
		f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return err
		}
		defer os.Remove(draft)
		_, err = f.Write(data)
		if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
			return err
		}
		return outwait(isHeld, func() error { return place(draft, path) })
	})
}

package textfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fairtable/fairtable/lang"
)

// private is the mode of a file that only its owner can read.
const private = 0o600

// ErrExists says that a file which must be new is there already.
var ErrExists = lang.Errorf("already exists, and is never overwritten; name a new file", "已存在，不会被覆盖；请换一个新文件名")

// Write replaces the file at path with data. A reader sees the old content or
// the new, never a part. Its errors name the file.
func Write(path string, data []byte) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	const usual = 0o666
	old, err := os.Stat(path)
	switch {
	case err != nil:
		return In(path, publish(target, usual, writing(data), os.Rename))
	case !old.Mode().IsRegular(): // a device or a pipe must be written to, not replaced
		return In(path, os.WriteFile(path, data, usual))
	}
	return In(path, publish(target, old.Mode().Perm(), writing(data), func(draft, target string) error {
		_ = os.Chmod(draft, old.Mode().Perm()) // to undo the umask, where the file system has modes
		return os.Rename(draft, target)
	}))
}

// WritePrivate is [Write] for a file that only its owner can read. It replaces
// whatever has the name, and follows no link.
func WritePrivate(path string, data []byte) error {
	return In(path, publish(path, private, writing(data), os.Rename))
}

// Create is [WritePrivate] for a file that must be new. It returns [ErrExists] if the name is taken.
func Create(path string, data []byte) error {
	return CreateWith(path, writing(data))
}

// CreateWith is [Create] for content that fill puts in an empty draft, which it
// must not close. If fill fails, no file appears.
func CreateWith(path string, fill func(draft *os.File) error) error {
	return In(path, publish(path, private, fill, placeNew))
}

func writing(data []byte) func(*os.File) error {
	return func(draft *os.File) error {
		_, err := draft.Write(data)
		return err
	}
}

// publish fills a draft beside path, has place give it that name once it is on
// disk, and leaves no draft behind.
func publish(path string, mode os.FileMode, fill func(*os.File) error, place func(draft, path string) error) error {
	return Together(func() error {
		draft := filepath.Join(filepath.Dir(path), ".fairtable-"+rand.Text())
		f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return err
		}
		defer os.Remove(draft)
		if err = fill(f); err == nil {
			err = f.Sync()
		}
		if err := cmp.Or(err, f.Close()); err != nil {
			return err
		}
		return outwait(isHeld, func() error { return place(draft, path) })
	})
}

// placeNew gives a draft a name that is free. Unlike a rename, a link replaces nothing.
func placeNew(draft, path string) error {
	if os.Link(draft, path) != nil {
		switch _, err := os.Lstat(path); {
		case err == nil:
			return ErrExists
		case !errors.Is(err, fs.ErrNotExist):
			return err
		}
		if err := os.Rename(draft, path); err != nil { // some file systems have no links
			return err
		}
	}
	// The new name must outlast a crash too, but not every system can sync a folder.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
	return nil
}

package shape

import (
	"io"
	"os"
	"path/filepath"

	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// ErrTooLarge is the error of a file or message past [MaxBytes].
var ErrTooLarge error = textfile.TooLarge(MaxBytes)

var errIrregular = lang.Errorf("not a regular file; links are not followed, so name the file itself", "不是普通文件；不会跟随链接，请直接给出文件本身")

// ReadFile returns a regular file's text as UTF-8. Its errors name the file.
func ReadFile(path string) ([]byte, error) {
	switch info, err := os.Lstat(path); {
	case err != nil:
		return nil, textfile.In(path, err)
	case !info.Mode().IsRegular():
		return nil, textfile.In(path, errIrregular)
	case info.Size() > MaxBytes:
		return nil, textfile.In(path, ErrTooLarge)
	}
	data, err := os.ReadFile(path)
	if err == nil {
		data, err = textfile.Decode(data)
	}
	return textfile.Unfence(data), textfile.In(path, err)
}

// ReadAll reads a stream, up to [MaxBytes].
func ReadAll(r io.Reader) ([]byte, error) { return textfile.ReadBytes(r, MaxBytes) }

// CheckNew returns the error that [Create] would, so that no work is done in vain.
func CheckNew(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return textfile.In(path, textfile.ErrExists)
	}
	return CheckFolder(path)
}

// CheckReplace is [CheckNew] for [Replace], which must not take the place of a
// link, a folder or a device.
func CheckReplace(path string) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return textfile.In(path, errIrregular)
	}
	return CheckFolder(path)
}

// CheckFolder returns an error if the folder for a file is not there.
func CheckFolder(path string) error {
	_, err := os.Stat(filepath.Dir(path))
	return textfile.In(filepath.Dir(path), err)
}

// Create writes a new file that only its owner can read. It appears whole or not at all.
func Create(path string, data []byte) error { return save(path, data, textfile.Create) }

// Replace is [Create] for a file that is meant to be overwritten.
func Replace(path string, data []byte) error { return save(path, data, textfile.WritePrivate) }

func save(path string, data []byte, write func(path string, data []byte) error) error {
	if len(data) > MaxBytes { // it could not be read again
		return textfile.In(path, ErrTooLarge)
	}
	return write(path, data)
}

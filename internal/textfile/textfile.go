// Package textfile reads text however people saved it, and writes files whole
// or not at all. Start at [Read] and [Write].
package textfile

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/fairtable/fairtable/lang"
)

// MaxSize is the most bytes that a file may hold.
const MaxSize = 16 << 20

// Read returns a file's text as [DecodeFile] gives it. Its errors name the file.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, In(path, err)
	}
	defer f.Close()
	text, err := ReadAll(f)
	return text, In(path, err)
}

// ReadAll is [Read] for a stream.
func ReadAll(r io.Reader) ([]byte, error) {
	data, err := ReadBytes(r, MaxSize)
	if err != nil {
		return nil, err
	}
	return DecodeFile(data)
}

// In names the file that err is about. It returns nil for nil.
func In(path string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		switch err = failure.Err; {
		case errors.Is(err, fs.ErrNotExist):
			return lang.Errorf("%s: %v", "%[1]s：文件或目录不存在", path, err)
		case errors.Is(err, fs.ErrPermission):
			return lang.Errorf("%s: %v", "%[1]s：没有权限", path, err)
		case failure.Op == "read" && isFolder(failure.Path):
			return lang.Errorf("%s: is a directory, where a file was expected", "%s：这是文件夹，而这里需要一个文件", path)
		}
	}
	return lang.Errorf("%s: %v", "%s：%v", path, err)
}

// isFolder asks the system, since Windows has no error of its own for reading one.
func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Package textfile reads text however people saved it, and writes files whole
// or not at all.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/fairtable/fairtable/lang"
)

// MaxSize is the most bytes that a file may hold.
const MaxSize = 16 << 20

// Read returns a file's text as UTF-8. Its errors name the file.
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
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxSize {
		return nil, lang.Errorf("larger than the limit of %d MiB", "超过 %d MiB 的大小上限", MaxSize>>20)
	}
	return Decode(data)
}

// Decode turns UTF-8, UTF-16 or GBK into UTF-8 with no byte order mark.
func Decode(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return nil, lang.Errorf("this is a workbook, a Word document or a zip file, where plain text was expected", "这是工作簿、Word 文档或压缩包，而这里需要纯文本文件")
	}
	if from := encodingOf(data); from != nil {
		decoded, err := from.NewDecoder().Bytes(data)
		if err != nil || bytes.ContainsRune(decoded, utf8.RuneError) || bytes.HasPrefix(data, []byte("\xFF\xFE\x00\x00")) { // or UTF-32
			return nil, lang.Errorf("not text in UTF-8, UTF-16 or GBK; save it as UTF-8",
				"不是 UTF-8、UTF-16 或 GBK 文本，请另存为 UTF-8")
		}
		data = decoded
	}
	return bytes.TrimLeft(data, "\uFEFF"), nil
}

// encodingOf returns nil for UTF-8.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case len(data) < 2:
	case data[0] == 0xFF && data[1] == 0xFE, data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case data[0] == 0xFE && data[1] == 0xFF, data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	if utf8.Valid(data) {
		return nil
	}
	return simplifiedchinese.GB18030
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

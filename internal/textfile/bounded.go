package textfile

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/fairtable/fairtable/lang"
)

// TooLarge is the error for input of more than this many bytes.
type TooLarge int

func (e TooLarge) Error() string { return e.Text().EN }

// Text returns the error in both languages.
func (e TooLarge) Text() lang.Text {
	return lang.T("larger than the limit of %d MiB", "超过 %d MiB 的大小上限", int(e)>>20)
}

// ReadBytes returns all that r holds, or [TooLarge] if that is more than limit.
// Unlike [io.ReadAll], it never holds a second copy of what it then refuses.
func ReadBytes(r io.Reader, limit int) ([]byte, error) {
	return readBytes(r, func([]byte) int { return limit })
}

// ReadLargeJSON is [ReadBytes] for a kind of file that may pass [MaxSize], but only
// as a JSON object. Anything else is refused as soon as an ordinary file would be.
func ReadLargeJSON(r io.Reader, limit int) ([]byte, error) {
	return readBytes(r, func(start []byte) int {
		const marksAndSpaces = "\xef\xbb\xbf\xff\xfe\x00 \t\r\n"
		if bytes.HasPrefix(bytes.TrimLeft(start, marksAndSpaces), []byte("{")) {
			return limit
		}
		return MaxSize
	})
}

func readBytes(r io.Reader, limitFor func(start []byte) int) ([]byte, error) {
	const firstPart, usualPart = 4 << 10, 1 << 20
	part, ended, err := readPart(r, firstPart)
	parts, size, limit, promised := [][]byte{part}, len(part), limitFor(part), bytesLeft(r)
	for !ended && int64(size)+promised <= int64(limit) {
		part, ended, err = readPart(r, min(size, usualPart, limit+1-size))
		parts, size, promised = append(parts, part), size+len(part), 0
	}
	switch {
	case err != nil:
		return nil, err
	case !ended || size > limit:
		return nil, TooLarge(limit)
	}
	return slices.Concat(parts...), nil
}

// readPart is not [io.ReadFull], which would take a reply that broke off for one that ended.
func readPart(r io.Reader, size int) (part []byte, ended bool, err error) {
	part = make([]byte, 0, size)
	for len(part) < size && err == nil {
		var n int
		n, err = r.Read(part[len(part):size])
		part = part[:len(part)+n]
	}
	if errors.Is(err, io.EOF) {
		return part, true, nil
	}
	return part, err != nil, err
}

// bytesLeft is how much of a regular file is still to be read, and 0 for any other reader.
func bytesLeft(r io.Reader) int64 {
	file, ok := r.(*os.File)
	if !ok {
		return 0
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	at, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0
	}
	return info.Size() - at
}

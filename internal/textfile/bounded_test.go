package textfile_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/fairtable/fairtable/internal/textfile"
)

func TestReadBytesTakesExactlyItsLimit(t *testing.T) {
	for _, limit := range []int{1, 4095, 4096, 4097, 8192, 3<<20 + 1} {
		text := strings.Repeat("abcdefg", limit)[:limit]
		for _, reader := range []func(io.Reader) io.Reader{iotest.HalfReader, iotest.DataErrReader} {
			if got, err := textfile.ReadBytes(reader(strings.NewReader(text)), limit); string(got) != text || err != nil {
				t.Errorf("at %d: got %d bytes, %v", limit, len(got), err)
			}
			if _, err := textfile.ReadBytes(reader(strings.NewReader(text+"x")), limit); !errors.Is(err, textfile.TooLarge(limit)) {
				t.Errorf("past %d: got %v", limit, err)
			}
		}
	}
}

func TestAStreamThatBreaksOffIsNotWhole(t *testing.T) {
	broken := io.MultiReader(strings.NewReader(strings.Repeat("x", 5000)), iotest.ErrReader(io.ErrUnexpectedEOF))
	if _, err := textfile.ReadBytes(broken, 1<<20); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

package bench

import (
	"os"
	"sync"
	"testing"

	"github.com/fairtable/fairtable/internal/e2e"
)

var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "fairtable-bench"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

var built = sync.OnceValues(func() (string, error) { return e2e.Build(scratch) })

// program returns the path of the real program, which is built once.
func program(b *testing.B) string {
	b.Helper()
	path, err := built()
	if err != nil {
		b.Fatal(err)
	}
	return path
}

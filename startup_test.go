package fairtable_test

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	_ "github.com/fairtable/fairtable" // links every package of the program
	"github.com/fairtable/fairtable/internal/lazy"
)

func TestEveryPatternCompiles(t *testing.T) {
	if err := lazy.Check(); err != nil {
		t.Error(err)
	}
}

// Every command pays for every package's variables. The bytes that they allocate
// stand in for the time that they take.
func TestPackagesDoLittleAtStart(t *testing.T) {
	const mostEach, mostInAll = 32 << 10, 256 << 10
	self := exec.Command(os.Args[0], "-test.run=^$")
	self.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := self.CombinedOutput()
	inits := regexp.MustCompile(`init `+module+`(\S+) .* (\d+) bytes`).FindAllStringSubmatch(string(trace), -1)
	if err != nil || len(inits) == 0 {
		t.Fatalf("no trace of our packages: %v\n%s", err, trace)
	}
	total := 0
	for _, init := range inits {
		bytes, _ := strconv.Atoi(init[2])
		if total += bytes; bytes > mostEach {
			t.Errorf("%s allocates %d bytes at start; use lazy.Regexp or sync.OnceValue", init[1], bytes)
		}
	}
	if total > mostInAll {
		t.Errorf("our packages allocate %d bytes at start, over %d; use lazy.Regexp or sync.OnceValue", total, mostInAll)
	}
}

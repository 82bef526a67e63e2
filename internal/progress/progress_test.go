package progress

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fairtable/fairtable/lang"
)

func TestQuickWorkIsSilentOffATerminal(t *testing.T) {
	var out strings.Builder
	still := time.Unix(0, 0)
	b := start(&out, "Games", 400, false, func() time.Time { return still })
	var wg sync.WaitGroup
	for range 400 {
		wg.Go(func() { b.Set(400, 400) })
	}
	wg.Wait()
	b.Close()
	if out.Len() > 0 || b.done != 400 {
		t.Errorf("counted %d and printed %q", b.done, out.String())
	}
}

func TestLongWorkPrintsSparseLines(t *testing.T) {
	var out strings.Builder
	now := time.Unix(0, 0)
	b := New(&out, lang.ZH, lang.T("Games", "对局\x1b"), 25)
	b.now, b.lastLine = func() time.Time { return now }, now
	for i := range 25 {
		now = now.Add(time.Second)
		b.Set(i+1, 25)
	}
	b.Close()
	now = now.Add(time.Hour)
	b.Set(26, 26)
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	if len(lines) != 2 || !strings.HasPrefix(lines[0], "对局") || !strings.HasSuffix(lines[1], " 20/25") || strings.Contains(lines[0], "\x1b") {
		t.Errorf("got %q", lines)
	}
}

func TestATerminalGetsABarThatIsClearedAtTheEnd(t *testing.T) {
	var out strings.Builder
	b := start(&out, "Menu", 2, true, time.Now)
	b.Set(2, 2)
	b.Set(3, 9)
	if b.drawn.IsFinished() || b.drawn.GetMax() != 9 || !strings.Contains(out.String(), "Menu") {
		t.Errorf("a bar whose total grew stopped at %q", out.String())
	}
	b.Close()
	if last := out.String()[strings.LastIndex(strings.TrimRight(out.String(), "\r"), "\r"):]; strings.TrimSpace(last) != "" {
		t.Errorf("left %q on the line", last)
	}
}

func TestANilBarDoesNothing(t *testing.T) {
	defer func() {
		if r := recover(); r != nil {
			t.Error(r)
		}
	}()
	var b *Bar
	b.Set(1, 2)
	b.Close()
}

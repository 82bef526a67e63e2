// Package progress shows how far long work has come: a bar on a terminal, and
// a plain line now and then anywhere else. Quick work shows nothing off a
// terminal, so scripts and logs stay clean.
package progress

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

// lineEvery is the least time before and between plain lines.
const lineEvery = 10 * time.Second

// A Bar counts finished steps. It is safe for concurrent use, and a nil Bar
// does nothing.
type Bar struct {
	out   io.Writer
	label string
	now   func() time.Time

	mu          sync.Mutex // guards what follows, and writes to out
	drawn       *progressbar.ProgressBar
	done, total int
	lastLine    time.Time
	closed      bool
}

// New starts a bar of total steps on w, which is normally standard error. A
// total that is not known yet is 0; see [Bar.Set]. Call [Bar.Close] before
// printing anything else.
func New(w io.Writer, l lang.Lang, label lang.Text, total int) *Bar {
	return start(w, label.In(l), total, term.CanRedraw(w), time.Now)
}

func start(w io.Writer, label string, total int, terminal bool, now func() time.Time) *Bar {
	b := &Bar{out: w, label: term.Clean(label), now: now, total: total, lastLine: now()}
	if terminal {
		b.drawn = progressbar.NewOptions(max(total, 1),
			progressbar.OptionSetWriter(w),
			progressbar.OptionSetDescription(b.label),
			progressbar.OptionSetWidth(24),
			progressbar.OptionShowCount(),
			progressbar.OptionThrottle(80*time.Millisecond),
			progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionClearOnFinish())
	}
	return b
}

// Set says that done of total steps are finished. The total may change on the way.
func (b *Bar) Set(done, total int) {
	if b != nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.show(done, total)
	}
}

// Close takes the bar off the terminal. Later calls do nothing.
func (b *Bar) Close() {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.drawn != nil && !b.closed {
		_ = b.drawn.Finish() // progress that cannot be shown is no reason to stop the work
	}
	b.closed = true
}

func (b *Bar) show(done, total int) {
	b.done, b.total = done, total
	switch {
	case b.closed:
	case b.drawn != nil:
		b.draw()
	case b.now().Sub(b.lastLine) >= lineEvery:
		b.lastLine = b.now()
		_, _ = fmt.Fprintln(b.out, b.label, b.count())
	}
}

func (b *Bar) draw() {
	// The library stops drawing for good once it is full, and the total may yet grow.
	if b.done >= b.total {
		return
	}
	if b.drawn.GetMax() != b.total {
		b.drawn.ChangeMax(b.total)
	}
	_ = b.drawn.Set(max(b.done, 0))
}

func (b *Bar) count() string {
	if b.total <= 0 {
		return fmt.Sprint(b.done)
	}
	return fmt.Sprintf("%d/%d", b.done, b.total)
}

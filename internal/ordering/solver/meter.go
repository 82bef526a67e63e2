package solver

import "github.com/fairtable/fairtable/internal/lp"

// A meter counts the work of a search, and says when it must stop. What each
// step is charged is a rough measure of its time, and proves nothing.
type meter struct {
	limit, own int64
	lp         *lp.Problem // keeps its own count
	cancelled  <-chan struct{}
}

func (m *meter) add(work int) { m.own += int64(work) }

func (m *meter) used() int64 { return m.own + m.lp.Work }

func (m *meter) spent() bool {
	select {
	case <-m.cancelled:
		return true
	default:
		return m.used() >= m.limit
	}
}

package tournament

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

// Bounds of a server's work. A visitor is anybody but the operator.
const (
	MaxRunning      = 16
	MaxVisitorGames = 200
)

// served is a run in the background.
type served struct {
	casual  bool
	starter string // a caller's Client; empty after a restart
	stop    context.CancelCauseFunc
	stopped chan struct{}
}

func (d *Director) served(id string) *served {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.running[id]
}

// Start begins a tournament in the background.
//
// Only the operator's may spend a key, run an engine or call on an agent. A
// visitor's is small, of bots alone, and shares one core with no other.
func (d *Director) Start(ctx context.Context, c access.Caller, r Request) (*Report, error) {
	casual := c.Role != access.Operator
	if casual {
		if err := r.checkVisitor(); err != nil {
			return nil, err
		}
		r.Parallel = 1
	}
	r.MaxCost, r.MaxTokens = cmp.Or(r.MaxCost, d.Caps.MaxCost), cmp.Or(r.MaxTokens, d.Caps.MaxTokens)
	p, err := d.planOf(ctx, r)
	if err != nil {
		return nil, err
	}
	if p.Casual = casual; casual && p.planned() > MaxVisitorGames {
		return nil, errVisitor
	}
	id, err := d.launch(ctx, c.Client, casual, r.Limits, func() (store.Tournament, error) { return d.add(p, rand.Text()) })
	if err != nil {
		return nil, err
	}
	return d.Report(ctx, c, id)
}

var errVisitor = fault.New(fault.Forbidden, "operator-only", "without the operator's token, a tournament has only bots, no options, and at most %d games in all",
	"没有管理员令牌时，比赛只能由机器人参加，不能设置选项，总共最多 %d 局", MaxVisitorGames)

// checkVisitor comes before hiring, whose errors would tell of the server's settings.
func (r Request) checkVisitor() error {
	if len(r.Options) > 0 || slices.ContainsFunc(r.Players, func(name string) bool { return !strings.HasPrefix(name, "bot:") }) {
		return errVisitor
	}
	return nil
}

// Resume goes on in the background with a tournament that stopped. It is for the operator.
func (d *Director) Resume(ctx context.Context, c access.Caller, id string, limits Limits) (*Report, error) {
	if s := d.served(id); s != nil {
		if row, err := d.rowOf(ctx, id); err == nil && State(row.State) != Running {
			<-s.stopped // it has stored its state, and is about to leave
		}
	}
	_, err := d.launch(ctx, c.Client, false, limits, func() (store.Tournament, error) {
		row, err := d.rowOf(ctx, id)
		if err == nil && (d.running[id] != nil || State(row.State) == Finished) {
			err = fault.New(fault.Conflict, "tournament-not-stopped", "this tournament is running, or has finished", "这场比赛正在进行，或已经结束")
		}
		return row, err
	})
	if err != nil {
		return nil, err
	}
	return d.Report(ctx, c, id)
}

// ResumeServed goes on with what a server was running when it stopped. One that
// cannot go on is paused. Games that a killed command left live are called off,
// since nobody would move for their models.
func (d *Director) ResumeServed(ctx context.Context) error {
	rows, err := d.Store.ServedTournaments(ctx)
	for i := 0; i < len(rows) && err == nil; i++ {
		if _, cause := d.launch(ctx, "", false, Limits{}, func() (store.Tournament, error) { return rows[i], nil }); cause != nil {
			d.Log.Warn("a tournament cannot be resumed", "tournament", rows[i].ID, "error", cause)
			err = d.haltIdle(rows[i], cause)
		}
	}
	if err != nil {
		return err
	}
	return d.Arena.Abandon(ctx, func(room string) bool {
		return !slices.ContainsFunc(rows, func(row store.Tournament) bool { return strings.HasPrefix(room, roomPrefix(row.ID)) })
	})
}

func (d *Director) launch(ctx context.Context, starter string, casual bool, limits Limits, find func() (store.Tournament, error)) (id string, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.closed:
		return "", fault.New(fault.Unavailable, "shutting-down", "the server is shutting down; try again soon", "服务器正在关闭，请稍后再试")
	case len(d.running) >= MaxRunning, casual && slices.ContainsFunc(slices.Collect(maps.Values(d.running)), func(s *served) bool { return s.casual }):
		return "", fault.New(fault.Busy, "too-many-tournaments", "too many tournaments are running; try again when one has ended", "进行中的比赛太多；请等其中一场结束后再试")
	}
	row, err := find()
	if err != nil {
		return "", err
	}
	ctx, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	r, err := d.claim(ctx, row, limits, true)
	if err != nil {
		stop(nil)
		return "", err
	}
	s := &served{r.plan.Casual, starter, stop, make(chan struct{})}
	d.running[row.ID] = s
	go func() {
		defer close(s.stopped)
		defer stop(nil)
		if err := r.play(ctx); err != nil && !errors.Is(err, errClosing) && !errors.Is(err, errCancelled) {
			d.Log.Warn("a tournament stopped", "tournament", row.ID, "error", err)
		}
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.running, row.ID)
	}()
	return row.ID, nil
}

// Cancel stops a tournament, for the operator or whoever started it. Its
// finished games stay.
func (d *Director) Cancel(ctx context.Context, c access.Caller, id string) (*Report, error) {
	s := d.served(id)
	row, err := d.rowOf(ctx, id)
	switch {
	case err != nil || State(row.State) == Finished:
	case c.Role != access.Operator && (s == nil || !s.casual || s.starter != c.Client):
		err = fault.New(fault.Forbidden, "not-your-tournament", "only the operator, or whoever started it, may cancel a tournament", "只有管理员或发起人可以取消比赛")
	case s != nil:
		s.stop(errCancelled)
		<-s.stopped
	default:
		err = d.haltIdle(row, errCancelled)
	}
	if err != nil {
		return nil, err
	}
	return d.Report(ctx, c, id)
}

// haltIdle stops a tournament that this director is not running. Any other run
// learns of it at its next game.
func (d *Director) haltIdle(row store.Tournament, cause error) error {
	t, err := read(row)
	if err != nil {
		return err
	}
	t.halt(cause)
	return cmp.Or(t.save(d.Store, row), d.abandon(row.ID))
}

// Close stops the runs in the background. They stay running in the store.
func (d *Director) Close() {
	d.mu.Lock()
	running := maps.Clone(d.running)
	d.closed = true
	d.mu.Unlock()
	for _, s := range running {
		s.stop(errClosing)
	}
	for _, s := range running {
		<-s.stopped
	}
}

// followEvery is how often a follower looks. Asking the store works wherever
// the tournament is being run.
const followEvery = 500 * time.Millisecond

// Follow yields a tournament's report now and whenever it changes, until it stops running.
func (d *Director) Follow(ctx context.Context, c access.Caller, id string) iter.Seq2[*Report, error] {
	return func(yield func(*Report, error) bool) {
		ticker := time.NewTicker(followEvery)
		defer ticker.Stop()
		for last := (&Report{}); ; {
			report, err := d.Report(ctx, c, id)
			if err != nil {
				if ctx.Err() == nil {
					yield(nil, err)
				}
				return
			}
			same := report.Played == last.Played && report.State == last.State && slices.Equal(report.WaitingFor, last.WaitingFor)
			if last = report; !same && !yield(report, nil) || report.State != Running {
				return
			}
			select {
			case <-ticker.C:
			case <-ctx.Done():
				return
			}
		}
	}
}

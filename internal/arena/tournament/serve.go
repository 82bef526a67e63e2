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

// MaxVisitorGames bounds a visitor's tournament. A visitor is anybody but the operator.
const MaxVisitorGames = 200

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
	t := draft(p)
	return d.serve(ctx, c, t, r.Limits, func() error { return d.add(t, rand.Text()) })
}

// serve begins a run in the background, if save can store it.
func (d *Director) serve(ctx context.Context, c access.Caller, t *stored, limits Limits, save func() error) (*Report, error) {
	t.begin(d.Store.Node(), limits)
	if t.row.Served = true; t.plan.Casual {
		t.row.Visitor = visitor(c)
	}
	switch err := d.background(t, save); {
	case errors.Is(err, store.ErrCrowded):
		return nil, fault.New(fault.Busy, "too-many-tournaments", "too many tournaments are running (a server takes %d, of which one not the operator's); try again when one has ended",
			"进行中的锦标赛太多（最多 %d 场，其中非管理员发起的最多 1 场）；请等其中一场结束后再试", store.MaxServed)
	case errors.Is(err, store.ErrNotRunner):
		return nil, errNotStopped
	case err != nil:
		return nil, err
	}
	return d.Report(ctx, c, t.row.ID)
}

// visitor is never empty, even for a caller with no address.
func visitor(c access.Caller) string { return "by " + c.Client }

// background conducts a run until it stops or the director closes.
func (d *Director) background(t *stored, save func() error) error {
	r, err := d.launch(context.Background(), t, save)
	if err != nil {
		return err
	}
	go func() {
		switch err := r.conduct(); {
		case err == nil:
			d.Log.Info("a tournament finished", "tournament", r.row.ID)
		case d.away(err):
			d.Log.Warn("a tournament lost the database, and will be taken up again", "tournament", r.row.ID, "error", err)
		case !errors.Is(err, errClosing) && !errors.Is(err, errTakenOver):
			d.Log.Warn("a tournament stopped", "tournament", r.row.ID, "error", err)
		}
	}()
	return nil
}

var errVisitor = fault.New(fault.Forbidden, "operator-only", "without the operator's token, a tournament has only bots, no options, and at most %d games in all",
	"没有管理员令牌时，锦标赛只能由机器人参加，不能设置选项，总共最多 %d 局", MaxVisitorGames)

// checkVisitor comes before hiring, whose errors would tell of the server's settings.
func (r Request) checkVisitor() error {
	if len(r.Options) > 0 || slices.ContainsFunc(r.Players, func(name string) bool { return !strings.HasPrefix(name, "bot:") }) {
		return errVisitor
	}
	return nil
}

var errNotStopped = fault.New(fault.Conflict, "tournament-not-stopped", "this tournament is running, or has finished", "这场锦标赛正在进行，或已经结束")

// Resume goes on in the background with a tournament that stopped. It is for the
// operator. Limits that are not given stay as they were.
func (d *Director) Resume(ctx context.Context, c access.Caller, id string, limits Limits) (*Report, error) {
	t, err := d.storedAs(ctx, id)
	if err = cmp.Or(err, limits.check()); err != nil {
		return nil, err
	}
	// On SQLite, a run that is not this server's is a command's, which may have been killed.
	was, before := t.row, t.notes.Limits
	if State(was.State) == Finished || d.conducting(was.Runner) != nil || d.Store.Shared() && was.Runner != "" && t.notes.Stop != stopNoWorker {
		return nil, errNotStopped
	}
	limits = Limits{cmp.Or(limits.Parallel, before.Parallel), cmp.Or(limits.MaxCost, before.MaxCost), cmp.Or(limits.MaxTokens, before.MaxTokens)}
	return d.serve(ctx, c, t, limits, func() error { return d.Store.SetTournament(was, t.row) })
}

// Work has this process play stored tournaments in the background, until Close.
//
// On a shared database it takes jobs, and goes on with any run whose node is gone.
// On SQLite it goes on with what the server was running when it stopped, and
// pauses one that cannot go on. Live games of any other tournament are called
// off, since nobody would move for their models.
func (d *Director) Work(ctx context.Context) error {
	var err error
	if d.Store.Shared() {
		err = d.join("")
	} else {
		err = d.resumeServed(ctx)
	}
	if err != nil || d.Arena == nil {
		return err
	}
	return d.Arena.Abandon(ctx, func(room string) bool {
		row, err := d.Store.Tournament(ctx, tournamentOf(room))
		return errors.Is(err, store.ErrNotFound) || err == nil && (row.Runner == "" || !row.Served && !d.Store.Shared())
	})
}

func (d *Director) resumeServed(ctx context.Context) error {
	rows, err := d.Store.RunningTournaments(ctx)
	for i := 0; i < len(rows) && err == nil; i++ {
		if !rows[i].Served {
			continue
		}
		t, unreadable := read(rows[i])
		if unreadable != nil {
			return unreadable
		}
		if cause := d.background(t, func() error { return nil }); cause != nil {
			d.Log.Warn("a tournament cannot be resumed", "tournament", t.row.ID, "error", cause)
			err = cmp.Or(t.halt(d.Store, cause), d.abandon(t))
		}
	}
	return err
}

// Cancel stops a tournament, for the operator or whoever started it. Its
// finished games stay.
func (d *Director) Cancel(ctx context.Context, c access.Caller, id string) (*Report, error) {
	t, err := d.storedAs(ctx, id)
	switch {
	case err != nil || State(t.row.State) == Finished:
	case c.Role != access.Operator && t.row.Visitor != visitor(c):
		err = fault.New(fault.Forbidden, "not-your-tournament", "only the operator, or whoever started it, may cancel a tournament", "只有管理员或发起人可以取消锦标赛")
	default:
		err = d.cancel(t)
	}
	if errors.Is(err, store.ErrNotRunner) { // it changed in the meantime
		return d.Cancel(ctx, c, id)
	} else if err != nil {
		return nil, err
	}
	return d.Report(ctx, c, id)
}

// cancel waits for the run if it is this process's. Any other learns of it from
// a signal, or at its next game or paid move.
func (d *Director) cancel(t *stored) error {
	if err := t.halt(d.Store, errCancelled); err != nil {
		return err
	}
	d.announce(t.row.Runner)
	if r := d.conducting(t.row.Runner); r != nil {
		r.abort(store.ErrNotRunner)
		<-r.over
	}
	return d.abandon(t)
}

// handOverWithin is how long a closing worker waits for the moves that it has asked for.
const handOverWithin = 5 * time.Second

// Close stops the work in the background. The tournaments stay running in the
// store, for other nodes or the next start.
func (d *Director) Close() {
	d.launching.Lock()
	d.closed.Store(true)
	d.launching.Unlock()
	d.mu.Lock()
	runs := maps.Clone(d.runs)
	d.mu.Unlock()
	for _, r := range runs {
		r.abort(errClosing)
	}
	for _, r := range runs {
		<-r.over
	}
	d.leave(handOverWithin)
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
			same := report.Played == last.Played && report.State == last.State && report.Stop == last.Stop && slices.Equal(report.WaitingFor, last.WaitingFor)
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

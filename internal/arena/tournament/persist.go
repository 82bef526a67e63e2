package tournament

import (
	"cmp"
	"context"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/pause"
)

// outagePatience is how long a shared database may be away before a game gives up.
const outagePatience = time.Minute

// persist calls on the store, at least once. A shared database may be restarting,
// so there it tries again; call must be safe to repeat.
func (d *Director) persist(ctx context.Context, call func() error) error {
	var since time.Time
	for wait := 50 * time.Millisecond; ; wait = min(2*wait, time.Second) {
		err := call()
		if since = cmp.Or(since, time.Now()); !d.away(err) || time.Since(since) > outagePatience {
			return err
		}
		if !pause.For(ctx, wait) {
			return ctx.Err()
		}
	}
}

func fetch[T any](ctx context.Context, d *Director, read func() (T, error)) (value T, err error) {
	err = d.persist(ctx, func() (err error) {
		value, err = read()
		return err
	})
	return value, err
}

// away reports whether an error is a shared database's own. That says nothing
// against the tournament, which goes on when the database does.
func (d *Director) away(err error) bool {
	return err != nil && d.Store.Shared() && fault.Of(err).Code == fault.StoreDown
}

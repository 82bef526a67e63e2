package counter

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/mcd/live"
	"github.com/fairtable/fairtable/internal/mcd/mapping"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/internal/store"
)

const fetchClaim = "mcd-fetch"

var errFetching = fault.New(fault.Busy, "fetch-running", "a menu is being fetched already; try again when that ends", "正在获取另一份菜单，请等它结束后再试")

// A fetcher runs one fetch at a time among all the nodes. It remembers the last if
// that was cut short, but only in memory: the replies are the operator's own.
type fetcher struct {
	store *store.Store
	own   atomic.Pointer[FetchProgress]

	busy       sync.Mutex // held for a whole fetch; guards unfinished and replies
	unfinished source.Fetch
	replies    []live.Saved
}

// progress is that of the running fetch, on whichever node; nil if there is none.
func (f *fetcher) progress(ctx context.Context) (p *FetchProgress, err error) {
	if p = f.own.Load(); p != nil {
		return p, nil
	}
	text, err := f.store.ClaimedElsewhere(ctx, fetchClaim)
	if err == nil {
		err = json.Unmarshal([]byte(text), &p)
	} else if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return p, err
}

func (f *fetcher) run(ctx context.Context, shop *live.Shop, outlet source.Outlet, options mapping.Options) (*live.Fetched, source.Fetch, error) {
	fetch := shop.Begin(outlet)
	if !f.busy.TryLock() {
		return nil, fetch, errFetching
	}
	defer f.busy.Unlock()
	defer func() {
		f.own.Store(nil)
		_ = f.store.Unclaim(fetchClaim) // it lapses anyway
	}()
	switch err := f.store.Claim(fetchClaim, encode(FetchProgress{Outlet: outlet})); {
	case errors.Is(err, store.ErrExists):
		return nil, fetch, errFetching
	case err != nil:
		return nil, fetch, err
	}
	var earlier, replies []live.Saved
	if fetch.Resumes(f.unfinished) {
		fetch, earlier = f.unfinished, f.replies
	}
	fetched, err := shop.Fetch(ctx, outlet, live.FetchOptions{
		Options: options, Earlier: earlier,
		OnReply: func(s live.Saved) error { replies = append(replies, s); return nil },
		OnProgress: func(done, total int) {
			p := &FetchProgress{outlet, done, total}
			f.own.Store(p)
			_ = f.store.Claim(fetchClaim, encode(p)) // a fetch that is under way is worth more than its claim
		},
	})
	if err == nil {
		f.unfinished, f.replies = source.Fetch{}, nil
	} else if replies != nil {
		f.unfinished, f.replies = fetch, replies
	}
	return fetched, fetch, err
}

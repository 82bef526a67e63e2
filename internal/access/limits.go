package access

import (
	"maps"
	"sync"

	"golang.org/x/time/rate"

	"github.com/fairtable/fairtable/internal/fault"
)

// A Rate limits how often each client may call.
type Rate struct {
	perSecond rate.Limit
	burst     int

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	sweepAt int // the number of buckets at which idle ones are dropped
}

// NewRate allows each client perSecond calls a second, and burst at once.
func NewRate(perSecond float64, burst int) *Rate {
	return &Rate{perSecond: rate.Limit(perSecond), burst: burst, buckets: map[string]*rate.Limiter{}}
}

// Take counts one call, or refuses it at once.
func (r *Rate) Take(client string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	bucket := r.buckets[client]
	if bucket == nil {
		if len(r.buckets) >= r.sweepAt {
			// A full bucket is as good as none.
			maps.DeleteFunc(r.buckets, func(_ string, b *rate.Limiter) bool { return b.Tokens() >= float64(r.burst) })
			r.sweepAt = 2*len(r.buckets) + 1024
		}
		bucket = rate.NewLimiter(r.perSecond, r.burst)
		r.buckets[client] = bucket
	}
	if !bucket.Allow() {
		return fault.New(fault.Busy, "rate-limited", "too many calls; the limit is %g a second", "调用太频繁；上限是每秒 %g 次", float64(r.perSecond))
	}
	return nil
}

// Spent reports whether [Rate.Take] would refuse a client now, and counts nothing.
func (r *Rate) Spent(client string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	bucket := r.buckets[client]
	return bucket != nil && bucket.Tokens() < 1
}

// A Quota limits how many waits or streams are open, for each client and in all.
type Quota struct {
	Each, All int

	mu   sync.Mutex
	held map[string]int
	open int
}

// Hold takes a place until release is called, or refuses at once.
func (q *Quota) Hold(client string) (release func(), err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.held[client] >= q.Each:
		return nil, fault.New(fault.Busy, "too-many-waits", "too many waiting calls at once; the limit is %d for each client", "同时等待的调用太多；每个客户端最多 %d 个", q.Each)
	case q.open >= q.All:
		return nil, fault.New(fault.Busy, "server-full", "the server has its limit of %d waiting calls; try again soon", "服务器上等待中的调用已达 %d 个的上限，请稍后再试", q.All)
	case q.held == nil:
		q.held = map[string]int{}
	}
	q.held[client]++
	q.open++
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.open--
		if q.held[client]--; q.held[client] == 0 {
			delete(q.held, client)
		}
	}, nil
}

// Open is the number of places held.
func (q *Quota) Open() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.open
}

package e2e

import (
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fairtable/fairtable/game"
)

// A balancer sends each call to the next node, dead or alive, and loses some.
type balancer struct {
	luck
	happened *happenings
	next     func() string
	slow     atomic.Value // the URL of a node whose calls are all given up on early
}

func newBalancer(seed game.Seed, happened *happenings, nodes []*Server) *balancer {
	return &balancer{luck: luck{random: seed.Rand()}, happened: happened, next: inTurn(nodes)}
}

// listen serves a handler on loopback until the test ends.
func listen(t *testing.T, h http.Handler) (url func() string) {
	s := httptest.NewServer(h)
	t.Cleanup(s.Close)
	return func() string { return s.URL }
}

func (b *balancer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	node, _ := url.Parse(b.next())
	switch {
	case node.Host == "":
		hangUp()
	case b.strikes(50):
		b.happened.add(requestLost)
		hangUp()
	case b.strikes(10) || b.slow.Load() == node.String():
		ctx, cut := context.WithCancel(r.Context())
		defer cut()
		defer time.AfterFunc(time.Duration(b.below(300))*time.Millisecond, func() {
			b.happened.add(callCut)
			cut()
		}).Stop()
		r = r.WithContext(ctx)
	}
	proxy := httputil.ReverseProxy{
		Transport: httpClient.Transport, ErrorLog: log.New(io.Discard, "", 0),
		Rewrite:      func(p *httputil.ProxyRequest) { p.SetURL(node) },
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { hangUp() },
		ModifyResponse: func(*http.Response) error {
			if !b.strikes(30) {
				return nil
			}
			b.happened.add(answerLost)
			return errDown
		},
	}
	proxy.ServeHTTP(w, r)
}

func hangUp() { panic(http.ErrAbortHandler) }

package servertest

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"strings"
	"sync/atomic"
)

// Balance returns the first of some nodes as seen through a load balancer, which
// sends each call to the next node in turn.
func Balance(nodes ...*Server) *Server {
	var calls atomic.Int64
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			next := nodes[int(calls.Add(1))%len(nodes)]
			r.Out.URL.Scheme, r.Out.URL.Host = "http", strings.TrimPrefix(next.URL, "http://")
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	})
	front := *nodes[0]
	front.URL, front.Stop = proxy.URL, func() {
		proxy.CloseClientConnections()
		proxy.Close()
	}
	front.t.Cleanup(front.Stop)
	return &front
}

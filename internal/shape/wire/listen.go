package wire

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/fairtable/fairtable/internal/netguard"
	"github.com/fairtable/fairtable/internal/pause"
	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
)

// ServeHTTP answers a POST on any path with JSON.
func (s Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	}
	body, err := shape.ReadAll(r.Body)
	response, delay := s.respond(Line{body, err})
	if response == nil {
		w.WriteHeader(http.StatusAccepted)
		return
	}
	status := http.StatusOK
	switch shape.ErrorCode(scan.Value(response).Get("error")) {
	case CodeParse, codeInvalidRequest, codeVersion: // the request itself was at fault
		status = http.StatusBadRequest
	}
	if pause.For(r.Context(), delay) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = w.Write(response) // a client that has gone needs no answer
	}
}

// Listen serves until ctx ends, and returns nil then. It refuses a page from
// another origin and, on loopback, a foreign host name: a proxy may be adding a
// token to whatever it is sent.
func Listen(ctx context.Context, listener net.Listener, handler http.Handler) error {
	local := namesLoopback(listener.Addr().String())
	server := &http.Server{
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			origin, err := url.Parse(r.Header.Get("Origin"))
			if err != nil || origin.String() != "" && !namesLoopback(origin.Host) || local && !namesLoopback(r.Host) {
				http.Error(w, "Forbidden: foreign Origin or Host", http.StatusForbidden)
				return
			}
			handler.ServeHTTP(w, r)
		}),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ending, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	_ = server.Shutdown(ending) // Close ends whatever is left
	return server.Close()
}

func namesLoopback(hostAndPort string) bool {
	return netguard.IsLoopback((&url.URL{Host: hostAndPort}).Hostname())
}

package api

import (
	"cmp"
	"net/http"
	"time"
)

// A response remembers its status, and gives each write a deadline of its own:
// a stream may last for hours, but a client that stops reading is dropped.
type response struct {
	http.ResponseWriter
	patience time.Duration
	status   int
	began    time.Time // when the deadline was last set
}

func (w *response) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *response) WriteHeader(status int) {
	w.begin(status)
	w.ResponseWriter.WriteHeader(status)
}

func (w *response) Write(data []byte) (int, error) {
	w.begin(http.StatusOK)
	return w.ResponseWriter.Write(data)
}

func (w *response) begin(status int) {
	w.status = cmp.Or(w.status, status)
	if now := time.Now(); now.Sub(w.began) > w.patience/100 {
		w.began = now
		_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(now.Add(w.patience))
	}
}

// headersOnly is a ResponseWriter that keeps nothing else.
type headersOnly http.Header

func (h headersOnly) Header() http.Header          { return http.Header(h) }
func (headersOnly) Write(data []byte) (int, error) { return len(data), nil }
func (headersOnly) WriteHeader(int)                {}

package api

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

var statuses = map[fault.Kind]int{
	fault.Internal:        http.StatusInternalServerError,
	fault.Invalid:         http.StatusBadRequest,
	fault.Unauthenticated: http.StatusUnauthorized,
	fault.Forbidden:       http.StatusForbidden,
	fault.NotFound:        http.StatusNotFound,
	fault.Conflict:        http.StatusConflict,
	fault.TooLarge:        http.StatusRequestEntityTooLarge,
	fault.Busy:            http.StatusTooManyRequests,
	fault.Unavailable:     http.StatusServiceUnavailable,
}

// A problem is the one shape of every error.
type problem struct {
	Code    string    `json:"code" doc:"A stable word for programs, such as not-your-turn."`
	Message lang.Text `json:"message"`
	// Detail is where Nash Arena's clients look. Only its routes set it.
	Detail any `json:"detail,omitempty" hidden:"true"`
	status int
}

func (p *problem) Error() string  { return p.Message.EN }
func (p *problem) GetStatus() int { return p.status }

func (p *problem) GetHeaders() http.Header {
	switch {
	case p.status == http.StatusUnauthorized:
		return http.Header{"Www-Authenticate": {`Bearer realm="fairtable"`}}
	case p.status == http.StatusTooManyRequests, p.Code == fault.StoreDown:
		return http.Header{"Retry-After": {"1"}}
	}
	return nil
}

// problemOf says what a caller may learn of an error, and logs what they may not.
func (a *api) problemOf(ctx context.Context, err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	f := fault.Of(err)
	p := &problem{Code: f.Code, Message: f.Message, status: statuses[f.Kind]}
	switch {
	case f.Kind != fault.Internal:
	case errors.Is(err, context.Canceled) && ctx.Err() != nil:
		p.status = statusClientLeft
	default:
		a.Log.ErrorContext(ctx, "a request failed", "error", err)
	}
	return p
}

// statusClientLeft keeps a call that its client gave up out of the count of
// failures. Nobody receives it; the number is nginx's.
const statusClientLeft = 499

// malformed words huma's complaints about a request. It names places but
// repeats no values, which may be large or secret.
func malformed(status int, message string, causes ...error) huma.StatusError {
	var places []string
	for _, cause := range causes[:min(len(causes), 5)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
			places = append(places, detail.Location+": "+detail.Message)
		}
	}
	if len(places) > 0 {
		message = strings.Join(places, "; ")
	}
	if status == http.StatusUnprocessableEntity {
		status = http.StatusBadRequest
	}
	return &problem{Code: "bad-request", Message: lang.T("the request is malformed: %.500s", "请求格式有误：%.500s", message), status: status}
}

// refuse answers with an error.
func (a *api) refuse(w http.ResponseWriter, r *http.Request, err error) {
	p := a.problemOf(r.Context(), err)
	if p.Detail == nil && !strings.HasPrefix(r.URL.Path, prefix+"/") {
		p.Detail = p.Message.EN
		if p.Code == "no-such-route" || p.Code == "wrong-method" {
			p.Detail = http.StatusText(p.status)
		}
	}
	maps.Copy(w.Header(), p.GetHeaders())
	writeJSON(w, p.status, p)
}

// handleJSON is handle for a route that answers with the JSON of what serve returns.
//
//nolint:unparam // every route states its need where it is added
func (a *api) handleJSON(pattern string, need access.Need, serve func(*http.Request) (any, error)) {
	a.handle(pattern, need, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, err := serve(r); err != nil {
			a.refuse(w, r, err)
		} else {
			writeJSON(w, http.StatusOK, body)
		}
	}))
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}

package api

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// ServeHTTP takes every request through the guards, the cheapest first.
func (a *api) ServeHTTP(raw http.ResponseWriter, r *http.Request) {
	w := &response{ResponseWriter: raw, patience: a.Patience}
	fallback, pattern := a.mux.Handler(r)
	defer a.observe(w, pattern, time.Now())
	defer a.survive(w, r)
	for name, value := range safeHeaders {
		w.Header().Set(name, value)
	}
	if r.ContentLength != 0 {
		// Even the body of a refused request is read, to keep its connection.
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(a.Patience))
	}
	caller, err := a.admit(r, pattern)
	if err == nil && pattern == "" {
		if servedLostVisitor(w, r) {
			return
		}
		err = noRoute(w, r, fallback)
	}
	if err == nil {
		err = a.Gate.Allow(caller, a.needs[pattern])
	}
	r = r.WithContext(access.With(r.Context(), caller))
	if err == nil {
		err = a.readBody(w, r)
	}
	if err != nil {
		a.refuse(w, r, err)
		return
	}
	if r.Header.Get("Content-Type") == "application/x-www-form-urlencoded" {
		r.Header.Set("Content-Type", "application/json") // no route takes a form; this is curl -d
	}
	a.mux.ServeHTTP(w, r)
	w.begin(http.StatusOK) // the end of a stream that has been quiet is a write too
}

// safeHeaders are on every answer. A page replaces the policy with its own.
var safeHeaders = map[string]string{
	"Cache-Control":                "no-store",
	"Content-Security-Policy":      "default-src 'none'; frame-ancestors 'none'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
}

// admit finds out who is calling, and counts the call.
func (a *api) admit(r *http.Request, pattern string) (caller access.Caller, err error) {
	if pattern == healthPattern && r.Host == "" { // a load balancer's bare check, which no browser can send
		err = a.checkOrigin(r)
	} else {
		err = cmp.Or(a.checkHost(r), a.checkOrigin(r))
	}
	if err == nil {
		caller, err = a.authenticate(r)
	}
	switch {
	case err != nil && pattern == mcpPattern && r.Method == http.MethodPost && fault.Of(err).Code == fault.StoreDown:
		// Many MCP clients end their session at an HTTP error, so an outage goes as a tool's error.
		return access.Caller{Role: access.Anonymous, Client: a.addressOf(r), Unchecked: err}, nil
	case err != nil, pattern == mcpPattern: // MCP counts its own calls, once it has read the guest's name in them
		return caller, err
	case pattern == healthPattern: // busy clients at the balancer's address must not fail its check
		return caller, a.Rate.Take("health:" + caller.Client)
	}
	return caller, a.Rate.Take(caller.Client)
}

// authenticate stops looking at tokens from an address that has sent too many
// wrong ones, so that past the limit even a right guess tells nothing.
func (a *api) authenticate(r *http.Request) (access.Caller, error) {
	address, token := a.addressOf(r), tokenOf(r)
	failures := "bad-token:" + address
	if token != "" && a.Rate.Spent(failures) {
		return access.Caller{}, fault.New(fault.Busy, "rate-limited", "too many wrong tokens from this address; try again soon", "这个地址发来的错误令牌太多，请稍后再试")
	}
	caller, err := a.Gate.Authenticate(r.Context(), token, address)
	if err != nil && fault.Of(err).Kind == fault.Unauthenticated {
		err = cmp.Or(a.Rate.Take(failures), err)
	}
	return caller, err
}

func tokenOf(r *http.Request) string { return bearerToken(r.Header.Get("Authorization")) }

func bearerToken(authorization string) string {
	scheme, token, _ := strings.Cut(authorization, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return "" // another scheme, such as Basic, is between the client and a proxy
	}
	return strings.TrimSpace(token)
}

// readBody reads the whole body before any handler runs, so that its deadline
// can be lifted for a call that waits.
func (a *api) readBody(w http.ResponseWriter, r *http.Request) (err error) {
	if r.ContentLength == 0 {
		return nil
	}
	var body []byte
	limit := int64(a.MaxBody)
	if r.ContentLength <= limit {
		body, err = io.ReadAll(io.LimitReader(r.Body, limit+1))
	}
	switch {
	case max(r.ContentLength, int64(len(body))) > limit:
		err = fault.New(fault.TooLarge, "body-too-large", "a request's body may have at most %d bytes", "请求体最多 %d 字节", a.MaxBody)
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = &problem{Code: "body-too-slow", status: http.StatusRequestTimeout, Message: lang.T("the request's body took more than %v", "请求体超过 %v 仍未发完", a.Patience)}
	case err != nil:
		err = fault.New(fault.Invalid, "bad-request", "the request's body broke off", "请求体不完整")
	default:
		r.Body = io.NopCloser(bytes.NewReader(body))
		_ = http.NewResponseController(w).SetReadDeadline(time.Time{})
		return nil
	}
	w.Header().Set("Connection", "close") // or the answer would wait for the rest
	return err
}

// noRoute words the mux's own answer, which alone knows the methods that a path has.
func noRoute(w http.ResponseWriter, r *http.Request, fallback http.Handler) error {
	answer := headersOnly{}
	fallback.ServeHTTP(answer, r)
	allow := answer.Header().Get("Allow")
	if allow == "" {
		return fault.New(fault.NotFound, "no-such-route", "there is no such route; %s lists them", "没有这个路由；%s 列出了所有路由", prefix+"/openapi.json")
	}
	w.Header().Set("Allow", allow)
	return &problem{Code: "wrong-method", status: http.StatusMethodNotAllowed, Message: lang.T("this route takes only %s", "这个路由只接受 %s", allow)}
}

// survive turns a handler's panic into a log line and a 500.
func (a *api) survive(w *response, r *http.Request) {
	cause := recover()
	if cause == nil {
		return
	}
	p := a.problemOf(r.Context(), fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
	if w.status != 0 {
		panic(http.ErrAbortHandler) // half an answer must not pass for a whole one
	}
	a.refuse(w, r, p)
}

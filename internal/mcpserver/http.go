package mcpserver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
)

const versionHeader = "Mcp-Protocol-Version"

// Handler serves POST /mcp, GET /mcp/tools and GET /mcp/prompts. Whoever mounts
// it checks Host, Origin and the token, and puts the caller in the request's
// context with [access.With].
func (s *Server) Handler() http.Handler {
	sdk := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s.sdks[rand.IntN(len(s.sdks))] }, &mcp.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, PropagateRequestCancellation: true,
		DisableLocalhostProtection: true, // it would refuse a reverse proxy's host name
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		list := path.Base(r.URL.Path)
		listing := list == "tools" || list == "prompts"
		switch {
		case listing && (r.Method == http.MethodGet || r.Method == http.MethodHead):
			s.serveList(w, r, list)
		case listing:
			notAllowed(w, "GET, HEAD")
		case r.Method == http.MethodPost:
			s.servePost(w, r, sdk)
		default:
			notAllowed(w, "POST")
		}
	})
}

func send(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body) // a client that has gone needs no answer
}

func notAllowed(w http.ResponseWriter, allowed string) {
	w.Header().Set("Allow", allowed)
	send(w, http.StatusMethodNotAllowed, []byte(`{"detail":"Method Not Allowed"}`))
}

// serveList gives a list with no envelope, as Nash Arena does.
func (s *Server) serveList(w http.ResponseWriter, r *http.Request, list string) {
	if !s.admit(w, r, message{}) {
		return
	}
	lists := map[string]any{"tools": s.listed(access.From(r.Context())), "prompts": s.prompts}
	body, _ := encode(map[string]any{list: lists[list]}) // the SDK sends the same values
	send(w, http.StatusOK, body)
}

// admit counts a request against its client's generous limit, and answers it
// if that is spent. A tool call has a limit of its own.
func (s *Server) admit(w http.ResponseWriter, r *http.Request, m message) bool {
	if _, known := s.tools[m.subject()]; s.Rate == nil || known && m.Method == "tools/call" {
		return true
	}
	err := s.chatter.Take(access.From(r.Context()).Client)
	if err != nil {
		w.Header().Set("Retry-After", "1")
		send(w, http.StatusTooManyRequests, m.refuse(&jsonrpc.Error{Code: codeBusy, Message: fault.Of(err).Message.In(s.language("", r.Header))}))
	}
	return err == nil
}

func (s *Server) servePost(w http.ResponseWriter, r *http.Request, sdk http.Handler) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxMessage))
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		send(w, http.StatusRequestEntityTooLarge, message{}.refuse(errTooLarge(tooLarge.Limit)))
		return
	}
	m, refusal := readMessage(body)
	switch {
	case !s.admit(w, r, m):
	case refusal != nil:
		send(w, http.StatusBadRequest, m.refuse(refusal))
	case s.usualCall(m, r.Header):
		s.serveCall(w, r, m)
	case r.Header.Get(versionHeader) >= statelessVersion || m.version() >= statelessVersion:
		sdk.ServeHTTP(w, forSDK(r, m.body)) // this revision's clients rely on its strictness
	case m.notifies():
		w.WriteHeader(http.StatusAccepted)
	case m.batch == nil && !slices.Contains(handshakeMethods, m.Method):
		send(w, http.StatusOK, m.refuse(&jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: fmt.Sprintf("Method not found: %.80s", m.Method)}))
	default:
		sdk.ServeHTTP(&enveloper{ResponseWriter: w, message: m}, forSDK(r, m.mended()))
	}
}

func errTooLarge(limit int64) *jsonrpc.Error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: fmt.Sprintf("Invalid request: a message may have at most %d bytes", limit)}
}

type requestKey struct{}

// forSDK is the request as the SDK insists on it. The SDK hides from a handler
// that an older client has gone, so the request's own context travels as a value.
func forSDK(r *http.Request, body []byte) *http.Request {
	r = r.WithContext(context.WithValue(r.Context(), requestKey{}, r.Context()))
	r.Header, r.Body = r.Header.Clone(), io.NopCloser(bytes.NewReader(body))
	r.Header.Set("Accept", "application/json, text/event-stream")
	r.Header.Set("Content-Type", "application/json")
	return r
}

func requestContext(ctx context.Context) context.Context {
	if own, found := ctx.Value(requestKey{}).(context.Context); found {
		return own
	}
	return ctx
}

// An enveloper keeps every answer one line of JSON under the caller's own id:
// the SDK refuses some requests in plain text.
type enveloper struct {
	http.ResponseWriter
	message message
	plain   bool
}

func (e *enveloper) WriteHeader(status int) {
	e.plain = strings.HasPrefix(e.Header().Get("Content-Type"), "text/plain")
	if e.plain {
		e.Header().Set("Content-Type", "application/json")
	}
	e.ResponseWriter.WriteHeader(status)
}

func (e *enveloper) Write(data []byte) (int, error) {
	body := data
	if e.plain {
		body = e.message.refuse(&jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: string(bytes.TrimSpace(data))})
	} else if e.message.ID == nil && e.message.batch == nil {
		body = bytes.Replace(data, []byte(`"id":0,`), []byte(`"id":null,`), 1)
	}
	_, err := e.ResponseWriter.Write(body)
	return len(data), err
}

package mcpserver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/netguard"
	"github.com/fairtable/fairtable/lang"
)

// Limits on a server's answer to a bridge.
const (
	maxAnswer     = 32 << 20
	answerTimeout = 2 * time.Minute
)

// A Relay passes each message of a stream to a server as one HTTP request, so
// that standard input gets exactly what /mcp gives.
type Relay struct {
	url, token string
	lang       lang.Lang
	do         func(*http.Request) (*http.Response, error)
}

// Relay returns a relay to this server, in the same process, for one caller.
func (s *Server) Relay(caller access.Caller) *Relay {
	handler := s.Handler()
	return &Relay{url: "/mcp", lang: s.Lang, do: func(r *http.Request) (*http.Response, error) {
		answer := &recorder{status: http.StatusOK, header: http.Header{}}
		handler.ServeHTTP(answer, r.WithContext(access.With(r.Context(), caller)))
		return &http.Response{StatusCode: answer.status, Header: answer.header, Body: io.NopCloser(&answer.Buffer)}, nil
	}}
}

// A recorder keeps a handler's answer.
type recorder struct {
	bytes.Buffer
	status int
	header http.Header
}

func (r *recorder) Header() http.Header    { return r.header }
func (r *recorder) WriteHeader(status int) { r.status = status }

// Bridge returns a relay to the server at an address, to which it adds /mcp if
// there is no path. The token may be empty. Nothing is sent until a call comes.
func Bridge(address, token string, l lang.Lang) (*Relay, error) {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	// The address is not repeated, since it might hold a secret.
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https":
		return nil, lang.Errorf("give the server's address, such as http://127.0.0.1:8008/mcp", "请给出服务器的地址，例如 http://127.0.0.1:8008/mcp")
	case u.User != nil || u.RawQuery != "" || u.Fragment != "":
		return nil, lang.Errorf("the address takes no password, query or fragment; put a token in FAIRTABLE_TOKEN", "地址中不能带密码、查询参数或 # 片段；令牌请放在 FAIRTABLE_TOKEN 里")
	}
	u.Path = cmp.Or(strings.TrimRight(u.Path, "/"), "/mcp")
	client := &http.Client{
		Timeout:       answerTimeout,
		CheckRedirect: netguard.NoRedirect, // the token goes nowhere else
	}
	return &Relay{url: u.String(), token: strings.TrimSpace(token), lang: l, do: client.Do}, nil
}

// exchange returns the lines that answer a call. A failure is one of them.
func (r *Relay) exchange(ctx context.Context, m message) [][]byte {
	response, body, err := r.post(ctx, m)
	if err != nil {
		if wrapped, ok := errors.AsType[*url.Error](err); ok {
			err = wrapped.Err
		}
		return r.fail(m, fault.New(fault.Unavailable, "server-unreachable",
			"no answer from the server at %s (%v); it may be down or restarting. Try again; a move sent again with its move_number is never played twice",
			"%s 上的服务器没有应答（%v），可能已停止或正在重启。请重试；带上 move_number 重发的动作不会被走两次", r.url, err))
	}
	if response.StatusCode == http.StatusAccepted {
		return nil
	}
	if lines := answersIn(body, response.Header.Get("Content-Type"), m); lines != nil {
		return lines
	}
	var problem struct {
		Code    string
		Message lang.Text
	}
	_ = json.Unmarshal(body, &problem) // a proxy's page has no such fields
	return r.fail(m, fault.New(fault.Unavailable, cmp.Or(problem.Code, "server-refused"), "the server at %s answered %d: %.400s", "%s 上的服务器返回 %d：%.400s",
		r.url, response.StatusCode, cmp.Or(problem.Message, lang.Same(http.StatusText(response.StatusCode)))))
}

func (r *Relay) post(ctx context.Context, m message) (*http.Response, []byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.url, bytes.NewReader(m.body))
	if err != nil {
		return nil, nil, err
	}
	headers := map[string]string{"Content-Type": "application/json", "Accept": "application/json, text/event-stream", "Accept-Language": string(r.lang)}
	if m.version() != "" {
		headers[versionHeader], headers["Mcp-Method"], headers["Mcp-Name"] = m.version(), m.Method, m.subject()
	}
	if r.token != "" {
		headers["Authorization"] = "Bearer " + r.token
	}
	for name, value := range headers {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	response, err := r.do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	return response, body, err
}

// answersIn finds the JSON-RPC messages in a body, each on one line, or nil if
// there is none that the client could match to its call.
func answersIn(body []byte, contentType string, m message) (lines [][]byte) {
	if strings.HasPrefix(contentType, "text/event-stream") {
		for line := range bytes.Lines(body) {
			if data, found := bytes.CutPrefix(line, []byte("data:")); found && json.Valid(data) {
				lines = append(lines, bytes.TrimSpace(data))
			}
		}
		return lines
	}
	var line bytes.Buffer
	var answer message
	if json.Compact(&line, body) != nil {
		return nil
	}
	_ = json.Unmarshal(body, &answer) // a list leaves it empty
	answered := answer.JSONRPC != "" && (m.ID == nil || string(answer.ID) != "null")
	if answered || m.batch != nil && line.Bytes()[0] == '[' {
		return [][]byte{line.Bytes()}
	}
	return nil
}

// fail gives a tool call the error payload, which its agent knows how to read,
// and any other call a JSON-RPC error.
func (r *Relay) fail(m message, err error) [][]byte {
	f := fault.Of(err)
	if m.Method != "tools/call" {
		return [][]byte{m.refuse(&jsonrpc.Error{Code: codeUnreachable, Message: f.Message.In(r.lang)})}
	}
	text, _ := encode(refusal{"error", f.Message.In(r.lang), true, f.Code}) // strings always encode
	line, _ := encode(map[string]any{"jsonrpc": "2.0", "id": m.ID, "result": newResult(text, true, m.version())})
	return [][]byte{line}
}

package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"runtime/debug"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/text/language"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/netguard"
	"github.com/fairtable/fairtable/lang"
)

// A call is one use of a tool, by a caller who has met its need.
type call struct {
	ctx    context.Context // ends when the caller goes away
	caller access.Caller
	lang   lang.Lang
	arguments
}

// A result is a tool's answer. Unlike the SDK's, it always has isError, which
// Nash Arena's agents read without looking whether it is there.
type result struct {
	mcp.ResultBase
	Content    [1]content `json:"content"`
	IsError    bool       `json:"isError"`
	ResultType string     `json:"resultType,omitempty"`
}

type content struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

func newResult(text []byte, isError bool, version string) *result {
	r := &result{Content: [1]content{{"text", string(text)}}, IsError: isError}
	if version >= statelessVersion {
		r.ResultType = "complete"
	}
	return r
}

// A refusal is Nash Arena's error payload, with the fault's code.
type refusal struct {
	Status  string `json:"status"`
	Message string `json:"message"`
	IsError bool   `json:"is_error"`
	Code    string `json:"code"`
}

func (s *Server) callTool(ctx context.Context, req *mcp.CallToolRequest) (mcp.Result, error) {
	t, known := s.tools[req.Params.Name]
	if !known {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf("Unknown tool: %.80s", req.Params.Name)}
	}
	text, failed := s.use(requestContext(ctx), t, req.Params.Arguments, req.Extra.Header)
	return newResult(text, failed, req.ProtocolVersion()), nil
}

// use runs a tool for the caller in ctx, and returns its payload or its refusal.
func (s *Server) use(ctx context.Context, t tool, given json.RawMessage, header http.Header) (text []byte, failed bool) {
	c := &call{ctx: ctx, caller: access.From(ctx), arguments: readArguments(given)}
	c.lang = s.language(c.document("lang"), header)
	payload, err := s.run(t, c)
	if err != nil {
		payload = s.refuse(t, c, payload, err)
	}
	text, encodeErr := encode(payload)
	if encodeErr != nil {
		err = encodeErr
		text, _ = encode(s.refuse(t, c, nil, err))
	}
	return text, err != nil
}

func (s *Server) run(t tool, c *call) (payload any, err error) {
	// The SDK calls from a goroutine of its own, where a panic would end every match.
	defer func() {
		if cause := recover(); cause != nil {
			payload, err = nil, fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if c.caller.Unchecked != nil {
		return nil, c.caller.Unchecked
	}
	if s.Rate != nil {
		if err := s.Rate.Take(s.account(c)); err != nil {
			return nil, err
		}
	}
	if err := s.Gate.Allow(c.caller, t.need); err != nil {
		return nil, err
	}
	if c.err != nil {
		return nil, c.err
	}
	return t.handle(s, c)
}

// refuse makes the error payload. Of what a handler gave with its error, only
// a player's position is kept.
func (s *Server) refuse(t tool, c *call, payload any, err error) any {
	f := fault.Of(err)
	if f.Kind == fault.Internal && c.ctx.Err() == nil {
		s.Log.Error("a tool failed", "tool", t.name, "error", err)
	}
	if p, placed := payload.(*position); placed && f.Kind != fault.Internal {
		p.Turn, p.Status, p.Message, p.IsError, p.Code = p.Status, "error", f.Message.In(c.lang), true, f.Code
		return p
	}
	return refusal{"error", f.Message.In(c.lang), true, f.Code}
}

// account is what a call is counted under. Guests on this machine all have one
// address, so each is counted by name, and one machine can run thousands.
func (s *Server) account(c *call) string {
	if c.caller.Role == access.Anonymous && s.Gate.Guests() && netguard.IsLoopback(c.caller.Client) {
		if name := c.document("mac_addr"); name != "" && utf8.RuneCountInString(name) <= access.MaxName {
			return access.Identity{Kind: access.Guest, Name: name}.Key()
		}
	}
	return c.caller.Client
}

// language is the one asked for by argument, else by header, else the server's.
func (s *Server) language(argument string, header http.Header) lang.Lang {
	for _, asked := range []string{argument, header.Get("Accept-Language")} {
		if asked == "" || len(asked) > 256 {
			continue
		}
		tags, _, _ := language.ParseAcceptLanguage(asked) // what cannot be read asks for nothing
		for _, tag := range tags {
			if base, _, _ := tag.Raw(); base.String() == string(lang.EN) || base.String() == string(lang.ZH) {
				return lang.Lang(base.String())
			}
		}
	}
	return s.Lang
}

// encode writes one line of JSON, without the escapes that only HTML needs.
func encode(payload any) ([]byte, error) {
	if p, placed := payload.(*position); placed {
		return p.encode()
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(payload)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n")), err
}

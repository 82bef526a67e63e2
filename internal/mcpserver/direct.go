package mcpserver

import (
	"bytes"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// For each request the SDK makes a session and three goroutines, reads the body
// four times and encodes the answer twice, which was most of the cost of a move and
// of a waiting agent. So a tool call with nothing unusual about it is answered
// here, as the SDK would. Anything else, and so every protocol error, is the SDK's.

var handshakeVersions = []string{"", nashVersion, "2025-03-26", "2025-06-18", "2025-11-25"}

// usualCall reports whether a request is a well-formed call of one of our tools.
func (s *Server) usualCall(m message, h http.Header) bool {
	if !m.typed || m.Method != "tools/call" || m.Params == nil || !usualID(m.ID) || len(h["Last-Event-Id"]) > 0 {
		return false
	}
	if _, known := s.tools[m.Params.Name]; !known || len(h[versionHeader]) > 1 {
		return false
	}
	only := func(name, value string) bool { return slices.Equal(h[name], []string{value}) }
	if meta := m.Params.Meta; meta.Version != "" {
		return m.JSONRPC == "2.0" && meta.Version == statelessVersion && meta.Capabilities != nil &&
			only(versionHeader, statelessVersion) && only("Mcp-Method", m.Method) && only("Mcp-Name", m.Params.Name)
	}
	return slices.Contains(handshakeVersions, h.Get(versionHeader))
}

// usualID is true of a whole number, or a string in ASCII.
func usualID(id []byte) bool {
	if _, err := strconv.ParseInt(string(id), 10, 64); err == nil {
		return true
	}
	return bytes.HasPrefix(id, []byte(`"`)) && !slices.ContainsFunc(id, func(b byte) bool { return b > '~' })
}

// spare holds buffers to write answers in, since a position is some 14 kB.
var spare = sync.Pool{New: func() any { return new([]byte) }}

func spareBuffer() []byte { return (*spare.Get().(*[]byte))[:0] }

func (s *Server) serveCall(w http.ResponseWriter, r *http.Request, m message) {
	text, failed := s.use(r.Context(), s.tools[m.Params.Name], m.Params.Arguments, r.Header)
	body := append(append(spareBuffer(), `{"jsonrpc":"2.0","id":`...), m.ID...)
	body = appendQuoted(append(body, `,"result":{"content":[{"type":"text","text":`...), text)
	body = strconv.AppendBool(append(body, `}],"isError":`...), failed)
	if m.version() != "" {
		body = append(body, statelessFields()...)
	}
	body = append(body, "}}"...)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	send(w, http.StatusOK, body)
	spare.Put(&text)
	spare.Put(&body)
}

var statelessFields = sync.OnceValue(func() string {
	meta, _ := encode(mcp.Meta{mcp.MetaKeyServerInfo: implementation()}) // it holds only strings
	return `,"resultType":"complete","_meta":` + string(meta)
})

// appendQuoted appends a document, which is UTF-8 already, as a JSON string. A third
// of a position's bytes are quotes, in no pattern, so it does not branch on them.
func appendQuoted(to, document []byte) []byte {
	at := len(to) + 1
	to = slices.Grow(append(to, '"'), 2*len(document)+1)
	out := to[:cap(to)]
	for _, b := range document {
		if b < ' ' {
			quoted, _ := encode(string(document)) // a string always encodes
			return append(to[:len(to)-1], quoted...)
		}
		out[at] = '\\'
		at += int(escaped[b])
		out[at] = b
		at++
	}
	return append(out[:at], '"')
}

var escaped = [256]uint8{'"': 1, '\\': 1}

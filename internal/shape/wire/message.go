// Package wire speaks MCP with messages left as bytes. The SDK's client would end
// at a banner and reorder keys, and its server would rewrite a recorded catalogue.
package wire

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/lang"
)

// The newest revision of each era: with a handshake, and without.
const (
	Legacy = "2025-11-25"
	Modern = "2026-07-28"
)

var revisions = []string{Modern, Legacy, "2025-06-18", "2025-03-26", "2024-11-05"}

const (
	metaVersion = "io.modelcontextprotocol/protocolVersion"
	metaServer  = "io.modelcontextprotocol/serverInfo"
)

// JSON-RPC's error codes.
const (
	CodeParse          = -32700
	codeInvalidRequest = -32600
	CodeNoMethod       = -32601
	CodeInvalidParams  = -32602
	CodeInternal       = -32603
	codeVersion        = -32022
)

// Object is a JSON object that is being built.
type Object = map[string]any

// A Message is a request, a notification or a response.
type Message struct {
	Raw            scan.Value
	ID             scan.Value
	Method         string
	Params, Result scan.Value
	ErrorCode      int        // not 0 for an error, whose text may be private and is not read
	Index          scan.Index // for taking it further apart
}

var errNotRPC = lang.Errorf("not a JSON-RPC message", "不是 JSON-RPC 消息")

// Parse reads a message, or a batch of them.
func Parse(data []byte) (messages []Message, err error) {
	raws := []scan.Value{bytes.TrimSpace(data)}
	if raws[0].Is('[') {
		if raws, err = raws[0].Elements(); err != nil || len(raws) == 0 {
			return nil, cmp.Or(err, errNotRPC)
		}
	}
	for _, raw := range raws {
		index := scan.Index{}
		members, err := index.Members(raw)
		m := Message{Raw: raw, Index: index, ID: members["id"], Method: members["method"].Text(), Params: members["params"], Result: members["result"]}
		m.ErrorCode = shape.ErrorCode(members["error"])
		if m.Method == "" && (m.Result == nil && m.ErrorCode == 0 || members["jsonrpc"] == nil) {
			return nil, cmp.Or(err, errNotRPC)
		}
		messages = append(messages, m)
	}
	return messages, nil
}

// ParseLine is [Parse] for a server's standard output, where a banner that has no
// line break of its own may come before a response.
func ParseLine(line []byte) ([]Message, error) {
	messages, err := Parse(line)
	if at := bytes.Index(line, []byte(`{"`)); err != nil && at > 0 {
		if found, _ := Parse(line[at:]); len(found) == 1 && found[0].Method == "" {
			return found, nil
		}
	}
	return messages, err
}

// IsRequest reports whether the message expects a response.
func (m Message) IsRequest() bool { return m.Method != "" && !m.ID.Absent() }

// Answers reports whether the message is the response to a request.
func (m Message) Answers(request Message) bool {
	return m.Method == "" && (bytes.Equal(m.ID, request.ID) || m.ID.Absent() && m.ErrorCode != 0)
}

// Version is the revision that a request of the modern era names, or "".
func (m Message) Version() string { return m.Params.Get("_meta", metaVersion).Text() }

// Refusal is the response that reports an error.
func Refusal(id scan.Value, code int, text string) Message {
	return build(Object{"id": id, "error": Object{"code": code, "message": text}})
}

func build(members Object) Message {
	members["jsonrpc"] = "2.0"
	raw := scan.Encode(members)
	if messages, err := Parse(raw); err == nil {
		return messages[0]
	}
	return Message{Raw: raw} // nested past the limit, which the other side may not share
}

// Line returns the message as one line.
func (m Message) Line() []byte {
	if bytes.IndexByte(m.Raw, '\n') >= 0 || bytes.IndexByte(m.Raw, '\r') >= 0 {
		return append(scan.Encode(m.Raw), '\n')
	}
	return append(slices.Clip(m.Raw), '\n')
}

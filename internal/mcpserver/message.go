package mcpserver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// Protocol revisions.
const (
	nashVersion      = "2024-11-05" // for a client that asks for none
	statelessVersion = "2026-07-28" // the first with no handshake
)

// Limits on what one request may hold.
const (
	maxMessage = 4 << 20 // bytes
	maxBatch   = 32
)

// Codes that JSON-RPC leaves to the server.
const (
	codeBusy        = -32005
	codeUnreachable = -32006
)

var byteOrderMark = []byte("\uFEFF")

// handshakeMethods are what a client of the revisions with a handshake may call.
var handshakeMethods = []string{"initialize", "ping", "logging/setLevel", "tools/list", "tools/call", "prompts/list", "prompts/get"}

// A message is as much of a JSON-RPC message as routing it or calling a tool
// takes. The SDK reads the rest, and reports what is wrong with it.
type message struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Method  string          `json:"method"`
	Params  *struct {
		Name      string          `json:"name"`
		URI       string          `json:"uri"`
		Version   string          `json:"protocolVersion"`
		RequestID json.RawMessage `json:"requestId"`
		Arguments json.RawMessage `json:"arguments"`
		Meta      struct {
			Version      string                         `json:"io.modelcontextprotocol/protocolVersion"`
			Capabilities *struct{}                      `json:"io.modelcontextprotocol/clientCapabilities"`
			Client       struct{ Name, Version string } `json:"io.modelcontextprotocol/clientInfo"`
		} `json:"_meta"`
	} `json:"params"`

	body  []byte
	typed bool              // every field above has its type
	batch []json.RawMessage // the messages, if the body is a list of them
}

// readMessage refuses only what no client could have meant.
func readMessage(body []byte) (m message, refusal *jsonrpc.Error) {
	m.body = bytes.TrimSpace(bytes.TrimPrefix(body, byteOrderMark))
	var into any = &m
	if bytes.HasPrefix(m.body, []byte("[")) {
		into = &m.batch
	}
	err := json.Unmarshal(m.body, into)
	m.typed = err == nil
	if len(m.ID) > 0 && !isID(m.ID) {
		if string(m.ID) != "null" {
			m.Method = ""
		}
		m.ID = nil
	}
	switch {
	case err != nil && !json.Valid(m.body):
		return m, &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "Parse error: " + err.Error()}
	case len(m.batch) > maxBatch:
		return m, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: fmt.Sprintf("Invalid request: a batch may have at most %d messages", maxBatch)}
	case len(m.batch) == 0 && m.Method == "":
		return m, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "Invalid request: send an object with a method, and a string or number as its id"}
	}
	return m, nil
}

// isID is true of a string, and of a number that a client could read back.
func isID(value json.RawMessage) bool {
	_, err := strconv.ParseFloat(string(value), 64)
	return value[0] == '"' || err == nil
}

func (m message) notifies() bool { return m.ID == nil && strings.HasPrefix(m.Method, "notifications/") }

// version is the revision that the message names for itself, if any.
func (m message) version() string {
	if m.Params == nil {
		return ""
	}
	return m.Params.Meta.Version
}

// subject is the tool, prompt or resource that the message is about, if any.
func (m message) subject() string {
	switch {
	case m.Params == nil:
		return ""
	case m.Method == "resources/read":
		return m.Params.URI
	case slices.Contains([]string{"tools/call", "prompts/get"}, m.Method):
		return m.Params.Name
	}
	return ""
}

// mended is a call with what Nash Arena let its agents leave out put back.
func (m message) mended() []byte {
	vague := m.Method == "initialize" && (m.Params == nil || m.Params.Version == "")
	if m.batch != nil || m.JSONRPC == "2.0" && m.ID != nil && m.Params != nil && !vague {
		return m.body
	}
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(m.body, &fields) // readMessage has found an object
	fields["jsonrpc"] = json.RawMessage(`"2.0"`)
	if m.ID == nil {
		fields["id"] = json.RawMessage(`0`) // the SDK answers no call without one
	}
	if vague {
		fields["params"] = json.RawMessage(`{"protocolVersion":"` + nashVersion + `"}`)
	} else if m.Params == nil {
		fields["params"] = json.RawMessage(`{}`)
	}
	body, _ := json.Marshal(fields)
	return body
}

// refuse encodes an error in answer to the message.
func (m message) refuse(refusal *jsonrpc.Error) []byte {
	body, _ := json.Marshal(struct { // the id has been decoded, so it encodes
		JSONRPC string          `json:"jsonrpc"`
		ID      json.RawMessage `json:"id"`
		Error   *jsonrpc.Error  `json:"error"`
	}{"2.0", m.ID, refusal})
	return body
}

package shape

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/fairtable/fairtable/internal/shape/scan"
)

// The methods whose replies are sampled.
const (
	CallTool     = "tools/call"
	GetPrompt    = "prompts/get"
	ReadResource = "resources/read"
)

// ErrorCode returns the code in the error member of a JSON-RPC response, or 0 if
// there is none. An error that has no code is one still.
func ErrorCode(failure scan.Value) (code int) {
	const internalError = -32603
	if failure.Absent() {
		return 0
	}
	_ = json.Unmarshal(failure.Get("code"), &code)
	return cmp.Or(code, internalError)
}

// A Subject is what a call asks for. Exactly one of its fields is set.
type Subject struct {
	Tool     string `json:"tool,omitempty"`
	Prompt   string `json:"prompt,omitempty"`
	Resource string `json:"resource,omitempty"`
}

// SubjectOf returns the subject of a request with that name or URI. It is not
// valid if the method is not sampled.
func SubjectOf(method, name, uri string) Subject {
	return map[string]Subject{CallTool: {Tool: name}, GetPrompt: {Prompt: name}, ReadResource: {Resource: uri}}[method]
}

// Valid reports whether exactly one field is set.
func (s Subject) Valid() bool { return s.Name() != "" && s.Name() == s.Tool+s.Prompt+s.Resource }

// Name is the tool's or prompt's name, or the resource's URI.
func (s Subject) Name() string { return cmp.Or(s.Tool, s.Prompt, s.Resource) }

// Method is the request that asks for the subject.
func (s Subject) Method() string {
	switch {
	case s.Prompt != "":
		return GetPrompt
	case s.Resource != "":
		return ReadResource
	}
	return CallTool
}

// List is the part of the catalogue that defines the subject.
func (s Subject) List() List {
	return map[string]List{CallTool: Tools, GetPrompt: Prompts, ReadResource: Resources}[s.Method()]
}

// A Sample is the merged shape of the replies to like calls.
type Sample struct {
	Subject
	Label     string `json:"sample,omitempty"` // keeps it apart from the subject's others
	Arguments *Shape `json:"arguments"`
	IsError   bool   `json:"isError,omitempty"`
	ErrorCode int    `json:"errorCode,omitempty"` // if the error was JSON-RPC's, and not a result
	// Each block is an object with a field named for its type. That holds the shape
	// of a text block's text, or of any other block's members.
	Content    []*Shape `json:"content,omitempty"`
	Roles      []string `json:"roles,omitempty"`      // of a prompt's blocks
	Structured *Shape   `json:"structured,omitempty"` // null too, if some replies had none
	Meta       *Shape   `json:"meta,omitempty"`
}

// Key is equal for the samples that are stored as one.
func (s Sample) Key() string {
	return fmt.Sprintf("%s %s\x00%s\x00%t %d %s", s.Method(), s.Name(), s.Label, s.IsError, s.ErrorCode, s.Arguments.Outline().Notation())
}

// With returns the sample merged with another.
func (s Sample) With(other Sample) Sample {
	if (s.Structured == nil) != (other.Structured == nil) {
		s.Structured = Merge(s.Structured, &Shape{Null: true})
	}
	s.Arguments, s.Structured, s.Meta = Merge(s.Arguments, other.Arguments), Merge(s.Structured, other.Structured), Merge(s.Meta, other.Meta)
	blocks := make([]*Shape, max(len(s.Content), len(other.Content)))
	for i := range blocks {
		blocks[i] = Merge(s.Block(i), other.Block(i))
	}
	if s.Content = blocks; len(other.Roles) > len(s.Roles) {
		s.Roles = other.Roles
	}
	return s
}

// Block returns a block, which past the last one is an object with no fields.
func (s Sample) Block(i int) *Shape {
	if i < len(s.Content) {
		return s.Content[i]
	}
	return &Shape{Object: &Object{}}
}

func (s Sample) valid() bool {
	return s.Valid() && s.Arguments != nil &&
		!slices.ContainsFunc(s.Content, func(block *Shape) bool { return block == nil || block.Object == nil || len(block.Object.Fields) == 0 })
}

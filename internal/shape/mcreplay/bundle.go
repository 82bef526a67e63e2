package mcreplay

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/infer"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/lang"
)

var errAltered = lang.Errorf("not as McReplay writes it: it holds a real value, or disagrees with its own contract",
	"与 McReplay 写出的不符：含有真实值，或与自身的 contract 不一致")

// fromBundle converts a McReplay bundle, once it has proved to hold only placeholders.
func fromBundle(file map[string]scan.Value) (*shape.Bundle, error) {
	observations, err := file["observations"].Elements()
	if err != nil || file["tools"] == nil || !hasOnly(file, "format", "source", "tools", "observations") {
		return nil, errAltered
	}
	start := shape.Bundle{Source: shape.FromMcReplay}
	if file["source"].Text() == "synthetic" {
		start.Label = "synthetic"
	}
	learner := infer.NewLearner(start)
	if err := importList(learner, shape.Tools, file["tools"]); err != nil {
		return nil, err
	}
	b := learner.Bundle()
	tools := b.ByID(shape.Tools)
	for i, raw := range observations {
		sample, err := sampleOf(raw)
		if err != nil || tools[sample.Tool] == nil {
			return nil, lang.Errorf("observations[%d]: %v", "observations[%d]：%v", i, cmp.Or(err, errAltered))
		}
		b.Samples = append(b.Samples, sample)
	}
	return b, nil
}

func sampleOf(raw scan.Value) (s shape.Sample, err error) {
	members, _ := raw.Members()
	response, _ := members["response"].Members()
	contract := members["contract"]
	blocks, err := response["content"].Elements()
	claims, _ := contract.Get("blocks").Elements()
	s = shape.Sample{Subject: shape.Subject{Tool: members["name"].Text()}, IsError: string(response["isError"]) == "true"}
	s.Arguments, _ = placeholders(members["arguments"].Decode())
	if err != nil || len(claims) != len(blocks) || s.Arguments.Notation() != "{}" || string(contract.Get("isError")) != string(response["isError"]) ||
		!hasOnly(members, "name", "arguments", "response", "contract") || !hasOnly(response, "content", "isError", "structuredContent") {
		return s, errAltered
	}
	if structured := response["structuredContent"]; structured != nil {
		if s.Structured, err = payload(structured, contract.Get("structured")); err != nil {
			return s, err
		}
	}
	for i, block := range blocks {
		text, err := textOf(block.Get("text").Text(), claims[i])
		if err != nil {
			return s, err
		}
		s.Content = append(s.Content, &shape.Shape{Object: &shape.Object{Fields: []shape.Field{{Name: "text", Shape: text}}}})
	}
	return s, nil
}

func textOf(text string, claim scan.Value) (*shape.Shape, error) {
	envelope := shape.Envelope(claim.Get("representation").Text())
	switch {
	case envelope == "empty" && text == "":
		return &shape.Shape{String: shape.Empty}, nil
	case envelope == "text" && text == "[synthetic text]":
		return &shape.Shape{String: shape.OpaqueProse}, nil
	case envelope == shape.FencedJSON:
		text = strings.TrimSuffix(strings.TrimPrefix(text, "```json\n"), "\n```")
	case envelope == shape.MarkdownJSON:
		text = strings.TrimPrefix(text, "## Original Response\n")
	case envelope != shape.JSON:
		return nil, errAltered
	}
	held, err := payload(scan.Value(text), claim.Get("shape"))
	return &shape.Shape{Held: map[shape.Envelope]*shape.Shape{envelope: held}}, err
}

// payload returns the shape of an erased value, if the contract says the same of it.
func payload(value, claim scan.Value) (*shape.Shape, error) {
	if _, err := infer.Value(value, shape.Policy{}); err != nil { // for its limits
		return nil, err
	}
	decoded := value.Decode()
	s, erased := placeholders(decoded)
	if !erased || outline(decoded) != claimed(claim.Decode()) {
		return nil, errAltered
	}
	return s, nil
}

// placeholders returns the shape of a value, and whether it holds nothing else.
func placeholders(value any) (s *shape.Shape, erased bool) {
	switch value := value.(type) {
	case map[string]any:
		object := &shape.Object{}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			member, erased := placeholders(value[key])
			switch {
			case !erased || !shape.McReplayKeeps(key) && !strings.HasPrefix(key, shape.McReplayRenamed):
				return nil, false
			case shape.McReplayKeeps(key):
				object.Fields = append(object.Fields, shape.Field{Name: key, Shape: member})
			default:
				object.Keys, object.Values = shape.Opaque, shape.Merge(object.Values, member)
			}
		}
		if len(object.Fields) > shape.MaxFields {
			object = object.Erase(func(shape.Field) bool { return true })
		}
		return &shape.Shape{Object: object}, true
	case []any:
		items := &shape.Shape{}
		for _, element := range value {
			if s, erased = placeholders(element); !erased {
				return nil, false
			}
			items = shape.Merge(items, s)
		}
		return &shape.Shape{Items: items}, true
	}
	s = scalars[typeOf(value)]
	return s, slices.Contains([]any{nil, false, "[synthetic]", json.Number("0"), json.Number("0.0")}, value)
}

var scalars = map[string]*shape.Shape{
	"null": {Null: true}, "boolean": {Boolean: true}, "string": {String: shape.Opaque}, "integer": {Number: shape.Integer}, "number": {Number: shape.Fraction},
}

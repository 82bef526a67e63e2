package infer

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/internal/shape/schema"
	"github.com/fairtable/fairtable/lang"
)

// MaxEntries bounds each list of a catalogue, and the samples of a bundle.
const MaxEntries = 20_000

// ErrTooMany is the error of a list past [MaxEntries].
var ErrTooMany = lang.Errorf("more than the limit of %d entries", "条目超过 %d 个的上限", MaxEntries)

// A Learner builds a bundle from what a server says.
type Learner struct {
	bundle  shape.Bundle
	samples map[string]shape.Sample
}

// NewLearner starts from a bundle, which needs only its source and policy.
func NewLearner(start shape.Bundle) *Learner {
	l := &Learner{bundle: start, samples: map[string]shape.Sample{}}
	for _, s := range start.Samples {
		merge(l.samples, s)
	}
	return l
}

// Clone returns a learner that knows the same, and learns on its own.
func (l *Learner) Clone() *Learner { return &Learner{l.bundle, maps.Clone(l.samples)} }

// Greeting learns from the result of initialize or server/discover. A list for
// which the server has no capability is known to be empty.
func (l *Learner) Greeting(result scan.Value, protocol string) {
	name := cmp.Or(result.Get("serverInfo", "name").Text(), result.Get("_meta", "io.modelcontextprotocol/serverInfo", "name").Text())
	l.bundle.Server = shape.Server{Name: name, Protocol: protocol, Instructions: result.Get("instructions").Text()}
	for _, list := range shape.Lists {
		if known := l.bundle.List(list); *known == nil && result.Get("capabilities", list.Capability).Absent() {
			*known = []shape.Definition{}
		}
	}
}

// List learns the whole of one list. Of two entries with one name, the first counts.
func (l *Learner) List(list shape.List, entries []scan.Value) error {
	if len(entries) > MaxEntries {
		return at(list.Member, ErrTooMany)
	}
	definitions, seen := []shape.Definition{}, map[string]bool{}
	for i, raw := range entries {
		d, err := definitionOf(list, raw)
		if err != nil {
			return lang.Errorf("%s[%d]: %v", "%s[%d]：%v", list.Member, i, err)
		}
		if id := d.Text(list.ID); !seen[id] {
			definitions, seen[id] = append(definitions, d), true
		}
	}
	*l.bundle.List(list) = definitions
	return nil
}

// Call learns from one call. After an error the bundle is as it was.
func (l *Learner) Call(call Call) error {
	sample, err := SampleOf(call, l.bundle.Policy)
	if err != nil {
		return err
	}
	return l.Sample(sample)
}

// Sample is [Learner.Call] for a call whose values are already erased.
func (l *Learner) Sample(s shape.Sample) error {
	if len(l.samples) >= MaxEntries {
		return ErrTooMany
	}
	merge(l.samples, s)
	return nil
}

// Knows reports whether learning a sample would change nothing.
func (l *Learner) Knows(s shape.Sample) bool {
	earlier, found := l.samples[s.Key()]
	return found && bytes.Equal(scan.Encode(earlier.With(s)), scan.Encode(earlier))
}

func merge(samples map[string]shape.Sample, s shape.Sample) {
	key := s.Key()
	if earlier, found := samples[key]; found {
		s = earlier.With(s)
	}
	samples[key] = s
}

// Bundle returns all that has been learnt so far.
func (l *Learner) Bundle() *shape.Bundle {
	b, samples, tools := l.bundle, map[string]shape.Sample{}, l.bundle.ByID(shape.Tools)
	for _, key := range slices.Sorted(maps.Keys(l.samples)) {
		merge(samples, Declared(l.samples[key], tools[l.samples[key].Tool]))
	}
	b.Samples = nil
	for _, key := range slices.Sorted(maps.Keys(samples)) {
		b.Samples = append(b.Samples, samples[key])
	}
	return &b
}

// Declared erases the keys of the objects that a tool's schemas declare to be maps.
func Declared(s shape.Sample, tool shape.Definition) shape.Sample {
	s.Arguments = withDeclaredMaps(s.Arguments, schema.Root(tool["inputSchema"]))
	if tool["outputSchema"] == nil || s.IsError {
		return s
	}
	structured := withDeclaredMaps(s.Structured, schema.Root(tool["outputSchema"]))
	s.Content = slices.Clone(s.Content)
	for i, block := range s.Content { // a text block usually repeats the structured content
		if text := block.Object.Field("text"); text != nil && len(block.Object.Fields) == 1 {
			body := *text.Shape
			body.Held = maps.Clone(body.Held)
			for envelope, held := range body.Held {
				if !envelope.IsTable() {
					body.Held[envelope] = withDeclaredMaps(held, repeated(held, s.Structured, tool["outputSchema"]))
				}
			}
			s.Content[i] = &shape.Shape{Object: &shape.Object{Fields: []shape.Field{{Name: "text", Optional: text.Optional, Shape: &body}}}}
		}
	}
	s.Structured = structured
	return s
}

// repeated returns the schema of the structured content, or of its lone field, if held repeats that.
func repeated(held, structured *shape.Shape, outputSchema any) schema.Node {
	root := schema.Root(outputSchema)
	if structured == nil || structured.Object == nil || len(structured.Object.Fields) != 1 {
		return root
	}
	lone := structured.Object.Fields[0]
	if object, found := only(root, "object"); found && lone.Shape.Notation() == held.Notation() {
		return object.Properties[lone.Name]
	}
	return root
}

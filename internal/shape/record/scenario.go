package record

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/internal/shape/wire"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
)

const scenarioVersion = "shape-scenario/1"

// A Scenario is the calls to make, and optionally whom to make them to.
type Scenario struct {
	Format string       `json:"format"`
	Label  string       `json:"label"`
	Server *wire.Target `json:"server"`
	Keep   []string     `json:"keep"`
	Maps   []string     `json:"maps"`
	Names  []string     `json:"names"`
	Ignore []string     `json:"ignore"` // findings, for check
	Calls  []Step       `json:"calls"`
}

// Policy returns the scenario's exceptions to erasure.
func (s Scenario) Policy() shape.Policy {
	return shape.Policy{Keep: s.Keep, Maps: s.Maps, Names: s.Names}
}

// Allow adds more of them.
func (s *Scenario) Allow(more shape.Policy) {
	all := s.Policy().With(more)
	s.Keep, s.Maps, s.Names = all.Keep, all.Maps, all.Names
}

// A Step is one call.
type Step struct {
	Tool      string          `json:"tool"`
	Name      string          `json:"name"` // a tool, as import files and MCP itself call it
	Prompt    string          `json:"prompt"`
	Resource  string          `json:"resource"`
	Arguments json.RawMessage `json:"arguments"` // sent as written
	Sample    string          `json:"sample"`
}

func (s Step) subject() shape.Subject {
	return shape.Subject{Tool: cmp.Or(s.Tool, s.Name), Prompt: s.Prompt, Resource: s.Resource}
}

func (s Step) check() error {
	if !s.subject().Valid() || s.Tool != "" && s.Name != "" {
		return lang.Errorf("give one of tool, prompt and resource", "tool、prompt 和 resource 必须且只能给出一个")
	}
	if arguments := scan.Value(s.Arguments); !arguments.Absent() {
		if _, err := arguments.Members(); err != nil {
			return lang.Errorf("arguments: %v", "arguments：%v", err)
		}
	}
	return nil
}

// ParseStep reads "TOOL" or "TOOL=ARGUMENTS".
func ParseStep(text string) (Step, error) {
	tool, arguments, _ := strings.Cut(text, "=")
	step := Step{Tool: strings.TrimSpace(tool), Arguments: json.RawMessage(strings.TrimSpace(arguments))}
	return step, step.check()
}

// ParseScenario reads a scenario file.
func ParseScenario(text []byte) (s Scenario, err error) {
	if text, err = withoutComments(text); err != nil {
		return s, err
	}
	if err = strictjson.Decode(text, &s); s.Format != "" && s.Format != scenarioVersion {
		err = lang.Errorf("format: %s", "format：%s", strictjson.OtherFormat(s.Format, scenarioVersion))
	}
	if err != nil {
		return s, err
	}
	for i, step := range s.Calls {
		if err := step.check(); err != nil {
			return s, lang.Errorf("calls[%d]: %v", "calls[%d]：%v", i, err)
		}
	}
	return s, nil
}

// withoutComments blanks the comments and final commas that editors allow in these files.
func withoutComments(text []byte) ([]byte, error) {
	text = strictjson.Tidy(text)
	_, err := scan.Value(text).Members() // which gives the place, and none of the text
	return text, err
}

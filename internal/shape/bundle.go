package shape

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/lang"
)

// Version names the format of a bundle.
const Version = "shape/1"

// Mask stands for the part of a URI that was data.
const Mask = "_id_"

// Where bundles come from.
const (
	Imported     = "import"
	Recorded     = "record"
	Proxied      = "proxy"
	Captured     = "capture"
	Synthetic    = "synthetic" // invented, for the demonstration
	FromMcReplay = "mcreplay"  // which keeps less of a catalogue
)

// A Bundle is what is known of one server. A nil list was never seen, and an
// empty one was seen to be empty.
type Bundle struct {
	Format string `json:"format"`
	Source string `json:"source"`
	Label  string `json:"label,omitempty"` // the user's note, which reports show
	Server Server `json:"server,omitzero"`
	Policy
	Tools     []Definition `json:"tools,omitzero"`
	Prompts   []Definition `json:"prompts,omitzero"`
	Resources []Definition `json:"resources,omitzero"`
	Templates []Definition `json:"resourceTemplates,omitzero"`
	Samples   []Sample     `json:"samples,omitempty"`
}

// Server is what a server says of itself.
type Server struct {
	Name         string `json:"name,omitempty"`
	Protocol     string `json:"protocol,omitempty"`
	Instructions string `json:"instructions,omitempty"`
}

// A Policy holds the user's exceptions to the way that values are erased, as
// patterns for [Matches].
type Policy struct {
	Keep  []string `json:"keep,omitempty"`  // short scalars whose values stay
	Maps  []string `json:"maps,omitempty"`  // objects whose keys are all data
	Names []string `json:"names,omitempty"` // objects whose keys are all names
}

// A Definition is a tool, prompt, resource or template as the server lists it.
// Its numbers are json.Numbers.
type Definition map[string]any

// Text returns a member if it is a string.
func (d Definition) Text(key string) string {
	text, _ := d[key].(string)
	return text
}

// A List is one part of a catalogue.
type List struct {
	Method     string // that lists it
	Member     string // that holds it, in a result and in a bundle
	ID         string // the member that tells its definitions apart
	Capability string
}

// The parts of a catalogue.
var (
	Tools     = List{"tools/list", "tools", "name", "tools"}
	Prompts   = List{"prompts/list", "prompts", "name", "prompts"}
	Resources = List{"resources/list", "resources", "uri", "resources"}
	Templates = List{"resources/templates/list", "resourceTemplates", "uriTemplate", "resources"}
	Lists     = []List{Tools, Prompts, Resources, Templates}
)

// List returns the place of one part of the catalogue.
func (b *Bundle) List(l List) *[]Definition {
	return []*[]Definition{&b.Tools, &b.Prompts, &b.Resources, &b.Templates}[slices.Index(Lists, l)]
}

// Find returns a definition, or nil.
func (b *Bundle) Find(l List, id string) Definition {
	for _, d := range *b.List(l) {
		if d.Text(l.ID) == id {
			return d
		}
	}
	return nil
}

// ByID is for finding many definitions in one part of the catalogue.
func (b *Bundle) ByID(l List) map[string]Definition {
	definitions := map[string]Definition{}
	for _, d := range *b.List(l) {
		definitions[d.Text(l.ID)] = d
	}
	return definitions
}

// Encode returns the bundle's file. Its lists and fields are sorted, so that a diff shows only changes.
func (b *Bundle) Encode() []byte { return new(Encoder).Encode(b) }

// Decode reads and checks a file that [Bundle.Encode] wrote.
func Decode(data []byte) (*Bundle, error) {
	members, err := scan.Value(data).Members()
	if err != nil {
		return nil, err
	}
	if members["format"].Text() != Version {
		return nil, lang.Errorf("its format is not %s or mcreplay/v1; a later Fairtable may have written it", "format 不是 %s 或 mcreplay/v1，可能由更新版本的 Fairtable 写出", Version)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	b := &Bundle{}
	if err := decoder.Decode(b); errors.Is(err, errNotation) {
		return nil, err
	} else if err != nil { // whose own words would quote the file
		return nil, lang.Errorf("a field is unknown to %s, or has the wrong type", "有字段不属于 %s，或类型不对", Version)
	}
	return b, b.check()
}

func (b *Bundle) check() error {
	for _, l := range Lists {
		seen := map[string]bool{"": true}
		for i, d := range *b.List(l) {
			if seen[d.Text(l.ID)] {
				return lang.Errorf("%s[%d]: %s is missing or repeated", "%s[%d]：%s 缺失或重复", l.Member, i, l.ID)
			}
			seen[d.Text(l.ID)] = true
		}
	}
	for i, s := range b.Samples {
		if !s.valid() {
			return lang.Errorf("samples[%d]: it needs one tool, prompt or resource, its arguments, and blocks that are objects",
				"samples[%d]：必须有一个 tool、prompt 或 resource 及其 arguments，且每个内容块都是对象", i)
		}
	}
	return nil
}

// IDs lists the names or URIs in one part of the catalogue.
func (b *Bundle) IDs(l List) (ids []string) {
	for _, d := range *b.List(l) {
		ids = append(ids, d.Text(l.ID))
	}
	return ids
}

// With returns the exceptions of both policies.
func (p Policy) With(other Policy) Policy {
	both := func(a, b []string) []string { return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))) }
	return Policy{both(p.Keep, other.Keep), both(p.Maps, other.Maps), both(p.Names, other.Names)}
}

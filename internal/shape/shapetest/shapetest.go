// Package shapetest makes bundles and payloads for tests.
package shapetest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/mcreplay"
	"github.com/fairtable/fairtable/internal/shape/scan"
)

// Import returns the bundle of an import file, as it is read back from its own file.
func Import(t testing.TB, file string, keep ...string) *shape.Bundle {
	t.Helper()
	b, err := mcreplay.Import([]byte(file), shape.Bundle{Source: shape.Imported, Policy: shape.Policy{Keep: keep}})
	if err == nil {
		b, err = shape.Decode(b.Encode())
	}
	if err != nil {
		t.Fatalf("%v in %.300s", err, file)
	}
	return b
}

// File is an import file with one tool, named t. The definition has its other members, if any.
func File(definition string, observations ...string) string {
	return `{"tools":[{` + strings.TrimSuffix(`"name":"t",`+definition, ",") + `}],"observations":[` + strings.Join(observations, ",") + `]}`
}

// Call is an observation of t.
func Call(arguments, response string) string {
	return `{"name":"t","arguments":` + arguments + `,"response":` + response + `}`
}

// Text is a result of text blocks.
func Text(texts ...string) string {
	blocks := []map[string]string{}
	for _, text := range texts {
		blocks = append(blocks, map[string]string{"type": "text", "text": text})
	}
	return `{"content":` + string(scan.Encode(blocks)) + `}`
}

// Structured is a result of structured content.
func Structured(payload string) string { return `{"content":[],"structuredContent":` + payload + `}` }

// Repeated repeats a layout, with 0, 1, 2 and so on for its verbs, up to a size.
func Repeated(size int, layout, separator string) string {
	var out strings.Builder
	for i := 0; out.Len() < size; i++ {
		out.WriteString(separator)
		if strings.Contains(layout, "%") {
			fmt.Fprintf(&out, layout, i)
		} else {
			out.WriteString(layout)
		}
	}
	return out.String()[len(separator):]
}

// A Planter makes random payloads, and remembers the secrets that it put in them.
type Planter struct {
	*rand.Rand
	Secrets []string
}

// NewPlanter returns a planter whose payloads depend only on the seed.
func NewPlanter(seed uint64) *Planter { return &Planter{Rand: rand.New(rand.NewPCG(seed, 7))} }

func (p *Planter) plant(layouts ...string) string {
	secret := fmt.Sprintf(layouts[p.IntN(len(layouts))], 1_000_000+p.IntN(9_000_000))
	p.Secrets = append(p.Secrets, secret)
	return secret
}

// Key returns a key that is data.
func (p *Planter) Key() string {
	if p.IntN(6) == 0 {
		p.Secrets = append(p.Secrets, fmt.Sprintf("19%02d-1%d-2%d", p.IntN(100), p.IntN(3), p.IntN(9)))
		return p.Secrets[len(p.Secrets)-1]
	}
	return p.plant("%d", "user_%d", "ann%d@mail.example", "0%x-aaaa-4bbb-8ccc-dddddddddddd", "ORD-%d", "+86 138%d", "/home/u%d/notes.txt")
}

// Word returns a string that is data.
func (p *Planter) Word() string {
	return p.plant("secret%d", "机密%d", "https://host.example/%d", "w%d@mail.example", "<b>%d</b>")
}

// Object returns a JSON object, nested at most so deep.
func (p *Planter) Object(depth int) string {
	var members []string
	for _, name := range []string{"id", "sha256", "价格", "items", "line-2"} {
		if p.IntN(3) > 0 {
			members = append(members, fmt.Sprintf("%q:%s", name, p.value(depth)))
		}
	}
	return "{" + strings.Join(append(members, `"ok":true`), ",") + "}"
}

func (p *Planter) value(depth int) string {
	switch p.IntN(4 + 4*min(depth, 1)) {
	case 0:
		return "null"
	case 1:
		return p.plant("%d", "%d.25", "900719925474%d")
	case 2, 3:
		return string(scan.Encode(p.Word()))
	case 4:
		return p.Object(depth - 1)
	case 5:
		return "[" + p.Object(depth-1) + "," + p.Object(depth-1) + "]"
	case 6:
		return fmt.Sprintf("{%q:%s,%q:%s}", p.Key(), p.Object(depth-1), p.Key(), p.Object(depth-1))
	}
	return string(scan.Encode(p.Prose(depth - 1)))
}

// Prose returns a text in one of the envelopes, or in none.
func (p *Planter) Prose(depth int) string {
	layouts := []string{"%[2]s", "```json\n%[2]s\n```", "%[1]s\n## Original Response\n\n%[2]s", "%[1]s: %[2]s.", "%[1]s\n%[3]s",
		"[1]{name,price}:\n  %[1]s,%[3]s", "| name | price |\n|---|---|\n| %[1]s | %[3]s |", "name,price\n%[1]s,%[3]s", "%[1]s,%[3]s\n%[1]s,%[3]s"}
	return fmt.Sprintf(layouts[p.IntN(len(layouts))], p.Word(), p.Object(depth), p.plant("%d"))
}

// Result returns a tool's result with every part filled.
func (p *Planter) Result() string {
	return fmt.Sprintf(`{"content":[{"type":"text","text":%s},{"type":"image","mimeType":%q,"data":%q},{"type":"resource","resource":{"uri":%q,"text":%q}}],`+
		`"structuredContent":%s,"_meta":{"trace":%q,%q:1},%q:2}`,
		scan.Encode(p.Prose(2)), p.Word(), p.Word(), p.Word(), p.Word(), p.Object(3), p.Word(), p.Key(), p.Word())
}

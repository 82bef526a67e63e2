package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/shape/shapetest"
)

// A traffic is a server's tools, each of which gives the same result, and calls to them in turn.
type traffic struct {
	tools, calls int
	result       string
}

// A learning is a command that is ready to make a bundle of some traffic.
type learning struct {
	command []string
	peer    []string // decodes the same bytes, from the same source
	stdin   string
	out     string
}

var shapeCommands = []string{"import", "record", "proxy"}

func (t traffic) through(b *testing.B, command string) learning {
	dir := b.TempDir()
	tools := filledTimes(t.tools, func(i int) string {
		return fmt.Sprintf(`{"name":"tool-%d","description":"Lists meals.","inputSchema":{"type":"object","properties":{"page":{"type":"integer"}}}}`, i)
	}, ",")
	calls := func(layout, separator string) string {
		return filledTimes(t.calls, func(i int) string {
			return fmt.Sprintf(layout, fmt.Sprintf(`"name":"tool-%d","arguments":{"page":%d}`, i%t.tools, i), i+2, t.result)
		}, separator)
	}
	l := learning{out: filepath.Join(dir, "bundle.json"), peer: []string{tool(b, "decode")}}
	l.command = []string{program(b), "shape", command, "--out", l.out}
	switch command {
	case "import":
		file := save(b, dir, "import.json", `{"tools":[`+tools+`],"observations":[`+calls(`{%[1]s,"response":%[3]s}`, ",")+`]}`)
		l.command, l.peer = append(l.command, file), append(l.peer, file)
		return l
	case "record":
		l.command = append(l.command, save(b, dir, "scenario.json", `{"calls":[`+calls("{%[1]s}", ",")+`]}`))
	case "proxy":
		l.stdin = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}` + "\n" + calls(`{"jsonrpc":"2.0","id":%[2]d,"method":"tools/call","params":{%[1]s}}`+"\n", "")
	}
	save(b, dir, "list.json", `{"tools":[`+tools+`]}`)
	save(b, dir, "call.json", t.result)
	server := []string{"--", tool(b, "answer"), dir}
	l.command, l.peer = append(l.command, server...), append(l.peer, server...)
	return l
}

func filledTimes(n int, item func(int) string, separator string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}

// run returns the samples of the bundle, as compact JSON.
func (l learning) run(b *testing.B) (footprint, string) {
	os.Remove(l.out)
	f, _ := metered(b, strings.NewReader(l.stdin), l.command...)
	var bundle struct{ Samples json.RawMessage }
	var samples bytes.Buffer
	if text, err := os.ReadFile(l.out); err != nil || json.Unmarshal(text, &bundle) != nil || json.Compact(&samples, bundle.Samples) != nil {
		b.Fatalf("no samples in the bundle: %v\n%.500s", err, text)
	}
	return f, samples.String()
}

// BenchmarkShape20MB holds each command that learns a shape to a program in which
// encoding/json decodes the same reply into any, from the same file or server.
// Time is the whole process's. Memory is its peak, less the peak of
// the same program on an empty reply, which is mostly its code.
func BenchmarkShape20MB(b *testing.B) {
	for _, command := range shapeCommands {
		b.Run(command, func(b *testing.B) {
			empty := traffic{1, 1, inText("")}.through(b, command)
			idle, _ := empty.run(b)
			peerIdle, _ := metered(b, nil, empty.peer...)
			for _, form := range replyForms {
				b.Run(form.name, func(b *testing.B) {
					ours, theirs := shapeAgainstDecoding(b, command, form)
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(ours.cpu.Seconds()*1e3, "ms")
					b.ReportMetric(float64(ours.peak)/1e6, "MB")
					b.ReportMetric(float64(theirs.peak)/1e6, "peer-MB")
					b.ReportMetric(float64(ours.cpu)/float64(theirs.cpu), "×time")
					b.ReportMetric(float64(ours.peak-idle.peak)/float64(theirs.peak-peerIdle.peak), "×memory")
				})
			}
		})
	}
}

func shapeAgainstDecoding(b *testing.B, command string, form replyForm) (ours, theirs footprint) {
	_, want := traffic{1, 1, form.result(1 << 16)}.through(b, "import").run(b)
	large := traffic{1, 1, form.result(20e6)}.through(b, command)
	for b.Loop() {
		learnt, samples := large.run(b)
		if samples != want || !strings.Contains(samples, form.want) {
			b.Fatalf("the shape lacks %s, or is not that of a short reply:\n%s\n%s", form.want, samples, want)
		}
		decoded, _ := metered(b, nil, large.peer...)
		ours, theirs = ours.least(learnt), theirs.least(decoded)
	}
	return ours, theirs
}

// BenchmarkShapeGrowth makes each measure of a job ten times larger.
func BenchmarkShapeGrowth(b *testing.B) {
	page := inText(`{"meals":[` + shapetest.Repeated(2000, mealRecord, ",") + `]}`)
	jobs := []struct {
		name string
		at   func(times int) traffic
	}{
		{"reply", func(times int) traffic {
			return traffic{1, 1, inBoth(`[` + shapetest.Repeated(times*2e6, mealRecord, ",") + `]`)}
		}},
		{"calls", func(times int) traffic { return traffic{50, times * 400, page} }},
		{"tools", func(times int) traffic { return traffic{times * 20, times * 20, page} }},
	}
	for _, job := range jobs {
		for _, command := range shapeCommands {
			b.Run(job.name+"/"+command, func(b *testing.B) {
				reportGrowth(b, func(times int) func() footprint {
					t := job.at(times)
					l := t.through(b, command)
					return func() footprint {
						f, samples := l.run(b)
						if n := strings.Count(samples, `"tool":`); n != t.tools {
							b.Fatalf("%d samples of %d tools", n, t.tools)
						}
						return f
					}
				})
			})
		}
	}
	b.Run("tools/compare", func(b *testing.B) {
		reportGrowth(b, func(times int) func() footprint { return comparing(b, times*500) })
	})
}

// comparing compares two bundles in which every tool has lost a field.
func comparing(b *testing.B, tools int) func() footprint {
	meal := fmt.Sprintf(mealRecord, 1)
	command := []string{program(b), "shape", "compare", "--json"}
	for _, payload := range []string{meal, strings.Replace(meal, `"sold":true,`, "", 1)} {
		l := traffic{tools, tools, shapetest.Structured(payload)}.through(b, "import")
		l.run(b)
		command = append(command, l.out)
	}
	return func() footprint {
		f, findings := metered(b, nil, command...)
		if n := bytes.Count(findings, []byte(`"breaking"`)); n != tools {
			b.Fatalf("%d breaking changes in %d tools", n, tools)
		}
		return f
	}
}

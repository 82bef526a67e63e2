package wire_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/shape/wire"
)

func serve(t *testing.T, input string) string {
	var out bytes.Buffer
	server := wire.Server{Name: "s", Answer: func(wire.Message) wire.Answer { return wire.Answer{Result: wire.Object{}} }}
	if err := server.ServeStdio(t.Context(), strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSecretsAreFoundWhereverTheyAreGiven(t *testing.T) {
	got := wire.Target{
		URL: "https://a.example/mcp?key=in-the-query", Headers: map[string]string{"Authorization": "Bearer in-a-header"},
		Env: map[string]string{"API_TOKEN": "in-the-environment", "AUTH_TYPE": "password"},
		Args: []string{"--api-key", "in-an-argument", "--token=in-its-flag", "--no-auth", "--verbose", "--root", "documents",
			"--api-key", "given-twice", "--header", "X-Api-Key: in-a-bridge"},
	}.Secrets()
	if slices.Sort(got); strings.Join(got, " ") != "given-twice in-a-bridge in-a-header in-an-argument in-its-flag in-the-environment in-the-query" {
		t.Error(got)
	}
}

var exchanges = map[string]string{
	`{"id":1,"method":"initialize","params":{"protocolVersion":"2024-11-05"}}`:                               `"protocolVersion":"2024-11-05"`,
	`{"id":1,"method":"initialize","params":{"protocolVersion":"1999-01-01"}}`:                               `"protocolVersion":"2025-11-25"`,
	`{"id":1,"method":"server/discover"}`:                                                                    `"supportedVersions":["2026-07-28",`,
	`{"id":1,"method":"x/list","params":{"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28"}}}`: `"resultType":"complete","ttlMs":0`,
	`{"id":1,"method":"x/list","params":{"_meta":{"io.modelcontextprotocol/protocolVersion":"2099-01-01"}}}`: `"code":-32022`,
	`{"id":9007199254740993,"method":"ping"}` + "\r\n\n":                                                     `{"id":9007199254740993,"jsonrpc":"2.0","result":{}}`,
	`[{"id":"a","method":"ping"},{"method":"n"}]`:                                                            `[{"id":"a","jsonrpc":"2.0","result":{}}]`,
	`{"id":1,"method":`: `"code":-32700`,
	`{"id":5}`:          `"code":-32600,"message":"not a JSON-RPC message"},"id":5`,
	`[]`:                `"code":-32600`,
}

func TestServer(t *testing.T) {
	for request, want := range exchanges {
		if got := serve(t, request); !strings.Contains(got, want) || strings.Count(got, "\n") != 1 {
			t.Errorf("%s: %s", request, got)
		}
	}
}

func FuzzServer(f *testing.F) {
	for request := range exchanges {
		f.Add(request)
	}
	f.Fuzz(func(t *testing.T, input string) {
		for line := range strings.Lines(serve(t, input)) {
			if !json.Valid([]byte(line)) {
				t.Errorf("answered %s", line)
			}
		}
	})
}

func FuzzEventsDoNotDependOnHowTheyArrive(f *testing.F) {
	f.Add("id: 1\r\ndata: {\"a\":\r\ndata: 1}\r\n\r\n: ping\n\ndata:2", uint8(3))
	f.Fuzz(func(t *testing.T, stream string, size uint8) {
		events := func(size int) (all string) {
			body := wire.Body("text/event-stream", func(data []byte, _ error) { all += string(data) + "\x00" })
			for rest := []byte(stream); len(rest) > 0; rest = rest[min(size, len(rest)):] {
				_, _ = body.Write(rest[:min(size, len(rest))])
			}
			body.Close()
			return all
		}
		if whole, parts := events(len(stream)), events(int(size)+1); whole != parts {
			t.Errorf("%q at once, %q in parts", whole, parts)
		}
	})
}

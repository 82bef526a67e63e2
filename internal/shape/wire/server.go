package wire

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fairtable/fairtable/internal/pause"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/lang"
)

// A Server answers clients of both eras, and keeps no session.
type Server struct {
	Name         string
	Instructions string
	Capabilities []string
	// Answer is given the requests that are not about the connection itself.
	// On HTTP it is called concurrently.
	Answer func(request Message) Answer
}

// An Answer is a result, or an error's code and text.
type Answer struct {
	Result Object
	Code   int
	Text   string
	Delay  time.Duration // before it is sent
}

// NoMethod is the answer to a method that the server does not have.
var NoMethod = Answer{Code: CodeNoMethod, Text: "Method not found"}

// ToolText is a tool's result of one text block.
func ToolText(text string, isError bool) Answer {
	return Answer{Result: Object{"content": []Object{{"type": "text", "text": text}}, "isError": isError}}
}

// respond returns the response to a message or a batch. It is nil for a notification.
func (s Server) respond(in Line) (response []byte, delay time.Duration) {
	messages, err := Parse(in.Text)
	scanner := scan.New(in.Text)
	switch {
	case in.Err != nil:
		return Refusal(nil, codeInvalidRequest, in.Err.Error()).Raw, 0
	case err != nil && (scanner.Skip() == nil || !scanner.Done()):
		return Refusal(nil, CodeParse, lang.Of(err).EN).Raw, 0
	case err != nil:
		return Refusal(scan.Value(in.Text).Get("id"), codeInvalidRequest, lang.Of(err).EN).Raw, 0
	}
	var responses []scan.Value
	for _, m := range messages {
		if m.IsRequest() {
			answer := s.answer(m)
			responses, delay = append(responses, s.encode(m, answer)), max(delay, answer.Delay)
		}
	}
	switch {
	case len(responses) == 0:
		return nil, 0
	case bytes.HasPrefix(bytes.TrimSpace(in.Text), []byte("[")):
		return scan.Encode(responses), delay
	}
	return responses[0], delay
}

func (s Server) answer(m Message) Answer {
	greeting := Object{"capabilities": Object{}}
	for _, name := range s.Capabilities {
		greeting["capabilities"].(Object)[name] = Object{}
	}
	if s.Instructions != "" {
		greeting["instructions"] = s.Instructions
	}
	switch {
	case m.Version() != "" && !slices.Contains(revisions, m.Version()):
		return Answer{Code: codeVersion, Text: "Unsupported protocol version"}
	case m.Method == "ping":
		return Answer{Result: Object{}}
	case m.Method == "server/discover":
		greeting["supportedVersions"] = revisions
	case m.Method == "initialize":
		greeting["serverInfo"], greeting["protocolVersion"] = s.info(), Legacy
		if asked := m.Params.Get("protocolVersion").Text(); asked < Modern && slices.Contains(revisions, asked) {
			greeting["protocolVersion"] = asked
		}
	default:
		return s.Answer(m)
	}
	return Answer{Result: greeting}
}

func (s Server) info() Object { return Object{"name": s.Name, "version": "1"} }

func (s Server) encode(m Message, a Answer) scan.Value {
	response := Object{"jsonrpc": "2.0", "id": m.ID}
	if a.Result == nil {
		failure := Object{"code": a.Code, "message": a.Text}
		if response["error"] = failure; a.Code == codeVersion {
			failure["data"] = Object{"supported": revisions, "requested": m.Version()}
		}
		return scan.Encode(response)
	}
	if response["result"] = a.Result; m.Version() >= Modern || m.Method == "server/discover" {
		meta := Object{metaServer: s.info()}
		own, _ := scan.Encode(a.Result["_meta"]).Members() // most results have none
		for key, value := range own {
			meta[key] = value
		}
		a.Result["resultType"], a.Result["_meta"] = "complete", meta
		if strings.HasSuffix(m.Method, "/list") || m.Method == "server/discover" || m.Method == "resources/read" {
			a.Result["ttlMs"], a.Result["cacheScope"] = 0, "private"
		}
	}
	return scan.Encode(response)
}

// ServeStdio answers each line in turn; only a delayed answer is overtaken. It
// returns once the input has ended and all is answered, or ctx has ended.
func (s Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var delayed sync.WaitGroup
	writer := &Writer{To: out}
	EachLine(ctx, in, func(line Line) {
		switch response, delay := s.respond(line); {
		case response == nil:
		case delay == 0:
			writer.Write(Message{Raw: response})
		default:
			delayed.Go(func() {
				if pause.For(ctx, delay) {
					writer.Write(Message{Raw: response})
				}
			})
		}
	})
	delayed.Wait()
	return writer.Err
}

// EachLine calls take for each line, until the input or ctx ends.
func EachLine(ctx context.Context, in io.Reader, take func(Line)) {
	for lines := readLines(ctx, in); ; {
		select {
		case <-ctx.Done():
			return
		case line, open := <-lines:
			if !open {
				return
			}
			take(line)
		}
	}
}

// A Writer puts whole messages on a stream, from any goroutine.
type Writer struct {
	To  io.Writer
	Err error // the first; read it once all writers are done
	mu  sync.Mutex
}

// Write sends a message as one line.
func (w *Writer) Write(m Message) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.Err == nil {
		_, w.Err = w.To.Write(m.Line())
	}
}

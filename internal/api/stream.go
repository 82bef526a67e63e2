package api

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"net/http"
	"reflect"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
)

// Resume is the parameters with which a stream goes on where it broke off.
type Resume struct {
	After       int `query:"after" default:"-1" minimum:"-1" doc:"Start after the event with this id; -1 is the beginning."`
	LastEventID int `header:"Last-Event-ID" default:"-1" minimum:"-1" doc:"The same, as a browser sends it on reconnecting. It wins over after."`
}

// after is the id of the last event that the client has, or -1.
func (r Resume) after() int {
	if r.LastEventID >= 0 {
		return r.LastEventID
	}
	return r.After
}

// stream adds a route of server-sent events. The events that open returns must
// end when its context does. Nil events mean that none will ever follow: the
// answer is 204, which tells a browser to stop reconnecting.
func stream[In, Event any](a *api, o op, id func(Event) int, open func(context.Context, *In) (iter.Seq2[Event, error], error)) {
	operation := a.operation(o)
	operation.Responses = a.responses("text/event-stream", reflect.TypeFor[Event](), "Server-sent events, each with this as its data.")
	operation.Responses["204"] = &huma.Response{Description: "The last event has been sent already."}
	register(a, operation, func(_ context.Context, in *In) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(c huma.Context) {
			r, w := humago.Unwrap(c)
			err := serveEvents(a, w, r, id, func(ctx context.Context) (iter.Seq2[Event, error], error) { return open(ctx, in) })
			if err != nil {
				a.refuse(w, r, err)
			}
		}}, nil
	})
}

// serveEvents returns an error only if it has sent nothing.
func serveEvents[Event any](a *api, w http.ResponseWriter, r *http.Request, id func(Event) int, open func(context.Context) (iter.Seq2[Event, error], error)) error {
	release, err := a.streams.Hold(access.From(r.Context()).Client)
	if err != nil {
		return fault.New(fault.Busy, "too-many-streams", "too many open streams; the limit is %d for each client and %d in all",
			"打开的事件流太多；每个客户端最多 %d 个，总共最多 %d 个", a.streams.Each, a.streams.All)
	}
	defer release()
	var pinger sync.WaitGroup
	defer pinger.Wait()
	ctx, stop := context.WithCancel(r.Context())
	defer stop()
	defer context.AfterFunc(a.Closing, stop)()
	events, err := open(ctx)
	if err != nil {
		return err
	}
	if events == nil {
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	if r.Method == http.MethodHead {
		return nil
	}
	out := &sender{w: w, stop: stop}
	out.send("retry: 1000\n\n")
	pinger.Go(func() { out.keepAlive(ctx, a.KeepAlive) })
	for event, err := range events {
		if err == nil {
			// The token may have been revoked since the stream opened.
			_, err = a.Gate.Authenticate(ctx, tokenOf(r), "")
		}
		var data []byte
		if err == nil {
			data, err = json.Marshal(event)
		}
		if err != nil {
			data, _ = json.Marshal(a.problemOf(ctx, err))
			out.send("event: problem\ndata: %s\n\n", data)
			break
		}
		if out.send("id: %d\ndata: %s\n\n", id(event), data); ctx.Err() != nil {
			break
		}
	}
	return nil
}

// A sender writes whole frames, and calls stop once the client takes no more.
type sender struct {
	mu   sync.Mutex
	w    http.ResponseWriter
	stop func()
}

func (s *sender) send(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := fmt.Fprintf(s.w, format, args...); err != nil || http.NewResponseController(s.w).Flush() != nil {
		s.stop()
	}
}

func (s *sender) keepAlive(ctx context.Context, every time.Duration) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			s.send(": keep-alive\n\n")
		case <-ctx.Done():
			return
		}
	}
}

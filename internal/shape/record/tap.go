package record

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/infer"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/internal/shape/wire"
	"github.com/fairtable/fairtable/lang"
)

// maxPending bounds the requests that a tap remembers while they await an answer.
const maxPending = 4096

var errTooManyPending = lang.Errorf("more than the limit of %d requests await an answer", "等待应答的请求超过 %d 个的上限", maxPending)

// A Proxy passes traffic between a client and a server, and learns from it.
// What it cannot learn from is passed on all the same, with a warning.
type Proxy struct {
	Target  wire.Target
	Journal *Journal
	Warn    func(lang.Text)

	findSecrets sync.Once
	secrets     secrets

	mu    sync.Mutex                  // guards pages
	pages map[shape.List][]scan.Value // of each list that is being read
}

// A tap matches the requests and responses of one connection.
type tap struct {
	*Proxy
	asking  sync.Mutex // guards pending
	pending map[string]wire.Message
}

func (p *Proxy) newTap() *tap { return &tap{Proxy: p, pending: map[string]wire.Message{}} }

func (t *tap) fromClient(line []byte, err error) {
	t.skipped(err)
	messages, _ := wire.Parse(line) // the server will say what it thinks of it
	t.asking.Lock()
	defer t.asking.Unlock()
	for _, m := range messages {
		switch {
		case m.IsRequest() && len(t.pending) >= maxPending:
			t.skipped(errTooManyPending)
		case m.IsRequest():
			t.pending[string(m.ID)] = m
		case m.Method == "notifications/cancelled":
			delete(t.pending, string(m.Params.Get("requestId")))
		}
	}
}

func (t *tap) fromServer(line []byte, err error) {
	messages, unreadable := wire.ParseLine(line)
	if errors.Is(unreadable, scan.ErrTooDeep) {
		err = unreadable
	}
	t.skipped(err)
	for _, m := range messages {
		if m.Method != "" {
			continue
		}
		t.asking.Lock()
		request, found := t.pending[string(m.ID)]
		delete(t.pending, string(m.ID))
		t.asking.Unlock()
		if found {
			t.observe(request, m)
		}
	}
}

func (p *Proxy) skipped(err error) {
	if err != nil {
		p.Warn(lang.T("a message was passed on but not recorded: %v", "有一条消息已转发但未记录：%v", err))
	}
}

func (p *Proxy) observe(request, response wire.Message) {
	p.findSecrets.Do(func() { p.secrets = secretsOf(p.Target) })
	result := p.secrets.redact(response.Result)
	subject := shape.SubjectOf(request.Method, request.Params.Get("name").Text(), request.Params.Get("uri").Text())
	listing := slices.IndexFunc(shape.Lists, func(l shape.List) bool { return l.Method == request.Method })
	var lesson func(*infer.Learner) error
	switch {
	case subject.Valid() && !unfinished(response.Index, result):
		p.skipped(p.Journal.learnCall(infer.Call{
			Subject: subject, Arguments: request.Params.Get("arguments"), Result: result, ErrorCode: response.ErrorCode, Index: response.Index,
		}))
	case response.ErrorCode != 0:
	case request.Method == "initialize" || request.Method == "server/discover":
		lesson = func(l *infer.Learner) error {
			l.Greeting(result, cmp.Or(result.Get("protocolVersion").Text(), request.Version()))
			return nil
		}
	case listing >= 0:
		if entries, whole := p.page(shape.Lists[listing], request, result); whole {
			lesson = func(l *infer.Learner) error { return l.List(shape.Lists[listing], entries) }
		}
	}
	if lesson != nil {
		p.skipped(p.Journal.learn(lesson))
	}
}

// page adds a page to a list, and returns the list once it has been seen from
// first to last. A part of one would make the rest look removed.
func (p *Proxy) page(list shape.List, request wire.Message, result scan.Value) (entries []scan.Value, whole bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	entries, begun := p.pages[list]
	if request.Params.Get("cursor").Absent() {
		entries, begun = nil, true
	}
	page, err := pageOf(result, list)
	entries = append(entries, page...)
	if err == nil && len(entries) > infer.MaxEntries {
		err = infer.ErrTooMany
	}
	if p.skipped(err); err != nil || !begun {
		delete(p.pages, list)
		return nil, false
	}
	if p.pages == nil {
		p.pages = map[shape.List][]scan.Value{}
	}
	p.pages[list] = entries
	return entries, result.Get("nextCursor").Text() == ""
}

// Package record learns a bundle from a live server: by calling it, by standing
// between it and a client, or by being handed its results.
package record

import (
	"context"
	"errors"
	"slices"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/infer"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/internal/shape/wire"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// maxIdlePages is how many pages in a row may add nothing before a list is given up.
const maxIdlePages = 20

// Options adjust a recording.
type Options struct {
	wire.Options
	// Baseline, if not nil, is what the recording will be compared with. A call to
	// something that it has and the server lacks is then skipped, and not an error.
	Baseline *shape.Bundle
	Warn     func(lang.Text)
	Progress func(done, total int) // may be nil
}

// Record lists all that a server offers, and makes the scenario's calls and no others.
func Record(ctx context.Context, target wire.Target, scenario Scenario, o Options) (*shape.Bundle, error) {
	client, err := wire.Connect(ctx, target, o.Options)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	r := recorder{o, client, secretsOf(target), infer.NewLearner(shape.Bundle{
		Source: shape.Recorded, Label: scenario.Label, Policy: scenario.Policy(),
	})}
	r.learner.Greeting(r.secrets.redact(client.Greeting), client.Protocol)
	for _, list := range shape.Lists {
		if err := r.list(ctx, list); err != nil {
			return nil, lang.Errorf("%s: %v", "%s：%v", list.Method, err)
		}
	}
	steps, err := r.offered(scenario.Calls)
	if err != nil {
		return nil, err
	}
	for i, step := range steps {
		if o.Progress != nil {
			o.Progress(i, len(steps))
		}
		if err := r.call(ctx, step); err != nil {
			return nil, lang.Errorf("%s: %v", "%s：%v", infer.MaskURI(step.subject().Name()), err)
		}
	}
	return r.learner.Bundle(), nil
}

type recorder struct {
	Options
	client  *wire.Client
	secrets secrets
	learner *infer.Learner
}

func (r recorder) list(ctx context.Context, list shape.List) error {
	declared := !r.client.Greeting.Get("capabilities", list.Capability).Absent()
	if !declared && list != shape.Tools { // some servers forget to declare their tools
		return nil
	}
	var entries []scan.Value
	ids, cursors, params := map[string]bool{}, map[string]bool{}, wire.Object{}
	for idle := 0; len(entries) <= infer.MaxEntries; idle++ {
		result, err := r.client.Call(ctx, list.Method, params)
		_, refused := errors.AsType[wire.Refused](err)
		if refused && (!declared || params["cursor"] == "" || len(params) == 0 && errors.Is(err, wire.Refused(wire.CodeNoMethod))) {
			break // it has no such list, or meant the end by its empty cursor
		}
		if err != nil {
			return err
		}
		page, err := pageOf(r.secrets.redact(result), list)
		if err != nil {
			return err
		}
		for _, entry := range page {
			if id := entry.Get(list.ID).Text(); !ids[id] {
				entries, ids[id], idle = append(entries, entry), true, 0
			}
		}
		next := result.Get("nextCursor")
		if !next.Is('"') {
			break
		}
		if cursors[next.Text()] || idle >= maxIdlePages {
			if !cursors[""] {
				r.Warn(lang.T("%s: the server's cursor does not advance, so the list may be incomplete", "%s：服务的游标不再前进，列表可能不完整", list.Method))
			}
			break
		}
		cursors[next.Text()], params["cursor"] = true, next.Text()
	}
	return r.learner.List(list, entries)
}

func pageOf(result scan.Value, list shape.List) ([]scan.Value, error) {
	page := result.Get(list.Member)
	if string(page) == "null" { // as Go servers write an empty list
		return nil, nil
	}
	entries, err := page.Elements()
	if err != nil {
		return nil, lang.Errorf("%s: %v", "%s：%v", list.Member, err)
	}
	return entries, nil
}

// offered checks the calls against the catalogue before any is made.
func (r recorder) offered(steps []Step) (offered []Step, err error) {
	catalogue := r.learner.Bundle()
	listed := map[shape.List]map[string]shape.Definition{shape.Tools: catalogue.ByID(shape.Tools), shape.Prompts: catalogue.ByID(shape.Prompts)}
	for _, step := range steps {
		list, name := step.subject().List(), step.subject().Name()
		switch {
		case list == shape.Resources || listed[list][name] != nil: // a resource may come from a template
			offered = append(offered, step)
		case r.Baseline == nil || r.Baseline.Find(list, name) == nil:
			return nil, lang.Errorf("the server does not list %.80q in its %s%s", "服务的 %[2]s 中没有 %.80[1]q%[3]s", name, list.Member, spell.Hint(name, catalogue.IDs(list)))
		}
	}
	return offered, nil
}

func (r recorder) call(ctx context.Context, step Step) error {
	call := infer.Call{Subject: step.subject(), Label: step.Sample, Arguments: scan.Value(step.Arguments)}
	params := wire.Object{"name": call.Name(), "arguments": call.Arguments}
	if call.Arguments.Absent() {
		params["arguments"] = wire.Object{}
	}
	if call.Resource != "" {
		params = wire.Object{"uri": call.Resource}
	}
	response, err := r.client.Ask(ctx, call.Method(), params)
	switch {
	case err != nil:
		return err
	case unfinished(response.Index, response.Result):
		return lang.Errorf("the server asks for more input, which a recording cannot give; use shape proxy with a real client", "服务要求更多输入，录制无法提供；请改用 shape proxy 配合真实客户端")
	}
	call.Result, call.ErrorCode, call.Index = r.secrets.redact(response.Result), response.ErrorCode, response.Index
	return r.learner.Call(call)
}

// unfinished reports whether a result only asks for input, or names a task.
func unfinished(index scan.Index, result scan.Value) bool {
	members, _ := index.Members(result) // whoever reads the result reports that
	return !slices.Contains([]string{"", "complete"}, members["resultType"].Text()) || members["task"] != nil && members["content"] == nil
}

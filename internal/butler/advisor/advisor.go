// Package advisor is the butler's optional model. It reads text that the rules
// could not, words explanations, and gives a second opinion on soft fit. All
// that it says is checked and labelled, and none of it overrules a rule.
package advisor

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/fairtable/fairtable/internal/jsontext"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/lang"
)

// DefaultTimeout leaves a mini program, which waits a minute, time for two questions.
const DefaultTimeout = 25 * time.Second

// An Advisor asks one model. It is safe for concurrent use. A nil Advisor is no
// model: its methods give the rules' answer, and no note.
type Advisor struct {
	// Timeout bounds a question with its retry. Zero is DefaultTimeout.
	Timeout time.Duration

	name string
	send sender
}

// A sender gets one answer from a model that has no tools and no history.
type sender func(ctx context.Context, instructions, data string) (string, error)

// New returns an advisor on a chat endpoint.
func New(name string, client *llm.Client) *Advisor {
	return &Advisor{name: name, send: chat(client)}
}

// Name labels what the model said. It is empty for no model.
func (a *Advisor) Name() string {
	if a == nil {
		return ""
	}
	return a.name
}

func chat(client *llm.Client) sender {
	return func(ctx context.Context, instructions, data string) (string, error) {
		reply, err := client.Chat(ctx, llm.Request{System: instructions, Messages: []llm.Message{llm.User(data)}, JSON: true})
		switch {
		case err != nil:
			return "", err
		case reply.Cut:
			return "", lang.Errorf("the answer was cut off", "回答被截断")
		case len(reply.Calls) > 0:
			return "", lang.Errorf("it called a tool, though it was given none", "没有给它工具，它却调用了工具")
		}
		return reply.Content, nil
	}
}

// ask sends data as JSON, so that people's text stays a quoted value. If accept
// refuses the answer, the model is told why and answers once more.
func (a *Advisor) ask(ctx context.Context, instructions string, data any, accept func(object []byte) error) error {
	limit := a.Timeout
	if limit <= 0 {
		limit = DefaultTimeout
	}
	ctx, stop := context.WithTimeout(ctx, limit)
	defer stop()
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	for range 2 {
		var answer string
		if answer, err = a.send(ctx, instructions, string(encoded)); err != nil {
			break
		}
		err = lang.Errorf("the answer holds no JSON object", "回答里没有 JSON 对象")
		if objects := jsontext.Objects(answer); len(objects) > 0 {
			err = accept([]byte(objects[len(objects)-1]))
		}
		if err == nil {
			return nil
		}
		// The reason may quote the answer, and so a guest's words: it goes with the data.
		why, _ := json.Marshal(map[string]string{"your_last_answer_was_refused_because": err.Error()})
		encoded = slices.Concat(encoded, []byte("\n"), why)
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return lang.Errorf("no answer within %s", "%s 内没有回答", limit)
	}
	return err
}

func (a *Advisor) failed(err error) lang.Text {
	return lang.T("The model %s could not help, so this is by the rules alone: %v", "模型 %s 没能帮上忙，以下结果只来自规则：%v", a.name, err)
}

// Check asks for the least answer that shows the model to be usable.
func (a *Advisor) Check(ctx context.Context) error {
	return a.ask(ctx, `Answer with the JSON object {"ok": true}.`, struct{}{}, func([]byte) error { return nil })
}

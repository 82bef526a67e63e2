// Package waiter makes an ordering agent of a chat model. The model is told the
// task, explores the menu through tools, and hands in one answer. No tool tells
// it whether a plate keeps a diner's limits, or what the optimum is.
package waiter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/draft"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Version rises whenever a model is told or allowed something else, since its
// figures then change.
const Version = "waiter/1"

// DefaultReplies is how many replies a model has for one task.
const DefaultReplies = 30

// Why a model gave no answer.
const (
	forfeitIllegal = "illegal"
	forfeitReplies = "replies"
	forfeitContext = "context"
)

// A Waiter is a model that takes orders. It is safe for concurrent use.
type Waiter struct {
	Client *llm.Client
	Prompt string // is added to the system prompt
	// Tries is how many illegal replies forfeit a task.
	Tries int
	// Replies is the most for one task; 0 means DefaultReplies.
	Replies int

	toolless atomic.Bool // the endpoint has refused native tool calls
}

// Agent enters the model under a name. The fingerprint stands for the settings
// that shape its answers.
func (w *Waiter) Agent(name, fingerprint string) agents.Agent {
	setup := fmt.Sprintf("%s, %d replies, %s", Version, w.replies(), fingerprint)
	return agents.Agent{Name: name, Kind: agents.Model, Label: lang.Same(name), Setup: setup, Propose: w.Propose}
}

func (w *Waiter) replies() int { return cmp.Or(w.Replies, DefaultReplies) }

// Propose talks the desk's task through with the model. A model that gives no
// answer forfeits, with an empty plan. An endpoint that is out of reach is an
// error, and never a forfeit.
func (w *Waiter) Propose(ctx context.Context, d *agents.Desk) (*order.Plan, error) {
	for c := w.Begin(d); ; {
		a, err := c.Answer(ctx)
		lapse, lapsed := errors.AsType[*Lapse](err)
		switch {
		case err == nil:
			return a.Plan, nil
		case !lapsed:
			return nil, err
		case lapse.final == "" && d.Usage.Illegal < w.Tries:
			continue
		case lapse.final == "":
			lapse = &Lapse{lang.T("illegal replies: %d", "%d 次回复不合规", d.Usage.Illegal), forfeitIllegal}
		}
		d.Usage.Forfeit = lapse.final
		d.Say("answer", lang.T("Forfeits: %s.", "判负：%s。", lapse.Reason))
		return order.NoPlan(order.Unknown), nil
	}
}

// Begin opens a conversation, for a caller that counts the tries itself. What it
// takes is kept in the desk's Usage.
func (w *Waiter) Begin(d *agents.Desk) *Conversation {
	d.Usage = &agents.Usage{Model: w.Client.Model()}
	return &Conversation{waiter: w, desk: d, shop: newShop(d), asked: map[string]int{}, native: !w.toolless.Load()}
}

// A Lapse is the model's own fault: an illegal reply, or no replies or context left.
type Lapse struct {
	Reason lang.Text
	final  string // the forfeit, if trying again cannot help
}

func (l *Lapse) Error() string { return l.Reason.EN }

// Answer goes on until the model answers or lapses. After a [Lapse] it can be
// called again, and the model is then told the reason.
func (c *Conversation) Answer(ctx context.Context) (*draft.Answer, error) {
	for !c.full && len(c.exchanges) < c.waiter.replies() {
		reply, err := c.ask(ctx)
		if c.full = errors.Is(err, llm.ErrTooLong) && len(c.exchanges) > 0; c.full {
			break
		}
		if err != nil {
			return nil, err
		}
		a, fault := c.hear(reply, c.waiter.replies()-len(c.exchanges)-1)
		if fault != nil {
			c.desk.Usage.Illegal++
			c.desk.Say("retry", lang.T("An illegal reply: %.300s. It wrote: %.200q", "不合规的回复：%.300s。原文：%.200q", lang.Of(fault), written(reply)))
			return nil, &Lapse{Reason: lang.Of(fault)}
		}
		if a != nil {
			return a, nil
		}
	}
	if c.full {
		return nil, &Lapse{lang.T("the conversation outgrew the model's context", "对话超出了模型的上下文长度"), forfeitContext}
	}
	return nil, &Lapse{lang.T("no answer by reply %d", "回复 %d 次后仍未作答", len(c.exchanges)), forfeitReplies}
}

var aboutTools = lazy.Regexp(`(?i)\btool|function.call`)

// ask goes on in plain text if the endpoint cannot take tools. Servers say so in
// many ways, some as a failure of their own.
func (c *Conversation) ask(ctx context.Context) (llm.Reply, error) {
	w := c.waiter
	chat := func() (llm.Reply, error) {
		reply, err := w.Client.Chat(ctx, c.request(w.Prompt, w.replies()))
		c.desk.Usage.Usage = c.desk.Usage.Plus(reply.Usage)
		return reply, err
	}
	reply, err := chat()
	if c.native && (errors.Is(err, llm.ErrRefused) || errors.Is(err, llm.ErrOutage) && aboutTools.MatchString(err.Error())) {
		c.native = false
		c.desk.Say("retry", lang.T("The endpoint fails when it is offered tools, so calls are written as text from here on.", "接口在提供工具时出错，此后改用文本形式调用。"))
		if reply, err = chat(); err == nil && len(c.exchanges) == 0 {
			w.toolless.Store(true)
		}
	}
	return reply, err
}

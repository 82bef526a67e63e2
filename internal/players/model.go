package players

import (
	"context"
	"errors"
	"fmt"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/games/ordering"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/lang"
)

// DefaultTries is how many answers a model may give for one move.
const DefaultTries = 3

// A Model is a language model, and how it is to be asked.
type Model struct {
	Name        string
	Fingerprint string // as in Entrant
	Client      *llm.Client
	Prompt      string    // the user's addition to the system prompt
	Lang        lang.Lang // of the prompts
	Tries       int
	Price       *llm.Price
}

// player returns a fresh player of a game.
func (m *Model) player(g game.Game) match.Metered {
	if g.ID == ordering.Game.ID {
		return &orderingPlayer{meter: meter{model: m}}
	}
	return &modelPlayer{meter: meter{model: m}, form: forms[g.ID]}
}

// A meter makes a model's calls for one seat. With a Move method beside it, it
// is a [match.Metered].
type meter struct {
	model *Model
	spent llm.Usage
}

func (m *meter) chat(ctx context.Context, r llm.Request) (llm.Reply, error) {
	reply, err := m.model.Client.Chat(ctx, r)
	m.spent = m.spent.Plus(reply.Usage)
	return reply, err
}

func (m *meter) Tries() int { return m.model.Tries }

func (m *meter) Spent() (u llm.Usage) {
	u, m.spent = m.spent, llm.Usage{}
	return u
}

// A modelPlayer starts a conversation for each move, so that a long match costs
// no more a move than a short one.
type modelPlayer struct {
	meter
	form    string        // see forms
	retries []llm.Message // this move's refused answers, and the reasons
	last    string        // the latest answer
}

// maxEcho is the most characters of a refused answer that go back to the model.
const maxEcho = 1000

func (p *modelPlayer) Move(ctx context.Context, t match.Turn) (game.Move, error) {
	if t.Refused == nil {
		p.retries = nil
	} else {
		refusal := llm.User(refusalPrompt(t).In(p.model.Lang))
		p.retries = append(p.retries, llm.Message{Role: llm.RoleAssistant, Content: p.last}, refusal)
	}
	reply, err := p.ask(ctx, t, maxHistory)
	if errors.Is(err, llm.ErrTooLong) {
		reply, err = p.ask(ctx, t, 0)
	}
	if err != nil {
		return "", err
	}
	move, err := readMove(reply, t)
	if p.last = reply.Content; err == nil {
		p.last = string(move)
	}
	p.last = fmt.Sprintf("%.*s", maxEcho, p.last)
	return move, err
}

func (p *modelPlayer) ask(ctx context.Context, t match.Turn, history int) (llm.Reply, error) {
	l := p.model.Lang
	return p.chat(ctx, llm.Request{
		System:   paragraphs(systemPrompt(t), lang.Same(p.model.Prompt)).In(l),
		Messages: append([]llm.Message{llm.User(turnPrompt(t, history, p.form).In(l))}, p.retries...),
	})
}

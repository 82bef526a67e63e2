package cli

import (
	"context"
	"strings"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/lang"
)

// A human is a person at the console.
type human struct {
	*console
	seat game.Seat
	name string
	seen int // lines of history at their last turn
}

// Prepare runs before the clock does.
func (h *human) Prepare(ctx context.Context) error { return h.handOver(ctx, h) }

// Move draws the seat's view, and asks until it is given something that reads
// as a move.
func (h *human) Move(ctx context.Context, t match.Turn) (game.Move, error) {
	h.seen = len(t.History)
	if t.Refused != nil {
		h.Wrap("! ", lang.Of(t.Refused))
	} else {
		h.draw(t)
	}
	for {
		line, err := h.ask(ctx, h.prompt(ctx))
		switch command := commandIn(line); {
		case err != nil:
			return "", err
		case line == "":
		case command == "help":
			printProse(h.Printer, h.rules())
			h.draw(t)
		case command == "resign":
			return game.Resignation, nil
		case strings.HasPrefix(line, "{"):
			return game.Move(line), nil
		default:
			move, err := t.Parse(line)
			if err == nil {
				return move, nil
			}
			h.Wrap("! ", lang.Of(err))
		}
	}
}

func (h *human) draw(t match.Turn) {
	h.Blank()
	text := t.Text()
	printDrawing(h.Printer, text)
	if !strings.Contains(text.In(h.Lang), t.Legal.Summary.In(h.Lang)) {
		h.Wrap("", lang.T("Legal: %s", "可选：%s", t.Legal.Summary))
	}
}

func (h *human) prompt(ctx context.Context) lang.Text {
	if deadline, timed := ctx.Deadline(); timed {
		return lang.T("%s (%s left)> ", "%s（剩 %s）> ", h.name, max(time.Until(deadline), 0).Round(100*time.Millisecond))
	}
	return lang.Same(h.name + "> ")
}

// commandIn returns what a line asks of the console and not of the game, or "".
func commandIn(line string) string {
	switch strings.ToLower(line) {
	case "help", "rules", "?", "？", "帮助", "规则":
		return "help"
	case "resign", "认输", "投降":
		return "resign"
	case "quit", "exit", "退出":
		return "quit"
	}
	return ""
}

package cli

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

// A console is the one screen and keyboard that a match is played at.
type console struct {
	*term.Printer
	out    io.Writer
	keys   *keyboard
	match  *match.Match
	clock  time.Duration
	humans []*human
	holder *human // who has the keyboard, or nil before the first turn
	wipe   string // takes what was printed out of sight
	told   int    // lines of history on the screen
}

func newConsole(in io.Reader, out io.Writer, l lang.Lang, m *match.Match, clock time.Duration) *console {
	c := &console{Printer: term.NewPrinter(out, l), out: out, keys: newKeyboard(in), match: m, clock: clock, wipe: clearScreen}
	if !term.CanRedraw(out) {
		c.wipe = scrollAway
	}
	return c
}

func (c *console) close() { c.keys.close() }

func (c *console) seat(seats []sitter) []match.Player {
	players := make([]match.Player, len(seats))
	for seat, s := range seats {
		if s.player != nil {
			players[seat] = s.player
			continue
		}
		h := &human{console: c, seat: game.Seat(seat), name: c.match.Header().Players[seat]}
		players[seat], c.humans = h, append(c.humans, h)
	}
	return players
}

func (c *console) open() {
	var names []lang.Text
	for _, name := range c.match.Header().Players {
		names = append(names, lang.Same(name))
	}
	c.Linef("%s: %s", "%s：%s", c.match.Game().Title, lang.List(names...))
	if len(c.humans) > 0 {
		c.Linef(`Type a move, "help" for the rules, "resign" to give up, or "quit" to stop.`, "输入着法；“帮助”查看规则，“认输”放弃本局，“退出”中止对局。")
	}
	c.Blank()
	c.narrate()
}

func (c *console) moved(match.Entry) error {
	c.narrate()
	return c.Err()
}

func (c *console) narrate() {
	history := c.match.History()
	for _, line := range history[c.told:] {
		c.Line(line)
	}
	c.told = len(history)
}

// finish draws the last position: whole if no person played, and otherwise as
// those at the screen may see it.
func (c *console) finish() {
	viewer := game.Spectator
	switch len(c.humans) {
	case 0:
		viewer = game.Referee
	case 1:
		viewer = c.humans[0].seat
	}
	c.Blank()
	printDrawing(c.Printer, c.match.State().Text(viewer))
}

// clearScreen also empties the scrollback, where the last player's cards are.
const clearScreen = "\x1b[H\x1b[2J\x1b[3J"

// scrollAway stands in for it where escape codes mean nothing.
var scrollAway = strings.Repeat("\n", 100)

// handOver gives h the keyboard. In a game with secrets, it first wipes what the
// last person saw, and waits for them to look away.
func (c *console) handOver(ctx context.Context, h *human) error {
	last := c.holder
	c.holder = h
	_, secrets := c.match.State().(game.Redealer)
	switch {
	case !c.keys.live || last == h:
		return nil
	case last == nil && c.clock > 0:
		if c.match.Tick() > 0 { // there will be no time to read them later
			printProse(c.Printer, c.rules())
			c.Blank()
		}
		return c.awaitEnter(ctx, lang.T("%s: press Enter to start the clock. ", "%s：按回车开始计时。", h.name))
	case secrets && len(c.humans) > 1:
		if last != nil {
			c.write(c.wipe)
			c.told = h.seen
			c.narrate()
			c.Blank()
		}
		return c.awaitEnter(ctx, lang.T("Pass the keyboard to %s, and press Enter. ", "请把键盘交给 %s，然后按回车。", h.name))
	}
	return nil
}

// awaitEnter wants an empty line, so that a move typed too late turns up
// nobody's cards.
func (c *console) awaitEnter(ctx context.Context, prompt lang.Text) error {
	for {
		line, err := c.ask(ctx, prompt)
		if err != nil || line == "" {
			return err
		}
		if commandIn(line) == "help" {
			printProse(c.Printer, c.rules())
		}
	}
}

func (c *console) rules() lang.Text {
	header := c.match.Header()
	return c.match.Game().Rules(len(header.Players), header.Options)
}

// ask shows a prompt, and waits for a line.
func (c *console) ask(ctx context.Context, prompt lang.Text) (string, error) {
	c.write(term.Clean(prompt.In(c.Lang)))
	line, err := c.keys.line(ctx)
	if err != nil || !c.keys.live {
		c.Linef("%.200s", "%.200s", line) // no terminal has echoed it and ended the line
	}
	if commandIn(line) == "quit" {
		return "", context.Canceled
	}
	return line, err
}

func (c *console) write(s string) {
	_, _ = io.WriteString(c.out, s) // the Printer meets the same error with its next line
}

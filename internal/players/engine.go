package players

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/games/gomoku"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/lang"
)

const (
	defaultMoveTime = time.Second
	// engineGrace is added to the time for a move before an engine counts as
	// hung. It covers loading weights on a busy machine.
	engineGrace = 30 * time.Second
)

func enginesPlay(g game.Game) bool { return g.ID == gomoku.Game.ID }

func (r *Roster) engine(g game.Game, name string) (Entrant, error) {
	spelt, e, configured := r.Config.find(name)
	switch {
	case !enginesPlay(g):
		return Entrant{}, lang.Errorf("a Gomocup engine plays only gomoku", "Gomocup 引擎只会下五子棋")
	case configured && e.kind() == KindEngine:
		if name = spelt; !filepath.IsAbs(e.Command) && filepath.Base(e.Command) != e.Command {
			e.Command, _ = filepath.Abs(filepath.Join(r.Config.dir, e.Command))
		}
	case slices.Contains(r.admitted, name):
		e = Entry{Command: name}
	default:
		return Entrant{}, lang.Errorf("the configuration has no such engine", "配置文件里没有这个引擎")
	}
	path, err := exec.LookPath(e.Command)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return Entrant{}, lang.Errorf("%.200q is not a program that can be run", "%.200q 不是可以运行的程序", e.Command)
	}
	moveTime := cmp.Or(time.Duration(e.MoveTime), defaultMoveTime)
	return Entrant{
		Name: "engine:" + name, Kind: KindEngine, Fingerprint: fingerprint(filepath.Base(path), e.Args, moveTime),
		fresh: func() match.Player { return &engine{path: path, args: e.Args, moveTime: moveTime, grace: engineGrace} },
	}, nil
}

// An engine is a Gomoku program that speaks the Gomocup protocol on its pipes.
// It is started at its first move.
type engine struct {
	path            string
	args            []string
	moveTime, grace time.Duration
	process         *process
	stones          int // on the process's own board
	spent           llm.Usage
}

// An engineFailure is a crash, a hang or an error. A yardstick that breaks has
// not been beaten, so it stops the match.
type engineFailure struct{ error }

func (f engineFailure) Unwrap() error { return f.error }

// Tries is 1, as the protocol cannot refuse a move.
func (*engine) Tries() int { return 1 }

func (e *engine) Spent() (u llm.Usage) {
	u, e.spent = e.spent, llm.Usage{}
	return u
}

func (e *engine) stop() {
	if e.process != nil {
		e.process.end("END")
		e.process = nil
	}
}

func (e *engine) Move(ctx context.Context, t match.Turn) (game.Move, error) {
	move, err := e.think(ctx, t)
	if err != nil {
		e.stop()
		return "", cmp.Or[error](ctx.Err(), engineFailure{err})
	}
	return move, nil
}

var (
	okLine    = lazy.Regexp(`(?i)^OK\b`)
	pointLine = lazy.Regexp(`(?i)^(SUGGEST\s+)?(-?\d{1,4})\s*,\s*(-?\d{1,4})$`)
	errorLine = lazy.Regexp(`(?i)^ERROR\b`)
	ruleBits  = map[string]int{"freestyle": 0, "exact_five": 1, "renju": 4}
)

func (e *engine) think(ctx context.Context, t match.Turn) (game.Move, error) {
	at, err := positionOf(t.View)
	if err != nil {
		return "", err
	}
	if at.stones() != e.stones+1 {
		e.stop() // its last move was not stored, or this is a new deal, and a TURN would mislead it
	}
	e.stones = at.stones() + 1
	question := at.setUp(t.Seat)
	if e.process != nil {
		question = []string{fmt.Sprintf("TURN %d,%d", at.LastMove.Col, at.LastMove.Row)}
	} else if err := e.start(ctx, len(at.Board), t.Options["rule"]); err != nil {
		return "", err
	}
	began := time.Now()
	point, err := e.ask(ctx, pointLine, append([]string{"INFO time_left 2147483647"}, question...)...)
	if err == nil && point[1] != "" {
		point, err = e.ask(ctx, pointLine, "PLAY "+point[2]+","+point[3])
	}
	if err != nil {
		return "", err
	}
	e.spent = e.spent.Plus(llm.Usage{Calls: 1, Millis: time.Since(began).Milliseconds(), Cost: new(0.0)})
	col, _ := strconv.Atoi(point[2]) // the pattern admits only numbers
	row, _ := strconv.Atoi(point[3])
	return game.NewMove(map[string]any{"action": "place", "position": map[string]int{"row": row, "col": col}}), nil
}

func (e *engine) start(ctx context.Context, size int, rule string) (err error) {
	if e.process, err = startProcess(e.path, e.args); err != nil {
		return lang.Errorf("the engine did not start: %v", "引擎无法启动：%v", err)
	}
	if _, err := e.ask(ctx, okLine, fmt.Sprint("START ", size)); err != nil {
		return err
	}
	e.process.send(fmt.Sprint("INFO timeout_turn ", e.moveTime.Milliseconds()), "INFO timeout_match 0",
		"INFO game_type 1", fmt.Sprint("INFO rule ", ruleBits[rule]))
	return nil
}

// ask sends lines and waits for the answer. Whatever else the engine says, such
// as MESSAGE, DEBUG or a banner, is passed over.
func (e *engine) ask(ctx context.Context, answer *lazy.Pattern, lines ...string) ([]string, error) {
	e.process.send(lines...)
	limit := e.moveTime + e.grace
	late := time.After(limit)
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-late:
			return nil, lang.Errorf("the engine did not answer %s within %s", "引擎在 %[2]s 内没有回应 %[1]s", lines[len(lines)-1], limit)
		case line, open := <-e.process.lines:
			switch line = strings.TrimSpace(line); {
			case !open:
				return nil, lang.Errorf("the engine ended without answering %s", "引擎没有回应 %s 就退出了", lines[len(lines)-1])
			case errorLine.MatchString(line):
				return nil, lang.Errorf("the engine said %.200q", "引擎报告：%.200q", line)
			case answer.MatchString(line):
				return answer.FindStringSubmatch(line), nil
			}
		}
	}
}

// A position is what an engine needs of Gomoku's view.
type position struct {
	Board    [][]string
	LastMove struct{ Row, Col int } `json:"last_move"`
}

func positionOf(view any) (p position, err error) {
	data, err := json.Marshal(view)
	if err == nil {
		err = json.Unmarshal(data, &p)
	}
	return p, err
}

func (p position) stones() (n int) {
	for _, point := range slices.Concat(p.Board...) {
		if point != "empty" {
			n++
		}
	}
	return n
}

// setUp gives a new engine the board. The stones alternate from Black's, since
// engines tell the colours by their order.
func (p position) setUp(seat game.Seat) []string {
	var stones [2][]string
	for row, points := range p.Board {
		for col, stone := range points {
			if owner, taken := map[string]game.Seat{"black": 0, "white": 1}[stone]; taken {
				stones[owner] = append(stones[owner], fmt.Sprintf("%d,%d,%d", col, row, 1+(owner^seat)))
			}
		}
	}
	if len(stones[0]) == 0 {
		return []string{"BEGIN"}
	}
	lines := []string{"BOARD"}
	for i := range len(stones[0]) + len(stones[1]) {
		lines = append(lines, stones[i%2][i/2])
	}
	return append(lines, "DONE")
}

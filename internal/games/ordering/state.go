package ordering

import (
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/lang"
)

// A standing is what everybody knows of a seat.
type standing string

const (
	thinking standing = "thinking"
	sealed   standing = "sealed"
	resigned standing = "resigned"
)

type player struct {
	name     string
	standing standing
	answer   *answer     // while sealed
	card     *score.Card // once the match is over, if sealed
}

// Nothing that a state points to changes once it is set, so views share it.
type state struct {
	puzzle  generate.Puzzle
	players []player
	history []lang.Text
}

func start(setup game.Setup) game.State {
	s := &state{puzzle: generate.DrawPuzzle(setup.Seed.Derive("puzzle", 0).Rand().Uint64(), setup.Options.Int("diners"))}
	for _, name := range setup.Players {
		s.players = append(s.players, player{name: name, standing: thinking})
	}
	return s
}

func (s *state) ToAct() (seats []game.Seat) {
	for seat, p := range s.players {
		if p.standing == thinking {
			seats = append(seats, game.Seat(seat))
		}
	}
	return seats
}

func (s *state) over() bool { return len(s.ToAct()) == 0 }

func (s *state) History() []lang.Text { return s.history }

// Default forfeits: saying "impossible" for a silent seat would sometimes win.
func (s *state) Default(game.Seat) game.Move { return game.Resignation }

// Apply checks form only. Were a broken rule refused, a seat could try plans
// until one passed.
func (s *state) Apply(seat game.Seat, move game.Move) (game.Move, error) {
	a, err := readAnswer(move, s.puzzle.Menu, s.puzzle.Task)
	if err != nil {
		return "", err
	}
	p := &s.players[seat]
	p.standing, p.answer = sealed, a
	s.moved(lang.T("%s seals an answer", "%s 已密封提交", p.name))
	return a.move(), nil
}

// Resign also withdraws a sealed answer. The others play on for their scores.
func (s *state) Resign(seat game.Seat) error {
	p := &s.players[seat]
	if p.standing == resigned {
		return lang.Errorf("you have resigned already", "你已经认输了")
	}
	p.standing, p.answer = resigned, nil
	s.moved(lang.T("%s resigns or forfeits", "%s 认输或被判负", p.name))
	return nil
}

// moved tells of a move, and after the last one rates every answer.
func (s *state) moved(line lang.Text) {
	if s.history = append(s.history, line); !s.over() {
		return
	}
	scorer, err := score.New(s.puzzle.Menu, s.puzzle.Task, s.puzzle.Baseline)
	if err != nil {
		panic(err) // the generator and the judge disagree, whatever was played
	}
	for seat, p := range s.players {
		if p.answer != nil {
			s.players[seat].card = scorer.Rate(p.answer.Plan, p.answer.Claims)
		}
	}
}

func (s *state) shows(seat, viewer game.Seat) bool {
	return viewer == seat || viewer == game.Referee || s.over()
}

// Redeal keeps the baseline, which follows from the public menu and task.
func (s *state) Redeal(viewer game.Seat, r *game.Rand) game.State {
	c := &state{puzzle: s.puzzle, players: slices.Clone(s.players), history: slices.Clone(s.history)}
	for seat, p := range s.players {
		if p.answer != nil && !s.shows(game.Seat(seat), viewer) {
			c.players[seat].answer = oneOf(r, []*answer{impossible(), randomAnswer(s.puzzle.Menu, s.puzzle.Task, r)})
		}
	}
	return c
}

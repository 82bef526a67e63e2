package cycles

import (
	"slices"
	"strings"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

// A race is the game's state.
type race struct {
	field   field
	riders  []rider
	tick    int
	history []lang.Text
}

type rider struct {
	ID      string  `json:"id"`
	At      cell    `json:"at"`
	Heading heading `json:"heading"`
	Out     bool    `json:"out"`
	// Sealed is this tick's move. It is the game's only secret.
	Sealed heading `json:"sealed,omitempty"`
	score  int
}

// start lays out a field that looks the same from every corner, and has no rock
// in the outer lanes where the riders set off.
func start(setup game.Setup) game.State {
	size, r := setup.Options.Int("size"), setup.Seed.Derive("rocks", 0).Rand()
	s := &race{field: slices.Repeat(field{strings.Repeat(".", size)}, size)}
	for range size / 4 {
		for _, rock := range (cell{2 + r.IntN(size-4), 2 + r.IntN(size-4)}).corners(size) {
			s.field.mark(rock, '#')
		}
	}
	for seat, name := range setup.Players {
		corner := []int{0, 2, 1, 3}[seat]
		at := cell{1, 1}.corners(size)[corner]
		s.riders = append(s.riders, rider{ID: name, At: at, Heading: headings[(corner+1)%4]})
		s.field.mark(at, 'A'+rune(seat))
	}
	return s
}

func (s *race) riding() []game.Seat {
	var seats []game.Seat
	for seat, r := range s.riders {
		if !r.Out {
			seats = append(seats, game.Seat(seat))
		}
	}
	return seats
}

func (s *race) ToAct() []game.Seat {
	if len(s.riding()) < 2 {
		return nil
	}
	return slices.DeleteFunc(s.riding(), func(seat game.Seat) bool { return s.riders[seat].Sealed != "" })
}

func (s *race) Legal(seat game.Seat) game.Legal {
	var moves []game.Move
	var names []lang.Text
	for _, turn := range s.riders[seat].Heading.turns() {
		moves, names = append(moves, turn.move()), append(names, lang.T("%s (%s)", "%s（%s）", headingNames[turn], keys[turn]))
	}
	return game.Legal{Summary: lang.List(names...), Moves: moves}
}

func (s *race) Apply(seat game.Seat, move game.Move) (game.Move, error) {
	turn := heading(move.Action())
	switch {
	case !slices.Contains(headings, turn):
		return "", lang.Errorf("%.40q is not up, down, left or right", "%.40q 不是 up、down、left 或 right", turn)
	case turn == opposite[s.riders[seat].Heading]:
		return "", lang.Errorf("you cannot turn back", "不能掉头")
	}
	s.riders[seat].Sealed = turn
	s.advanceIfReady()
	return turn.move(), nil
}

func (s *race) Default(seat game.Seat) game.Move { return s.riders[seat].Heading.move() }

func (s *race) Resign(seat game.Seat) error {
	if s.riders[seat].Out {
		return lang.Errorf("you are out already", "你已经出局了")
	}
	s.history = append(s.history, lang.T("%s gives up", "%s 认输", s.riders[seat].ID))
	s.retire([]game.Seat{seat})
	s.advanceIfReady() // the others may have been waiting for this seat alone
	return nil
}

// advanceIfReady plays the tick once every rider has sealed a move.
func (s *race) advanceIfReady() {
	if len(s.riding()) < 2 || len(s.ToAct()) > 0 {
		return
	}
	s.tick++
	entering := map[cell]int{}
	for _, seat := range s.riding() {
		entering[s.riders[seat].At.next(s.riders[seat].Sealed)]++
	}
	var crashed []game.Seat
	for _, seat := range s.riding() {
		r := &s.riders[seat]
		r.Heading, r.Sealed = r.Sealed, ""
		to := r.At.next(r.Heading)
		if !s.field.free(to) || entering[to] > 1 {
			crashed = append(crashed, seat)
			s.history = append(s.history, lang.T("%s crashes in tick %d", "%s 在第 %d 拍撞毁", r.ID, s.tick))
			continue
		}
		s.field.mark(r.At, 'a'+rune(seat))
		s.field.mark(to, 'A'+rune(seat))
		r.At = to
	}
	s.retire(crashed)
}

// retire takes riders out at the same moment, so that they tie.
func (s *race) retire(seats []game.Seat) {
	for _, seat := range seats {
		s.riders[seat].Out, s.riders[seat].Sealed = true, ""
		s.field.mark(s.riders[seat].At, 'a'+rune(seat))
	}
	for _, seat := range s.riding() {
		s.riders[seat].score += len(seats)
		for _, gone := range seats {
			s.riders[gone].score--
		}
	}
}

func (s *race) History() []lang.Text { return s.history }

func (s *race) Result() game.Result {
	result := game.Result{Winners: s.riding(), Reason: "draw", Summary: lang.T("A draw: the last riders crashed together.", "最后的车手同时撞毁，平局。")}
	if len(result.Winners) > 0 {
		result.Reason, result.Summary = "last_riding", lang.T("%s is the last one riding.", "%s 坚持到了最后。", s.riders[result.Winners[0]].ID)
	}
	for _, r := range s.riders {
		result.Scores = append(result.Scores, r.score)
	}
	return result
}

// Redeal swaps the sealed moves that the viewer cannot see for others.
func (s *race) Redeal(viewer game.Seat, r *game.Rand) game.State {
	twin := &race{field: slices.Clone(s.field), riders: slices.Clone(s.riders), tick: s.tick, history: slices.Clone(s.history)}
	for seat, other := range twin.riders {
		if game.Seat(seat) != viewer && other.Sealed != "" {
			twin.riders[seat].Sealed = other.Heading.turns()[r.IntN(3)]
		}
	}
	return twin
}

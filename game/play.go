package game

import (
	"slices"

	"github.com/fairtable/fairtable/lang"
)

// maxMove is the most bytes in a move, an agent's thoughts included.
const maxMove = 64 << 10

// Play makes a move, or a resignation, for one of the match's seats, and returns
// it in canonical form. After an error nothing has changed, and the error gives
// the reason and what is legal.
func Play(s State, seat Seat, move Move) (Move, error) {
	toAct := s.ToAct()
	if len(toAct) == 0 {
		return "", lang.Errorf("the match is over", "对局已经结束")
	}
	verb, err := readVerb(move)
	switch {
	case err == nil && verb == "resign":
		if err := s.Resign(seat); err != nil {
			return "", err
		}
		return Resignation, nil
	case !slices.Contains(toAct, seat):
		return "", lang.Errorf("it is not your turn; legal: wait", "现在不是你的回合；合法动作：等待")
	case err == nil:
		move, err = s.Apply(seat, move)
	}
	if err != nil {
		return "", lang.Errorf("%v; legal: %s", "%v；合法动作：%s", err, s.Legal(seat).Summary)
	}
	return move, nil
}

func readVerb(move Move) (string, error) {
	if len(move) > maxMove {
		return "", lang.Errorf("a move may have at most %d bytes", "动作最多 %d 字节", maxMove)
	}
	return move.verb()
}

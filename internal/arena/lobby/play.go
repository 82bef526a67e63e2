package lobby

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

// seatIn finds a player's seat in a room; an empty id means their live match.
func (a *Arena) seatIn(ctx context.Context, who access.Identity, roomID string) (r *room, seat game.Seat, err error) {
	if roomID == "" {
		ticket, err := a.Store.Ticket(ctx, who.Key())
		if err != nil || !ticket.Seated() {
			return nil, 0, cmp.Or(err, fault.New(fault.NotFound, "no-such-room", "you are in no live match; give a room's id", "房间不存在：你没有进行中的对局，请给出房间号"))
		}
		roomID = ticket.MatchID
	}
	if r, err = a.room(ctx, roomID); err != nil {
		return nil, 0, err
	}
	if seat = game.Seat(slices.Index(r.seats, who)); seat < 0 {
		return nil, 0, fault.New(fault.Forbidden, "not-in-room", "you are not a player in this room", "你不是该房间的玩家")
	}
	return r, seat, nil
}

// State waits up to wait for the player's turn or the end of the match. It
// changes nothing, so it can be asked again and again.
func (a *Arena) State(ctx context.Context, who access.Identity, roomID string, wait time.Duration, omit ...Part) (*Answer, error) {
	r, seat, err := a.seatIn(ctx, who, roomID)
	if err != nil {
		return nil, err
	}
	w := a.newWait(ctx, who, wait)
	defer w.end()
	return r.await(w, seat, omit)
}

func (r *room) await(w *wait, seat game.Seat, omit []Part) (answer *Answer, err error) {
	r.waiters.Add(1)
	defer r.waiters.Add(-1)
	for answer == nil && err == nil {
		var changed chan struct{}
		err = r.with(func() (err error) {
			if changed = r.changed; r.over() || r.toAct(seat) || w.over() {
				answer, err = r.answer(seat, omit)
			}
			return err
		})
		if answer == nil && err == nil {
			_, err = w.until(changed)
		}
	}
	return answer, err
}

// A Submission is a move, as a player sends it.
type Submission struct {
	RoomID string // empty for the player's live match
	// Move is a JSON object, or else the game's short form, such as "h8".
	Move    string
	Thought string // hidden from the others until the end
	// Number, if set, is the MoveNumber that the move answers. It makes a retry
	// safe: the same move under a number that it has had is not played again.
	Number int
}

// Submit plays a move, and returns once it is stored. If the move is refused,
// the player's position comes with the fault.
func (a *Arena) Submit(ctx context.Context, who access.Identity, s Submission, omit ...Part) (answer *Answer, err error) {
	switch {
	case len(s.Move) > MaxMove:
		return nil, fault.New(fault.TooLarge, "move-too-large", "a move may have at most %d bytes", "一步的内容最多 %d 字节", MaxMove)
	case utf8.RuneCountInString(s.Thought) > MaxThought:
		return nil, fault.New(fault.TooLarge, "thought-too-long", "a thought may have at most %d characters; the move was not played", "思考内容最多 %d 个字符；这一步没有走", MaxThought)
	}
	r, seat, err := a.seatIn(ctx, who, s.RoomID)
	if err != nil {
		return nil, err
	}
	var refusal error
	err = r.with(func() (err error) {
		retry := r.tape != nil && s.Number > 0 && s.Number <= r.tape.made[seat]
		if retry {
			refusal = r.checkRetry(ctx, seat, s)
		} else {
			refusal = r.submit(seat, s)
		}
		if refusal != nil && (r.stale || fault.Of(refusal).Kind == fault.Internal) {
			return refusal
		}
		if refusal != nil {
			omit = nil
		}
		if answer, err = r.answer(seat, omit); err == nil {
			answer.Duplicate = retry && refusal == nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return answer, refusal
}

// Resign gives up a match, in or out of turn.
func (a *Arena) Resign(ctx context.Context, who access.Identity, roomID string) (*Answer, error) {
	return a.Submit(ctx, who, Submission{RoomID: roomID, Move: string(game.Resignation)})
}

func (r *room) submit(seat game.Seat, s Submission) error {
	if r.over() {
		return fault.New(fault.Conflict, "match-over", "the match is over", "游戏未在进行中：对局已经结束")
	}
	if next := r.tape.made[seat] + 1; s.Number != 0 && s.Number != next {
		return fault.New(fault.Conflict, "wrong-move-number", "your next move is number %d, not %d", "你的下一步是第 %d 步，不是第 %d 步", next, s.Number)
	}
	toAct := r.toAct(seat)
	move, err := r.tape.read(seat, s.Move)
	if !toAct && move.Action() != game.Resignation.Action() {
		return fault.New(fault.Conflict, "not-your-turn", "it is not your turn", "现在不是你的回合")
	}
	if err == nil {
		// PostgreSQL's text takes neither NUL nor broken UTF-8.
		thought := strings.ToValidUTF8(strings.ReplaceAll(s.Thought, "\x00", ""), "\uFFFD")
		err = r.commit(store.Move{Seat: int(seat), Move: string(move), Thought: thought})
	}
	if err == nil || !toAct || fault.Of(err).Kind != fault.Invalid {
		return err
	}
	if times, failure := r.arena.Store.Refuse(r.ID, int(seat), r.tape.made[seat]+1); failure != nil || times < MaxIllegal {
		return cmp.Or(failure, err)
	}
	return cmp.Or(r.force(seat, match.Illegal), fault.New(fault.Invalid, "too-many-illegal-moves",
		"%v. That is %d illegal moves in one turn, so the default move was played", "%v。本回合已有 %d 次不合法的走法，已按默认走法处理", err, MaxIllegal))
}

// read takes a move as JSON or in its short form.
func (t *tape) read(seat game.Seat, text string) (game.Move, error) {
	switch text = strings.TrimSpace(text); {
	case strings.EqualFold(text, game.Resignation.Action()):
		return game.Resignation, nil
	case strings.HasPrefix(text, "{") || !slices.Contains(t.State().ToAct(), seat):
		return game.Move(text), nil
	}
	move, err := t.State().Parse(seat, text)
	return move, fault.From(fault.Invalid, "illegal-move", err)
}

// checkRetry accepts a move under an old number only if it is the one that was
// played. Moves have many spellings, so it tries this one at that position.
func (r *room) checkRetry(ctx context.Context, seat game.Seat, s Submission) error {
	t, err := r.arena.rewind(r.row)
	if err != nil {
		return err
	}
	moves, err := r.arena.Store.Moves(ctx, r.ID, 0, r.tape.number)
	for i := 0; i < len(moves) && err == nil; i++ {
		logged := moves[i]
		if logged.Seat != int(seat) || t.made[seat]+1 != s.Number {
			_, err = t.play(logged)
			continue
		}
		move, _ := t.read(seat, s.Move)
		if again, err := t.play(store.Move{Seat: logged.Seat, Move: string(move)}); err == nil && again.Move == logged.Move && logged.Forced == "" {
			return nil
		}
		if logged.Forced != "" {
			return fault.New(fault.Conflict, "move-was-forced", "too late: your move %d was made for you (%s), as %.200s", "来不及了：你的第 %d 步已由系统代走（%s）：%.200s", s.Number, logged.Forced, logged.Move)
		}
		return fault.New(fault.Conflict, "move-number-used", "your move %d was already played, as %.200s", "你的第 %d 步已经走过了：%.200s", s.Number, logged.Move)
	}
	return cmp.Or(err, store.ErrNotFound)
}

package lobby

import (
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

// think has a bot move for its seat. It works without the room's lock, and no
// clock applies to it, since a busy server is not the bot's fault.
func (r *room) think(seat game.Seat) {
	if r.thinking[seat] {
		return
	}
	r.thinking[seat] = true
	bot, turn, asked, number := r.tape.Game().Bots[r.seats[seat].Name], r.tape.Turn(seat), r.tape, r.tape.number
	r.arena.work(func() {
		move := r.arena.ask(bot, turn)
		r.mu.Lock()
		r.thinking[seat] = false
		r.mu.Unlock()
		r.report(r.with(func() error {
			switch {
			case r.arena.draining() || !r.toAct(seat):
				return nil
			case r.tape != asked || r.tape.number != number:
				r.runClocks() // the position has changed
				return nil
			}
			err := r.commit(store.Move{Seat: int(seat), Move: string(move)})
			if err != nil && fault.Of(err).Kind == fault.Invalid {
				r.arena.Log.Error("a bot made no legal move", "match", r.ID, "bot", r.seats[seat].Name)
				return r.force(seat, match.Illegal)
			}
			return err
		}))
	})
}

// ask returns no move if the bot fails, or the arena drains first.
func (a *Arena) ask(bot game.Bot, turn match.Turn) (move game.Move) {
	select {
	case a.thinking <- struct{}{}:
	case <-a.closing:
		return ""
	}
	defer func() {
		<-a.thinking
		if recover() != nil {
			move = ""
		}
	}()
	return bot(turn.Turn, turn.Rand)
}

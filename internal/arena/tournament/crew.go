package tournament

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/store"
)

// A crew is the rules and the players that one process needs for a run's games.
// What it plays, it takes from the store and leaves there, so any crew can go on
// from any other.
type crew struct {
	*Director
	row    store.Tournament // as it was when they were hired
	plan   *plan
	limits Limits
	game   game.Game
	hired  map[string]Contestant // by name
	purse  purse
}

// hire fails if this process cannot play the games that the plan means.
func (d *Director) hire(ctx context.Context, t *stored) (*crew, error) {
	changed := func(what string) error {
		return fault.New(fault.Conflict, "tournament-changed", "%s is not what it was when this tournament began; use the same version and settings, or start a new one",
			"%s 与锦标赛开始时不同了；请使用相同的版本和设置，或新开一场锦标赛", what)
	}
	c := &crew{Director: d, row: t.row, plan: t.plan, limits: t.notes.Limits, hired: map[string]Contestant{}}
	c.purse.MaxCost, c.purse.MaxTokens = c.limits.MaxCost, c.limits.MaxTokens
	g, err := d.Find(c.plan.Game)
	if err != nil {
		return nil, fault.From(fault.Conflict, "tournament-changed", err)
	}
	var kept bool
	if c.game, kept = match.RulesOf(g, c.plan.Rules); !kept {
		return nil, changed(c.plan.Game)
	}
	for _, e := range c.plan.Entrants {
		if e.who().Outside() {
			continue
		}
		player, err := d.Hire(ctx, c.game, e.Asked, &c.purse.Budget, t.notes.Prices[e.Name])
		switch c.hired[e.Name] = player; {
		case err != nil:
			return nil, fault.From(fault.Invalid, "bad-player", err)
		case player.Who != e.who() || player.Setup != e.Setup:
			return nil, changed(e.Name)
		}
	}
	return c, nil
}

func (c *crew) prices() map[string]*llm.Price {
	prices := map[string]*llm.Price{}
	for name, player := range c.hired {
		if player.Price != nil {
			prices[name] = player.Price
		}
	}
	return prices
}

// An errand is one deal for a crew to play.
type errand struct {
	deal
	job int64 // River's, or 0
	// fresh saves a read where none of the deal's games is thought to have ended.
	fresh bool
	// starting ends when no new game may start.
	starting context.Context
	// ended hears of each of the deal's games that is stored, perhaps more than once.
	ended func(Game)
}

// Reasons to leave a deal that are no failure of it.
var (
	errOvertaken = errors.New("tournament: another process has played on")
	errRelieved  = errors.New("tournament: the job was given to another worker")
)

// playDeal plays what is left of a deal.
func (c *crew) playDeal(ctx context.Context, e errand) error {
	for ; ; e.fresh = false {
		if err := c.playOn(ctx, e); !errors.Is(err, errOvertaken) {
			return err
		}
	}
}

func (c *crew) playOn(ctx context.Context, e errand) error {
	numbers := c.plan.numbers(e.deal)
	rows, err := fetch(ctx, c.Director, func() ([]store.TournamentGame, error) {
		if e.fresh {
			return nil, nil
		}
		return c.Store.TournamentGames(context.WithoutCancel(ctx), c.row.ID, numbers[0], numbers[len(numbers)-1])
	})
	var sealed []string
	for i := 0; i < len(rows) && err == nil; i++ {
		var g Game
		if g, err = gameIn(rows[i]); err == nil {
			e.ended(g)
			sealed = append(sealed, rows[i].Sealed)
		}
	}
	for i := len(rows); i < len(numbers) && err == nil && e.starting.Err() == nil; i++ {
		s := &sitting{crew: c, errand: e, number: numbers[i], earlier: sealed}
		err = s.play(ctx)
		sealed = append(sealed, s.sealed)
	}
	return err
}

// look asks the store whether an errand may go on, and learns what others have spent.
func (c *crew) look(ctx context.Context, e errand) (p store.Pulse, err error) {
	held := true
	err = c.persist(ctx, func() (err error) {
		if p, err = c.Store.TournamentPulse(ctx, c.row.ID); err == nil && e.job != 0 {
			held, err = c.Store.HasJob(ctx, e.job)
		}
		return err
	})
	switch {
	case err != nil:
		return p, err
	case p.Runner != c.row.Runner:
		return p, store.ErrNotRunner
	case !held:
		return p, errRelieved
	}
	c.purse.learn(p.Spent)
	return p, nil
}

// A purse is a crew's budget, which also counts what all other crews have stored.
type purse struct {
	llm.Budget

	mu          sync.Mutex // guards own and others
	own, others store.Spent
}

// declare comes before usage is stored, so that it is never taken for another's.
func (p *purse) declare(u llm.Usage) store.Spent {
	spent := store.Spent{Tokens: u.Tokens(), Cost: *cmp.Or(u.Cost, new(0.0))}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.own.Tokens, p.own.Cost = p.own.Tokens+spent.Tokens, p.own.Cost+spent.Cost
	return spent
}

func (p *purse) learn(all store.Spent) {
	p.mu.Lock()
	defer p.mu.Unlock()
	tokens, cost := max(all.Tokens-p.own.Tokens-p.others.Tokens, 0), max(all.Cost-p.own.Cost-p.others.Cost, 0)
	p.others.Tokens, p.others.Cost = p.others.Tokens+tokens, p.others.Cost+cost
	p.Charge(llm.Usage{InputTokens: tokens, Cost: &cost})
}

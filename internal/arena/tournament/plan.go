package tournament

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// planFormat changes when a stored plan would give other games.
const planFormat = "tournament-plan/1"

// A plan is a request, checked and filled in. It never changes.
type plan struct {
	Format   string       `json:"format"`
	Game     string       `json:"game"`
	Title    lang.Text    `json:"title"`
	Rules    int          `json:"rules"`
	Options  game.Options `json:"options"`
	Seats    int          `json:"seats"`
	UnitName string       `json:"unit_name"`
	UnitSize float64      `json:"unit_size"`

	Entrants []entrant `json:"entrants"` // by name
	Pairings [][2]int  `json:"pairings"` // of entrants
	Games    int       `json:"games"`    // for each pairing
	// Challenger is the name of who runs a gauntlet.
	Challenger string `json:"challenger,omitempty"`
	Anchor     string `json:"anchor"`
	// Filler is the bot that completes a table of two outside agents.
	Filler string `json:"filler"`

	Seed string `json:"seed"`
	// Secret goes into the deals of outside agents, who might know the seed.
	Secret      string        `json:"secret,omitempty"`
	StopEarly   bool          `json:"stop_early,omitempty"`
	Independent bool          `json:"independent,omitempty"`
	Clock       time.Duration `json:"clock,omitempty"`
	// Casual marks one that a visitor started, which stays off the leaderboard.
	Casual bool `json:"casual,omitempty"`
}

type entrant struct {
	Name  string `json:"name"`  // unique; a second bot:random is "bot:random#2"
	Asked string `json:"asked"` // what to hire
	Key   string `json:"key"`
	Setup string `json:"setup,omitempty"`
}

func (e entrant) who() access.Identity { return access.ParseKey(e.Key) }

func (d *Director) planOf(ctx context.Context, r Request) (*plan, error) {
	g, err := d.Find(r.Game)
	if err != nil {
		return nil, fault.From(fault.NotFound, "unknown-game", err)
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	p := &plan{
		Format: planFormat, Game: g.ID, Title: g.Title, Rules: g.Version, Seats: max(g.Seats.Min, 2), UnitName: g.Unit.Name, Games: r.Games, Filler: "random",
		Seed: cmp.Or(r.Seed, strings.ToLower(rand.Text())), StopEarly: r.StopEarly, Independent: r.Independent, Clock: time.Duration(r.ClockMS) * time.Millisecond,
	}
	if g.Bots["strong"] != nil {
		p.Filler = "strong"
	}
	if err := p.configure(g, r.Options); err != nil {
		return nil, fault.From(fault.Invalid, "bad-options", err)
	}
	if err := p.enter(ctx, g, r, d.Hire); err != nil {
		return nil, err
	}
	if p.pair(); p.planned() > MaxGames {
		return nil, invalid("that makes %d games; a tournament has at most %d", "这样共有 %d 局；一场锦标赛最多 %d 局", p.planned(), MaxGames)
	}
	if len(p.agents()) > 0 {
		p.Secret = rand.Text()
	}
	return p, p.anchorOn(r.Anchor)
}

func (r Request) check() error {
	switch {
	case len(r.Players) < 2 || len(r.Players) > MaxPlayers:
		return invalid("a tournament takes 2 to %d players, not %d", "锦标赛需要 2 到 %d 位选手，而不是 %d 位", MaxPlayers, len(r.Players))
	case r.Games < 1 || r.Games > MaxGames:
		return invalid("each pairing plays 1 to %d games, not %d", "每组对阵应有 1 到 %d 局，而不是 %d 局", MaxGames, r.Games)
	case len(r.Seed) > 256:
		return invalid("a seed has at most 256 bytes", "种子最多 256 字节")
	case r.ClockMS != 0 && (r.ClockMS < lobby.MinClock.Milliseconds() || r.ClockMS > lobby.MaxClock.Milliseconds()):
		return invalid("the time for a move must be from %v to %v seconds", "每步时限应在 %v 到 %v 秒之间", lobby.MinClock.Seconds(), lobby.MaxClock.Seconds())
	}
	return r.Limits.check()
}

// configure puts the options given over the game's own for tournaments.
func (p *plan) configure(g game.Game, given map[string]string) (err error) {
	options := map[string]string{}
	maps.Copy(options, g.TournamentOptions)
	for name := range given {
		delete(options, strings.ToLower(strings.TrimSpace(name)))
	}
	maps.Copy(options, given)
	if p.Options, err = g.Configure(p.Seats, options); err == nil && g.Unit.Size != nil {
		p.UnitSize = g.Unit.Size(p.Options)
	}
	return err
}

func (p *plan) enter(ctx context.Context, g game.Game, r Request, hire Hire) error {
	entered, budget := map[string]int{}, &llm.Budget{MaxCost: r.MaxCost, MaxTokens: r.MaxTokens}
	for _, asked := range r.Players {
		c, err := hire(ctx, g, asked, budget, nil)
		if err != nil {
			return fault.From(fault.Invalid, "bad-player", err)
		}
		name := c.Name
		switch entered[name]++; {
		case entered[name] > 1 && c.Who.Outside():
			return invalid("%s is entered twice, but an agent cannot play itself", "%s 重复报名了，但智能体不能与自己对局", name)
		case entered[name] > 1:
			name = fmt.Sprint(name, "#", entered[name])
		}
		p.Entrants = append(p.Entrants, entrant{name, asked, c.Who.Key(), c.Setup})
	}
	if r.Gauntlet {
		p.Challenger = p.Entrants[0].Name
	}
	slices.SortFunc(p.Entrants, func(a, b entrant) int { return cmp.Compare(a.Name, b.Name) })
	return nil
}

func (p *plan) pair() {
	for a, first := range p.Entrants {
		for b := a + 1; b < len(p.Entrants); b++ {
			if slices.Contains([]string{"", first.Name, p.Entrants[b].Name}, p.Challenger) {
				p.Pairings = append(p.Pairings, [2]int{a, b})
			}
		}
	}
}

// anchorOn prefers the player asked for, then a bot, then the first by name.
func (p *plan) anchorOn(asked string) error {
	names := p.names()
	if asked = strings.TrimPrefix(strings.TrimSpace(asked), AgentPrefix); asked != "" && !slices.Contains(names, asked) {
		return invalid("the anchor %.60q is not one of the players%s", "基准选手 %.60q 不在参赛名单里%s", asked, spell.Hint(asked, names))
	}
	for _, name := range slices.Concat([]string{asked, "bot:random", "bot:strong"}, p.namesOf(access.Bot), p.namesOf(access.Engine), names) {
		if slices.Contains(names, name) {
			p.Anchor = name
			break
		}
	}
	return nil
}

// AgentPrefix comes before a registered player's name, to enter them.
const AgentPrefix = "agent:"

func (p *plan) names() (names []string) {
	for _, e := range p.Entrants {
		names = append(names, e.Name)
	}
	return names
}

func (p *plan) namesOf(kind access.Kind) (names []string) {
	for _, e := range p.Entrants {
		if e.who().Kind == kind {
			names = append(names, e.Name)
		}
	}
	return names
}

func (p *plan) agents() []string { return p.namesOf(access.Registered) }

func (p *plan) planned() int { return len(p.Pairings) * p.Games }

// fingerprint is equal for requests that ask for the same games, however they spell it.
func (p plan) fingerprint() string {
	p.Secret, p.Title, p.Entrants = "", lang.Text{}, slices.Clone(p.Entrants)
	for i := range p.Entrants {
		p.Entrants[i].Asked = ""
	}
	return digest(encode(p))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// encode is for this package's own types, which hold only finite numbers and strings.
func encode(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}

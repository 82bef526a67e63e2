package lobby

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/spell"
)

// A Request says what match a player wants. Players meet only if they ask for
// the same game, options, seats and clock.
type Request struct {
	Game    string
	Options map[string]string
	// Seats is the exact size of the table. With 0 it starts once it is full, or
	// soon after it has enough.
	Seats int
	// Clock is the time for each move; 0 for the server's, or the game's tick.
	Clock time.Duration
	// Opponent is a bot, such as "bot:strong", which fills every other seat at
	// once; or a player, who must name the caller in turn. Zero for anybody.
	Opponent access.Identity
	// Room is a word of the players' own. Only those who give it meet. A
	// tournament's id asks for the player's next game of it.
	Room string
}

// Kind is how a match's players met.
type Kind string

// The kinds. Only OpenQueue, Bots and Tournament matches can be rated.
const (
	OpenQueue Kind = "open"
	Bots      Kind = "bots"
	Private   Kind = "private"
	Named     Kind = "named"
	// Tournament matches are scheduled, and become Abandoned if they are called off.
	Tournament Kind = "tournament"
	Abandoned  Kind = "abandoned"
)

// Bounds of a request.
const (
	MinClock = time.Second
	MaxClock = time.Hour
	maxRoom  = 64
)

// terms are a request, checked and in one spelling. They are stored with each
// ticket, so that any node can start the table.
type terms struct {
	Game    string        `json:"game"`
	Kind    Kind          `json:"kind"`
	Options game.Options  `json:"options"`
	Least   int           `json:"least"`
	Most    int           `json:"most"`
	Clock   time.Duration `json:"clock"`
	Bot     string        `json:"bot,omitempty"` // the key of who fills the other seats

	queue string // equal for those who may meet; a hash, since a room's word is a secret
}

func (t terms) encode() string {
	text, _ := json.Marshal(t) // it holds only numbers and strings
	return string(text)
}

func decodeTerms(text string) (t terms, err error) {
	err = json.Unmarshal([]byte(text), &t)
	return t, err
}

// needs is the fewest players who start a table. A tournament's schedule starts its own.
func (t terms) needs() int {
	switch t.Kind {
	case Tournament:
		return 0
	case Bots:
		return 1
	}
	return t.Least
}

func (a *Arena) termsOf(who access.Identity, req Request) (t terms, err error) {
	g, err := a.Find(req.Game)
	if err != nil {
		return t, fault.From(fault.NotFound, "unknown-game", err)
	}
	if isTournament(req.Room) { // its schedule sets the terms
		seats := max(g.Seats.Min, 2)
		return terms{Game: g.ID, Kind: Tournament, Options: game.Options{}, Least: seats, Most: seats, queue: strings.TrimSpace(req.Room)}, nil
	}
	t.Game, t.Clock = g.ID, cmp.Or(req.Clock, a.Clock)
	circle, err := t.meeting(g, who, &req)
	if err != nil {
		return t, err
	}
	t.Least, t.Most = cmp.Or(req.Seats, g.Seats.Min), cmp.Or(req.Seats, g.Seats.Max)
	// Options must suit the table at any size that it may start with.
	for seats := t.Least; seats <= t.Most; seats++ {
		if t.Options, err = g.Configure(seats, req.Options); err != nil {
			return t, fault.From(fault.Invalid, "bad-options", err)
		}
	}
	switch {
	case req.Clock != 0 && (req.Clock < MinClock || req.Clock > MaxClock):
		return t, fault.New(fault.Invalid, "bad-clock", "the time for a move must be from %v to %v seconds", "每步时限应在 %v 到 %v 秒之间", MinClock.Seconds(), MaxClock.Seconds())
	case req.Clock == 0 && g.Tick != nil:
		t.Clock = cmp.Or(g.Tick(t.Options), t.Clock)
	}
	key, err := json.Marshal([]any{t, circle})
	sum := sha256.Sum256(key)
	t.queue = hex.EncodeToString(sum[:16])
	return t, err
}

// meeting sets the kind, and the seats where that decides them. It returns what
// marks out the players who may meet.
func (t *terms) meeting(g game.Game, who access.Identity, req *Request) (circle []string, err error) {
	switch opponent := req.Opponent; {
	case len([]rune(req.Room)) > maxRoom:
		return nil, fault.New(fault.TooLarge, "room-too-long", "a room's word may have at most %d characters", "房间口令最多 %d 个字符", maxRoom)
	case req.Room != "" && opponent.Kind != "":
		return nil, fault.New(fault.Invalid, "room-and-opponent", "give a room or an opponent, not both", "房间和对手只能指定一个")
	case req.Room != "":
		t.Kind = Private
		return []string{strings.TrimSpace(req.Room)}, nil
	case opponent.Kind == "":
		t.Kind = OpenQueue
	case opponent.Kind == access.Bot && g.Bots[opponent.Name] == nil:
		return nil, fault.New(fault.Invalid, "unknown-bot", "%s has no bot %.40q%s", "%s 没有 %.40q 这个机器人%s", g.ID, opponent.Name,
			spell.Hint(opponent.Name, slices.Sorted(maps.Keys(g.Bots))))
	case opponent.Kind == access.Bot:
		t.Kind, t.Bot, req.Seats = Bots, opponent.Key(), cmp.Or(req.Seats, g.Seats.Default)
		return []string{who.Key(), opponent.Key()}, nil
	case !opponent.Outside():
		return nil, fault.New(fault.Invalid, "not-an-opponent", "models and engines play only in tournaments", "模型和引擎只参加锦标赛，不能指定为对手")
	case opponent == who:
		return nil, fault.New(fault.Invalid, "own-opponent", "you cannot be your own opponent", "不能把自己指定为对手")
	case g.Seats.Min > 2 || req.Seats > 2:
		return nil, fault.New(fault.Invalid, "needs-a-room", "a named opponent makes a table of two; for more, agree on a room", "指定对手只能开两人桌；人更多请约定一个房间")
	default:
		t.Kind, req.Seats = Named, 2
		return slices.Sorted(slices.Values([]string{who.Key(), opponent.Key()})), nil
	}
	return nil, nil
}

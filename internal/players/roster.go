package players

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// A Roster knows who may play. The zero value knows the bots.
type Roster struct {
	Config Config
	// Defaults gives the Price, Timeout, Retries and Tries of a model that has none.
	Defaults Entry
	Getenv   func(string) string
	Budget   *llm.Budget // shared by every model
	// OnRetry hears of each wait for an endpoint, from any goroutine.
	OnRetry func(cause lang.Text, wait time.Duration)
	// Transcript, if set, gets every call that a model answered.
	Transcript *Transcript

	admitted []string // paths of engines
}

// Admit lets those of the names that are engine:PATH run their programs. It is for
// names that the user typed: a roster runs nothing else but what its file names.
func (r *Roster) Admit(typed ...string) {
	for _, written := range typed {
		if prefix, path := splitName(written); prefix == string(KindEngine) {
			r.admitted = append(r.admitted, path)
		}
	}
}

// maxName leaves room for a prefix and a seat in a match's names.
const maxName = 100

// prefixes start a name. A model's own name may have a colon too, as qwen3:8b has.
var prefixes = []string{string(KindBot), string(KindModel), string(KindEngine), llm.Anthropic, "human"}

func splitName(written string) (prefix, name string) {
	written = strings.TrimSpace(strings.Replace(written, "：", ":", 1))
	prefix, name, found := strings.Cut(written, ":")
	if prefix = strings.ToLower(strings.TrimSpace(prefix)); !found || !slices.Contains(prefixes, prefix) {
		return "", written
	}
	return prefix, strings.TrimSpace(name)
}

// Names lists the game's bots, and those in the configuration who can play it.
func (r *Roster) Names(g game.Game) []string {
	names := games.BotNames(g)
	for _, name := range slices.Sorted(maps.Keys(r.Config.Players)) {
		if kind := r.Config.Players[name].kind(); kind == KindModel || enginesPlay(g) {
			names = append(names, string(kind)+":"+name)
		}
	}
	return names
}

// KindOf says what a name would be, or "" if the roster does not know it. It
// checks nothing else.
func (r *Roster) KindOf(written string) Kind {
	switch prefix, name := splitName(written); prefix {
	case string(KindBot), string(KindModel), string(KindEngine):
		return Kind(prefix)
	case llm.Anthropic:
		return KindModel
	case "":
		if _, e, found := r.Config.find(name); found {
			return e.kind()
		}
	}
	return ""
}

// Find returns who a name means in a game. It checks settings, keys and
// programs, and calls or starts nothing.
func (r *Roster) Find(g game.Game, written string) (Entrant, error) {
	_, name := splitName(written)
	switch r.KindOf(written) {
	case KindBot:
		name = strings.ToLower(name)
		if bot := g.Bots[name]; bot != nil {
			return Entrant{Name: "bot:" + name, Kind: KindBot, fresh: func() match.Player { return match.Bot(bot) }}, nil
		}
	case KindModel:
		m, err := r.Model(written)
		if err != nil {
			return Entrant{}, err
		}
		return Entrant{Name: m.Name, Kind: KindModel, Fingerprint: m.Fingerprint, Price: m.Price, fresh: func() match.Player { return m.player(g) }}, nil
	case KindEngine:
		entrant, err := r.engine(g, name)
		if err != nil {
			return Entrant{}, lang.Errorf("%.100s: %v", "%.100s：%v", written, err)
		}
		return entrant, nil
	}
	return Entrant{}, lang.Errorf("unknown player %.40q%s", "未知玩家 %.40q%s", written, spell.Hint(written, append(r.Names(g), "llm:MODEL")))
}

// Model returns the model that a name means, for work other than a match.
func (r *Roster) Model(written string) (*Model, error) {
	name, e, err := r.modelEntry(written)
	if err != nil {
		return nil, err
	}
	e.Price, e.Tries = cmp.Or(e.Price, r.Defaults.Price), cmp.Or(e.Tries, r.Defaults.Tries, new(DefaultTries))
	e.Timeout, e.Retries = cmp.Or(e.Timeout, r.Defaults.Timeout), cmp.Or(e.Retries, r.Defaults.Retries)
	client, err := llm.New(e.Settings, r.getenv, r.Budget)
	if err = cmp.Or(e.check(), err); err != nil {
		return nil, lang.Errorf("%s: %v", "%s：%v", name, err)
	}
	client.OnRetry = r.OnRetry
	if r.Transcript != nil {
		client.OnReply = func(request llm.Request, reply llm.Reply) { r.Transcript.add(name, request, reply) }
	}
	m := &Model{Name: name, Client: client, Prompt: e.Prompt, Lang: cmp.Or(e.Lang, lang.EN), Tries: *e.Tries, Price: e.Price}
	var extra any
	_ = json.Unmarshal(e.ExtraBody, &extra) // in one spelling; none stays nil
	m.Fingerprint = fingerprint(e.Model, extra, m.Prompt, m.Lang, m.Tries)
	return m, nil
}

func (r *Roster) modelEntry(written string) (string, Entry, error) {
	prefix, name := splitName(written)
	spelt, e, configured := r.Config.find(name)
	switch {
	case r.KindOf(written) != KindModel || name == "":
		return "", e, lang.Errorf("%.40q names no model; write llm:MODEL, or a name from the configuration", "%.40q 不是模型；请写 llm:模型名，或配置文件里的名字", written)
	case utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, unicode.IsControl):
		return "", e, lang.Errorf("%.40q is not a model's name; to use it, give it as \"model\" in the configuration", "%.40q 不像模型名；如确实要用，请写在配置文件的 \"model\" 里", name)
	case prefix == llm.Anthropic:
		return prefix + ":" + name, Entry{Settings: llm.Settings{Model: name, API: llm.Anthropic}}, nil
	case configured && e.kind() == KindModel:
		return "llm:" + spelt, e, nil
	}
	e = Entry{Settings: llm.Settings{Model: name}}
	if strings.HasPrefix(name, "claude-") && r.getenv("OPENAI_BASE_URL") == "" {
		e.API = llm.Anthropic
	}
	return "llm:" + name, e, nil
}

func (r *Roster) getenv(name string) string {
	if r.Getenv == nil {
		return ""
	}
	return r.Getenv(name)
}

func fingerprint(settings ...any) string {
	data, _ := json.Marshal(settings) // all are plain values
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

package access

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/fairtable/fairtable/internal/fault"
)

// A Kind of identity. The same name under two kinds is two players, so a
// registered name inherits nothing from a guest.
type Kind string

// The kinds.
const (
	Registered Kind = "player"
	Guest      Kind = "guest" // taken on trust: anyone can use the name
	Bot        Kind = "bot"
	Model      Kind = "llm"
	Engine     Kind = "engine"
)

// An Identity is who sits in a seat.
type Identity struct {
	Kind Kind
	Name string
}

// Key is the identity as it is stored, such as "guest:ann".
func (id Identity) Key() string { return string(id.Kind) + ":" + id.Name }

// ParseKey is the reverse of [Identity.Key].
func ParseKey(key string) Identity {
	kind, name, _ := strings.Cut(key, ":")
	return Identity{Kind(kind), name}
}

// house is the kinds of player that this program starts itself.
var house = []Kind{Bot, Model, Engine}

// Outside reports whether the player calls from elsewhere, and so may remember
// one match in the next.
func (id Identity) Outside() bool { return !slices.Contains(house, id.Kind) }

// String is the name as others see it. That of a bot, model or engine says what it is.
func (id Identity) String() string {
	if id.Outside() {
		return id.Name
	}
	return id.Key()
}

// MaxName is the most characters in a name.
const MaxName = 64

func checkName(name string) error {
	plain := fold(name)
	switch {
	case utf8.RuneCountInString(name) > MaxName:
		return fault.New(fault.TooLarge, "name-too-long", "a name may have at most %d characters", "名字最多 %d 个字符", MaxName)
	case plain == "":
		return fault.New(fault.Invalid, "name-needed", "give a name to play under", "请给出一个名字")
	case !utf8.ValidString(name) || strings.ContainsFunc(name, steers):
		return fault.New(fault.Invalid, "bad-name", "a name must be one line of text, with no control characters", "名字必须是单行文本，不能含控制字符")
	case strings.Contains(plain, ":") && !ParseKey(plain).Outside():
		return fault.New(fault.Invalid, "reserved-name", "names that start with bot:, llm: or engine: are kept for the server's own players", "以 bot:、llm: 或 engine: 开头的名字留给服务器自己的玩家")
	}
	return nil
}

func steers(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// fold makes names equal that differ only in case, width, or what cannot be seen.
func fold(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return strings.ToLower(name)
	}
	visible := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, name)
	return strings.TrimSpace(cases.Fold().String(norm.NFKC.String(visible)))
}

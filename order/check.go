package order

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
)

// MaxDiners is the most diners that a task may have.
const MaxDiners = 200

// Limits of size. Each is far above real use: a large store has about 130
// offers, and its largest set has seven pieces.
const (
	maxFoods      = 1000
	maxOffers     = 1000
	maxCoupons    = 200
	maxThresholds = 20 // coupons on a whole order, of any kind
	maxCards      = 8
	maxRounds     = 20
	maxPick       = 50
	maxWords      = 100
	maxLikes      = 30
	maxNameLength = 200
	maxOrders     = 1000
	maxPieces     = 100
	maxAmount     = 1_000_000

	maxPrice  Fen = 10_000_00     // ¥10,000
	maxBudget Fen = 10_000_000_00 // ¥10 million
)

// errNil is for a caller who passes no menu or task at all.
func errNil(what lang.Text) error { return lang.Errorf("the %s is nil", "%s为 nil", what) }

// A checker keeps the first fault found, with the path of its field.
type checker struct{ err error }

func (c *checker) fail(path string, problem lang.Text) {
	if c.err == nil {
		c.err = lang.Errorf("%s: %s", "%s：%s", path, problem)
	}
}

func (c *checker) format(got, want string) {
	if fold(got) != want {
		c.fail("format", strictjson.OtherFormat(got, want))
	}
}

// blameVersion says of a file in another format that it is, and not that its fields are wrong.
func blameVersion(err error, got, want string) error {
	if got == "" || fold(got) == want {
		return err
	}
	var c checker
	c.format(got, want)
	return c.err
}

func (c *checker) count(path string, n, least, most int) {
	if n < least || n > most {
		c.fail(path, lang.T("has %d items, but must have %d to %d", "有 %d 项，应为 %d 到 %d 项", n, least, most))
	}
}

func (c *checker) name(path, name string) {
	if len(name) > maxNameLength && utf8.RuneCountInString(name) > maxNameLength {
		c.fail(path, lang.T("is longer than %d characters", "超过 %d 个字符", maxNameLength))
	}
}

// unique checks an identifier and adds it to seen.
func (c *checker) unique(path, id string, seen map[string]bool) {
	c.name(path, id)
	switch {
	case strings.TrimSpace(id) == "":
		c.fail(path, lang.T("is empty", "不能为空"))
	case seen[id]:
		c.fail(path, lang.T("%q is used twice", "%q 重复了", id))
	}
	seen[id] = true
}

// within checks a figure, if there is one.
func within[N int | Fen](c *checker, path string, n *N, least, most N) {
	if n != nil && (*n < least || *n > most) {
		c.fail(path, lang.T("is %v, but must be from %v to %v", "是 %v，应在 %v 到 %v 之间", *n, least, most))
	}
}

func oneOf[S ~string](c *checker, path string, got S, known ...S) {
	if slices.Contains(known, got) {
		return
	}
	words := make([]string, len(known))
	for i, k := range known {
		words[i] = string(k)
	}
	c.fail(path, lang.T("unknown value %.40q%s", "未知的值 %.40q%s", got, spell.Hint(string(got), words)))
}

func (c *checker) scene(path string, s Scene) { oneOf(c, path, s, DineIn, TakeAway, Delivery) }

// writeInstead is the fault of a word that a parser would have respelt.
func writeInstead(meant, written string) lang.Text {
	return lang.T("write %q for %q", "请写 %q 而不是 %q", meant, written)
}

func item(path string, i int) string { return path + "[" + strconv.Itoa(i) + "]" }

// fold takes away what an input method or a shift key can add to a word.
func fold[S ~string](s S) S {
	return S(strings.ToLower(strings.TrimSpace(width.Fold.String(string(s)))))
}

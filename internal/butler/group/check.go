package group

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
)

// FileFormat names this version of the group file.
const FileFormat = "group/1"

// The limits of a group.
const (
	MaxMembers    = 100
	MaxNeeds      = 100 // in one list of musts, wishes or times
	MaxObjections = 500
	maxAllNeeds   = 2000
	MaxWeight     = 2
)

// Parse reads and checks a group file.
func Parse(data []byte) (Group, error) {
	var g Group
	if err := strictjson.Decode(strictjson.Tidy(data), &g); err != nil && !g.isOfAnotherVersion() {
		return Group{}, fault.From(fault.Invalid, "invalid-group", err)
	}
	return g, g.Check()
}

// isOfAnotherVersion is what to tell of a file, rather than that its new fields are unknown.
func (g Group) isOfAnotherVersion() bool {
	return strings.HasPrefix(g.Format, "group/") && g.Format != FileFormat
}

// Check reports the first thing wrong with g, and its path.
func (g Group) Check() error {
	_, err := newMeeting(g)
	return err
}

// A checker keeps the first problem that it is told of.
type checker struct{ err error }

func (c *checker) fail(path string, problem lang.Text) {
	if c.err == nil {
		c.err = fault.New(fault.Invalid, "invalid-group", "%s: %s", "%s：%s", path, problem)
	}
}

func (c *checker) between(path string, value, low, high float64) {
	if !(value >= low && value <= high) {
		c.fail(path, lang.T("must be from %.7g to %.7g", "应在 %.7g 到 %.7g 之间", low, high))
	}
}

// optional is between for a value whose zero is a default.
func (c *checker) optional(path string, value, low, high float64) {
	if value != 0 {
		c.between(path, value, low, high)
	}
}

func (c *checker) atMost(path string, items, limit int) {
	if items > limit {
		c.fail(path, lang.T("has more than %d items", "超过 %d 项", limit))
	}
}

func (c *checker) line(path, text string, limit int) {
	if utf8.RuneCountInString(text) > limit || strings.ContainsFunc(text, unicode.IsControl) {
		c.fail(path, lang.T("must be one line of up to %d characters", "应为一行，最多 %d 个字符", limit))
	}
}

var synonyms = map[string]string{
	"步行": "walk", "走路": "walk", "骑车": "bike", "骑行": "bike", "公交": "transit", "地铁": "transit", "开车": "drive", "打车": "drive",
	"foot": "walk", "cycle": "bike", "bus": "transit", "metro": "transit", "subway": "transit", "car": "drive", "taxi": "drive",
}

// oneOf returns the allowed word that was written, which may be none.
func oneOf[T ~string](c *checker, path string, written T, allowed ...T) T {
	word := strings.ToLower(strings.TrimSpace(width.Fold.String(string(written))))
	word = cmp.Or(synonyms[word], word)
	var known []string
	for _, a := range allowed {
		known = append(known, string(a))
	}
	if word != "" && !slices.Contains(known, word) {
		c.fail(path, lang.T("%.40q is unknown%s", "不认识 %.40q%s", written, spell.Hint(word, known)))
	}
	return T(word)
}

func (c *checker) point(path string, p *Position, datum place.Datum) *place.Point {
	if p == nil {
		return nil
	}
	if math.Abs(p.Lat) > 90 && math.Abs(p.Lon) <= 90 {
		c.fail(path, lang.T("lat is %g, which is over 90: are lat and lon swapped?", "lat 是 %g，超过了 90：经纬度是不是写反了？", p.Lat))
	}
	c.between(path+".lat", p.Lat, -90, 90)
	c.between(path+".lon", p.Lon, -180, 180)
	return new(datum.Point(p.Lat, p.Lon))
}

// constraints joins the lists of musts and wishes at a path, with their strengths.
func (c *checker) constraints(path string, musts, wishes []constraint.Constraint) (all []constraint.Constraint) {
	for i, list := range [][]constraint.Constraint{musts, wishes} {
		strength := []constraint.Strength{constraint.Must, constraint.Wish}[i]
		if c.atMost(path+string(strength), len(list), MaxNeeds); c.err != nil {
			return nil
		}
		for j, given := range list {
			at := fmt.Sprintf("%s%s[%d]", path, strength, j)
			valid, err := constraint.New(given.Kind, string(given.Value))
			if err != nil {
				c.fail(at, lang.Of(err))
			} else if given.Strength != "" && given.Strength != strength {
				c.fail(at, lang.T("its strength is %.40q, but it is listed under %s", "强度是 %.40q，却写在了 %s 里", given.Strength, strength))
			}
			given.Kind, given.Value = valid.Kind, valid.Value
			all = append(all, given.As(strength))
		}
	}
	return all
}

func (c *checker) likings(path string, likings map[string]float64) {
	for _, key := range slices.Sorted(maps.Keys(likings)) {
		c.between(fmt.Sprintf("%s.%.40s", path, key), likings[key], -1, 1)
	}
}

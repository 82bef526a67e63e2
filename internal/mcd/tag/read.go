package tag

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/fairtable/fairtable/internal/lazy"
)

// A reading is what a name says.
type reading struct {
	form     form
	has, may set
	traits
	recipe      bool // the product is one whose whole recipe is known
	several     bool // the name joins several foods
	unexplained bool // the name has words that the rules do not know
}

// traits are what a word says besides tags.
type traits struct {
	meat     bool // is a filling of meat, even one that has no tag
	meatless bool // can be the whole filling, as egg can
	topping  bool // is meat, but says nothing of the patty under it

	grilled, mild, sugarFree bool
}

var (
	// portions say how much, not what.
	portions = lazy.Regexp(`[™®©]|麦咖啡|迷你|[超特]?[大中小][杯份]|[盒瓶罐袋]装|\d+[盒包袋杯瓶]|\(?冰/热\)?|\([大中小冰热]\)|` +
		`(\d+|[一两二三四五六八十])[块个根只片条支粒份枚串对]装?|\d+(ml|g)|[x×*]\d+`)
	asides = lazy.Regexp(`\([^)]*\)|【[^】]*】|\[[^\]]*\]`)
	// joints stand between the parts of a name such as 薯饼+辣椒酱.
	joints = lazy.Regexp(`[+&]|[配含送赠附]`)
	// variant is an ending that leaves the thing what it was.
	variant = lazy.Regexp(`[版装款味]$|^[a-z\d]*$`)
)

func read(name string, edible bool) reading {
	name = strings.ReplaceAll(name, "™", "")
	name = strings.ToLower(norm.NFKC.String(name))
	name = strings.NewReplacer(" ", "", "+c", "", "随心配", "套餐", "配送", "运").Replace(name)
	name = portions.ReplaceAllString(name, "")
	r := reading{has: set{}, may: set{}}
	if known, ok := recipes()[letters(name)]; ok {
		r.form, r.recipe, r.meat, r.grilled = known.form, true, true, true
		r.has.add(known.has)
		r.may.add(known.may)
		return r
	}
	for i, part := range joints.Split(asides.ReplaceAllString(name, ""), -1) {
		r.join(r.scan(part, edible), i == 0)
	}
	for _, aside := range asides.FindAllString(name, -1) {
		r.scan(aside, edible)
	}
	return r
}

// join takes in the form of one part of a name. The first food says what the
// whole is; a later one only adds to what it may contain.
func (r *reading) join(part form, first bool) {
	switch f := forms[part]; {
	case first, !r.form.isFood() && part.isFood(), r.form.isExtra() && part == bundle:
		r.form = part
	case part.isFood():
		r.several = true
		r.may.add(f.has + " " + f.may + " " + f.ifUnexplained)
		if f.filled {
			r.may.add(meats)
		}
	}
}

func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, s)
}

// scan takes in the words of one part of a name, the longest first, and returns
// the part's form.
func (r *reading) scan(part string, edible bool) form {
	var last form
	var tail string // unknown letters after the last noun
	text := []rune(letters(part))
	for len(text) > 0 {
		w, length := longestWord(text)
		if length == 0 || w.onlyLast && length < len(text) {
			r.unexplained, tail, text = true, tail+string(text[0]), text[1:]
			continue
		}
		text = text[length:]
		rest := string(text[:min(len(text), 2)])
		flavour := rest == "风味" || rest == "口味" || strings.HasPrefix(rest, "味") || strings.HasPrefix(rest, "酱")
		r.take(w, flavour)
		if w.form != unknownForm && !flavour {
			last, tail = nextForm(last, w.form, tail == ""), ""
		}
	}
	// 薯条魔方 is not fries, whatever it is.
	if !edible && last != goods && last != bundle && !variant.MatchString(tail) && !variant.MatchString(letters(part)) {
		return unknownForm
	}
	return last
}

// nextForm lets the later noun win, except that a filling named after its main,
// as in 厚松饼猪柳蛋, does not make it a side, and 冰淇淋杯 is not a cup.
func nextForm(earlier, later form, adjacent bool) form {
	switch course := forms[earlier].course; {
	case course == "main" && (later == snack || later == egg):
		return earlier
	case later == cup && adjacent && (course == "side" || course == "dessert"):
		return earlier
	case later == cup:
		return goods
	}
	return later
}

// take adds a word's meaning. Beef flavour is not beef, nor free of it.
func (r *reading) take(w word, flavour bool) {
	r.may.add(w.may)
	for tag := range strings.FieldsSeq(w.has) {
		if flavour && (namesMeat(tag) || tag == "fried") {
			r.may.add(tag)
		} else {
			r.has.add(tag)
		}
	}
	r.meat = r.meat || !flavour && !w.topping && (w.meat || namesMeat(w.has))
	r.meatless = r.meatless || w.meatless
	r.grilled = r.grilled || w.grilled
	r.mild = r.mild || w.mild
	r.sugarFree = r.sugarFree || w.sugarFree
}

// namesMeat reports whether tags name a main filling.
func namesMeat(tags string) bool {
	s := set{}
	s.add(tags)
	return s.only(meats) != ""
}

func longestWord(text []rune) (word, int) {
	const longest = 8
	for n := min(len(text), longest); n > 0; n-- {
		if w, ok := lexicon()[string(text[:n])]; ok {
			return w, n
		}
	}
	return word{}, 0
}

package request

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/order"
)

// A food is what a word for one stands for on a menu.
type food struct {
	tags []string // it has one of these; or else
	// it is one of these, by index, the likeliest first. There are none if the menu lacks it.
	dishes []int
	meal   bool // it comes with a side and a drink
}

// wholeName is the value of a token that is all of a food's name.
const wholeName = "whole"

// A pantry finds a menu's foods by what people call them.
type pantry struct {
	*order.Menu
	names [][]string // of each food, folded
	ranks []int      // lower for a plainer food
	words *lexicon
	found map[string]*food // by the lexicon's value
}

func newPantry(m *order.Menu) *pantry {
	p := &pantry{Menu: m, found: map[string]*food{}, words: &lexicon{phrases: map[string][]token{}}}
	parts, wholes := map[string][]int{}, map[string][]int{}
	for i, f := range m.Foods {
		names := []string{plain(f.Name), plain(f.NameEN)}
		p.names = append(p.names, names)
		if p.ranks = append(p.ranks, p.rank(i)); f.NotMeal {
			continue
		}
		for _, name := range names {
			for _, part := range partsOf(name) {
				parts[part] = append(parts[part], i)
			}
		}
		if code := plain(f.Code); latinWord(code) > 0 {
			names = append(names, code)
		}
		for _, name := range names {
			wholes[name] = append(wholes[name], i)
		}
	}
	for part, foods := range parts {
		p.words.set(part, token{kind: kFood, food: &food{dishes: p.ranked(foods)}})
	}
	for name, foods := range wholes {
		p.words.set(name, token{kind: kFood, value: wholeName, food: &food{dishes: slices.Compact(foods)}})
	}
	for _, f := range m.Foods {
		for _, tag := range slices.Concat(f.Tags, f.MayContain) {
			p.words.set(plain(tag), token{kind: kFood, value: wholeName, food: &food{tags: []string{tag}}})
		}
	}
	return p
}

func plain(name string) string { return strings.TrimSpace(fold(name).folded) }

// partsOf lists what a name may be shortened to: two Chinese characters or
// more, two English words or more, or the last word.
func partsOf(name string) (parts []string) {
	const longest = 12
	pieces, glue := strings.Fields(name), " "
	if strings.ContainsFunc(name, isHan) {
		pieces, glue = strings.Split(name, ""), ""
	}
	pieces = pieces[:min(len(pieces), longest)]
	for i, piece := range pieces {
		if r := firstRune(piece); !isHan(r) && (glue == "" || !isLatin(r)) || glue == "" && strings.ContainsAny(piece, "块杯份个") {
			continue
		}
		for j := i + 1; j <= len(pieces); j++ {
			if j-i > 1 || j == len(pieces) && len(piece) > 3 {
				parts = append(parts, strings.Join(pieces[i:j], glue))
			}
		}
	}
	return parts
}

var sizeWords = map[string][]string{"large": {"大", "large"}, "medium": {"中", "medium"}, "small": {"小", "small"}}

// has reports whether part is in a name of food i; in English, as whole words.
func (p *pantry) has(i int, part string) bool {
	return slices.ContainsFunc(p.names[i], func(name string) bool {
		if isHan(firstRune(part)) {
			return strings.Contains(name, part)
		}
		return strings.Contains(" "+name+" ", " "+part+" ")
	})
}

func (p *pantry) hasSize(i int, size string) bool {
	return slices.ContainsFunc(sizeWords[size], func(word string) bool { return p.has(i, word) })
}

var sizeInName = lazy.Regexp(`[大中小][杯份]?|(large|medium|small) `)

// rank goes by the length of a food's name but for its size, and then prefers the medium.
func (p *pantry) rank(i int) int {
	rank := 2 * utf8.RuneCountInString(sizeInName.ReplaceAllString(cmp.Or(p.names[i]...), ""))
	if !p.hasSize(i, "medium") {
		rank++
	}
	return rank
}

// ranked puts the plainest food first.
func (p *pantry) ranked(foods []int) []int {
	foods = slices.Compact(foods)
	slices.SortStableFunc(foods, func(a, b int) int { return p.ranks[a] - p.ranks[b] })
	return foods
}

// find returns the food that the lexicon means by value.
func (p *pantry) find(value string) *food {
	if p.found[value] == nil {
		p.found[value] = p.search(value)
	}
	return p.found[value]
}

func (p *pantry) search(value string) *food {
	if tag, other, both := strings.Cut(value, "+"); both {
		return p.narrow(&food{tags: []string{tag}}, other)
	}
	parts, isDish := strings.CutPrefix(value, dishPrefix)
	if !isDish {
		return &food{tags: strings.Fields(value)}
	}
	f := &food{}
	for part := range strings.SplitSeq(parts, "|") {
		var found []int
		for i := range p.Foods {
			if !p.Foods[i].NotMeal && p.has(i, part) && !slices.Contains(f.dishes, i) {
				found = append(found, i)
			}
		}
		f.dishes = append(f.dishes, p.ranked(found)...)
	}
	return f
}

// narrow keeps those of f that have a tag, as "beef" does to "burger".
func (p *pantry) narrow(f *food, tag string) *food {
	dishes := slices.Clone(f.dishes)
	for i := range p.Foods {
		if slices.ContainsFunc(f.tags, func(t string) bool { return slices.Contains(p.Foods[i].Tags, t) }) {
			dishes = append(dishes, i)
		}
	}
	dishes = slices.DeleteFunc(dishes, func(i int) bool { return !slices.Contains(p.Foods[i].Tags, tag) })
	if len(f.tags) > 0 {
		dishes = p.ranked(dishes)
	}
	return &food{dishes: dishes}
}

// sized keeps those of f that are of a size, or all if the menu gives them none.
func (p *pantry) sized(f *food, size string) *food {
	fitting := slices.DeleteFunc(slices.Clone(f.dishes), func(i int) bool { return !p.hasSize(i, size) })
	if len(fitting) == 0 {
		return f
	}
	return &food{dishes: fitting}
}

var piecesInName = lazy.Regexp(`([1-9]\d?) ?块|^([1-9]\d?) `)

// pieces returns how many pieces a portion of food i has, or 0 if its name does not say.
func (p *pantry) pieces(i int) int {
	for _, name := range p.names[i] {
		if found := piecesInName.FindStringSubmatch(name); found != nil {
			n, _ := strconv.Atoi(found[1] + found[2])
			return n
		}
	}
	return 0
}

// byPieces returns the dish and the number of portions that give at least n pieces of f.
func (p *pantry) byPieces(f *food, n int) (*food, int) {
	if i := slices.IndexFunc(f.dishes, func(i int) bool { return p.pieces(i) == n }); i >= 0 {
		return &food{dishes: f.dishes[i : i+1]}, 1
	} else if len(f.dishes) == 0 || p.pieces(f.dishes[0]) == 0 {
		return f, 1
	}
	each := p.pieces(f.dishes[0])
	return f, (n + each - 1) / each
}

// wordsFor lists everything that f may be, as the words of a task.
func (p *pantry) wordsFor(f *food) []string {
	words := slices.Clone(f.tags)
	for _, i := range f.dishes {
		words = append(words, p.Foods[i].Code)
	}
	return words
}

// isIngredient is true of what a dish has in it or is like, as against what it is.
func (f *food) isIngredient() bool {
	return len(f.tags) > 0 && slices.Contains(strings.Fields(meats+" egg spicy fried dairy sugary vegetable fruit"), f.tags[0])
}

package order

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/allergen"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// Word turns what somebody wrote into a word of a task: a food's code or a
// tag. It takes a code, a tag in any case or in Chinese, or a food's full name.
func (m *Menu) Word(written string) (string, error) { return m.word(written, m.tags()) }

func (m *Menu) word(written string, tags []string) (string, error) {
	if slices.Contains(tags, written) || slices.ContainsFunc(m.Foods, func(f Food) bool { return f.Code == written }) {
		return written, nil
	}
	if tag := canonicalTag(written); slices.Contains(tags, tag) {
		return tag, nil
	}
	var codes []string
	plain := fold(written)
	for _, f := range m.Foods {
		if plain != "" && (plain == fold(f.Code) || plain == fold(f.Name) || plain == fold(f.NameEN)) {
			codes = append(codes, f.Code)
		}
	}
	if len(codes) == 0 && allergen.Is(plain) {
		return "", lang.Errorf("%s", "%s", allergen.Caution(written))
	}
	switch len(codes) {
	case 0:
		return "", lang.Errorf("%.40q is neither a tag nor a food on this menu%s", "%.40q 既不是标签，也不是这份菜单上的食物%s",
			written, m.hint(written, tags))
	case 1:
		return codes[0], nil
	}
	return "", lang.Errorf("%q names several foods; use one of their codes: %s", "%q 对应多种食物，请改用编码：%s", written, strings.Join(codes, ", "))
}

// hint suggests what an unknown word was meant to be. People shorten names, so
// foods that have it in theirs come before near misses.
func (m *Menu) hint(written string, tags []string) lang.Text {
	const shown = 8
	var longer []lang.Text
	known, plain := slices.Clone(tags), fold(written)
	for _, f := range m.Foods {
		name := f.Label()
		known = append(known, name.EN, name.ZH)
		for _, candidate := range slices.Compact([]string{name.EN, name.ZH}) {
			if len(longer) < shown && mentions(fold(candidate), plain) {
				longer = append(longer, lang.Same(candidate))
			}
		}
	}
	switch tag, slip := spell.Slip(plain, tags); {
	case len(longer) == 0:
		return cmp.Or(spell.Hint(plain, known), spell.Hint(plain, tags))
	case slip:
		return lang.T("; did you mean %q? Or name a food in full, such as %s", "；是不是 %q？或者请写食物的全名，如 %s", tag, lang.List(longer...))
	}
	return lang.T("; name a food in full, such as %s", "；请写食物的全名，如 %s", lang.List(longer...))
}

// mentions reports whether part is in a name. An English part must start a
// word, or cola would be found in chocolate.
func mentions(name, part string) bool {
	if part != "" && part[0] >= utf8.RuneSelf {
		return strings.Contains(name, part)
	}
	return part != "" && strings.Contains(" "+name, " "+part)
}

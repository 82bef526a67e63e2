package nutrition

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/numeral"
	"github.com/fairtable/fairtable/lang"
)

// A key is a name without its spelling: 中杯怡泉+C and 怡泉＋C（中杯） have the same.
type key struct {
	base  string
	marks marks
}

// marks are the parts of a name that change the figures, by kind. An empty one
// is not stated; one like "冰/热" states several.
type marks [markKinds]string

const (
	sugar = iota
	size
	count
	layers
	temperature
	markKinds
)

var markLabels = [markKinds]lang.Text{
	sugar: {EN: "sugar", ZH: "含糖量"}, size: {EN: "size", ZH: "份量"}, count: {EN: "count", ZH: "数量"},
	layers: {EN: "number of layers", ZH: "层数"}, temperature: {EN: "temperature", ZH: "冷热"},
}

// spellings gives one form to words that are written in several ways. Words
// that merely look like a mark become letters that no pattern below matches.
var spellings = strings.NewReplacer(
	"可口可乐", "可乐", "汉堡包", "堡", "汉堡", "堡", "麦咖啡", "", "mccafé", "", "mccafe", "",
	"零度", "无糖", "零糖", "无糖", "0糖", "无糖", "健怡", "无糖", "zero", "无糖", "不加糖", "无糖", "mini", "迷你",
	"冰淇淋", "icecream", "冰激凌", "icecream", "冰淇凌", "icecream", "雪冰", "frappe", "冰糖", "rocksugar", "热狗", "hotdog",
	"热带", "tropical", "热辣", "fiery", "冰咖啡", "冰咖", "双牛", "双层牛",
	"(大)", "大份", "(中)", "中份", "(小)", "小份", "大薯", "大份薯", "中薯", "中份薯", "小薯", "小份薯",
)

const number = `(\d+|[一二两三四五六七八九十]+)`

var markPatterns = [markKinds]*lazy.Pattern{
	sugar:       lazy.Regexp(`(无|[少低半微减]|[三五七357]分)糖`),
	size:        lazy.Regexp(`(迷你)|([超特加]?大|中|小)[杯份包号盒碗]|(\d+(?:\.\d+)?(?:ml|毫升|l|升|g|克))`),
	count:       lazy.Regexp(number + `(?:[块个根只片条支粒份枚串杯]装?|pcs)|[x×*](\d+)|(双)[份拼]|(\d+对|一对)`),
	layers:      lazy.Regexp(`([双两二三四2-4])层`),
	temperature: lazy.Regexp(`(冰|热|常温)`),
}

func keyOf(name string) key {
	name = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("™®©", r) { // ™ would be normalised to letters
			return -1
		}
		return r
	}, name)
	rest := spellings.Replace(strings.ToLower(norm.NFKC.String(name)))
	var k key
	for kind, pattern := range markPatterns {
		var found []string
		for _, match := range pattern.FindAllStringSubmatch(rest, -1) {
			found = append(found, digits(cmp.Or(match[1:]...)))
		}
		slices.Sort(found)
		k.marks[kind], rest = strings.Join(slices.Compact(found), "/"), pattern.ReplaceAllString(rest, "")
	}
	k.base = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '+' {
			return r
		}
		return -1
	}, rest)
	return k
}

// digits writes a number in figures, and leaves any other word as it is.
func digits(word string) string {
	if n, size := numeral.Scan(strings.ReplaceAll(word, "双", "两")); size > 0 && size == len(word) {
		return fmt.Sprint(n)
	}
	return word
}

// stated counts the marks that have one value.
func (m marks) stated() (n int) {
	for _, mark := range m {
		if mark != "" && !strings.Contains(mark, "/") {
			n++
		}
	}
	return n
}

// crossing returns the kind of mark, if any, that forbids giving a food the
// figures of a row. A size, count or temperature that the food's name leaves
// open may be filled in; no sugar mark means the usual sugar, and no layers one.
func crossing(food, row marks) (kind int, crosses bool) {
	for kind := range markKinds {
		open := food[kind] == "" && kind != sugar && kind != layers
		single := kind == count && food[kind] == "1" && row[kind] == ""
		if food[kind] != row[kind] && !open && !single {
			return kind, true
		}
	}
	return 0, false
}

// Exactness counts how many of sugar, size, count, layers and temperature a name states.
func Exactness(name string) int { return keyOf(name).marks.stated() }

// Contradict reports whether two names cannot be of one product, as 中薯条 and
// 大薯条 cannot. 薯条 and 中薯条 can, and so can 黑巧（冰/热） and 冰黑巧.
func Contradict(a, b string) bool {
	first, second := keyOf(a).marks, keyOf(b).marks
	for kind := range markKinds {
		x, y := first[kind], second[kind]
		if x != y && (kind == sugar || x != "" && y != "" && !strings.Contains(x+y, "/")) {
			return true
		}
	}
	return false
}

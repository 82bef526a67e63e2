package reading

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A token is a word where it stands in the text.
type token struct {
	word
	text       string // as folded
	start, end int    // in the folded text
	amount     float64
	low        float64 // where a range of amounts starts
	half       string  // the part of the day that a clock is in, if it was said
}

// A source is a message, and the same in the form that the lexicon is in.
type source struct {
	written, folded string
	origin          []int // for each byte of folded, and its end, the place in written
}

// traditional pairs the traditional characters of the lexicon with their simplified forms.
const traditional = "飲饮過过點点鐘钟個个們们雞鸡鴨鸭魚鱼蝦虾豬猪鮮鲜蔥葱薑姜麵面鍋锅燒烧韓韩國国壽寿廳厅館馆貴贵遠远靜静熱热鬧闹間间廂厢車车輪轮內内戶户隊队預预塊块錢钱週周禮礼" +
	"後后時时離离開开歡欢愛爱別别沒没無无對对須须儘尽盡尽這这還还會会來来媽妈爺爷兒儿帶带東东覽览電电場场園园醬酱堅坚臟脏類类製制齋斋純纯麩麸質质膩腻淨净粵粤廣广滷卤腸肠" +
	"兩两萬万總总頂顶於于與与幫帮說说剛刚換换隨随問问題题號号約约課课飯饭錯错嚴严絕绝臺台灣湾線线餃饺漢汉蠔蚝貝贝殼壳見见邊边從从現现為为麼么嗎吗討讨厭厌聽听誰谁裡里涼凉凍冻該该"

var simplified = sync.OnceValue(func() map[rune]rune {
	pairs, m := []rune(traditional), map[rune]rune{'’': '\'', '‘': '\'', '\r': '\n', '〜': '~', '(': ':', ')': ':'}
	for pair := range slices.Chunk(pairs, 2) {
		m[pair[0]] = pair[1]
	}
	return m
})

func newSource(written string) source {
	s := source{written: written}
	var folded []byte
	last := ' '
	for at, r := range written {
		wideComma := r == '，'
		if narrow := width.LookupRune(r).Folded(); narrow != 0 {
			r = narrow
		}
		if plain, found := simplified()[r]; found {
			r = plain
		}
		next, _ := utf8.DecodeRuneInString(written[min(at+1, len(written)):])
		if r = unicode.ToLower(r); r != '\n' && unicode.IsSpace(r) || r == '-' && isLatin(unicode.ToLower(next)) {
			r = ' '
		}
		if r == ' ' && last == ' ' || unicode.Is(unicode.Cf, r) {
			continue
		}
		if folded, last = utf8.AppendRune(folded, r), r; wideComma { // it never groups digits
			folded, last = append(folded, ' '), ' '
		}
		for len(s.origin) < len(folded) {
			s.origin = append(s.origin, at)
		}
	}
	s.folded, s.origin = string(folded), append(s.origin, len(written))
	return s
}

// quote is the text as it was written, from one token to another.
func (s source) quote(first, last token) string {
	return strings.TrimSpace(s.written[s.origin[first.start]:s.origin[last.end]])
}

func isLatin(r rune) bool { return 'a' <= r && r <= 'z' || r == 'é' }
func isHan(r rune) bool   { return unicode.Is(unicode.Han, r) }

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

func (t token) han() bool { return isHan(lastRune(t.text)) }

// longest finds the longest phrase that s starts with.
func longest(s string) (found word, size int) {
	for at := 0; at < len(s); {
		r, n := utf8.DecodeRuneInString(s[at:])
		at += n
		w, known := lexicon()[s[:at]]
		if !known {
			break
		}
		if w.class != unknown && (!isLatin(r) || !isLatin(firstRune(s[at:])) && !strings.HasPrefix(s[at:], "'t")) {
			found, size = w, at
		}
	}
	return found, size
}

func (s source) tokens() (all []token) {
	for at := 0; at < len(s.folded); {
		var previous token
		if len(all) > 0 {
			previous = all[len(all)-1]
		}
		t, size := next(s.folded[at:], previous)
		t.text, t.start, t.end = s.folded[at:at+size], at, at+size
		at += size
		switch r := firstRune(t.text); {
		case r == ' ' && isHan(firstRune(s.folded[at:])) && previous.han() && !previous.isFigure() && previous.class != person:
			t.class = comma // Chinese is often punctuated with spaces
		case t.class == unknown && !unicode.IsLetter(r):
			continue
		}
		all = append(all, t)
	}
	return mendWords(all)
}

func next(s string, previous token) (token, int) {
	w, size := longest(s)
	if figure, n := scanFigure(s, previous); n > size || n == size && figure.class == clock {
		return figure, n
	}
	// 要不 is a word, but not in 要不辣的.
	if strings.HasPrefix(s, "要不辣") || strings.HasPrefix(s, "要不用") {
		return token{word: lexicon()["要"]}, len("要")
	}
	if rest, found := strings.CutPrefix(s, "不过"); found && (previous.is(perHead) || previous.is(budget)) && !strings.HasPrefix(rest, "敏") {
		return token{word: lexicon()["以内"]}, len("不过") // 人均不过百
	}
	if size > 0 {
		return token{word: w}, size
	}
	if size = strings.IndexFunc(s+" ", func(r rune) bool { return !isLatin(r) }); size == 0 {
		_, size = utf8.DecodeRuneInString(s)
	}
	return token{}, size
}

// mendWords joins unknown characters into words. A character that is a topic by
// itself is part of such a word, as the 鱼 of 鱿鱼须 is, and so is a bare 不.
func mendWords(tokens []token) (mended []token) {
	strange := func(i int) bool { return i >= 0 && i < len(tokens) && tokens[i].class == unknown && tokens[i].han() }
	for i, t := range tokens {
		if utf8.RuneCountInString(t.text) == 1 && t.han() {
			topic := t.isTopic() && t.class != spice && !t.bad && t.text != "近" || t.class == occasion || t.class == period
			listed := i > 0 && t.class == ingredient && tokens[i-1].class == ingredient && !strange(i-2) // 葱姜蒜
			if topic && !listed && (strange(i-1) || strange(i+1)) || (t.negator && t.side != ahead || t.class == number || t.text == "无") && strange(i+1) || t.class == force && strange(i-1) {
				t.word = word{}
			}
		}
		if n := len(mended) - 1; n >= 0 && t.class == unknown && t.han() && mended[n].class == unknown && mended[n].han() && mended[n].end == t.start {
			mended[n].text, mended[n].end = mended[n].text+t.text, t.end
			continue
		}
		mended = append(mended, t)
	}
	return mended
}

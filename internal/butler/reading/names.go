package reading

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/lazy"
)

var (
	nickname = lazy.Regexp(`^(?:[小老][` + surnames + `]|阿\p{Han}|[` + surnames + `](?:老师|经理|先生|女士|阿姨|[总哥姐叔工]))`)
	fullName = lazy.Regexp(`^(?:[小` + surnames + `]\p{Han}{1,2})$`)
)

// findNames turns the unknown words that are people's names into persons, and
// gives every person who is not a pronoun the name that they were written with.
func (s source) findNames(tokens []token) (named []token) {
	for i := 0; i < len(tokens); i++ {
		t, previous := tokens[i], token{word: word{class: stop}}
		if len(named) > 0 {
			previous = named[len(named)-1]
		}
		if n := s.nameLength(tokens[i:], previous); n > 0 {
			t.word, t.end = word{class: person}, tokens[i+n-1].end
			i += n - 1
			if previous.class == person && previous.kind != "" { // my friend Sam
				t.kind, named = previous.kind, named[:len(named)-1]
			}
		}
		if t.class == person && t.value == "" {
			if t.value = s.quote(t, t); t.text == strings.ToLower(t.value) && strings.Contains(t.text, " ") {
				t.value = t.text
			}
		}
		named = append(named, t)
	}
	return named
}

// nameLength is how many tokens make the name that they start with, if any.
func (s source) nameLength(tokens []token, previous token) int {
	t := tokens[0]
	if name := nickname.FindString(s.folded[t.start:]); name != "" && !t.isTopic() && t.class != person {
		if n := slices.IndexFunc(tokens, func(u token) bool { return u.end >= t.start+len(name) }); tokens[n].end == t.start+len(name) {
			return n + 1
		}
	}
	if t.class != unknown || len(tokens) < 2 || utf8.RuneCountInString(t.text) > constraint.MaxName/2 {
		return 0
	}
	opens := previous.class >= stop && previous.class <= correction || previous.is(onBehalf) || previous.class == person && previous.kind != ""
	n := 1
	if t.han() {
		if tokens[1].class == number && tokens[1].han() { // 张三
			n = 2
		}
		if !opens || !fullName.MatchString(s.folded[t.start:tokens[n-1].end]) {
			return 0
		}
	} else if !unicode.IsUpper(firstRune(s.quote(t, t))) {
		return 0
	} else if u := tokens[1]; u.class == unknown && unicode.IsUpper(firstRune(s.quote(u, u))) && len(u.text) < constraint.MaxName/2 {
		n = 2
	}
	if previous.is(onBehalf) || previous.class == person && previous.kind != "" || !t.han() && previous.text == "for" || isSubject(tokens[n:], t.han()) && (opens || !t.han() && (previous.class != marker || previous.text == "neither")) {
		return n
	}
	return 0
}

var subjectVerbs = strings.Fields("is 's has have are does doesn't doesnt can can't cant cannot won't will would needs wants likes loves hates prefers eats says uses keeps follows avoids dislikes avoid gave must only gets")

// isSubject reports whether what follows a word says something of a topic, so
// that the word is whom it is said of and not the topic itself.
func isSubject(rest []token, han bool) bool {
	if len(rest) == 0 {
		return false
	}
	if rest[0].class == and && !han && len(rest) > 2 {
		return rest[1].class == person || rest[1].class == unknown && isSubject(rest[2:], han)
	}
	verb, _, _ := strings.Cut(rest[0].text, " ")
	if rest[0].class == and || !rest[0].han() && verb != ":" && !slices.Contains(subjectVerbs, verb) {
		return false
	}
	for i, t := range rest {
		if t.class >= stop && t.class <= but && (i > 0 || verb != ":") {
			break
		}
		if t.isContent() || t.stance == allergic && (t.side == ahead || !han || rest[0].text == "对") {
			return true
		}
	}
	return false
}

package players

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/jsontext"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/lang"
)

// A reader finds a move in text.
type reader struct {
	parse func(typed string) (game.Move, error) // the game's short form, such as "h8"
	verbs []string
}

// verbsOf lists the actions that are open, or none if only a schema knows them.
func verbsOf(legal game.Legal) (verbs []string) {
	if legal.Schema != nil {
		return nil
	}
	for _, move := range legal.Moves {
		verbs = append(verbs, move.Action())
	}
	for _, r := range legal.Ranges {
		verbs = append(verbs, r.Action)
	}
	slices.Sort(verbs)
	return slices.Compact(verbs)
}

// readMove finds the move that a reply ends on. It does not go on to one that
// is legal, so a reply that names several moves gains nothing by it.
func readMove(reply llm.Reply, t match.Turn) (game.Move, error) {
	r := reader{t.Parse, verbsOf(t.Legal)}
	texts := []string{reply.Content}
	for _, call := range reply.Calls {
		texts = append(texts, call.Arguments)
	}
	switch {
	case reply.Cut:
		texts = leadingObject(reply.Content) // any other was only being weighed
	case reply.Content == "":
		texts = append(texts, reply.Reasoning)
	}
	for _, text := range texts {
		if move, found := r.moveIn(text); found {
			return move, nil
		}
	}
	reason := lang.T("the reply has no move in it", "回复里没有动作")
	if reply.Cut {
		reason = lang.T("the reply was cut off before its move; be brief", "回复还没写到动作就被截断了；请简短一些")
	}
	return "", &match.Unreadable{Reason: lang.T("%s; legal: %s", "%s；合法动作：%s", reason, t.Legal.Summary)}
}

func leadingObject(text string) []string {
	if spans := jsontext.Find(text); len(spans) > 0 && strings.Trim(text[:spans[0].Start], "`json \r\n") == "" {
		return []string{spans[0].JSON}
	}
	return nil
}

// maxMended is how much of the end of a reply is searched for a broken move, which is slow work.
const maxMended = 256 << 10

func (r reader) moveIn(text string) (game.Move, bool) {
	_ = json.Unmarshal([]byte(text), &text) // a move that was encoded twice
	objects := jsontext.Objects(text)
	if start := lastBrokenMove(text); start >= 0 {
		objects = append(objects, jsontext.Objects(jsontext.Mend(text[max(start, len(text)-maxMended):]))...)
	}
	for _, object := range slices.Backward(objects) {
		if move, found := r.unwrap(object, maxWrappers); found {
			return move, true
		}
	}
	if move, err := r.parse(shortForm(text)); err == nil {
		return move, true
	}
	if len(objects) > 0 {
		return r.complete(objects[len(objects)-1]), true
	}
	return "", false
}

// lastBrokenMove returns where the last stretch of text that is not JSON but has
// a brace begins, or -1 if a whole move comes after it.
func lastBrokenMove(text string) int {
	from := 0
	for _, span := range jsontext.Find(text) {
		if game.Move(span.JSON).Action() != "" {
			from = span.End
		}
	}
	if at := strings.IndexAny(text[from:], "{｛"); at >= 0 {
		return from + at
	}
	return -1
}

// wrappers are the keys that models put a move under.
var wrappers = []string{"move", "action", "final_move", "answer", "action_data", "arguments", "position"}

const maxWrappers = 3

func (r reader) unwrap(object string, depth int) (game.Move, bool) {
	verb := game.Move(object).Action()
	if move, err := r.parse(verb); err == nil && strings.ContainsAny(verb, " 0123456789") {
		return move, true // as in {"action":"call 10"}
	}
	if verb != "" {
		return game.Move(object), true
	}
	var fields map[string]json.RawMessage
	if depth == 0 || json.Unmarshal([]byte(object), &fields) != nil {
		return "", false
	}
	for _, key := range wrappers {
		inner := string(fields[key])
		_ = json.Unmarshal(fields[key], &inner) // a string loses its quotes
		if move, found := r.unwrap(inner, depth-1); found {
			return move, true
		}
		if move, err := r.parse(inner); inner != "" && err == nil {
			return move, true
		}
	}
	return "", false
}

// complete gives an object that lacks an action the only one that there is. If
// there are several, the rules will say what is missing.
func (r reader) complete(object string) game.Move {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal([]byte(object), &fields) // it is an object
	for _, key := range []string{"move", "action"} {
		if inner := fields[key]; len(inner) > 0 && inner[0] == '{' {
			fields = nil
			_ = json.Unmarshal(inner, &fields)
		}
	}
	if len(r.verbs) == 1 && fields["action"] == nil {
		fields["action"], _ = json.Marshal(r.verbs[0])
	}
	return game.NewMove(fields)
}

var (
	label  = lazy.Regexp(`(?i)^(?:(?:my |final )*(?:move|answer|action)(?: is:?|\s*[:：])|i(?:['’]ll| will| choose to)? (?:(?:play|choose|place)(?: at)? )?|(?:动作|答案|着法)[:：])`)
	markup = lazy.Regexp("[`*]|</?(?:answer|move|action)>")
	boxed  = lazy.Regexp(`\\boxed\{([^{}]*)\}`)
)

// shortForm is a reply's last line without its dressing, as in "**Move:** h8."
func shortForm(text string) string {
	text = strings.TrimSpace(markup.ReplaceAllString(text, ""))
	line := text[strings.LastIndexByte(text, '\n')+1:]
	if inside := boxed.FindStringSubmatch(line); inside != nil {
		return inside[1]
	}
	return strings.Trim(label.ReplaceAllString(strings.TrimSpace(line), ""), " \t\"'.!。！")
}
